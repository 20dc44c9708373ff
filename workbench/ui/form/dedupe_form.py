"""The form's tabs, which settings each one holds, and the order in which the Tab key visits their controls."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import cast

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QLayout, QScrollArea, QStackedWidget, QTabWidget, QWidget

from workbench.ui.form.draft import Draft
from workbench.ui.form.editors import form_settings
from workbench.ui.form.row import SettingRow
from workbench.ui.form.tab_rows import TabRows
from workbench.ui.form.tabs.advanced_tab import AdvancedTab
from workbench.ui.form.tabs.basic_tab import BasicTab
from workbench.ui.form.tabs.best_record_tab import BEST_RECORD_SETTINGS, BestRecordTab
from workbench.ui.form.tabs.keys_tab import KeysTab
from workbench.ui.form.tabs.mailing_tab import MailingTab
from workbench.ui.form.tabs.normalise_tab import NormaliseTab
from workbench.ui.form.tabs.output_tab import OutputTab
from workbench.ui.form.tabs.rules_tab import RulesTab
from workbench.ui.form.tabs.tab import Tab
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.theme import Tone

# Each tab's title, class, and settings or whole tables. The longest name decides; the rest go to Advanced.
_TABS: tuple[tuple[str, type[Tab], tuple[str, ...]], ...] = (
    ("Basic", BasicTab, ("sources",)),
    ("Advanced", AdvancedTab, ()),
    ("Matching Rules", RulesTab, ("rules",)),
    ("Keys", KeysTab, ("keys", "large_groups")),
    ("Normalise", NormaliseTab, ("normalise",)),
    ("Best Record", BestRecordTab, BEST_RECORD_SETTINGS),
    ("Mailing", MailingTab, ("mailing", "salutations")),
    ("Output", OutputTab, ("output",)),
)
_USUAL_WIDTH = 420
_TITLES = {name: title for title, _, names in _TABS for name in names}


class DedupeForm(TabRows):
    def __init__(self, draft: Draft) -> None:
        settings = form_settings()
        tabs = {
            title: kind(draft, [setting for setting in settings if _title_for(setting.name) == title])
            for title, kind, _ in _TABS
        }
        super().__init__(dict(tabs))
        self.setAccessibleName("Dedupe form")
        self.tabs, self._draft = tabs, draft
        basic = self.tabs["Basic"]
        assert isinstance(basic, BasicTab)
        basic.ensure_built()
        self.lists = basic.lists
        draft.updated.connect(self._flag_problems)

    def sizeHint(self) -> QSize:
        return QSize(max(_USUAL_WIDTH, self.rows[0].sizeHint().width()), 600)

    def focusNextPrevChild(self, forward: bool) -> bool:
        _set_tab_order(self)
        return super().focusNextPrevChild(forward)

    def reveal(self, name: str) -> SettingRow | None:
        """Bring a setting into view, with the focus."""
        tab = self.tabs[_title_for(name)]
        self.setCurrentWidget(tab)
        return tab.reveal(name)

    @Slot()
    def _flag_problems(self) -> None:
        flagged = set(map(_title_for, self._draft.problems))
        for place, title in enumerate(self.tabs):
            self.setTabIcon(place, icon("circle-alert", Tone.DANGER) if title in flagged else QIcon())


def _title_for(name: str) -> str:
    if ".normalise." in name:
        return "Normalise"
    table, *rest = name.split(".")
    return _TITLES.get(".".join([table, *rest[:1]])) or _TITLES.get(table, "Advanced" if rest else "Basic")


def _set_tab_order(root: QWidget) -> None:
    """Make the Tab key follow the layout. Qt puts each new control last in the whole window."""
    for before, after in pairwise(_stops_in(root)):
        QWidget.setTabOrder(before, after)


def _stops_in(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        places = list(range(part.count()))
        if isinstance(part, QGridLayout):
            places.sort(key=cast("Callable[[int], tuple[int, ...]]", part.getItemPosition))
        for item in filter(None, map(part.itemAt, places)):
            yield from _stops_in(item.widget() or item.layout())
    elif isinstance(part, QTabWidget):
        yield part.tabBar()
        yield from _stops_in(part.currentWidget())
    elif isinstance(part, QStackedWidget):
        yield from _stops_in(part.currentWidget())
    elif isinstance(part, QScrollArea):
        yield from _stops_in(part.widget())
    elif part and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part:
        yield from _stops_in(part.layout())

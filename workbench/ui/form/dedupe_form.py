"""The form's tabs, which settings each one holds, and the order in which the Tab key visits their controls."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import cast

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QLayout, QScrollArea, QTabWidget, QWidget

from workbench.ui.form.controls.editors import form_settings
from workbench.ui.form.draft import Draft
from workbench.ui.form.row import SettingRow
from workbench.ui.form.tabs.advanced_tab import AdvancedTab
from workbench.ui.form.tabs.basic_tab import BasicTab
from workbench.ui.form.tabs.keys_tab import KeysTab
from workbench.ui.form.tabs.normalise_tab import NormaliseTab
from workbench.ui.form.tabs.output_tab import OutputTab
from workbench.ui.form.tabs.rules_tab import RulesTab
from workbench.ui.form.tabs.tab import Tab
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.theme import Tone

# Each tab's title, class and tables of the schema; "" is the top level. A table named nowhere goes to Advanced.
_TABS: tuple[tuple[str, type[Tab], tuple[str, ...]], ...] = (
    ("Basic", BasicTab, ("", "sources")),
    ("Advanced", AdvancedTab, ()),
    ("Matching Rules", RulesTab, ("rules",)),
    ("Keys", KeysTab, ("keys", "large_groups")),
    ("Normalise", NormaliseTab, ("normalise",)),
    ("Output", OutputTab, ("output",)),
)


class DedupeForm(QTabWidget):
    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.setAccessibleName("Dedupe form")
        self.setElideMode(Qt.TextElideMode.ElideRight)  # a flag must not push the last tab out of sight
        self._draft = draft
        settings = form_settings()
        self.tabs = {
            title: kind(draft, [setting for setting in settings if _title_for(setting.name) == title])
            for title, kind, _ in _TABS
        }
        for title, tab in self.tabs.items():
            self.addTab(tab, title)
        basic = self.tabs["Basic"]
        assert isinstance(basic, BasicTab)
        basic.ensure_built()
        self.lists = basic.lists
        draft.updated.connect(self._flag_problems)

    def sizeHint(self) -> QSize:
        return QSize(max(400, self.tabBar().sizeHint().width() + 24), 600)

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
    table = "normalise" if ".normalise." in name else name.partition(".")[0] if "." in name else ""
    return next((title for title, _, tables in _TABS if table in tables), "Advanced")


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
    elif isinstance(part, QScrollArea):
        yield from _stops_in(part.widget())
    elif part and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part:
        yield from _stops_in(part.layout())

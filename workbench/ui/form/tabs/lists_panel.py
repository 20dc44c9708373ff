"""The job's lists, the best first, and the settings of the chosen one."""

from collections.abc import Sequence
from dataclasses import replace as replace_field
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, Signal, Slot
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from workbench.core.errors import InputError
from workbench.core.wording import counted
from workbench.files.loading import LoadedList
from workbench.settings.catalogue import describe
from workbench.settings.grouping import list_ranks
from workbench.settings.sources import Source
from workbench.ui.form.captions import caption
from workbench.ui.form.draft import Draft
from workbench.ui.form.editors import editor_for
from workbench.ui.form.row import SettingRow
from workbench.ui.widgets.actions import icon_button, make_button
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.plain_text import plain_tip, set_help
from workbench.ui.widgets.theme import Tone, set_look

# How a list is read (its columns, sheet and so on) is set over its preview.
LIST_SETTINGS = ("name", "role", "priority", "level", "dedupe_within", "exclude_when")

_INDEX = Qt.ItemDataRole.UserRole
_ICONS = {"mail": ("mail", Tone.ACCENT), "suppress": ("ban", Tone.WARNING), "seed": ("sprout", Tone.GOOD)}
_MOST_SHOWN = 6


class _RoleRow(SettingRow):
    """Only a suppression list has a level, so the two change together."""

    def commit(self, value: str | None) -> None:
        if value != "suppress":
            self.draft.set(self.setting.name.replace("role", "level"), None)
        super().commit(value)


class ListsPanel(QWidget):
    add_requested = Signal(str)  # the role of the lists to add
    relink_requested = Signal(int)
    current_changed = Signal()
    preview_requested = Signal()

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._order: list[int] = []
        self._ordered_for: list[str] | None = None  # the lists' files, when they were put in order
        self.current = -1  # the chosen list's place in `sources`
        self.rows: dict[str, SettingRow] = {}
        self.view = QListWidget()
        self.view.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.view.setIconSize(QSize(20, 20))
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        set_look(self.view, "card")
        set_help(
            self.view,
            "Lists",
            "Drag to rank: of two duplicates, the higher list's is kept. Drop files here to add them.",
        )
        self.view.currentItemChanged.connect(self._follow_choice)
        self.view.itemActivated.connect(self.preview_requested)
        self.view.model().rowsMoved.connect(self._rank_as_shown)
        self.up_button = icon_button("arrow-up", "Rank the list higher", lambda: self._move(-1))
        self.down_button = icon_button("arrow-down", "Rank the list lower", lambda: self._move(1))
        self.relink_button = icon_button(
            "folder-sync", "Replace the list's file with a newer one", lambda: self.relink_requested.emit(self.current)
        )
        self.remove_button = icon_button("trash-2", "Take the list out of this job", self._remove)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(5)
        self._column.addWidget(self.view)
        self._column.addLayout(self._buttons())
        draft.replaced.connect(self.put_in_order)
        draft.updated.connect(self._refresh)
        self._refresh()

    def show_loaded(self, loaded: Sequence[LoadedList | InputError | None]) -> None:
        self._draft.loaded = loaded
        self._refresh()

    def choose(self, index: int) -> None:
        self.view.setCurrentRow(self._order.index(index))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self.put_in_order()

    def _buttons(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setSpacing(2)
        for text, role, tip in (
            ("Add a list…", "mail", "Add files to merge and dedupe"),
            ("Suppress…", "suppress", "Add files of people who must not be mailed"),
        ):
            row.addWidget(make_button(text, partial(self.add_requested.emit, role), tip, icon_name="plus", look="link"))
        row.addStretch()
        for button in self.up_button, self.down_button, self.relink_button, self.remove_button:
            row.addWidget(button)
        return row

    @Slot()
    def put_in_order(self) -> None:
        self._ordered_for = None
        self._refresh()

    @Slot()
    def _refresh(self) -> None:
        """A new role or priority leaves a list in its place for now, so that nothing moves while it is being set up."""
        sources, order = self._draft.settings.sources, self._order
        ranks = list_ranks(sources, self._draft.settings.grouping)
        if (paths := [source.path for source in sources]) != self._ordered_for:
            self._ordered_for, order = paths, sorted(range(len(sources)), key=ranks.__getitem__)
        self.view.blockSignals(True)
        if len(order) != self.view.count():
            self.view.clear()
            self.view.addItems([""] * len(order))
        self._order = order
        for place, index in enumerate(order):
            self._describe(self.view.item(place), index, ranks[index])
        self.view.setCurrentRow(order.index(self.current) if self.current in order else min(0, len(order) - 1))
        self.view.blockSignals(False)
        self.view.setFixedHeight(self._item_height() * min(max(len(order), 1), _MOST_SHOWN) + 4)
        self._follow_choice()

    def _describe(self, item: QListWidgetItem, index: int, rank: int) -> None:
        source = self._draft.settings.sources[index]
        loaded = self._draft.loaded[index] if index < len(self._draft.loaded) else None
        failed = isinstance(loaded, InputError)
        facts = [caption(source.role)]
        if source.role != "suppress" and len(self._order) > 1:
            facts.append(f"rank {rank}")
        if isinstance(loaded, LoadedList):
            facts.append(counted(loaded.mailing.table.num_rows, "row"))
        else:
            facts.append("cannot be read" if failed else "not read yet")
        item.setText(f"{source.name or Path(source.path).name}\n{' · '.join(facts)}")
        item.setIcon(icon("circle-alert", Tone.DANGER) if failed else icon(*_ICONS[source.role]))
        item.setToolTip(plain_tip(str(loaded) if failed else source.path))
        item.setSizeHint(QSize(0, self._item_height()))
        item.setData(_INDEX, index)

    def _item_height(self) -> int:
        return self.fontMetrics().height() * 2 + 6

    @Slot()
    def _follow_choice(self) -> None:
        place = self.view.currentRow()
        index = self.view.item(place).data(_INDEX) if place >= 0 else -1
        if index != self.current:
            self.current = index
            self._make_rows()
            self.current_changed.emit()
        suppresses = [self._draft.settings.sources[at].role == "suppress" for at in self._order]
        self.up_button.setEnabled(self._neighbour(-1) is not None)
        self.down_button.setEnabled(self._neighbour(1) is not None)
        self.relink_button.setEnabled(place >= 0)
        self.remove_button.setEnabled(place >= 0)
        if self.rows:
            self.rows["level"].setVisible(suppresses[place])
            self.rows["dedupe_within"].setVisible(not suppresses[place])
            self.rows["exclude_when"].setVisible(not suppresses[place] or self.rows["exclude_when"].is_changed)
            self.rows["priority"].setVisible(not suppresses[place])

    def _make_rows(self) -> None:
        for row in self.rows.values():
            row.retire()
        self.rows = {}
        for setting in describe(Source):
            if setting.name in LIST_SETTINGS and self.current >= 0:
                control = editor_for(replace_field(setting, name=f"sources.{self.current}.{setting.name}"), self._draft)
                row = (_RoleRow if setting.name == "role" else SettingRow)(self._draft, control)
                self.rows[setting.name] = row
                self._column.addWidget(row)

    def _neighbour(self, step: int) -> int | None:
        """The place of the next ranked list above or below the chosen one. A suppression list has no rank."""
        sources, place = self._draft.settings.sources, self.view.currentRow()
        ranked = [at for at, index in enumerate(self._order) if sources[index].role != "suppress"]
        wanted = ranked.index(place) + step if place in ranked else -1
        return ranked[wanted] if 0 <= wanted < len(ranked) else None

    def _move(self, step: int) -> None:
        if (other := self._neighbour(step)) is not None:
            order = list(self._order)
            order.insert(other, order.pop(self.view.currentRow()))
            self._rank(order)

    @Slot()
    def _rank_as_shown(self) -> None:
        self._rank([self.view.item(place).data(_INDEX) for place in range(self.view.count())])

    def _rank(self, order: list[int]) -> None:
        sources = list(self._draft.settings.sources)
        for priority, index in enumerate((at for at in order if sources[at].role != "suppress"), 1):
            sources[index] = replace(sources[index], priority=priority)
        self._draft.set("sources", sources)
        self.put_in_order()

    def _remove(self) -> None:
        kept = [source for index, source in enumerate(self._draft.settings.sources) if index != self.current]
        self.view.setCurrentRow(-1)
        self._draft.set("sources", kept)

"""A setting that is a short list of entries, each edited in place on a line of its own."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from workbench.settings.catalogue import Setting
from workbench.ui.form.controls.basic import Control
from workbench.ui.form.draft import Draft
from workbench.ui.widgets.actions import icon_button, make_button


class EntryLine(QWidget):
    edited = Signal()
    removed = Signal()

    def __init__(self, *fields: tuple[QWidget, int]) -> None:
        """Each field comes with its share of the width."""
        super().__init__()
        self.remove_button = icon_button("x", "Remove", self.removed.emit)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(3)
        for field, share in *fields, (self.remove_button, 0):
            row.addWidget(field, share)
        self.setFocusProxy(fields[0][0])

    def entry(self) -> Any:
        """None while the line is unfinished, when it counts for nothing."""
        raise NotImplementedError

    def show_entry(self, entry: Any) -> None:
        raise NotImplementedError


class RemovableLines(Control):
    """A column of lines, above the button that adds one. Each line has a `removed` signal."""

    wide = True

    def __init__(self, setting: Setting, invitation: str, first_row: int = 0) -> None:
        super().__init__(setting)
        self.lines: list[Any] = []
        self._column = QVBoxLayout()
        self.add_button = make_button(invitation, self.add_new, setting.help, icon_name="plus", look="link")
        self.grid.addLayout(self._column, first_row, 0)
        self.grid.addWidget(self.add_button, first_row + 1, 0, Qt.AlignmentFlag.AlignLeft)
        self.setFocusProxy(self.add_button)

    def add_new(self) -> None:
        raise NotImplementedError

    def append(self, line: Any) -> None:
        line.removed.connect(partial(self._remove, line))
        self._column.addWidget(line)
        line.show()  # now, not at the next event, so that it can take the focus
        self.lines.append(line)

    def clear(self) -> None:
        while self.lines:
            self._discard(self.lines[-1])

    def _remove(self, line: QWidget) -> None:
        self.add_button.setFocus()
        self._discard(line)
        self.edited.emit()

    def _discard(self, line: QWidget) -> None:
        self.lines.remove(line)
        self.setFocusProxy(self.add_button)
        line.hide()
        line.deleteLater()


class LineList(RemovableLines):
    invitation: str  # the words of the button that adds a line

    def __init__(self, setting: Setting, draft: Draft) -> None:
        super().__init__(setting, self.invitation)
        self.draft = draft
        self._headings = draft.mail_headings

    def make_line(self) -> EntryLine:
        raise NotImplementedError

    def value(self) -> Any:
        return self.entries()

    def entries(self) -> list[Any]:
        return [entry for line in self.lines if (entry := line.entry()) is not None]

    def show_value(self, value: Iterable[Any]) -> None:
        self.clear()
        for entry in value:
            self.add_line().show_entry(entry)

    def show_automatic(self, value: Sequence[Any] | None) -> None:
        """The lines offer the lists' columns, so they are made again when those change."""
        if (headings := self.draft.mail_headings) != self._headings:
            self._headings = headings
            if self.setting.name not in self.draft.problems:
                self.show_value(self.draft.value(self.setting.name))

    def add_new(self) -> None:
        self.add_line().setFocus()

    def add_line(self) -> EntryLine:
        line = self.make_line()
        line.edited.connect(self.edited)
        self.append(line)
        return line

"""A line for a key or condition, which completes names and points at faults."""

import re
from collections.abc import Sequence
from typing import Literal

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from workbench.core.errors import ExpressionError
from workbench.core.fields import FIELDS
from workbench.core.headings import find_heading
from workbench.settings.expressions import RawColumn, source_of, values_in
from workbench.settings.grammar import KEY_FUNCTIONS, SCORES, backticked, parse_condition, parse_key, parse_value
from workbench.ui.form.draft import Draft
from workbench.ui.widgets.theme import Tone, colour, set_tone

ExpressionKind = Literal["key", "value", "row", "pair"]

_WORDS: dict[ExpressionKind, list[str]] = {
    "key": [],
    "value": [],
    "row": ["empty(", "contains("],
    "pair": ["empty(", "contains(", "matches(", *SCORES],
}
_QUOTED = r"`[^`]*`|'[^']*'|\"[^\"]*\""
_TOKEN = re.compile(_QUOTED + r"|[`'\"].*|\w+")
_WORD = re.compile(r"\w+|.")
_ACCEPT_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)


class ExpressionEdit(QLineEdit):
    edited = Signal()
    entered = Signal()

    def __init__(self, draft: Draft, kind: ExpressionKind, names: Sequence[str] = ()) -> None:
        """`names` are allowed beside the fields and the lists' columns."""
        super().__init__()
        self._draft, self._kind = draft, kind
        self._own = [name for name in names if name not in FIELDS and not name.startswith("`")]
        self.fault: ExpressionError | None = None
        self.completions: QCompleter | None = None  # made on first use: its popup is a window of its own
        self.textEdited.connect(self._typed)

    def check(self) -> ExpressionError | None:
        """Mark and return the fault in the text, if there is one."""
        try:
            self._parse()
            self.fault = None
        except ExpressionError as fault:
            self.fault = fault
        set_tone(self, Tone.DANGER if self.fault else None)
        self.update()
        return self.fault

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.isReadOnly():
            self.setCursorPosition(0)  # a long key is known by its start

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completions.popup() if self.completions else None
        if popup and popup.isVisible() and event.key() in _ACCEPT_KEYS:
            event.ignore()  # the completer takes these
        elif event.key() == Qt.Key.Key_Down and not self.isReadOnly():
            self._offer(self._prefix())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.fault:
            text, width = self.text(), self.fontMetrics().horizontalAdvance
            left = self.cursorRect().center().x() - width(text[: self.cursorPosition()])
            word = _WORD.match(text, self.fault.position)
            start = left + width(text[: self.fault.position])
            with QPainter(self) as painter:
                painter.fillRect(start, self.height() - 5, width(word[0] if word else "n"), 2, colour(Tone.DANGER))

    def _parse(self) -> None:
        if not (text := self.text()).strip():
            return
        if self._kind == "key":
            values = [part.value for part in parse_key(text).parts]
        elif self._kind == "value":
            values = list(values_in(parse_value(text)))
        else:
            values = list(values_in(parse_condition(text, pairs=self._kind == "pair")))
        batch = self._draft.batch
        for column in map(source_of, values):
            if (
                isinstance(column, RawColumn)
                and batch is not None
                and not find_heading(column.heading, [*self._draft.headings, *self._own])
            ):
                raise column.not_among(self._draft.headings, text)

    def _prefix(self) -> str:
        """The name being typed, up to the cursor."""
        before = self.text()[: self.cursorPosition()]
        return next((token[0] for token in _TOKEN.finditer(before) if token.end() == len(before)), "")

    def _typed(self) -> None:
        self.edited.emit()
        if (prefix := self._prefix()) and self.hasFocus():
            self._offer(prefix)
        elif self.completions and (popup := self.completions.popup()):
            popup.hide()

    def _offer(self, prefix: str) -> None:
        if not self.completions:
            self.completions = QCompleter(self, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive)
            self.completions.setWidget(self)
            self.completions.activated.connect(self._complete)
        columns = map(backticked, self._draft.headings)
        names = [*self._own, *FIELDS, *(f"{name}(" for name in KEY_FUNCTIONS), *_WORDS[self._kind], *columns]
        self.completions.setModel(QStringListModel([name for name in names if name != prefix], self.completions))
        self.completions.setCompletionPrefix(prefix)
        self.completions.complete()
        if (popup := self.completions.popup()) and prefix not in names:
            popup.setCurrentIndex(self.completions.completionModel().index(0, 0))

    def _complete(self, name: str) -> None:
        end = self.cursorPosition()
        start = end - len(self._prefix())
        self.setText(self.text()[:start] + name + self.text()[end:])
        self.setCursorPosition(start + len(name))
        self.edited.emit()

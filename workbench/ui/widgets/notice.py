"""A banner that says something without interrupting."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QToolButton

from workbench.ui.widgets.actions import icon_button, make_button
from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.plain_text import plain_caption, plain_label
from workbench.ui.widgets.theme import Tone, set_look, set_tone

Offer = tuple[str, Callable[[], object]]

_ICONS = {Tone.GOOD: "circle-check", Tone.WARNING: "triangle-alert", Tone.DANGER: "circle-alert"}


class Notice(QFrame):
    """Hidden until it has something to tell."""

    dismissed = Signal()

    def __init__(self, *, closable: bool = False) -> None:
        super().__init__()
        set_look(self, "notice")
        self.label = plain_label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.buttons: list[QPushButton] = []
        # A button redraws its icon for a new theme or scale; a label would keep a stale picture.
        self._sign = QToolButton()
        self._sign.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._sign.setStyleSheet("border: none")
        self._sign.setAccessibleName("Notice")
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(10, 5, 6, 5)
        self._row.addWidget(self._sign)
        self._row.addWidget(self.label, 1)
        if closable:
            self._row.addWidget(icon_button("x", "Dismiss", self._dismiss))
        self.hide()

    def tell(self, text: str, tone: Tone = Tone.ACCENT, offers: Sequence[Offer] = ()) -> None:
        self.label.setText(text)
        self._sign.setIcon(icon(_ICONS.get(tone, "info"), tone))
        set_tone(self, tone)
        focused = next((place for place, button in enumerate(self.buttons) if button.hasFocus()), None)
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons = [make_button(plain_caption(caption), slot, caption) for caption, slot in offers]
        for position, button in enumerate(self.buttons):
            self._row.insertWidget(2 + position, button)
            button.show()
            if position == focused:
                button.setFocus()
        self.show()

    def _dismiss(self) -> None:
        self.hide()
        self.dismissed.emit()

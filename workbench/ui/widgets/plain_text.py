"""Keeps users' text as text: Qt's labels and tooltips read anything that looks like HTML as HTML."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from workbench.ui.widgets.theme import Tone, set_tone


def plain_label(text: str = "", *, wrap: bool = False, tone: Tone | None = None) -> QLabel:
    label = QLabel(wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    label.setText(text)
    if tone:
        set_tone(label, tone)
    return label


def plain_tip(text: str) -> str:
    """A tooltip that shows `text` as it is, wrapped."""
    return "<qt>" + escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def plain_caption(text: str) -> str:
    """The text of a menu item, button or tab, where an ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def set_help(widget: QWidget, name: str, help_text: str = "") -> None:
    """Give a control its accessible name and its tooltip."""
    widget.setAccessibleName(name)
    widget.setAccessibleDescription(help_text)
    widget.setToolTip(plain_tip(help_text or name))

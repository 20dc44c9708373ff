"""Makes the commands that menus, toolbars and buttons share."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QPushButton, QToolButton

from workbench.ui.widgets.icons import icon
from workbench.ui.widgets.keys import key_sequence
from workbench.ui.widgets.plain_text import plain_tip, set_help
from workbench.ui.widgets.theme import Tone, set_look


def make_action(
    parent: QObject,
    text: str,
    slot: Callable[[], object],
    *,
    icon_name: str = "",
    keys: str | QKeySequence.StandardKey = "",
    tip: str = "",
) -> QAction:
    action = QAction(text, parent)
    action.triggered.connect(lambda: slot())
    action.setShortcut(key_sequence(keys))
    if icon_name:
        action.setIcon(icon(icon_name))
    shown = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setToolTip(plain_tip((tip or action.iconText()) + (f" ({shown})" if shown else "")))
    action.setStatusTip(tip)
    return action


def make_button(text: str, slot: Callable[[], object], tip: str, *, icon_name: str = "", look: str = "") -> QPushButton:
    button = QPushButton(text, autoDefault=False)
    button.clicked.connect(lambda: slot())
    set_help(button, text.replace("&", ""), tip)
    set_look(button, look)
    if icon_name:
        button.setIcon(icon(icon_name, {"primary": None, "link": Tone.ACCENT}.get(look, Tone.TEXT)))
    return button


def icon_button(icon_name: str, name: str, slot: Callable[[], object]) -> QToolButton:
    button = QToolButton(autoRaise=True)
    button.setIcon(icon(icon_name, Tone.MUTED))
    button.clicked.connect(lambda: slot())
    set_help(button, name)
    return button

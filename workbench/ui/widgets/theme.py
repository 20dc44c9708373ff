"""The window's colours, in light and dark. Ask for a colour when painting, so that a change of theme reaches it."""

from enum import StrEnum, auto
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget


class Tone(StrEnum):
    TEXT = auto()
    MUTED = auto()
    ACCENT = auto()
    GOOD = auto()
    WARNING = auto()
    DANGER = auto()


class Theme(StrEnum):
    SYSTEM = auto()
    LIGHT = auto()
    DARK = auto()


# Light, then dark. Every tone has a contrast of 4.5 or more on `base` and `window`.
_COLOURS = {
    "text": ("#1c2330", "#e4e8ef"),
    "muted": ("#5b6576", "#9ba5b5"),
    "accent": ("#1f5fd1", "#7aabff"),
    "good": ("#17753f", "#5fcf8f"),
    "warning": ("#935700", "#f0b350"),
    "danger": ("#bf2b2b", "#ff8c85"),
    "window": ("#f3f5f8", "#1d2128"),
    "base": ("#ffffff", "#262b34"),
    "band": ("#f1f4f9", "#2d333e"),
    "button": ("#ffffff", "#323945"),
    "line": ("#d5dae3", "#404856"),
    "edge": ("#bcc4d1", "#515b6c"),
    "disabled": ("#9aa2b0", "#69727f"),
    "highlight": ("#1f5fd1", "#3068cc"),
    "under_black": ("#f3f5f8", "#9ba5b5"),  # the arrows of Qt's own file dialog are black in any theme
    "on_highlight": ("#ffffff", "#ffffff"),
}
_Role = QPalette.ColorRole
_ROLES = {
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Link, _Role.Accent),
    "base": (_Role.Base, _Role.ToolTipBase),
    "band": (_Role.AlternateBase,),
    "line": (_Role.Mid,),
    "highlight": (_Role.Highlight,),
    "on_highlight": (_Role.HighlightedText,),
}


def is_dark() -> bool:
    return QGuiApplication.palette().window().color().lightness() < 128


def colour(tone: Tone) -> QColor:
    """A colour for text, icons and chart marks."""
    return QColor(_COLOURS[tone][is_dark()])


def tint(tone: Tone, strength: float = 0.14) -> QColor:
    """A translucent background of that tone, under ordinary text."""
    shade = colour(tone)
    shade.setAlphaF(strength)
    return shade


def amber(strength: float) -> QColor:
    """The translucent background of a value that differs from its select's."""
    return QColor.fromRgbF(1, 0.72, 0.1, strength)


def set_tone(widget: QWidget, tone: Tone | None) -> None:
    """Colour a label's text, or the edge of a field or a `notice`."""
    if widget.property("tone") != (value := tone.value if tone else None):
        widget.setProperty("tone", value)
        widget.style().polish(widget)
        widget.update()


def set_look(widget: QWidget, look: str) -> None:
    """Pick a look from resources/theme.qss: title, heading, section, primary, link, card, notice and so on."""
    widget.setProperty("look", look)


def apply_theme(application: QApplication, theme: Theme) -> None:
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = system_is_dark if theme is Theme.SYSTEM else theme is Theme.DARK
    colours = {name: pair[dark] for name, pair in _COLOURS.items()}
    palette = QPalette(QColor(colours["button"]), QColor(colours["window"]))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, QColor(colours[name]))
    for role in _ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours["disabled"]))
    application.setPalette(palette)
    tints = {f"{tone}_tint": "#22" + colours[tone][1:] for tone in Tone}
    resources = Path(str(files("workbench.resources")))
    sheet = Template((resources / "theme.qss").read_text("utf-8"))
    application.setStyleSheet(sheet.substitute(colours | tints, icons=(resources / "icons").as_posix()))

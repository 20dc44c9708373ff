"""Shows the manual, which is the Markdown pages of docs/."""

import re
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from string import Template
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QLineEdit, QTextBrowser, QToolBar, QVBoxLayout, QWidget

from workbench.ui.widgets.actions import make_action
from workbench.ui.widgets.plain_text import set_help
from workbench.ui.widgets.theme import Tone, set_tone

_CONTENTS = "index.md"
_FIRST_SIZE = QSize(900, 900)
_IMAGE_WIDTH = 820
_STYLE = Template("""
    h1, h2, h3 { margin-top: 22px; }
    pre { background: $band; white-space: pre-wrap; }
    img { max-width: 100%; }
    table { border-collapse: collapse; margin: 8px 0; }
    th, td { border: 1px solid $line; padding: 5px 8px; }
    th { background: $band; text-align: left; }
""")


def page_html(markdown: str) -> str:
    """Each heading gets the anchor that a repository browser would give it, so that links work in both."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable("table")
    tokens = parser.parse(markdown)
    for token, text in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w\- ]", "", text.content.lower()).replace(" ", "-"))
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html.replace("\n</code></pre>", "</code></pre>")  # Qt would draw the last line end as a blank line


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Manual")
        self.pages = _Pages()
        self.search = QLineEdit(placeholderText="Find on this page", clearButtonEnabled=True)
        set_help(self.search, "Find on this page", "Press Enter for the next place")
        self.search.textEdited.connect(lambda: self._find(from_top=True))
        self.search.returnPressed.connect(self._find)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self._make_bar())
        column.addWidget(self.pages)
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() * 0.85))
        self.pages.setSource(QUrl(_CONTENTS))
        self.pages.setFocus()

    def bring_up(self) -> None:
        self.showNormal()
        self.raise_()
        self.activateWindow()

    def _make_bar(self) -> QToolBar:
        pages, keys = self.pages, QKeySequence.StandardKey
        self.back = make_action(self, "Back", pages.backward, icon_name="arrow-left", keys=keys.Back)
        self.forward = make_action(self, "Forward", pages.forward, icon_name="arrow-right", keys=keys.Forward)
        self.contents = make_action(self, "Contents", pages.home, icon_name="book-open", keys="F1")
        for action, available in (self.back, pages.backwardAvailable), (self.forward, pages.forwardAvailable):
            action.setEnabled(False)
            available.connect(action.setEnabled)
        self.addAction(make_action(self, "Find", self.search.setFocus, keys=keys.Find))
        bar = QToolBar(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon, iconSize=QSize(18, 18))
        bar.addActions([self.back, self.forward, self.contents])
        bar.addWidget(self.search)
        return bar

    def _find(self, from_top: bool = False) -> None:
        text = self.search.text()
        found = not from_top and self.pages.find(text)
        if not found:
            self.pages.moveCursor(QTextCursor.MoveOperation.Start)
            found = self.pages.find(text)
        set_tone(self.search, None if found or not text else Tone.DANGER)


class _Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openExternalLinks=True)
        self.setAccessibleName("Manual page")
        self._folder = Path(str(files("workbench.manual")))
        self.setSearchPaths([str(self._folder)])
        self.document().setDocumentMargin(24)
        self._take_colours()

    def doSetSource(self, name: QUrl | str, type: Any = None) -> None:
        # Qt's own reading of Markdown has no anchors and takes no style sheet.
        super().doSetSource(name, QTextDocument.ResourceType.HtmlResource)

    def loadResource(self, type: int, name: QUrl | str) -> Any:
        url = QUrl(name)
        if url.path().endswith(".md"):
            return page_html((self._folder / url.fileName()).read_text("utf-8"))
        # Qt's own scaling would break up the text in a screenshot.
        image, density = QImage(str(self._folder / url.path())), self.devicePixelRatio()
        width = round(min(image.width(), _IMAGE_WIDTH) * density)
        image = image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(density)
        return image

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and not self.source().isEmpty():
            self._take_colours()
            self.reload()

    def _take_colours(self) -> None:
        palette = self.palette()
        band, line = palette.alternateBase().color().name(), palette.mid().color().name()
        self.document().setDefaultStyleSheet(_STYLE.substitute(band=band, line=line))

"""The row of boxes that says how a file was read."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QSpinBox, QWidget

from workbench.files.grid import ReadAs
from workbench.settings.catalogue import describe
from workbench.settings.sources import Source
from workbench.ui.form.controls.basic import SteadyComboBox
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.theme import Tone

FIXED_WIDTH = "fixed width"
_SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Pipe", " ": "Space", FIXED_WIDTH: "Fixed width"}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with BOM",
    "utf-16": "UTF-16",
    "cp1252": "Western (cp1252)",
    "cp1255": "Hebrew (cp1255)",
    "cp1250": "Central (cp1250)",
    "cp1251": "Cyrillic (cp1251)",
    "mac-roman": "Mac Roman",
    "cp850": "DOS (cp850)",
}
_TEXT = ("delimited", "fixed_width")


class OptionBox(SteadyComboBox):
    """One of the captioned values or, if editable, whatever is typed. Clearing it asks for the automatic one."""

    chosen = Signal(object)

    def __init__(self, characters: int, *, editable: bool = False) -> None:
        super().__init__()
        self.setMinimumContentsLength(characters)
        self.setEditable(editable)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self._shown = ""
        self.activated.connect(self._announce)
        if edit := self.lineEdit():
            edit.setPlaceholderText("Automatic")
            edit.editingFinished.connect(self._announce)

    def show_value(self, value: str | None, captions: Mapping[str, str]) -> None:
        self.clear()
        for known, text in {**captions, **({value: value} if value and value not in captions else {})}.items():
            self.addItem(text, known)
        self.setCurrentIndex(self.findData(value))
        self._shown = self.currentText()

    def _announce(self) -> None:
        if (text := self.currentText()) != self._shown:
            self._shown, place = text, self.findText(text)
            self.chosen.emit(self.itemData(place) if place >= 0 else text or None)


class FileOptions(QWidget):
    chosen = Signal(str, object)  # a setting of the source, and its value

    def __init__(self) -> None:
        super().__init__()
        self.sheet, self.on_bad_row = OptionBox(18), OptionBox(9)
        self.delimiter, self.encoding = OptionBox(8, editable=True), OptionBox(12, editable=True)
        self.sheet.setPlaceholderText("Choose a sheet")
        self.header_row = QSpinBox(maximum=10**6)
        self.header_row.setSpecialValueText("None")
        self.header_row.setKeyboardTracking(False)
        self.header_row.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.header_row.valueChanged.connect(lambda row: self.chosen.emit("header_row", row))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(1)
        self._labels = {}
        settings = {setting.name: setting for setting in describe(Source)}
        for column, name in enumerate(("sheet", "delimiter", "encoding", "header_row", "on_bad_row")):
            field: Any = getattr(self, name)
            set_help(field, settings[name].label, settings[name].help)
            self._labels[name] = plain_label(settings[name].label, tone=Tone.MUTED)
            self._labels[name].setBuddy(field)
            grid.addWidget(self._labels[name], 0, column)
            grid.addWidget(field, 1, column)
            if isinstance(field, OptionBox):
                field.chosen.connect(lambda value, name=name: self.chosen.emit(name, value))
        grid.setColumnStretch(grid.columnCount(), 1)

    def show_options(self, source: Source, read_as: ReadAs) -> None:
        fixed = read_as.format == "fixed_width"
        self.sheet.show_value(read_as.sheet, {sheet: sheet for sheet in read_as.sheets})
        self.delimiter.show_value(FIXED_WIDTH if fixed else read_as.delimiter, _SEPARATORS)
        self.encoding.show_value(read_as.encoding, _ENCODINGS)
        self.on_bad_row.show_value(source.on_bad_row, {"keep": "Keep and list", "stop": "Refuse the file"})
        self.header_row.blockSignals(True)
        self.header_row.setValue(read_as.header_row or 0)
        self.header_row.blockSignals(False)
        for name, applies in {
            "sheet": bool(read_as.sheets),
            "delimiter": read_as.format in _TEXT,
            "encoding": read_as.format in (*_TEXT, "dbf", "vcard", "html", "xml"),
            "header_row": read_as.header_row is not None,
            "on_bad_row": read_as.format in _TEXT,
        }.items():
            self._labels[name].setVisible(applies)
            getattr(self, name).setVisible(applies)

"""The editor of a word list. It shows the whole list; the project keeps only the differences."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QPlainTextEdit, QWidget

from workbench.parsing.text.words import builtin_lines
from workbench.settings.catalogue import Setting
from workbench.settings.reading import WordChanges
from workbench.ui.form.controls.dialog_control import DialogControl, ValueDialog
from workbench.ui.widgets.actions import make_button
from workbench.ui.widgets.plain_text import set_help


class WordListDialog(ValueDialog):
    def __init__(self, parent: QWidget, setting: Setting, changes: WordChanges) -> None:
        super().__init__(parent, setting.label, f"One entry a line. {setting.help} Changes hold for this project.")
        self._built_in = list(builtin_lines(setting.name.removeprefix("words.")))
        kept = [line for line in self._built_in if line not in changes.remove]
        self.text = QPlainTextEdit(tabChangesFocus=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.text.setPlainText("\n".join([*changes.add, *kept]))
        set_help(self.text, setting.label, setting.help)
        self.search = QLineEdit(placeholderText="Find a word", clearButtonEnabled=True)
        set_help(self.search, "Find a word")
        self.search.textEdited.connect(self._find_first)
        row = QHBoxLayout()
        row.addWidget(self.search)
        row.addWidget(make_button("&Next", self._find_next, "Find the word's next place"))
        self.body.addLayout(row)
        self.body.addWidget(self.text)
        self.resize(560, 520)

    def value(self) -> WordChanges:
        lines = dict.fromkeys(line.strip() for line in self.text.toPlainText().splitlines() if line.strip())
        built_in = set(self._built_in)
        return WordChanges(
            add=tuple(line for line in lines if line not in built_in),
            remove=tuple(line for line in self._built_in if line not in lines),
        )

    def _find_first(self) -> None:
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self.text.find(self.search.text())

    def _find_next(self) -> None:
        if not self.text.find(self.search.text()):
            self._find_first()


class WordListControl(DialogControl):
    def make_dialog(self) -> WordListDialog:
        return WordListDialog(self, self.setting, self.value())

    def summary(self) -> str:
        counts = {"added": len(self.value().add), "removed": len(self.value().remove)}
        return ", ".join(f"{count:,} {verb}" for verb, count in counts.items() if count)

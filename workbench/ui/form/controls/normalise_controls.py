"""The editors of normalisation rules, blocking keys and the settings that name a column."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QFileDialog, QLineEdit, QSpinBox

from workbench.settings.catalogue import Setting
from workbench.settings.normalise import COUNTRIES, MAX_INPUT_LENGTH, MAX_INPUTS, RULE_OPTIONS, BlockingKey, Rule
from workbench.ui.form.captions import caption
from workbench.ui.form.controls.basic import Choice, Control, Line
from workbench.ui.form.controls.entries import EntryDialog, EntryList
from workbench.ui.form.draft import Draft
from workbench.ui.widgets.actions import icon_button, make_button
from workbench.ui.widgets.plain_text import set_help

FOLLOWS = "As for all lists"
_USUAL_LENGTH = 4


class ColumnLine(Line):
    """A column's name, which may be a new one. The lists' own are offered."""

    def __init__(self, setting: Setting, draft: Draft, blank: str = "None") -> None:
        self._draft, self._blank = draft, blank
        super().__init__(setting)
        self._names = QStringListModel(self)
        self._completer = QCompleter(self._names, self, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive)
        self._completer.activated.connect(self._choose)
        self.edit.setCompleter(self._completer)
        self.edit.textEdited.connect(self._list_names)
        self.grid.setSpacing(0)
        self.grid.addWidget(icon_button("chevron-down", f"{setting.label}: list the columns", self._offer), 0, 1)

    def show_automatic(self, value: Any) -> None:
        self.edit.setPlaceholderText(self._blank)

    def _list_names(self) -> None:
        self._names.setStringList(self._draft.headings)

    def _offer(self) -> None:
        self._list_names()
        self.edit.setFocus()
        self._completer.setCompletionPrefix("")
        self._completer.complete()

    def _choose(self, name: str) -> None:
        self.edit.setText(name)
        self.edited.emit()


class FollowingLine(Line):
    """One list's own value."""

    def show_automatic(self, value: Any) -> None:
        self.edit.setPlaceholderText(FOLLOWS)


class _ExactLine(Line):
    """Text in which spaces count."""

    def value(self) -> str:
        return self.edit.text()


class _TableLine(Line):
    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.grid.addWidget(make_button("Browse…", self._browse, "Choose a file of values and results"), 0, 1)

    def show_value(self, value: Any) -> None:
        super().show_value(value or COUNTRIES)

    def _browse(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Choose a table")[0]:
            self.edit.setText(name)


class _Inputs(Control):
    def __init__(self, setting: Setting, draft: Draft) -> None:
        super().__init__(setting)
        self.lines: list[tuple[QLineEdit, QSpinBox]] = []
        for place in range(MAX_INPUTS):
            column = ColumnLine(replace(setting, label=f"Part {place + 1}", annotation=None), draft)
            length = QSpinBox(minimum=1, maximum=MAX_INPUT_LENGTH, prefix="first ", value=_USUAL_LENGTH)
            set_help(length, f"Length of part {place + 1}", "How many letters and digits to take.")
            self.grid.addWidget(column, place, 0)
            self.grid.addWidget(length, place, 1)
            self.lines.append((column.edit, length))
        self.setFocusProxy(self.lines[0][0])

    def value(self) -> list[tuple[str, int]]:
        return [(column.text().strip(), length.value()) for column, length in self.lines if column.text().strip()]

    def show_value(self, value: Sequence[tuple[str, int]]) -> None:
        for (column, length), (name, letters) in zip(self.lines, value, strict=False):
            column.setText(name)
            length.setValue(letters)


class _SharedList(EntryList):
    def show_value(self, value: Sequence[Any] | None) -> None:
        """A list with no entries of its own starts from the job's."""
        shared = getattr(self.draft.settings.normalise, self.setting.name.rpartition(".")[2])
        super().show_value(shared if value is None else value)


class NormaliseRuleList(_SharedList):
    entry_type, noun = Rule, "rule"

    def summary(self, entry: Rule) -> str:
        details = {
            "lookup": f" in {Path(entry.table).name}",
            "case": f", {entry.case}",
            "replace": f" “{entry.find}” with “{entry.replacement}”",
        }
        target = f" → {entry.target}" if entry.written != entry.source else ""
        return f"{caption(entry.type)}{details.get(entry.type, '')}: {entry.source}{target}"

    def control(self, setting: Setting) -> Control:
        match setting.name:
            case "source" | "target":
                return ColumnLine(setting, self.draft, "The same column" if setting.name == "target" else "")
            case "find" | "replacement":
                return _ExactLine(setting)
            case "table":
                return _TableLine(setting)
        return super().control(setting)

    def prepare(self, dialog: EntryDialog) -> None:
        def offer_options() -> None:
            for option, reader in RULE_OPTIONS.items():
                dialog.offer(option, dialog.controls["type"].value() == reader)

        role = dialog.controls["role"]
        assert isinstance(role, Choice)
        role.box.setItemText(0, "As it is")
        dialog.controls["type"].edited.connect(offer_options)
        offer_options()


class BlockingKeyList(_SharedList):
    entry_type, noun = BlockingKey, "blocking key"

    def summary(self, entry: BlockingKey) -> str:
        notes = [word for word, holds in (("whole keys only", entry.strict), ("padded", entry.padding)) if holds]
        inputs = " + ".join(f"{name} {length}" for name, length in entry.inputs)
        return f"{entry.column}: {', '.join([inputs, *notes])}"

    def control(self, setting: Setting) -> Control:
        if setting.name == "inputs":
            return _Inputs(setting, self.draft)
        return super().control(replace(setting, default="") if setting.name == "column" else setting)

    def prepare(self, dialog: EntryDialog) -> None:
        if not dialog.controls["column"].value():
            dialog.controls["column"].show_value(f"Block {len(self.value()) + 1}")

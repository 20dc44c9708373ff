"""The editors of who is mailed, in which test cell and in what order."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from string import ascii_uppercase
from typing import Any

from msgspec import inspect
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.export.mailing.mailshot import Fate, Mailshot
from workbench.export.mailing.records import Records
from workbench.settings.catalogue import Setting
from workbench.settings.output.mailing import Mailing, MailingCell
from workbench.ui.form.conditions.builder import Trial
from workbench.ui.form.conditions.controls import ConditionLine
from workbench.ui.form.conditions.picker import Groups, SubjectPicker
from workbench.ui.form.controls.basic import typed_value
from workbench.ui.form.controls.lines import EntryLine, LineList
from workbench.ui.form.draft import Draft
from workbench.ui.form.mailing.subjects import mailing_subject, mailing_subjects, selection_subjects
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.theme import Tone


class MailingCondition(ConditionLine):
    def __init__(self, setting: Setting, draft: Draft) -> None:
        super().__init__(setting, draft, "Everyone")

    def subjects(self) -> Groups:
        return selection_subjects(self.draft)

    def trial(self) -> Trial:
        if task := self.draft.records_task():
            return _SelectionCount(task, self.draft.settings.mailing)
        return lambda _expression, _progress: "Run the job to see how many rows this holds for."


@dataclass
class _SelectionCount:
    """Counts in the cleaned list, with its merged values. The records are made once, for the first condition."""

    task: Callable[[Progress], Records]
    settings: Mailing
    records: Records | None = None

    def __call__(self, expression: str, progress: Progress) -> str:
        self.records = self.records or self.task(progress)
        mailshot = Mailshot(self.records, replace(self.settings, where=expression, quantity=None))
        holds = (mailshot.fate != Fate.UNSELECTED)[~self.records.is_seed]
        return f"Holds for {int(holds.sum()):,} of the {counted(len(holds), 'row')} that are kept."


class CellLine(EntryLine):
    def __init__(self) -> None:
        self.code, self.share = QLineEdit(placeholderText="Code"), QLineEdit(placeholderText="Share")
        self.part = plain_label(tone=Tone.MUTED)
        self.part.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        super().__init__((self.code, 5), (self.share, 2), (self.part, 2))
        set_help(self.code, "Cell code", "What the Cell column holds for these pieces.")
        set_help(self.share, "Share", "Shares are compared with each other: 9 and 1 split as 90 and 10 do.")
        for edit in self.code, self.share:
            edit.textEdited.connect(self.edited)

    def entry(self) -> dict[str, Any]:
        share = typed_value(self.share.text().strip().removesuffix("%"), inspect.FloatType())
        return {"code": self.code.text().strip(), "share": share}

    def show_entry(self, entry: MailingCell) -> None:
        self.code.setText(entry.code)
        self.share.setText(f"{entry.share:.10g}")


class CellList(LineList):
    invitation = "Add a cell"

    def make_line(self) -> EntryLine:
        return CellLine()

    def add_new(self) -> None:
        """One cell is no test, so the first press makes two halves."""
        cells = self.draft.value(self.setting.name)
        for _ in range(1 if self.lines else 2):
            taken = {line.code.text().strip().upper() for line in self.lines}
            codes = (letter * length for length in count(1) for letter in ascii_uppercase)
            line = self.add_line()
            line.show_entry(
                MailingCell(next(one for one in codes if one not in taken), cells[-1].share if cells else 50)
            )
        line.setFocus()
        self.edited.emit()

    def show_automatic(self, value: Any) -> None:
        cells = () if self.setting.name in self.draft.problems else self.draft.value(self.setting.name)
        total = sum(cell.share for cell in cells)
        for place, line in enumerate(self.lines):
            line.part.setText(f"{100 * cells[place].share / total:.3g}%" if total and place < len(cells) else "")


class SortLine(EntryLine):
    def __init__(self, draft: Draft) -> None:
        self.column = SubjectPicker(mailing_subjects(draft))
        super().__init__((self.column, 1))
        set_help(self.column, "Column to sort by")
        self.column.activated.connect(self.edited)

    def entry(self) -> str | None:
        return self.column.subject.text if self.column.subject else None

    def show_entry(self, entry: str) -> None:
        self.column.show_subject(mailing_subject(entry))


class SortList(LineList):
    invitation = "Sort by a column"

    def make_line(self) -> EntryLine:
        return SortLine(self.draft)

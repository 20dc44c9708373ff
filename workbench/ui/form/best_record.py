"""The editors of preferences, points for a better row, and merged values."""

from collections.abc import Iterable
from typing import Any

from msgspec import inspect

from workbench.core.errors import InputError, SettingError
from workbench.core.roles import STOP_ROLES, Role
from workbench.export.layout import Column, line_up
from workbench.export.merging.plan import is_name_or_address, plan_merge
from workbench.files.loading import LoadedList
from workbench.parsing.notes.flags import yes_or_no
from workbench.parsing.typed_cells import Kind
from workbench.settings.catalogue import Setting, unwrap
from workbench.settings.grouping import MasterPriority, Preference
from workbench.settings.output.merge import RULE_WORDS, MergeRule
from workbench.ui.form.captions import sentence
from workbench.ui.form.conditions.clauses import in_words
from workbench.ui.form.conditions.controls import GroupCondition
from workbench.ui.form.conditions.picker import COLUMNS_TITLE, SubjectPicker, usual_subjects
from workbench.ui.form.conditions.subjects import Subject, cells_of, column_subject, named_subject
from workbench.ui.form.controls.basic import Control, SteadyComboBox
from workbench.ui.form.controls.entries import EntryList
from workbench.ui.form.controls.lines import EntryLine, LineList
from workbench.ui.form.draft import Draft
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.theme import Tone

_ENDS: dict[Kind, tuple[str, str]] = {
    Kind.AMOUNT: ("The highest", "The lowest"),
    Kind.DATE: ("The latest", "The earliest"),
    Kind.TEXT: ("The last, A to Z", "The first, A to Z"),
}
_CODES = (Role.REF, Role.PHONE, Role.CUSTOM)  # which may look like amounts
_FIRST_POINTS = 100  # enough to outweigh the built-in rules


class PreferenceLine(EntryLine):
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.column, self.end = SubjectPicker(usual_subjects(draft.mail_headings)), SteadyComboBox()
        super().__init__((self.end, 2), (self.column, 3))
        self.setFocusProxy(self.column)
        self.end.addItems(_ENDS[Kind.AMOUNT])
        set_help(self.end, "Highest or lowest", "Which end wins. A blank never does.")
        set_help(self.column, "Column to prefer by")
        self.column.activated.connect(self._word_ends)
        for box in self.column, self.end:
            box.activated.connect(self.edited)

    def entry(self) -> dict[str, str] | None:
        subject = self.column.subject
        return {("highest", "lowest")[self.end.currentIndex()]: subject.name} if subject else None

    def show_entry(self, entry: Preference) -> None:
        self.column.show_subject(named_subject(entry.highest or entry.lowest))
        self.end.setCurrentIndex(not entry.highest)
        self._word_ends()

    def _word_ends(self) -> None:
        if subject := self.column.subject:
            for place, words in enumerate(_ENDS[cells_of(subject, self._draft.batch).kind]):
                self.end.setItemText(place, words)


class PreferenceList(LineList):
    invitation = "Prefer by a column"

    def make_line(self) -> EntryLine:
        return PreferenceLine(self.draft)


class MergeLine(EntryLine):
    def __init__(self, draft: Draft) -> None:
        self._draft, self._has_own_rule = draft, False
        self.column = SubjectPicker([(COLUMNS_TITLE, list(map(column_subject, draft.mail_headings)))])
        self.rule = SteadyComboBox()
        super().__init__((self.column, 1), (self.rule, 1))
        for rule, words in RULE_WORDS.items():
            self.rule.addItem(words, rule)
        set_help(self.column, "Column to merge")
        set_help(self.rule, "How to merge it", "Blanks are passed over. Newest and oldest go by the date updated.")
        self.column.activated.connect(self._follow_column)
        self.rule.activated.connect(self._follow_rule)

    def entry(self) -> tuple[str, MergeRule] | None:
        return (self.column.subject.label, self.rule.currentData()) if self.column.subject else None

    def show_entry(self, entry: tuple[str, MergeRule]) -> None:
        self.column.show_subject(column_subject(entry[0]))
        self.rule.setCurrentIndex(self.rule.findData(entry[1]))
        self._has_own_rule = True

    def _follow_column(self) -> None:
        if self.column.subject and not self._has_own_rule:
            self.rule.setCurrentIndex(self.rule.findData(self._first_rule(self.column.subject)))
        self.edited.emit()

    def _first_rule(self, subject: Subject) -> MergeRule:
        """The rule to offer: one that suits the column, and that never puts a yes in place of a no."""
        column = next((one for one in _columns(self._draft) if subject.heading in one.names.values()), None)
        if column and (is_name_or_address(column) or column.role in _CODES):
            return "first_filled"
        cells = cells_of(subject, self._draft.batch)
        is_flag = column and column.role in STOP_ROLES - {Role.NOTES}
        if is_flag or {yes_or_no(text.casefold()) for text in cells.examples} == {True, False}:
            return "strictest"
        return "first_filled" if cells.kind is Kind.TEXT else "max"

    def _follow_rule(self) -> None:
        self._has_own_rule = True
        self.edited.emit()


class MergeList(LineList):
    invitation = "Merge a column"

    def __init__(self, setting: Setting, draft: Draft) -> None:
        super().__init__(setting, draft)
        self.warning = plain_label(wrap=True, tone=Tone.WARNING)
        self.grid.addWidget(self.warning, 2, 0)

    def show_automatic(self, value: Any) -> None:
        """A rule that these lists cannot follow is kept, since another list or a column's role may yet mend it."""
        super().show_automatic(value)
        self.warning.clear()
        if self.lines and (columns := _columns(self.draft)):
            try:
                plan_merge(columns, self.draft.settings)
            except SettingError as fault:
                self.warning.setText(sentence(fault.reason))
        self.warning.setVisible(bool(self.warning.text()))

    def make_line(self) -> EntryLine:
        return MergeLine(self.draft)

    def value(self) -> dict[str, MergeRule]:
        rules: dict[str, MergeRule] = {}
        for heading, rule in self.entries():
            if heading in rules:
                raise InputError(f"{heading} is here twice. A column is merged in one way only.")
            rules[heading] = rule
        return rules

    def show_value(self, value: Iterable[Any]) -> None:
        super().show_value(dict(value).items())


class PriorityList(EntryList):
    entry_type, noun = MasterPriority, "rule"
    is_ordered = False

    def summary(self, entry: MasterPriority) -> str:
        return f"{'−' if entry.score < 0 else '+'}{abs(entry.score):,} if {in_words(entry.when)}"

    def parts(self) -> list[Setting]:
        table = inspect.type_info(MasterPriority)
        assert isinstance(table, inspect.StructType)
        kinds = {field.name: unwrap(field.type) for field in table.fields}
        points = "What such a row gains. A number below 0 counts against it."
        return [
            Setting("when", "If", self.setting.help, kinds["when"], "", False, ""),
            Setting("score", "Points", points, kinds["score"], _FIRST_POINTS, False, ""),
        ]

    def control(self, setting: Setting) -> Control:
        if setting.name == "when":
            return GroupCondition(setting, self.draft)
        points = super().control(setting)
        points.setMaximumWidth(90)
        return points


def _columns(draft: Draft) -> list[Column]:
    """Those of the output; none until every list has been read."""
    lists = [one for one in draft.loaded if isinstance(one, LoadedList)]
    return line_up(lists) if len(lists) == len(draft.settings.sources) else []

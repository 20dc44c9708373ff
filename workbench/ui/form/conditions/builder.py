"""The condition builder: a line for each test, or a typed expression where lines cannot say it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import ClassVar

from PySide6.QtCore import Qt, QTimer, Signal, Slot
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from workbench.core.arrays import Mask
from workbench.core.errors import ExpressionError, InputError
from workbench.core.progress import Progress
from workbench.core.wording import counted
from workbench.parsing.typed_cells import Kind
from workbench.ui.form.captions import reason_of
from workbench.ui.form.conditions.clauses import (
    FLAG_TESTS,
    LIST_TESTS,
    TESTS,
    Clause,
    Clauses,
    joined_values,
    needs_value,
    read_clauses,
    split_values,
)
from workbench.ui.form.conditions.picker import Groups, SubjectPicker, usual_subjects
from workbench.ui.form.conditions.subjects import Cells, cells_of
from workbench.ui.form.controls.basic import SteadyComboBox
from workbench.ui.form.controls.dialog_control import ValueDialog
from workbench.ui.form.controls.expression_edit import ExpressionEdit
from workbench.ui.form.draft import Draft
from workbench.ui.widgets.actions import icon_button, make_button
from workbench.ui.widgets.plain_text import plain_label, set_help
from workbench.ui.widgets.tasks import Worker
from workbench.ui.widgets.theme import Tone, set_tone

# Says on a worker what a condition comes to, such as how many rows it holds for. It may raise InputError.
Trial = Callable[[str, Progress], str]

_HINTS = {Kind.TEXT: "Value", Kind.AMOUNT: "Amount", Kind.DATE: "Date, as 2026-01-31"}
_PAUSE_MS = 250


def how_many_hold(holds: Mask) -> str:
    """The answer of a `Trial`."""
    return f"Holds for {int(holds.sum()):,} of {counted(len(holds), 'row')}."


class ClauseLine(QWidget):
    edited = Signal()
    removed = Signal()

    def __init__(self, draft: Draft, groups: Groups, more_tests: dict[str, str]) -> None:
        super().__init__()
        self._more_tests = more_tests
        self._draft, self._cells, self._typed = draft, Cells(Kind.TEXT), ""
        self.column, self.test, self.value = SubjectPicker(groups), SteadyComboBox(), SteadyComboBox()
        self.value.setEditable(True)
        self.value.setCompleter(None)  # type: ignore[arg-type]  # it would turn Ann into Anne
        self.value.setInsertPolicy(SteadyComboBox.InsertPolicy.NoInsert)
        edit = self.value.lineEdit()
        assert edit
        self.edit = edit
        keeping_room = self.value.sizePolicy()
        keeping_room.setRetainSizeWhenHidden(True)
        self.value.setSizePolicy(keeping_room)
        set_help(self.column, "Column", "What to test.")
        set_help(self.test, "Comparison", "Case and punctuation are ignored.")
        for widget in self.value, self.edit:
            set_help(widget, "Value", "Type a value, or pick one that the column holds.")
        self.remove_button = icon_button("x", "Remove this test", self.removed.emit)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for box, share in (self.column, 5), (self.test, 4), (self.value, 5):
            row.addWidget(box, share)
        row.addWidget(self.remove_button)
        self.setFocusProxy(self.column)
        self.column.activated.connect(self._follow_column)
        self.test.activated.connect(self._follow_test)
        self.value.activated.connect(self._take_example)
        self.edit.textEdited.connect(self._take_value)
        self._offer(self._cells)

    @property
    def clause(self) -> Clause | None:
        """None until a column is chosen."""
        subject = self.column.subject
        return Clause(subject, self.test.currentData(), self.edit.text(), self._cells.kind) if subject else None

    def show_clause(self, clause: Clause) -> None:
        self.column.show_subject(clause.subject)
        cells = cells_of(self.column.subject or clause.subject, self._draft.batch)
        # The clause must mean what it did, even if the cells suggest another kind of comparison.
        self._offer(cells if _means_the_same(clause, cells.kind) else replace(cells, kind=clause.kind))
        if self.test.findData(clause.test) < 0:
            self.test.addItem(clause.test_words, clause.test)
        self.test.setCurrentIndex(self.test.findData(clause.test))
        self._take_value(clause.value)
        self._follow_test()

    def _follow_column(self) -> None:
        if subject := self.column.subject:
            self._offer(cells_of(subject, self._draft.batch))

    def _offer(self, cells: Cells) -> None:
        self._cells = cells
        self.test.clear()
        subject = self.column.subject
        tests = FLAG_TESTS if subject and subject.is_flag else TESTS[cells.kind] | self._more_tests
        for test, words in tests.items():
            self.test.addItem(words, test)
        self.value.clear()
        self.value.addItems(cells.examples)
        self.value.setCurrentIndex(-1)
        self._typed = ""
        self._follow_test()

    def _follow_test(self) -> None:
        test = self.test.currentData()
        self.value.setVisible(needs_value(test))
        self.edit.setPlaceholderText("Values, with commas" if test in LIST_TESTS else _HINTS[self._cells.kind])
        self.edited.emit()

    def _take_example(self, place: int) -> None:
        example = self.value.itemText(place)
        if self.test.currentData() in LIST_TESTS:
            example = joined_values(list(dict.fromkeys([*split_values(self._typed), example])))
        self._take_value(example)

    def _take_value(self, text: str) -> None:
        self._typed = text
        if self.edit.text() != text:
            self.edit.setText(text)
        self.edited.emit()


def _means_the_same(clause: Clause, kind: Kind) -> bool:
    try:
        return replace(clause, kind=kind).expression == clause.expression
    except InputError:
        return False


class ConditionBuilder(QWidget):
    edited = Signal()
    more_tests: ClassVar[dict[str, str]] = {}  # offered after those that suit the cells

    def __init__(self, draft: Draft, groups: Groups | None = None, trial: Trial | None = None) -> None:
        """`groups` is what may be tested; by default, the lists' columns and the fields."""
        super().__init__()
        self.setMinimumWidth(560)
        self._draft, self._trial = draft, trial
        self._groups = usual_subjects(draft.headings) if groups is None else groups
        self.lines: list[ClauseLine] = []
        self.joiner = SteadyComboBox()
        self.joiner.addItems(["All of these must hold", "Any one of these will do"])
        set_help(self.joiner, "All or any", "Whether a row must pass every test, or only one.")
        self.typed = ExpressionEdit(draft, "row", [one.text for _, subjects in self._groups for one in subjects])
        set_help(self.typed, "Expression", "Press Down for the names that can be used.")
        self.typing = QCheckBox("Type it instead")
        set_help(self.typing, "Type it instead", "An expression can also use brackets and functions.")
        self.add_button = make_button(
            "Add a test", self._add_blank, "Test something else too", icon_name="plus", look="link"
        )
        self.verdict = plain_label(wrap=True)
        self._lay_out()
        self._worker = Worker(self)
        self._worker.problem.connect(self.show_problem)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._try)
        self.typing.clicked.connect(self._switch)
        for signal in self.joiner.activated, self.typed.edited:
            signal.connect(self.edited)
        self.edited.connect(self._follow_edit)
        self.show_expression("")

    def expression(self) -> str:
        """Blank for no condition. Raises InputError for one that is unfinished or has a fault."""
        if not self.typing.isChecked():
            clauses = tuple(filter(None, (line.clause for line in self.lines)))
            self.typed.setText(Clauses(clauses, bool(self.joiner.currentIndex())).expression)
        if fault := self.typed.check():
            raise fault
        return self.typed.text().strip()

    def show_expression(self, expression: str) -> None:
        clauses = read_clauses(expression)
        while self.lines:
            self._discard(self.lines[-1])
        for clause in clauses.clauses if clauses else ():
            self._add_line().show_clause(clause)
        self.joiner.setCurrentIndex(bool(clauses and clauses.any_will_do))
        self.typed.setText(expression)
        self.typing.setChecked(clauses is None)
        self._arrange()
        self._follow_edit()

    def show_problem(self, problem: InputError) -> None:
        self._pause.stop()
        self._worker.cancel()
        self._say(reason_of(problem), Tone.DANGER)

    def _lay_out(self) -> None:
        self._lines = QVBoxLayout()
        foot = QHBoxLayout()
        foot.addWidget(self.add_button)
        foot.addStretch()
        foot.addWidget(self.typing)
        self.joiner.setMinimumWidth(200)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.joiner, 0, Qt.AlignmentFlag.AlignLeft)
        column.addLayout(self._lines)
        column.addWidget(self.typed)
        column.addLayout(foot)
        column.addWidget(self.verdict)
        column.addStretch()

    def _arrange(self) -> None:
        typing = self.typing.isChecked()
        if not self.lines:
            self._add_line()
        for widget in *self.lines, self.add_button:
            widget.setVisible(not typing)
        self.joiner.setVisible(not typing and len(self.lines) > 1)
        self.typed.setVisible(typing)
        self.setFocusProxy(self.typed if typing else self.lines[0])
        stops = [one for line in self.lines for one in (line.column, line.test, line.value, line.remove_button)]
        order = [self.joiner, *stops, self.typed, self.add_button, self.typing]
        for before, after in pairwise(order):
            QWidget.setTabOrder(before, after)

    def _switch(self, typing: bool) -> None:
        if typing:
            self.typing.setChecked(False)
            try:
                self.expression()
            except InputError as problem:
                self.show_problem(problem)
                return
            self.typing.setChecked(True)
            self._arrange()
        elif read_clauses(self.typed.text()):
            self.show_expression(self.typed.text())
        else:
            self.typing.setChecked(True)
            self.show_problem(
                self.typed.check() or InputError("This says more than a list of tests can, so it stays typed.")
            )
        self.setFocus()

    def _add_line(self) -> ClauseLine:
        line = ClauseLine(self._draft, self._groups, self.more_tests)
        line.edited.connect(self.edited)
        line.removed.connect(partial(self._remove, line))
        self._lines.addWidget(line)
        self.lines.append(line)
        return line

    def _add_blank(self) -> None:
        line = self._add_line()
        self._arrange()
        line.setFocus()

    def _remove(self, line: ClauseLine) -> None:
        self.add_button.setFocus()
        self._discard(line)
        self._arrange()
        self.edited.emit()

    def _discard(self, line: ClauseLine) -> None:
        self.setFocusProxy(self.typed)
        self.lines.remove(line)
        line.hide()
        line.deleteLater()

    @Slot()
    def _follow_edit(self) -> None:
        self._worker.cancel()
        self._say("", Tone.MUTED)
        self._pause.start()

    def _try(self) -> None:
        try:
            expression = self.expression()
        except ExpressionError as fault:
            self.show_problem(fault)
        except InputError as unfinished:
            self._say(str(unfinished), Tone.MUTED)
        else:
            if expression and self._trial:
                self._worker.start(partial(self._trial, expression), partial(self._say, tone=Tone.MUTED))

    def _say(self, text: str, tone: Tone) -> None:
        self.verdict.setText(text)
        set_tone(self.verdict, tone)


class ConditionDialog(ValueDialog):
    """Its `value` is an expression, or blank. It closes only on one that can be used."""

    def __init__(self, parent: QWidget, title: str, help_text: str, builder: ConditionBuilder) -> None:
        super().__init__(parent, title, help_text)
        self.builder = builder
        self.body.addWidget(builder)
        builder.setFocus()

    def value(self) -> str:
        return self.builder.expression()

    def accept(self) -> None:
        try:
            self.value()
        except InputError as problem:
            self.builder.show_problem(problem)
        else:
            super().accept()

"""A condition as a row of plain tests: written as an expression, read back from one, and put in words."""

import csv
import io
import re
from dataclasses import dataclass

from workbench.core.errors import ExpressionError, InputError
from workbench.settings import expressions as ast
from workbench.settings.grammar import parse_condition
from workbench.ui.form.conditions.subjects import Kind, Subject, column_subject, field_subject

_BLANKS = {"filled": "is filled in", "empty": "is blank"}
_EQUALS = {"==": "is", "!=": "is not"}
# The tests that suit each kind of cell, with their words.
TESTS: dict[Kind, dict[str, str]] = {
    "text": _EQUALS
    | {"in": "is one of", "not in": "is none of", "contains": "contains", "lacks": "does not contain"}
    | _BLANKS,
    "amount": {">=": "is at least", ">": "is more than", "<=": "is at most", "<": "is less than"} | _EQUALS | _BLANKS,
    "date": {">=": "is on or after", ">": "is after", "<=": "is on or before", "<": "is before"} | _EQUALS | _BLANKS,
}
LIST_TESTS = ("in", "not in")
_FORMS = {
    "filled": "not empty({0})",
    "empty": "empty({0})",
    "contains": "contains({0}, {1})",
    "lacks": "not contains({0}, {1})",
    "in": "{0} in ({1})",
    "not in": "{0} not in ({1})",
}
_OPPOSITES = {"empty": "filled", "contains": "lacks"}


@dataclass(frozen=True)
class Clause:
    subject: Subject
    test: str
    value: str = ""  # for a test of a list, the values with commas between
    is_number: bool = False

    @property
    def expression(self) -> str:
        """Raises InputError if the value is missing, or is no number where one is wanted."""
        wanted = ""
        if needs_value(self.test):
            values = split_values(self.value) if self.test in LIST_TESTS else [self.value.strip()]
            if not any(values):
                raise InputError(f"Give a value to compare {self.subject.label} with.")
            wanted = ", ".join(map(_number if self.is_number else quoted, values))
        return _FORMS.get(self.test, f"{{0}} {self.test} {{1}}").format(self.subject.text, wanted)

    @property
    def words(self) -> str:
        kinds: tuple[Kind, ...] = ("amount", "text") if self.is_number else ("text", "date")
        test = next(TESTS[kind][self.test] for kind in kinds if self.test in TESTS[kind])
        return f"{self.subject.label} {test} {self.value}".rstrip()


@dataclass(frozen=True)
class Clauses:
    clauses: tuple[Clause, ...] = ()
    any_will_do: bool = False

    @property
    def expression(self) -> str:
        return self._joiner.join(clause.expression for clause in self.clauses)

    @property
    def words(self) -> str:
        return self._joiner.join(clause.words for clause in self.clauses)

    @property
    def _joiner(self) -> str:
        return " or " if self.any_will_do else " and "


def needs_value(test: str) -> bool:
    return test not in _BLANKS


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def split_values(text: str) -> list[str]:
    """Values with commas between. One that holds a comma is in double quotes."""
    cells = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    return [cell.strip() for cell in cells if cell.strip()]


def joined_values(values: list[str]) -> str:
    def cell(value: str) -> str:
        csv.writer(line := io.StringIO(), lineterminator="").writerow([value])
        return line.getvalue()

    return ", ".join(map(cell, values))


def read_clauses(expression: str) -> Clauses | None:
    """None for an expression that has a fault, or says more than a row of plain tests can."""
    if not expression.strip():
        return Clauses()
    try:
        condition = parse_condition(expression)
    except ExpressionError:
        return None
    parts = condition.conditions if isinstance(condition, ast.AllOf | ast.AnyOf) else (condition,)
    clauses = tuple(filter(None, map(_clause, parts)))
    return Clauses(clauses, isinstance(condition, ast.AnyOf)) if len(clauses) == len(parts) else None


def in_words(expression: str) -> str:
    """`not empty(Email)` reads `Email is filled in`. What cannot be put in words is left as typed."""
    clauses = read_clauses(expression)
    return clauses.words if clauses else expression


def _clause(condition: ast.Condition) -> Clause | None:
    wanted: tuple[str | float, ...] = ()
    match condition:
        case ast.Not(inner) if (clause := _clause(inner)) and clause.test in _OPPOSITES:
            return Clause(clause.subject, _OPPOSITES[clause.test], clause.value)
        case ast.Empty(ast.Field() | ast.RawColumn() as value):
            test = "empty"
        case ast.Comparison(ast.Field() | ast.RawColumn() as value, test, one):
            wanted = (one,)
        case ast.OneOf(ast.Field() | ast.RawColumn() as value, wanted, negated):
            test = LIST_TESTS[negated]
        case _:
            return None
    texts = [one if isinstance(one, str) else f"{one:f}".rstrip("0").rstrip(".") for one in wanted]
    if len(set(map(type, wanted))) > 1 or any(not text.strip() for text in texts):
        return None
    subject = field_subject(value.name) if isinstance(value, ast.Field) else column_subject(value.heading)
    shown = joined_values(texts) if test in LIST_TESTS else "".join(texts)
    return Clause(subject, test, shown, any(isinstance(one, float) for one in wanted))


def _number(typed: str) -> str:
    bare = re.sub(r"[\s£$€]|,(?=\d{3}\b)", "", typed).replace(",", ".")
    if not re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", bare):
        raise InputError(f"“{typed}” is not a number.")
    return bare

"""A condition as a row of plain tests: written as an expression, read back from one, and put in words."""

import csv
import io
import re
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from workbench.core.coded import Coded, strings
from workbench.core.errors import ExpressionError, InputError
from workbench.parsing.typed_cells import Kind, is_written_date, kind_of
from workbench.settings import expressions as ast
from workbench.settings.grammar import FLAGS, parse_condition
from workbench.ui.form.conditions.subjects import OLD_ADDRESS, Subject, column_subject, field_subject

_BLANKS = {"filled": "is filled in", "empty": "is blank"}
_EQUALS = {"==": "is", "!=": "is not"}
_LISTS = {"in": "is one of", "not in": "is none of"}
_PARTS = {"contains": "contains", "lacks": "does not contain"}
_SIZES = {">=": "is at least", ">": "is more than", "<=": "is at most", "<": "is less than"}
_TIMES = {">=": "is on or after", ">": "is after", "<=": "is on or before", "<": "is before"}
# The tests that suit each kind of cell, with their words.
TESTS = {
    Kind.TEXT: _EQUALS | _LISTS | _PARTS | _BLANKS,
    Kind.AMOUNT: _SIZES | _EQUALS | _LISTS | _PARTS | _BLANKS,  # a column of codes or ZIPs looks like amounts
    Kind.DATE: _TIMES | _EQUALS | _BLANKS,
}
FLAG_TESTS = {"true": "is true", "false": "is false"}
# Of a row beside the others of its group.
GROUP_TESTS = {"misspelt": "is misspelt", "shortened": "is shortened", "unusual": "is the rarer spelling"}
LIST_TESTS = tuple(_LISTS)
_FORMS = {
    "filled": "not empty({0})",
    "empty": "empty({0})",
    **{test: test + "({0})" for test in GROUP_TESTS},
    "true": "{0}",
    "false": "not {0}",
    "contains": "contains({0}, {1})",
    "lacks": "not contains({0}, {1})",
    "in": "{0} in ({1})",
    "not in": "{0} not in ({1})",
}
_PLAIN_NUMBER = re.compile(r"-?(?![1-9][0-9]{0,2}\.[0-9]{3}$)[0-9]+(\.[0-9]+)?")
_OPPOSITES = {"empty": "filled", "contains": "lacks", "true": "false"}


@dataclass(frozen=True)
class Clause:
    subject: Subject
    test: str
    value: str = ""  # for a test of a list, the values with commas between
    kind: Kind = Kind.TEXT  # what the value is

    @property
    def expression(self) -> str:
        """Raises InputError if the value is missing, or is not of its kind."""
        wanted = ""
        if needs_value(self.test):
            values = split_values(self.value) if self.test in LIST_TESTS else [self.value.strip()]
            if not any(values):
                raise InputError(f"Give a value to compare {self.subject.label} with.")
            kind = Kind.TEXT if self.test in _PARTS else self.kind
            wanted = ", ".join(_literal(value, kind) for value in values)
        return _FORMS.get(self.test, f"{{0}} {self.test} {{1}}").format(self.subject.text, wanted)

    @property
    def words(self) -> str:
        if self.test == "true":
            return self.subject.label
        return f"{self.subject.label} {self.test_words} {self.value}".rstrip()

    @property
    def test_words(self) -> str:
        return (FLAG_TESTS | GROUP_TESTS | _SIZES | TESTS[Kind.TEXT] | TESTS[self.kind])[self.test]


@dataclass(frozen=True)
class Clauses:
    clauses: tuple[Clause, ...] = ()
    any_will_do: bool = False

    @property
    def expression(self) -> str:
        return self._joiner.join(clause.expression for clause in self.clauses)

    @property
    def words(self) -> str:
        """A column is not named twice running: "Surname is shortened or is misspelt"."""
        said = [clause.words for clause in self.clauses]
        for place, (before, clause) in enumerate(pairwise(self.clauses), 1):
            if clause.subject == before.subject:
                said[place] = said[place].removeprefix(f"{clause.subject.label} ")
        return self._joiner.join(said)

    @property
    def _joiner(self) -> str:
        return " or " if self.any_will_do else " and "


def needs_value(test: str) -> bool:
    return test not in _BLANKS | FLAG_TESTS | GROUP_TESTS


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
    clauses = tuple(filter(None, (_clause(part, expression) for part in parts)))
    return Clauses(clauses, isinstance(condition, ast.AnyOf)) if len(clauses) == len(parts) else None


def in_words(expression: str) -> str:
    """`not empty(Email)` reads `Email is filled in`. What cannot be put in words is left as typed."""
    clauses = read_clauses(expression)
    return clauses.words if clauses else expression


def _clause(condition: ast.Condition, expression: str) -> Clause | None:
    wanted: tuple[str | float, ...] = ()
    match condition:
        case ast.Not(inner) if (clause := _clause(inner, expression)) and clause.test in _OPPOSITES:
            return replace(clause, test=_OPPOSITES[clause.test])
        case ast.Empty(ast.Field() | ast.RawColumn() as value):
            test = "empty"
        case ast.OldAddress():
            return Clause(OLD_ADDRESS, "true")
        case ast.AgainstGroup(test, ast.Field() | ast.RawColumn() as value):
            pass
        case ast.Contains(ast.Field() | ast.RawColumn() as value, text):
            test, wanted = "contains", (text,)
        case ast.Comparison(ast.RawColumn() as value, "==", ast.TRUE) if value.is_bare(
            expression
        ) and value.heading.lower() in map(str.lower, FLAGS):
            test = "true"
        case ast.Comparison(ast.Field() | ast.RawColumn() as value, test, one):
            wanted = (one,)
        case ast.OneOf(ast.Field() | ast.RawColumn() as value, wanted, negated):
            test = LIST_TESTS[negated]
        case _:
            return None
    texts = [one if isinstance(one, str) else f"{Decimal(repr(one)).normalize():f}" for one in wanted]
    if len(set(map(type, wanted))) > 1 or any(not text or text != text.strip() for text in texts):
        return None
    shown = joined_values(texts) if test in LIST_TESTS else "".join(texts)
    if any(isinstance(one, float) for one in wanted):
        kind = Kind.AMOUNT
    else:
        kind = Kind.DATE if test in _TIMES and is_written_date(shown) else Kind.TEXT
    return Clause(_subject(value, expression), test, shown, kind)


def _subject(value: ast.Field | ast.RawColumn, expression: str) -> Subject:
    if isinstance(value, ast.Field):
        return field_subject(value.name)
    column = column_subject(value.heading)
    # Without backticks, it may be a name that hides the column, such as the mailing's own Ref.
    return replace(column, text=value.heading) if value.is_bare(expression) else column


def _literal(typed: str, kind: Kind) -> str:
    """An amount with a currency, a comma or what may be a thousands mark is quoted, to be read as its column is."""
    is_year = kind is Kind.DATE and re.fullmatch("[0-9]{4}", typed)
    if is_year or (kind is Kind.AMOUNT and _PLAIN_NUMBER.fullmatch(typed)):
        return typed
    if kind is not Kind.TEXT and kind_of(Coded.of(strings([typed]))) is not kind:
        raise InputError(f"“{typed}” is not {kind.value}.")
    return quoted(typed)

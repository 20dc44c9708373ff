"""Evaluates conditions on whole columns: of rows for priorities and filters, of pairs for post-matching rules."""

import math
import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Floats, Ints, Mask
from workbench.core.coded import Coded, strings
from workbench.core.errors import ExpressionError
from workbench.core.pairwise import same
from workbench.core.progress import Progress
from workbench.engine.batch import Batch
from workbench.engine.cache import derived
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.prepared import prepare_batch
from workbench.engine.prepare.row_values import RowValues, Typed, check_names
from workbench.engine.prepare.standard import standard_literal
from workbench.locales import reading_as
from workbench.parsing.text.folding import fold, squeeze
from workbench.parsing.typed_cells import AmountFormat, Kind, date_number, is_month, is_written_date
from workbench.settings import expressions as ast
from workbench.settings.grammar import parse_condition, parse_value
from workbench.settings.schema import Settings

_OPERATORS: dict[str, Callable[[Any, Any], Mask]] = {
    **{"==": operator.eq, "!=": operator.ne},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}
_TEXT_ORDERS = {"<": "less", "<=": "less_equal", ">": "greater", ">=": "greater_equal"}

InGroup = Callable[[ast.GroupTest], Mask]  # answers, for every row, a test against the rest of its group


@dataclass(frozen=True)
class PairFacts:
    a: Ints
    b: Ints
    score_of: Callable[[str | None], Ints]  # a component's points, or for None the total


def rows_where(batch: Batch, settings: Settings, expression: str, progress: Progress) -> Mask:
    """The rows for which a condition holds. Raises ExpressionError if it cannot be used."""
    return holds(RowValues(prepare_batch(batch, settings, progress).fields()), expression)


def holds(values: RowValues, expression: str, among: Mask | None = None, in_group: InGroup | None = None) -> Mask:
    """For each of the rows, whether a condition holds.

    Raises ExpressionError if it asks which is the greater of a date or amount and a cell that is none. With
    `among`, only those rows are tested, and the answer for others means nothing.
    """
    undecided = np.ones(len(values), bool) if among is None else among
    with reading_as(values.fields.parsed.locales):
        return _Evaluation(values, expression, None, in_group).of(parse_condition(expression), undecided)


def holds_for_pairs(fields: Fields, expression: str, pairs: PairFacts) -> Mask:
    """A test of a field holds when both rows pass it."""
    evaluation = _Evaluation(RowValues(fields), expression, pairs)
    return evaluation.of(parse_condition(expression, pairs=True), np.ones(len(pairs.a), bool))


def check_condition(fields: Fields, expression: str, named: Iterable[str] = ()) -> None:
    """Raises ExpressionError if it is malformed, or names what is no field, no column and none of `named`."""
    check_names(fields, ast.values_in(parse_condition(expression)), expression, named)


def check_value(fields: Fields, expression: str, named: Iterable[str] = ()) -> None:
    """As `check_condition`, for what `RowValues.text` and `RowValues.order` take."""
    check_names(fields, ast.values_in(parse_value(expression)), expression, named)


class _Evaluation:
    def __init__(self, values: RowValues, text: str, pairs: PairFacts | None, in_group: InGroup | None = None) -> None:
        self._values, self._text, self._pairs, self._in_group = values, text, pairs, in_group

    def of(self, condition: ast.Condition, undecided: Mask) -> Mask:
        """A cell that cannot be read is refused only where earlier tests leave the answer `undecided`."""
        match condition:
            case ast.AllOf(conditions) | ast.AnyOf(conditions):
                decisive = isinstance(condition, ast.AnyOf)
                for inner in conditions:
                    undecided = undecided & (self.of(inner, undecided) != decisive)
                return ~undecided if decisive else undecided
            case ast.Not(inner):
                return ~self.of(inner, undecided)
            case ast.Matches(value):
                assert self._pairs
                return same(_matching_form(self._values.fields, value, self._text).codes, self._pairs.a, self._pairs.b)
            case ast.Comparison(ast.Score(component), sign, wanted):
                assert self._pairs
                return _OPERATORS[sign](self._pairs.score_of(component), wanted)
            case ast.AgainstGroup() | ast.OldAddress():
                if not self._in_group:
                    raise ExpressionError(self._text, 0, "A test against a row's group belongs in master priorities")
                rows = self._in_group(condition)
            case ast.Empty(value):
                rows = ~self._values.filled(value, self._text)
            case ast.Contains(value, wanted):
                rows = self._contains(value, wanted)
            case ast.OneOf(value, choices, negated):
                rows = negated ^ np.logical_or.reduce([self._equals(value, choice) for choice in choices])
            case ast.Comparison(subject, sign, wanted):
                assert not isinstance(subject, ast.Score)
                if sign in _TEXT_ORDERS:
                    rows = self._in_order(subject, sign, wanted, undecided)
                else:
                    rows = self._equals(subject, wanted) ^ (sign == "!=")
        return rows.take(self._pairs.a) & rows.take(self._pairs.b) if self._pairs else self._values.own(rows)

    def _contains(self, value: ast.Value, wanted: str) -> Mask:
        """Case and accents never matter. A field has lost its punctuation, so there the text loses it too."""
        column, name = self._values.column(value, self._text), self._values.field_name(value)
        found = column.where(lambda cells: pc.match_substring(fold(cells), fold(strings([wanted]))[0].as_py()))
        if name not in ("", "Email", "Website") and (
            bare := squeeze(strings([standard_literal(wanted, name)]))[0].as_py()
        ):
            found |= column.where(lambda cells: pc.match_substring(squeeze(cells), bare))
        return found

    def _equals(self, value: ast.Value, wanted: str | float) -> Mask:
        """A cell that is no date or amount is not equal to one, unless it is the same text."""
        kind = self._kind_to_compare(value, wanted, in_order=False)
        if kind is Kind.TEXT:
            return self._as_text(value, "equal", str(wanted))
        typed = self._values.typed(value, kind, self._text)
        numbers, number = self._operands(typed, kind, wanted)
        equal: Mask = numbers == number
        if kind is Kind.AMOUNT and self._values.field_name(value) in ("Premise", "Flat", "POBox"):
            equal &= typed.cells.where(pc.ascii_is_decimal)
        if isinstance(wanted, str):
            as_text = typed.unread | math.isnan(number)
            if kind is Kind.AMOUNT:  # 00417 is a code
                as_text |= typed.cells.matches(r"^0\d")
            return np.where(as_text, self._as_text(value, "equal", wanted), equal)
        return equal

    def _in_order(self, value: ast.Value, sign: str, wanted: str | float, undecided: Mask) -> Mask:
        kind = self._kind_to_compare(value, wanted, in_order=True)
        if kind is Kind.TEXT:
            return self._as_text(value, _TEXT_ORDERS[sign], str(wanted))
        typed = self._values.typed(value, kind, self._text)
        numbers, number = self._operands(typed, kind, wanted)
        if math.isnan(number):
            shown = wanted if isinstance(wanted, str) else f"{wanted:.15g}"
            reason = f"{shown} is not {kind.value}, and is compared with one"
            raise ExpressionError(self._text, max(self._text.find(shown), 0), reason)
        for side in (self._pairs.a, self._pairs.b) if self._pairs else (self._values.rows,):
            self._values.refuse_unread(typed, side[undecided], value, kind, self._text)
        return _OPERATORS[sign](numbers, number)

    def _kind_to_compare(self, value: ast.Value, wanted: str | float, in_order: bool) -> Kind:
        name, own = self._values.field_name(value), self._values.kind(value, self._text)
        if own is Kind.DATE:
            return own
        if isinstance(wanted, float):
            return Kind.AMOUNT
        if name and own is Kind.TEXT:  # such as a postcode or phone number, whatever it looks like
            return own
        if is_written_date(wanted):
            return Kind.DATE
        is_amount = not math.isnan(AmountFormat().read(wanted))
        if in_order:
            return Kind.AMOUNT if is_amount else own
        return Kind.TEXT if name or re.match(r"0\d", wanted) else own

    def _operands(self, typed: Typed, kind: Kind, wanted: str | float) -> tuple[Floats, float]:
        """The rows' numbers, as finely as `wanted` is given, and its own: NaN if it is not of their kind."""
        if kind is Kind.AMOUNT:
            return typed.numbers, wanted if isinstance(wanted, float) else typed.format.read(wanted)
        text = wanted.strip() if isinstance(wanted, str) else f"{wanted:.15g}"
        if re.fullmatch(r"[0-9]{4}", text):
            return typed.numbers // 10_000, float(text)
        if is_month(text):
            return typed.numbers // 100, date_number(text, False) // 100
        if (month_first := typed.month_first) is None:
            month_first = self._values.fields.parsed.locale.dates.month_first
        return typed.numbers if ":" in text else np.floor(typed.numbers), date_number(text, month_first)

    def _as_text(self, value: ast.Value, function: str, wanted: str) -> Mask:
        literal = squeeze(strings([standard_literal(wanted, self._values.field_name(value))]))[0]
        column = self._values.standard(value, self._text)
        return column.where(lambda cells: pc.call_function(function, [squeeze(cells), literal]))


@derived
def _matching_form(fields: Fields, value: ast.Value, text: str) -> Coded:
    return RowValues(fields).comparable(value, text)

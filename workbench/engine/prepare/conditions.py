"""Evaluates conditions on whole columns: of rows for priorities and filters, of pairs for post-matching rules."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.coded import Coded, strings
from workbench.core.pairwise import same
from workbench.core.progress import Progress
from workbench.engine.batch import Batch
from workbench.engine.cache import derived
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.prepared import prepare_batch
from workbench.engine.prepare.standard import standard_literal
from workbench.engine.prepare.values import column_of, compound_of
from workbench.parsing.countries import country_codes
from workbench.parsing.text.folding import squeeze
from workbench.settings import expressions as ast
from workbench.settings.grammar import parse_condition
from workbench.settings.schema import Settings

_OPERATORS = {"==": "equal", "!=": "not_equal", "<": "less", "<=": "less_equal", ">": "greater", ">=": "greater_equal"}


@dataclass(frozen=True)
class PairFacts:
    a: Ints
    b: Ints
    score_of: Callable[[str | None], Ints]  # a component's points, or for None the total


def rows_where(batch: Batch, settings: Settings, expression: str, progress: Progress) -> Mask:
    """The rows for which a condition holds. Raises ExpressionError if it cannot be used."""
    return holds_for_rows(prepare_batch(batch, settings, progress).fields(), expression)


def holds_for_rows(fields: Fields, expression: str) -> Mask:
    return _evaluate(parse_condition(expression), fields, expression, None)


def holds_for_pairs(fields: Fields, expression: str, pairs: PairFacts) -> Mask:
    """A test of a field holds when both rows pass it."""
    return _evaluate(parse_condition(expression, pairs=True), fields, expression, pairs)


def _evaluate(condition: ast.Condition, fields: Fields, text: str, pairs: PairFacts | None) -> Mask:
    match condition:
        case ast.AllOf(conditions) | ast.AnyOf(conditions):
            combine = np.logical_and if isinstance(condition, ast.AllOf) else np.logical_or
            combined: Mask = combine.reduce([_evaluate(inner, fields, text, pairs) for inner in conditions])
            return combined
        case ast.Not(inner):
            return ~_evaluate(inner, fields, text, pairs)
        case ast.Matches(value):
            assert pairs
            return same(_matching_form(fields, value, text).codes, pairs.a, pairs.b)
        case ast.Comparison(ast.Score(component), operator, wanted):
            assert pairs
            return to_numpy(pc.call_function(_OPERATORS[operator], [pa.array(pairs.score_of(component)), wanted]))
        case ast.Empty(ast.Field("Company")):  # the same rows, with no need to tidy every name
            rows = ~fields.coded("NormalisedCompany").filled
        case ast.Empty(value):
            rows = ~compound_of(fields, value, text).filled
        case ast.Comparison(subject, operator, wanted):
            assert not isinstance(subject, ast.Score)
            column = _standard_column(fields, subject, text)
            rows = column.where(lambda values: _compare(values, subject, operator, wanted))
        case ast.OneOf(value, choices, negated):
            column = _standard_column(fields, value, text)
            rows = negated ^ column.where(
                lambda values: reduce(pc.or_, (_compare(values, value, "==", choice) for choice in choices))
            )
    return rows if pairs is None else rows[pairs.a] & rows[pairs.b]


@derived
def _matching_form(fields: Fields, value: ast.Value, text: str) -> Coded:
    """A field is in its standard form already. Anything else is compared by its letters and digits."""
    column = _standard_column(fields, value, text)
    return column if isinstance(value, ast.Field) else column.recode(squeeze(column.values))


def _standard_column(fields: Fields, value: ast.Value, text: str) -> Coded:
    column = column_of(fields, value, text)
    return column.recode(_countries(column.values)) if value == ast.Field("Country") else column


def _countries(names: pa.Array) -> pa.Array:
    codes = country_codes(names)
    return pc.if_else(pc.equal(codes, ""), names, codes)


def _compare(values: pa.Array, subject: ast.Value, operator: str, wanted: str | float) -> pa.Array:
    if isinstance(wanted, float):
        bare = pc.replace_substring_regex(values, r"[\s,£$€]", "")
        numbers = pc.if_else(pc.match_substring_regex(bare, r"^-?\d{1,30}(?:\.\d+)?$"), bare, None).cast(pa.float64())
        return pc.call_function(_OPERATORS[operator], [numbers, wanted]).fill_null(operator == "!=")
    literal = standard_literal(wanted, subject.name if isinstance(subject, ast.Field) else "")
    return pc.call_function(_OPERATORS[operator], [squeeze(values), squeeze(strings([literal]))[0]])

"""Works out the value of a field, column or function for every row."""

import jellyfish
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import Coded, Text, map_text
from workbench.core.headings import find_heading
from workbench.engine.cache import derived
from workbench.engine.prepare.blocking_keys import blocking_columns, built_blocking_key
from workbench.engine.prepare.fields import Compound, Fields
from workbench.engine.prepare.match_codes import key_code
from workbench.parsing.text.cleaning import without_fillers
from workbench.parsing.text.folding import squeeze
from workbench.parsing.text.phonetics import sounds
from workbench.settings import expressions as ast

_PLAIN_FUNCTIONS = {
    "UPPER": pc.utf8_upper,
    "LOWER": pc.utf8_lower,
    "TRIM": pc.utf8_trim_whitespace,
    "LTRIM": pc.utf8_ltrim_whitespace,
    "RTRIM": pc.utf8_rtrim_whitespace,
}


def compound_of(fields: Fields, value: ast.Value, expression: str) -> Compound:
    if isinstance(value, ast.Field):
        return fields.compound(value.name)
    column = column_of(fields, value, expression)
    return Compound((column,), column.filled)


def column_of(fields: Fields, value: ast.Value, expression: str, fillers: bool = False) -> Coded:
    """`expression` is the text that the value came from, for the message if a column is missing.

    A list's column has its fillers made blank, unless they are asked for.
    """
    if isinstance(value, ast.Field):
        return fields.coded(value.name)
    if isinstance(value, ast.RawColumn):
        return _raw_column(fields, value, expression, fillers)
    return applied(fields, value, column_of(fields, value.value, expression, fillers))


def applied(fields: Fields, call: ast.Call | ast.Joined, inner: Coded) -> Coded:
    """The function's value, given its argument's."""
    if isinstance(call, ast.Call) and call.function == "MATCHCODE":
        return key_code(fields, call.value, inner, *call.numbers)
    return inner.recode(_call(call.function, inner.values, call.numbers))


def cells_headed(fields: Fields, heading: str) -> Text | None:
    """A column that a blocking key writes, or a list's as it was typed. None if there is neither."""
    made = blocking_columns(fields)
    return made[name] if (name := find_heading(heading, made)) else fields.batch.column(heading)


def without_blanks(typed: Coded) -> Coded:
    """With fillers, and cells of nothing but zeros or marks, made blank."""
    blank = pc.match_substring_regex(without_fillers(typed.values), r"^(?:[\s?.*_-]*|0{4,})$")
    return typed.recode(pc.if_else(blank, "", typed.values))


def _raw_column(fields: Fields, column: ast.RawColumn, expression: str, fillers: bool) -> Coded:
    if (cells := _column_headed(fields, column.heading, fillers)) is None:
        raise column.not_among(fields.batch.headings, expression)
    return cells


@derived
def _column_headed(fields: Fields, heading: str, fillers: bool) -> Coded | None:
    if key := built_blocking_key(fields, heading):
        return key.blocks
    if (cells := cells_headed(fields, heading)) is None:
        return None
    return Coded.of(cells) if fillers else without_blanks(Coded.of(cells))


def _call(function: str, values: pa.Array, numbers: tuple[int, ...]) -> pa.Array:
    match function, numbers:
        case "PUNTRIM", _:
            return pc.replace_substring_regex(values, r"[^\pL\pN\pM]+", "")
        case "LEFT", (length,):
            return pc.utf8_slice_codeunits(values, 0, length)
        case "RIGHT", (length,):
            return pc.utf8_slice_codeunits(values, -length)
        case "SUBSTRING", (start, length):
            return pc.utf8_slice_codeunits(values, start, start + length)
        case "SOUNDEX", _:
            return sounds(squeeze(values), "soundex", 0)
        case "METAPHONE", _:
            words = squeeze(values)
            return pc.if_else(pc.string_is_ascii(words), map_text(words, jellyfish.metaphone), words)
    return _PLAIN_FUNCTIONS[function](values)

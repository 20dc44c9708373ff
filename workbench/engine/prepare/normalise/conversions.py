"""What each type of rule does to a column's distinct values. A null is a value that it cannot convert."""

from collections.abc import Callable
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import Coded
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.engine.prepare.normalise.standard import standardised
from workbench.parsing.addresses.postcodes import parse_postcodes
from workbench.parsing.countries import NATIONALITY_OF, country_codes
from workbench.parsing.e164 import e164
from workbench.parsing.nationality import guess_nationality
from workbench.parsing.text.casing import well_cased
from workbench.parsing.text.folding import fold
from workbench.settings.normalise import Rule
from workbench.settings.schema import Settings

_BLOCK = 5000


@dataclass(frozen=True)
class Context:
    settings: Settings
    role: Role  # of the rule's source
    country: str  # the ISO code of the rows in hand; blank if it is not known
    read_table: Callable[[str], pa.Table] | None
    progress: Progress


def convert(rule: Rule, values: pa.Array, context: Context) -> pa.Array:
    match rule.type:
        case "trim":
            return _tidied(values)
        case "case" if rule.case == "proper":
            return well_cased(values, context.settings.text.consider_casing)
        case "case":
            return pc.utf8_upper(values) if rule.case == "upper" else pc.utf8_lower(values)
        case "replace":
            return _replaced(rule, values)
        case "lookup":
            converted = _looked_up(values, rule.file, context) if rule.file else country_codes(values)
        case "e164":
            converted = _phones(values, context)
        case "postcode":
            known = NATIONALITY_OF.get(context.country, "other")
            converted = _postcodes(values, known if context.country else guess_nationality(values))
        case "standardise":
            converted = standardised(values, rule.role or context.role, context.country, context.settings)
    # Only a table may say that a value stands for a blank.
    return converted if rule.file else pc.if_else(pc.equal(converted, ""), None, converted)


def _tidied(values: pa.Array) -> pa.Array:
    return pc.utf8_trim_whitespace(pc.replace_substring_regex(values, r"[\s\pZ]{2,}|[^\S ]|[^\PZ ]", " "))


def _replaced(rule: Rule, values: pa.Array) -> pa.Array:
    if not rule.regex:
        return pc.replace_substring(values, rule.find, rule.replacement)
    try:
        return pc.replace_substring_regex(values, rule.find, rule.replacement)
    except pa.ArrowInvalid as error:
        raise InputError(f"The rule {rule} cannot be used. {error}") from None


def _looked_up(values: pa.Array, path: str, context: Context) -> pa.Array:
    """Case, accents and spacing are ignored. A value that is already one of the results stands."""
    assert context.read_table, "a batch with lookup files needs a way to read them"
    typed, results = (_tidied(column.combine_chunks()) for column in context.read_table(path).columns[:2])
    keys = fold(typed)
    first = pc.index_in(keys, keys)
    if (clashes := pc.and_(pc.not_equal(results.take(first), results), pc.not_equal(keys, ""))).true_count:
        raise InputError(f'The table {path} gives "{typed.filter(clashes)[0].as_py()[:100]}" two different results.')
    place = pc.index_in(fold(_tidied(values)), pa.concat_arrays([keys, fold(results)]))
    return pa.concat_arrays([results, results]).take(place)


def _phones(values: pa.Array, context: Context) -> pa.Array:
    numbers = []
    for start in range(0, len(values), _BLOCK):
        context.progress.report("Normalising phones", start / len(values))
        numbers += [e164(text, context.country) for text in values.slice(start, _BLOCK).to_pylist()]
    return pa.array(numbers, pa.string())


def _postcodes(values: pa.Array, nationality: str) -> pa.Array:
    if nationality == "other":  # no format is known, so its own punctuation stays
        return pc.if_else(pc.match_substring_regex(values, r"\d"), _tidied(fold(values)), "")
    parsed = parse_postcodes(Coded.of(values), nationality, verify=True)
    code = parsed.code.text()
    if nationality == "us":
        code = pc.if_else(parsed.inward.filled, pc.binary_join_element_wise(code, parsed.inward.text(), "-"), code)
    return pc.if_else(parsed.invalid, "", code)

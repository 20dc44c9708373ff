"""What each type of rule does to a column's distinct values. A null is a value that it cannot convert."""

from collections.abc import Callable
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import Coded, map_text
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.engine.prepare.standard import standardised
from workbench.locales import Locale, locale_of_country, reading_as
from workbench.parsing.addresses.postcodes import printed_postcodes
from workbench.parsing.countries import country_codes
from workbench.parsing.nationality import detect_locale
from workbench.parsing.text.casing import well_cased
from workbench.parsing.text.folding import fold, fold_text, plain_words
from workbench.settings.normalise import Rule
from workbench.settings.schema import Settings

_PHONES_PER_REPORT = 50_000  # of progress
_STANDARDISED_WHOLE = {Role.COMPANY, Role.BUILDING, Role.TOWN, Role.REGION, Role.COUNTRY}
_STANDARDISED_WHOLE |= {Role.PHONE, Role.EMAIL, Role.WEBSITE}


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
            locale = locale_of_country(context.country) if context.country else detect_locale(values)
            converted = _postcodes(values, locale)
        case "standardise":
            converted = _standard_cells(values, rule.role or context.role, context)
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
    from workbench.parsing.e164 import e164  # its numbering plans are slow to load

    numbers = [pa.array([], pa.string())]
    for start in range(0, len(values), _PHONES_PER_REPORT):
        context.progress.report("Normalising phones", start / len(values))
        numbers.append(e164(values.slice(start, _PHONES_PER_REPORT), context.country))
    return pa.concat_arrays(numbers)


def _postcodes(values: pa.Array, locale: Locale) -> pa.Array:
    if not locale.postcode.valid:  # no format is known, so its own punctuation stays
        return pc.if_else(pc.match_substring_regex(values, r"\d"), _tidied(fold(values)), "")
    with reading_as([locale]):
        return printed_postcodes(Coded.of(values), locale)


def _standard_cells(cells: pa.Array, role: Role, context: Context) -> pa.Array:
    """Standard forms, laid out to be read. A cell may hold several things: lines of an address, or forenames."""

    def standard(values: pa.Array) -> pa.Array:
        return standardised(values, role, locale_of_country(context.country), context.settings.words)

    def part_by_part(parts: pa.ListArray, separator: str) -> pa.Array:
        distinct = Coded.of(parts.values)
        each = standard(distinct.values).take(distinct.codes)
        return pc.utf8_trim(pc.binary_join(pa.ListArray.from_arrays(parts.offsets, each), separator), separator)

    if role in _STANDARDISED_WHOLE:
        return standard(cells)
    match role:
        case Role.ADDRESS | Role.STREET:
            return part_by_part(pc.split_pattern(cells, ","), ", ")
        case Role.TITLE | Role.FORENAME | Role.MIDDLE:
            return part_by_part(pc.split_pattern(map_text(cells, plain_words), " "), " ")
        case Role.BIRTH_DATE:
            return pc.replace_substring_regex(standard(cells), "^(....)(..)(..)$", r"\1-\2-\3")
    # Commas, hyphens and ampersands stay, since they tell the parts of a name apart.
    return map_text(cells, lambda text: " ".join(fold_text(text).replace(".", " ").split()))

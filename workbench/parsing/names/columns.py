"""Finds the parts of personal names in their cells, whether they come whole or in columns."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Mask
from workbench.core.coded import Coded, map_where, matching
from workbench.core.roles import Role
from workbench.parsing.names import patterns
from workbench.parsing.names.forenames import KNOWN_BIRTHS, census
from workbench.parsing.names.patterns import NamePart
from workbench.parsing.text.folding import LETTER, close_up_ideographs, plain_words
from workbench.parsing.text.habits import plain_names
from workbench.parsing.text.tokens import Span, tokenise
from workbench.parsing.text.words import (
    WordList,
    address_words,
    ambiguous_street_types,
    builtin_lines,
    name_words,
    standard_forms,
    word_rewrites,
)

NAME_COLUMNS = (Role.FULL_NAME, Role.TITLE, Role.FORENAME, Role.MIDDLE, Role.SURNAME, Role.SUFFIX, Role.GENDER)

# A language's own rewrites come between these two sets.
_TIDYING = (("['\"`]", ""),)
_SPLITTING = (
    ("[&+/]", " AND "),
    ("[,;]", " , "),
    (f"[^0-9{LETTER}, -]", " "),
    ("(^| )-+|-+( |$)", " "),
)

ColumnsByPart = dict[NamePart, Coded]


@dataclass(frozen=True)
class NameOptions:
    titles: WordList
    equivalents: WordList
    default_gender: int
    double_barrelled_lookup: bool
    process_blank_surname: bool
    parse_elements: bool
    detect_inverse: bool
    normalised_format: bool
    consider_casing: bool


def looks_like_name(cells: Coded, options: NameOptions) -> Mask:
    """Whether each cell is a personal name and nothing else: a title or known forename, then a surname."""

    def read(pattern: str) -> list[Span]:
        is_name = re.fullmatch(r"(?:[Tt][T&]*[ifpwt]*|[if][ifpw]*)[fwt][SH]*", pattern)
        return [(NamePart.TITLE if pattern[0] == patterns.TITLE else NamePart.SURNAME, 0, 1)] if is_name else []

    plain = cells.only(~cells.where(lambda text: pc.match_substring_regex(text, r"\d")))
    found = _read(plain, options, read)
    endings = [*address_words("street_type"), *address_words("building"), *ambiguous_street_types()]
    place = rf"(?i) (?:{'|'.join(endings)})\W*$"  # Victoria Road
    untitled = found[NamePart.SURNAME].filled & ~cells.where(lambda text: pc.match_substring_regex(text, place))
    return found[NamePart.TITLE].filled | untitled


def read_parts(columns: Mapping[Role, Coded], rows: int, options: NameOptions) -> ColumnsByPart:
    """Each part of each row's name, from its own column if there is one, else from the full name."""
    read_full = partial(patterns.read_full_name, detect_inverse=options.detect_inverse or options.normalised_format)
    parts = dict.fromkeys(NamePart, Coded.blank(rows))

    def fill(found: ColumnsByPart) -> None:
        parts.update({part: parts[part].otherwise(column) for part, column in found.items()})

    def read_column(role: Role, part: NamePart, read: Callable[[str], list[Span]]) -> ColumnsByPart:
        if role not in columns:
            return dict.fromkeys(NamePart, Coded.blank(rows))
        return _read(
            columns[role], options, read if options.parse_elements else partial(patterns.read_as_typed, part=part)
        )

    titles = read_column(Role.TITLE, NamePart.TITLE, patterns.read_given_names)
    given = read_column(Role.FORENAME, NamePart.FORENAME, patterns.read_given_names)
    family = read_column(Role.SURNAME, NamePart.SURNAME, patterns.read_surname)
    no_forename, no_surname = ~given[NamePart.FORENAME].filled, ~family[NamePart.SURNAME].filled
    if options.process_blank_surname and Role.FORENAME in columns:
        whole = _read(columns[Role.FORENAME].only(no_surname & given[NamePart.MIDDLE].filled), options, read_full)
        given = _overlay(given, whole, whole[NamePart.SURNAME].filled)
    if options.parse_elements and Role.SURNAME in columns:
        whole = _read(columns[Role.SURNAME].only(no_forename), options, read_full)
        first = whole[NamePart.FORENAME]
        given_name = first.where(lambda words: pc.equal(pc.utf8_length(words), 1))
        given_name |= (census().look_up(first.values)[0] >= KNOWN_BIRTHS).take(first.codes)
        family = _overlay(family, whole, (given_name | whole[NamePart.TITLE].filled) & whole[NamePart.SURNAME].filled)
    fill({part: titles[part] for part in (NamePart.TITLE, NamePart.PARTNER_TITLE)})
    fill(given)
    fill(family)
    if Role.MIDDLE in columns:
        middle = _read(columns[Role.MIDDLE], options, patterns.read_given_names)[NamePart.FORENAME]
        if options.process_blank_surname:
            is_surname = ~parts[NamePart.SURNAME].filled & middle.where(lambda w: pc.greater(pc.utf8_length(w), 1))
            fill({NamePart.SURNAME: middle.only(is_surname)})
            middle = middle.only(~is_surname)
        fill({NamePart.MIDDLE: middle, NamePart.LAST_MIDDLE: middle})
    if Role.SUFFIX in columns:
        fill(_read(columns[Role.SUFFIX], options, partial(patterns.read_as_typed, part=NamePart.SUFFIX)))
    if Role.FULL_NAME in columns:
        lacking = ~(parts[NamePart.FORENAME].filled & parts[NamePart.SURNAME].filled)
        cells = columns[Role.FULL_NAME].only(lacking).compact()
        fill(_read(Coded(cells.codes, _with_commas(cells.values, options)), options, read_full))
    return parts


@cache
def _aside() -> str:
    """A pattern for what is said beside a name: (Treasurer), "Bill", née Brown, c/o Mrs Lee."""
    after_a_word = (f" {re.escape(word)} .*" for word in builtin_lines("asides"))
    return "|".join([r"(?i)\([^)]*\)?", ' ["“][^"”]+["”] ', *after_a_word])


def _read(cells: Coded, options: NameOptions, read: Callable[[str], list[Span]]) -> ColumnsByPart:
    cells = cells.compact()
    has_aside = matching(cells.values, _aside(), _aside())
    titles = standard_forms(options.titles)
    plain = plain_names(map_where(cells.values, has_aside, partial(re.sub, _aside(), " ")), titles)
    tokens = tokenise(close_up_ideographs(plain), (*_TIDYING, *word_rewrites("name"), *_SPLITTING))
    classes = tokens.classes(
        patterns.WORD,
        [
            (patterns.COMMA, [","]),
            (patterns.AND, name_words("and")),
            (patterns.WEAK_TITLE, name_words("weak_title").keys() & titles.keys()),
            (patterns.TITLE, titles),
            (patterns.WEAK_SUFFIX, name_words("weak_suffix")),
            (patterns.SUFFIX, name_words("suffix")),
            (patterns.HONOUR, name_words("honour")),
            (patterns.WEAK_HONOUR, name_words("weak_honour")),
            (patterns.PARTICLE, name_words("particle")),
            (patterns.POST, name_words("post")),
            (patterns.NOISE, name_words("noise")),
            (patterns.NOISE, r"[\d-]+"),
            (patterns.INITIAL, r"[A-Z\x{370}-\x{6FF}]"),
        ],
    )
    known = census().look_up(tokens.words.values)[0] >= KNOWN_BIRTHS
    classes[known & (classes == ord(patterns.WORD))] = ord(patterns.FORENAME)
    pieces = tokens.cut(classes, read)
    return {part: pieces.first(part).take(cells.codes) for part in NamePart}


def _overlay(parts: ColumnsByPart, others: ColumnsByPart, rows: Mask) -> ColumnsByPart:
    if not rows.any():
        return parts
    return {part: parts[part].only(~rows).otherwise(others[part].only(rows)) for part in NamePart}


def _with_commas(names: pa.Array, options: NameOptions) -> pa.Array:
    """Spell out what a name's format or capitals say about its order."""
    if options.normalised_format:  # with nothing after it, LLOYD BAKER is all surname
        return pc.if_else(pc.match_substring_regex(names, ",.*[^, ]"), names, pc.replace_substring(names, " ", "-"))
    if not options.consider_casing:
        return names
    titles = standard_forms(options.titles)
    forenames = set(census().names.filter(census().births >= KNOWN_BIRTHS * 100).to_pylist())

    def spell_out(match: re.Match[str]) -> str:
        title, word = match.group(1) or "", match.group(2)
        if word in titles or word in forenames or (title and plain_words(title) not in titles):
            return match.group()
        return f"{title}{' '.join(word)} " if len(word) == 2 else f"{title}{word}, "

    capitals = r"^([A-Z][a-z]+\.? )?([A-Z]{2,}) "
    chosen = matching(names, capitals + "[A-Z][a-z][^,]*$", "[A-Z]{2} [A-Z][a-z]")
    return map_where(names, chosen, partial(re.sub, capitals, spell_out))

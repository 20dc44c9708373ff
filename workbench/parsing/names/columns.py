"""Finds the parts of personal names in their cells, whether they come whole or in columns."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Mask
from workbench.core.coded import Coded, join, join_sparse, map_where, matching, share
from workbench.core.roles import Role
from workbench.locales import by_reading
from workbench.parsing.names import patterns
from workbench.parsing.names.classes import TITLE, NamePart, classes_of, settle_letters
from workbench.parsing.names.customs import customs
from workbench.parsing.names.forenames import KNOWN_BIRTHS, census, word_kinds
from workbench.parsing.names.order import read_surname_first
from workbench.parsing.names.tables import surname_table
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
    (r"[(\[{]", " ( "),
    (r"[)\]}]", " ) "),
    (r"^[-|~]+$", "~"),
    (f"[^0-9{LETTER},()~ -]", " "),
    ("(^| )-+|-+( |$)", " "),
)
_OPENING_QUOTE = " [\"“'‘]"
_QUOTED = _OPENING_QUOTE + r"(\w[^\"”'’]*)[\"”'’](?= |,|$)"

_COMMON_SURNAME = 30_000  # bearers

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
        pattern = settle_letters(pattern)
        is_name = re.fullmatch(r"(?:[Tt][T&]*[ifpvnwct]*|[if][ifpvnwc]*)[fnwt][SH]*", pattern)
        return [(NamePart.TITLE if pattern[0] == TITLE else NamePart.SURNAME, 0, 1)] if is_name else []

    plain = cells.only(~cells.matches(r"\d"))
    found = _read(plain, options, read)
    endings = [*address_words("street_type"), *address_words("building"), *ambiguous_street_types()]
    place = rf"(?i) (?:{'|'.join(endings)})\W*$"  # Victoria Road
    untitled = found[NamePart.SURNAME].filled & ~cells.matches(place)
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

    titles = read_column(Role.TITLE, NamePart.TITLE, partial(patterns.read_given_names, column=NamePart.TITLE))
    given = read_column(Role.FORENAME, NamePart.FORENAME, patterns.read_given_names)
    family = read_column(Role.SURNAME, NamePart.SURNAME, patterns.read_surname)
    no_forename, no_surname = ~given[NamePart.FORENAME].filled, ~family[NamePart.SURNAME].filled
    if options.process_blank_surname and Role.FORENAME in columns:
        cells = columns[Role.FORENAME].only(no_surname & given[NamePart.MIDDLE].filled)
        whole = _read(cells, options, read_full, whole=True)
        given = _overlay(given, whole, whole[NamePart.SURNAME].filled)
    if options.parse_elements and Role.SURNAME in columns:
        whole = _read(columns[Role.SURNAME].only(no_forename), options, read_full, whole=True)
        first = whole[NamePart.FORENAME]
        given_name = first.where(lambda words: pc.equal(pc.utf8_length(words), 1))
        given_name |= word_kinds(first.values)[0].take(first.codes)
        family = _overlay(family, whole, (given_name | whole[NamePart.TITLE].filled) & whole[NamePart.SURNAME].filled)
    fill({part: titles[part] for part in (NamePart.TITLE, NamePart.LAST_TITLE, NamePart.PARTNER_TITLE)})
    fill(given)
    fill(family)
    parts = _without_functions(parts, columns, options)
    if Role.MIDDLE in columns:
        middles = _read(columns[Role.MIDDLE], options, patterns.read_given_names)
        middle = middles[NamePart.FORENAME]
        fill({NamePart.PARTICLE: middles[NamePart.PARTICLE]})
        if options.process_blank_surname:
            is_surname = ~parts[NamePart.SURNAME].filled & middle.longer_than(1)
            fill({NamePart.SURNAME: middle.only(is_surname)})
            middle = middle.only(~is_surname)
        fill({NamePart.THIRD: middle.only(parts[NamePart.MIDDLE].filled).otherwise(middles[NamePart.MIDDLE])})
        fill({NamePart.MIDDLE: middle, NamePart.LAST_MIDDLE: middles[NamePart.MIDDLE].otherwise(middle)})
    if Role.SUFFIX in columns:
        fill(_read(columns[Role.SUFFIX], options, partial(patterns.read_as_typed, part=NamePart.SUFFIX)))
        if customs().two_surnames:  # the column after the surname may hold the second one
            second = _read(columns[Role.SUFFIX], options, patterns.read_surname)[NamePart.SURNAME]
            second = second.only(~second.is_in(name_words("suffix")))
            parts[NamePart.SURNAME] = join([parts[NamePart.SURNAME], second], " ")
    parts = _with_particles(parts)
    if Role.FULL_NAME in columns:
        lacking = ~(parts[NamePart.FORENAME].filled & parts[NamePart.SURNAME].filled)
        cells = columns[Role.FULL_NAME].compact()
        whole = _read(Coded(cells.codes, _with_commas(cells.values, options)), options, read_full, whole=True)
        whole = _with_particle_as_forename(_with_particles(whole))
        if not lacking.all():
            # Beside whole name columns, it may still be the only place for a Jr or a middle name.
            named = (share([parts[part], whole[part]]) for part in (NamePart.FORENAME, NamePart.SURNAME))
            lacking |= np.logical_and.reduce([own.codes == other.codes for own, other in named])
            whole = {part: column.only(lacking) for part, column in whole.items()}
        fill(whole)
    return parts


def _with_particles(parts: ColumnsByPart) -> ColumnsByPart:
    """With each particle that was written apart put before its surname, unless the surname has one too."""
    particle, surname = parts[NamePart.PARTICLE], parts[NamePart.SURNAME]
    if not particle.filled.any():
        return parts
    has_one = f"^(?:{'|'.join(name_words('particle'))}) "
    lacks = surname.filled & ~surname.matches(has_one)
    return parts | {NamePart.SURNAME: join([particle.only(lacks), surname], " ")}


def _with_particle_as_forename(parts: ColumnsByPart) -> ColumnsByPart:
    """Mr Mac Young is called Mac, since Young is a common surname and MacYoung is none."""
    bare = parts[NamePart.SURNAME].only(~parts[NamePart.FORENAME].filled).compact()
    words = pc.extract_regex(bare.values, "^(?P<first>[A-Z]+) (?P<last>[A-Z]+)$")
    first, last = (words.field(name).fill_null("") for name in ("first", "last"))
    bearers, joined = (surname_table().count(one) for one in (last, pc.binary_join_element_wise(first, last, "")))
    rows = bare.look_up(word_kinds(first)[0] & (bearers >= _COMMON_SURNAME) & (joined == 0))
    if customs().particle_after_forenames or not rows.any():
        return parts
    return _overlay(parts, parts | {NamePart.FORENAME: bare.recode(first), NamePart.SURNAME: bare.recode(last)}, rows)


def _without_functions(parts: ColumnsByPart, columns: Mapping[Role, Coded], options: NameOptions) -> ColumnsByPart:
    """A function may be spread over the columns, as IT and Support are, so those that may hold one are read as one."""
    suspect = parts[NamePart.POST].filled
    if not suspect.any():
        return parts
    cells = [columns[role].only(suspect) for role in (Role.TITLE, Role.FORENAME, Role.SURNAME) if role in columns]
    whole = _read(join_sparse(cells, " "), options, partial(patterns.read_full_name, detect_inverse=False))
    return _overlay(parts, whole, whole[NamePart.FUNCTION].filled)


@by_reading()
def _aside() -> str:
    """A pattern for what follows a name and is about someone else: c/o Mrs Lee."""
    return "(?i)" + "|".join(f" {re.escape(words)} .*" for words in builtin_lines("asides"))


def _without_asides(cell: str) -> str:
    return re.sub(_QUOTED, r" (\1) ", re.sub(_aside(), " ", cell))


def _read(cells: Coded, options: NameOptions, read: Callable[[str], list[Span]], whole: bool = False) -> ColumnsByPart:
    """`whole` says that the cells are whole names, whose surnames may come first."""
    cells = cells.compact()
    if len(cells.values) == 1:
        return dict.fromkeys(NamePart, Coded.blank(len(cells)))
    sign = f"{_aside()}|{_OPENING_QUOTE}"
    titles = standard_forms(options.titles)
    plain = plain_names(map_where(cells.values, matching(cells.values, sign, sign), _without_asides), titles)
    tokens = tokenise(close_up_ideographs(plain), (*_TIDYING, *word_rewrites("name"), *_SPLITTING))
    classes = classes_of(tokens.words.values, options.titles)
    pieces = tokens.cut(classes, read)
    present = np.bincount(pieces.kinds, minlength=max(NamePart) + 1)
    parts = {part: pieces.first(part) if present[part] else Coded.blank(len(cells.values)) for part in NamePart}
    if whole and options.detect_inverse:
        turned = read_surname_first(tokens, classes)
        parts |= _overlay({part: parts[part] for part in turned}, turned, turned[NamePart.SURNAME].filled)
    return {part: cells.through(column) for part, column in parts.items()}


def _overlay(parts: ColumnsByPart, others: ColumnsByPart, rows: Mask) -> ColumnsByPart:
    if not rows.any():
        return parts
    return {part: parts[part].only(~rows).otherwise(others[part].only(rows)) for part in parts}


@by_reading()
def _commonest_forenames() -> frozenset[str]:
    return frozenset(census().names.filter(census().births >= KNOWN_BIRTHS * 100).to_pylist())


def _with_commas(names: pa.Array, options: NameOptions) -> pa.Array:
    """Spell out what a name's format or capitals say about its order."""
    if options.normalised_format:  # with nothing after it, LLOYD BAKER is all surname
        return pc.if_else(pc.match_substring_regex(names, ",.*[^, ]"), names, pc.replace_substring(names, " ", "-"))
    if not options.consider_casing:
        return names
    titles = standard_forms(options.titles)

    def spell_out(match: re.Match[str]) -> str:
        title, word = match.group(1) or "", match.group(2)
        is_word = word in titles or word in _commonest_forenames() or word in name_words("post")
        if is_word or (title and plain_words(title) not in titles):
            return match.group()
        return f"{title}{' '.join(word)} " if len(word) == 2 else f"{title}{word}, "

    capitals = r"^([A-Z][a-z]+\.? )?([A-Z]{2,}) "
    chosen = matching(names, capitals + "[A-Z][a-z][^,]*$", "[A-Z]{2} [A-Z][a-z]")
    return map_where(names, chosen, partial(re.sub, capitals, spell_out))

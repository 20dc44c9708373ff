"""Parses personal names, whether they come whole or in columns."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask
from workbench.core.roles import Role
from workbench.core.store.pageable import pageable
from workbench.parsing import name_patterns as patterns
from workbench.parsing.coded import Coded, join, map_where, matching, share, strings
from workbench.parsing.folding import LETTER, close_up_ideographs, plain_words, squeeze
from workbench.parsing.forenames import FEMALE, KNOWN_BIRTHS, MALE, census, equivalents, formal_names, genders
from workbench.parsing.hebrew import plain_names
from workbench.parsing.name_order import swapped_rows
from workbench.parsing.name_patterns import NamePart
from workbench.parsing.tokens import Span, tokenise
from workbench.parsing.words import WordList, forms, jobs, standard_forms

NAME_COLUMNS = (Role.FULL_NAME, Role.TITLE, Role.FORENAME, Role.MIDDLE, Role.SURNAME, Role.SUFFIX, Role.GENDER)

_REWRITES = (
    ("['\"`]", ""),
    (r"^(PH|[BDMP])\.(D|SC|ENG|PHIL)\b", r"\1\2"),
    (r"^([CMO])\.B\.E\b", r"\1BE"),
    ("[&+/]", " AND "),
    ("[,;]", " , "),
    (f"[^0-9{LETTER}, -]", " "),
    ("(^| )-+|-+( |$)", " "),
)
# What is said beside a name: (Treasurer), "Bill", née Brown, c/o Mrs Lee.
_ASIDE = r'(?i)\([^)]*\)?| ["“][^"”]+["”] | (?:c/o|n[ée]e) .*'
_GENDER_WORDS = dict.fromkeys(("M", "MALE", "MAN", "BOY", "ז", "זכר"), MALE)
_GENDER_WORDS |= dict.fromkeys(("F", "FEMALE", "W", "WOMAN", "GIRL", "נ", "נקבה"), FEMALE)

_SHARED = ("forename", "middle", "surname", "first_barrel", "last_barrel", "partner_forename", "partner_surname")

Parts = dict[NamePart, Coded]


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


@pageable
@dataclass(frozen=True)
class Names:
    """From `forename` to `partner_surname` the columns share their values, since names get swapped."""

    forename: Coded
    middle: Coded
    surname: Coded
    first_barrel: Coded
    last_barrel: Coded
    partner_forename: Coded
    partner_surname: Coded
    formal: Coded  # the commonest name that the forename may stand for
    title: Coded
    partner_title: Coded
    suffix: Coded
    stated_gender: Ints  # from the title or the gender column, or the default
    gender: Ints  # failing that, from the forename
    partner_gender: Ints
    swapped: Mask  # forename and surname were typed in each other's places, and have been put back

    @property
    def joint(self) -> Mask:
        return self.partner_title.filled | self.partner_forename.filled | self.partner_surname.filled


def parse_names(columns: Mapping[Role, Coded], rows: int, options: NameOptions) -> Names:
    parts = _read_columns(columns, rows, options)
    forename, second_forename = _split_forename(parts[NamePart.FORENAME])
    middle = second_forename.otherwise(_split_forename(parts[NamePart.MIDDLE])[0])
    surname = parts[NamePart.SURNAME]
    if options.double_barrelled_lookup:
        last = parts[NamePart.LAST_MIDDLE]
        unknown = last.where(lambda words: pc.greater(pc.utf8_length(words), 1)) & surname.filled
        unknown &= (census().look_up(last.values)[0] < KNOWN_BIRTHS).take(last.codes)
        surname = join([last.only(unknown), surname], "-")
        middle = middle.only(~unknown | np.not_equal(*(one.codes for one in share([middle, last]))))
    spelt = [forename, middle, surname, *_barrels(surname), _split_forename(parts[NamePart.PARTNER_FORENAME])[0]]
    spelt.append(parts[NamePart.PARTNER_SURNAME].otherwise(surname.only(_has_partner(parts))))
    shared = share([column.recode(squeeze(column.values)) for column in map(Coded.compact, spelt)])
    swapped = swapped_rows(shared[0], shared[2]) & options.detect_inverse & ~shared[3].filled
    shared[0], shared[2] = (
        Coded(np.where(swapped, shared[other].codes, shared[own].codes), shared[own].values)
        for own, other in ((0, 2), (2, 0))
    )

    titles = standard_forms(options.titles)
    title, partner_title = (
        parts[part].map(lambda word: titles.get(word, word)) for part in (NamePart.TITLE, NamePart.PARTNER_TITLE)
    )
    by_forename = genders(shared[0].values, equivalents(options.equivalents))
    by_title = _title_genders(options.titles)
    stated = _either(
        _gender_of(title, by_title), _gender_of(columns.get(Role.GENDER, Coded.blank(rows)), _GENDER_WORDS)
    )
    implied = by_forename.take(shared[0].codes)
    stated = _either(stated, (implied == 0) * np.int8(options.default_gender))
    gender = _either(stated, implied)
    partner_gender = _either(_gender_of(partner_title, by_title), by_forename.take(shared[5].codes))
    suffixes = jobs("name_words")["suffix"]
    suffix = parts[NamePart.SUFFIX].map(lambda text: next((suffixes[w] for w in text.split() if w in suffixes), ""))
    return Names(
        **dict(zip(_SHARED, shared, strict=True)),
        title=title,
        partner_title=partner_title,
        suffix=suffix,
        stated_gender=stated,
        gender=gender,
        partner_gender=partner_gender,
        swapped=swapped,
        formal=formal_names(shared[0], equivalents(options.equivalents)),
    )


def with_partners_first(names: Names) -> Names:
    joint = names.joint

    def pick(partner: Coded, own: Coded) -> Coded:
        return partner.only(joint).otherwise(own.only(~joint))

    def pick_shared(partner: Coded, own: Coded) -> Coded:
        return Coded(np.where(joint, partner.codes, own.codes), own.values)

    same_surname = ~joint | (names.surname.codes == names.partner_surname.codes)
    return replace(
        names,
        forename=pick_shared(names.partner_forename, names.forename),
        middle=names.middle.only(~joint),
        surname=pick_shared(names.partner_surname, names.surname),
        first_barrel=names.first_barrel.only(same_surname),
        last_barrel=names.last_barrel.only(same_surname),
        partner_forename=names.forename.only(joint),
        partner_surname=names.surname.only(joint),
        title=pick(names.partner_title, names.title),
        partner_title=names.title.only(joint),
        suffix=names.suffix.only(~joint),
        stated_gender=np.where(joint, names.partner_gender, names.stated_gender),
        gender=np.where(joint, names.partner_gender, names.gender),
        partner_gender=names.gender * joint,
    )


def looks_like_name(cells: Coded, options: NameOptions) -> Mask:
    """Whether each cell is a personal name and nothing else: a title or known forename, then a surname."""

    def read(pattern: str) -> list[Span]:
        is_name = re.fullmatch(r"(?:[Tt][T&]*[ifpwt]*|[if][ifpw]*)[fwt][SH]*", pattern)
        return [(NamePart.TITLE if pattern[0] == patterns.TITLE else NamePart.SURNAME, 0, 1)] if is_name else []

    plain = cells.only(~cells.where(lambda text: pc.match_substring_regex(text, r"\d")))
    found, words = _read(plain, options, read), jobs("address_words")
    place = rf"(?i) (?:{'|'.join([*words['street_type'], *words['building'], 'ST'])})\W*$"  # Victoria Road
    untitled = found[NamePart.SURNAME].filled & ~cells.where(lambda text: pc.match_substring_regex(text, place))
    return found[NamePart.TITLE].filled | untitled


def _read_columns(columns: Mapping[Role, Coded], rows: int, options: NameOptions) -> Parts:
    """Split columns come first; a full name column fills what they lack."""
    read_full = partial(patterns.read_full_name, detect_inverse=options.detect_inverse or options.normalised_format)
    parts = dict.fromkeys(NamePart, Coded.blank(rows))

    def fill(found: Parts) -> None:
        parts.update({part: parts[part].otherwise(column) for part, column in found.items()})

    def read_column(role: Role, part: NamePart, read: Callable[[str], list[Span]]) -> Parts:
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


def _read(cells: Coded, options: NameOptions, read: Callable[[str], list[Span]]) -> Parts:
    cells = cells.compact()
    has_aside = matching(cells.values, _ASIDE, _ASIDE)
    words, titles = jobs("name_words"), standard_forms(options.titles)
    plain = plain_names(map_where(cells.values, has_aside, partial(re.sub, _ASIDE, " ")), titles)
    tokens = tokenise(close_up_ideographs(plain), _REWRITES)
    classes = tokens.classes(
        patterns.WORD,
        [
            (patterns.COMMA, [","]),
            (patterns.AND, words["and"]),
            (patterns.WEAK_TITLE, words["weak_title"].keys() & titles.keys()),
            (patterns.TITLE, titles),
            (patterns.WEAK_SUFFIX, words["weak_suffix"]),
            (patterns.SUFFIX, words["suffix"]),
            (patterns.HONOUR, words["honour"]),
            (patterns.WEAK_HONOUR, words["weak_honour"]),
            (patterns.PARTICLE, words["particle"]),
            (patterns.POST, words["post"]),
            (patterns.NOISE, words["noise"]),
            (patterns.NOISE, r"[\d-]+"),
            (patterns.INITIAL, r"[A-Z\x{370}-\x{6FF}]"),
        ],
    )
    known = census().look_up(tokens.words.values)[0] >= KNOWN_BIRTHS
    classes[known & (classes == ord(patterns.WORD))] = ord(patterns.FORENAME)
    pieces = tokens.cut(classes, read)
    return {part: pieces.first(part).take(cells.codes) for part in NamePart}


def _overlay(parts: Parts, others: Parts, rows: Mask) -> Parts:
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


def _split_forename(forename: Coded) -> tuple[Coded, Coded]:
    """Anne-Marie is Anne Marie, and JR and AJ, which are no names, are initials."""
    initials = "^([B-DF-HJ-NP-TVXZ])([B-DF-HJ-NP-TV-XZ])$|^([AEIOU])([BCFGJKPSTW])$"
    names = pc.replace_substring_regex(forename.values, initials, r"\1\3-\2\4")
    halves = pc.split_pattern(pc.binary_join_element_wise(names, "-", ""), "-")
    return forename.recode(pc.list_element(halves, 0)), forename.recode(pc.list_element(halves, 1))


def _barrels(surname: Coded) -> list[Coded]:
    particles = jobs("name_words")["particle"]

    def barrel(name: str, end: int) -> str:
        word = re.split("[ -]+", name)[end]
        return word if len(word) > 1 and word not in particles else ""

    double = surname.only(surname.where(lambda names: pc.match_substring_regex(names, "[ -]")))
    return [double.map(partial(barrel, end=end)) for end in (0, -1)]


def _has_partner(parts: Parts) -> Mask:
    return parts[NamePart.PARTNER_TITLE].filled | parts[NamePart.PARTNER_FORENAME].filled


def _title_genders(titles: WordList) -> dict[str, int]:
    marks = {"(M)": MALE, "(F)": FEMALE}
    return {form: marks.get(line.strip()[-3:].upper(), 0) for line in titles.lines() for form in forms(line)}


def _gender_of(words: Coded, gender: Mapping[str, int]) -> Ints:
    index = pc.index_in(squeeze(words.values), strings(gender)).fill_null(len(gender))
    return np.array([*gender.values(), 0], np.int8)[index.to_numpy()].take(words.codes)


def _either(first: Ints, second: Ints) -> Ints:
    either: Ints = first + second * (first == 0)
    return either

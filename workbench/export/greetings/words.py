"""The words of names as they were typed, each with its class and with the capitals in which it is printed."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, offsets_of, spans, to_numpy
from workbench.core.coded import Coded, are_listed, map_where, strings
from workbench.locales import by_reading, greetings_in_use, lexicons_in_use
from workbench.parsing.names import classes
from workbench.parsing.names.forenames import census
from workbench.parsing.names.tables import KNOWN_SURNAME, surname_table
from workbench.parsing.text.casing import well_cased
from workbench.parsing.text.folding import fold_text, squeeze
from workbench.parsing.text.habits import in_script, plain_names
from workbench.parsing.text.words import WordList, builtin_lines, cell_words, company_words, name_words, standard_forms

_HISPANIC_PERCENT = 50  # of a surname's bearers
_NUMERAL = "^[IVX]+$"
_SIGNS = {
    **dict.fromkeys(",;", ","),
    **dict.fromkeys("&+/", "&"),
    **dict.fromkeys("([{", "("),
    **dict.fromkeys(")]}", ")"),
}
_SIGN = re.compile(f"([{re.escape(''.join(_SIGNS))}])")
_PLAIN = r"^\pL+(?:['’-]\pL+)*,?$"
_POSSESSIVE = r"\pL\pL['’][sS]$"
_QUOTED = re.compile("^[\"“'‘](.{2,})[\"”'’]$")
_DOTTED = re.compile(r"(?:[^\W\d_]\.-?)+(?:[^\W\d_]$)?|[^.]+\.?")  # J.A. or Mr.


class Kind(StrEnum):
    """The class of a word."""

    TITLE = "T"
    BEFORE_TITLE = "y"  # Wing, Very, The
    SUFFIX = "J"
    LETTERS = "H"  # OBE
    PERHAPS_LETTERS = "h"  # MA, or Ma
    INITIAL = "i"
    TITLE_OR_INITIAL = "I"
    AND_OR_INITIAL = "Y"
    FORENAME = "f"  # more often than a surname
    NAME = "n"  # any other known name
    FIRST_SURNAME = "e"  # one whose bearers have two
    AFTER_SURNAME = "j"  # Filho, where the parser does not know it for a suffix
    PARTICLE = "p"
    WORD = "w"
    POST = "r"
    FAMILY = "m"
    FIRM = "B"  # or any other group
    FIRM_OR_SURNAME = "b"
    NOISE = "-"
    FILLER = "u"  # Unknown
    OTHER_NAME = "a"  # née, aka
    CARE_OF = "k"
    UNREAD = "x"  # in a script that has no greetings, or with a digit in it
    EMAIL = "@"
    NUMBER = "d"
    AND = "&"
    COMMA = ","
    DASH = "~"
    OPEN = "("
    CLOSE = ")"


_FROM_PARSER = {
    classes.TITLE: Kind.TITLE,
    classes.WEAK_TITLE: Kind.TITLE,
    classes.TITLE_OR_INITIAL: Kind.TITLE,
    classes.LEADING_TITLE: Kind.TITLE,
    classes.AND_OR_INITIAL: Kind.AND,
    classes.RANK_WORD: Kind.BEFORE_TITLE,
    classes.HONORIFIC: Kind.BEFORE_TITLE,
    classes.HONOUR: Kind.LETTERS,
    classes.WEAK_HONOUR: Kind.PERHAPS_LETTERS,
    classes.LETTERS: Kind.PERHAPS_LETTERS,
    classes.PARTICLE: Kind.PARTICLE,
    classes.POST: Kind.POST,
    classes.WEAK_POST: Kind.POST,
    classes.FORMERLY: Kind.OTHER_NAME,
    classes.KNOWN_AS: Kind.OTHER_NAME,
    classes.AND: Kind.AND,
    classes.NUMBER: Kind.NUMBER,
    classes.NOISE: Kind.NOISE,
}


@dataclass(frozen=True)
class Words:
    """The words of some cells, end to end. The other fields have an entry for each distinct word."""

    offsets: Ints
    typed: Coded
    letters: pa.Array  # folded, as the parser's values are
    kinds: Ints  # the ASCII code of each `Kind`

    @staticmethod
    def of(cells: pa.Array, titles: WordList) -> "Words":
        split = pc.ascii_split_whitespace(cells)
        offsets, typed = to_numpy(split.offsets), Coded.of(split.values)
        parts = pc.ascii_split_whitespace(_with_spaces(typed.values, titles))
        distinct = Coded.of(parts.values)
        bounds = offsets_of(distinct.filled).take(to_numpy(parts.offsets))
        counts = np.diff(bounds).take(typed.codes)
        codes = distinct.codes[distinct.filled].take(spans(bounds.take(typed.codes), counts))
        letters = squeeze(distinct.values)
        kinds = _kinds(distinct.values, letters, titles)
        return Words(offsets_of(counts).take(offsets), Coded(codes, distinct.values), letters, kinds)

    def are(self, *kinds: Kind) -> Mask:
        return np.isin(self.kinds, [ord(kind) for kind in kinds])

    def among(self, keys: Iterable[str]) -> Mask:
        return are_listed(self.letters, keys)

    def as_names(self, keep_typed: bool) -> pa.Array:
        """Each distinct word, cased as a name or title."""
        typed = self.typed.values
        capitals = self.are(Kind.INITIAL)
        suffixes = self.are(Kind.SUFFIX)
        capitals[suffixes] = to_numpy(pc.match_substring_regex(self.letters.filter(suffixes), _NUMERAL))
        return pc.replace_with_mask(
            well_cased(typed, keep_typed), pa.array(capitals), pc.utf8_upper(typed.filter(capitals))
        )


@lru_cache(maxsize=4096)
def key_of(word: str) -> str:
    """A word's folded letters."""
    return "".join(filter(str.isalnum, fold_text(word).upper()))


def keys_of(*texts: str) -> frozenset[str]:
    return frozenset(key_of(word) for text in texts for word in text.split())


def as_letters(word: str) -> str:
    """Cased as initials, or as the letters after a name: JA, OBE, PhD."""
    if not (word.isupper() or word.islower()):
        return word
    return word.upper() if "." in word else _honours().get(key_of(word), word.upper())


@by_reading()
def _honours() -> dict[str, str]:
    texts = (text for one in lexicons_in_use() for kind, text in one.name_words.items() if kind.endswith("honour"))
    return {key_of(word): word for text in texts for word in re.split(r"[\s=]+", text)}


@by_reading()
def _kept_whole() -> frozenset[str]:
    """Words that have a sign in them: c/o, a/k/a."""
    other_names = ("/".join(word.lower()) for word in name_words("known_as") | name_words("formerly"))
    return frozenset({*_care_of(), *other_names})


@by_reading()
def _inflected_titles() -> frozenset[str]:
    """Those with an ending after their dot, which without it may be names: Mag.a, Dr.in. In small letters."""
    printed = (title for one in greetings_in_use() for title in one.titles.printed.values())
    return frozenset(title.lower() for title in printed if "." in title[:-1] and not title.endswith("."))


def _care_of() -> list[str]:
    return [word for one in greetings_in_use() for word in one.words.care_of.split()]


def _with_spaces(words: pa.Array, titles: WordList) -> pa.Array:
    """With a space wherever one is several words or signs: Smith,J.A. or Mr&Mrs."""
    for prefix in filter(None, (one.name_habits.and_prefix for one in lexicons_in_use() if one.name_habits)):
        if (chosen := pc.starts_with(words, prefix)).true_count:
            found = words.filter(chosen)
            # The parser looks for the prefix only after another word.
            read = plain_names(pc.binary_join_element_wise("-", found, " "), standard_forms(titles))
            apart = pc.replace_substring(found, prefix, "& ", max_replacements=1)
            words = pc.replace_with_mask(words, chosen, pc.if_else(pc.starts_with(read, "- &"), apart, found))
    marked = pc.invert(pc.utf8_is_alpha(words))
    found = words.filter(marked)
    plain = pc.match_substring_regex(found, _PLAIN)
    found = map_where(found, pc.invert(plain), lambda word: _spaced(word, titles))
    return pc.replace_with_mask(words, marked, pc.replace_substring(found, ",", " ,"))


def _spaced(word: str, titles: WordList) -> str:
    if "@" in word or word.lower() in _kept_whole():
        return word
    pieces = _SIGN.split(word.replace("\xa0", " "))
    return " ".join(_SIGNS.get(piece) or " ".join(_tidied(one, titles) for one in piece.split()) for piece in pieces)


def _tidied(word: str, titles: WordList) -> str:
    if not word.strip("-–—|~"):
        return Kind.DASH
    if quoted := _QUOTED.match(word):
        return f"( {quoted[1]} )"
    word = word.strip('-*#!?:_"“”').lstrip(".")
    key = key_of(word)
    if not key:
        return ""
    if (inflected := unicodedata.normalize("NFKC", word).rstrip(".")).lower() in _inflected_titles():
        return inflected
    if "." not in word or key in standard_forms(titles) or key in _honours() or ".-" in word:
        return word
    return " ".join(_DOTTED.findall(word))


def _kinds(typed: pa.Array, letters: pa.Array, titles: WordList) -> Ints:
    """Later classes override earlier ones."""
    from_parser = np.zeros(128, np.uint8)
    from_parser[[ord(letter) for letter in _FROM_PARSER]] = [ord(kind) for kind in _FROM_PARSER.values()]
    listed = from_parser.take(classes.classes_of(letters, titles))
    table = surname_table()
    births, bearers = census().births_of(letters), table.count(letters)
    is_surname = bearers >= KNOWN_SURNAME
    kinds = np.full(len(typed), ord(Kind.WORD), np.uint8)

    def mark(kind: Kind, chosen: Mask | pa.Array) -> None:
        kinds[np.asarray(chosen)] = ord(kind)

    def among(keys: Iterable[str]) -> Mask:
        return are_listed(letters, keys)

    mark(Kind.NAME, (bearers > 0) | (births > 0))
    mark(Kind.FIRST_SURNAME, is_surname & (table.percents["hispanic"][table.find(letters)] >= _HISPANIC_PERCENT))
    mark(Kind.FORENAME, births > bearers)
    firm = among(map(key_of, cell_words("companies"))) & (listed != ord(Kind.NOISE))
    firm |= among({*company_words("bodies"), *company_words("trades")}) & ~is_surname & (births == 0)
    kinds = np.where(listed, listed, kinds)
    mark(Kind.FILLER, among(map(key_of, builtin_lines("fillers"))) & (listed == ord(Kind.NOISE)))
    mark(Kind.FIRM, firm)
    mark(Kind.FIRM_OR_SURNAME, firm & (is_surname | among(map(key_of, cell_words("company_surnames")))))
    greetings = greetings_in_use()
    mark(Kind.AFTER_SURNAME, among(keys_of(*(one.words.after_surname for one in greetings))))
    mark(Kind.SUFFIX, among(name_words("suffix").keys() - name_words("epithet").keys()))
    mark(Kind.BEFORE_TITLE, among(keys_of(*(one.titles.unspoken for one in greetings))) & (listed != ord(Kind.TITLE)))
    mark(Kind.PARTICLE, among(keys_of(*(one.words.particles for one in greetings))))
    mark(Kind.FIRM, among(keys_of(*(one.words.group for one in greetings))))
    if sign := "|".join(one.family_sign for one in greetings if one.family_sign):
        mark(Kind.FAMILY, pc.match_substring_regex(typed, f"(?i)^(?:{sign})\\W?$"))
    single = to_numpy(pc.utf8_length(letters)) == 1
    mark(Kind.INITIAL, single & (listed != ord(Kind.NUMBER)))
    mark(Kind.TITLE_OR_INITIAL, single & (listed == ord(Kind.TITLE)))
    mark(Kind.AND_OR_INITIAL, single & (listed == ord(Kind.AND)))
    _mark_by_signs(typed, letters, kinds)
    return kinds


def _mark_by_signs(typed: pa.Array, letters: pa.Array, kinds: Ints) -> None:
    """The classes of the few words that hold more than ASCII letters."""
    places = np.flatnonzero(~to_numpy(pc.ascii_is_alpha(typed)))
    words, folded = typed.take(places), letters.take(places)
    unread = pc.invert(pc.string_is_ascii(folded))
    for one in lexicons_in_use():
        if one.greetings and one.script.letters:
            unread = pc.and_not(unread, in_script(folded, one.script))
    is_listed = np.isin(
        kinds[places], [ord(kind) for kind in (Kind.LETTERS, Kind.SUFFIX, Kind.NUMBER, Kind.OTHER_NAME)]
    )
    ends_in_particle = rf"^['’]\pL$|-(?:{'|'.join(name_words('lower_case_particle'))})$"  # 't Hof; Jansen-de Vries
    for kind, chosen in (
        (Kind.INITIAL, to_numpy(pc.match_substring_regex(words, r"^(?:\pL[.-]+)+\pL\.?$")) & ~is_listed),
        (Kind.UNREAD, to_numpy(pc.match_substring_regex(folded, r"\d")) & ~is_listed),
        (Kind.TITLE, pc.is_in(pc.ascii_lower(words), strings(_inflected_titles()))),
        (Kind.PARTICLE, pc.match_substring_regex(words, ends_in_particle, ignore_case=True)),
        (Kind.FIRM, pc.match_substring_regex(words, _POSSESSIVE)),
        (Kind.UNREAD, unread),
        (Kind.EMAIL, pc.match_substring(words, "@")),
        *((sign, pc.equal(words, sign.value)) for sign in (Kind.AND, Kind.COMMA, Kind.DASH, Kind.OPEN, Kind.CLOSE)),
    ):
        kinds[places[np.asarray(chosen)]] = ord(kind)
    kinds[are_listed(pc.ascii_lower(typed), _care_of())] = ord(Kind.CARE_OF)

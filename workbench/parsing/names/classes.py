"""The parts of a personal name, and the classes of its tokens. See `tokens` for what a pattern is."""

import re
from collections.abc import Iterable
from enum import IntEnum, auto

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, to_numpy
from workbench.core.coded import places_in
from workbench.locales import by_reading
from workbench.parsing.names.customs import customs
from workbench.parsing.names.forenames import word_kinds
from workbench.parsing.text.tokens import Span, listed_classes
from workbench.parsing.text.words import WordList, company_words, name_words, standard_forms

TITLE, WEAK_TITLE = "T", "t"  # Mr; Bishop, which is also a surname
TITLE_OR_INITIAL, LEADING_TITLE = "m", "l"  # D. in Spain, a title before a forename; M. in France, before any name
AND_OR_INITIAL = "j"  # Y
RANK_WORD, HONORIFIC = "y", "z"  # before a title: Wing; Very
SUFFIX, WEAK_SUFFIX = "S", "s"  # Jr; Senior
EPITHET = "e"  # Elder, a generation only in brackets or after "the"
HONOUR, WEAK_HONOUR, LETTERS = "H", "h", "c"  # OBE; Ma; no name, and shaped like a qualification
INITIAL, FORENAME, SURNAME, PARTICLE, WORD = "i", "f", "n", "p", "w"
POST, WEAK_POST = "r", "q"  # Manager; Head, which is also a surname
FORMERLY, KNOWN_AS = "b", "a"
AND, COMMA, DASH, NUMBER, NOISE = "&", ",", "~", "d", "-"

_CONSONANT = "[B-DF-HJ-NP-TV-XZ]"
_SHAPE_OF_LETTERS = "|".join(
    [
        f"{_CONSONANT}{{2,6}}",
        f"[A-Z]{{1,2}}{_CONSONANT}{{3}}",
        "[BDFLM][BCDFGMNPSTV][A-Z]{1,3}",
        f"[FM]R{_CONSONANT}[A-Z]*",
        f"[A-Z]{{2,5}}-{_CONSONANT}{{1,2}}",
    ]
)


class NamePart(IntEnum):
    TITLE = auto()
    LAST_TITLE = auto()  # of several: Mrs, in Cllr Mrs Roe
    FORENAME = auto()
    MIDDLE = auto()
    THIRD = auto()
    FOURTH = auto()
    LAST_MIDDLE = auto()  # may be the first of two surnames
    KNOWN_AS = auto()
    SURNAME = auto()
    AFTER_SURNAME = auto()  # all that follows one that custom puts first
    PARTICLE = auto()  # of the surname, written apart from it: de, in Vries, Jan de
    FORMER_SURNAME = auto()
    SUFFIX = auto()
    NUMBER = auto()
    FUNCTION = auto()  # in place of a name
    POST = auto()  # in one of a name's columns, a word that may be part of a function
    PARTNER_TITLE = auto()
    PARTNER_FORENAME = auto()
    PARTNER_SURNAME = auto()


Person = dict[NamePart, tuple[int, int]]  # each part's first token, and one past its last


def spans_of(person: Person) -> list[Span]:
    return [(part, start, end) for part, (start, end) in person.items()]


def settle_letters(pattern: str, column: NamePart | None = None) -> str:
    """Decides whether each word of one letter is an initial, a title or "and". `column` is None for a whole name."""
    if not re.search("[mlj]", pattern):
        return pattern
    if column is NamePart.TITLE:
        return pattern.translate(str.maketrans("mlj", TITLE + TITLE + AND))
    named = "" if column is NamePart.FORENAME else "[ifp]*[fnwqt]"
    # An unknown word is a forename if a surname follows, unless it may be the first of two.
    given = "f" if customs().two_surnames or column else "[fw]"
    titles = [
        "^[ml](?=[&j]?[Tt]|[&j][ml]$)",
        "(?<=^[Tt][&j])[ml]",
        f"(?:(?<=[nw][&j])|(?<=[Tt])(?=m)|^)[ml](?={given}{named})",
    ]
    if column is None:
        titles.append("(?:^|(?<=^-))l(?=[ifp]*[fnwqt])")
    pattern = re.sub("[ml]", INITIAL, re.sub("|".join(titles), TITLE, pattern))
    if column is not NamePart.SURNAME:
        pattern = re.sub(f"(?<=[Tt])j(?=[Tt])|(?<=[fnw])j(?=T|t?f{named})", AND, pattern)
    # Between two surnames it is often left out: Ortega y Gasset.
    return re.sub("(?<=.[nw])j(?=p*[fnw])", NOISE, pattern).replace(AND_OR_INITIAL, INITIAL)


def classes_of(words: pa.Array, titles: WordList) -> Ints:
    """The class of each of these tokens."""
    listed, of_listed = _classes_of_lists(titles)
    classes: Ints = of_listed.take(places_in(words, listed, missing=len(listed)))
    forename, surname = word_kinds(words)
    unlisted = classes == ord(WORD)
    classes[unlisted & forename], classes[unlisted & surname] = ord(FORENAME), ord(SURNAME)
    may_be_initials = to_numpy(pc.binary_length(words)) <= 2
    classes[(classes == ord(POST)) & (forename | surname | may_be_initials)] = ord(WEAK_POST)

    unknown = np.flatnonzero(classes == ord(WORD))
    for letter, shape in (
        (LETTERS, _SHAPE_OF_LETTERS),
        (INITIAL, r"[A-Z\x{370}-\x{6FF}]|[A-Z](?:-[A-Z])+"),
        (NUMBER, r"[\d-]+"),
        (PARTICLE, f"[A-Z]{{4,}}-(?:{'|'.join(name_words('particle'))})"),  # it opens the surname Jansen-de Vries
    ):
        classes[unknown[to_numpy(pc.match_substring_regex(words.take(unknown), f"^(?:{shape})$"))]] = ord(letter)
    return classes


@by_reading(8)
def _classes_of_lists(title_list: WordList) -> tuple[pa.Array, Ints]:
    titles = standard_forms(title_list)
    lists: list[tuple[str, Iterable[str]]] = [
        *((mark, [mark]) for mark in (COMMA, DASH, "(", ")")),
        (AND, name_words("and")),
        (AND_OR_INITIAL, name_words("and_or_initial")),
        (LEADING_TITLE, customs().titles_before_surnames & titles.keys()),
        (TITLE_OR_INITIAL, name_words("title_or_initial").keys() & titles.keys()),
        (WEAK_TITLE, name_words("weak_title").keys() & titles.keys()),
        (TITLE, titles),
        (EPITHET, name_words("epithet")),
        (WEAK_SUFFIX, name_words("weak_suffix")),
        (SUFFIX, name_words("suffix")),
        (HONOUR, name_words("honour")),
        (PARTICLE, name_words("particle")),
        (WEAK_HONOUR, name_words("weak_honour")),
        (FORMERLY, name_words("formerly")),
        (KNOWN_AS, name_words("known_as")),
        (RANK_WORD, name_words("rank_word")),
        (HONORIFIC, name_words("honorific")),
        (POST, name_words("post")),
        (NOISE, name_words("noise")),
        (SURNAME, [word for word in company_words("legal") if len(word) > 2]),  # so that Hale Ltd is not Hale
    ]
    return listed_classes(lists, ord(WORD))

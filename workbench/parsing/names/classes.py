"""The parts of a personal name, and the classes of its tokens. See `tokens` for what a pattern is."""

from collections.abc import Collection
from enum import IntEnum, auto

import pyarrow.compute as pc

from workbench.core.arrays import Ints, to_numpy
from workbench.parsing.names.forenames import word_kinds
from workbench.parsing.text.tokens import Span, Tokens
from workbench.parsing.text.words import company_words, name_words

TITLE, WEAK_TITLE = "T", "t"  # Mr; Bishop, which is also a surname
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


def classes_of(tokens: Tokens, titles: Collection[str]) -> Ints:
    """The class of each distinct token."""
    classes = tokens.classes(
        WORD,
        [
            *((mark, [mark]) for mark in (COMMA, DASH, "(", ")")),
            (AND, name_words("and")),
            (WEAK_TITLE, name_words("weak_title").keys() & titles),
            (TITLE, titles),
            (EPITHET, name_words("epithet")),
            (WEAK_SUFFIX, name_words("weak_suffix")),
            (SUFFIX, name_words("suffix")),
            (HONOUR, name_words("honour")),
            (WEAK_HONOUR, name_words("weak_honour")),
            (PARTICLE, name_words("particle")),
            (FORMERLY, name_words("formerly")),
            (KNOWN_AS, name_words("known_as")),
            (RANK_WORD, name_words("rank_word")),
            (HONORIFIC, name_words("honorific")),
            (POST, name_words("post")),
            (NOISE, name_words("noise")),
            (NUMBER, r"[\d-]+"),
            (INITIAL, r"[A-Z\x{370}-\x{6FF}]"),
            (SURNAME, company_words("legal")),  # so that Hale Ltd is not Hale
            (LETTERS, _SHAPE_OF_LETTERS),
        ],
    )
    words = tokens.words.values
    forename, surname = word_kinds(words)
    plain = (classes == ord(WORD)) | (classes == ord(LETTERS))
    classes[plain & surname] = ord(SURNAME)
    classes[plain & forename] = ord(FORENAME)
    may_be_initials = to_numpy(pc.binary_length(words)) <= 2
    classes[(classes == ord(POST)) & (forename | surname | may_be_initials)] = ord(WEAK_POST)
    return classes

"""Tells which languages a list's headings are in, before anything is known of its country.

Words clash across languages (By is a town in Danish), so a language is read only where a heading shows it.
"""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache, lru_cache

from anyascii import anyascii

from workbench.locales import (
    Lexicon,
    languages,
    lexicons_in_use,
    locale_of_country,
    locales_in_use,
    reading_as,
    subject_of_language,
)
from workbench.locales.columns import Headings

LONGEST_HEADING = 120
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+")
_LATIN_BEYOND_ASCII = re.compile("[À-ɏ]")
_SPELT_OUT = {"#": "number", "1st": "first", "2nd": "second", "3rd": "third"}
_SUBJECTS = ("columns", "contacts", "dates", "names", "notes")  # what it takes to judge and read a column
_SHORTEST_COMPOUNDED = 3


@dataclass(frozen=True)
class _Known:
    """One language's entries, without their spaces."""

    terms: frozenset[str]  # headings of roles
    flags: frozenset[str]
    qualifiers: frozenset[str]
    shared: frozenset[str]


def words_of(heading: str) -> list[str]:
    """In small letters, without accents or digits, and split where the case changes."""
    decomposed = unicodedata.normalize("NFKD", heading[:LONGEST_HEADING])
    plain = _LATIN_BEYOND_ASCII.sub(_plain_letter, "".join(one for one in decomposed if not unicodedata.combining(one)))
    plain = re.sub(
        r"#|(?:1st|2nd|3rd)(?![a-z])", lambda found: f" {_SPELT_OUT[found[0].lower()]} ", plain, flags=re.I | re.A
    )
    return [word.casefold() for word in _WORD.findall(plain)]


def languages_of_headings(headings: Iterable[str]) -> tuple[str, ...]:
    """The languages that the headings show, the plainest first, but for those that are known in every list.

    Languages that explain the same headings equally well are all given.
    """
    return _languages_of(tuple(headings))


def lexicons_of_headings(headings: Iterable[str]) -> list[Lexicon]:
    """The words with which such a list's columns and notes are read, for the `also` of `reading_as`."""
    return _lexicons(languages_of_headings(headings))


def reading_headings(headings: Iterable[str]) -> AbstractContextManager[None]:
    """Within this, the words are those with which the roles of a list with these headings are guessed."""
    return reading_as((), lexicons_of_headings(headings))


def reading_heading(heading: str) -> AbstractContextManager[None]:
    """Adds one heading's language to the words in use, unless they have a language that knows it."""
    shown = _languages_of((heading,))
    if not shown or any(one is subject_of_language(f"{name}/notes") for name in shown for one in lexicons_in_use()):
        return nullcontext()
    return reading_as(locales_in_use()[1:], [*lexicons_in_use(), *_lexicons(shown)])


def _lexicons(names: Iterable[str]) -> list[Lexicon]:
    return [subject_of_language(f"{name}/{subject}") for name in reversed(list(names)) for subject in _SUBJECTS]


def _plain_letter(letter: re.Match[str]) -> str:
    plain = anyascii(letter[0]) if letter[0].isalpha() else ""
    return plain.upper() if letter[0].isupper() or letter.string.replace("ß", "").isupper() else plain


@lru_cache(4096)
def _languages_of(headings: tuple[str, ...]) -> tuple[str, ...]:
    left, chosen = [signs for heading in headings if (signs := _signs(heading))], list[str]()
    while any(any(signs.values()) for signs in left):
        names = sorted({name for signs in left for name, telling in signs.items() if telling})
        known = {name: [name in signs for signs in left] for name in names}
        best = max(known.values(), key=sum)
        chosen += [name for name in names if known[name] == best]
        left = [signs for signs, explained in zip(left, best, strict=True) if not explained]
    return tuple(chosen)


@lru_cache(4096)
def _signs(heading: str) -> dict[str, bool]:
    """The languages that know a heading, each with whether it is enough to show that language."""
    words, everywhere = words_of(heading), _known_everywhere()
    if len(heading) > LONGEST_HEADING or "".join(words) in everywhere or everywhere.issuperset(words):
        return {}
    found = {name: _terms_in(words, known, everywhere) for name, known in _other_languages().items()}
    return {name: bool(terms - everywhere - _other_languages()[name].shared) for name, terms in found.items() if terms}


def _terms_in(words: list[str], known: _Known, everywhere: frozenset[str]) -> set[str]:
    """A language's flag words, and its terms if it has a meaning for all the other words too."""
    if "".join(words) in known.terms:
        return {"".join(words)}
    parts = [part for word in words for part in _opened_up(word, known)]
    terms = set(known.terms.intersection([*parts, *map(str.__add__, parts, parts[1:])]))
    whole = all(part in known.qualifiers or part in everywhere or any(part in one for one in terms) for part in parts)
    flags = set(known.flags.intersection(words))
    return flags | terms | known.qualifiers.intersection(parts) if terms and whole else flags


def _opened_up(word: str, known: _Known) -> list[str]:
    """Lieferort is Liefer and Ort."""
    for end in range(_SHORTEST_COMPOUNDED, len(word) - _SHORTEST_COMPOUNDED + 1):
        if word[:end] in known.qualifiers and word[end:] in known.terms:
            return [word[:end], word[end:]]
    return [word]


@cache
def _other_languages() -> dict[str, _Known]:
    return {name: _known(name) for name in languages() if name not in locale_of_country("").languages}


@cache
def _known_everywhere() -> frozenset[str]:
    each = map(_known, locale_of_country("").languages)
    return frozenset().union(*(entries for one in each for entries in (one.terms, one.qualifiers)))


def _known(language: str) -> _Known:
    def entries(*texts: str) -> frozenset[str]:
        return frozenset(filter(None, ",".join(texts).replace(" ", "").replace("\n", "").split(",")))

    own: Headings = subject_of_language(f"{language}/columns").headings
    qualifiers = entries(own.neutral, own.people, *own.addresses.values())
    return _Known(entries(*own.roles.values(), own.localities), entries(own.flags), qualifiers, entries(own.shared))

"""Standard forms of continental streets, whose type may come first, last, or joined to the name."""

import re
from typing import NamedTuple

from workbench.core.coded import Coded, strings
from workbench.locales import by_reading
from workbench.parsing.addresses.streets import Streets
from workbench.parsing.addresses.vocabulary import words_of_kinds
from workbench.parsing.text.words import address_words

_ROMAN = re.compile(r"(X{0,3})(IX|IV|V?I{0,3})")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_YEAR = re.compile(r"(?:1[89]|20)\d\d")


class _Street(NamedTuple):
    """The fields of `Streets`, for one."""

    full: str
    name: str
    kind: str
    direction: str
    number: str
    name_words: str


def parse_streets(typed: Coded) -> Streets:
    typed = typed.compact()
    parts = zip(*map(_parse_street, typed.values.to_pylist()), strict=True)
    return Streets(*(typed.recode(strings(part)) for part in parts))


def is_one_street_name(one: str, other: str, may_omit: bool) -> bool:
    """Whether two `name_words` differ only in words cut short or, with `may_omit`, left out.

    A number is never either, and a qualifier is never left out: Alte Poststraße is not Poststraße.
    """
    fewer, more = sorted((one.split(), other.split()), key=len)
    for word in more:
        if fewer and (word == fewer[0] or _is_cut_from(*sorted((word, fewer[0]), key=len))):
            del fewer[0]
        elif not may_omit or word.isdecimal() or word in _qualifiers():
            return False
    return not fewer


def _is_cut_from(short: str, long: str) -> bool:
    return short.isalpha() and long.startswith(short)


@by_reading()
def _qualifiers() -> frozenset[str]:
    return frozenset(map(_respelt, address_words("qualifier")))


def _parse_street(street: str) -> _Street:
    words, kind, full = _without_type([word for word in street.split() if word.isalnum()])
    name = _telling_words(words)
    qualifiers = sorted(word for word in name if word in address_words("qualifier"))
    # A street that is only a letter is told by it, as one with a number is.
    number = next((word for word in name if word.isdecimal() or (len(word) == 1 and len(name) == 1)), "")
    plain = _respelt(" ".join(name))
    return _Street(full, plain.replace(" ", ""), kind, "".join(qualifiers), number, plain)


def _without_type(words: list[str]) -> tuple[list[str], str, str]:
    """The words of the name written out, the street's type, and the whole street."""
    leading, trailing = address_words("leading_type"), words_of_kinds("leading_type", "joined_type", "trailing_type")
    long = [words_of_kinds("qualifier", "street_word").get(word, word) for word in words]

    def opening_with(kind: str) -> tuple[list[str], str, str]:
        return long[1:], kind, " ".join([kind, *long[1:]])

    if len(words) > 1 and words[0] in leading:
        return opening_with(leading[words[0]])
    # Only a qualifier may follow a type that ends a street: Stationsweg Oost.
    last = len(words) - 1 - (len(words) > 1 and long[-1] in address_words("qualifier"))
    if last > 0 and words[last] in trailing:
        kind = trailing[words[last]]
        return long[:last] + long[last + 1 :], kind, " ".join([*long[:last], kind, *long[last + 1 :]])
    if words and (joined := _joined_type().fullmatch(words[last])):
        stem, kind = joined[1], trailing[joined[2]]
        before, after = long[:last], long[last + 1 :]
        return [*before, stem, *after], kind, " ".join([*before, stem + kind, *after])
    if len(words) > 1 and words[0] in trailing:  # Straße des 17. Juni
        return opening_with(trailing[words[0]])
    return long, "", " ".join(long)


def _telling_words(long: list[str]) -> list[str]:
    """Without particles, the endings of ordinals or the year of a date, and with Roman numerals as digits."""
    words, name = " ".join(long).split(), list[str]()
    for place, word in enumerate(words):
        is_last, after_number = place == len(words) - 1, place > 0 and words[place - 1].isdecimal()
        is_year = _YEAR.fullmatch(word) and any(map(str.isdecimal, name))
        is_ending = after_number and word in address_words("ordinal_ending")
        if is_year or is_ending or (word in address_words("particle") and not is_last):
            continue
        if (len(word) > 1 or (is_last and name)) and (roman := _ROMAN.fullmatch(word)):
            word = str(10 * len(roman[1]) + _ROMAN_UNITS.index(roman[2]))
        name.append(word)
    return name


def _respelt(name: str) -> str:
    """With one spelling of a letter that has two: ö and oe."""
    for spelling, kept in address_words("spelling").items():
        name = name.replace(spelling, kept)
    return name


@by_reading()
def _joined_type() -> re.Pattern[str]:
    return re.compile(f"(.{{2,}}?)({'|'.join(address_words('joined_type')) or '(?!)'})")

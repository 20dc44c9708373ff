"""Standard forms of house numbers, flats and boxes, and of the numbers and letters that are left over."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntFlag
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints
from workbench.core.coded import Coded, join_sparse, map_where, share
from workbench.locales import Locale, by_reading
from workbench.parsing.addresses.vocabulary import glued_flat_words, words_of_kinds
from workbench.parsing.text.folding import plain_words
from workbench.parsing.text.words import StandardForms, address_words

_IDLE_IN_NUMBER = re.compile(r"(?<!\d)0+(?=\d)|-(?!\d)")
_BETWEEN_NUMBERS = re.compile(r"(?<=\d) ?[-/] ?(?=\d)")


class Use(IntFlag):
    """What the words of a flat say that it is. "Unit 4" and "#4" say neither."""

    OFFICE = 1
    DWELLING = 2


@dataclass(frozen=True)
class Units:
    """The parts of a flat, outermost first."""

    block: Coded
    flat: Coded
    room: Coded
    use: Ints  # bits of `Use`

    @property
    def whole(self) -> Coded:
        return join_sparse([self.block, self.flat, self.room], "/")


@dataclass(frozen=True)
class DoorForms:
    """How a grammar puts doors in standard form."""

    premise: Callable[[str], str]
    flats: Callable[[Coded], Coded]


def english_forms(locale: Locale) -> DoorForms:
    standard_flat = partial(_standard_flat, own_word=locale.address.flat_word)
    return DoorForms(_standard_premise, lambda typed: typed.map(standard_flat))


def parse_doors(
    block: Coded, flats: Sequence[Coded], premise: Coded, locale: Locale, forms: DoorForms
) -> tuple[Units, Coded]:
    """The flat and the house number. Of `flats`, a row's first is its flat, and the next that differs is a room."""
    use = np.zeros(len(premise), np.uint8)
    standard = []
    for typed in (one.compact() for one in (block, *flats)):
        if len(typed.values) > 1:
            use |= np.array([_use_of(text) for text in typed.values.to_pylist()], np.uint8).take(typed.codes)
        standard.append(forms.flats(typed))
    block, flat, *others = share(standard)
    room = Coded(np.zeros(len(flat), np.int32), flat.values)
    for other, typed in zip(others, standard[2:], strict=True):
        if len(typed.values) > 1:
            flat = Coded(np.where(flat.codes, flat.codes, other.codes), flat.values)
            room = Coded(np.where(room.codes, room.codes, other.codes * (other.codes != flat.codes)), flat.values)
    flat, premise = _split_slashed(flat, _standardised(premise, forms.premise), locale)
    return Units(block, flat, room, use), premise


def standard_boxes(typed: Coded) -> Coded:
    return _standardised(typed, _standard_box)


def _standard_box(box: str) -> str:
    """A box's number or letters, without words such as PO Box, and after any series that is numbered apart."""
    words = re.findall(r"\d+|[^\W\d]+", plain_words(box.removesuffix(".0").replace(".", "")))
    marks = [place for place, word in enumerate(words, 1) if word in _box_words()]
    series = [address_words("box_series")[word] for word in words if word in address_words("box_series")]
    number = [word for word in words[max(marks, default=0) :] if word not in address_words("box_series")]
    return standard_number("".join([*series[:1], *number]))


@by_reading()
def _box_words() -> set[str]:
    """With the words of phrases, such as Casella Postale, but not their initials."""
    words = {word for form in words_of_kinds("box", "box_prefix", "number_word") for word in form.split()}
    return {word for word in words if len(word) > 1}


def standard_box_route(route: str) -> str:
    """RR 2, for Rural Route #2. Beside a box, a plain route is a rural one: the first that the language lists."""
    *words, number = route.replace("#", "").split() or [""]
    kinds = address_words("box_route")
    return f"{kinds.get(words[0], next(iter(kinds)))} {standard_number(number)}" if words else number


def codes_in(text: str, language_is_known: bool) -> str:
    """A unit's code or, of other text, the words that hold a digit and a last word that is one letter.

    In an unknown language any word beside those may say which door it is, so all are kept.
    """
    words = text.split()
    if words and all(word in _flat_forms() or len(word) == 1 or any(map(str.isdecimal, word)) for word in words):
        return _standard_flat(text)
    last = [word for word in words[-1:] if len(word) == 1]
    codes = [word for word in words if word in last or any(map(str.isdecimal, word))]
    return " ".join(filter(None, map(_standard_flat, codes if language_is_known or not codes else words)))


def _standardised(typed: Coded, change: Callable[[str], str]) -> Coded:
    """With `change` made to all but plain numbers. Blank for 0, which is no door's number."""
    typed = typed.compact()
    odd = pc.or_(pc.invert(pc.ascii_is_decimal(typed.values)), pc.starts_with(typed.values, "0"))
    values = map_where(typed.values, odd, change)
    return typed.recode(pc.if_else(pc.equal(values, "0"), "", values))


def _standard_premise(number: str) -> str:
    """One is 1, and 14 and 16 is 14-16."""
    forms = address_words("cardinal") | dict.fromkeys(address_words("conjunction"), "-")
    return standard_number("".join(forms.get(word, word) for word in number.split()))


def standard_number(number: str) -> str:
    """Without spaces, leading zeros or a hyphen before a letter: 014-A is 14A."""
    return _IDLE_IN_NUMBER.sub("", number.replace(" ", ""))


def _standard_flat(flat: str, own_word: str | None = None) -> str:
    """A flat's code without words such as Flat, and with a slash between numbers: 2-1 is 2/1, and 4-B is 4B."""
    parts = [_flat_words(part) for part in _BETWEEN_NUMBERS.split(flat)]
    if own_word and parts[0][1:] and re.fullmatch(own_word, parts[0][0]):
        del parts[0][0]
    forms = _flat_forms()
    code = "/".join(filter(None, (standard_number("".join(forms.get(w, w) for w in part)) for part in parts)))
    # Floor 3 is the 3rd floor, and not flat 3.
    return _ordinals().get(code, code) if parts[0] and parts[0][0] in address_words("floor") else code


def _flat_words(text: str) -> list[str]:
    return plain_words(text.replace("#", " ")).split()


@by_reading()
def _flat_forms() -> StandardForms:
    """Each word's part in a flat's code, which is nothing for a word such as Flat."""
    idle = [*words_of_kinds("flat", "floor", "block", "weak_unit", "number_word"), *glued_flat_words()]
    initials = {standard: form for form, standard in address_words("direction").items() if len(form) == 1}
    joints = dict.fromkeys(address_words("conjunction"), "/")
    return initials | joints | words_of_kinds("ordinal", "cardinal", "storey", "storey_code") | dict.fromkeys(idle, "")


@by_reading()
def _ordinals() -> StandardForms:
    return {re.sub(r"\D", "", ordinal): ordinal for ordinal in address_words("ordinal").values()}


def _use_of(flat: str) -> int:
    words = {glued_flat_words().get(word, word) for word in _flat_words(flat)}
    office = not words.isdisjoint(address_words("office"))
    return Use.OFFICE * office | Use.DWELLING * (not words.isdisjoint(_dwelling_words()))


@by_reading()
def _dwelling_words() -> set[str]:
    return words_of_kinds("dwelling", "storey", "storey_code").keys() - address_words("ordinal").keys()


def _split_slashed(flat: Coded, premise: Coded, locale: Locale) -> tuple[Coded, Coded]:
    """The flat and the house number, where the locale writes the two as one: 3/1."""
    if not locale.address.slash:
        return flat, premise
    flat_first = locale.address.slash == "flat/number"
    if locale.address.hyphen_is_slash:
        premise = premise.map(partial(re.sub, r"^(\w+)-(?=\d)", r"\1/"))
    if flat_first:  # Unit 3/14 George Street
        both = flat.where(_has_slash) & ~premise.filled
        flat, premise = flat.only(~both), premise.otherwise(flat.only(both))
    slashed = premise.only(premise.where(_has_slash))
    left, right = (slashed.map(partial(re.sub, other_side, "")) for other_side in ("/.*", "^[^/]*/"))
    own_flat, own_premise = (left, right) if flat_first else (right, left)
    return flat.otherwise(own_flat), own_premise.otherwise(premise)


def _has_slash(values: pa.Array) -> pa.Array:
    return pc.match_substring(values, "/")

"""Sorts pieces of mail into kinds that are worded alike, and words each kind once."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import (
    Ints,
    Mask,
    first_alike,
    first_of_each,
    number_rows,
    offsets_of,
    order_by,
    run_starts,
    spans,
    to_numpy,
)
from workbench.core.coded import Coded, matching_among, strings
from workbench.export.greetings.copies import PrintedNames
from workbench.export.greetings.languages import Languages
from workbench.export.greetings.reading import Form
from workbench.export.greetings.templates import filled
from workbench.export.greetings.typed import packed
from workbench.export.greetings.wording import Brevity, Person, Wording
from workbench.export.greetings.words import key_of, keys_of
from workbench.export.job import FinishedJob
from workbench.locales import Greetings, greetings_in_use
from workbench.locales.greetings import Gender
from workbench.parsing.names.forenames import KNOWN_BIRTHS, census, genders
from workbench.parsing.names.parse import title_genders
from workbench.parsing.text.folding import squeeze
from workbench.parsing.text.words import WordList, name_words

_GENDERS: tuple[Gender, ...] = ("either", "male", "female")  # by the parser's numbers
_INITIAL_ALONE = r"^\pL\.?$"


class Pieces:
    def __init__(self, job: FinishedJob, names: PrintedNames, languages: Languages) -> None:
        self._job, self._languages = job, languages
        self._names, household = _by_household(names)
        names, count = self._names, len(languages.of_piece)
        self._offsets = offsets_of(np.bincount(names.piece, minlength=count))
        self._title = names.title.compact()
        gender, misnamed = self._genders()
        self._facts = {
            "has_given": names.given.filled,
            "has_called": names.called.filled & ~misnamed & ~_namesakes(names, household),
            "has_surname": names.surname.filled,
            "has_full_surname": names.surname.filled & ~names.surname.where(_is_an_initial),
            "has_suffix": names.suffix.filled,
            "has_tail": names.tail.filled,
            "typed_with_last": names.is_partner & ~run_starts(names.row),
        }
        self._household, self._gender = household, gender
        person = number_rows([self._title.codes, household, gender, names.form, packed(self._facts.values())])
        self._kind = number_rows([_number_runs(self._offsets, person), languages.of_piece])

    def worded(self, chosen: Ints, brevity: Brevity, word: Callable[[Wording, Greetings], str]) -> pa.Array:
        """The text of the chosen pieces. `word` gives a template."""
        kind = number_rows([self._kind.take(chosen)])
        templates = []
        for piece in chosen[first_of_each(kind)].tolist():
            greetings = self._languages.greetings[self._languages.of_piece[piece]]
            start, end = self._offsets[piece : piece + 2].tolist()
            templates.append(
                word(Wording(greetings, [self._person(at, at - start) for at in range(start, end)], brevity), greetings)
            )
        return filled(templates, kind, self._offsets.take(chosen), self._part, len(self._names))

    def _person(self, at: int, place: int) -> Person:
        title, spoken, _ = self._titles[self._title.codes[at]]
        facts = {name: bool(fact[at]) for name, fact in self._facts.items()}
        form = Form(self._names.form[at])
        return Person(place, int(self._household[at]), title, spoken, _GENDERS[self._gender[at]], form, **facts)

    @cached_property
    def _titles(self) -> list[tuple[tuple[str, ...], tuple[str, ...], int]]:
        """Each title's words, those of them that are known, and its gender."""
        by_title = title_genders(WordList.edited("titles", self._job.settings.words))
        known, found = by_title.keys() | name_words("rank_word").keys(), []
        no_title = keys_of(*(one.words.no_name for one in greetings_in_use())) - known
        for title in self._title.values.to_pylist():
            words = tuple(word for word in title.split() if key_of(word) not in no_title)
            keys = [key_of(word) for word in words]
            spoken = tuple(word for word, key in zip(words, keys, strict=True) if key in known)
            found.append(
                (words, spoken * (not by_title.keys().isdisjoint(keys)), next(filter(None, map(by_title.get, keys)), 0))
            )
        return found

    def _genders(self) -> tuple[Ints, Mask]:
        """Each person's gender where it is sure; and whose forename is of the other one, as in Mrs John Smith."""
        names, settings, parsed = self._names, self._job.settings, self._job.fields.parsed.names
        stated = self._title.look_up(np.array([gender for _, _, gender in self._titles], np.int8))
        in_row = parsed.stated_gender.take(names.row) * ~names.is_partner
        if settings.names.default_gender != "unknown":  # which is a guess
            in_row *= in_row != _GENDERS.index(settings.names.default_gender)
        called = names.called.compact()
        keys = squeeze(called.values)
        unsure = pc.is_in(keys, strings(keys_of(*(one.words.either_gender for one in greetings_in_use()))))
        is_sure = (census().births_of(keys) >= KNOWN_BIRTHS) & ~to_numpy(unsure)
        implied = called.look_up(genders(keys, WordList.edited("equivalents", settings.words)) * is_sure)
        misnamed = parsed.titled_as_wife.take(names.row) & ~names.is_partner & (implied == _GENDERS.index("male"))
        stated += in_row * (stated == 0)
        return stated + implied * (stated == 0), misnamed

    def _part(self, part: str, used: Mask) -> Coded:
        names = self._names
        if part.startswith("capital_"):
            plain = self._part(part.removeprefix("capital_"), used)
            first, rest = (pc.utf8_slice_codeunits(plain.values, *ends) for ends in ((0, 1), (1,)))
            return Coded(plain.codes, pc.binary_join_element_wise(pc.utf8_upper(first), rest, ""))
        if part == "before_surname":
            return _either(names.before_surname, names.called)
        if part == "first_surname":
            return _either(names.first_surname, names.surname)
        if part == "initials":
            return names.given.only(used).map(lambda given: " ".join(word[0].upper() for word in given.split()))
        if part == "tail":
            return names.tail.map(lambda tail: tail if tail.startswith(",") or not tail else f" {tail}")
        column: Coded = getattr(names, part)
        return column


def _either(few: Coded, rest: Coded) -> Coded:
    """As `otherwise`, without the cost of finding the values that they share."""
    codes = np.where(few.filled, few.codes + len(rest.values), rest.codes)
    return Coded(codes, pa.concat_arrays([rest.values, few.values]))


def _is_an_initial(names: pa.Array) -> pa.Array:
    short = pc.less_equal(pc.utf8_length(names), len("J."))
    return matching_among(names, short, _INITIAL_ALONE)


def _namesakes(names: PrintedNames, household: Ints) -> Mask:
    """Those whose forename does not tell them from someone before them: John Hale Sr, after John Hale Jr."""
    shared, found = names.shared, np.zeros(len(names), bool)
    first = first_alike([names.piece[shared], household[shared], names.called.codes[shared]])
    found[shared] = first != np.arange(len(shared))
    return found


def _by_household(names: PrintedNames) -> tuple[PrintedNames, Ints]:
    """With those of a piece who share a surname side by side; and the number of each one's surname in its piece."""
    shared = names.shared
    surname = names.surname.take(shared).compact()
    key = surname.recode(squeeze(surname.values)).codes
    household = number_rows([names.piece[shared], np.where(key, key, len(surname.values) + np.arange(len(key)))])
    opener = first_of_each(household)[household]
    order, moved = np.arange(len(names)), order_by([opener])
    order[shared] = shared[moved]
    count, number = np.cumsum(run_starts(opener[moved])), np.zeros(len(names), np.int32)
    number[shared] = count - np.maximum.accumulate(count * run_starts(names.piece[shared]))
    return names if np.array_equal(moved, np.arange(len(moved))) else names.take(order), number


def _number_runs(offsets: Ints, values: Ints) -> Ints:
    """A number for each run, which equal runs share."""
    lengths = np.diff(offsets)
    numbers = (np.append(values, [0]).take(offsets[:-1]) + 1) * (lengths > 0)
    long = np.flatnonzero(lengths > 1)
    data = values.astype(np.int32).take(spans(offsets[long], lengths[long]))
    bounds = (offsets_of(lengths[long]) * data.itemsize).astype(np.int32)
    runs = pa.BinaryArray.from_buffers(pa.binary(), len(long), [None, pa.py_buffer(bounds), pa.py_buffer(data)])
    numbers[long] = to_numpy(runs.dictionary_encode().indices) + values.max(initial=0) + 2
    return numbers

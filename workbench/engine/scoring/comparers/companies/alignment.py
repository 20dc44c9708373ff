"""Pairs off the words of two names, in any order, and finds which are left over."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from workbench.core.arrays import Floats, Ints, Mask, flags_at, offsets_of, spans, to_numpy
from workbench.core.coded import Coded
from workbench.core.matching import Part
from workbench.core.pairwise import once_each
from workbench.core.switches import Switch
from workbench.engine.scoring.comparers.companies import tuning
from workbench.engine.scoring.comparers.companies.columns import CompanyColumns
from workbench.engine.scoring.comparers.companies.words import word_parts
from workbench.parsing.companies.vocabulary import ORDINARY, Kind, misspelt_kinds
from workbench.parsing.text.words import company_words


class Alignment:
    """The words of some pairs of filled names, end to end: those of every left name, then those of every right one.

    An *entry* is a position in them. A *side* is one name of one pair.
    """

    def __init__(self, columns: CompanyColumns, left: Ints, right: Ints) -> None:
        self.columns, self.pair_count, self.names = columns, len(left), np.concatenate([left, right])
        self.counts = columns.word_count.take(self.names)
        self.offsets = offsets_of(self.counts)
        self.side = np.repeat(np.arange(len(self.names)), self.counts)
        self.pair = self.side % self.pair_count
        self.place = np.arange(len(self.side)) - self.offsets.take(self.side)
        self.following = self.counts.take(self.side) - self.place - 1  # how many words come after the entry
        self.word = columns.words_of(self.names)
        last = self.offsets[1:] - 1
        read_as = self.word.copy()
        read_as[last] = columns.known.completed.take(self.word[last])
        self.kinds, self.bits = columns.known.kinds.take(read_as), columns.word_bits.take(read_as)
        self.like_a_sole_occupant = columns.like_a_sole_occupant.take(read_as)
        self.cut_short = np.zeros(len(self.names), bool)  # by side

        one, other = self.against(np.arange(self.offsets[self.pair_count]))
        stem, sense = columns.known.stem.codes.take(read_as), columns.known.sense.codes.take(read_as)
        equal = self.word.take(one) == self.word.take(other)
        self.same_stem = self._flags(one, other, equal | (stem.take(one) == stem.take(other)))
        # Before another body's word, a synonym is no longer one: a Hospital Association is not a Medical Association.
        modifier = self.has(Kind.BODY) & self.before(self.has(Kind.BODY) & ~self.like_a_sole_occupant)
        synonyms = (sense.take(one) == sense.take(other)) & ~(modifier.take(one) & modifier.take(other))
        self.paired = self.same_stem | self._flags(one, other, synonyms)
        as_typed = columns.known.sense.codes.take(self.word)
        self.same_sense = self._flags(one, other, as_typed.take(one) == as_typed.take(other))
        self.spelt_out = self.paired.copy()  # paired with a whole word, and not just an initial
        self.acronym = np.zeros(len(self.word), bool)  # stands for several of the other name's words
        self.doubtful = np.zeros(len(self.word), bool)
        for switch, pair_off in _STEPS:
            if switch.on:
                pair_off(self)

    def against(self, entries: Ints) -> tuple[Ints, Ints]:
        """Each of these entries with each entry of the opposite name."""
        opposite = self.opposite(self.side.take(entries))
        counts = self.counts.take(opposite)
        return np.repeat(entries, counts), spans(self.offsets.take(opposite), counts)

    def opposite(self, sides: Ints) -> Ints:
        opposite: Ints = (sides + self.pair_count) % len(self.names)
        return opposite

    def unpaired_against_unpaired(self, chosen: Mask) -> tuple[Ints, Ints]:
        """`against`, for the chosen entries, where neither word has been paired."""
        one, other = self.against(np.flatnonzero(chosen & ~self.paired))
        free = ~self.paired.take(other)
        return one.compress(free), other.compress(free)

    def pair_off(self, *entries: Ints, spelt_out: bool = True) -> None:
        for some in entries:
            self.paired[some] = True
            self.spelt_out[some] |= spelt_out

    def has(self, kind: Kind) -> Mask:
        has: Mask = self.kinds & kind != 0
        return has

    def by_side(self, entries: Mask) -> Mask:
        """Whether each name has any of these entries: a row for the left names, and a row for the right."""
        return flags_at(self.side.compress(entries), len(self.names)).reshape(2, -1)

    def in_either(self, entries: Mask) -> Mask:
        """By pair."""
        return flags_at(self.pair.compress(entries), self.pair_count)

    def in_both(self, entries: Mask) -> Mask:
        """By pair."""
        both: Mask = np.logical_and(*self.by_side(entries))
        return both

    def own_has(self, entries: Mask) -> Mask:
        """For each entry, whether its name has any of these."""
        return self.by_side(entries).reshape(-1).take(self.side)

    def opposite_has(self, entries: Mask) -> Mask:
        """For each entry, whether the other name of its pair has any of these."""
        return self.by_side(entries)[::-1].reshape(-1).take(self.side)

    def total(self, amounts: Floats) -> Floats:
        """By side."""
        return np.bincount(self.side, amounts, len(self.names)).reshape(2, -1)

    def after(self, entries: Mask) -> Mask:
        """The entries that come later in their name than one of these."""
        before = offsets_of(entries)
        later: Mask = before[:-1] > before.take(self.offsets[:-1]).take(self.side)
        return later

    def before(self, entries: Mask) -> Mask:
        """The entries that come earlier in their name than one of these."""
        before = offsets_of(entries)
        earlier: Mask = before[1:] < before.take(self.offsets[1:]).take(self.side)
        return earlier

    @cached_property
    def length(self) -> Ints:
        return self.columns.words.length.take(self.word)

    @cached_property
    def initial(self) -> Ints:
        return self.columns.words.initial.take(self.word)

    def _flags(self, one: Ints, other: Ints, chosen: Mask) -> Mask:
        return flags_at(np.concatenate([one.compress(chosen), other.compress(chosen)]), len(self.word))


def alike_words(words: Alignment) -> None:
    """Slips, sound-alikes and abbreviations."""
    one, other = words.unpaired_against_unpaired(words.side < words.pair_count)
    parts = once_each(lambda x, y: word_parts(words.columns, x, y), words.word.take(one), words.word.take(other))
    words.pair_off(one[parts <= Part.CONTAINS], other[parts <= Part.CONTAINS])
    words.doubtful[one[parts == Part.DOUBTFUL]] = words.doubtful[other[parts == Part.DOUBTFUL]] = True


def run_together(words: Alignment) -> None:
    """Lifebrite and Life Brite."""
    whole, first = words.against(np.flatnonzero(~words.same_stem))
    fits = (words.following.take(first) > 0) & (words.initial.take(whole) == words.initial.take(first))
    whole, first = whole[fits], first[fits]
    fits = words.length[whole] == words.length[first] + words.length[first + 1]
    whole, first = whole[fits], first[fits]
    text, head, tail = (words.columns.words.values.take(words.word[one]) for one in (whole, first, first + 1))
    fits = to_numpy(pc.equal(text, pc.binary_join_element_wise(head, tail, "")))
    words.pair_off(whole[fits], first[fits], first[fits] + 1)


def cut_at_a_width(words: Alignment) -> None:
    """A long name that stops in the middle of a word, as in a field of fixed width."""
    columns = words.columns
    long = columns.whole_names.length.take(columns.squeezed.take(words.names)) >= tuning.SHORTEST_CUT_NAME
    last, other = words.against(words.offsets[1:][long & (words.counts > 1)] - 1)
    fits = (words.length[last] < words.length[other]) & (words.initial[last] == words.initial[other])
    fits &= (words.place[other] > 0) & words.paired[last - 1] & words.paired[other - 1] & ~words.same_stem[other]
    fits &= columns.known.kinds[words.word[last]] & (Kind.BODY | Kind.TRADE | Kind.NUMBER) == 0
    last, other = last[fits], other[fits]
    fits = columns.words.begins(words.word[last], words.word[other], shortest=1)
    words.pair_off(last[fits], other[fits])
    words.cut_short[words.side[last[fits]]] = True


def initials_of_some_words(words: Alignment) -> None:
    """UH and University Hospitals; BoA and Bank of America."""
    short = (words.length > 1) & (words.length <= tuning.LONGEST_ACRONYM) & ~words.paired & ~words.has(Kind.NUMBER)
    letters, first = words.against(np.flatnonzero(short))
    fits = (words.initial[letters] == words.initial[first]) & (words.following[first] > 0)
    letters, first = letters[fits], first[fits]
    spelling = words.columns.spelling[words.word[letters]]
    noise = [ord(word[0]) for word in company_words("noise")]
    used, fits = np.ones(len(first), np.intp), np.ones(len(first), bool)
    for letter in spelling.T[1 : tuning.LONGEST_ACRONYM]:
        spelt = (used <= words.following[first]) & (letter == words.initial.take(first + used, mode="clip"))
        fits &= spelt | (letter == 0) | np.isin(letter, noise)
        used += spelt
    # Two letters may be anyone's, unless they stand for words that the other name lacks.
    fits &= (used > 2) | ((used == 2) & ~words.same_stem[first] & ~words.same_stem.take(first + 1, mode="clip"))
    words.pair_off(letters[fits], spans(first[fits], used[fits]), spelt_out=False)
    words.acronym[letters[fits & (used >= tuning.SHORTEST_ACRONYM_ANYWHERE)]] = True


def initial_of_a_word(words: Alignment) -> None:
    """J Hale and John Hale; C of E and Church of England."""
    letter, other = words.unpaired_against_unpaired(words.has(Kind.LETTER))
    fits = (words.initial[letter] == words.initial[other]) & ~words.has(Kind.OFFSHOOT)[other]
    fits &= words.has(Kind.FORENAME)[other] | (words.has(ORDINARY)[other] & (words.place[letter] == words.place[other]))
    words.pair_off(letter[fits], other[fits], spelt_out=False)


def misspelt_known_words(words: Alignment) -> None:
    """Limted is still a legal form, and Auxilary another body."""
    unknown = np.flatnonzero(~words.paired & (words.kinds == 0))
    spellings = Coded(words.word.take(unknown), words.columns.words.values).compact()
    words.kinds[unknown] = misspelt_kinds(spellings.values).take(spellings.codes)


_STEPS: list[tuple[Switch, Callable[[Alignment], None]]] = [
    (Switch(f"company_alignment.{step.__name__}"), step)
    for step in (
        alike_words,
        run_together,
        cut_at_a_width,
        initials_of_some_words,
        initial_of_a_word,
        misspelt_known_words,
    )
]

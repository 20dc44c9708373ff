"""Compares two given names: initials, short forms, spellings and typos."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, offsets_of, spans, to_numpy
from workbench.core.coded import Coded, map_where, strings
from workbench.core.matching import Part
from workbench.core.store.pageable import pageable
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.graded import among, once_each, same
from workbench.engine.scoring.comparers.text import Spellings, plain_parts
from workbench.parsing.names.forenames import KNOWN_BIRTHS, census, equivalents
from workbench.parsing.text.phonetics import spelling_key
from workbench.parsing.text.words import WordList
from workbench.settings.schema import Settings

_SIMILAR_INITIALS = ("MN", "SF", "GJ")
# A known name is still taken for a typo of one that is this many times commoner, unless it is common itself.
_TYPO_RATIO, _NEVER_A_TYPO = 60, 10_000
_COMMONER_IN_THE_LIST = 20
_WELL_KNOWN = 5000  # births


class FormalNames:
    """For each word, the formal names that it stands for."""

    def __init__(self, words: Spellings, table: dict[str, frozenset[str]], settings: Settings) -> None:
        forms = [(form, formal) for form, formals in table.items() for formal in sorted(formals)]
        code = to_numpy(pc.index_in(strings(form for form, _ in forms), words.values).fill_null(0))
        order = np.argsort(code, kind="stable")[np.count_nonzero(code == 0) :]
        self._count = np.bincount(code[order], minlength=len(words.values))
        self._start = offsets_of(self._count)
        # Formal names are numbered after the words, so that one `Spellings` holds both.
        formal = Coded.of(strings(formal for _, formal in forms))
        joint = Coded.of(pa.concat_arrays([words.values, formal.values]))
        formal_codes = joint.codes[len(words.values) :][formal.codes]
        self._formal = formal_codes[order]
        self._spellings = Spellings(joint.values, settings.compare)
        self._initial = self._spellings.initial
        self._form_initials = _bit(self._initial)
        np.bitwise_or.at(self._form_initials, formal_codes, _bit(np.array([ord(form[0]) for form, _ in forms], int)))

        # A bit for each formal name, and for the word itself: words with no bit in common share nothing.
        self.bits = _bit(np.arange(len(words.values)))
        np.bitwise_or.at(self.bits, code[order], _bit(self._formal))

    def listed(self, codes: Ints) -> Mask:
        listed: Mask = self._count[codes] > 0
        return listed

    def is_formal_of(self, form: Ints, other: Ints) -> Mask:
        pair, formal = self._expand(form)
        return _any(pair, formal == other[pair], len(form))

    def share_formal(self, left: Ints, right: Ints) -> Mask:
        pair, formal = self._expand(left)
        return _any(pair, self.is_formal_of(right[pair], formal), len(left))

    def near_formal_of(self, form: Ints, other: Ints) -> Mask:
        pair, formal = self._expand(form)
        return _any(pair, self._spellings.typo(formal, other[pair]), len(form))

    def has_initial(self, name: Ints, initial: Ints) -> Mask:
        """Whether any form of the name starts with the initial: B for Rebecca, R for Becky."""
        pair, formal = self._expand(name)
        return _any(pair, self._form_initials[formal] & _bit(self._initial[initial[pair]]) != 0, len(name))

    def _expand(self, codes: Ints) -> tuple[Ints, Ints]:
        counts = self._count.take(codes)
        return np.repeat(np.arange(len(codes)), counts), self._formal.take(spans(self._start.take(codes), counts))


@pageable
class ForenameComparer:
    def __init__(self, fields: Fields, words: Spellings, settings: Settings) -> None:
        self._words, self._options = words, settings.names
        self.initial = words.initial
        self.is_initial = (words.length == 1) & (self.initial < 0x700)  # a lone ideograph is a whole name
        self._sound = fields.name_sounds(forenames=True).codes
        changes = settings.words.equivalents
        tables = equivalents(WordList("equivalents", changes.add, changes.remove))
        use = settings.names.use_equivalents
        self._formal = FormalNames(words, tables.stands_for if use else {}, settings)
        self._old_formal = FormalNames(words, tables.may_stand_for if use else {}, settings)
        self._formal_bits = self._formal.bits | self._old_formal.bits
        every = np.arange(len(words.values))
        self._short = self._formal.listed(every) & ~self._formal.is_formal_of(every, every)
        self._rows = fields.parsed.names.forename.counts()
        self.births, self.gender = census().look_up(words.values)
        self.known = self.births >= KNOWN_BIRTHS
        method = settings.compare.forename_phonetic
        by_sound = (settings.compare.phonetic if method == "same" else method) != "none"
        self._spelling = Coded.of(map_where(words.values, pc.and_(self.births > 0, by_sound), spelling_key)).codes
        self._ends_in_a = to_numpy(pc.is_in(pc.utf8_slice_codeunits(words.values, -1), strings("AАΑה")))

    def may_agree(self, left: Ints, right: Ints) -> Mask:
        """True wherever `parts` is not UNEQUAL; at the cost of integer tests only."""
        words, known, short = self._words, self.known, self._short
        left, right = left.astype(np.intp), right.astype(np.intp)  # once, rather than in every look-up
        hopeful: Mask = (words.length.take(left) <= 1) | (words.length.take(right) <= 1)
        hopeful |= (self._formal_bits.take(left) & self._formal_bits.take(right) != 0) | words.may_be_typo(left, right)
        hopeful |= same(self._spelling, left, right) | same(self._sound, left, right)
        rare_left, rare_right = ~known.take(left), ~known.take(right)
        hopeful |= (rare_left & short.take(right)) | (rare_right & short.take(left))
        one, other = words.letters.take(left), words.letters.take(right)
        common = one & other
        hopeful |= (rare_left | rare_right) & ((common == one) | (common == other))
        return hopeful

    def parts(self, left: Ints, right: Ints) -> Ints:
        parts = plain_parts(left, right)
        unequal = parts == Part.UNEQUAL
        initials = self.is_initial.take(left) | self.is_initial.take(right)
        for chosen, compare in (
            (unequal & initials, self._with_initial),
            (among(unequal & ~initials, self.may_agree, left, right), self._whole),
        ):
            places = np.flatnonzero(chosen)
            parts[places] = once_each(compare, left[places], right[places])
        return parts

    def excuses(self, left: Ints, right: Ints) -> Mask:
        """Forms that may both stand for one name, though they do not match each other: W and Bill, Jhon and Joh."""
        initials = self.is_initial[left] | self.is_initial[right]
        garbled = ~initials & ~(self.known[left] & self.known[right])
        spellings = same(self._sound, left, right) & (
            np.minimum(self._words.length[left], self._words.length[right]) > 5
        )
        garbled |= spellings & (np.minimum(self.births[left], self.births[right]) < _TYPO_RATIO * KNOWN_BIRTHS)
        # Harjit and Harjot are two names. So could Agela and Angla be, were both not slips of a common one.
        rare = garbled & (np.maximum(self.births[left], self.births[right]) < _WELL_KNOWN)
        two_names = among(rare, lambda x, y: self.parts(x, y) == Part.DOUBTFUL, left, right)
        garbled &= ~two_names | among(two_names, self._slips_of_common_names, left, right)
        excused = among(garbled, self._words.garbled, left, right)
        first, second = self.initial[left], self.initial[right]
        hard_c = (np.minimum(first, second) == ord("C")) & (np.maximum(first, second) == ord("K"))
        excused |= hard_c & (self.is_initial[left] != self.is_initial[right])
        return excused | among(initials, self._initial_of_equivalent, left, right)

    def plainly_differ(self, left: Ints, right: Ints) -> Mask:
        """Two known names with nothing in common, for which there is no excuse."""
        both_known = self.known.take(left) & self.known.take(right)
        return both_known & ~among(both_known, self.may_agree, left, right)

    def _slips_of_common_names(self, left: Ints, right: Ints) -> Mask:
        names, place = np.unique([left, right], return_inverse=True)
        common = np.flatnonzero((self.births >= _WELL_KNOWN) & (self._rows > 0))
        near = self._words.typo(np.repeat(names, len(common)), np.tile(common, len(names)))
        slips = np.count_nonzero(near.reshape(len(names), len(common)), axis=1)
        both: Mask = np.logical_and(*slips[place.reshape(2, -1)])
        return both

    def _with_initial(self, left: Ints, right: Ints) -> Ints:
        first, second = self.initial[left], self.initial[right]
        similar = np.zeros(len(left), bool)
        if self._options.fuzzy_initials != "off":
            for one, other in (map(ord, letters) for letters in _SIMILAR_INITIALS):
                similar |= (first == one) & (second == other) | (first == other) & (second == one)
        if self._options.fuzzy_initials == "initials_only":
            similar &= self.is_initial[left] & self.is_initial[right]
        of_equivalent = among(
            np.full(len(left), self._options.initial_matches_equivalent), self._initial_of_equivalent, left, right
        )
        own = Part[self._options.initial_matches_forename.upper()]
        return np.select(
            [first == second, of_equivalent, similar], [own, Part.SOUNDS_EQUAL, Part.DOUBTFUL], Part.UNEQUAL
        )

    def _initial_of_equivalent(self, left: Ints, right: Ints) -> Mask:
        swap = self.is_initial[left]
        return self._formal.has_initial(np.where(swap, right, left), np.where(swap, left, right))

    def _whole(self, left: Ints, right: Ints) -> Ints:
        formal, old = self._formal, self._old_formal
        equivalent = formal.is_formal_of(left, right) | formal.is_formal_of(right, left)
        equivalent |= formal.share_formal(left, right)
        both_known = self.known[left] & self.known[right]
        fewer, more = (
            np.minimum(self.births[left], self.births[right]),
            np.maximum(self.births[left], self.births[right]),
        )
        distinct = both_known & ((fewer >= _NEVER_A_TYPO) | (more < fewer * _TYPO_RATIO))
        distinct |= self._may_be_two_names(left, right, rare=(more < _WELL_KNOWN) & ~self._one_is_common(left, right))
        fuzzy = ~both_known | self._options.fuzzy_forenames
        as_typed = fuzzy & (self._options.match_raw | ~(self._short[left] | self._short[right]))

        sounds = as_typed & np.where(distinct, same(self._spelling, left, right), same(self._sound, left, right))
        typo = among(as_typed, self._words.typo, left, right)
        typo |= among(~self.known[right] & self._short[left], formal.near_formal_of, left, right)
        typo |= among(~self.known[left] & self._short[right], formal.near_formal_of, right, left)
        cut_short = among(as_typed & ~both_known & ~distinct, lambda a, b: self._words.begins(a, b, 4), left, right)
        doubtful = typo | among(
            as_typed & ~typo & (np.maximum(self._words.length[left], self._words.length[right]) < 4),
            lambda a, b: self._words.within(a, b, 1),
            left,
            right,
        )
        doubtful |= fuzzy & (old.is_formal_of(left, right) | old.is_formal_of(right, left))
        return np.select(
            [equivalent | sounds, typo & ~distinct, cut_short, doubtful],
            [Part.SOUNDS_EQUAL, Part.APPROX, Part.CONTAINS, Part.DOUBTFUL],
            Part.UNEQUAL,
        )

    def _one_is_common(self, left: Ints, right: Ints) -> Mask:
        """In this list, whatever the census says: Kirsty, beside one Kiraty."""
        rows = self._rows[left], self._rows[right]
        common: Mask = np.maximum(*rows) >= _COMMONER_IN_THE_LIST * np.maximum(np.minimum(*rows), 1)
        return common

    def _may_be_two_names(self, left: Ints, right: Ints, rare: Mask) -> Mask:
        """The census knows few of the world's names: Rajesh and Ramesh, Oisin and Roisin, Amit and Amita."""
        words = self._words
        other_start = (words.initial[left] != words.initial[right]) & (words.letters[left] != words.letters[right])
        swap = words.length[left] > words.length[right]
        short, long = np.where(swap, right, left), np.where(swap, left, right)
        feminine = self._ends_in_a[long] & ~self._ends_in_a[short] & (words.length[long] > words.length[short])
        two: Mask = rare & (words.other_letter(left, right) | other_start) | feminine & (
            self.births[long] < _WELL_KNOWN
        )
        # Nor does it know other scripts, whose names are often short: محمد and محمود, מיכל and מיטל.
        unknown = words.foreign[left] & ~same(self._sound, left, right) & (rare | (words.length[short] < 5))
        return two | unknown


def _bit(initials: Ints) -> Ints:
    return np.uint64(1) << (initials % 64).astype(np.uint64)


def _any(pair: Ints, holds: Mask, count: int) -> Mask:
    found = np.zeros(count, bool)
    found[pair[holds]] = True
    return found

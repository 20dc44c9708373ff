"""Sums up what two names share and what each adds, from the kinds and positions of their words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workbench.core.arrays import Floats, Ints, Mask
from workbench.core.columnar import taken
from workbench.engine.scoring.comparers.companies import tuning
from workbench.engine.scoring.comparers.companies.alignment import Alignment
from workbench.engine.scoring.comparers.companies.columns import CompanyColumns
from workbench.engine.scoring.comparers.companies.rarity import bits_in_a_name
from workbench.parsing.companies.vocabulary import GENERIC, ORDINARY, Kind


@dataclass(frozen=True)
class Differences:
    """By pair. A word that the other name lacks is *left over*. It is *added* unless it could well be left out."""

    # What is shared
    shared_bits: Floats
    shares_a_sense: Mask  # some word is in both, if only as a synonym
    spelt_out: Mask  # some word is paired with more than an initial
    shares_a_name: Mask  # some paired word says which body it is, and not only what kind
    shares_distinctive: Mask  # and that word is rare, and not the rows' own place
    sole_occupants: Mask
    # What is not
    sides_left_over: Ints  # 0, 1 or 2
    sides_adding: Ints
    marked: Mask  # an added word makes an offshoot or a sibling
    rivals: Mask
    other_trades: Mask  # each name adds what it is or does
    only_doubtful: Mask  # the added words are like each other, but may be other words
    only_describing: Mask  # they say what the body is or does, after all of a name that does not
    only_brands: Mask  # they are proper names, or come first

    def take(self, places: Ints) -> "Differences":
        return taken(self, places)


def differences(columns: CompanyColumns, left: Ints, right: Ints, rows: tuple[Ints, Ints]) -> Differences:
    """Of pairs of filled names, which are those of these pairs of rows."""
    words = Alignment(columns, left, right)
    reading = _Reading(words, rows)
    added, naming = reading.added, reading.naming
    kind_of_work = words.has(Kind.BODY | Kind.TRADE)
    brand = (~words.has(ORDINARY) | ~words.after(words.paired & ~words.has(Kind.PLAIN))) & ~kind_of_work
    return Differences(
        shared_bits=words.total(bits_in_a_name(words.bits) * words.paired).min(axis=0),
        shares_a_sense=words.in_either(words.same_sense),
        spelt_out=words.in_both(words.spelt_out),
        shares_a_name=words.in_either(naming & words.spelt_out | words.acronym),
        shares_distinctive=words.in_either(
            naming & words.spelt_out & ~reading.local & (words.bits >= tuning.DISTINCTIVE_BITS)
        ),
        sole_occupants=reading.sole_occupants,
        sides_left_over=words.by_side(reading.left_over).sum(axis=0),
        sides_adding=words.by_side(added).sum(axis=0),
        marked=words.in_either(added & words.has(Kind.OFFSHOOT | Kind.QUALIFIER | Kind.NUMBER)),
        rivals=reading.rivals,
        other_trades=words.in_both(added & kind_of_work),
        only_doubtful=words.in_both(added) & ~words.in_either(added & ~words.doubtful),
        only_describing=~words.in_either(added & ~reading.describing),
        only_brands=~words.in_either(added & ~brand),
    )


class _Reading:
    """What each entry of an alignment does in its name."""

    def __init__(self, words: Alignment, rows: tuple[Ints, Ints]) -> None:
        self.words = words
        self.naming = words.paired & ~words.has(GENERIC)
        self.local = np.zeros(len(words.word), bool)  # a word of either row's address
        for places in words.columns.places:
            for some in rows:
                self.local |= places.hold(some.take(words.pair), words.word)
        beyond_cut = words.cut_short.take(words.opposite(words.side)) & ~words.before(words.paired)
        stray = words.has(Kind.STRAY) & ((words.place > 0) | ~words.opposite_has(~words.paired))
        self.left_over = ~words.paired & ~stray & ~(beyond_cut & ~words.has(Kind.OFFSHOOT))

    @cached_property
    def sole_occupants(self) -> Mask:
        """By pair. One name says so, and neither is a practice, or a body of another kind."""
        words = self.words
        other_kind = words.has(Kind.BODY) & ~words.has(Kind.SOLE_OCCUPANT) & ~words.has(Kind.WEAK_SOLE_OCCUPANT)
        return words.in_either(words.has(Kind.SOLE_OCCUPANT)) & ~words.in_either(
            words.has(Kind.PRACTICE | Kind.OFFSHOOT) & ~self.local
            | other_kind & ~words.before(words.has(Kind.SOLE_OCCUPANT))
        )

    @cached_property
    def added(self) -> Mask:
        words = self.words
        sole = self.sole_occupants.take(words.pair)
        # Two registered names are each exact, so there even a vague word tells two companies apart.
        registered = np.logical_and(*words.columns.parsed.registered.take(words.names).reshape(2, -1))
        idle = words.has(Kind.PLAIN) | (words.has(Kind.VAGUE) & (sole | ~registered.take(words.pair)))
        idle |= sole & words.has(Kind.SOLE_OCCUPANT | Kind.WEAK_SOLE_OCCUPANT)
        telling = self.left_over & (~idle | words.has(Kind.LETTER))
        # A place or a forename may be left out, but not changed for another.
        forename = words.has(Kind.FORENAME | Kind.LETTER) & ~words.has(GENERIC & ~Kind.PLAIN)
        optional = self.local | (
            forename
            & words.before(self.naming & ~self.local)
            & (words.has(Kind.LETTER) | ~words.opposite_has(forename & words.before(self.naming)))
        )
        return telling & ~(optional & ~words.opposite_has(telling)) & ~(self.local & sole)

    @cached_property
    def describing(self) -> Mask:
        words = self.words
        says_what, says_trade = (
            words.opposite_has(words.has(Kind.BODY | Kind.OFFSHOOT)),
            words.opposite_has(words.has(Kind.TRADE)),
        )
        fits = words.has(Kind.BODY) | (words.has(Kind.TRADE) & ~says_trade)
        fits |= (
            words.before(words.has(Kind.BODY | Kind.TRADE))
            & words.has(ORDINARY)
            & ~says_trade
            & words.opposite_has(self.naming & ~words.has(ORDINARY))
            & ~words.opposite_has(words.has(ORDINARY))
        )
        registered = np.logical_and(*words.columns.parsed.registered.take(words.names).reshape(2, -1))
        return fits & ~says_what & ~words.opposite_has(self.left_over) & ~registered.take(words.pair)

    @property
    def rivals(self) -> Mask:
        """By pair."""
        words = self.words
        rivalry, lone = np.zeros(len(words.names), np.uint64), np.flatnonzero(~words.same_stem)
        np.bitwise_or.at(rivalry, words.side[lone], words.columns.known.rivalry[words.word[lone]])
        rivals: Mask = np.bitwise_and(*rivalry.reshape(2, -1)) != 0
        return rivals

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

_SOLE = Kind.SOLE_OCCUPANT | Kind.BESIDE_SOLE_OCCUPANT


@dataclass(frozen=True)
class Differences:
    """By pair. A word that the other name lacks is *left over*. It is *added* unless it could well be left out."""

    # What is shared
    shared_bits: Floats
    shares_a_key_word: Mask  # if only as a synonym
    spelt_out: Mask  # some word is paired with more than an initial
    shares_a_name: Mask  # some paired word says which body it is, and not only what kind
    shares_own_name: Mask  # and that word is not the rows' own town, street or building
    shares_distinctive: Mask  # a rare word that is not their town or street
    # Until a town is given, any word may be it. So giving one never undoes these, nor a match that rests on them.
    shares_more_than_a_town: Mask
    shares_a_whole_name: Mask  # with no help from a town or a qualifier
    sole_occupants: Mask
    # What is not
    sides_left_over: Ints  # 0, 1 or 2
    sides_adding: Ints
    marked: Mask  # an added word makes an offshoot or a sibling
    only_marked: Mask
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
    added, left_over, naming = reading.added, reading.left_over, reading.naming & words.spelt_out
    work, marking = words.has(Kind.BODY | Kind.TRADE), words.has(Kind.OFFSHOOT | Kind.QUALIFIER | Kind.NUMBER)
    brand = (~words.has(ORDINARY) | ~words.after(words.paired & ~words.has(Kind.PLAIN))) & ~work
    generic = columns.known.kinds.take(words.word) & GENERIC != 0
    own_name = naming & ~reading.local
    housed = columns.buildings.hold(rows, words.pair, words.word)
    own_bits = words.total(words.bits * (own_name & ~marking)).min(axis=0)
    whole_acronym = words.acronym & ~words.own_has(left_over & ~words.has(Kind.PLAIN))
    return Differences(
        shared_bits=words.total(bits_in_a_name(columns, words.word, words.bits, words.side) * words.paired).min(axis=0),
        shares_a_key_word=words.in_either(words.same_sense & (~generic | columns.is_generic[words.names][words.side])),
        spelt_out=words.in_both(words.spelt_out),
        shares_a_name=words.in_either(naming | whole_acronym),
        shares_own_name=words.in_either((own_name & ~housed) | whole_acronym),
        shares_distinctive=words.in_either(own_name & (words.bits >= tuning.DISTINCTIVE_BITS)),
        shares_more_than_a_town=words.in_either(whole_acronym | (naming & words.own_has(words.paired & work)))
        | (words.in_either(own_name) & reading.town_is_known),
        shares_a_whole_name=(own_bits >= tuning.BITS_OF_A_NAME_UNDER_A_BRAND) & reading.town_is_known,
        sole_occupants=reading.sole_occupants,
        sides_left_over=words.by_side(left_over).sum(axis=0),
        sides_adding=words.by_side(added).sum(axis=0),
        marked=words.in_either(added & marking),
        only_marked=~words.in_either(added & ~marking),
        rivals=reading.rivals,
        other_trades=words.in_both(added & work),
        only_doubtful=words.in_both(added) & ~words.in_either(added & ~words.doubtful),
        only_describing=~words.in_either(added & ~reading.describing),
        only_brands=~words.in_either(added & ~brand),
    )


class _Reading:
    """What each entry of an alignment does in its name."""

    def __init__(self, words: Alignment, rows: tuple[Ints, Ints]) -> None:
        self.words = words
        self.naming = words.paired & ~words.has(GENERIC)
        self.local = words.columns.places.hold(rows, words.pair, words.word)
        address = words.columns.fields.parsed.addresses
        self.town_is_known = np.logical_or(*(address.town.codes.take(side) for side in rows))
        self._one_unit = np.equal(*(address.units.flat.codes.take(side) for side in rows))
        beyond_cut = words.cut_short.take(words.opposite(words.side)) & ~words.before(words.paired)
        stray = words.has(Kind.STRAY) & ((words.place > 0) | ~words.opposite_has(~words.paired))
        self.left_over = ~words.paired & ~stray & ~(beyond_cut & ~words.has(Kind.OFFSHOOT))
        # By pair: how many of the names have a legal form.
        self._registered = words.columns.parsed.registered.take(words.names).reshape(2, -1).sum(axis=0)

    @cached_property
    def sole_occupants(self) -> Mask:
        """By pair. One name says so, and neither is a practice, a body of another kind or a parent company.

        A suite or floor on one row shows a tenant.
        """
        words, sole = self.words, self.words.has(Kind.SOLE_OCCUPANT)
        other_kind = (
            words.has(Kind.BODY)
            & (words.paired | ~words.has(_SOLE))
            & ~words.like_a_sole_occupant
            & ~words.before(sole)
        )
        practice = words.has(Kind.PRACTICE) & ~(np.roll(sole, -1) & (words.following > 0))  # not Doctors Hospital
        offshoot = words.has(Kind.OFFSHOOT) & ~(words.paired & words.before(sole))  # nor Foundation Hospital
        shared = words.in_either((practice | offshoot) & ~self.local | other_kind)
        found: Mask = (words.by_side(sole).sum(axis=0) > self._registered) & ~shared & self._one_unit
        return found

    @cached_property
    def _exact(self) -> Mask:
        """Any word tells the names apart: both are registered, or one is and both say in full what the body is."""
        words = self.words
        formal = words.in_both(words.has(Kind.BODY | Kind.OFFSHOOT))
        exact: Mask = ((self._registered == 2) | ((self._registered == 1) & formal)).take(words.pair)
        return exact

    @cached_property
    def added(self) -> Mask:
        words, sole = self.words, self.sole_occupants.take(self.words.pair)
        # After the word for what a body is, even a vague word makes another: a farm, and the farm shop.
        beyond_body = words.after(words.paired & words.has(Kind.BODY) & ~words.like_a_sole_occupant)
        beyond_body &= ~words.before(words.paired)
        inexact = ~self._exact & ~beyond_body
        idle = words.has(Kind.PLAIN) | (words.has(Kind.VAGUE) & inexact)
        idle |= sole & (self.local | words.has(_SOLE | Kind.VAGUE))
        telling = self.left_over & (~idle | words.has(Kind.LETTER))
        # A place or a forename may be left out, but not changed for another.
        optional = self.local | self._spare_forenames
        return telling & ~(optional & ~words.opposite_has(telling))

    @property
    def _spare_forenames(self) -> Mask:
        """Initials and forenames before a shared surname; but not a second person's, nor a trust's."""
        words, letter = self.words, self.words.has(Kind.LETTER)
        forename = words.has(Kind.FORENAME) & ~words.has(GENERIC) & words.before(self.naming)
        alone = ~words.opposite_has(forename) & ~words.own_has(words.has(Kind.OFFSHOOT))
        return (letter & words.before(self.naming)) | (forename & alone)

    @property
    def describing(self) -> Mask:
        words = self.words
        body, trade = words.has(Kind.BODY), words.has(Kind.TRADE)
        bare = ~words.opposite_has(words.has(ORDINARY))  # the other name is only a proper name
        trailing = ~words.before(words.paired)
        fits = body & (trailing | bare)
        fits |= trailing & ((trade & ~words.opposite_has(trade)) | (bare & words.before(body | trade)))
        complete = words.opposite_has(self.left_over | words.has(Kind.BODY | Kind.OFFSHOOT))
        describing: Mask = fits & ~complete & ~self._exact
        return describing

    @property
    def rivals(self) -> Mask:
        """By pair. Kinds of body are rivals even where they are synonyms."""
        words = self.words
        lone = np.flatnonzero(np.where(words.has(Kind.BODY), ~words.same_stem, ~words.paired))
        rivalry = np.zeros(len(words.names), np.uint64)
        np.bitwise_or.at(rivalry, words.side[lone], words.columns.known.rivalry[words.word[lone]])
        rivals: Mask = np.bitwise_and(*rivalry.reshape(2, -1)) != 0
        return rivals

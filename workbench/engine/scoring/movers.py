"""Judges whether one name at two addresses is one person or firm that has moved, or namesakes by chance.

A name has so many expected namesakes in an area: the chance that a stranger has it, times the rows there. That is set
against how often a row has a copy at another address in such an area. Both start from built-in figures. The list moves
the first by how often it holds the name elsewhere, and the second by how many of its rarest names turn up twice.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import Floats, Ints, Mask, lowest_in_group, number_rows
from workbench.core.pairwise import differ, same
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.levels import LevelDescription
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.postal_areas import postal_areas
from workbench.engine.scoring import tuning
from workbench.engine.scoring.comparers.companies.comparer import CompanyComparer
from workbench.engine.scoring.comparers.names.comparer import NameComparer

_ROWS_SAMPLED = 20_000


@dataclass(frozen=True)
class _Area(Pageable):
    """One size of area: towns, postal areas, states, or everywhere."""

    codes: Paged[Ints]  # each row's; 0 where it is not known
    others: Paged[Ints]  # for each row, the addresses of its name that cannot be a move within its area
    least_bits: Floats  # for each code, how rare a name must be to have moved within it


class Movers(Pageable):
    """`leads` has, for each size of area, the rows that may have moved and a number that each mover's rows share."""

    _states: Paged[Ints]
    placed: Paged[Mask]  # the rows with some address besides a town

    def __init__(self, fields: Fields, who: NameComparer | CompanyComparer, level: LevelDescription) -> None:
        self._who, self._count = who, len(fields)
        self._sureness = tuning.SURENESS_OF_A_FIRMS_RARITY if level.compares_company else tuning.SURENESS_OF_RARITY
        self._rare_bits = tuning.BITS_OF_A_RARE_FIRM if level.compares_company else tuning.BITS_OF_A_RARE_NAME
        self._states = _states(fields)
        self._areas: list[_Area] = []
        self.leads: list[tuple[Ints, Ints]] = []

        address, columns = fields.parsed.addresses, [fields.coded(field) for field in level.mover_key]
        lines = address.street.full, address.building, address.box, address.premise, address.units.flat
        self.placed = np.logical_or.reduce([line.filled for line in lines])
        named = np.flatnonzero(np.logical_and.reduce([self.placed, *(column.filled for column in columns)]))
        every = len(named) // _ROWS_SAMPLED + 1
        sample = named[fields.batch.ref_order[named] % every == 0]
        rows, name, is_first = _at_several_doors(
            fields, named, number_rows([column.codes[named] for column in columns])
        )
        bits, sample_bits, doors = who.name_bits(rows), who.name_bits(sample), _counts(name, is_first)

        explained = np.zeros(len(rows), bool)
        for codes, prior in _areas(fields):
            area = codes.take(rows)
            mover = number_rows([name, area])
            here = _counts(mover, is_first)
            others = np.zeros(len(fields), np.uint8)
            others[rows] = np.minimum(doors - np.minimum(here, tuning.MOST_ADDRESSES_OF_A_MOVER), 255)
            twice = (here > 1) & (here <= tuning.MOST_ADDRESSES_OF_A_MOVER) & (area != 0)

            # A short list is drawn from a larger population, whose namesakes it may have caught.
            unseen = prior.unseen_rows * tuning.ROWS_IN_THE_PRIOR / (tuning.ROWS_IN_THE_PRIOR + len(fields))
            crowd = np.log2(np.bincount(codes, minlength=1) + unseen)
            margin = self._in_the_light_of_the_list(bits, others[rows]) - crowd[area]
            usual = (self._in_the_light_of_the_list(sample_bits, others[sample]) - crowd[codes[sample]])[
                codes[sample] != 0
            ]
            least = -np.log2(_rate(margin[twice & ~explained], usual, every, prior.rate))
            explained |= twice

            self._areas.append(_Area(codes, others, (crowd + least).round(2)))
            hopeful = twice & (margin + tuning.MOST_BITS_FROM_DETAILS >= least)
            self.leads.append((rows[hopeful], mover[hopeful]))

    def too_rare_for_chance(self, a: Ints, b: Ints) -> Mask:
        """For rows whose names agree."""
        own, closeness = self._own_bits(a, b)
        rare, one_state = np.zeros(len(a), bool), ~self.in_other_states(a, b)
        for area in self._areas:
            within = same(area.codes, a, b) & (one_state | (area is self._areas[-1]))  # many states have a Newport
            bits = self._in_the_light_of_the_list(own, np.maximum(area.others[a], area.others[b])) + closeness
            rare |= within & (bits >= area.least_bits[area.codes[a]])
        return rare

    def in_other_states(self, a: Ints, b: Ints) -> Mask:
        return differ(self._states, a, b)

    def is_rare(self, a: Ints, b: Ints) -> Mask:
        """Whether the name on which two rows agree is seldom met in other towns."""
        (own, closeness), others = self._own_bits(a, b), self._areas[0].others
        bits = self._in_the_light_of_the_list(own, np.minimum(others[a], others[b])) + closeness
        rare: Mask = bits >= self._rare_bits
        return rare

    def _own_bits(self, a: Ints, b: Ints) -> tuple[Floats, Floats]:
        """The commoner name's, and how many more or fewer there are in the two rows' agreement."""
        own = np.minimum(self._who.name_bits(a), self._who.name_bits(b))
        return own, self._who.shared_bits(a, b) - own

    def _in_the_light_of_the_list(self, bits: Floats, others: Ints) -> Floats:
        """The built-in chance counts as `_sureness` sightings, in the rows that it would take to make them."""
        seen: Floats = np.log2(
            (self._count + self._sureness * np.exp2(bits.astype(np.float64))) / (others + self._sureness)
        )
        return seen * (bits > 0)


def _at_several_doors(fields: Fields, rows: Ints, name: Ints) -> tuple[Ints, Ints, Mask]:
    """The rows whose name is at more than one door, their names, and which is the first of its name at its door."""
    repeated = np.flatnonzero(np.bincount(name).take(name) > 1)
    rows, name = rows[repeated], name[repeated]
    door = number_rows([name, *(column.codes[rows] for column in fields.compound("AddressKey").columns)])
    order = fields.batch.ref_order[rows]
    is_first = lowest_in_group(door, order) == np.arange(len(rows))
    several = _counts(name, is_first) > 1
    return rows[several], name[several], is_first[several]


def _counts(numbers: Ints, counted: Mask) -> Ints:
    """For each place, how many of the counted places have its number."""
    return np.bincount(numbers[counted], minlength=numbers.max(initial=0) + 1).take(numbers)


def _rate(of_repeated: Floats, of_sample: Floats, every: int, prior: float) -> float:
    """The share of rows with a copy at another door, among names too rare to have many namesakes.

    The margins are the bits by which a name is rarer than one that would have a namesake in its area.
    """
    telling = of_sample[of_sample >= tuning.BITS_TOO_RARE_FOR_CHANCE]
    by_chance = every * np.sort(np.exp2(-telling)).sum()
    moved = max(np.count_nonzero(of_repeated >= tuning.BITS_TOO_RARE_FOR_CHANCE) - by_chance, 0)
    return float((moved + prior * tuning.ROWS_IN_THE_PRIOR) / (every * len(telling) + tuning.ROWS_IN_THE_PRIOR))


def _states(fields: Fields) -> Ints:
    """Blank in a country whose addresses have none."""
    states: Ints = fields.parsed.addresses.region.codes * fields.parsed.by_locale(lambda one: one.address.states)
    return states


def _areas(fields: Fields) -> Iterator[tuple[Ints, tuning.AreaPrior]]:
    """Each row's code in each size of area, from the smallest."""
    address = fields.parsed.addresses
    yield address.town.otherwise(address.postcode.outward).codes, tuning.TOWN
    yield postal_areas(fields).codes, tuning.POSTAL_AREA
    if (states := _states(fields)).any():
        yield states, tuning.STATE
    yield np.ones(len(fields), np.int8), tuning.EVERYWHERE

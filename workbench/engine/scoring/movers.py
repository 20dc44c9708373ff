"""Judges whether one name at two addresses is one person or firm that has moved, or namesakes by chance.

A name has so many expected namesakes in an area: the chance that a stranger has it, times the rows there. That is set
against how often a row has a copy at another address in such an area. The rate starts from a built-in one, and the
list moves it, by how many of its rarest names turn up twice.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from workbench.core.arrays import Floats, Ints, Mask, first_of_each, number_rows
from workbench.core.pairwise import same
from workbench.engine.levels import LevelDescription
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring import tuning
from workbench.engine.scoring.comparers.companies.comparer import CompanyComparer
from workbench.engine.scoring.comparers.names.comparer import NameComparer
from workbench.parsing.addresses.postcodes import postal_area


@dataclass(frozen=True)
class Area:
    """One size of area: towns, regions, or everywhere."""

    codes: Ints  # each row's; 0 where it is not known
    least_bits: Floats  # for each code, how rare a name must be to have moved within it


class Movers:
    def __init__(self, fields: Fields, who: NameComparer | CompanyComparer, level: LevelDescription) -> None:
        self._who, address = who, fields.parsed.addresses
        columns = [fields.coded(field) for field in level.mover_key]
        placed = address.street.full.filled | address.building.filled | address.box.filled
        rows = np.flatnonzero(np.logical_and.reduce([placed, *(column.filled for column in columns)]))
        name = number_rows([column.codes[rows] for column in columns])
        bits = who.name_bits(rows)
        door = [column.codes for column in fields.compound("AddressKey").columns]
        self.areas: list[Area] = []
        self.leads: list[
            tuple[Ints, Ints]
        ] = []  # for each area: rows that may have moved, and a number that they share

        repeated = np.flatnonzero(np.bincount(name).take(name) > 1)
        at_door = number_rows([name[repeated], *(codes[rows[repeated]] for codes in door)])
        first_at_door = np.zeros(len(repeated), bool)
        first_at_door[first_of_each(at_door)] = True
        self._in_a_chain = np.zeros(len(fields), bool)
        if level.has_branches:
            branches = np.bincount(name[repeated], first_at_door).take(name[repeated])
            self._in_a_chain[rows[repeated]] = branches > tuning.MOST_ADDRESSES_OF_A_MOVER
        explained = np.zeros(len(repeated), bool)
        for codes, prior in zip(_areas(fields), tuning.AREAS, strict=True):
            # A short list is drawn from a far larger population, whose namesakes it may have caught.
            bits_of_crowd = np.log2(np.bincount(codes, minlength=1) + prior.unseen_rows).astype(np.float32)
            area = codes[rows]
            margin = bits - bits_of_crowd[area]
            hopeful = np.flatnonzero((margin[repeated] >= tuning.LEAST_BITS_FOR_A_LEAD) & (area[repeated] != 0))
            bucket = number_rows([name[repeated[hopeful]], area[repeated[hopeful]]])
            doors = np.bincount(bucket, first_at_door[hopeful]).take(bucket)
            twice = (
                (doors > 1) & (doors <= tuning.MOST_ADDRESSES_OF_A_MOVER) & ~self._in_a_chain[rows[repeated[hopeful]]]
            )

            telling = (margin >= tuning.BITS_TOO_RARE_FOR_CHANCE) & (area != 0)
            seen = hopeful[twice & ~explained[hopeful]]
            seen = seen[telling[repeated[seen]]]
            by_chance = np.exp2(-margin[telling].astype(np.float64)).round(9).sum()
            rate = (max(len(seen) - by_chance, 0) + prior.rate * tuning.ROWS_IN_THE_PRIOR) / (
                np.count_nonzero(telling) + tuning.ROWS_IN_THE_PRIOR
            )
            explained[hopeful[twice]] = True

            least = bits_of_crowd + np.float32(round(tuning.BITS_OF_ODDS_FOR_A_MOVE - np.log2(rate), 2))
            self.areas.append(Area(codes, least))
            chosen = twice & (bits[repeated[hopeful]] + tuning.MOST_BITS_FROM_DETAILS >= least[area[repeated[hopeful]]])
            self.leads.append((rows[repeated[hopeful[chosen]]], bucket[chosen]))

    def too_rare_for_chance(self, a: Ints, b: Ints) -> Mask:
        """For rows whose names agree."""
        bits = self._who.shared_bits(a, b) * ~(self._in_a_chain[a] | self._in_a_chain[b])
        return np.logical_or.reduce(
            [same(area.codes, a, b) & (bits >= area.least_bits[area.codes[a]]) for area in self.areas]
        )


def _areas(fields: Fields) -> tuple[Ints, Ints, Ints]:
    address, locale = fields.parsed.addresses, fields.parsed.locale
    town = address.town.otherwise(address.postcode.outward)
    region = (
        address.region
        if locale.address.states and fields.has("Region")
        else address.postcode.outward.map(partial(postal_area, locale=locale))
    )
    return town.codes, region.codes, np.ones(len(fields), np.int8)

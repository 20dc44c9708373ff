"""The arrays and options that the address rules read, prepared once for a level."""

import re
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.coded import Coded, are_listed, share
from workbench.core.matching import Level
from workbench.core.roles import Role
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.cache import derived
from workbench.engine.levels import describe_level
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.postal_areas import postal_areas
from workbench.engine.scoring.comparers.addresses import tuning
from workbench.engine.scoring.comparers.addresses.buildings import BuildingNames
from workbench.engine.scoring.comparers.addresses.doors import DoorComparer
from workbench.engine.scoring.comparers.addresses.postcodes import PostcodeComparer
from workbench.engine.scoring.comparers.text import Spellings
from workbench.parsing.addresses.parse import Addresses
from workbench.parsing.countries import country_codes
from workbench.parsing.text.folding import squeeze
from workbench.parsing.text.words import address_words
from workbench.settings.schema import Settings


class AddressColumns(Pageable):
    """Each array has an entry for every row. Streets, buildings and their names are codes of `lines`."""

    street: Paged[Ints]
    building: Paged[Ints]
    street_name: Paged[Ints]
    letters: Paged[Ints]
    delivery_point: Paged[Ints]
    area: Paged[Ints]
    state: Paged[Ints]
    country: Paged[Ints]
    read_as: Paged[Ints]
    last_word: Paged[Ints]
    has_door: Paged[Mask]
    has_fine_postcode: Paged[Mask]
    has_own_postcode: Paged[Mask]
    may_lack_forenames: Paged[Mask]
    in_unknown_country: Paged[Mask]
    has_line: Paged[Mask]

    def __init__(self, fields: Fields, postcodes: PostcodeComparer, level: Level, settings: Settings) -> None:
        self.parsed = address = fields.parsed.addresses
        self.level, self.options = describe_level(level), settings.addresses
        self.constraints = settings.rules.of(level).constraints

        shared = _shared_columns(fields)
        self.lines, self.street, self.street_name = shared.lines, shared.street, shared.street_name
        self.buildings, self.last_word = shared.buildings, shared.last_word
        self.has_fine_postcode, self.has_own_postcode = shared.has_fine_postcode, shared.has_own_postcode
        self.in_unknown_country = shared.in_unknown_country
        self.may_lack_forenames, self.state = shared.may_lack_forenames, shared.state
        self.letters = self.lines.letters.take(self.street_name) | self.lines.letters.take(shared.building)
        self.building, has_building = shared.building, address.building.filled
        if self.level.compares_company:
            self.building = shared.building * ~_named_after_company(fields)
        elif self.level.address_stands_alone:
            has_building = has_building & ~_may_be_a_place(address)
            self.building = shared.building * has_building
        # By the code of a street's name.
        self.line_is_common = are_listed(self.lines.values, address_words("common_street"))

        self.doors = DoorComparer(address, settings.addresses, by_side=self.level.address_stands_alone)
        self.has_door = address.premise.filled | has_building | address.box.filled
        self.has_line = self.has_door | address.street.full.filled
        unknown = (re.sub(r"\W", "", code).upper() for code in self.options.default_delivery_points)
        point = address.delivery_point
        self.delivery_point = point.only(~point.is_in(unknown)).codes

        self.postcodes = postcodes
        self.towns = Spellings(squeeze(address.town.values), fields.compare)
        self.area, self.list_is_local = shared.area.codes, shared.is_local
        self.country = address.country.recode(country_codes(address.country.values)).codes
        self.read_as = fields.parsed.country.codes  # the row's country, whether or not it is named


@dataclass(frozen=True)
class _SharedColumns(Pageable):
    """The costly columns that are the same at every level and under any address settings."""

    lines: Spellings  # streets, buildings and streets' bare names, squeezed
    street: Paged[Ints]
    building: Paged[Ints]
    street_name: Paged[Ints]
    buildings: BuildingNames
    area: Coded
    is_local: bool
    state: Paged[Ints]
    last_word: Paged[Ints]  # of a street's name, where that is compared word by word
    has_fine_postcode: Paged[Mask]  # the row's country has postcodes that cover a few houses
    has_own_postcode: Paged[Mask]  # a valid one, in a country that gives each door its own
    may_lack_forenames: Paged[Mask]  # in the name of its street
    in_unknown_country: Paged[Mask]  # one with no file, whose words may mean anything


@derived
def _shared_columns(fields: Fields) -> _SharedColumns:
    address = fields.parsed.addresses
    columns: list[Coded] = [address.street.full, address.building, address.street.name, address.inner_building]
    street, building, name, inner = share([one.recode(pc.replace_substring(one.values, " ", "")) for one in columns])
    area, by_locale, words = postal_areas(fields), fields.parsed.by_locale, address.street.name_words
    # A longer region is a county, which people give or leave out at will.
    region_length = address.region.look_up(to_numpy(pc.utf8_length(address.region.values)))
    return _SharedColumns(
        Spellings(street.values, fields.compare),
        street.codes,
        building.codes,
        name.codes,
        BuildingNames(address.building, inner.codes),
        area,
        _is_local(area, address.town) or _leaves_place_unsaid(fields),
        address.region.codes * (region_length <= by_locale(attrgetter("address.longest_state_code"))),
        words.recode(pc.replace_substring_regex(words.values, ".* ", "")).codes,
        by_locale(attrgetter("postcode.few_houses")),
        by_locale(attrgetter("postcode.one_door")) & address.postcode.as_typed,
        by_locale(attrgetter("address.forenames_left_out")),
        by_locale(lambda locale: not locale.iso),
    )


def _is_local(area: Coded, town: Coded) -> bool:
    """Whether the next row to give a town or postal area would nearly surely give the usual one, by Laplace's rule."""
    counts = [column.counts()[1:] for column in (area, town)]
    return any(rows.max(initial=0) + 1 >= tuning.SHARE_FOR_LOCAL * (rows.sum() + 2) for rows in counts)


def _leaves_place_unsaid(fields: Fields) -> bool:
    """Whether the lists have no column for a place, and most rows give none: the list is of one place."""
    address = fields.parsed.addresses
    placed = address.town.filled | address.postcode.code.filled
    return {Role.TOWN, Role.POSTCODE}.isdisjoint(fields.batch.roles) and bool(placed.sum() * 2 < len(placed))


def _may_be_a_place(address: Addresses) -> Mask:
    """Rows whose only line is an unmarked name, which has no town after it or is some row's town or district."""
    lone = address.building_is_unmarked & ~(address.premise.filled | address.street.full.filled | address.flat.filled)
    return lone & (~address.town.filled | address.building.where(partial(pc.is_in, value_set=address.town.values)))


def _named_after_company(fields: Fields) -> Mask:
    """Rows that repeat the company's name above a street, where it tells no door from another."""
    names = fields.parsed.companies.name, fields.parsed.addresses.building
    squeezed = (pc.replace_substring(name.values, " ", "") for name in names)
    starts = (pc.utf8_slice_codeunits(values, 0, tuning.LETTERS_NAMING_A_COMPANY) for values in squeezed)
    company, building = share([name.recode(start) for name, start in zip(names, starts, strict=True)])
    named: Mask = (company.codes == building.codes) & fields.parsed.addresses.street.full.filled
    return named

"""The keys that describe addresses and postcodes."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from workbench.locales.tables import Count, Re2, Table, check_groups

AddressWord = Literal[
    "street_type", "weak_street_type", "rare_street_type", "ambiguous_street_type", "route", "street_prefix",
    "plain_street", "common_street", "direction", "landmark", "cardinal", "ordinal", "number_word",
    "after_street_number", "conjunction", "flat", "block", "weak_unit", "office", "dwelling", "floor", "storey",
    "storey_code", "building", "institution", "institution_house", "box", "box_prefix", "box_route", "postcode_prefix",
    "care_of", "placeholder", "article", "abbreviation", "country", "country_abbreviation", "country_noise",
    "box_series",
    # Those of the continental grammar alone.
    "leading_type", "trailing_type", "joined_type", "particle", "street_word", "qualifier", "spelling", "side",
    "number_ending", "ordinal_ending", "no_number", "leading_building", "routing",
]  # fmt: skip


class Halves(Table, frozen=True):
    outward: Re2
    inward: Re2
    inward_length: Count
    separator: str = " "
    inward_optional: bool = False
    distinctive: bool = False


class Postcode(Table, frozen=True):
    valid: Re2 | None = None
    few_houses: bool = False
    one_door: bool = False
    prefix: Re2 | None = None
    spaced: Re2 | None = None
    area_digits: Count = 3
    halves: Halves | None = None
    digits: Annotated[int, Meta(ge=0)] = 0
    layouts: tuple[Annotated[str, Meta(pattern=r"^[A9?]+$")], ...] = ()
    lost_zeros: dict[Count, Count] = {}
    distinctive_number: Re2 | None = None


class Address(Table, frozen=True):
    continental: bool = False
    number_first: bool | None = None
    states: bool = False
    longest_state_code: Count = 3
    town_before_state: bool = False
    slash: Literal["flat/number", "number/flat"] | None = None
    hyphen_is_slash: bool = False
    forenames_left_out: bool = False
    flat_code: Re2 | None = None
    flat_word: Re2 | None = None
    number_suffix: Re2 | None = None
    highest_spelt_number: Annotated[int, Meta(ge=0)] = 1


class AddressHabits(Table, frozen=True):
    sign: Re2
    rewrites: tuple[tuple[re.Pattern, str], ...] = ()
    entrance: re.Pattern | None = None
    place_rewrites: tuple[tuple[re.Pattern, str], ...] = ()

    def __post_init__(self) -> None:
        check_groups("entrance", self.entrance, 1)

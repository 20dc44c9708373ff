"""Which components a level can compare in these lists, and the comparer of each."""

import re
from functools import cache

import pyarrow.compute as pc

from workbench.core.fields import FIELDS
from workbench.core.matching import COMPONENTS_OF, Component, Level
from workbench.engine.cache import ADDRESS_COMPARER, COMPANY_COMPARER, MOVERS, NAME_COMPARER, derived, remembered
from workbench.engine.levels import describe_level
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.addresses.comparer import AddressComparer
from workbench.engine.scoring.comparers.addresses.postcodes import PostcodeComparer
from workbench.engine.scoring.comparers.companies.comparer import CompanyComparer
from workbench.engine.scoring.comparers.graded import Comparer
from workbench.engine.scoring.comparers.identifiers import BirthDateComparer, IdentifierComparer, PhoneComparer
from workbench.engine.scoring.comparers.names.comparer import NameComparer
from workbench.engine.scoring.comparers.person_or_firm import PersonOrFirmComparer
from workbench.engine.scoring.holders import columns_of, holders
from workbench.engine.scoring.movers import Movers
from workbench.settings.schema import Settings

STREET_FIELDS = ("Street", "Premise", "Building", "POBox")
# The field behind each identifier. Several custom columns are several components.
IDENTIFIER_FIELDS = {"phone": "Phone", "email": "Email", "website": "Website", "birth_date": "BirthDate"} | {
    name.lower(): name for name in FIELDS if name.startswith("Custom")
}
_THREE_DIGITS = r"(?:\d.*){3}"


@cache
def kind_of(component: str) -> Component:
    return Component(re.sub(r"\d$", "", component))


def has_streets(fields: Fields) -> bool:
    return any(map(fields.has, STREET_FIELDS))


@derived
def is_id(fields: Fields, component: str) -> bool:
    """True for an identifier, but not for a custom column of words, such as occupations."""
    if kind_of(component) is not Component.CUSTOM:
        return component in IDENTIFIER_FIELDS
    values = fields.coded(IDENTIFIER_FIELDS[component]).values
    numbered = pc.match_substring_regex(values, _THREE_DIGITS).true_count
    return bool(numbered >= (len(values) - 1) / 2)  # one value is the blank


def mapped_components(fields: Fields, level: Level) -> list[str]:
    """In the order in which they are scored: the cheapest to rule a pair out comes first."""
    needs = {
        "name": ("Surname", "Forename", "JobTitle", *["NormalisedCompany"] * describe_level(level).identifies_a_person),
        "company": ("NormalisedCompany",),
        "address": (*STREET_FIELDS, "Town"),
        "postcode": ("Postcode",),
        **{component: (field,) for component, field in IDENTIFIER_FIELDS.items()},
    }
    return [
        name for name, any_of in needs.items() if kind_of(name) in COMPONENTS_OF[level] and any(map(fields.has, any_of))
    ]


def comparer_of(fields: Fields, level: Level, settings: Settings, component: str) -> Comparer:
    """Built when first asked for, and shared by every matcher of these fields."""
    match component:
        case "name":
            return _name_comparer(fields, level, settings)
        case "company":
            return _company_comparer(fields, level, settings)
        case "address":
            return _address_comparer(fields, level, settings)
        case "postcode":
            return _postcode_comparer(fields)
    return _identifier_comparer(fields, component)


@remembered(MOVERS)
def movers_of(fields: Fields, level: Level, who: NameComparer | CompanyComparer) -> Movers:
    return Movers(fields, who, describe_level(level))


@remembered(NAME_COMPARER)
def _name_comparer(fields: Fields, level: Level, settings: Settings) -> NameComparer:
    if describe_level(level).identifies_a_person and fields.has("NormalisedCompany"):
        return PersonOrFirmComparer(fields, level, settings, _company_comparer(fields, Level.BUSINESS, settings))
    return NameComparer(fields, level, settings)


@remembered(COMPANY_COMPARER)
def _company_comparer(fields: Fields, level: Level, settings: Settings) -> CompanyComparer:
    return CompanyComparer(fields, level, settings)


@remembered(ADDRESS_COMPARER)
def _address_comparer(fields: Fields, level: Level, settings: Settings) -> AddressComparer:
    return AddressComparer(fields, _postcode_comparer(fields), level, settings)


@derived
def _postcode_comparer(fields: Fields) -> PostcodeComparer:
    return PostcodeComparer(fields)


@derived
def _identifier_comparer(fields: Fields, component: str) -> IdentifierComparer:
    field = IDENTIFIER_FIELDS[component]
    kind = {"phone": PhoneComparer, "birth_date": BirthDateComparer}.get(component, IdentifierComparer)
    return kind(columns_of(fields, field), holders(fields, field), fields.compare)

"""The keys that a level uses unless the user sets their own."""

from collections.abc import Callable

import numpy as np

from workbench.core.arrays import Ints
from workbench.core.matching import Level
from workbench.engine.levels import describe_level
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.addresses.constraints import other_doors_are_vetoed
from workbench.engine.scoring.comparers.addresses.doors import DoorComparer
from workbench.engine.scoring.components import IDENTIFIER_FIELDS, has_streets, mapped_components
from workbench.settings import expressions as ast
from workbench.settings.grammar import parse_key
from workbench.settings.schema import Settings

_SHORT_LIST = 20_000  # rows; under this, even keys with few values cost little
_UNLESS_FOR_SPEED = ("POBox", "PhoneticStreet + Town", "Building + Town")
_COMPARED = {
    "name": ("Surname", "Forename", "Middle", "OtherNames", "Title", "Suffix", "Gender", "Partner"),
    "company": ("NormalisedCompany", "TradingName"),
    "address": ("Street", "Premise", "Flat", "Building", "POBox", "AddressRest", "Town", "Country"),
    "postcode": ("Postcode", "PostIn"),
}


def automatic_fuzzy_keys(fields: Fields, level: Level, settings: Settings) -> tuple[str, ...]:
    """Those of the level's keys that these lists can build."""
    components, own = mapped_components(fields, level), describe_level(level).keys
    keys = [*_identifier_keys(fields, components), *own.across_doors, *own.usual]
    if _matches_blank_names(level, settings):
        keys.append("NormalisedCompany")
    if len(fields) < _SHORT_LIST:
        keys += own.in_short_lists
    if "address" in components and not settings.speed:
        keys += _UNLESS_FOR_SPEED
    if not has_streets(fields):
        keys += own.without_streets
    return tuple(key for key in keys if all(fields.has(name) for name in _field_names(key)))


def door_screen(fields: Fields, level: Level, automatic: tuple[str, ...], settings: Settings) -> Callable[[str], Ints]:
    """For each key, codes that differ only between rows whose house numbers rule a match out. 0 rules nothing out.

    Such pairs are most of a key's group, so they are never made. An identifier may outweigh a house number, and one
    name at two numbers of a street is a near miss, so the keys that would find those are not screened. Nor, in
    lists with identifiers, is a key that is not among the `automatic` ones.
    """
    unscreened = np.zeros(len(fields), np.int32)
    components = mapped_components(fields, level)
    if "address" not in components or not other_doors_are_vetoed(settings.rules.of(level).constraints):
        return lambda key: unscreened
    screened = DoorComparer(fields.parsed.addresses, settings.addresses, by_side=False).screen()
    by_identifier = _identifier_keys(fields, components)
    spanning = {*by_identifier, *describe_level(level).keys.across_doors}
    return lambda key: unscreened if key in spanning or (by_identifier and key not in automatic) else screened


def compared_fields(fields: Fields, level: Level, settings: Settings) -> list[str]:
    """Everything that the level compares: rows that agree on it all are identical to it."""
    names: list[str] = []
    for component in mapped_components(fields, level):
        names += _COMPARED.get(component) or [IDENTIFIER_FIELDS[component]]
    if not describe_level(level).compares_forenames and not settings.rules.of(level).name_matrix:
        names = [name for name in names if name not in _COMPARED["name"][1:]]
    if _matches_blank_names(level, settings) or describe_level(level).identifies_a_person:
        names += ["NormalisedCompany", "TradingName", "JobTitle"]
    if describe_level(level).identifies_a_person:
        names += [name for name in ("BirthYear", "Age") if name in fields.parsed.others]
    if "Street" in names and any(locale.address.states for locale in fields.parsed.locales):
        names.append("Region")
    if "Street" in names and settings.addresses.match_delivery_points:
        names.append("DeliveryPoint")
    return [name for name in names if fields.has(name)]


def automatic_exact_key(fields: Fields, level: Level, settings: Settings) -> tuple[str, ...]:
    """As an expression. The engine also leaves out rows that hold too little to identify anyone."""
    names = compared_fields(fields, level, settings)
    required = {*names[:1], "Street" if "Street" in names else "Postcode"}
    return (" + ".join(name if name in required else f"[{name}]" for name in names),) if names else ()


def _matches_blank_names(level: Level, settings: Settings) -> bool:
    return describe_level(level).compares_forenames and settings.names.blank_name_company != "off"


def _identifier_keys(fields: Fields, components: list[str]) -> list[str]:
    """Where rows have several phones or emails, or one written two ways, the key is any of them."""
    contacts, names = (
        fields.parsed.contacts,
        (IDENTIFIER_FIELDS[name] for name in components if name in IDENTIFIER_FIELDS),
    )
    return [f"Any{name}" if name in contacts and not contacts[name].is_plain else name for name in names]


def _field_names(key: str) -> list[str]:
    sources = (ast.source_of(part.value) for part in parse_key(key).parts)
    return [source.name for source in sources if isinstance(source, ast.Field)]

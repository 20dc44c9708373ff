"""The keys that a level uses unless the user sets their own."""

from collections.abc import Callable

import numpy as np

from workbench.core.arrays import Ints
from workbench.core.matching import PERSON_LEVELS, Level
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.doors import DoorComparer
from workbench.engine.scoring.components import IDENTIFIER_FIELDS, has_streets, mapped_components
from workbench.settings import expressions as ast
from workbench.settings.grammar import parse_key
from workbench.settings.schema import Settings

ADDRESS_KEY = "AddressString"

_CHEAP_LIST = 20_000  # rows; under this, even keys with few values cost little
_BY_PLACE = (ADDRESS_KEY, "Postcode")
_UNLESS_FOR_SPEED = ("POBox", "PhoneticStreet + Town", "Building + Town")
_FUZZY = {
    Level.INDIVIDUAL: ("PhoneticSurname + PhoneticStreet", "NameKey", *_BY_PLACE),
    Level.NAME_ONLY: (
        *("SortedName", "NameKey", "PhoneticSurname + FormalForename"),
        *("Forename + LEFT(Surname, 3)", "Forename + RIGHT(Surname, 4)"),
    ),
    Level.FAMILY: ("PhoneticSurname + PhoneticStreet", "PhoneticSurname + Premise", *_BY_PLACE),
    Level.ADDRESS: (*_BY_PLACE, "Premise + Town"),
    Level.BUSINESS: ("CompanyKey + PhoneticStreet", "NormalisedCompany", *_BY_PLACE),
    Level.COMPANY_ONLY: (
        "PUNTRIM(NormalisedCompany)",
        "CompanyKey + Acronym",
        "Acronym",
        "RIGHT(NormalisedCompany, 14)",
    ),
}
# Without streets, each part of the name gets a key of its own, so that no one wrong field hides a duplicate.
_WITHOUT_STREETS = {
    Level.INDIVIDUAL: (
        *("SortedName", "PhoneticSurname", "PhoneticForename", "LEFT(Forename, 2) + LEFT(Surname, 2)"),
        *("LEFT(Email, 7)", "RIGHT(Email, 12)", "Initial + PostOut"),
    ),
    Level.BUSINESS: ("CompanyKey",),
}
_COMPARED = {
    "name": ("Surname", "Forename", "Middle", "Title", "Suffix", "Gender", "Partner"),
    "company": ("NormalisedCompany",),
    "address": ("Street", "Premise", "Flat", "Building", "POBox", "Town", "Country"),
    "postcode": ("Postcode", "PostIn"),
}


def automatic_fuzzy_keys(fields: Fields, level: Level, settings: Settings) -> tuple[str, ...]:
    components = mapped_components(fields, level)
    keys = [*_identifier_keys(components), *_FUZZY[level]]
    if level in PERSON_LEVELS and settings.names.blank_name_company != "off":
        keys.append("NormalisedCompany")
    if level is Level.NAME_ONLY and len(fields) < _CHEAP_LIST:
        keys += ["Surname", "Forename"]
    if "address" in components and not settings.speed:
        keys += _UNLESS_FOR_SPEED
    if not has_streets(fields):
        keys += _WITHOUT_STREETS.get(level, ())
    return tuple(key for key in keys if all(fields.has(name) for name in _field_names(key)))


def door_screen(fields: Fields, level: Level, settings: Settings) -> Callable[[str], Ints]:
    """For each key, codes that differ only between rows whose house numbers rule a match out. 0 rules nothing out.

    Such pairs are most of a key's group, so they are never made. An identifier may outweigh a house number, and one
    name at two numbers of a street is a near miss, so the keys that would find those are not screened.
    """
    unscreened = np.zeros(len(fields), np.int32)
    components = mapped_components(fields, level)
    if "address" not in components or "premise" not in settings.rules.of(level).constraints:
        return lambda key: unscreened
    screened = DoorComparer(fields.parsed.addresses, settings.addresses, by_side=False).screen()
    by_identifier = _identifier_keys(components)
    spanning = {*by_identifier, *(_FUZZY[level][:1] if level in (Level.INDIVIDUAL, Level.BUSINESS) else ())}
    automatic = automatic_fuzzy_keys(fields, level, settings)
    return lambda key: unscreened if key in spanning or (by_identifier and key not in automatic) else screened


def compared_fields(fields: Fields, level: Level, settings: Settings) -> list[str]:
    """Everything that the level compares: rows that agree on it all are identical to it."""
    names: list[str] = []
    for component in mapped_components(fields, level):
        names += _COMPARED.get(component) or [IDENTIFIER_FIELDS[component]]
    if level is Level.FAMILY and not settings.rules.family.name_matrix:
        names = [name for name in names if name not in _COMPARED["name"][1:]]
    if level in PERSON_LEVELS and settings.names.blank_name_company != "off":
        names += ["NormalisedCompany", "JobTitle"]
    if "Street" in names and fields.parsed.nationality not in ("uk", "il"):  # states are compared; counties are not
        names.append("Region")
    if "Street" in names and settings.addresses.match_delivery_points:
        names.append("DeliveryPoint")
    return [name for name in names if fields.has(name)]


def automatic_exact_key(fields: Fields, level: Level, settings: Settings) -> tuple[str, ...]:
    """As an expression. The engine also leaves out rows that hold too little to identify anyone."""
    names = compared_fields(fields, level, settings)
    required = {*names[:1], "Street" if "Street" in names else "Postcode"}
    return (" + ".join(name if name in required else f"[{name}]" for name in names),) if names else ()


def _identifier_keys(components: list[str]) -> list[str]:
    return [IDENTIFIER_FIELDS[name] for name in components if name in IDENTIFIER_FIELDS]


def _field_names(key: str) -> list[str]:
    sources = (ast.source_of(part.value) for part in parse_key(key).parts)
    return [source.name for source in sources if isinstance(source, ast.Field)]

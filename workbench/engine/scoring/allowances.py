"""The rules by which other evidence makes up for an incomplete name or another address, and so earns it points."""

from dataclasses import dataclass
from enum import IntFlag, auto
from functools import partial

import numpy as np

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Grade
from workbench.core.pairwise import among
from workbench.engine.levels import LevelDescription
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.addresses.comparer import AddressComparer
from workbench.engine.scoring.comparers.companies.comparer import CompanyComparer
from workbench.engine.scoring.comparers.names.comparer import NameComparer
from workbench.engine.scoring.components import movers_of
from workbench.engine.scoring.holders import share_local_phone, share_own
from workbench.engine.scoring.rule_lists import Facts, FlagRules, Holds
from workbench.engine.scoring.vetoes import OTHER_DOOR_VETOES, has_any


class Allowance(IntFlag):
    OWN_CONTACT = auto()
    CONTACT_ALONE = auto()
    SLIP_IN_ADDRESS = auto()
    ONE_SITE = auto()
    OWN_BIRTH_DATE = auto()


AT_ONE_DOOR = Allowance.SLIP_IN_ADDRESS | Allowance.ONE_SITE

ALLOWANCE_WORDS = {
    Allowance.OWN_CONTACT: "a personal email or mobile in common",
    Allowance.CONTACT_ALONE: "an email or phone in common, and nothing else to go by",
    Allowance.SLIP_IN_ADDRESS: "a rare name at one house number",
    Allowance.ONE_SITE: "one phone or rare name on one street or postcode",
    Allowance.OWN_BIRTH_DATE: "a rare name with one birth date",
}


@dataclass(frozen=True)
class Evidence:
    """What the rules here read."""

    fields: Fields
    level: LevelDescription
    who: NameComparer | CompanyComparer | None
    where: AddressComparer | None


def personal_email(pairs: Facts[Evidence]) -> Holds:
    return _share_own(pairs, "Email")


def personal_mobile(pairs: Facts[Evidence]) -> Holds:
    return _share_own(pairs, "Phone")


def _share_own(pairs: Facts[Evidence], field: str) -> Holds:
    fields = pairs.source.fields
    if not (pairs.source.level.identifies_a_person and field in fields.parsed.contacts):
        return False
    return share_own(fields, field, pairs.a, pairs.b) != 0


def nothing_but_one_contact(pairs: Facts[Evidence]) -> Holds:
    """Neither row has a name, company or address."""
    parsed = pairs.source.fields.parsed
    if not (pairs.source.level.identifies_a_person and parsed.contacts):
        return False
    names, address = parsed.names, parsed.addresses
    held = names.surname, names.forename, parsed.companies.name, address.street.full, address.building, address.box
    bare = ~np.logical_or.reduce([pairs.either(column.filled) for column in held])
    return pairs.where(
        bare,
        lambda some: np.logical_or.reduce([one.in_common(some.a, some.b) != 0 for one in parsed.contacts.values()]),
    )


FOR_ANY_PAIR = FlagRules[Facts[Evidence]](
    "allowance",
    (personal_email, Allowance.OWN_CONTACT),
    (personal_mobile, Allowance.OWN_CONTACT),
    (nothing_but_one_contact, Allowance.CONTACT_ALONE),
)


class ElsewhereFacts(Facts[Evidence]):
    """Pairs whose addresses do not agree, with what has been graded so far."""

    def __init__(self, evidence: Evidence, a: Ints, b: Ints, who: Ints, address: Ints, vetoes: Ints) -> None:
        super().__init__(evidence, a, b)
        self.who_agrees, self.nearby, self.vetoes = who <= Grade.LIKELY, address <= Grade.POSSIBLE, vetoes

    def with_rare_name(self, chosen: Mask) -> Mask:
        """Those of the chosen pairs whose names agree, and are rare."""
        fields, level, who = self.source.fields, self.source.level.level, self.source.who
        assert who
        return among(chosen & self.who_agrees, lambda a, b: movers_of(fields, level, who).is_rare(a, b), self.a, self.b)


def rare_name_at_one_number(pairs: ElsewhereFacts) -> Holds:
    where = pairs.source.where
    return where is not None and pairs.with_rare_name(
        among(pairs.who_agrees, where.one_door_but_for_a_slip, pairs.a, pairs.b)
    )


def rare_firm_in_one_postcode(pairs: ElsewhereFacts) -> Holds:
    """A firm's address is written by its building on one row, and by its street on another."""
    where = pairs.source.where
    if not (where and pairs.source.level.has_branches):
        return False
    return pairs.with_rare_name(~has_any(pairs.vetoes, OTHER_DOOR_VETOES) & where.pinpointed(pairs.a, pairs.b))


def rare_firm_at_one_number(pairs: ElsewhereFacts) -> Holds:
    """In one postcode, on a corner or a road with two names. North and South Main Street are still two."""
    if not pairs.source.level.has_branches:
        return False
    address = pairs.source.fields.parsed.addresses
    one_site = pairs.same(address.premise.codes) & pairs.same(address.postcode.code.codes)
    for part in address.street.direction, address.street.number, address.units.flat:
        one_site &= ~pairs.differ(part.codes)
    return pairs.with_rare_name(one_site & pairs.differ(address.street.name.codes))


def firms_phone_nearby(pairs: ElsewhereFacts) -> Holds:
    """It shows one site. Whether that holds one firm is for the names to say."""
    fields = pairs.source.fields
    if not (pairs.source.level.has_branches and "Phone" in fields.parsed.contacts):
        return False
    address = fields.parsed.addresses
    one_door = pairs.same(address.premise.codes) & pairs.same(address.street.full.codes)  # whatever the town is called
    return among(pairs.nearby | one_door, partial(share_local_phone, fields), pairs.a, pairs.b)


def rare_name_and_birth_date(pairs: ElsewhereFacts) -> Holds:
    fields, level, who = pairs.source.fields, pairs.source.level, pairs.source.who
    if not (who and level.identifies_a_person and fields.has("BirthDate")):
        return False
    born_alike = pairs.who_agrees & pairs.same(fields.coded("BirthDate").codes)
    return among(
        born_alike, lambda a, b: movers_of(fields, level.level, who).too_rare_for_chance(a, b), pairs.a, pairs.b
    )


FOR_OTHER_ADDRESSES = FlagRules(
    "allowance",
    (rare_name_at_one_number, Allowance.SLIP_IN_ADDRESS),
    (rare_firm_in_one_postcode, Allowance.ONE_SITE),
    (rare_firm_at_one_number, Allowance.ONE_SITE),
    (firms_phone_nearby, Allowance.ONE_SITE),
    (rare_name_and_birth_date, Allowance.OWN_BIRTH_DATE),
)


def with_allowances(component: str, points: Ints, grade: Ints, allowances: Ints, table: Ints) -> Ints:
    """A component's points, raised as the pairs' allowances say. `table` has its weights by `Grade`."""

    def at_least(floor: int, chosen: Mask, points: Ints) -> Ints:
        return np.where(chosen, np.maximum(points, floor), points)

    if not allowances.any():
        return points
    if component == "name":
        return at_least(
            table[Grade.SURE],
            has_any(allowances, Allowance.OWN_CONTACT | Allowance.CONTACT_ALONE) & (grade != Grade.NO_MATCH),
            points,
        )
    if component == "address":
        points = at_least(table[Grade.LIKELY], has_any(allowances, AT_ONE_DOOR), points)
    if component in ("email", "phone"):  # a personal one is not common, however many ways its holder's name is written
        points = at_least(table[Grade.SURE], has_any(allowances, Allowance.OWN_CONTACT) & (grade == Grade.SURE), points)
    return at_least(0, allowances != 0, points) if component in ("address", "postcode", "email", "phone") else points

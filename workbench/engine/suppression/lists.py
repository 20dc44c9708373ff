"""What each suppression list, and each of its records, can be matched on."""

from collections.abc import Collection, Iterator

import numpy as np

from workbench.core.arrays import Mask
from workbench.core.errors import InputError
from workbench.core.matching import Level
from workbench.core.roles import CONTACT_ROLES, NAME_ROLES, STREET_ROLES, Role
from workbench.engine.batch import Batch
from workbench.engine.levels import DEFAULT_LEVEL, describe_level, natural_level
from workbench.engine.suppression.rows import RowFacts
from workbench.parsing.mailing_list import MailingList
from workbench.settings.schema import Settings

BY_REF, BY_EXACT_KEYS = "ref", "exact keys"

_PLACE_ROLES = STREET_ROLES | {Role.POSTCODE}
_IN_PLACE_OF_AN_ADDRESS = {Role.BIRTH_DATE: "birth date", Role.CUSTOM: "id"}


def suppression_level(one: MailingList, batch: Batch, settings: Settings) -> Level:
    """The level at which the list's fullest records match: its own, or else the one that suits the lists."""
    mail = {role for other in _mail_lists(batch) for role in other.supplies}
    by_firm = NAME_ROLES.isdisjoint(mail) and Role.COMPANY in mail & one.supplies
    return one.source.level or natural_level(one.supplies - NAME_ROLES if by_firm else one.supplies) or DEFAULT_LEVEL


def _mail_lists(batch: Batch) -> list[MailingList]:
    return [one for one in batch.lists if one.source.role == "mail"]


def ways_to_match(one: MailingList, mail: MailingList, level: Level, settings: Settings) -> list[str]:
    """In words. Refs are not among them, since their values must show that they are the mail list's."""
    if settings.keys.exact and not natural_level(one.supplies):
        return [BY_EXACT_KEYS]
    by_level = _words_for(level, one.supplies, mail.supplies)
    return [*filter(None, [by_level]), *sorted(CONTACT_ROLES & one.supplies & mail.supplies)]


def refusal(one: MailingList, mail: MailingList) -> InputError:
    at_level = f" at the {one.source.level} level" if one.source.level else ""
    advice = ", or give the list another level" if natural_level(one.supplies - CONTACT_ROLES) else ""
    return InputError(
        f"The suppression list {one.name} cannot be used{at_level}: it has too little in common with {mail.name}. Both "
        f"need emails, phones, the same refs, addresses, or names with postcodes. Set the columns' roles{advice}."
    )


def records_by_level(
    one: MailingList, records: Mask, rows: RowFacts, settings: Settings
) -> Iterator[tuple[Level, Mask]]:
    """The records to compare at each level. Unless the list has a level of its own, each goes by what it holds."""
    batch = rows.fields.batch
    level = suppression_level(one, batch, settings)
    if settings.keys.exact and not natural_level(one.supplies):
        yield level, records
        return
    levels = [(level, records)]
    if not one.source.level and not describe_level(level).address_stands_alone:
        by_name = rows.named if describe_level(level).compares_forenames else np.zeros(len(records), bool)
        by_firm = ~by_name & rows.has_firm
        # A record with only an address means the address, unless it is of someone who died there or has their email.
        by_door = ~by_name & ~by_firm & rows.has_door & ~rows.has_contact & ~rows.deceased
        of_firms = natural_level(one.supplies - NAME_ROLES) or level
        levels = [(level, records & by_name), (of_firms, records & by_firm), (Level.ADDRESS, records & by_door)]
    for level, chosen in levels:
        if chosen.any() and any(_words_for(level, one.supplies, mail.supplies) for mail in _mail_lists(batch)):
            yield level, chosen


def _words_for(level: Level, own: Collection[Role], theirs: Collection[Role]) -> str:
    """What lists with these roles are compared on at a level. Blank if they cannot be."""
    description, needed = describe_level(level), describe_level(level).needs.any_role - CONTACT_ROLES

    def both_have(roles: frozenset[Role]) -> bool:
        return not (roles.isdisjoint(own) or roles.isdisjoint(theirs))

    who = "company" if description.compares_company else "name" if description.compares_forenames else "surname"
    if not both_have(needed):
        return ""
    if description.address_stands_alone or not description.compares_place:
        return "address" if description.address_stands_alone else who
    if both_have(_PLACE_ROLES):
        return f"{who} and {'address' if both_have(STREET_ROLES) else 'postcode'}"
    return next(
        (f"{who} and {word}" for role, word in _IN_PLACE_OF_AN_ADDRESS.items() if role in own and role in theirs), ""
    )

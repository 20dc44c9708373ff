"""What each suppression list can be matched on."""

from collections.abc import Iterator

from workbench.core.errors import InputError
from workbench.core.matching import Level
from workbench.core.roles import STREET_ROLES, Role
from workbench.engine.batch import Batch
from workbench.engine.levels import DEFAULT_LEVEL, describe_level, natural_level
from workbench.engine.prepare.fields import Fields
from workbench.parsing.mailing_list import MailingList
from workbench.settings.schema import Settings

_IDENTIFIER_ROLES = {Role.PHONE, Role.EMAIL, Role.BIRTH_DATE, Role.CUSTOM}


def suppression_level(one: MailingList, batch: Batch, settings: Settings) -> Level:
    """The list's own level. Raises InputError if it and the mail lists lack the columns to match at it."""
    level = one.source.level or natural_level(one.roles.values()) or DEFAULT_LEVEL
    if settings.keys.exact and not natural_level(one.roles.values()):
        return level
    needs = describe_level(level).needs
    for other in (one, *(other for other in batch.lists if other.source.role == "mail")):
        roles = set(other.roles.values())
        shared = roles & set(one.roles.values())
        placed = not (roles.isdisjoint(STREET_ROLES) or STREET_ROLES.isdisjoint(one.roles.values()))
        placed |= bool(shared & _IDENTIFIER_ROLES) or (Role.POSTCODE in shared and batch.roles.isdisjoint(STREET_ROLES))
        lacking = needs.column_word if roles.isdisjoint(needs.any_role) else ""
        if not lacking and not placed and describe_level(level).compares_place:
            lacking = "street address, email or phone" if other is one else "address, email or phone in common"
        if lacking:
            raise InputError(
                f"The suppression list {one.name} cannot be used at the {level} level: {other.name} has no column "
                f"for {lacking}. Set the columns' roles, or give the list another level."
            )
    return level


def incomplete_suppressors(fields: Fields, settings: Settings) -> Iterator[str]:
    batch = fields.batch
    for index, one in enumerate(batch.lists):
        if one.source.role != "suppress":
            continue
        level = suppression_level(one, batch, settings)
        needs = describe_level(level).needs
        if needs.field and not settings.keys.exact:
            filled = fields.coded(needs.field).filled[batch.starts[index] : batch.starts[index + 1]]
            if lacking := int((~filled).sum()):
                yield (
                    f"Rows of the suppression list {one.name} with no {needs.field_word}, which may suppress no one "
                    f"at the {level} level: {lacking:,}."
                )

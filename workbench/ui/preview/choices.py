"""The settings that record a role or block chosen in the preview."""

from msgspec.structs import replace

from workbench.core.roles import CONTACT_ROLES, REPEATABLE_ROLES, Role
from workbench.files.loading import column_called
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.roles.blocks import BLOCK_ROLES, blocks_of
from workbench.settings.sources import Source


def with_role(source: Source, mailing: MailingList, column: str, role: Role, block: int | None = None) -> Source:
    """The column takes the role from any other in its block. With no `block`, it stays in or joins its neighbours'."""
    given = {column_called(heading, mailing.roles) or heading: held for heading, held in source.columns.items()}
    chosen = {column_called(heading, mailing.roles) or heading: held for heading, held in source.blocks.items()}
    if role not in BLOCK_ROLES:
        chosen.pop(column, None)
    elif block is not None:
        chosen[column] = block
    elif mailing.blocks:
        chosen[column] = blocks_of({**mailing.roles, column: role}, {**mailing.blocks, **chosen}).get(column, 0)
    if role in CONTACT_ROLES:
        # One phone named by itself would displace the rest.
        given = dict.fromkeys(mailing.columns(role), role) | given
    elif role not in REPEATABLE_ROLES:
        blocks = blocks_of({**mailing.roles, column: role}, {**mailing.blocks, **chosen}) if chosen else {}
        rivals = [name for name, held in given.items() if held is role and blocks.get(name) == blocks.get(column)]
        given |= dict.fromkeys(rivals, Role.IGNORE)
    return replace(source, columns=given | {column: role}, blocks=chosen)

"""Recognises the columns that say whether a row may be mailed."""

import pyarrow as pa

from workbench.core.headings import find_heading
from workbench.core.roles import STOP_ROLES, Role


def stop_roles(table: pa.Table, headings: tuple[str, ...]) -> dict[str, Role]:
    """The flag, consent and notes columns, by name. These guesses come before any other."""
    return {name: role for role in STOP_ROLES if (name := find_heading(role.value, table.column_names))}

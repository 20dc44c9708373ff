"""Recognises the columns that say whether a row may be mailed."""

import re

import pyarrow as pa

from workbench.core.headings import find_heading
from workbench.core.roles import STOP_ROLES, Role
from workbench.locales import all_lexicons
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.text.words import comma_separated


def stop_roles(table: pa.Table, headings: tuple[str, ...]) -> dict[str, Role]:
    """The flag, consent and notes columns, by name. These guesses come before any other."""
    return {name: role for role in STOP_ROLES if (name := find_heading(role.value, table.column_names))}


def looks_like_suppression(name: str, mailing: MailingList) -> bool:
    """Whether a file's name says that its rows are not to be mailed."""
    phrases = comma_separated(one.notes.suppression_file for one in all_lexicons())
    words = " ".join(re.findall(r"[^\W\d_]+", name.casefold()))
    return any(re.search(rf"\b{phrase.replace(' ', ' ?')}\b", words) for phrase in phrases)

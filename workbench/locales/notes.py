"""The keys that describe notes of death, moving away and opting out."""

import re

from workbench.locales.tables import Re2, Table


class DeathNote(Table, frozen=True):
    sign: Re2
    note: re.Pattern
    unless: re.Pattern | None = None


class Notes(Table, frozen=True):
    """The words with which notes and flag columns are read."""

    suppression_file: str = ""

"""What the tables of a country's or a language's file are made from."""

import re
from typing import Annotated

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=1)]


class Re2(str):
    """A regular expression in RE2's syntax, for whole columns. An `re.Pattern` is Python's, for single cells."""


class Table(Struct, frozen=True, forbid_unknown_fields=True, eq=False):
    """A table of a file. Each file is loaded once, so tables compare by identity."""


def check_groups(key: str, pattern: re.Pattern | None, groups: int) -> None:
    if pattern and pattern.groups != groups:
        raise ValueError(f"`{key}` must have {groups} group(s) in brackets")

"""A name as it is read: the class of each word, and what the parser made of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import takewhile

from workbench.core.roles import Role
from workbench.export.greetings.words import Kind

TITLES = {Kind.TITLE, Kind.TITLE_OR_INITIAL}
IN_TITLES = {*TITLES, Kind.BEFORE_TITLE, Kind.SUFFIX}  # Sr is also Señor
INITIALS = {Kind.INITIAL, Kind.TITLE_OR_INITIAL, Kind.AND_OR_INITIAL}
KNOWN = {Kind.FORENAME, Kind.NAME, Kind.FIRST_SURNAME}
IN_SURNAMES = {*KNOWN, Kind.PARTICLE, Kind.WORD, Kind.FIRM_OR_SURNAME, Kind.AND_OR_INITIAL, Kind.AFTER_SURNAME}
IN_GIVEN_NAMES = {*IN_SURNAMES, *INITIALS, *IN_TITLES, Kind.PERHAPS_LETTERS, Kind.LETTERS, Kind.POST}
LIKE_SURNAMES = {Kind.NAME, Kind.FIRST_SURNAME, Kind.WORD, Kind.PARTICLE}
ENDINGS = {Kind.SUFFIX, Kind.LETTERS, Kind.PERHAPS_LETTERS}
IN_NO_NAME = {Kind.FIRM, Kind.UNREAD, Kind.FAMILY, Kind.NOISE}
IN_A_NOTE = {Kind.POST, Kind.NOISE, Kind.BEFORE_TITLE}


@dataclass(frozen=True)
class Word:
    place: int
    column: Role
    kind: str
    is_forename: bool
    is_surname: bool

    @property
    def is_parsed(self) -> bool:
        return self.is_forename or self.is_surname

    def is_spare(self, *kinds: str) -> bool:
        """Of one of these classes, and not taken by the parser for a name."""
        return self.kind in kinds and not self.is_parsed


@dataclass(frozen=True)
class Parse:
    """What else is known of the row."""

    has_title: bool
    repeats_title: bool  # the column of titles and the name begin alike
    has_surname: bool
    is_joint: bool
    partner_has_forename: bool
    surname_leads: bool  # by custom


def found_in(words: list[Word]) -> int:
    """How many of the forename and the surname are among these words."""
    return any(one.is_forename for one in words) + any(one.is_surname for one in words)


def leading(words: Iterable[Word], holds: Callable[[Word], bool]) -> list[Word]:
    return list(takewhile(holds, words))

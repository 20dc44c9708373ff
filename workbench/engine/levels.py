"""One description of each level. The engine and the export ask it what is true of a level, never which level it is.

What a level compares is stated in `core.matching`, since the settings need it too.
"""

from collections.abc import Collection
from dataclasses import dataclass

from workbench.core.matching import COMPONENTS_OF, Component, Level, compares_forenames, compares_place
from workbench.core.roles import CONTACT_ROLES, NAME_ROLES, STREET_ROLES, Role
from workbench.settings.rules import Weights

ADDRESS_KEY = "AddressString"
ONE_PERSON = Level.INDIVIDUAL  # says whether two rows are one person, whatever the level of the run
DEFAULT_LEVEL = Level.INDIVIDUAL  # where the columns suggest none


@dataclass(frozen=True)
class Need:
    """What a list must hold to be matched at a level."""

    column_word: str  # for "needs a … column"
    any_role: frozenset[Role]
    field: str | None = None  # a suppression record that lacks this may suppress no one


@dataclass(frozen=True, kw_only=True)
class LevelKeys:
    """The automatic fuzzy keys, beside one for each identifier. A key is left out if the lists lack a field of it."""

    across_doors: tuple[str, ...] = ()  # these also pair different house numbers, to find near misses
    usual: tuple[str, ...]
    in_short_lists: tuple[str, ...] = ()  # keys with few values, which cost too much in a long list
    without_streets: tuple[str, ...] = ()
    split_by: tuple[str, ...]  # the fields that split a large group, in turn: first what is seldom mistyped


@dataclass(frozen=True, kw_only=True)
class Scale:
    """The fixed weights of the name, company or address, the minimum score, and other scores' distances from it."""

    weights: Weights  # sure, likely, possible, one empty, both empty, no match, most for rarity
    minimum: int  # at medium tightness
    allows_for_rarity: bool  # the minimum falls by the first component's most for rarity
    loose: int
    tight: int
    tight_if_learned: int
    review: int
    floor: int


@dataclass(frozen=True, kw_only=True)
class Learning:
    """How a level's weights are estimated from a list that has identifiers."""

    cross_check: Component | None  # agrees between duplicates, but not between others at one address


@dataclass(frozen=True, kw_only=True)
class LevelDescription:
    level: Level
    group_word: str  # what one group is, as in "Are these the same person?"
    needs: Need
    keys: LevelKeys
    scale: Scale
    learning: Learning | None = None  # None where the weights are always fixed
    own_identifiers: tuple[Component, ...] = ()  # those that a group does not share with others at its address

    # People
    group_is_one_person: bool = False
    group_shares_surname: bool = False
    names_everyone_in_group: bool = True  # an envelope names the people of the drops too, not the select's alone

    # Places
    street_holds_namesakes: bool = False  # so a street with no door does not place a row
    has_branches: bool = False  # which share a name, phone and email, so these never outweigh another address
    mover_key: tuple[str, ...] = ()  # the fields on which a group's rows at two addresses agree; none if it cannot move

    # Suppression
    nameless_row_speaks_for_group: bool = False  # an exclusion phrase on a row with no person excludes its group

    @property
    def components(self) -> tuple[Component, ...]:
        return COMPONENTS_OF[self.level]

    @property
    def compares_forenames(self) -> bool:
        return compares_forenames(self.level)

    @property
    def compares_place(self) -> bool:
        return compares_place(self.level)

    @property
    def compares_company(self) -> bool:
        return Component.COMPANY in self.components

    @property
    def identifies_a_person(self) -> bool:
        """A group is one person, not only one name, so contacts, employers and ages are evidence."""
        return self.group_is_one_person and self.compares_place

    @property
    def address_stands_alone(self) -> bool:
        """No name or company vouches that two like addresses are one."""
        return Component.NAME not in self.components and not self.compares_company


_A_NAME = Need("name", NAME_ROLES, "Surname")
_A_COMPANY = Need("company", frozenset({Role.COMPANY}), "NormalisedCompany")
_BY_PLACE = (ADDRESS_KEY, "Postcode")
_BY_STREET = ("PostOut", "PhoneticStreet", "Flat")

# A likely name at a likely address is enough, unless both are common.
_WHO_AND_WHERE = Scale(
    weights=Weights(60, 50, 35, 0, 0, -30, 4),
    minimum=100,
    allows_for_rarity=True,
    loose=-5,
    tight=5,
    tight_if_learned=10,
    review=10,
    floor=-20,
)
_ONE_COMPONENT = Scale(
    weights=Weights(100, 90, 70, 0, 0, -30, 0),
    minimum=90,
    allows_for_rarity=False,
    loose=-20,
    tight=10,
    tight_if_learned=10,
    review=5,
    floor=-10,
)

_DESCRIPTIONS = (
    LevelDescription(
        level=Level.INDIVIDUAL,
        group_word="person",
        needs=Need("name, email or phone", NAME_ROLES | CONTACT_ROLES, "Surname"),
        keys=LevelKeys(
            across_doors=("PhoneticSurname + PhoneticStreet",),
            usual=("NameKey", *_BY_PLACE),
            # Each part of the name gets a key of its own, so that no one wrong field hides a duplicate.
            without_streets=(
                *("SortedName", "PhoneticSurname", "PhoneticForename", "LEFT(Forename, 2) + LEFT(Surname, 2)"),
                *("LEFT(Email, 7)", "RIGHT(Email, 12)", "Initial + PostOut"),
            ),
            split_by=("Premise", "Initial", "PhoneticSurname", *_BY_STREET, "PhoneticForename"),
        ),
        scale=_WHO_AND_WHERE,
        learning=Learning(cross_check=Component.BIRTH_DATE),
        own_identifiers=(Component.BIRTH_DATE, Component.CUSTOM),  # a household shares its phones and emails
        mover_key=("FormalForename", "Surname"),
        group_is_one_person=True,
    ),
    LevelDescription(
        level=Level.NAME_ONLY,
        group_word="name",
        needs=_A_NAME,
        keys=LevelKeys(
            usual=(
                *("SortedName", "NameKey", "PhoneticSurname + FormalForename"),
                *("Forename + LEFT(Surname, 3)", "Forename + RIGHT(Surname, 4)"),
            ),
            in_short_lists=("Surname", "Forename"),
            split_by=("PhoneticSurname", "Initial", "PhoneticForename"),
        ),
        scale=_ONE_COMPONENT,
        group_is_one_person=True,
    ),
    LevelDescription(
        level=Level.FAMILY,
        group_word="family",
        needs=Need("surname", NAME_ROLES, "Surname"),
        keys=LevelKeys(
            usual=("PhoneticSurname + PhoneticStreet", "PhoneticSurname + Premise", *_BY_PLACE),
            split_by=("Premise", "PhoneticSurname", *_BY_STREET),
        ),
        scale=_WHO_AND_WHERE,
        group_shares_surname=True,
        street_holds_namesakes=True,
    ),
    LevelDescription(
        level=Level.ADDRESS,
        group_word="address",
        needs=Need("street address", STREET_ROLES),
        keys=LevelKeys(usual=(*_BY_PLACE, "Premise + Town"), split_by=("Premise", *_BY_STREET)),
        scale=_ONE_COMPONENT,
    ),
    LevelDescription(
        level=Level.BUSINESS,
        group_word="business",
        needs=_A_COMPANY,
        keys=LevelKeys(
            across_doors=("CompanyKey + PhoneticStreet",),
            usual=("NormalisedCompany", *_BY_PLACE),
            without_streets=("CompanyKey",),
            split_by=("Premise", "CompanyKey", *_BY_STREET),
        ),
        scale=_WHO_AND_WHERE,
        learning=Learning(cross_check=None),
        own_identifiers=(Component.CUSTOM,),  # the firms in one building may share a switchboard, mailbox and website
        mover_key=("CompanyWords",),
        names_everyone_in_group=False,
        has_branches=True,
        nameless_row_speaks_for_group=True,
    ),
    LevelDescription(
        level=Level.COMPANY_ONLY,
        group_word="company",
        needs=_A_COMPANY,
        keys=LevelKeys(
            usual=("PUNTRIM(NormalisedCompany)", "CompanyKey + Acronym", "Acronym", "RIGHT(NormalisedCompany, 14)"),
            split_by=("CompanyKey", "Acronym"),
        ),
        scale=_ONE_COMPONENT,
        names_everyone_in_group=False,
        nameless_row_speaks_for_group=True,
    ),
)
_BY_LEVEL = {description.level: description for description in _DESCRIPTIONS}


def describe_level(level: Level) -> LevelDescription:
    return _BY_LEVEL[level]


def natural_level(roles: Collection[Role]) -> Level | None:
    """The level that suits a list with these columns. None if it has no name, company, street address or contact."""
    if not NAME_ROLES.isdisjoint(roles):
        return Level.INDIVIDUAL
    has_street = not STREET_ROLES.isdisjoint(roles)
    if Role.COMPANY in roles:
        return Level.BUSINESS if has_street or Role.POSTCODE in roles else Level.COMPANY_ONLY
    if has_street:
        return Level.ADDRESS
    return None if CONTACT_ROLES.isdisjoint(roles) else Level.INDIVIDUAL

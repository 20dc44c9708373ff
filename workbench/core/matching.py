"""The words of matching: levels, components, grades and the states of a name's parts."""

from enum import IntEnum, StrEnum, auto


class Level(StrEnum):
    INDIVIDUAL = auto()
    NAME_ONLY = auto()
    FAMILY = auto()
    ADDRESS = auto()
    BUSINESS = auto()
    COMPANY_ONLY = auto()


class Component(StrEnum):
    NAME = auto()
    COMPANY = auto()
    ADDRESS = auto()
    POSTCODE = auto()
    PHONE = auto()
    EMAIL = auto()
    WEBSITE = auto()
    BIRTH_DATE = auto()
    CUSTOM = auto()


class Grade(IntEnum):
    """How well one component of a pair agrees. Lower is better, so `np.maximum` caps a grade."""

    SURE = 0
    LIKELY = 1
    POSSIBLE = 2
    ONE_EMPTY = 3
    BOTH_EMPTY = 4
    NO_MATCH = 5


class Part(IntEnum):
    """How one part of a name or company compares. Up to `CONTAINS` the parts agree."""

    EQUAL = 0
    SOUNDS_EQUAL = 1
    APPROX = 2
    CONTAINS = 3
    DOUBTFUL = 4  # alike, but as likely to be someone else: Ron and Roy, M and Neil
    ONE_EMPTY = 5
    BOTH_EMPTY = 6
    UNEQUAL = 7


PERSON_LEVELS = (Level.INDIVIDUAL, Level.NAME_ONLY)  # where a group is one person
FIRM_LEVELS = (Level.BUSINESS, Level.COMPANY_ONLY)
PLACELESS_LEVELS = (Level.NAME_ONLY, Level.COMPANY_ONLY)

_WHERE = (Component.ADDRESS, Component.POSTCODE)
_CONTACT = (Component.PHONE, Component.EMAIL, Component.WEBSITE)

# What each level compares, where the lists have it.
COMPONENTS_OF: dict[Level, tuple[Component, ...]] = {
    Level.INDIVIDUAL: (Component.NAME, *_WHERE, *_CONTACT, Component.BIRTH_DATE, Component.CUSTOM),
    Level.NAME_ONLY: (Component.NAME,),
    Level.FAMILY: (Component.NAME, *_WHERE, Component.PHONE, Component.EMAIL),
    Level.ADDRESS: _WHERE,
    Level.BUSINESS: (Component.COMPANY, *_WHERE, *_CONTACT, Component.CUSTOM),
    Level.COMPANY_ONLY: (Component.COMPANY,),
}

"""The words of matching: levels, components, grades, kinds of doubt and the states of a name's parts."""

from enum import IntEnum, IntFlag, StrEnum, auto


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


class Doubt(IntFlag):
    """The kinds of risk that a pair may carry, riskiest first. A pair's doubts are the bits of one integer."""

    GENERATION = auto()
    SURNAME_ONLY = auto()
    INITIAL = auto()
    NEUTRAL_TITLE = auto()
    LIKE_FORENAMES = auto()
    LIKE_SURNAMES = auto()
    RENAMED = auto()
    RELATED_ORGANISATION = auto()
    MOVED = auto()

    @property
    def word(self) -> str:
        """One kind's name in the settings and in output."""
        return str(self.name).lower()


# A pair with only these doubts matches by default. With any other, both rows are kept.
DROPPED_BY_DEFAULT = Doubt.GENERATION | Doubt.SURNAME_ONLY | Doubt.INITIAL

_WHERE = (Component.ADDRESS, Component.POSTCODE)
_CONTACT = (Component.PHONE, Component.EMAIL, Component.WEBSITE)

# What each level compares, where the lists have it. `engine.levels` describes the rest.
COMPONENTS_OF: dict[Level, tuple[Component, ...]] = {
    Level.INDIVIDUAL: (Component.NAME, *_WHERE, *_CONTACT, Component.BIRTH_DATE, Component.CUSTOM),
    Level.NAME_ONLY: (Component.NAME,),
    Level.FAMILY: (Component.NAME, *_WHERE, Component.PHONE, Component.EMAIL),
    Level.ADDRESS: _WHERE,
    Level.BUSINESS: (Component.COMPANY, *_WHERE, *_CONTACT, Component.CUSTOM),
    Level.COMPANY_ONLY: (Component.COMPANY,),
}
# These compare the whole of a personal name. Any other level that compares a name goes by the surname.
PERSON_LEVELS = (Level.INDIVIDUAL, Level.NAME_ONLY)


def compares_forenames(level: Level) -> bool:
    return level in PERSON_LEVELS


def compares_place(level: Level) -> bool:
    return Component.ADDRESS in COMPONENTS_OF[level]

"""What a column holds."""

from enum import StrEnum, auto

MAX_CUSTOM_COLUMNS = 9


class Role(StrEnum):
    REF = auto()
    FULL_NAME = auto()
    NAME_AND_ADDRESS = auto()
    TITLE = auto()
    FORENAME = auto()
    MIDDLE = auto()
    SURNAME = auto()
    SUFFIX = auto()
    GENDER = auto()
    COMPANY = auto()
    DEPARTMENT = auto()
    JOB_TITLE = auto()
    ADDRESS = auto()
    FLAT = auto()
    PREMISE = auto()
    BUILDING = auto()
    STREET = auto()
    PO_BOX = auto()
    TOWN = auto()
    REGION = auto()
    POSTCODE = auto()
    DELIVERY_POINT = auto()
    COUNTRY = auto()
    PHONE = auto()
    EMAIL = auto()
    WEBSITE = auto()
    BIRTH_DATE = auto()
    BIRTH_YEAR = auto()
    AGE = auto()
    CUSTOM = auto()
    KEEP_APART = auto()  # rows with different values never match
    UPDATED = auto()
    DECEASED = auto()
    GONE_AWAY = auto()
    OPT_OUT = auto()
    OPT_IN = auto()
    NOTES = auto()
    IGNORE = auto()


# These say whether a row may be mailed.
STOP_ROLES = frozenset({Role.DECEASED, Role.GONE_AWAY, Role.OPT_OUT, Role.OPT_IN, Role.NOTES})
CONTACT_ROLES = frozenset({Role.PHONE, Role.EMAIL})
# Any other role belongs to one column of a list, or of each of its blocks.
REPEATABLE_ROLES = frozenset({Role.ADDRESS, Role.CUSTOM, Role.KEEP_APART, Role.IGNORE, *CONTACT_ROLES, *STOP_ROLES})
NAME_ROLES = frozenset({Role.FULL_NAME, Role.FORENAME, Role.SURNAME})
STREET_ROLES = frozenset({Role.ADDRESS, Role.FLAT, Role.PREMISE, Role.BUILDING, Role.STREET, Role.PO_BOX})

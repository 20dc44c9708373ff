"""What a column holds."""

from enum import StrEnum, auto

MAX_CUSTOM_COLUMNS = 9


class Role(StrEnum):
    REF = auto()
    FULL_NAME = auto()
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
    CUSTOM = auto()
    IGNORE = auto()


# Any other role belongs to one column of a list.
REPEATABLE_ROLES = frozenset({Role.ADDRESS, Role.CUSTOM, Role.IGNORE})
NAME_ROLES = frozenset({Role.FULL_NAME, Role.FORENAME, Role.SURNAME})
STREET_ROLES = frozenset({Role.ADDRESS, Role.FLAT, Role.PREMISE, Role.BUILDING, Role.STREET, Role.PO_BOX})

"""What matching knows of particular countries and languages."""

import re

from workbench.settings.schema import Nationality

MARRIED_AND_SINGLE_TITLES = ("MRS", "MISS")
MAN_AND_BOY_TITLES = ("MR", "MASTER")
WIFE_TITLES = ("MRS", "גברת", "אלמנת")  # may stand before the husband's forename: Mrs John Hale
FEMININE_ENDINGS = "AАΑה"  # Latin, Cyrillic, Greek and Hebrew: Amit and Amita
MISHEARD_INITIALS = ("MN", "SF", "GJ")
INITIALS_OF_ONE_SOUND = ("CK",)  # Catherine and Katherine
LONGEST_STATE_CODE = 3  # letters; a longer region is a county, which people give or leave out at will

_FINE_POSTCODES = ("uk", "ca", "il")
_REGIONS_ARE_COUNTIES = ("uk", "il")
_DIGITS_IN_A_POSTAL_AREA = 3


def postcode_covers_few_doors(nationality: Nationality) -> bool:
    """False where it is a district, as a ZIP is."""
    return nationality in _FINE_POSTCODES


def region_tells_addresses_apart(nationality: Nationality) -> bool:
    """True of states, but not of counties."""
    return nationality not in _REGIONS_ARE_COUNTIES


def postal_area(outward_code: str) -> str:
    """LE for LE2, and 100 for 10027."""
    return outward_code[:_DIGITS_IN_A_POSTAL_AREA] if outward_code.isdecimal() else re.sub(r"\d.*", "", outward_code)

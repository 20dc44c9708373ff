"""What matching knows of particular countries and languages."""

import re

MARRIED_AND_SINGLE_TITLES = ("MRS", "MISS")
MAN_AND_BOY_TITLES = ("MR", "MASTER")
MISHEARD_INITIALS = ("MN", "SF", "GJ")
INITIALS_OF_ONE_SOUND = ("CK",)  # Catherine and Katherine
LONGEST_STATE_CODE = 3  # letters; a longer region is a county, which people give or leave out at will

_DIGITS_IN_A_POSTAL_AREA = 3


def postal_area(outward_code: str) -> str:
    """LE for LE2, and 100 for 10027."""
    return outward_code[:_DIGITS_IN_A_POSTAL_AREA] if outward_code.isdecimal() else re.sub(r"\d.*", "", outward_code)

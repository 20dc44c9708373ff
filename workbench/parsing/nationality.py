"""Tells a list's country from its postcodes, regions and script."""

import pyarrow as pa
import pyarrow.compute as pc

from workbench.parsing.addresses import postcodes
from workbench.parsing.text.words import WordList, standard_forms

_AUSTRALIAN_STATES = "NSW|VIC|QLD|TAS|ACT|SA|WA|NT"


def guess_nationality(addresses: pa.Array) -> str:
    """`addresses` is a sample of whole addresses, with their cells joined by commas."""
    states = "|".join(code for code in standard_forms(WordList("regions")).values() if len(code) == 2)
    signs = {
        "uk": rf"\b{postcodes.UK_OUTWARD} ?{postcodes.UK_INWARD}\b",
        "ca": rf"\b{postcodes.CANADIAN_OUTWARD} ?{postcodes.CANADIAN_INWARD}\b",
        "il": r"[\x{5D0}-\x{5EA}]",
        "au": rf"\b(?:{_AUSTRALIAN_STATES})[ ,]+\d{{4}}\b",
        "us": rf"\b(?:{states})[ ,]+\d{{3,9}}\b|\b\d{{5}}-\d{{4}}\b|\b\d+ .*[ ,]\d{{5}}\W*$|^\W*\d{{5}}\W*$",
    }
    upper = pc.ascii_upper(addresses)
    votes = {nation: pc.match_substring_regex(upper, sign).true_count for nation, sign in signs.items()}
    best = max(votes, key=lambda nation: votes[nation])
    return best if votes[best] * 10 > len(addresses) else "other"


def numbers_come_first(addresses: pa.Array) -> bool:
    before = pc.match_substring_regex(addresses, r"(?:^|,) *\d{1,4}\w?,? +\pL").true_count
    after = pc.match_substring_regex(addresses, r"^[ ,]*\pL[^\d,]* \d{1,4}\w? *(?:,|$)").true_count
    return bool(before >= after)

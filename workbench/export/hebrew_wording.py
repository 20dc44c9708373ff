"""Puts the addressee and salutation of a Hebrew name in Hebrew."""

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Mask
from workbench.parsing.text.hebrew import HEBREW_LETTER

_STAND_INS = {"The Occupier": "דיירי הבית", "The Residents": "דיירי הבית"}
_UNKNOWN = "לקוח/ה יקר/ה"
_WORDING = (
    (r"\b[Tt]he (.+?) Family", r"משפחת \1"),
    (" and ", " ו"),
    ("(^| ו?)דר ", '\\1ד"ר '),
    ("(^| ו?)עוד ", '\\1עו"ד '),
    ("(^| ו?)פרופ ", r"\1פרופ' "),
)


def in_hebrew(addressee: pa.Array, greeting: pa.Array, named: Mask, unknown: Mask, israeli: bool) -> list[pa.Array]:
    """`named` addressees are people's names; `unknown` pieces have no one to greet. The list may be `israeli`."""
    if not israeli and pc.all(pc.string_is_ascii(addressee)).as_py() is not False:
        return [addressee, greeting]
    stand_in = pc.index_in(addressee, pa.array(list(_STAND_INS)))
    hebrew = pc.or_(pc.match_substring_regex(addressee, HEBREW_LETTER), pc.and_(stand_in.is_valid(), israeli))
    worded = addressee
    for english, own in _WORDING:
        worded = pc.replace_substring_regex(worded, english, own)
    worded = pc.coalesce(pa.array(list(_STAND_INS.values())).take(stand_in), pc.if_else(named, worded, addressee))
    # The whole name is used, since Israeli lists often put the surname first. שלום suits either gender.
    greeted = pc.if_else(unknown, _UNKNOWN, pc.binary_join_element_wise("שלום", worded, " "))
    return [pc.if_else(hebrew, worded, addressee), pc.if_else(hebrew, greeted, greeting)]

"""Standard forms of phones, emails, websites and custom values. A placeholder becomes a blank."""

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import map_where, strings
from workbench.parsing.text.folding import fold, squeeze

_COUNTRY_CODES = {"uk": "44", "us": "1", "ca": "1", "au": "61", "il": "972"}
# No country's code begins another's, so the first digits tell its length.
_ANY_COUNTRY_CODE = r"^(?:[17]|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|\d{3})0?"
_SHORTEST_PHONE = 6
_ONE_DIGIT = "|".join(f"{digit}+" for digit in "0123456789")
_NO_MAILBOX = ["none", "no", "na", "n/a", "noemail", "no-email", "no.email", "nomail", "unknown", "test", "null", "x"]
_NO_MAILBOX += ["noreply", "no-reply", "donotreply", "nobody", "refused", "declined", "notprovided", "xxx", "dummy"]
_NO_MAILBOX += ["no_email", "n.a", "notknown", "not.known", "notgiven", "email", "xx"]
# A spreadsheet shows a long number as 4.47912E+11, which many other numbers share.
_ROUNDED = r"^\d(?:\.\d{1,7})?[Ee]\+\d+$"


def phones(values: pa.Array, nationality: str) -> pa.Array:
    """The national number, without its trunk prefix or extension."""
    typed = fold(_unless_rounded(values))
    marked = pc.invert(pc.ascii_is_decimal(pc.replace_substring(typed, " ", "")))
    number = pc.replace_substring_regex(typed.filter(marked), r"(?s)\.0$|\(0\)|(?:X|EXT|[/,;]| OR ).{0,40}$", "")
    digits = pc.ascii_ltrim(
        squeeze(pc.replace_with_mask(typed, marked, pc.replace_substring_regex(number, r"\D+", ""))), "0"
    )
    if code := _COUNTRY_CODES.get(nationality):
        # No national number of these countries is longer than ten digits, or nine in Australia and Israel.
        abroad = pc.greater(pc.binary_length(digits), 9 if nationality in ("au", "il") else 10)
        national = pc.ascii_ltrim(pc.utf8_slice_codeunits(digits, len(code)), "0")
        digits = pc.if_else(pc.and_(abroad, pc.starts_with(digits, code)), national, digits)
    else:
        abroad = pc.match_substring_regex(typed, r"^\W*(?:\+|00)")
        digits = pc.if_else(
            abroad, pc.replace_substring_regex(digits, _ANY_COUNTRY_CODE, "", max_replacements=1), digits
        )
    filler = pc.match_substring_regex(digits, f"^(?:.?(?:{_ONE_DIGIT})|123456(?:7|78|789|7890)?)$")
    return pc.if_else(pc.or_(filler, pc.less(pc.binary_length(digits), _SHORTEST_PHONE)), "", digits)


def emails(values: pa.Array) -> pa.Array:
    lowered = pc.utf8_lower(pc.utf8_trim_whitespace(values))
    wrapped = pc.match_substring_regex(lowered, r"[<:\s;,]")
    addresses = map_where(lowered, wrapped, _first_address)
    mailbox = pc.list_element(pc.split_pattern(addresses, "@", max_splits=1), 0)
    real = pc.and_not(
        pc.match_substring_regex(addresses, r".@.|.\..*[a-z]{2}$"), pc.is_in(mailbox, strings(_NO_MAILBOX))
    )
    return pc.if_else(real, addresses, "")


def websites(values: pa.Array) -> pa.Array:
    lowered = pc.utf8_lower(pc.utf8_trim_whitespace(values))
    bare = pc.ascii_rtrim(pc.replace_substring_regex(lowered, r"^(?:https?:/*)?(?:www\.)?", ""), "/")
    return pc.if_else(pc.match_substring(bare, "."), bare, "")


def custom_values(values: pa.Array) -> pa.Array:
    squeezed = squeeze(_unless_rounded(values))
    return pc.if_else(pc.match_substring_regex(squeezed, "^(?:0+|9{5,}|1{5,}|X{2,}|123456789)$"), "", squeezed)


def _unless_rounded(values: pa.Array) -> pa.Array:
    return pc.if_else(pc.match_substring_regex(values, _ROUNDED), "", values)


def _first_address(text: str) -> str:
    words = text.translate(str.maketrans("<>:;,", "     ")).split()
    return next((word for word in words if "@" in word.strip("@")), "".join(words))

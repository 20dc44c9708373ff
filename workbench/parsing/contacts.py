"""Standard forms of emails, websites and custom values. A placeholder becomes a blank."""

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import map_where, strings
from workbench.parsing.text.cleaning import without_rounded_numbers
from workbench.parsing.text.folding import squeeze

_NO_MAILBOX = ["none", "no", "na", "n/a", "noemail", "no-email", "no.email", "nomail", "unknown", "test", "null", "x"]
_NO_MAILBOX += ["noreply", "no-reply", "donotreply", "nobody", "refused", "declined", "notprovided", "xxx", "dummy"]
_NO_MAILBOX += ["no_email", "n.a", "notknown", "not.known", "notgiven", "email", "xx"]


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
    squeezed = squeeze(without_rounded_numbers(values))
    return pc.if_else(pc.match_substring_regex(squeezed, "^(?:0+|9{5,}|1{5,}|X{2,}|123456789)$"), "", squeezed)


def _first_address(text: str) -> str:
    words = text.translate(str.maketrans("<>:;,", "     ")).split()
    return next((word for word in words if "@" in word.strip("@")), "".join(words))

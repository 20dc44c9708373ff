"""Standard forms of emails, websites and custom values. A placeholder becomes a blank."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import map_where, matching_among, spread, strings
from workbench.parsing.text.cleaning import without_rounded_numbers
from workbench.parsing.text.folding import squeeze
from workbench.parsing.text.words import contact_words

_GMAIL = ("gmail.com", "googlemail.com")
_IGNORED_PARTS = r"^[^+@]+\+.*@|\..*@gmail\.com$|@googlemail\.com$"


def emails(values: pa.Array) -> pa.Array:
    lowered = pc.utf8_lower(pc.utf8_trim_whitespace(values))
    wrapped = pc.match_substring_regex(lowered, r"""[<:\s;,("\[]|^'|\.$""")
    addresses = map_where(lowered, wrapped, _first_address)
    mailbox = pc.list_element(pc.split_pattern(addresses, "@", max_splits=1), 0)
    real = pc.and_not(
        pc.match_substring_regex(addresses, r".@.|.\..*[a-z]{2}$"),
        pc.is_in(mailbox, strings(contact_words("placeholder_mailbox"))),
    )
    return pc.if_else(pc.and_not(real, pc.is_in(addresses, strings(contact_words("placeholder_email")))), addresses, "")


def each_email(cells: pa.Array) -> list[pa.Array]:
    """The first, second… address of each cell."""
    several = pc.greater(pc.count_substring(cells, "@"), 1)
    return [emails(values) for values in spread(cells, several, _addresses)]


def mailboxes(addresses: pa.Array) -> pa.Array | None:
    """Without what a provider ignores in delivering: a tag after +, and at Gmail the dots. None if nothing changes."""
    loose = pc.or_(pc.match_substring(addresses, "+"), pc.ends_with(addresses, "mail.com"))
    loose = matching_among(addresses, loose, _IGNORED_PARTS)
    return map_where(addresses, loose, _mailbox) if loose.true_count else None


def is_role_mailbox(addresses: pa.Array) -> pa.Array:
    """Those of an office or a household, such as info@ and accounts.dept@."""
    words = "|".join(contact_words("role_mailbox"))
    return pc.match_substring_regex(
        addresses, rf"^(?:[^@]*[._-])?(?:{words})(?:[._\d-][^@]*)?@|^the[^@]*s@|family[^@]*@"
    )


def websites(values: pa.Array) -> pa.Array:
    lowered = pc.utf8_lower(pc.utf8_trim_whitespace(values))
    bare = pc.ascii_rtrim(pc.replace_substring_regex(lowered, r"^(?:https?:/*)?(?:www\.)?", ""), "/")
    return pc.if_else(pc.match_substring(bare, "."), bare, "")


def custom_values(values: pa.Array) -> pa.Array:
    squeezed = squeeze(without_rounded_numbers(values))
    return pc.if_else(pc.match_substring_regex(squeezed, "^(?:0+|9{5,}|1{5,}|X{2,}|123456789)$"), "", squeezed)


def _addresses(text: str) -> list[str]:
    return [word.strip("'.") for word in re.split(r"""[\s<>:;,|/()"\[\]]+""", text) if "@" in word.strip("@")]


def _first_address(text: str) -> str:
    return next(iter(_addresses(text)), re.sub(r"[\s<>:;,]", "", text))


def _mailbox(address: str) -> str:
    mailbox, _, domain = address.partition("@")
    mailbox = mailbox.partition("+")[0]
    return f"{mailbox.replace('.', '')}@{_GMAIL[0]}" if domain in _GMAIL else f"{mailbox}@{domain}"

"""Whether two cells say the same thing and, if not, which words differ. Case, spacing and punctuation do not count."""

import re

from workbench.core.roles import STOP_ROLES, Role
from workbench.parsing.notes.flags import yes_or_no

_WORD = re.compile(r"[^\W_]+")
# The gap in 1/12 or 1.50 is part of the value; that in SP10 7HT is not.
_GAP_BETWEEN_NUMBERS = re.compile(r"(?<![^\W_])(\d+)[\W_]+(?=\d+(?![^\W_]))")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_GAPS = re.compile(r"[^\w\0]|_")
_CODE_ROLES = frozenset({Role.POSTCODE, Role.PHONE, Role.DELIVERY_POINT})
_ANSWER_ROLES = STOP_ROLES | {Role.IGNORE}
_MOST_JOINED = 4  # words that may stand for one


def differs(text: str, other: str, role: Role) -> bool:
    """For two cells of a column with this role. Y and Yes are one answer."""
    return text != other and _meaning(text, role) != _meaning(other, role)


def differing_words(text: str, other: str) -> list[tuple[int, int]]:
    """Where each word of `text` starts and ends, if `other` lacks it however the two are spaced."""
    words, runs = list(_WORD.finditer(text)), _runs(_WORD.findall(other.casefold()))
    shared: set[int] = set()
    for joined, places in _runs([word[0].casefold() for word in words]).items():
        if joined in runs:
            shared |= places
    return [word.span() for place, word in enumerate(words) if place not in shared]


def _meaning(text: str, role: Role) -> str | bool:
    text = text.strip().casefold()
    if role in _ANSWER_ROLES and (answer := yes_or_no(text)) is not None:
        return answer
    marked = text if role in _CODE_ROLES else _GAP_BETWEEN_NUMBERS.sub("\\1\0", _THOUSANDS.sub("", text))
    return _GAPS.sub("", marked)


def _runs(words: list[str]) -> dict[str, set[int]]:
    """Each word, and each few neighbours written as one, with the places that they cover."""
    runs: dict[str, set[int]] = {}
    for start in range(len(words)):
        for end in range(start + 1, min(start + _MOST_JOINED, len(words)) + 1):
            if end - start > 1 and words[end - 2].isdigit() and words[end - 1].isdigit():
                break
            runs.setdefault("".join(words[start:end]), set()).update(range(start, end))
    return runs

"""Small phrases that messages share."""

from collections.abc import Iterable
from difflib import get_close_matches


def suggest(typed: str, names: Iterable[str]) -> str:
    """A sentence offering the nearest name, with a leading space; empty if none is near."""
    by_folded = {name.casefold(): name for name in names}
    nearest = get_close_matches(typed[:100].casefold(), by_folded, n=1, cutoff=0.5)
    return f" Did you mean {by_folded[nearest[0]]}?" if nearest else ""


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 row`, `1,200 rows`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"

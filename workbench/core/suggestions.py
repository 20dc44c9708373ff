"""The "did you mean" of error messages."""

from collections.abc import Iterable
from difflib import get_close_matches


def suggest(typed: str, names: Iterable[str]) -> str:
    """A sentence offering the nearest name, with a leading space; empty if none is near."""
    by_folded = {name.casefold(): name for name in names}
    nearest = get_close_matches(typed[:100].casefold(), by_folded, n=1, cutoff=0.5)
    return f" Did you mean {by_folded[nearest[0]]}?" if nearest else ""

"""The one way in which a heading that someone typed is matched with a column."""

from collections.abc import Iterable


def heading_key(heading: str) -> str:
    """Equal for headings that differ only in case, spaces or underscores."""
    return "".join(heading.casefold().replace("_", " ").split())


def find_heading(heading: str, names: Iterable[str]) -> str | None:
    """The name that a heading means: itself if it is among them, else the first with the same key."""
    key = heading_key(heading)
    alike = [name for name in names if heading_key(name) == key]
    return heading if heading in alike else next(iter(alike), None)

"""Lets a developer run with a named rule switched off, to measure what the rule is worth. No setting reaches this.

with switched_off("company_parts.acronym"):
    result = run(Batch(lists), settings, Progress())
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

_declared: set[str] = set()
_off: Counter[str] = Counter()  # how many open `switched_off` contexts name each rule


class Switch:
    """One rule's name. Declare it when its module is imported, and read `on` each time that the rule would apply."""

    def __init__(self, name: str) -> None:
        if name in _declared:
            raise ValueError(f"Two rules are named {name}.")
        _declared.add(name)
        self.name = name

    @property
    def on(self) -> bool:
        return not _off.get(self.name)


def rule_names() -> list[str]:
    """The rules of every module imported so far. Importing `workbench.engine` declares them all."""
    return sorted(_declared)


@contextmanager
def switched_off(*names: str) -> Iterator[None]:
    """Within this context these rules never hold, in any thread. Raises ValueError for a name that no rule has.

    A batch remembers its stages without regard to switches, so use a new one inside the context, and only there.
    """
    if unknown := sorted(set(names) - _declared):
        raise ValueError(f"No rule is named {', '.join(unknown)}.")
    _off.update(names)
    try:
        yield
    finally:
        _off.subtract(names)

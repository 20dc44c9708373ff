"""Dedupe Workbench cleans mailing lists."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from workbench.api import Deduped, dedupe
    from workbench.core.errors import InputError

__all__ = ["Deduped", "InputError", "dedupe"]


def __getattr__(name: str) -> Any:
    # On first use, so that the command line and the window start without pandas.
    if name in __all__:
        from importlib import import_module

        return getattr(import_module("workbench.api"), name)
    raise AttributeError(f"module 'workbench' has no attribute {name!r}")

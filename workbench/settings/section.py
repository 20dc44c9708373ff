"""What the declarations of settings are made from."""

from msgspec import Meta, Struct


class Section(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A table of settings. Frozen, so that workers can share it."""


def about(label: str, help_text: str, least: float | None = None, most: float | None = None) -> Meta:
    """A setting's label in the form, its help and, for numbers, its range."""
    return Meta(title=label, description=help_text, ge=least, le=most)

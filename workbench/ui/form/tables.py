"""The labels and help of the schema's tables, which the catalogue of single settings leaves out."""

from functools import cache

from msgspec import inspect

from workbench.settings.catalogue import Setting, unwrap
from workbench.settings.editing import get_value
from workbench.settings.schema import Settings


@cache
def describe_table(name: str) -> Setting:
    """A whole table, such as `words.titles` or `rules.family`, as one setting."""
    parent, _, own_name = name.rpartition(".")
    outer = describe_table(parent).kind if parent else inspect.type_info(Settings)
    assert isinstance(outer, inspect.StructType)
    kind = next(field.type for field in outer.fields if field.name == own_name)
    assert isinstance(kind, inspect.Metadata) and kind.extra_json_schema
    label, help_text = kind.extra_json_schema["title"], kind.extra_json_schema["description"]
    section = describe_table(parent).label if parent else ""
    return Setting(name, label, help_text, unwrap(kind), get_value(Settings(), name), False, section)

"""Reading and changing settings by dotted name, and turning them to and from plain data."""

import tomllib
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

from workbench.core.errors import InputError, SettingError
from workbench.settings.conforming import conform
from workbench.settings.schema import Settings
from workbench.settings.validation import validate


def from_plain(plain: Mapping[str, Any]) -> Settings:
    """Validated settings from nested tables, dotted names, or a mix of the two."""
    nested: dict[str, Any] = {}
    for name, value in plain.items():
        _put(nested, str(name), _plain(value, defaults=False), merge=True)
    settings = msgspec.convert(conform(nested, Settings), Settings)
    validate(settings)
    return settings


def to_plain(settings: Settings, defaults: bool = False) -> dict[str, Any]:
    """Nested builtins: the changed settings or, with `defaults`, all of them."""
    plain: dict[str, Any] = _plain(settings, defaults)
    return plain


def get_value(settings: Settings, name: str) -> Any:
    """The value at a dotted name; None where a table has no such entry."""
    value: Any = settings
    for step in name.split("."):
        if isinstance(value, Struct):
            value = getattr(value, step)
        elif isinstance(value, tuple):
            value = value[int(step)]
        elif value is not None:
            value = value.get(step)
    return value


def with_value(settings: Settings, name: str, value: Any) -> Settings:
    """A copy with one setting changed. None puts it back to its default."""
    plain = to_plain(settings)
    _put(plain, name, _plain(value, defaults=False), merge=False)
    return from_plain(_without_resets(plain, name.split(".")) if value is None else plain)


def with_assignment(settings: Settings, assignment: str) -> Settings:
    """Apply `NAME=VALUE`, where the value is TOML or a bare word."""
    name, equals, text = assignment.partition("=")
    if not equals or not name.strip():
        raise InputError(f'--set takes NAME=VALUE, such as tightness=loose, not "{assignment}".')
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        if text.lstrip().startswith(("[", "{")):
            reason = f"{text[:200]} is not a TOML value ({error}). Text in a list needs quotes."
            raise SettingError(name.strip(), reason) from None
        value = text.strip() or text
    return with_value(settings, name.strip(), value)


def _plain(value: Any, defaults: bool) -> Any:
    if isinstance(value, Struct):
        fields = msgspec.structs.fields(value)
        return {
            field.name: _plain(getattr(value, field.name), defaults)
            for field in fields
            if defaults or getattr(value, field.name) != _default(field)
        }
    if isinstance(value, Mapping):
        return {str(key): _plain(item, defaults) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, defaults) for item in value]
    return str(value) if isinstance(value, str) else value


def _default(field: msgspec.structs.FieldInfo) -> Any:
    return field.default_factory() if callable(field.default_factory) else field.default


def _put(table: Any, name: str, value: Any, merge: bool) -> None:
    steps = name.split(".")
    for place, step in enumerate(steps):
        if not isinstance(table, dict | list):
            raise SettingError(name, f"{'.'.join(steps[:place])} is a single value, not a table.")
        if isinstance(table, list) and not (step.isdecimal() and int(step) < len(table)):
            raise SettingError(name, f"{'.'.join(steps[:place])} has {len(table)} entries, numbered from 0.")
        key: Any = int(step) if isinstance(table, list) else step
        held = table[key] if isinstance(table, list) else table.get(key)
        if place < len(steps) - 1:
            table[key] = {} if held is None else held
            table = table[key]
        else:
            table[key] = _merged(held, value) if merge else value


def _merged(held: Any, value: Any) -> Any:
    if isinstance(held, dict) and isinstance(value, dict):
        return held | {key: _merged(held.get(key), item) for key, item in value.items()}
    return value


def _without_resets(table: Any, steps: list[str]) -> Any:
    """Take out the entry at `steps`, and the tables that this leaves empty."""
    key: Any = int(steps[0]) if isinstance(table, list) else steps[0]
    if len(steps) == 1 or not _without_resets(table[key], steps[1:]):
        del table[key]
    return table

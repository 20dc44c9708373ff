"""Reading and changing settings by dotted name, and turning them to and from plain data.

Plain data is checked against the schema, and a mistake is named in users' words.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from math import inf
from numbers import Real
from typing import Any

import msgspec
from msgspec import Struct, inspect

from workbench.core.errors import InputError, SettingError
from workbench.core.wording import suggest
from workbench.locales import countries
from workbench.settings.catalogue import catalogue, choices_of, unwrap
from workbench.settings.normalise import Rule
from workbench.settings.schema import Settings
from workbench.settings.validation import validate

_type_info = cache(inspect.type_info)
_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
_SAME_CHOICE = {"false": "off", "m": "male", "f": "female"}
_SAME_CHOICE |= {alias: code for code, country in countries().items() for alias in country.aliases}
_SAME_NAME: dict[type, dict[str, str]] = {Rule: {"file": "table"}}


def from_plain(plain: Mapping[str, Any]) -> Settings:
    """Validated settings from nested tables, dotted names, or a mix of the two."""
    nested: dict[str, Any] = {}
    for name, value in plain.items():
        _put(nested, str(name), _plain(value, defaults=False), merge=True)
    settings = msgspec.convert(_conform(nested, _type_info(Settings), ""), Settings)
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
    except (ValueError, RecursionError) as error:
        if text.lstrip().startswith(("[", "{")):
            reason = f"{text[:200]} is not a TOML value ({error}). Text in a list needs quotes."
            raise SettingError(name.strip(), reason) from None
        value = text.strip() or text
    return with_value(settings, name.strip(), value)


def _plain(value: Any, defaults: bool) -> Any:
    if isinstance(value, Struct):
        return {
            field.name: _plain(getattr(value, field.name), defaults)
            for field in _fields_of(type(value))
            if defaults or getattr(value, field.name) != _default(field)
        }
    if isinstance(value, Mapping):
        return {str(key): _plain(item, defaults) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, defaults) for item in value]
    return str(value) if isinstance(value, str) else value


@cache
def _fields_of(kind: type[Struct]) -> tuple[msgspec.structs.FieldInfo, ...]:
    """msgspec resolves every annotation again each time that it is asked."""
    return msgspec.structs.fields(kind)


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


def _conform(value: Any, kind: inspect.Type, name: str) -> Any:
    """`value`, with short forms written out, ready for `msgspec.convert`. Raises SettingError if it does not fit."""
    kind = unwrap(kind)
    if choices := choices_of(kind):
        return _choice(value, choices, name)
    match kind:
        case inspect.StructType():
            return _table(value, kind, name)
        case inspect.DictType() if isinstance(value, dict):
            return {
                _conform(key, kind.key_type, name): _conform(item, kind.value_type, f"{name}.{key}")
                for key, item in value.items()
                if item is not None
            }
        case inspect.VarTupleType() | inspect.ListType():
            if isinstance(value, str) and choices_of(unwrap(kind.item_type)):
                value = [word.strip() for word in value.split(",")]
            items = value if isinstance(value, list) else [value]
            return [_conform(item, kind.item_type, f"{name}.{index}") for index, item in enumerate(items)]
        case inspect.TupleType() if isinstance(value, list) and len(value) == len(kind.item_types):
            return [_conform(item, one, name) for item, one in zip(value, kind.item_types, strict=True)]
        case inspect.BoolType() if str(value).lower() in _SWITCHES:
            return _SWITCHES[str(value).lower()]
        case inspect.IntType() | inspect.FloatType() if _is_number_for(value, kind):
            return int(value) if isinstance(kind, inspect.IntType) else float(value)
        case inspect.StrType() if isinstance(value, str | int) and not isinstance(value, bool):
            return str(value)
    raise SettingError(name, f"it must be {_wanted(kind)}, not {str(value)[:100]!r}.")


def _table(value: Any, kind: inspect.StructType, name: str) -> dict[str, Any]:
    fields = {field.name: field for field in kind.fields}
    if not isinstance(value, dict):
        raise SettingError(name, f"it is a table of settings: {', '.join(fields)}.")
    prefix = f"{name}." if name else ""
    value = {_SAME_NAME.get(kind.cls, {}).get(key, key): item for key, item in value.items()}
    for key, item in value.items():
        if key not in fields:
            typed = prefix + key
            while isinstance(item, dict) and item:
                inner, item = next(iter(item.items()))
                typed += f".{inner}"
            raise SettingError(typed, f"there is no such setting.{_nearest(typed, key, prefix, list(fields))}")
    for field in fields.values():
        if field.required and value.get(field.name) is None:
            raise SettingError(prefix + field.name, "it is missing.")
    given = {key: item for key, item in value.items() if not _is_automatic(item, fields[key])}
    return {key: _conform(item, fields[key].type, prefix + key) for key, item in given.items()}


def _is_automatic(value: Any, field: inspect.Field) -> bool:
    """Where any text will do, as for a sheet's name, "auto" is taken at its word."""
    said = isinstance(value, str) and value.lower() in ("auto", "automatic")
    return value is None or (said and field.default is None and not isinstance(unwrap(field.type), inspect.StrType))


def _nearest(typed: str, key: str, prefix: str, siblings: list[str]) -> str:
    if misplaced := [name for name in catalogue() if name.rpartition(".")[2] == key]:
        where = " In a job file, put it above the first [[sources]]." if prefix.startswith("sources") else ""
        return f" Did you mean {misplaced[0]}?{where}"
    if prefix.startswith("sources") or not any(name.startswith(prefix) for name in catalogue()):
        return suggest(key, siblings)
    return suggest(typed, [*catalogue(), *(prefix + sibling for sibling in siblings)])


def _choice(value: Any, choices: tuple[Any, ...], name: str) -> Any:
    typed = str(value).strip().lower()
    for choice in choices:
        if str(choice).lower() in (typed, _SAME_CHOICE.get(typed)):
            return choice
    words = [str(choice) for choice in choices]
    raise SettingError(name, f"{str(value)[:100]!r} is not one of {', '.join(words)}.{suggest(typed, words)}")


def _is_number_for(value: Any, kind: inspect.IntType | inspect.FloatType) -> bool:
    if isinstance(value, bool) or not isinstance(value, Real) or (isinstance(kind, inspect.IntType) and value % 1):
        return False
    return (kind.ge is None or not value < kind.ge) and value <= (inf if kind.le is None else kind.le)


def _wanted(kind: inspect.Type) -> str:
    match kind:
        case inspect.IntType() | inspect.FloatType():
            number = "a whole number" if isinstance(kind, inspect.IntType) else "a number"
            return number + ("" if kind.ge is None else f" from {kind.ge}") + (f" to {kind.le}" if kind.le else "")
        case inspect.BoolType():
            return "true or false"
        case inspect.TupleType():
            return f"a list of {len(kind.item_types)} values"
        case inspect.DictType():
            return "a table"
    return "text"

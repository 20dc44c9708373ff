"""Checks plain data against the schema, in users' words, and accepts the short forms that they type."""

from functools import cache
from math import inf
from numbers import Real
from typing import Any

from msgspec import inspect

from workbench.core.errors import SettingError
from workbench.core.suggestions import suggest
from workbench.settings.catalogue import catalogue, choices_of, unwrap
from workbench.settings.normalise import Rule

_type_info = cache(inspect.type_info)
_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
_SAME_CHOICE = {"false": "off", "gb": "uk", "usa": "us", "m": "male", "f": "female"}
_SAME_NAME: dict[type, dict[str, str]] = {Rule: {"file": "table"}}


def conform(plain: dict[str, Any], section: type) -> dict[str, Any]:
    """`plain`, ready for `msgspec.convert`. Raises SettingError at the first thing that does not fit."""
    conformed: dict[str, Any] = _conform(plain, _type_info(section), "")
    return conformed


def _conform(value: Any, kind: inspect.Type, name: str) -> Any:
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

"""The schema as a flat list, for the form, `--set` and the reference page."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, get_args, get_origin, get_type_hints

from msgspec import inspect

from workbench.core.matching import Level
from workbench.settings.rules import rule_applies
from workbench.settings.schema import Settings


@dataclass(frozen=True)
class Setting:
    name: str  # dotted
    label: str
    help: str
    kind: inspect.Type  # without its "automatic" alternative
    default: Any
    can_be_automatic: bool
    section: str  # the label of the table that holds it
    annotation: Any = None

    @property
    def choices(self) -> tuple[str, ...]:
        """The words allowed for the value, or for its items; empty if any value of its type will do."""
        kind = unwrap(self.kind.item_type) if isinstance(self.kind, inspect.VarTupleType) else self.kind
        # msgspec sorts a Literal's values, so their declared order comes from the annotation.
        return tuple(map(str, choices_of(kind) and (_literals(self.annotation) or choices_of(kind))))


def choices_of(kind: inspect.Type) -> tuple[Any, ...]:
    if isinstance(kind, inspect.EnumType):
        return tuple(member.value for member in kind.cls)
    return kind.values if isinstance(kind, inspect.LiteralType) else ()


def unwrap(kind: inspect.Type) -> inspect.Type:
    """A type without its label and its `None` alternative."""
    while isinstance(kind, inspect.Metadata | inspect.UnionType):
        if isinstance(kind, inspect.Metadata):
            kind = kind.type
        else:
            kind = next(option for option in kind.types if not isinstance(option, inspect.NoneType))
    return kind


@cache
def describe(section: type) -> tuple[Setting, ...]:
    """The settings of one table of the schema, such as `Source` or `Weights`, in the order declared."""
    kind = inspect.type_info(section)
    assert isinstance(kind, inspect.StructType)
    return tuple(_walk(kind, "", ""))


@cache
def catalogue() -> dict[str, Setting]:
    """Every setting by its dotted name. A level's rules are left out where it never compares their subject."""
    return {setting.name: setting for setting in describe(Settings) if _applies(setting.name)}


def _applies(name: str) -> bool:
    match name.split("."):
        case ["rules", level, rule]:
            return rule_applies(Level(level), rule)
    return True


def _walk(table: inspect.StructType, prefix: str, section: str) -> Iterator[Setting]:
    hints = get_type_hints(table.cls)
    for field in table.fields:
        assert isinstance(field.type, inspect.Metadata) and field.type.extra_json_schema
        text, kind = field.type.extra_json_schema, unwrap(field.type)
        if isinstance(kind, inspect.StructType):
            yield from _walk(kind, f"{prefix}{field.name}.", text["title"])
        else:
            default = field.default_factory() if callable(field.default_factory) else field.default
            name, hint = prefix + field.name, hints[field.name]
            yield Setting(name, text["title"], text["description"], kind, default, default is None, section, hint)


def _literals(hint: Any) -> list[Any]:
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    return [value for inner in get_args(hint) for value in _literals(inner)]

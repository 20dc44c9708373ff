"""The settings reference, made from the schema: `python -m workbench.settings.reference docs/settings.md`."""

import json
import sys
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

import msgspec
from msgspec import inspect

from workbench.core.matching import Level
from workbench.settings.catalogue import Setting, catalogue, describe, unwrap
from workbench.settings.normalise import BlockingKey, Rule
from workbench.settings.rules import LevelRules, Weights, rule_applies
from workbench.settings.sources import Source

INTRODUCTION = """\
# Settings

<!-- Made from the schema by: python -m workbench.settings.reference docs/settings.md -->

Each setting has one name, used in [job files, `--set` and Python](command-line.md), and one control in the window.
An automatic setting is worked out from the lists unless you give it a value; `auto` puts it back.
"""


def reference_page() -> str:
    plain = [setting for setting in catalogue().values() if not setting.name.startswith("rules.")]
    parts = [INTRODUCTION]
    for table, members in groupby(plain, lambda setting: setting.name.partition(".")[0] if setting.section else ""):
        settings = list(members)
        title = "Word lists" if table == "words" else settings[0].section
        parts.append(_table(title or "Basic", "", "", settings))
    return "\n".join(
        [
            *parts,
            _table(
                "Each list",
                "A `[[sources]]` entry of a job. With `--set`, N counts from 0. "
                "A list may also have any `normalise.` setting of its own, as `sources.N.normalise.active`.",
                "sources.N.",
                [setting for setting in describe(Source) if not setting.section],
            ),
            _table("Normalisation rules", "An entry of `normalise.rules`.", "", describe(Rule)),
            _table("Blocking keys", "An entry of `normalise.blocking_keys`.", "", describe(BlockingKey)),
            _table("Matching rules", _levels_note(), "rules.LEVEL.", describe(LevelRules)),
            _table("Weights", "The points of one component.", "rules.LEVEL.weights.COMPONENT.", describe(Weights)),
        ]
    )


def _levels_note() -> str:
    lines = ["Each level has its own rules, less those about things that it never compares.", ""]
    for level in Level:
        idle = [f"`{rule.name}`" for rule in describe(LevelRules) if not rule_applies(level, rule.name)]
        lines.append(f"- `{level}` has no {', '.join(idle)}." if idle else f"- `{level}` has them all.")
    return "\n".join(lines)


def _table(title: str, note: str, prefix: str, settings: Iterable[Setting]) -> str:
    lines = [
        f"## {title}",
        "",
        *([note, ""] if note else []),
        "| Setting | Values | Default | Meaning |",
        "|---|---|---|---|",
    ]
    for setting in settings:
        values = ", ".join(f"`{choice}`" for choice in setting.choices)
        if setting.name == "nationality":  # so that a new country is its file alone
            values = "`auto`, or a [country's](countries.md) code, such as `other`"
        elif isinstance(setting.kind, inspect.VarTupleType) and values:
            values = f"list of {values}"
        cells = [f"`{prefix}{setting.name}`", values or _values(setting.kind), _default(setting), setting.help]
        lines.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
    return "\n".join(lines) + "\n"


def _values(kind: inspect.Type) -> str:
    match unwrap(kind):
        case inspect.BoolType():
            return "`true`, `false`"
        case inspect.IntType(ge=least, le=most) | inspect.FloatType(ge=least, le=most):
            return "number" if least is None else f"{least} or more" if most is None else f"{least} to {most}"
        case inspect.VarTupleType(item_type=item):
            return f"list, each {_values(item)}"
        case inspect.StructType(fields=fields) if len(fields) < 5:
            return "`{ " + ", ".join(field.name for field in fields) + " }`"
        case inspect.TupleType(item_types=items):
            return f"[{', '.join(map(_values, items))}]"
        case inspect.DictType() | inspect.StructType():
            return "a table"
    return "text"


def _default(setting: Setting) -> str:
    if setting.default is msgspec.NODEFAULT:
        return "required"
    if setting.can_be_automatic:
        return "automatic"
    plain = msgspec.to_builtins(setting.default)
    return "none" if plain in ("", (), [], {}) else f"`{_toml(plain)}`"


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_toml(item)}" for key, item in value.items()) + " }"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list | tuple) else json.dumps(value)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(reference_page(), encoding="utf-8", newline="\n")

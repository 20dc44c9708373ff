"""Keys, conditions, job files and projects. Each is understood, or refused with a message."""

from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from tests.fuzz.making import AWKWARD, Target, grown
from workbench.core.errors import InputError
from workbench.core.fields import FIELDS
from workbench.core.progress import Progress
from workbench.core.store.store import Store
from workbench.core.user_folders import documents_folder
from workbench.project.storage.project_file import read_project
from workbench.settings.catalogue import catalogue
from workbench.settings.editing import with_assignment
from workbench.settings.grammar import KEY_FUNCTIONS, SCORES, parse_condition, parse_key, parse_value
from workbench.settings.job import job_text, load_job
from workbench.settings.schema import Settings

EXPRESSION = {
    "E": ["{K}", "{C}"],
    "K": ["{V}", "[{V}]", "{V} + {K}", "[{V}] + {K}"],
    "C": [
        *("{V} {O} {V}", "{F} {O} {T}", "{S} {O} {N}", "matches({F})", "empty({V})", "not {C}", "({C})", "{V}"),
        *("{C} and {C}", "{C} or {C}", "{F} in ({T}, {N})", "contains({V}, {T})"),
    ],
    "V": ["{F}", "{F}", "{T}", "{N}", "{S}", "{U}({V})", "{U}({V}, {N})", "{U}({V}, {N}, {N})", "{U}()"],
    "F": [*FIELDS, "city", "`address 1`", "`none`", "`a``b`"],
    "T": ["'BATH'", "''", "'it''s'", '"ד"', "'12'", "'\\'"],
    "N": ["3", "1", "85", "0", "-1", "2.5", "9999", "9" * 400, "9" * 5000],
    "O": ["==", "!=", "<", ">=", "=", "<>"],
    "S": list(SCORES),
    "U": [*KEY_FUNCTIONS, "matches", "nothing"],
}
PROJECTS = Path(__file__).parents[1] / "project" / "storage" / "formats"


def with_a_slip(text, data):
    """In one text of four."""
    slips, place, stray = data[:3].ljust(3, b"\1")
    place = place * len(text) // 256
    slipped = text[:place] + [*AWKWARD, "`"][stray % (len(AWKWARD) + 1)] + text[place + slips // 4 % 2 :]
    return text if slips % 4 else slipped


def expression_from(data):
    return (with_a_slip(grown(EXPRESSION, "{E}", data[3:200]), data),)


def parse_expression(text):
    for parse in parse_key, partial(parse_condition, pairs=len(text) % 2), parse_value:
        with suppress(InputError):
            parse(text)


@cache
def job_rules():
    names = [name.replace("N", "0") for name in catalogue()]
    parts = sorted({part for name in names for part in name.split(".")})
    choices = sorted({f'"{choice}"' for setting in catalogue().values() for choice in setting.choices or ()})
    # A byte picks among 256 at most.
    tables = {f"names{start}": names[start : start + 100] for start in range(0, len(names), 100)}
    return tables | {
        "job": ["{line}", "{line}\n{job}", '[[sources]]\npath = "a.csv"\n{part} = {value}', "[[{name}]]\n{pairs}"],
        "line": ["{name} = {value}", '"{name}" = {value}', "{name}.{part} = {value}", "[{name}]"],
        "pairs": ["{part} = {value}", "{part} = {value}\n{pairs}"],
        "name": ["{" + table + "}" for table in tables],
        "part": [*parts, "path", "columns", "when", "action", "table", "widths", "0", '"²"'],
        "value": ["true", "{number}", "{choice}", "{text}", "[]", "[{value}]", "[{value}, {value}]", "{table}"],
        "table": ["{ }", "{ {part} = {value} }", "{ {part} = {value}, {part} = {value} }"],
        "number": ["1", "0", "-1", "85", "2.5", "nan", "inf", "1e400", "9" * 30, "9" * 5000, "1980-06-09", "10:30:00"],
        "choice": choices,
        "text": ['""', '" "', '"Surname"', '"a\\u0000"', '"("', "\"Town == 'A'\"", "'C:\\a'", '"²"', '"12"'],
    }


def read_job(text):
    (path := documents_folder() / "job.toml").write_text(text, encoding="utf-8")
    with suppress(InputError):
        job_text(load_job(path), path.parent)


def assign(text):
    with suppress(InputError):
        with_assignment(Settings(), text)


def read_damaged_project(version, data):
    """Most of the file is blank, so the damage is moved to where something is written."""
    content, written = bytearray(project_bytes(version)), written_places(version)
    for high, low, byte in zip(data[::3], data[1::3], data[2::3], strict=False):
        content[written[(high << 8 | low) % len(written)]] = byte
    (path := documents_folder() / "damaged.dedupe").write_bytes(content)
    with suppress(InputError):
        read_project(path, Progress(), Store())


@cache
def project_bytes(version):
    return (PROJECTS / str(version) / "edited.dedupe").read_bytes()


@cache
def written_places(version):
    return [place for place, byte in enumerate(project_bytes(version)) if byte]


SETTINGS_TARGETS = {
    "keys_and_conditions": Target(expression_from, parse_expression),
    "job": Target(lambda data: (with_a_slip(grown(job_rules(), "{job}", data[3:]), data),), read_job),
    "assignments": Target(lambda data: (with_a_slip(grown(job_rules(), "{name}={value}", data[3:]), data),), assign),
    "project": Target(lambda data: (1 + len(data) % 2, data), read_damaged_project, 15),
}

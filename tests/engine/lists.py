"""Small lists typed as text, and what a run makes of them.

Cells are split by |. `columns` names each column's role, or gives `Heading=role`. An outcome has one mark for each
mail or seed row: `-` unique, `A` in group A, `!` suppressed, `x` excluded.
"""

from string import ascii_uppercase

import pyarrow as pa

from workbench.core.matching import Level
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.engine import prepare_batch
from workbench.engine.batch import Batch
from workbench.engine.diagnostics.explain import explain
from workbench.engine.pipeline import run
from workbench.engine.result import NO_GROUP, Status
from workbench.parsing.mailing_list import MailingList
from workbench.settings.editing import from_plain
from workbench.settings.sources import Source

PEOPLE = "full_name|address|postcode"
FIRMS = "company|address|postcode"
HOME = "27 Cavendish Road, Leicester | LE2 7PG"
AWAY = "9 Harbour Terrace, Falmouth | TR11 2AN"


def cells_of(rows):
    lines = rows.strip("\n ").splitlines() if isinstance(rows, str) else rows
    return [[cell.strip() for cell in line.split("|")] if isinstance(line, str) else list(line) for line in lines]


def mailing(rows, columns=PEOPLE, name="list", **source):
    cells, roles = cells_of(rows), {}
    for place, column in enumerate(columns.split("|")):
        heading, _, role = column.rpartition("=")
        roles[heading or (f"{role} {place}" if role in roles else role)] = Role(role)
    assert all(len(row) == len(roles) for row in cells), cells
    table = pa.table({one: pa.array([row[place] for row in cells], pa.string()) for place, one in enumerate(roles)})
    return MailingList(name, Source(f"{name}.csv", **source), table, roles)


def suppression(rows, columns=PEOPLE, level=None):
    return mailing(rows, columns, "stop", role="suppress", level=level and Level(level))


def at_home(*names):
    return [f"{name} | {HOME}" for name in names]


def batch_of(rows, columns=PEOPLE):
    """`rows` may also be a batch or several lists."""
    if isinstance(rows, Batch):
        return rows
    return Batch(rows if rows and isinstance(rows[0], MailingList) else [mailing(rows, columns)])


def dedupe(rows, settings=None, columns=PEOPLE):
    return run(batch_of(rows, columns), from_plain(settings or {}), Progress())


def marks_of(result, level=0):
    letters, marks = {}, ""
    for status, group in zip(result.marks.status, result.levels[level].group, strict=True):
        if group != NO_GROUP:
            marks += letters.setdefault(group, ascii_uppercase[len(letters) % 26])
        else:
            marks += {Status.SUPPRESSED: "!", Status.EXCLUDED: "x", Status.SUPPRESSOR: ""}.get(status, "-")
    return marks


def outcome(rows, settings=None, columns=PEOPLE):
    return marks_of(dedupe(rows, settings, columns))


def selects(rows, settings=None, columns=PEOPLE):
    return (dedupe(rows, settings, columns).marks.status == Status.SELECT).nonzero()[0].tolist()


def why(rows, settings=None, columns=PEOPLE, a=0, b=1):
    batch = batch_of(rows, columns)
    result = dedupe(batch, settings)
    return explain(batch, result, result.levels[0].plan.level, a, b, Progress())


def parsed(rows, columns, names, settings=None):
    """For each row, the named fields joined by |."""
    fields = prepare_batch(batch_of(rows, columns), from_plain(settings or {}), Progress()).fields()
    return ["|".join(row) for row in zip(*(fields.text(name).to_pylist() for name in names.split()), strict=True)]


def readings(rows, columns, names, settings=None):
    return dict(zip(rows, parsed(list(rows), columns, names, settings), strict=True))


def pairs_of(text):
    """One pair to a line, or several split by ;, as `one ~ other`."""
    return [tuple(map(str.strip, pair.split("~"))) for pair in text.replace("\n", ";").split(";") if pair.strip()]


def apart_from_each_other(pairs, row):
    """One list of all the pairs, since a run for each would be slow. `row` gets a cell and the pair's own number."""
    return [row(cell, number) for number, pair in enumerate(pairs, 1) for cell in pair]


def at_own_door(who, number):
    return f"{who} | {number} Cavendish Road, Leicester | LE2 7PG"


def joined(text, row=at_own_door, settings=None, columns=PEOPLE):
    """For each pair, whether it comes out as one group."""
    pairs = pairs_of(text)
    group = dedupe(apart_from_each_other(pairs, row), settings, columns).marks.group.reshape(-1, 2)
    return {" ~ ".join(pair): bool(a == b != NO_GROUP) for pair, (a, b) in zip(pairs, group, strict=True)}


def wrongly_joined(*args, **named):
    return [pair for pair, together in joined(*args, **named).items() if together]


def missed(*args, **named):
    return [pair for pair, together in joined(*args, **named).items() if not together]


def grades(component, text, row=at_own_door, settings=None, columns=PEOPLE):
    """The pairs, by their grade in lower case."""
    pairs, found = pairs_of(text), {}
    batch = batch_of(apart_from_each_other(pairs, row), columns)
    result = dedupe(batch, settings)
    for place, pair in enumerate(pairs):
        told = explain(batch, result, result.levels[0].plan.level, 2 * place, 2 * place + 1, Progress())
        name = next(one.grade.name.lower() for one in told.components if one.name == component)
        found.setdefault(name, []).append(" ~ ".join(pair))
    return found

"""Takes whoever is not to be mailed out of a list of names, or from after c/o. `survivors` does so for couples."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, distinct, flags_at, is_among, to_numpy
from workbench.core.coded import strings
from workbench.core.roles import Role
from workbench.engine import Detail, Status
from workbench.export.job import FinishedJob
from workbench.locales import reading_as
from workbench.parsing.mentions import Name, sign_of_mentions, without_mentions
from workbench.parsing.text.words import WordList

_MAY_MENTION = r"[,&/]|(?:\S+ ){3}"  # whatever the language, so that most jobs need not be parsed


def rewritten_mentions(job: FinishedJob, rows: Ints) -> Iterator[tuple[int, int, str]]:
    """The column's place, the row and the new text, for those of these mailed rows that change."""
    for row, cell, stopped in _mentions(job, rows):
        index = int(job.batch.list_of[row])
        roles, left = job.batch.lists[index].roles, _without(job, cell, stopped)
        # The name may be that of any of the row's blocks, or open a label.
        for place, column in enumerate(job.columns):
            role = roles[column.names[index]] if index in column.names else None
            if role in (Role.FULL_NAME, Role.NAME_AND_ADDRESS):
                text = job.own_cells[place][row].as_py()
                if text == cell or (role is Role.NAME_AND_ADDRESS and text.lstrip().startswith(cell)):
                    yield place, row, text.replace(cell, left, 1)


def addressees_without_mentions(job: FinishedJob, rows: Ints, addressees: pa.Array) -> pa.Array:
    """A list that was read as a couple has lost a half by now, so it is printed from its cell."""
    new = {}
    for row, cell, stopped in _mentions(job, rows):
        place = int(np.searchsorted(rows, row))
        new[place] = _without(job, cell if job.suppressed_half[row] else addressees[place].as_py(), stopped)
    if not new:
        return addressees
    return pc.replace_with_mask(addressees, pa.array(flags_at(np.array([*new]), len(rows))), strings(new.values()))


def _without(job: FinishedJob, text: str, stopped: set[Name]) -> str:
    with reading_as(job.fields.parsed.locales):
        return without_mentions(text, stopped, WordList.edited("equivalents", job.fields.words))


def _mentions(job: FinishedJob, rows: Ints) -> Iterator[tuple[int, str, set[Name]]]:
    """Each row that has one, in rising order, with its name cell and the stopped people of its door."""
    hit, columns = distinct(job.result.hits.row), job.batch.cells(Role.FULL_NAME)
    hit = hit[is_among(hit, rows)]
    if not (len(hit) and columns):
        return
    hit = hit[to_numpy(pc.match_substring_regex(columns[0].take(hit), _MAY_MENTION))]
    if not len(hit):
        return
    parsed = job.fields.parsed
    with reading_as(parsed.locales):
        hit = hit[to_numpy(pc.match_substring_regex(columns[0].take(hit), sign_of_mentions()))]
    at_door = _stopped_by_door(job, hit) if len(hit) else {}
    for row, cell in zip(hit.tolist(), columns[0].take(hit).to_pylist(), strict=True):
        stopped = at_door.get(int(_doors(job, np.array([row]))[0]), set())
        if _without(job, cell, stopped) != cell:
            yield row, cell, stopped


def _stopped_by_door(job: FinishedJob, rows: Ints) -> dict[int, set[Name]]:
    """Those at the doors of these rows who have died, opted out or are suppressed, unless that was overruled."""
    names, status, said = job.fields.parsed.names, job.marks.status, job.result.stops.detail
    stopped = np.flatnonzero((status > Status.DROP) | (job.suppressed_half > 0))
    stopped = stopped[np.isin(_doors(job, stopped), _doors(job, rows))]
    found: dict[int, set[Name]] = {}
    for row, door in zip(stopped.tolist(), _doors(job, stopped).tolist(), strict=True):
        if {said[row], job.details[row]}.isdisjoint({Detail.GONE_AWAY, Detail.CONDITION}):
            half = job.suppressed_half[row]
            given, family = (
                (names.partner_forename, names.partner_surname) if half == 2 else (names.forename, names.surname)
            )
            found.setdefault(door, set()).add((given.at(row), family.at(row)))
    return found


def _doors(job: FinishedJob, rows: Ints) -> Ints:
    postcode, premise = job.fields.coded("Postcode").codes, job.fields.parsed.addresses.premise.codes
    doors: Ints = postcode[rows].astype(np.int64) << 32 | premise[rows]
    return doors

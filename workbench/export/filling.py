"""Fills a select's blank cells from its drops."""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, run_starts, to_numpy
from workbench.core.coded import Coded
from workbench.core.roles import STOP_ROLES, Role
from workbench.export.addressees import stopped_halves
from workbench.export.job import FinishedJob, TextColumn
from workbench.parsing.notes.flags import flag_of, read_flag
from workbench.parsing.notes.vocabulary import Channel
from workbench.parsing.roles.blocks import DOOR_ROLES, NAME_PARTS

_PERSONAL_ROLES = NAME_PARTS | {
    *(Role.GENDER, Role.BIRTH_DATE, Role.BIRTH_YEAR, Role.AGE),
    *(Role.JOB_TITLE, Role.DEPARTMENT, Role.CUSTOM, Role.NAME_AND_ADDRESS),
}
# These are true of a record, not of its addressee.
_NEVER_FILLED = (STOP_ROLES - {Role.NOTES}) | {Role.REF, Role.UPDATED}
_CHANNELS = {Role.EMAIL: Channel.EMAIL, Role.PHONE: Channel.PHONE}


@dataclass(frozen=True)
class Fill:
    """Columns that selects take, each from one of its drops."""

    label: str
    columns: list[int]  # places in `FinishedJob.columns`
    select: Ints
    donor: Ints


def find_fills(job: FinishedJob) -> list[Fill]:
    drop, select = job.drops
    # A row that says it is not to be mailed is a drop only where that was overruled, or is not acted on.
    gives = ~job.fields.parsed.stops.noted[drop]
    drop, select = drop[gives], select[gives]
    # Anything but the address may be that of the half of a joint name who is stopped.
    halves = stopped_halves(job)
    whole = (halves[drop] == 0) & (halves[select] == 0)
    # A relative's or colleague's forename or birth date is not the select's.
    same_person = whole & job.one_person_to_a_group
    fills, blocks = [], defaultdict[int, list[int]](list)
    for place, column in enumerate(job.columns):
        if column.block:
            blocks[column.block].append(place)
        elif column.role not in _NEVER_FILLED:
            offers = _offers(job.own_cells[place], drop, select)
            offers &= same_person if column.role in _PERSONAL_ROLES else whole
            if column.role in _CHANNELS:
                offers[offers.copy()] = ~_refuses(job, drop[offers], _CHANNELS[column.role])
            fills.append(_best_offers(column.heading, [place], drop[offers], select[offers]))
    for block, places in sorted(blocks.items()):
        offers = _completes_address(job, places, drop, select) & _leaves_address(job, block, select)
        offers &= same_person if any(job.columns[place].role in _PERSONAL_ROLES for place in places) else True
        label = "address" if len(blocks) == 1 else f"address {block}"
        fills.append(_best_offers(label, places, drop[offers], select[offers]))
    return [fill for fill in fills if len(fill.select)]


def provenance(job: FinishedJob, fills: list[Fill], rows: Ints) -> pa.Array:
    """For each of the sorted rows, text such as `Email from guests 17; address from donors 2`."""
    filled = np.unique(np.concatenate([rows[:0], *(fill.select for fill in fills)]))
    text = pa.repeat("", len(filled))
    for fill in fills:
        note = pc.binary_join_element_wise(f"; {fill.label} from", job.sources(fill.donor), job.refs(fill.donor), " ")
        text = pc.binary_join_element_wise(text, _spread(note, fill.select, filled), "")
    return _spread(pc.utf8_slice_codeunits(text, 2), filled, rows)


def _spread(text: pa.Array, held_by: Ints, rows: Ints) -> pa.Array:
    position = np.full(len(rows), -1, np.int32)
    position[np.searchsorted(rows, held_by)] = np.arange(len(held_by))
    return text.take(pa.array(position, mask=position < 0)).fill_null("")


def _refuses(job: FinishedJob, rows: Ints, channel: Channel) -> Mask:
    """The rows with a flag or note against a channel. Their email or phone would travel without it."""
    refuses = np.zeros(len(rows), bool)
    for column, cells in zip(job.columns, job.own_cells, strict=True):
        if column.role in STOP_ROLES:
            flag, said = flag_of(column.heading, column.role), Coded.of(cells.take(rows))
            notes = (read_flag(text, flag) or () for text in said.values.to_pylist())
            refuses |= np.array([any(note.channels & channel for note in held) for held in notes], bool)[said.codes]
    return refuses


def _leaves_address(job: FinishedJob, block: int, select: Ints) -> Mask:
    """Where filling this block would not have the select mailed at another address than its own."""
    has_address = np.zeros((max(one.block for one in job.columns) + 1, len(select)), bool)
    for column, cells in zip(job.columns, job.own_cells, strict=True):
        if column.role in DOOR_ROLES:
            has_address[column.block] |= _is_filled(cells.take(select))
    return np.asarray(has_address[: block + 1].any(axis=0) | ~has_address.any(axis=0))


def _completes_address(job: FinishedJob, address: list[int], drop: Ints, select: Ints) -> Mask:
    """Where the drop's address has all that the select's has, and more. So two addresses are never mixed."""
    adds = np.zeros(len(drop), bool)
    for place in address:
        adds |= _offers(job.own_cells[place], drop, select)
    for place in address:
        own, offered = (_squeezed(job.own_cells[place].take(rows[adds])) for rows in (select, drop))
        adds[np.flatnonzero(adds)] = ~_is_filled(own) | to_numpy(pc.equal(own, offered))
    return adds


def _offers(cells: TextColumn, drop: Ints, select: Ints) -> Mask:
    offers = ~_is_filled(cells.take(select))
    offers[np.flatnonzero(offers)] = _is_filled(cells.take(drop[offers]))
    return offers


def _best_offers(label: str, columns: list[int], drop: Ints, select: Ints) -> Fill:
    best = run_starts(select)
    return Fill(label, columns, select[best], drop[best])


def _is_filled(cells: TextColumn) -> Mask:
    return to_numpy(pc.not_equal(pc.utf8_trim_whitespace(cells), ""))


def _squeezed(cells: TextColumn) -> TextColumn:
    return pc.utf8_upper(pc.replace_substring(cells, " ", ""))

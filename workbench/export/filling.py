"""Fills a select's blank cells from its drops."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, run_starts, to_numpy
from workbench.core.roles import NAME_ROLES, STREET_ROLES, Role
from workbench.export.job import FinishedJob, TextColumn

ADDRESS_ROLES = STREET_ROLES | {Role.TOWN, Role.REGION, Role.POSTCODE, Role.DELIVERY_POINT, Role.COUNTRY}
PERSONAL_ROLES = NAME_ROLES | {
    Role.TITLE,
    Role.MIDDLE,
    Role.SUFFIX,
    Role.GENDER,
    Role.BIRTH_DATE,
    Role.JOB_TITLE,
    Role.DEPARTMENT,
    Role.CUSTOM,
}


@dataclass(frozen=True)
class Fill:
    """Columns that selects take, each from one of its drops."""

    label: str
    columns: list[int]  # places in `FinishedJob.columns`
    select: Ints
    donor: Ints


def find_fills(job: FinishedJob) -> list[Fill]:
    drop, select = job.drops
    same_person = _same_person(job, drop, select)
    fills = []
    for place, column in enumerate(job.columns):
        if column.role is not Role.REF and column.role not in ADDRESS_ROLES:
            offers = _offers(job.own_cells[place], drop, select)
            offers &= same_person if column.role in PERSONAL_ROLES else True
            fills.append(_best_offers(column.heading, [place], drop[offers], select[offers]))
    address = [place for place, column in enumerate(job.columns) if column.role in ADDRESS_ROLES]
    offers = _completes_address(job, address, drop, select)
    fills.append(_best_offers("address", address, drop[offers], select[offers]))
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


def _same_person(job: FinishedJob, drop: Ints, select: Ints) -> Mask:
    """A relative's or colleague's forename or birth date is not the select's, nor is a suppressed partner's."""
    half = job.suppressed_half
    same: Mask = (half[drop] == 0) & (half[select] == 0) & job.one_person_to_a_group
    return same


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

"""Hits on cells as they were typed: the mail list's refs, and rows that a suppression list repeats."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, distinct, first_of_each, number_rows, to_numpy
from workbench.core.coded import Coded, Text
from workbench.core.headings import find_heading, heading_key
from workbench.core.pairwise import among
from workbench.core.roles import STOP_ROLES, Role
from workbench.engine.cache import derived
from workbench.engine.hits import Hits
from workbench.engine.prepare.fields import Fields
from workbench.engine.suppression.joins import held_by, pairs_sharing
from workbench.engine.suppression.rows import RowFacts
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.text.cleaning import without_fillers, without_rounded_numbers

_NOT_OF_THE_PERSON = STOP_ROLES | {Role.REF, Role.IGNORE, Role.UPDATED}
_SHORT_NUMBER = re.compile(r"\d{1,4}")
_MOST_SURNAMES_OF_A_REF = 3  # more, and it is a placeholder or a code for a kind of row


class SharedRefs:
    """Rows of one mail list with the same ref and agreeing names are one person, wherever they live."""

    def __init__(self, rows: RowFacts, score: int) -> None:
        self._rows, self._score, self._codes = rows, score, _repeated_refs(rows.fields)

    def hits(self, mail: Mask, suppressors: Mask) -> Hits:
        rows, order = self._rows, self._rows.fields.batch.ref_order
        who = (rows.names.surname.codes, rows.names.forename.codes)
        row, by, _ = pairs_sharing(held_by(mail, self._codes), held_by(suppressors, self._codes), order, [order], who)
        agree = rows.names_agree(row, by)
        return Hits.of(row[agree], by[agree], self._score)


@derived
def _repeated_refs(fields: Fields) -> Ints:
    """A code for each ref that several rows of a mail list have, and otherwise 0."""
    batch, found = fields.batch, np.zeros(len(fields), np.int32)
    for one, start in zip(batch.lists, batch.starts, strict=False):
        for name in one.columns(Role.REF)[:1] if one.source.role == "mail" else ():
            refs = Coded.of(one.table[name])
            places = np.flatnonzero(refs.filled & (np.bincount(refs.codes) > 1).take(refs.codes))
            typed = _standard(pa.chunked_array([refs.values.take(refs.codes[places])]))
            places = places[to_numpy(pc.match_substring_regex(typed, r"[1-9\pL]"))]
            codes = refs.codes[places]
            surnames = first_of_each(number_rows([codes, fields.parsed.names.surname.codes[start + places]]))
            few = np.bincount(codes[surnames])[codes] <= _MOST_SURNAMES_OF_A_REF
            found[start + places[few]] = start + codes[few]
    return found


def repeated_rows(rows: RowFacts, stop: int, mail: int, open_rows: Mask, score: int) -> Hits:
    """Rows with the same cells as a record, however little can be made of them. `stop` and `mail` are lists."""
    batch = rows.fields.batch
    records, row = np.flatnonzero(batch.list_of == stop), np.flatnonzero(open_rows & (batch.list_of == mail))
    roles = sorted(batch.lists[mail].supplies - _NOT_OF_THE_PERSON)
    if not (roles and batch.lists[stop].supplies.issuperset(roles)):
        return Hits.of(row[:0], row[:0], score)
    keys = np.zeros(len(row) + len(records), np.int32)
    for cells in (cells for role in roles for cells in batch.cells(role)):
        if not len(row):
            break
        keys = number_rows([keys, Coded.of(cells.take(np.concatenate([row, records]))).codes])
        own, theirs = np.isin(keys[: len(row)], keys[len(row) :]), np.isin(keys[len(row) :], keys[: len(row)])
        row, records, keys = row[own], records[theirs], keys[np.concatenate([own, theirs])]
    row, by, _ = pairs_sharing((row, keys[: len(row)]), (records, keys[len(row) :]), batch.ref_order)
    return Hits.of(row, by, score)


def hits_by_ref(rows: RowFacts, stop: int, mail: int, has_more: bool, score: int) -> Hits | None:
    """None unless the suppression list has the mail list's refs. `has_more`: it can be matched without them."""
    batch = rows.fields.batch
    one, other = batch.lists[stop], batch.lists[mail]
    if not (columns := _ref_columns(one, other)):
        return None
    refs = Coded.of(pa.chunked_array([_standard(one.table[columns[0]]), _standard(other.table[columns[1]])]))
    theirs, own = np.split(refs.codes, [one.table.num_rows])
    keyed = [
        (np.flatnonzero(codes) + batch.starts[index], codes[codes != 0])
        for codes, index in ((own, mail), (theirs, stop))
    ]
    alike = (rows.names.surname.codes, rows.names.forename.codes)
    row, by, _ = pairs_sharing(keyed[0], keyed[1], batch.ref_order, alike, alike)
    clash = rows.names_clash(row, by)
    if one.supplies - _NOT_OF_THE_PERSON - {one.roles[columns[0]]}:
        # The list may have ids of its own, so what else it holds must show that these are the mail list's.
        agree, disagree = _evidence(rows, row, by, clash)
        listed = refs.values.take(distinct(theirs[theirs != 0])).to_pylist()
        short = all(map(_SHORT_NUMBER.fullmatch, listed))
        counts_rows = set(listed) == set(map(str, range(1, len(listed) + 1))) and has_more
        vouched = heading_key(columns[0]) == heading_key(columns[1]) and not short and len(row)
        if counts_rows or not (agree > disagree or (vouched and not disagree)):
            return None
    elif one.roles[columns[0]] is Role.IGNORE and not len(row):
        return None
    return Hits.of(row[~clash], by[~clash], score)


def _ref_columns(one: MailingList, mail: MailingList) -> tuple[str, str] | None:
    """A column under the heading of the mail list's ref or id, or else the list's ref or its only column."""
    for theirs in (*mail.columns(Role.REF), *mail.columns(Role.CUSTOM)):
        own = find_heading(theirs, one.roles)
        if (
            own
            and own not in one.source.columns
            and (mail.roles[theirs] is Role.REF or one.roles[own] is not Role.IGNORE)
        ):
            return own, theirs
    alone = [name for name, role in one.roles.items() if role is Role.IGNORE and name not in one.source.columns]
    own_refs = one.columns(Role.REF) or (alone if len(one.roles) == 1 else [])
    return next(zip(own_refs, mail.columns(Role.REF), strict=False), None)


def _standard(cells: Text) -> pa.Array:
    """Without what a spreadsheet does to an id: 00417 becomes 417, or 417.0."""
    refs = pc.ascii_upper(without_rounded_numbers(without_fillers(cells.combine_chunks())))
    return pc.replace_substring_regex(refs, r"^0*(\d+?)(?:\.0)?$", r"\1")


def _evidence(rows: RowFacts, row: Ints, by: Ints, clash: Mask) -> tuple[int, int]:
    """Of the pairs with one ref, how many have something else in common, and how many only differ."""
    both_named = rows.named[row] & rows.named[by]
    agree = rows.names_agree(row, by) | rows.at_one_door(row, by)
    both_firms = rows.has_firm[row] & rows.has_firm[by] & ~both_named
    agree |= (both_firms & ~among(both_firms, rows.firms_clash, row, by)) | (both_named & ~clash)
    comparable = both_named | both_firms | (rows.has_door[row] & rows.has_door[by])
    for contacts in rows.fields.parsed.contacts.values():
        agree |= contacts.in_common(row, by) != 0
        comparable |= contacts.columns[0].filled[row] & contacts.columns[0].filled[by]
    return int(agree.sum()), int((comparable & ~agree).sum())

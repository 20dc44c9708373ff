"""Reads what each row says about being mailed, and takes those notes out of the cells that are parsed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints, Mask, flags_at, offsets_of, spans
from workbench.core.coded import Coded, Text
from workbench.core.roles import STOP_ROLES, STREET_ROLES, Role
from workbench.core.store.pageable import Pageable, Paged
from workbench.core.workers import Workers
from workbench.engine.batch import Batch
from workbench.parsing.addresses.parse import CODE_COLUMNS, LINE_COLUMNS
from workbench.parsing.names.columns import NAME_COLUMNS
from workbench.parsing.notes.columns import Cleaned, clean, clean_notes_column
from workbench.parsing.notes.flags import flag_of, read_flag
from workbench.parsing.notes.placing import Place
from workbench.parsing.notes.reading import Note, Remark
from workbench.parsing.notes.vocabulary import Channel, Vocabulary, vocabulary
from workbench.parsing.text.words import WordList
from workbench.settings.schema import Settings

_PLACES = {
    **dict.fromkeys((*LINE_COLUMNS, *CODE_COLUMNS), Place.ADDRESS),
    **dict.fromkeys(NAME_COLUMNS, Place.NAME_PART),
    Role.FULL_NAME: Place.NAME,
    **dict.fromkeys((Role.TITLE, Role.SUFFIX), Place.TITLE),
    **dict.fromkeys((Role.COMPANY, Role.DEPARTMENT, Role.JOB_TITLE), Place.ORGANISATION),
}


@dataclass(frozen=True)
class ColumnNotes:
    """What one column says against the run's channel. A row may have several notes."""

    column: str  # as a notice names it
    is_flag: bool
    notes: tuple[Note, ...]  # each once
    row: Ints
    note: Ints  # for each of `row`, a place in `notes`
    not_understood: Ints  # rows
    place: int = 0  # among the columns that are read

    def rows_with(self, remark: Remark | None) -> Ints:
        """With None, the rows whose note is no mere remark."""
        rows: Ints = self.row[np.array([note.remark is remark for note in self.notes], bool)[self.note]]
        return rows


@dataclass(frozen=True)
class Stops(Pageable):
    channel: Channel
    columns: tuple[ColumnNotes, ...]  # those that say anything
    noted: Paged[Mask]  # rows that any of them may stop

    @property
    def retired(self) -> Ints:
        """The rows that say that another record is to be used."""
        return np.concatenate([np.zeros(0, np.intp), *(one.rows_with(Remark.OF_THE_RECORD) for one in self.columns)])


def read_stops(batch: Batch, settings: Settings, workers: Workers) -> tuple[dict[Role, list[Coded]], Stops]:
    """The columns of names, companies and addresses without their fillers and notes, and what the rows say."""
    channel = _channel(batch, settings)
    cells, found = _read(batch, None, channel, settings, workers)
    return cells, _stops(channel, found, len(batch))


def read_stops_again(
    batch: Batch, rows: Ints, known: Stops, settings: Settings, workers: Workers
) -> tuple[dict[Role, list[Coded]], Stops]:
    """The cells of these rows alone, read with the words now in use, and `known` with what they now say."""
    chosen = flags_at(rows, len(batch))
    cells, found = _read(batch, chosen, known.channel, settings, workers)
    again = {one.place: replace(one, row=rows[one.row], not_understood=rows[one.not_understood]) for one in found}
    for old in known.columns:
        new, kept = again[old.place], ~chosen[old.row]
        notes = tuple(dict.fromkeys((*old.notes, *new.notes)))
        row = np.concatenate([old.row[kept], new.row])
        note = np.concatenate([old.note[kept], np.array([notes.index(one) for one in new.notes], np.int32)[new.note]])
        order, unknown = np.argsort(row, kind="stable"), old.not_understood[~chosen[old.not_understood]]
        again[old.place] = replace(
            old, notes=notes, row=row[order], note=note[order], not_understood=np.union1d(unknown, new.not_understood)
        )
    return cells, _stops(known.channel, again.values(), len(batch))


def _read(
    batch: Batch, chosen: Mask | None, channel: Channel, settings: Settings, workers: Workers
) -> tuple[dict[Role, list[Coded]], list[ColumnNotes]]:
    """Rows are counted among the `chosen`, if only some are."""

    def cells_of(text: Text, start: int = 0) -> Text:
        return text if chosen is None else text.filter(pa.array(chosen[start : start + len(text)]))

    def stop_column(index: int, name: str) -> ColumnNotes:
        one, start = batch.lists[index], int(batch.starts[index])
        label = f"the column {name}" + f" of {one.name}" * (len(batch.lists) > 1)
        column, unknown = _stop_column(cells_of(one.table[name], start), name, one.roles[name], words, channel)
        return _by_row(label, column, channel, start if chosen is None else int(chosen[:start].sum()), unknown)

    words = vocabulary(WordList.edited("exclusions", settings.words))
    columns = [(role, cells_of(text)) for role in _PLACES for text in batch.cells(role)]
    cleaned = workers.map(lambda one: clean(one[1], _PLACES[one[0]], words), columns, size=lambda one: one[1].nbytes)
    cells: dict[Role, list[Coded]] = {role: [] for role in _PLACES}
    found = []
    for (role, _), one in zip(columns, cleaned, strict=True):
        cells[role].append(one.cells)
        where = "name" if role in NAME_COLUMNS else "address" if _PLACES[role] is Place.ADDRESS else role
        found.append(_by_row(f"the {where.replace('_', ' ')}", one, channel))
    headed = [
        (index, name) for index, one in enumerate(batch.lists) for name in one.roles if one.roles[name] in STOP_ROLES
    ]
    found += workers.map(lambda one: stop_column(*one), headed)
    return cells, [replace(one, place=place) for place, one in enumerate(found)]


def _stops(channel: Channel, columns: Iterable[ColumnNotes], rows: int) -> Stops:
    found = [one for one in columns if len(one.row) or len(one.not_understood)]
    noted = flags_at(np.concatenate([np.zeros(0, np.intp), *(one.rows_with(None) for one in found)]), rows)
    return Stops(channel, tuple(found), noted)


def _channel(batch: Batch, settings: Settings) -> Channel:
    if settings.channel != "auto":
        return Channel[settings.channel.upper()]
    roles = {role for one in batch.lists if one.source.role != "suppress" for role in one.supplies}
    if roles & STREET_ROLES:
        return Channel.POST
    return Channel.EMAIL if Role.EMAIL in roles else Channel.PHONE if Role.PHONE in roles else Channel.POST


def _stop_column(text: Text, name: str, role: Role, words: Vocabulary, channel: Channel) -> tuple[Cleaned, Mask | None]:
    """A flag, consent or notes column of one list and, for a flag, the rows that are not understood."""
    flag = flag_of(name, role)
    if flag.role is Role.NOTES:
        return clean_notes_column(text, name, words), None
    cells = Coded.of(text)
    answers = [read_flag(typed, flag) for typed in cells.values.to_pylist()]
    matters = not flag.channels or bool(flag.channels & channel)
    unknown = np.array([answer is None and matters for answer in answers]).take(cells.codes)
    return Cleaned(cells, {code: answer for code, answer in enumerate(answers) if answer}), unknown


def _by_row(label: str, column: Cleaned, channel: Channel, start: int = 0, unknown: Mask | None = None) -> ColumnNotes:
    """`unknown` is given for a flag column."""
    places: dict[Note, int] = {}
    counts, of_values = np.zeros(len(column.cells.values), np.int32), []
    for code, notes in sorted(column.notes.items()):
        of_value = [places.setdefault(note, len(places)) for note in notes if note.channels & channel]
        counts[code] = len(of_value)
        of_values += of_value
    rows = np.flatnonzero(counts.take(column.cells.codes) if of_values else ())
    codes = column.cells.codes[rows]
    note = np.array(of_values, np.int32)[spans(offsets_of(counts)[codes], counts[codes])]
    not_understood = rows[:0] if unknown is None else np.flatnonzero(unknown) + start
    return ColumnNotes(
        label, unknown is not None, tuple(places), np.repeat(rows, counts[codes]) + start, note, not_understood
    )

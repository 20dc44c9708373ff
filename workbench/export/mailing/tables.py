"""The files that a mailing is written as: the printer's, and those of what was set aside or too long."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.coded import Coded, join
from workbench.core.errors import SettingError
from workbench.core.roles import Role
from workbench.core.wording import counted
from workbench.export.job import Columns, FinishedJob, words
from workbench.export.mailing.envelopes import ENVELOPE_ROLES
from workbench.export.mailing.fitting import GREETING_FIELDS, is_one_of
from workbench.export.mailing.lines import joined_to
from workbench.export.mailing.mailshot import REASONS, Fate, Mailshot, PrintFile
from workbench.export.mailing.records import mailing_records
from workbench.files.cells import cells_at
from workbench.files.excerpts import Excerpt
from workbench.files.grid import ReadAs
from workbench.settings.output.mailing import LINE_FIELDS, Mailing

STEMS = r"mailing(?:_[\w-]+)?|overseas|unmailable|long_lines"  # a pattern for every name that these files may have
_LONGEST_CODE_IN_A_NAME = 40


class OutputTable(NamedTuple):
    stem: str
    columns: Callable[[FinishedJob], Columns | Excerpt]
    like: str | ReadAs


@dataclass(frozen=True)
class LongValues:
    """Values of one column that were longer than its limit."""

    heading: str
    limit: int
    held: Ints  # positions among the records
    text: pa.Array
    fits_now: Mask


def mailshot_of(job: FinishedJob) -> Mailshot:
    """For `FinishedJob.once`."""
    return Mailshot(job.once(mailing_records), job.settings.mailing)


def mailing_tables(settings: Mailing, plain: str) -> Iterator[OutputTable]:
    """`plain` is the format of a file that is not fixed width. Nothing is worked out until a table is asked for."""
    widths = tuple(column.width for column in settings.columns)
    like = ReadAs("fixed_width", widths=widths, header_row=0) if settings.fixed_width else plain

    def of_job(work: Callable[[Mailshot], Columns]) -> Callable[[FinishedJob], Columns]:
        return lambda job: work(job.once(mailshot_of))

    if settings.file_per_cell and settings.cells:
        for place, stem in enumerate(_cell_stems(settings)):
            yield OutputTable(stem, of_job(partial(_one_cell, place=place)), like)
    else:
        yield OutputTable("mailing", of_job(lambda mailshot: _printed(mailshot.mailing)), like)
    yield OutputTable("overseas", of_job(lambda mailshot: _printed(mailshot.overseas)), like)
    yield OutputTable("unmailable", of_job(unmailable), plain)
    if settings.max_line_length or any(widths):
        yield OutputTable("long_lines", of_job(long_lines), plain)


def unmailable(mailshot: Mailshot) -> Columns:
    """The layout's columns, what was typed and the reason; and the ref and list if the layout lacks them."""
    file = mailshot.unmailable
    own = {heading.casefold() for heading in file.headings}
    held = own | {column.value.strip().casefold() for column in file.settings.columns}
    identity = [(name, file.values.text(name).text()) for name in ("Ref", "List") if name.casefold() not in held]
    reason = words([REASONS[fault] for fault in sorted(REASONS)], mailshot.fault.take(file.held))
    added = ("Typed", _as_typed(file)), ("Reason", reason)
    return [
        *identity,
        *file.columns(),
        *((f"dedupe_{name.lower()}" if name.lower() in own else name, cells) for name, cells in added),
    ]


def _as_typed(file: PrintFile) -> pa.Array:
    """Each row's name and address cells, with the fillers that its envelope leaves off."""
    batch = file.records.job.batch
    roles = (Role.FULL_NAME, Role.FORENAME, Role.SURNAME, *ENVELOPE_ROLES)
    cells = [Coded.of(cells_at(column, file.rows)) for role in roles for column in batch.cells(role)]
    return join([Coded.blank(len(file)), *cells], ", ").text()


def long_lines(mailshot: Mailshot) -> Columns:
    """Each line or value of the mailing and overseas files that was too long, and what became of it."""
    found = list(long_values(mailshot))
    job, sizes = mailshot.records.job, [len(one.held) for one in found]
    held = np.concatenate([np.zeros(0, np.intp), *(one.held for one in found)])
    order = np.argsort(held, kind="stable")
    rows, source = mailshot.records.rows.take(held.take(order)), np.repeat(np.arange(len(found)), sizes).take(order)
    text = pa.chunked_array([one.text for one in found], pa.string()).take(order)
    fits = np.concatenate([np.zeros(0, bool), *(one.fits_now for one in found)]).take(order)
    return [
        ("Ref", job.refs(rows)),
        ("List", job.sources(rows)),
        ("Column", words([one.heading for one in found], source)),
        ("Text", text),
        ("Length", pc.utf8_length(text)),
        ("Limit", pa.array(np.array([one.limit for one in found], np.int32).take(source))),
        ("Outcome", words(["too long", "made to fit"], fits.astype(np.int8))),
    ]


def long_values(mailshot: Mailshot) -> Iterator[LongValues]:
    """The envelope's fields as they were before they were made to fit, then the other columns that have widths."""
    before, after, room = mailshot.records.wording, mailshot.wording, mailshot.room
    posted = mailshot.fate <= Fate.OVERSEAS
    if limit := room.line_length:
        lines = joined_to(before.lines, room.lines)
        long = np.flatnonzero((lines.lengths > limit) & posted.take(lines.envelope))
        held = lines.envelope.take(long)
        yield LongValues("Address", limit, held, lines.text.take(long).text(), after.lines.longest()[held] <= limit)
    for name, limit, was, now in zip(
        GREETING_FIELDS, room.greeting_lengths, before.greetings, after.greetings, strict=True
    ):
        if limit:
            held = np.flatnonzero(posted & _longer(was, limit))
            yield LongValues(name, limit, held, was.take(held), ~_longer(now.take(held), limit))
    for column in mailshot.settings.columns:
        if column.width and not is_one_of(column.value, (*LINE_FIELDS, *GREETING_FIELDS)):
            for file in mailshot.mailing, mailshot.overseas:
                cells = file.values.text(column.value)
                long = np.flatnonzero(cells.look_up(_longer(cells.values, column.width)))
                unmended = np.zeros(len(long), bool)
                yield LongValues(column.heading, column.width, file.held[long], cells.take(long).text(), unmended)


def _longer(text: pa.Array, limit: int) -> Mask:
    longer: Mask = to_numpy(pc.utf8_length(text)) > limit
    return longer


def _one_cell(mailshot: Mailshot, place: int) -> Columns:
    return _printed(mailshot.mailing.take(np.flatnonzero(mailshot.mailing.cell == place)))


def _printed(file: PrintFile) -> Columns:
    """Raises SettingError if a value would have to be cut to keep the columns in their places."""
    columns = file.columns()
    for column, (_, cells) in zip(file.settings.columns, columns, strict=True) if file.settings.fixed_width else ():
        lengths = to_numpy(pc.utf8_length(cells))
        if count := np.count_nonzero(lengths > column.width):
            worst = file.proof(int(lengths.argmax()))
            raise SettingError(
                "mailing.columns",
                f"{column.heading} is {column.width} wide, which is too narrow for {counted(int(count), 'value')}. "
                f"The longest, of ref {worst.ref} in {worst.list_name}, needs {lengths.max()}. Nothing is cut: "
                f"widen the column, or cut it yourself with LEFT({column.value}, {column.width}).",
            )
    return columns


def _cell_stems(settings: Mailing) -> list[str]:
    """A code may hold anything, and two may differ only in what a file's name cannot."""
    stems: dict[str, str] = {}
    for cell in settings.cells:
        stem = "mailing_" + (re.sub(r"[^\w-]+", "_", cell.code).strip("_")[:_LONGEST_CODE_IN_A_NAME] or "cell")
        numbered = (stem, *(f"{stem}_{number}" for number in range(2, len(settings.cells) + 2)))
        free = next(one for one in numbered if one.casefold() not in stems)
        stems[free.casefold()] = free
    return list(stems.values())

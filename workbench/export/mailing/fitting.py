"""Makes envelopes fit the room that a layout gives them."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec import structs

from workbench.core.arrays import Ints
from workbench.export.job import FinishedJob
from workbench.export.mailing.lines import Lines, fitted
from workbench.export.salutations import salutations
from workbench.locales import reading_as
from workbench.settings.output.mailing import LINE_FIELDS, Mailing, field_named, sources_in

GREETING_FIELDS = ("Addressee", "Salutation")
# A layout with fewer lines than this takes parts of the envelope, and is not given the whole address in them.
_FEWEST_LINES = 3


@dataclass(frozen=True)
class Room:
    """A length of 0 is no limit."""

    lines: int
    line_length: int
    greeting_lengths: tuple[int, ...]  # for each of GREETING_FIELDS

    @staticmethod
    def of(settings: Mailing) -> "Room":
        """A column that holds just one of the envelope's fields limits it by its width."""

        def narrowest(names: tuple[str, ...], limit: int) -> int:
            widths = (column.width for column in settings.columns if is_one_of(column.value, names))
            return min(filter(None, (*widths, limit)), default=0)

        lines, limit = lines_in_layout(settings), settings.max_line_length
        return Room(
            lines if lines >= _FEWEST_LINES else len(LINE_FIELDS),
            narrowest(LINE_FIELDS, limit),
            (narrowest(GREETING_FIELDS[:1], limit), narrowest(GREETING_FIELDS[1:], 0)),
        )


@dataclass(frozen=True)
class Wording:
    """What is printed for each record."""

    greetings: tuple[pa.Array, ...]  # for each of GREETING_FIELDS
    lines: Lines

    def within(self, room: Room, job: FinishedJob, rows: Ints) -> "Wording":
        """What no rule can make short enough stays long."""
        each = enumerate(zip(self.greetings, room.greeting_lengths, strict=True))
        greetings = tuple(_shorter(text, place, limit, job, rows) if limit else text for place, (text, limit) in each)
        with reading_as(job.fields.parsed.locales):
            return Wording(greetings, fitted(self.lines, room.lines, room.line_length))


def greetings_of(job: FinishedJob, rows: Ints) -> tuple[pa.Array, ...]:
    columns = (cells for _, cells in salutations(job, rows))
    return tuple(cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells for cells in columns)


def is_one_of(expression: str, names: tuple[str, ...]) -> bool:
    return expression.strip().casefold() in map(str.casefold, names)


def lines_in_layout(settings: Mailing) -> int:
    """How many of Line1, Line2… the columns use, before any is missing."""
    used = {field_named(source, text) for name, text, source in sources_in(settings) if name == "mailing.columns"}
    return next((place for place, name in enumerate(LINE_FIELDS) if name not in used), len(LINE_FIELDS))


def _shorter(text: pa.Array, place: int, limit: int, job: FinishedJob, rows: Ints) -> pa.Array:
    long = pc.greater(pc.utf8_length(text), limit)
    if not long.true_count:
        return text
    settings = job.todays_settings
    limited = structs.replace(settings, salutations=structs.replace(settings.salutations, max_length=limit))
    reworded = greetings_of(replace(job, todays_settings=limited), rows.take(np.flatnonzero(long)))
    return pc.replace_with_mask(text, long, reworded[place])

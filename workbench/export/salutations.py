"""The addressee and the salutation of each piece of mail. The stages are in `export.greetings`."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, first_of_each, flags_at, to_numpy
from workbench.core.coded import Coded, strings
from workbench.core.roles import Role
from workbench.export.addressees import drops_to_name, named_in, stopped_halves, without_stopped
from workbench.export.greetings.copies import PrintedNames, as_typed, each_once
from workbench.export.greetings.languages import choose_languages
from workbench.export.greetings.pieces import Pieces
from workbench.export.greetings.reading import Form
from workbench.export.greetings.stand_ins import estates, stand_ins
from workbench.export.greetings.templates import literal
from workbench.export.greetings.typed import NAME_ORDER, TypedNames
from workbench.export.greetings.wording import Brevity, Wording
from workbench.export.job import Columns, FinishedJob
from workbench.export.mentions import addressees_without_mentions
from workbench.export.merging.records import merged_records
from workbench.locales import Greetings, reading_as


def salutations(job: FinishedJob, rows: Ints) -> Columns:
    """The two columns, for any of the mailed rows in rising order. A row's do not depend on the others asked for."""
    chosen = job.settings.salutations

    def fallback(greetings: Greetings) -> str:
        return literal(greetings.unknown if chosen.fallback is None else chosen.fallback)

    def greet(wording: Wording, greetings: Greetings) -> str:
        return wording.salutation(informal=chosen.style == "informal") or fallback(greetings)

    addressee = salutation = strings([])
    if len(rows):
        with reading_as(job.fields.parsed.locales):
            names, stand_in = _whom_for(job, rows)
            first = first_of_each(names.piece)
            first = np.pad(first, (0, len(rows) - len(first)), constant_values=len(names))
            title, given, surname = (_at(part, first) for part in (names.title, names.given, names.surname))
            pieces = Pieces(job, names, choose_languages(job, rows, title, [given, surname, stand_in]))
            addressee = _fitted(pieces, len(rows), lambda wording, _: wording.addressee(), chosen.max_length)
            salutation = _fitted(pieces, len(rows), greet, chosen.max_length, lambda _, greetings: fallback(greetings))
            if stand_in.filled.any():
                addressee = pc.if_else(stand_in.filled, stand_in.text(), addressee)
            addressee = addressees_without_mentions(job, rows, addressee)
    return [("dedupe_addressee", addressee), ("dedupe_salutation", salutation)]


def _whom_for(job: FinishedJob, rows: Ints) -> tuple[PrintedNames, Coded]:
    """The people of each piece; and for a piece with none, any text that stands for them."""
    named_as, origins = _name_origins(job, rows)
    drops, of_drop = drops_to_name(job, rows)
    members, pieces = np.concatenate([named_as, drops]), np.concatenate([np.arange(len(rows)), of_drop])
    typed = TypedNames(job, members, {role: np.concatenate([one, drops]) for role, one in origins.items()})
    halves = stopped_halves(job)[members]
    people = named_in(job, members, pieces, halves)

    # A mailed row's name that is not understood is printed whole, and so alone, unless half of it must go.
    is_read = (typed.form > Form.AS_TYPED) | ((halves > 0) & (np.arange(len(members)) < len(rows)))
    estate = estates(job, named_as, halves[: len(rows)])
    is_whole = (typed.form == Form.AS_TYPED) & ~is_read & flags_at(people.member, len(members))
    is_whole = is_whole[: len(rows)] | estate.filled
    if not (is_named := is_read[people.member] & ~is_whole[people.piece]).all():
        people = people.take(np.flatnonzero(is_named))
    people = without_stopped(job, people, rows)
    is_merged = np.logical_or.reduce([np.zeros(len(rows), bool), *(one != rows for one in origins.values())])
    settled = (people.member < len(rows)) & is_merged[people.piece]
    names = each_once(job, people, as_typed(typed, people), settled)
    return names, estate.otherwise(stand_ins(job, rows, typed, ~flags_at(names.piece, len(rows))))


def _name_origins(job: FinishedJob, rows: Ints) -> tuple[Ints, dict[Role, Ints]]:
    """The row whose name each piece has; and, if any name is merged or picked, the row of each of its cells."""
    records = merged_records(job)
    origins = {role: records.name_origins(role) for role in NAME_ORDER}
    if all(one is records.rows for one in origins.values()):
        return rows, {}
    places = np.searchsorted(records.rows, rows)
    return records.name_rows[places], {role: one[places] for role, one in origins.items()}


def _at(part: Coded, places: Ints) -> Coded:
    """Blank for the place after the last."""
    return Coded(np.append(part.codes, np.int32(0)).take(places), part.values)


def _fitted(
    pieces: Pieces,
    count: int,
    word: Callable[[Wording, Greetings], str],
    max_length: int,
    last_resort: Callable[[Wording, Greetings], str] | None = None,
) -> pa.Array:
    """Each piece's fullest form that fits, or else its shortest. Nothing is cut."""
    text = pieces.worded(np.arange(count), Brevity.IN_FULL, word)
    shorter = [(brevity, word) for brevity in list(Brevity)[1:]]
    for brevity, word in [*shorter, (Brevity.IN_FULL, last_resort or word)] if max_length else ():  # noqa: B020
        too_long = pc.greater(pc.utf8_length(text), max_length)
        if not too_long.true_count:
            break
        old, new = text.filter(too_long), pieces.worded(np.flatnonzero(to_numpy(too_long)), brevity, word)
        text = pc.replace_with_mask(
            text, too_long, pc.if_else(pc.less(pc.utf8_length(new), pc.utf8_length(old)), new, old)
        )
    return text

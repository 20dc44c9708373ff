"""What is known of every row to mail before any is chosen: its envelope, addressee and greeting."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.coded import Coded, Text
from workbench.core.lazy import Lazy
from workbench.core.roles import Role
from workbench.core.workers import thread_pool
from workbench.export.job import FinishedJob
from workbench.export.mailing.arranging import Fault
from workbench.export.mailing.envelopes import ENVELOPE_ROLES, Envelopes, make_envelopes
from workbench.export.mailing.fitting import Room, Wording, greetings_of
from workbench.export.mailing.lines import Lines
from workbench.export.mailing.pieces import is_deliverable
from workbench.export.merging.records import MergedRecords, merged_records
from workbench.files.cells import cells_at
from workbench.locales import reading_as
from workbench.parsing.notes.columns import clean
from workbench.parsing.notes.placing import Place
from workbench.parsing.notes.vocabulary import vocabulary
from workbench.parsing.text.folding import squeeze
from workbench.parsing.text.words import WordList, envelope_words

_LINES_THAT_MAY_NAME = 2  # the company's, and the first of the address


@dataclass(frozen=True)
class Records:
    """One entry for each row of `cleaned`. No setting of the mailing file bears on them."""

    job: FinishedJob
    merged: MergedRecords
    wording: Wording
    fault: Ints
    has_postcode: Mask
    abroad: Mask
    _fitted: dict[Room, Wording] = field(default_factory=dict, repr=False)

    @property
    def rows(self) -> Ints:
        return self.merged.rows

    @cached_property
    def is_seed(self) -> Mask:
        return self.job.batch.rows_of("seed").take(self.rows)

    def fitted(self, room: Room) -> Wording:
        """The last answer is kept, since a preview asks again and again."""
        if (wording := self._fitted.get(room)) is None:
            wording = self.wording.within(room, self.job, self.rows)
            self._fitted.clear()
            self._fitted[room] = wording
        return wording

    @cached_property
    def merged_cells(self) -> Mapping[str, Text]:
        """The columns in which merging has changed something, under each heading that they have in a list."""
        changed = ((place, self.job.columns[place]) for place in self.merged.changed_places)
        return Lazy(
            {
                heading: partial(self.merged.cells, place)
                for place, column in changed
                for heading in (column.heading, *column.names.values())
            }
        )


def mailing_records(job: FinishedJob) -> Records:
    merged, parsed = merged_records(job), job.fields.parsed
    with thread_pool(job.settings.engine.threads, job.progress) as workers, reading_as(parsed.locales):
        greeting = workers.executor.submit(greetings_of, job, merged.rows)
        sources = [(role, cells) for role in ENVELOPE_ROLES for cells in job.fields.batch.cells(role)]
        cleaned = workers.map(lambda one: _without_notes(job, one[1], _origins(merged, one[0])), sources)
        cells = {
            role: [one for (own, _), one in zip(sources, cleaned, strict=True) if own is role]
            for role in ENVELOPE_ROLES
        }
        envelopes = make_envelopes(cells, parsed.country.take(merged.address_rows), parsed.home, workers)
        greetings = workers.wait(greeting)
        wording, fault = Wording(greetings, _below(greetings[0], envelopes.lines)), _faults(job, merged, envelopes)
    return Records(job, merged, wording, fault, envelopes.has_postcode, parsed.abroad.take(merged.address_rows))


def _origins(merged: MergedRecords, role: Role) -> Ints:
    """An address moves as one block, but a company may come from another row."""
    places = (place for place, column in enumerate(merged.job.columns) if column.role is role)
    if role in (Role.COMPANY, Role.DEPARTMENT):
        return next(map(merged.origins, places), merged.rows)
    return merged.address_rows


def _without_notes(job: FinishedJob, cells: Text, rows: Ints) -> Coded:
    """A note such as "no calls" does not stop the post, and is not printed."""
    cells = cells_at(cells, rows)
    cleaned = clean(cells, Place.ADDRESS, vocabulary(WordList.edited("exclusions", job.settings.words))).cells
    emptied = np.flatnonzero(cleaned.filled & cleaned.where(lambda values: pc.equal(values, "")))
    typed, text = Coded.of(cells.take(emptied)).text(), cleaned.values
    kept = is_deliverable(typed)
    cleaned.codes[emptied[to_numpy(kept)]] = len(text) + np.arange(kept.true_count)
    cleaned.codes[emptied[~to_numpy(kept)]] = 0
    return Coded(cleaned.codes, pa.concat_arrays([text, typed.filter(kept)]))


def _below(addressee: pa.Array, lines: Lines) -> Lines:
    """Without a first line that only repeats the addressee: a company with no contact."""
    lengths, repeats = to_numpy(pc.utf8_length(addressee)), []
    for place in range(_LINES_THAT_MAY_NAME):
        rows = np.flatnonzero(lines.counts - lines.last > place)
        rows = rows.compress(np.abs(lines.lengths.take(lines.starts.take(rows) + place) - lengths.take(rows)) <= 2)
        at = lines.starts.take(rows) + place
        opens = (pc.utf8_slice_codeunits(one, 0, 1) for one in (lines.text.take(at).text(), addressee.take(rows)))
        alike = to_numpy(pc.equal(*map(pc.utf8_upper, opens)))
        same = pc.equal(squeeze(lines.text.take(at[alike]).text()), squeeze(addressee.take(rows[alike])))
        repeats.append(at[alike][to_numpy(same)])
    return lines.without(np.concatenate(repeats))


def _faults(job: FinishedJob, merged: MergedRecords, envelopes: Envelopes) -> Ints:
    """Test and Foo are real surnames, so a name is junk only if its forename is too. A seed's never is."""
    names, junk, fault = job.fields.parsed.names, envelope_words("junk"), envelopes.fault.copy()
    # A list of streets alone is for delivery by hand.
    has_places = np.array([not one.supplies.isdisjoint((Role.TOWN, Role.POSTCODE)) for one in job.fields.batch.lists])
    fault[(fault == Fault.NO_PLACE) & ~has_places.take(job.batch.list_of.take(merged.address_rows))] = Fault.NONE
    forename, surname = (part.is_in(junk) for part in (names.forename, names.surname))
    fault[(forename & surname & ~job.batch.rows_of("seed")).take(merged.name_rows)] = Fault.JUNK
    return fault

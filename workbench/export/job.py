"""A finished job, and the columns that several output files share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec.structs import replace

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Level
from workbench.core.progress import Progress
from workbench.engine import (
    NO_GROUP,
    NO_ROW,
    NO_SCORE,
    Batch,
    Fields,
    LargeGroup,
    LevelDescription,
    LevelResult,
    Marks,
    Pairs,
    Prepared,
    Result,
    Status,
    describe_level,
    in_one_group,
    prepare_batch,
)
from workbench.export.doubts import row_doubts, unsettled
from workbench.export.layout import Column, line_up
from workbench.export.typed_columns import Origin, TypedColumns
from workbench.files.cells import cells_at
from workbench.files.excerpts import Excerpt, SharedColumns
from workbench.files.loading import LoadedList
from workbench.locales import locale_named
from workbench.settings.output import OUTPUT_TABLES
from workbench.settings.output.files import Output
from workbench.settings.schema import Settings

T = TypeVar("T")
TextColumn: TypeAlias = pa.Array | pa.ChunkedArray
# Headings with their cells. Not a dict, because a file may repeat a heading.
Columns = list[tuple[str, TextColumn]]


@dataclass(frozen=True)
class FinishedJob:
    lists: Sequence[LoadedList]
    batch: Batch
    result: Result  # without the doubts that the reviewer has answered
    marks: Marks  # with the reviewer's decisions applied
    todays_settings: Settings  # only those that act at export count
    progress: Progress = field(default_factory=Progress)
    picks: Sequence[tuple[int, str]] = ()  # cells picked by hand for their records: a row, and its list's column
    new_rows: Mask | None = None  # those of addressees that the previous edition lacked; None if there was none
    edited_rows: Ints = field(default_factory=lambda: np.zeros(0, np.int64))  # added, or edited since the run
    part_of: Origin | None = None  # for a job of one group
    _outputs: dict[object, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    def once(self, work: Callable[["FinishedJob"], T]) -> T:
        """What `work` makes of this job, for several files to share."""
        if work not in self._outputs:
            self._outputs[work] = work(self)
        output: T = self._outputs[work]
        return output

    @property
    def is_new(self) -> Mask:
        """For each row, whether the previous edition lacked its addressee. With no such edition, all are new."""
        return np.ones(len(self.batch), bool) if self.new_rows is None else self.new_rows

    @cached_property
    def origin(self) -> Origin:
        if self.part_of:
            return self.part_of
        lines = np.arange(len(self.batch)) - self.batch.starts[self.batch.list_of]
        return Origin(typed_columns(self.lists, self.result), lines)

    @cached_property
    def settings(self) -> Settings:
        """Those of the run, with the output settings of today."""
        return replace(self.result.settings, **{name: getattr(self.todays_settings, name) for name in OUTPUT_TABLES})

    @property
    def output(self) -> Output:
        return self.todays_settings.output

    @cached_property
    def prepared(self) -> Prepared:
        return prepare_batch(self.batch, self.result.settings, self.progress)

    @cached_property
    def fields(self) -> Fields:
        return self.prepared.fields()

    @property
    def level(self) -> Level:
        """The level that decides select and drop."""
        return self.result.levels[0].plan.level

    @property
    def level_description(self) -> LevelDescription:
        return describe_level(self.level)

    @property
    def one_person_to_a_group(self) -> bool:
        return self.level_description.group_is_one_person

    @cached_property
    def columns(self) -> list[Column]:
        return line_up(self.lists)

    @cached_property
    def own_cells(self) -> list[pa.ChunkedArray]:
        return [column.cells(self.lists) for column in self.columns]

    @cached_property
    def written(self) -> Mask:
        """The rows of mail and seed lists."""
        return ~self.batch.rows_of("suppress")

    @cached_property
    def mailed(self) -> Mask:
        mailed: Mask = (self.marks.status == Status.UNIQUE) | (self.marks.status == Status.SELECT)
        return mailed

    @cached_property
    def drops(self) -> tuple[Ints, Ints]:
        """Each drop that has a select, and that select; in order of select, then best drop first."""
        marks = self.marks
        drop = np.flatnonzero((marks.status == Status.DROP) & (marks.cause != NO_ROW) & self.mailed[marks.cause])
        drop = drop[np.lexsort((self.result.rank[drop], marks.cause[drop]))]
        return drop, marks.cause[drop]

    @cached_property
    def doubts(self) -> Ints:
        """For each row, the kind of `Doubt` that it is in, or 0."""
        first = self.result.levels[0]
        return row_doubts(unsettled(first.doubts, self.settings.doubts), first.matches, len(self.batch))

    @cached_property
    def details(self) -> Ints:
        """For each row, the `Detail` of why it is suppressed or excluded."""
        return stop_details(self.marks.status, self.marks.cause, self.result.stops.detail, np.arange(len(self.batch)))

    @cached_property
    def suppressed_half(self) -> Ints:
        """For each row, which person of its joint name is not to be mailed: 1, 2, or 0 for neither."""
        hits, half = self.result.hits, np.zeros(len(self.batch), np.int8)
        applied = hits.applied & (hits.half > 0)
        half[hits.row[applied]] = hits.half[applied]
        return half

    @cached_property
    def large_groups(self) -> list[tuple[Level, LargeGroup]]:
        """Those of every level, but for any that hold suppression rows alone."""
        return [
            (level.plan.level, group)
            for level in self.result.levels
            for group in level.keys.large_groups
            if self.written[group.rows].any()
        ]

    def uncompared(self, level: LevelResult) -> Ints:
        return level.keys.uncompared[self.written[level.keys.uncompared]]

    def groups_at(self, level: LevelResult) -> Ints:
        return self.marks.group if level is self.result.levels[0] else level.group

    def matches(self, level: LevelResult) -> Pairs:
        """The level's matches whose rows still share a group, after suppression and the reviewer's decisions."""
        group, pairs = self.groups_at(level), level.matches
        together = in_one_group(group, pairs.a, pairs.b)
        return pairs.take(together & self.written[pairs.a] & self.written[pairs.b])

    def own_columns(self, rows: Ints, suffix: str = "") -> Columns:
        """The lists' own columns."""
        cells = cells_at(self._shared_columns.table, rows).columns
        return list(zip((column.heading + suffix for column in self.columns), cells, strict=True))

    def excerpt(self, rows: Ints, added: Columns) -> Excerpt:
        """The lists' own columns at these rising rows, and then the added ones."""
        return Excerpt(self._shared_columns, rows, added)

    @cached_property
    def _shared_columns(self) -> SharedColumns:
        table = pa.table(self.own_cells, names=[column.heading for column in self.columns])
        return SharedColumns(table, remembers=not self.batch.store.file)

    def identity(self, rows: Ints) -> Columns:
        return [("dedupe_source", self.sources(rows)), ("dedupe_ref", self.refs(rows))]

    def survivors(self, selects: Ints, prefix: str = "") -> Columns:
        """The list and ref of the rows that others were dropped for; blank for `NO_ROW`."""
        survives, rows = selects != NO_ROW, selects.clip(0)
        return [
            (f"{prefix}surviving_source", pc.if_else(survives, self.sources(rows), "")),
            (f"{prefix}surviving_ref", pc.if_else(survives, self.refs(rows), "")),
        ]

    def sources(self, rows: Ints) -> pa.Array:
        return words([one.name for one in self.batch.lists], self.batch.list_of[rows])

    def refs(self, rows: Ints) -> pa.ChunkedArray:
        return cells_at(self.batch.refs, rows)

    def scores(self, scores: Ints, exact: Mask) -> pa.Array:
        """Blank where there is no score, and for exact matches unless they are to be scored."""
        return pa.array(scores, mask=(scores == NO_SCORE) | (exact & (not self.output.exact_match_scores)))


def typed_columns(lists: Sequence[LoadedList], result: Result) -> TypedColumns:
    return TypedColumns(lists, locale_named(result.nationality))


def stop_details(status: Ints, cause: Ints, said: Ints, rows: Ints) -> Ints:
    """The `Detail` of each of these rows: if it is barred, what is `said` by the row that stopped it, or by itself."""
    details, status = np.zeros(len(rows), np.int8), status.take(rows)
    barred = np.flatnonzero((status == int(Status.SUPPRESSED)) | (status == int(Status.EXCLUDED)))
    cause = cause[rows[barred]]
    details[barred] = said[np.where(cause == NO_ROW, rows[barred], cause)]
    return details


def dropped_by_hand(status: Ints, cause: Ints) -> Mask:
    """The drops that are no one's duplicates, since no row is mailed in their place."""
    by_hand: Mask = (status == int(Status.DROP)) & (cause == NO_ROW)
    return by_hand


def words(choices: Sequence[str], chosen: Ints) -> pa.Array:
    return pa.array(choices, pa.string()).take(chosen)


def group_numbers(groups: Ints) -> pa.Array:
    return pa.array(groups, mask=groups == NO_GROUP)

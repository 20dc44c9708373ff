"""What a run returns: plain arrays and small records, so that a project can store them.

A *row* is a position in the batch: every list's rows end to end, suppression lists included.
"""

from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from msgspec import Struct

from workbench.core.arrays import Ints, Mask, flags_at
from workbench.core.columnar import taken
from workbench.core.matching import Level
from workbench.core.roles import Role
from workbench.engine.hits import Hits, StopReport
from workbench.settings.rules import Weights
from workbench.settings.schema import Nationality, Settings

NO_GROUP = 0
NO_ROW = -1
NO_SCORE = int(np.iinfo(np.int16).min)


def in_one_group(group: Ints, a: Ints, b: Ints) -> Mask:
    together: Mask = (group[a] == group[b]) & (group[a] != NO_GROUP)
    return together


def with_their_groups(group: Ints, rows: Ints) -> Mask:
    """These rows, and the rest of their groups."""
    wanted = flags_at(group.take(rows), int(group.max(initial=0)) + 1)
    wanted[NO_GROUP] = False
    chosen = wanted.take(group)
    chosen[rows] = True
    return chosen


class Status(IntEnum):
    UNIQUE = 0
    SELECT = 1
    DROP = 2
    SUPPRESSED = 3  # from here on a row is barred, and joins no group
    EXCLUDED = 4
    SUPPRESSOR = 5  # a row of a suppression list: never counted, shown or written


class Reason(IntEnum):
    NONE = 0
    EXACT_MATCH = 1
    FUZZY_MATCH = 2
    SUPPRESSION = 3
    EXCLUSION_PHRASE = 4
    COPY_OF_EXCLUDED = 5
    REVIEWER = 6


@dataclass(frozen=True)
class Marks:
    """The verdict on every row. Suppressed and excluded rows are in no group."""

    group: Ints  # int32, numbered from 1
    status: Ints  # int8 `Status`
    reason: Ints  # int8 `Reason`
    score: Ints  # int16: the row's best link; `exact_score` for an exact one
    cause: Ints  # int32: a drop's select, or the row that suppressed or excluded this one


@dataclass(frozen=True)
class People:
    """Who each row is, where a group mails several. Zeros throughout mean one select for each group."""

    person: Ints  # int32, shared by the copies of one person; 0 for a row that names no one
    keep: Ints  # int16: how many people the row's group mails

    @staticmethod
    def of(person: Ints, rows: int, settings: Settings) -> "People":
        """From `Result.person`, which may be empty."""
        if len(person) != rows:
            return People(np.zeros(rows, np.int32), np.zeros(rows, np.int16))
        return People(person, np.full(rows, settings.grouping.keep, np.int16))


@dataclass(frozen=True)
class Pairs:
    """Pairs of rows, `a` before `b` in ref order.

    A set of identical rows is linked to its first row, and only that row is in fuzzy pairs.
    """

    a: Ints
    b: Ints
    score: Ints  # int16; `exact_score` where exact
    exact: Mask

    def __len__(self) -> int:
        return len(self.a)

    def take(self, chosen: Ints | Mask) -> "Pairs":
        return taken(self, chosen)

    def best_first(self) -> "Pairs":
        return self.take(np.argsort(-self.score.astype(np.int32), kind="stable"))


@dataclass(frozen=True)
class DoubtfulPairs:
    """Pairs of rows, `a` before `b` in ref order, that may be in one group or not. Settled kinds are included."""

    a: Ints
    b: Ints
    score: Ints  # int16
    kinds: Ints  # uint16: bits of `Doubt`

    def __len__(self) -> int:
        return len(self.a)

    def take(self, chosen: Ints | Mask) -> "DoubtfulPairs":
        return taken(self, chosen)


class RoleOffer(Struct, frozen=True):
    list_index: int
    column: str
    role: Role


@dataclass(frozen=True)
class Notice:
    """Something that the operator should know. Its text holds no personal data."""

    text: str
    rows: Ints = field(default_factory=lambda: np.zeros(0, np.int32))  # that it is about, if it is about any
    offer: RoleOffer | None = None  # that would mend it
    channel: str = ""  # another that the lists may be meant for


class Model(Struct, frozen=True):
    """One level's scoring, with every automatic value filled in.

    Keyed by component; several custom columns are `custom1`, `custom2`…, and all take the `custom` settings.
    """

    weights: dict[str, Weights]
    thresholds: dict[str, int]
    minimum_score: int
    review_score: int
    floor: int  # near misses are kept from here up
    identifying: tuple[str, ...]  # components whose points, once they reach `strong`, outweigh a clash of names
    strong: int
    learned: bool  # whether the weights were estimated from the lists
    personal: dict[str, int]  # identifiers that the lists show to be enough alone, down to this `Grade`
    relatives: bool  # false where the lists show that rows of one household are nearly always one person

    @property
    def exact_score(self) -> int:
        return sum(weights.sure or 0 for weights in self.weights.values()) + 1


class LevelPlan(Struct, frozen=True):
    level: Level
    model: Model
    exact_keys: tuple[str, ...]
    fuzzy_keys: tuple[str, ...]


class Plan(Struct, frozen=True):
    """What the automatic settings come to for these lists. The first level decides select and drop."""

    nationality: Nationality
    levels: tuple[LevelPlan, ...]
    channel: str


class KeyStatistics(Struct, frozen=True):
    key: str
    exact: bool
    rows_covered: int
    blanks: int
    groups: int  # of two rows or more
    largest: int
    comparisons: int  # after the large-group action, before pairs that keys share are skipped
    sizes: dict[int, int]  # how many groups have each size
    only_found: int | None = None  # matches that no other key found; None until matching ends


@dataclass(frozen=True)
class LargeGroup:
    key: str
    value: str
    rows: Ints
    size: int  # as held against the ceiling: rows that the automatic exact key joins count once
    action: str  # split, skip, cap, or compare

    @property
    def pairs(self) -> int:
        return self.size * (self.size - 1) // 2


@dataclass(frozen=True)
class KeyReport:
    level: Level
    keys: tuple[KeyStatistics, ...]
    large_groups: tuple[LargeGroup, ...]  # largest first
    uncompared: Ints  # rows that were in large groups only


@dataclass(frozen=True)
class LevelResult:
    plan: LevelPlan
    group: Ints
    matches: Pairs  # inside groups
    near_misses: Pairs  # between groups: under the minimum, or kept apart by a rule or to prevent a bridge
    keys: KeyReport
    doubts: DoubtfulPairs


@dataclass(frozen=True)
class Result:
    settings: Settings
    nationality: Nationality
    marks: Marks
    levels: tuple[LevelResult, ...]
    rank: Ints  # a group's select is its row of lowest rank
    hits: Hits  # the best for each row
    further_hits: Hits  # other applied hits, which still stop a row whose best one the operator has overruled
    stops: StopReport
    notices: tuple[Notice, ...]
    table_stamps: tuple[tuple[str, str], ...] = ()  # the files of lookup rules, as they were
    person: Ints = field(default_factory=lambda: np.zeros(0, np.int32))  # see `People`; empty if a group mails one row

    @property
    def people(self) -> People:
        return People.of(self.person, len(self.rank), self.settings)

    def plan_at(self, level: Level) -> LevelPlan | None:
        """None if the run did not match at this level."""
        return next((one.plan for one in self.levels if one.plan.level is level), None)

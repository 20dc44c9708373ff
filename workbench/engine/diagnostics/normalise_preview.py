"""Values before and after each rule and blocking key, worked out as they are edited."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import to_numpy
from workbench.core.progress import Progress
from workbench.engine.batch import Batch
from workbench.engine.candidates.keys import group_sizes
from workbench.engine.prepare.blocking_keys import blocking_keys, built_blocking_key
from workbench.engine.prepare.normalise.rules import AppliedRule, NormalisedList
from workbench.engine.prepare.prepared import prepare_batch
from workbench.settings.schema import Settings

EXAMPLES = 100
_ROWS_SEARCHED = 20_000


@dataclass(frozen=True)
class RulePreview:
    title: str
    converted: int
    unconverted: int
    examples: list[tuple[str, str | None]]  # distinct values; None where the rule could not convert one


@dataclass(frozen=True)
class BlockingPreview:
    title: str
    complete: int
    incomplete: int
    examples: list[tuple[str, int]]  # the largest blocks, with their rows


def preview_normalising(batch: Batch, settings: Settings, progress: Progress) -> list[RulePreview | BlockingPreview]:
    """One preview for each rule of each list, then one for each blocking key."""
    prepared = prepare_batch(batch, settings, progress)
    done = prepared.normalised
    several = len(done.lists) > 1
    previews: list[RulePreview | BlockingPreview] = [
        _of_rule(f"{applied.rule} in {one.mailing.name}" if several else str(applied.rule), one, applied)
        for one in done.lists
        for applied in one.rules
    ]
    mail = ~batch.rows_of("suppress")
    for column in blocking_keys(done):
        built = built_blocking_key(prepared.fields(), column)
        assert built
        sizes = group_sizes(np.where(built.complete & mail, built.text.codes, -1))
        largest = np.argsort(-sizes, kind="stable")[: min(EXAMPLES, np.count_nonzero(sizes))]
        blocks = list(zip(built.text.values.take(largest).to_pylist(), sizes[largest].tolist(), strict=True))
        previews.append(
            BlockingPreview(f"blocking key {column}", int(sizes.sum()), int(mail.sum() - sizes.sum()), blocks)
        )
    return previews


def _of_rule(title: str, one: NormalisedList, applied: AppliedRule) -> RulePreview:
    """A rule's counts and examples, with failures first and then changes, which are what an operator checks."""
    failed = pc.unique(applied.before.take(applied.unconverted))
    worked = one.done.copy()
    worked[applied.unconverted] = False
    rows = np.flatnonzero(worked)[:_ROWS_SEARCHED]
    pairs = pa.table({"before": applied.before.take(rows), "after": applied.after.take(rows)})
    pairs = (
        pairs.filter(pc.not_equal(pairs["before"], "")).group_by(["before", "after"], use_threads=False).aggregate([])
    )
    pairs = pairs.take(np.argsort(to_numpy(pc.equal(pairs["before"], pairs["after"])), kind="stable")[:EXAMPLES])
    examples: list[tuple[str, str | None]] = [(value, None) for value in failed[:EXAMPLES].to_pylist()]
    examples += zip(pairs["before"].to_pylist(), pairs["after"].to_pylist(), strict=True)
    return RulePreview(title, applied.converted, len(applied.unconverted), examples)

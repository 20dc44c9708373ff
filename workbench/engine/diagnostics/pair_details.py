"""The points and matrix cells of many pairs at once, for the pair files."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Level, Part
from workbench.core.progress import Progress
from workbench.engine.batch import Batch
from workbench.engine.planning import matcher_of_run
from workbench.engine.prepare.prepared import prepare_batch
from workbench.engine.result import Result
from workbench.engine.scoring.matcher import Matcher
from workbench.locales import reading_as
from workbench.settings.matrices import cell_name

_PAIRS_AT_ONCE = 100_000


@dataclass(frozen=True)
class PairDetails:
    total: Ints
    scores: dict[str, Ints]
    cells: dict[str, pa.Array]
    acronym: Mask


def pair_details(batch: Batch, result: Result, level: Level, a: Ints, b: Ints, progress: Progress) -> PairDetails:
    """How the run's matcher at `level` scores each pair of rows."""
    fields = prepare_batch(batch, result.settings, progress).fields()
    with reading_as(fields.parsed.locales):
        return _details(matcher_of_run(fields, result, level, progress), a, b, progress)


def _details(matcher: Matcher, a: Ints, b: Ints, progress: Progress) -> PairDetails:
    points = np.zeros((len(a), len(matcher.components)), np.int16)
    cells: dict[str, Ints] = {
        name: np.zeros(len(a), np.int32) for name in ("name", "company") if name in matcher.components
    }
    acronym = np.zeros(len(a), bool)
    for chunk in (slice(start, start + _PAIRS_AT_ONCE) for start in range(0, len(a), _PAIRS_AT_ONCE)):
        progress.check()
        points[chunk] = matcher.score(a[chunk], b[chunk]).points
        for name in cells:
            graded = matcher.comparers[name].grade(a[chunk], b[chunk])
            if graded.parts:
                cells[name][chunk] = np.ravel_multi_index(graded.parts, (len(Part),) * 3)
            if graded.acronym is not None:
                acronym[chunk] = graded.acronym
    names = pa.array([cell_name(first, second, third) for first in Part for second in Part for third in Part])
    scores = dict(zip(matcher.components, points.T, strict=True))
    return PairDetails(points.sum(axis=1), scores, {name: names.take(cell) for name, cell in cells.items()}, acronym)

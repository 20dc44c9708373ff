"""A key's values and cost, worked out as it is edited."""

from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import first_of_each
from workbench.core.progress import Progress
from workbench.engine.batch import Batch
from workbench.engine.candidates.keys import NO_KEY, build_key, group_sizes, key_statistics
from workbench.engine.prepare.prepared import prepare_batch
from workbench.engine.result import KeyStatistics
from workbench.settings.schema import Settings

_EXAMPLES = 12


@dataclass(frozen=True)
class KeyPreview:
    statistics: KeyStatistics  # its comparisons are what the key would cost with no ceiling on groups
    examples: list[tuple[str, int]]  # the commonest values, with their rows


def preview_key(batch: Batch, settings: Settings, expression: str, progress: Progress) -> KeyPreview:
    """How a key would group the mail and seed rows. Raises ExpressionError if it cannot be used."""
    key = build_key(prepare_batch(batch, settings, progress).fields(), expression, settings)
    mail = ~batch.rows_of("suppress")
    numbers = np.where(mail, key.numbers, NO_KEY)
    sizes = group_sizes(numbers)
    commonest = np.argsort(-sizes, kind="stable")[: min(_EXAMPLES, np.count_nonzero(sizes))]
    values = key.values(first_of_each(numbers + 1)[commonest + 1])
    statistics = key_statistics(
        expression, False, numbers[mail] != NO_KEY, sizes, int((sizes * (sizes - 1) // 2).sum())
    )
    return KeyPreview(statistics, list(zip(values, sizes[commonest].tolist(), strict=True)))

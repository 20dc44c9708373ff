"""The stages of a run."""

from collections.abc import Callable

from workbench.core.progress import Progress
from workbench.core.workers import thread_pool
from workbench.engine.batch import Batch
from workbench.engine.candidates.scope import Scope
from workbench.engine.diagnostics.notices import notices
from workbench.engine.grouping.marking import mailable_rows, mark_rows
from workbench.engine.grouping.selects import rank_rows
from workbench.engine.matching import match_level
from workbench.engine.planning import choose_levels, plan_level
from workbench.engine.prepare.fields import prepare_fields
from workbench.engine.prepare.normalise.stage import normalised, stamps_read
from workbench.engine.result import KeyReport, Result
from workbench.engine.suppression import find_hits
from workbench.settings.schema import Settings


def run(
    batch: Batch, settings: Settings, progress: Progress, on_keys: Callable[[KeyReport], None] | None = None
) -> Result:
    """`on_keys` gets each level's key statistics before its rows are compared."""
    batch = normalised(batch, settings, progress.part(0, 0))
    levels = choose_levels(batch, settings)
    with thread_pool(settings.engine.threads, progress) as workers:
        fields = prepare_fields(batch, settings, workers.part(0, 0.35))
        hits, further_hits = find_hits(fields, levels[0], settings, workers.part(0.35, 0.45))
        scope = Scope.within(batch, mailable_rows(batch, hits), settings)
        results = []
        for index, level in enumerate(levels):
            part = workers.part(0.45 + 0.53 * index / len(levels), 0.45 + 0.53 * (index + 1) / len(levels))
            plan = plan_level(fields, level, settings, part.part(0, 0))
            results.append(match_level(fields, plan, scope, settings, part, on_keys))
    progress.report("Choosing selects", 0.98)
    rank = rank_rows(fields, results[0].group, settings.grouping)
    marks = mark_rows(batch, results[0], hits, rank)
    return Result(
        settings,
        fields.parsed.nationality,
        marks,
        tuple(results),
        rank,
        hits,
        further_hits,
        tuple(notices(fields, results, settings)),
        stamps_read(batch),
    )

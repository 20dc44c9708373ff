"""The stages of a run, in order. Each takes only what the ones before it gave. `engine.cache` says which are reused."""

from collections.abc import Callable
from operator import attrgetter

from workbench.core.matching import Level
from workbench.core.progress import Progress
from workbench.core.workers import Workers, thread_pool
from workbench.engine.batch import Batch
from workbench.engine.cache import COMPANY_COMPARER, FORENAME_COMPARER, NAME_COMPARER
from workbench.engine.candidates.leads import leads_of, movers_for
from workbench.engine.candidates.scope import Scope
from workbench.engine.candidates.search import candidates_of, choose_keys, scores_of
from workbench.engine.diagnostics.notices import notices
from workbench.engine.grouping.further_blocks import with_further_blocks
from workbench.engine.grouping.groups import form_groups
from workbench.engine.grouping.level_result import level_result
from workbench.engine.grouping.linking import link
from workbench.engine.grouping.marking import mailable_rows, mark_rows
from workbench.engine.grouping.people import number_people
from workbench.engine.grouping.ranking import check_ranking, rank_rows, tie_order
from workbench.engine.planning import choose_levels, level_plan, matcher_for
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.prepared import prepare_batch
from workbench.engine.result import KeyReport, LevelResult, People, Result
from workbench.engine.suppression.search import find_hits
from workbench.locales import reading_as
from workbench.settings.schema import Settings

OnKeys = Callable[[KeyReport], None]


def run(
    batch: Batch, settings: Settings, progress: Progress, on_keys: OnKeys | None = None, *, last: bool = False
) -> Result:
    """Dedupe a batch. Raises InputError if its lists cannot support the settings.

    `on_keys` gets each level's key statistics before its rows are compared. The `last` run of a batch frees
    what only another would use, which is a third of its memory.
    """
    # 1. Prepare: the lists -> normalised lists -> parsed fields.
    prepared = prepare_batch(batch, settings, progress.part(0, 0.35))
    levels = choose_levels(prepared.batch, settings)
    fields = prepared.fields()
    check_ranking(fields, settings)

    with reading_as(fields.parsed.locales), thread_pool(settings.engine.threads, progress) as workers:
        # 2. Suppress: fields -> hits on rows that must not be mailed -> the scope of rows that are left.
        found = find_hits(fields, levels[0], settings, workers.part(0.35, 0.45))
        mailable = mailable_rows(fields.batch, found.hits)
        scope = Scope.within(fields.batch, mailable, settings)

        # 3. Match: fields and scope -> each level's groups.
        results, share = [], 0.53 / len(levels)
        for index, level in enumerate(levels):
            part = workers.part(0.45 + share * index, 0.45 + share * (index + 1))
            results.append(_match_level(fields, level, scope, settings, part, on_keys))

        # 4. Rank: the first level's groups -> each row's place as a select, and who it is.
        progress.report("Choosing selects", 0.98)
        ties = tie_order(fields, settings.grouping.identify_master)
        if last:  # an export may still compare names
            fields.cache.keep_only(FORENAME_COMPARER, NAME_COMPARER, COMPANY_COMPARER)
        rank = rank_rows(fields, results[0], mailable, ties, settings, workers)
        person = number_people(fields, results[0], rank, settings, progress)

    # 5. Mark: groups, ranks and hits -> each row's status.
    marks = mark_rows(fields.batch, results[0], found.hits, rank, People.of(person, len(rank), settings))
    return Result(
        settings,
        fields.parsed.nationality,
        marks,
        tuple(results),
        rank,
        found.hits,
        found.further_hits,
        found.report,
        (*found.notices, *notices(fields, results)),
        fields.normalised.stamps,
        person,
    )


def _match_level(
    fields: Fields, level: Level, scope: Scope, settings: Settings, workers: Workers, on_keys: OnKeys | None
) -> LevelResult:
    # a. Plan: fields -> the matcher, with fixed or learned weights, and the keys.
    matcher = matcher_for(fields, level, settings, workers.part(0, 0))
    workers.executor.submit(movers_for, matcher)  # beside the keys, or every thread that scores would wait for them
    keys = choose_keys(fields, level, settings)

    # b. Key: keys and scope -> exact links, and the candidates to compare.
    candidates = candidates_of(fields, level, keys, scope, settings, workers.part(0, 0.25))
    report = workers.executor.submit(attrgetter("report"), candidates)  # now, before the keys can be paged out
    if on_keys:
        on_keys(workers.wait(report))

    # c. Score: candidates -> the pairs that reach the floor, with their points and vetoes; and leads on movers.
    scored = scores_of(fields, candidates, matcher, workers.part(0.25, 0.8))
    leads = leads_of(fields, candidates, matcher, workers.part(0.8, 0.85))
    workers.wait(report)
    candidates.forget_layouts()

    # d. Link: scored pairs -> those that match, and near misses.
    workers.progress.report("Forming groups", 0.85)
    workers.executor.submit(tie_order, fields, settings.grouping.identify_master)  # on a core that linking leaves idle
    links = link(candidates, scored, matcher, leads)
    links = with_further_blocks(links, scope, matcher, workers.part(0.85, 0.85))

    # e. Group: links -> groups in which no two rows conflict.
    group = form_groups(links, candidates.exact.twin, matcher, workers)
    return level_result(level_plan(matcher, keys), candidates, links, group, fields.batch.ref_order, workers)

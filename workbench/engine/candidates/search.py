"""Finds the pairs that the keys bring together, and scores those that may reach the floor."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from workbench.core.arrays import Ints, Mask, distinct, order_by
from workbench.core.columnar import end_to_end
from workbench.core.errors import InputError
from workbench.core.matching import Level
from workbench.core.pairwise import in_order
from workbench.core.workers import Workers
from workbench.engine.cache import CANDIDATES, SCORES, remembered
from workbench.engine.candidates.automatic_keys import automatic_exact_key, automatic_fuzzy_keys, door_screen
from workbench.engine.candidates.exact import Exact, match_exactly
from workbench.engine.candidates.key_groups import Buckets, make_buckets
from workbench.engine.candidates.keys import NO_KEY, BuiltKey, dynamic_keys, group_sizes, key_statistics, remembered_key
from workbench.engine.candidates.scope import Scope
from workbench.engine.prepare.blocking_keys import chosen_fuzzy_keys
from workbench.engine.prepare.fields import Fields
from workbench.engine.result import KeyReport
from workbench.engine.scoring.components import comparer_of, mapped_components
from workbench.engine.scoring.matcher import Matcher
from workbench.engine.scoring.scorer import Scored
from workbench.settings.schema import Settings
from workbench.settings.validation import blaming

MAX_COMPARISONS = 5_000_000_000
MAX_KEPT_PAIRS = 60_000_000
_PAIRS_WORTH_SCORING = 250_000
_COMPARING = "Comparing rows"


@dataclass(frozen=True)
class KeySet:
    automatic_exact: tuple[str, ...]  # the automatic exact key, if it is in use
    automatic_fuzzy: tuple[str, ...]  # whether or not they are in use
    fuzzy: tuple[str, ...]  # those in use


def choose_keys(fields: Fields, level: Level, settings: Settings) -> KeySet:
    """The keys of a dedupe: the user's own take the place of the automatic ones."""
    exact = automatic_exact_key(fields, level, settings) if settings.keys.exact is None else ()
    automatic, chosen = automatic_fuzzy_keys(fields, level, settings), chosen_fuzzy_keys(fields, settings)
    return KeySet(exact, automatic, automatic if chosen is None else chosen)


@dataclass(frozen=True, eq=False)
class Candidates:
    level: Level
    scope: Scope
    exact: Exact
    buckets: list[Buckets]  # of each fuzzy key

    @cached_property
    def report(self) -> KeyReport:
        exact = [
            key_statistics(
                key.text, True, (key.numbers != NO_KEY).compress(self.scope.rows), group_sizes(key.numbers), 0
            )
            for key in self.exact.keys
        ]
        large = sorted(
            (one for key in self.buckets for one in key.large_groups), key=lambda one: (-one.size, one.key, one.value)
        )
        uncompared = distinct(np.concatenate([np.zeros(0, np.int32), *(key.left_out for key in self.buckets)]))
        for key in self.buckets:
            uncompared = uncompared[key.bucket[uncompared] == NO_KEY]
        return KeyReport(self.level, (*exact, *(key.statistics() for key in self.buckets)), tuple(large), uncompared)

    def forget_layouts(self) -> None:
        """They are large, and are needed again only if the pairs are scored again."""
        for key in self.buckets:
            key.forget_layout()

    def sharing(self, a: Ints, b: Ints) -> Iterator[Mask]:
        """For each fuzzy key, whether it brings these pairs together."""
        for key in self.buckets:
            yield key.brings_together(a, b)


def find_candidates(
    fields: Fields, level: Level, keys: KeySet, scope: Scope, settings: Settings, workers: Workers
) -> Candidates:
    """The rows in scope that the keys join exactly, and the buckets to compare. Raises InputError if too many."""

    def build(text: str) -> list[BuiltKey]:
        with blaming("keys.fuzzy"):
            key = remembered_key(fields, text, settings)
        return [key, *dynamic_keys(fields, text)] if settings.keys.dynamic and settings.mode == "overlap" else [key]

    for component in mapped_components(fields, level)[1:]:  # built beside the first, which the exact key waits for
        workers.executor.submit(comparer_of, fields, level, settings, component)
    building = [workers.executor.submit(build, text) for text in keys.fuzzy]
    # After the keys, so that no thread is idle while the comparers are built.
    started = workers.executor.submit(match_exactly, fields, level, keys.automatic_exact, scope, settings)
    screen = workers.executor.submit(door_screen, fields, level, keys.automatic_fuzzy, settings)
    built = [key for some in workers.part(0, 0.5).gather(building, "Building keys") for key in some]
    exact, doors_for = workers.wait(started), workers.wait(screen)

    def fill_buckets(key: BuiltKey) -> Buckets:
        buckets = make_buckets(fields, key, doors_for(key.text), level, exact, scope, settings)
        if buckets.comparisons > MAX_COMPARISONS:
            raise InputError(
                f"The key {key.text} needs {buckets.comparisons:,} comparisons, over the limit of {MAX_COMPARISONS:,}. "
                "Lower large_groups.max_size, turn off large_groups.process_all_address_keys or narrow the key."
            )
        return buckets

    return Candidates(level, scope, exact, workers.part(0.5, 1).map(fill_buckets, built, "Building keys"))


candidates_of = remembered(CANDIDATES)(find_candidates)


@remembered(SCORES)
def scores_of(fields: Fields, candidates: Candidates, matcher: Matcher, workers: Workers) -> Scored:
    """The candidates that reach the model's floor."""
    return score_candidates(candidates, matcher, matcher.model.floor, workers)


def score_candidates(
    candidates: Candidates, matcher: Matcher, floor: int | None, workers: Workers, every: int = 1
) -> Scored:
    """Each pair that reaches the floor, once. `every` samples one pair in so many, whatever the order of the rows."""
    exact, order = candidates.exact, matcher.fields.batch.ref_order

    def screen(a: Ints, b: Ints, earlier: list[Buckets], made_by: Buckets | None = None) -> Ints:
        """The pairs that are new and may reach the floor, each in ref order."""
        if every > 1:
            sampled = (order[a] + order[b]) % every == 0
            a, b = a[sampled], b[sampled]
        for key in reversed(earlier):  # keys that stand together are the most alike
            new = np.flatnonzero(~key.brings_together(a, b, made_by))
            a, b = a.take(new), b.take(new)
        a, b = (a, b) if floor is None else matcher.screen(a, b, floor)
        for numbers in (key.numbers for key in exact.keys):
            new = np.flatnonzero(((own := numbers.take(a)) != numbers.take(b)) | (own == NO_KEY))
            a, b = a.take(new), b.take(new)
        return in_order(order, a, b).astype(np.int32)

    def screen_chunk(job: tuple[int, slice]) -> Ints:
        index, chunk = job
        key = candidates.buckets[index]
        return screen(*key.pairs(chunk), candidates.buckets[:index], key)

    def score(pooled: list[Ints]) -> Scored:
        pairs = np.concatenate(pooled, axis=1)
        # In the order of the rows, one side of every look-up is in the cache.
        a, b = pairs.take(order_by([pairs[0]]), axis=1).astype(np.intp)
        scored = matcher.score(a, b, floor)
        return replace(scored, a=scored.a.astype(np.int32), b=scored.b.astype(np.int32))

    copies = distinct(np.concatenate([np.zeros(0, np.intp), *(key.copies for key in candidates.buckets)]))
    waiting = [screen(exact.twin[copies], copies, candidates.buckets)]
    jobs = [(index, chunk) for index, key in enumerate(candidates.buckets) for chunk in key.chunks()]
    scoring: deque[Future[Scored]] = deque()
    scored: list[Scored] = []

    def keep(some: Scored) -> None:
        scored.append(some)
        if sum(map(len, scored)) > MAX_KEPT_PAIRS:
            raise InputError(
                f"Over {MAX_KEPT_PAIRS:,} pairs are near the minimum score, which is the limit. "
                "Raise the minimum score, or lower large_groups.max_size."
            )

    # Scoring has a high fixed cost, so survivors are pooled; and it holds the GIL, so screening goes on beside it.
    for done, survivors in enumerate(workers.stream(screen_chunk, jobs), 1):
        workers.progress.report(_COMPARING, done / (len(jobs) + 1))
        waiting.append(survivors)
        if sum(pairs.shape[1] for pairs in waiting) >= _PAIRS_WORTH_SCORING:
            scoring.append(workers.executor.submit(score, waiting))
            waiting = [survivors[:, :0]]
        while scoring and scoring[0].done():
            keep(scoring.popleft().result())
    for future in (*scoring, workers.executor.submit(score, waiting)):
        keep(workers.wait(future))
    return end_to_end(scored)

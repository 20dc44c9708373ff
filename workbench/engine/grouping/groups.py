"""Forms a level's groups from its links: which rows start together, which link is strongest, and what bridges."""

from functools import partial

import numpy as np

from workbench.core.arrays import (
    Ints,
    Mask,
    connected,
    distinct,
    flags_at,
    is_among,
    lowest_in_group,
    number_rows,
    order_by,
    sort_with_order,
)
from workbench.core.pairwise import among, pair_keys
from workbench.core.workers import Workers
from workbench.engine.grouping.joining import Conflict, cross_runs, join_strongest_first, runs_of
from workbench.engine.grouping.linking import Links
from workbench.engine.result import NO_GROUP
from workbench.engine.scoring.judging import Stretch
from workbench.engine.scoring.matcher import Matcher

_MOST_WITNESSES = 60  # distinct rows of one group that are tested against another group
_MOST_POINTS_FOR_COPIES = 12
_TESTS_IN_A_CHUNK = 60_000


def form_groups(links: Links, twin: Ints, matcher: Matcher, workers: Workers) -> Ints:
    """Each row's group, numbered from 1 in ref order.

    The rows at each door are grouped first, then the groups of anyone who is at two, or under two names.
    """
    order, aggressive = matcher.fields.batch.ref_order, matcher.settings.grouping.aggressive_splitting
    label = np.arange(len(order), dtype=np.int32)
    binding = links.binding | (twin.take(links.pairs.a) == twin.take(links.pairs.b))
    copies = np.bincount(np.concatenate([links.pairs.a, links.pairs.b]), minlength=len(order))
    for stretch in Stretch:
        if (chosen := links.stretch == stretch).any():
            bound = links.pairs.take(chosen & binding)
            units = connected(len(order), label.take(bound.a), label.take(bound.b)).take(label)
            a, b = _strongest_first(links, np.flatnonzero(chosen & ~binding), copies, order)
            test = _unless_linked(partial(matcher.conflict, stretch=stretch), twin, a, b, workers)
            join = partial(_join, units, twin, order, test, workers)
            label = join(a, b)
            if aggressive:  # a row that bridges groups joins none
                bridges = _bridges(units, label, a, b, test)
                kept = ~bridges[a] & ~bridges[b]
                label = join(a[kept], b[kept])
    grouped = np.flatnonzero((np.bincount(label, minlength=len(label)) > 1).take(label))
    group = np.full(len(label), NO_GROUP, np.int32)
    group[grouped] = 1 + number_rows([order[grouped[lowest_in_group(label[grouped], order[grouped])]]])
    return group


def _join(units: Ints, twin: Ints, order: Ints, conflict: Conflict, workers: Workers, a: Ints, b: Ints) -> Ints:
    return join_strongest_first(
        units,
        a,
        b,
        conflict,
        _witnesses(units, twin, order, np.concatenate([a, b])),
        most_witnesses=_MOST_WITNESSES,
        lone_witnesses_agree=True,  # they are the two rows of the link
        check_cancelled=workers.progress.check,
    )


def _strongest_first(links: Links, chosen: Ints, copies: Ints, order: Ints) -> tuple[Ints, Ints]:
    """The rows of the chosen links, by falling strength and then in ref order. `copies` counts each row's links."""
    a, b = links.pairs.a[chosen], links.pairs.b[chosen]
    # Of two equal links, a row more likely belongs with the person who has more copies.
    strength = links.strength[chosen] + np.minimum(np.minimum(copies.take(a), copies.take(b)), _MOST_POINTS_FOR_COPIES)
    strongest = order_by([strength.max(initial=0) - strength, order.take(b), order.take(a)])
    return a[strongest], b[strongest]


def _unless_linked(conflict: Conflict, twin: Ints, a: Ints, b: Ints, workers: Workers) -> Conflict:
    """`conflict`, shared among the workers, and false for rows that a link joins or whose twins it joins."""
    linked = np.sort(pair_keys(twin.take(a), twin.take(b)))

    def in_chunks(x: Ints, y: Ints) -> Mask:
        chunks = workers.split(np.array([x, y], np.intp), _TESTS_IN_A_CHUNK)
        return np.concatenate(workers.map(lambda pairs: conflict(*pairs), chunks))

    return lambda x, y: among(~is_among(pair_keys(twin.take(x), twin.take(y)), linked), in_chunks, x, y)


def _witnesses(units: Ints, twin: Ints, order: Ints, linked: Ints) -> Ints:
    """The linked rows and the distinct rows of their units, in ref order."""
    count = len(units)
    distinct = flags_at(units[linked], count).take(units) & (twin == np.arange(count))
    rows = np.flatnonzero(distinct | flags_at(linked, count))
    return rows[order_by([order[rows]])]


def _bridges(units: Ints, label: Ints, a: Ints, b: Ints, conflict: Conflict) -> Mask:
    """The rows of units that are linked to two rows of different groups that are in conflict."""
    own, order = sort_with_order(units[np.concatenate([a, b])])
    other = np.concatenate([b, a])[order]
    suspects = distinct(own[label[own] != label[other]])
    runs = runs_of(own, suspects, _MOST_WITNESSES)
    suspect, x, y = cross_runs(*runs, *runs)
    split = label[other[x]] < label[other[y]]
    bridging = suspects[suspect[split][conflict(other[x[split]], other[y[split]])]]
    return flags_at(bridging, len(units)).take(units)

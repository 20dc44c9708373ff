"""Joins rows into groups, strongest link first, refusing any link that would join two rows in conflict."""

import itertools
from collections.abc import Callable

import numpy as np

from workbench.core.arrays import (
    Ints,
    Mask,
    connected,
    distinct,
    flags_at,
    is_among,
    run_starts,
    sort_with_order,
    spans,
)
from workbench.core.pairwise import among, later_in_run, pair_keys

_WITNESSES_FOR_A_GLANCE = 2
_ROUNDS_BETWEEN_GLANCES = 3
_FEW_WITNESSES = 8
_TESTS_WORTH_SPARING = 8000
_SPARE_TESTS = 30_000  # cost less than the many short rounds that a few larger sets would need

Conflict = Callable[[Ints, Ints], Mask]


def join_strongest_first(
    units: Ints,
    a: Ints,
    b: Ints,
    conflict: Conflict,
    witnesses: Ints,
    *,
    most_witnesses: int | None = None,
    lone_witnesses_agree: bool = False,
    check_cancelled: Callable[[], None] = lambda: None,
) -> Ints:
    """Label each row with the lowest unit of its group, as if the links were taken one at a time.

    - `units` labels each row with a row's number. Rows with one label start together and are never parted.
    - `a` and `b` are the links between rows, from strongest to weakest.
    - `conflict` says which pairs of rows may not share a group. A link is refused if it holds for a witness of one
      group and a witness of the other.
    - `witnesses` are the rows to test, each once. Only a group's first `most_witnesses`, in this order, are tested.
    - `lone_witnesses_agree` promises that two linked groups of one witness each never conflict, which saves the test.
    """
    count, left, right, labels = len(units), units.take(a), units.take(b), units.take(witnesses)
    # Most links meet no conflict, and what they connect is a group.
    joined = connected(count, left, right)
    disputed, conflict = _foresee(conflict, witnesses, labels, joined, lone_witnesses_agree)
    links, concerned = disputed.take(joined.take(left)), disputed.take(joined.take(labels))
    left, right, labels = left.compress(links), right.compress(links), labels.compress(concerned)
    nodes, number = distinct(np.concatenate([left, right])), np.empty(count, np.int32)
    number[nodes] = np.arange(len(nodes))
    referee = _Referee(len(nodes), conflict, witnesses.compress(concerned), number.take(labels), lone_witnesses_agree)
    merged = _in_rounds(
        len(nodes), number.take(left), number.take(right), referee, most_witnesses or count, check_cancelled
    )
    joined[nodes] = nodes.take(merged)
    return joined.take(units)


def _foresee(
    conflict: Conflict, witnesses: Ints, labels: Ints, joined: Ints, lone_agree: bool
) -> tuple[Mask, Conflict]:
    """Tests, all at once, the witnesses of each small set of connected units. A test has a high fixed cost.

    Returns a flag for each label in `joined` that may hold a conflict, and a test that repeats none of these.
    """
    sets = joined.take(labels)
    sizes = np.bincount(sets, minlength=len(joined))
    larger = np.sort(sizes.compress(sizes > _FEW_WITNESSES))
    too_large = larger[np.cumsum(larger**2) > _SPARE_TESTS].min(initial=len(witnesses) + 1)
    size = sizes.take(sets)
    small = np.flatnonzero((size > 1 + lone_agree) & (size < too_large))
    ordered, order = sort_with_order(sets.take(small))
    small, after, partners = small.take(order), np.arange(1, len(small) + 1), later_in_run(ordered)
    x, y = np.repeat(small, partners), small.take(spans(after, partners))
    clash = among(labels.take(x) != labels.take(y), conflict, witnesses.take(x), witnesses.take(y))
    clashes = np.sort(pair_keys(witnesses.take(x.compress(clash)), witnesses.take(y.compress(clash))))
    untested = flags_at(witnesses.compress(size >= too_large), len(joined))

    def test(x: Ints, y: Ints) -> Mask:
        new = untested.take(x)
        return among(new, conflict, x, y) | among(~new, lambda x, y: is_among(pair_keys(x, y), clashes), x, y)

    return (sizes >= too_large) | flags_at(sets.take(x.compress(clash)), len(joined)), test


def _in_rounds(
    count: int, left: Ints, right: Ints, referee: "_Referee", most: int, check_cancelled: Callable[[], None]
) -> Ints:
    """Label each of `count` units with the lowest of its group."""
    merged_into, best = np.arange(count, dtype=np.int32), np.empty(count, np.int32)
    # A link that is the best left for both its groups would be taken before any other link of theirs, so each round
    # settles all such links at once.
    for round_number in itertools.count(1):
        check_cancelled()
        apart = np.flatnonzero(left != right)
        left, right = left.take(apart), right.take(apart)
        if not len(left):
            break
        places = np.arange(len(left), dtype=np.int32)
        best[left] = best[right] = len(left)
        np.minimum.at(best, left, places)
        np.minimum.at(best, right, places)
        wanted = best.take(left) == places, best.take(right) == places
        referee.keep_to(left, right)

        mutual = np.flatnonzero(wanted[0] & wanted[1])
        clash = referee.in_conflict(left.take(mutual), right.take(mutual), most)
        refused, taken = mutual.compress(clash), mutual.compress(~clash)
        if round_number % _ROUNDS_BETWEEN_GLANCES == 0:
            # A glance at the links that only one side wants clears many refusals at once.
            offered = np.flatnonzero(wanted[0] != wanted[1])
            glance = min(_WITNESSES_FOR_A_GLANCE, most)
            refused = np.concatenate([refused, offered[referee.in_conflict(left[offered], right[offered], glance)]])
        merged_into[right[taken]] = left[taken]
        referee.relabel(merged_into)
        # A conflict stays as groups grow, so every link between the two groups goes.
        allowed = np.flatnonzero(~referee.links_between(left, right, left[refused], right[refused]))
        left, right = merged_into.take(left.take(allowed)), merged_into.take(right.take(allowed))
    merged = np.flatnonzero(merged_into != np.arange(count, dtype=np.int32))
    return connected(count, merged, merged_into.take(merged))


class _Referee:
    """Follows the witnesses as their groups merge, and tests one group against another."""

    def __init__(self, count: int, conflict: Conflict, witnesses: Ints, labels: Ints, lone_agree: bool) -> None:
        self._conflict, self._witnesses, self._labels, self._lone_agree = conflict, witnesses, labels, lone_agree
        self._flags = np.zeros(count, bool)

    def keep_to(self, left: Ints, right: Ints) -> None:
        """Forget the witnesses of groups that none of these links touches."""
        in_play = self._found_in(self._labels, left, right)
        self._witnesses, self._labels = self._witnesses.compress(in_play), self._labels.compress(in_play)

    def relabel(self, merged_into: Ints) -> None:
        self._labels = merged_into.take(self._labels)

    def in_conflict(self, left: Ints, right: Ints, most: int) -> Mask:
        """Which of these pairs of groups conflict, going by the first `most` witnesses of each."""
        concerned = self._found_in(self._labels, left, right)
        labels, order = sort_with_order(self._labels.compress(concerned))
        members = self._witnesses.compress(concerned).take(order)
        (first_a, count_a), (first_b, count_b) = runs_of(labels, left, most), runs_of(labels, right, most)
        if self._lone_agree:
            count_a = count_a * (count_a * count_b > 1)
        refused, tests = np.zeros(len(left), bool), count_a * count_b
        if tests.sum() - np.count_nonzero(tests) > _TESTS_WORTH_SPARING:  # most conflicts show in any one test
            refused = among(tests > 1, self._conflict, *members.take([first_a, first_b], mode="clip"))
        link, x, y = cross_runs(first_a, count_a * ~refused, first_b, count_b)
        refused[link.compress(self._conflict(members[x], members[y]))] = True
        return refused

    def links_between(self, left: Ints, right: Ints, these: Ints, those: Ints) -> Mask:
        """Which links join one of these groups to its opposite in those."""
        concerned = self._found_in(left, these, those) & self._found_in(right, these, those)
        numbers = np.sort(pair_keys(these, those))
        return among(concerned, lambda x, y: is_among(pair_keys(x, y), numbers), left, right)

    def _found_in(self, values: Ints, *sets: Ints) -> Mask:
        """`np.isin` in time that does not depend on the number of rows, since there may be hundreds of rounds."""
        sets = tuple(chosen.astype(np.intp) for chosen in sets)
        for chosen in sets:
            self._flags[chosen] = True
        found = self._flags.take(values)
        for chosen in sets:
            self._flags[chosen] = False
        return found


def runs_of(ordered: Ints, wanted: Ints, longest: int) -> tuple[Ints, Ints]:
    """Where each wanted value's run starts in a sorted array, and its length up to a limit: 0 if it is absent."""
    if not len(ordered):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), np.intp)
    starts = np.flatnonzero(run_starts(ordered))
    run = np.empty(int(ordered[-1]) + 1, np.int32)  # not cleared, for speed, so what is read from it is checked
    run[ordered[starts]] = np.arange(len(starts))
    chosen = run.take(wanted, mode="clip").clip(0, len(starts) - 1)
    first, length = starts.take(chosen), np.diff(starts, append=len(ordered)).take(chosen)
    return first, np.minimum(length, longest) * (ordered.take(first) == wanted)


def cross_runs(first_a: Ints, count_a: Ints, first_b: Ints, count_b: Ints) -> tuple[Ints, Ints, Ints]:
    """Every place of each run with every place of its opposite run: the run's number, and the two places."""
    run = np.repeat(np.arange(len(first_a)), count_a)
    counts = count_b[run]
    return np.repeat(run, counts), np.repeat(spans(first_a, count_a), counts), spans(first_b[run], counts)

"""What holds for any list. The lists are drawn from a few confusable people and doors, so most rows interact."""

import os
import random
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.changes import CHANGES
from tests.engine.lists import PEOPLE, batch_of, dedupe, mailing, outcome, suppression
from workbench.core.matching import Level
from workbench.core.progress import Cancelled, Progress
from workbench.engine import prepare_batch
from workbench.engine.batch import Batch
from workbench.engine.diagnostics.explain import explain
from workbench.engine.diagnostics.pair_details import pair_details
from workbench.engine.pipeline import run
from workbench.engine.result import NO_GROUP, Status
from workbench.engine.scoring.matcher import build_matcher
from workbench.settings.schema import Settings

COLUMNS = "ref|full_name|company|address|postcode|email"
# Two values clash when both are filled and differ: the person, gender and suffix of a name; a door's number and flat.
NAMES = {
    "Mr John Hale": ("john", "m", ""),
    "Jhon Hale": ("", "", ""),
    "John Hale Jr": ("john", "m", "jr"),
    "John Hale Sr": ("john", "m", "sr"),
    "James Hale": ("james", "m", ""),
    "Jim Hale": ("james", "m", ""),
    "Mrs Jane Hale": ("jane", "f", ""),
    "Mrs J Hale": ("", "f", ""),
    "Mr J Hale": ("", "m", ""),
    "J Hale": ("", "", ""),
    "Hale": ("", "", ""),
    "Mr & Mrs J Hale": ("", "m", ""),
    "Raj Sethi": ("raj", "", ""),
    "": ("", "", ""),
}
DOORS = {
    "27 Mill Road, Leicester": ("27", ""),
    "27 Mill Rd": ("27", ""),
    "Flat 1, 27 Mill Road": ("27", "1"),
    "Flat 2, 27 Mill Road, Leicester": ("27", "2"),
    "29 Mill Road, Leicester": ("29", ""),
    "Mill Road, Leicester": ("", ""),
    "": ("", ""),
}
FIRMS = ["Vale Motor Hire", "VMH Ltd", "Victoria Mill Hotel", "Vale Motor", ""]
SEEDS = st.integers(0, 10**6)
ALL_LEVELS = {"levels": list(Level)}


def drawn(seed, count=40):
    choose = random.Random(seed).choice
    cells = [*NAMES], FIRMS, [*DOORS], ["LE2 7PG", "LE2 7PG", "LE2 7PH", ""], ["", "", "", "office@example.org"]
    return [[str(ref), *map(choose, cells)] for ref in range(1, count + 1)]


def by_ref(batch, result):
    """Everything decided about each row, without reference to its position."""
    refs, marks = batch.refs.to_pylist(), result.marks
    causes = [refs[row] if row >= 0 else None for row in marks.cause]
    columns = [column.tolist() for column in (marks.status, marks.score, *(level.group for level in result.levels))]
    return sorted(zip(refs, causes, *columns, strict=True))


def decided(rows, chosen=None):
    batch = batch_of(rows, COLUMNS)
    return by_ref(batch, dedupe(batch, chosen))


@settings(max_examples=2)
@given(SEEDS, st.sampled_from(["loose", "medium"]), st.booleans(), st.sampled_from(["split", "cap"]))
def test_row_order_and_threads_change_nothing(seed, tightness, aggressive, action):
    chosen = ALL_LEVELS | {"tightness": tightness, "grouping.aggressive_splitting": aggressive}
    chosen |= {"large_groups.max_size": 12, "large_groups.action": action}
    rows = drawn(seed)
    shuffled = random.Random(seed).sample(rows, len(rows))
    assert decided(rows, chosen | {"engine.threads": 1}) == decided(shuffled, chosen | {"engine.threads": 4})


def test_row_order_changes_nothing_where_weights_are_learned():
    rows = [
        [ref, name, firm, door.replace("Mill", f"Mill {int(ref) % 40}th"), *rest]
        for ref, name, firm, door, *rest in drawn(1, 700)
    ]
    assert decided(rows) == decided(random.Random(1).sample(rows, len(rows)))


@settings(max_examples=2)
@given(SEEDS)
def test_the_order_of_equal_lists_and_of_a_suppression_lists_rows_changes_nothing(seed):
    rows = drawn(seed)

    def lists(step):
        first, second = (
            mailing(rows[:20], COLUMNS, "a", priority=1),
            mailing(rows[20:37][::step], COLUMNS, "b", priority=1, dedupe_within=False),
        )
        return [first, second, suppression(rows[37:][::step], COLUMNS)][::step]

    assert decided(lists(1)) == decided(lists(-1))


@pytest.mark.sweep
def test_the_hash_seed_changes_nothing():
    program = "from tests.engine.test_invariants import *; print(decided(drawn(7), ALL_LEVELS))"
    other = os.environ | {"PYTHONHASHSEED": "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"}
    printed = subprocess.check_output(
        [sys.executable, "-c", program], cwd=Path(__file__).parents[2], env=other, text=True
    )
    assert printed.strip() == str(decided(drawn(7), ALL_LEVELS))


@settings(max_examples=6)
@given(SEEDS, st.integers(0, 40))
def test_no_group_holds_two_rows_that_clash_and_each_has_one_select(seed, count):
    rows = drawn(seed, count)
    marks = dedupe([mailing(rows, COLUMNS)]).marks
    for group in set(marks.group) - {NO_GROUP}:
        members = np.flatnonzero(marks.group == group)
        assert sorted(marks.status[members]) == [Status.SELECT] + [Status.DROP] * (len(members) - 1)
        for a, b in combinations((rows[member] for member in members), 2):
            facts = zip(NAMES[a[1]] + DOORS[a[3]], NAMES[b[1]] + DOORS[b[3]], strict=True)
            assert not any(one and other and one != other for one, other in facts), (a, b)
    assert (marks.status[marks.group == NO_GROUP] == Status.UNIQUE).all()


@settings(max_examples=2)
@given(SEEDS)
def test_explanations_give_the_runs_own_scores_either_way_round(seed):
    batch = batch_of(drawn(seed), COLUMNS)
    result = dedupe(batch, ALL_LEVELS)
    for level in result.levels:
        for pairs, matched in (level.matches.take(~level.matches.exact), True), (level.near_misses, False):
            for a, b in (pairs.a, pairs.b), (pairs.b, pairs.a):
                details = pair_details(batch, result, level.plan.level, a, b, Progress())
                assert details.total.tolist() == pairs.score.tolist()
            for a, b, score in zip(pairs.a[:1], pairs.b, pairs.score, strict=False):
                told = explain(batch, result, level.plan.level, a, b, Progress())
                assert (told.score, told.matched) == (score, matched)


@settings(max_examples=2)
@given(SEEDS)
def test_a_rerun_after_any_changes_equals_a_fresh_run(seed):
    rows, draw = drawn(seed), random.Random(seed)
    lists = [mailing(rows[:25], COLUMNS, "a"), mailing(rows[25:38], COLUMNS, "b"), suppression(rows[38:], COLUMNS)]
    batch, chosen = Batch(lists), {"levels": ["individual", "business"]}
    dedupe(batch, chosen)
    for _ in range(2):
        chosen = chosen | {name: CHANGES[name].value for name in draw.sample(sorted(CHANGES), 4)}
        assert by_ref(batch, dedupe(batch, chosen)) == decided(lists, chosen), chosen


def test_progress_only_rises_and_a_run_cancelled_at_any_stage_leaves_the_batch_usable():
    rows, heard = drawn(5), []
    fresh = batch_of(rows, COLUMNS)
    wanted = by_ref(fresh, run(fresh, Settings(), Progress(lambda *report: heard.append(report))))
    shares = [done for _, done in heard]
    assert shares == sorted(shares)
    assert 0 <= shares[0] <= shares[-1] <= 1
    for stage in list(dict(heard))[:-1]:
        batch = batch_of(rows, COLUMNS)
        with pytest.raises(Cancelled):
            run(batch, Settings(), cancelled_at(stage))
        assert by_ref(batch, dedupe(batch)) == wanted


def cancelled_at(stage):
    progress = Progress(lambda reached, _: progress.cancel() if reached == stage else None)
    return progress


ODD_DOORS = [*DOORS, "3308  W13th Ct", "PO Box 9", "4 Mill Road 4º B"]
REACHABLE = st.tuples(
    st.sampled_from([name for name in NAMES if name]),
    st.one_of(
        st.tuples(
            st.sampled_from([door for door in ODD_DOORS if any(map(str.isdigit, door))]), st.just(""), st.just("")
        ),
        st.tuples(st.just(""), st.sampled_from(["office@example.org", "j@example.org"]), st.just("")),
        st.tuples(st.just(""), st.just(""), st.just("07700 900412")),
    ),
)


@settings(max_examples=4)
@given(st.lists(REACHABLE, min_size=1, max_size=30), st.sampled_from([0, 600]))
def test_identical_rows_with_a_name_and_a_way_to_reach_it_are_one_group(people, crowd):
    rows = [[name, *contact] for name, contact in people]
    others = [
        [f"Ann Lowe{'s' * (number % 7)}", f"{number} Dock Road", "office@example.org", ""] for number in range(crowd)
    ]
    group = dedupe(rows * 2 + others, {"nationality": "uk"}, "full_name|address|email|phone").marks.group
    first, second = group[: 2 * len(rows)].reshape(2, -1)
    assert (first == second).all() and first.all()


FURTHER = {
    "company": "Vale Motor Hire",
    "email": "j@example.org",
    "phone": "01632 960551",
    "birth_date": "04/03/1971",
    "custom": "NH482913",
    "town": "Leicester",
}


@settings(max_examples=5)
@given(SEEDS, st.lists(st.sampled_from(sorted(FURTHER)), min_size=1, max_size=3, unique=True))
def test_one_more_field_in_agreement_never_breaks_a_match(seed, roles):
    rows = [[row[1], row[3], row[4]] for row in drawn(seed, 60)]
    a, b = np.array(list(combinations(range(len(rows)), 2))).T

    def matched(roles):
        columns = "|".join([PEOPLE, *roles])
        batch = batch_of([[*row, *(FURTHER[role] for role in roles)] for row in rows], columns)
        matcher = build_matcher(prepare_batch(batch, Settings(), Progress()).fields(), Level.INDIVIDUAL, Settings())
        return matcher.verdicts(matcher.score(a, b)).matched

    assert not (matched(roles[:-1]) & ~matched(roles)).any()


def test_a_pair_is_judged_alike_on_either_side_of_any_length():
    pairs = [
        ["Bill Vane", "v@example.org"],
        ["William Vane", "v@example.org"],
        *[["Paul Hughes", "p7@example.org"]] * 2,
    ]
    others = [[f"Ann Lowe{'s' * (number % 7)}", f"a{number}@example.org"] for number in range(2000)]
    for count in 0, 190, 495, 505, 2000:
        assert outcome(pairs + others[:count], columns="full_name|email")[:4] == "AABB", count

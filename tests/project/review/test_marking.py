from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.project.jobs import FOUND, ROWS, Job, state_of
from workbench.core.progress import Progress
from workbench.engine.result import NO_GROUP, NO_ROW, Reason, Status
from workbench.project.review import marking
from workbench.project.review.display.bands import patched
from workbench.project.review.display.views import Filter, Sort, build_view
from workbench.project.review.editions.carrying import next_review
from workbench.project.review.editions.lineage import trace
from workbench.project.review.history import History

SEED = ["s1", "Mr Wilfred Seedling", "1 Decoy Way", "Ely", "CB7 4DT", ""]


@pytest.fixture
def job(tmp_path):
    return Job.start(tmp_path)


def test_a_run_starts_with_the_engines_marks(job):
    assert job.groups() == FOUND
    assert job.mailed() == ["a1", "b1", "c1", "u1", "u2", "u3", "u4"]
    assert job.review.counts.reviewed == 0


def test_a_new_select_drops_the_old_one_and_becomes_every_drops_survivor(job):
    job.do(marking.make_select, "a3")
    dropped = {row["Ref"]: row["dedupe_surviving_ref"] for row in job.export("dropped") if row["Ref"][0] == "a"}
    assert dropped == {"a1": "a3", "a2": "a3", "a4": "a3"}


def test_a_kept_row_is_mailed_beside_the_select_until_it_is_dropped_again(job):
    assert job.do(marking.keep, "a2").mailed("a") == ["a1", "a2"]
    assert job.do(marking.drop, "a1").mailed("a") == ["a2"]
    assert job.groups() == FOUND


@pytest.mark.parametrize("refs", [["a1"], ["u1"], ["b1", "b2"]])
def test_the_last_kept_row_is_dropped_only_on_purpose(job, refs):
    with pytest.raises(marking.LastKeptRow):
        job.do(marking.drop, *refs)
    job.do(marking.drop, *refs, even_last=True)
    assert not set(refs) & set(job.mailed())
    assert job.review.ledger.reason[job.row(refs[0])] == Reason.REVIEWER
    assert refs[0] in [row["Ref"] for row in job.export("dropped")]


def test_a_dropped_group_that_gets_a_select_again_has_ordinary_copies(job):
    job.do(marking.drop, "b1", even_last=True).do(marking.keep, "b2")
    assert job.mailed("b") == ["b2"]
    assert job.run([row for row in ROWS if row[0] != "b2"]).mailed("b") == ["b1"]


def test_taking_out_the_select_leaves_the_group_another(job):
    before = job.ids()["a2"]
    job.do(marking.take_out, "a1")
    assert job.groups()[0] == ["a2", "a3", "a4"]
    assert len(job.mailed("a")) == 2
    assert job.ids()["a2"] == before


def test_split_and_merge(job):
    before = job.ids()
    job.do(marking.split, "a3", "a4")
    assert job.groups()[:2] == [["a1", "a2"], ["a3", "a4"]]
    assert job.ids()["a3"] not in before.values()
    job.do(marking.merge, "a4", "a1", "u1")
    assert job.groups()[0] == ["a1", "a2", "a3", "a4", "u1"]
    assert job.ids()["u1"] == before["a1"]


@pytest.mark.parametrize(
    ("action", "refs"),
    [
        (marking.take_out, ["u1"]),
        (marking.split, ["b1", "b2"]),
        (marking.merge, ["a1", "a2"]),
        (marking.not_duplicates, ["u1"]),
    ],
)
def test_an_action_that_makes_no_sense_is_refused(job, action, refs):
    with pytest.raises(marking.Refused):
        job.do(action, *refs)


def test_a_seed_is_never_dropped(job):
    job.add_list("seeds", [SEED], role="seed").run()
    with pytest.raises(marking.Refused, match="seed"):
        job.do(marking.drop, "s1", even_last=True)
    job.do(marking.merge, "s1", "b1").do(marking.make_select, "b2").do(marking.drop, "s1", "b1", "b2", even_last=True)
    assert "s1" in job.mailed()
    assert "s1" in job.run().mailed()


def test_judged_pairs_are_those_that_were_looked_at(job):
    job.do(marking.accept, "b1").do(marking.not_duplicates, "c1").do(marking.merge, "u1", "u2")
    a, b, same = job.review.judged_pairs()
    judged = {("".join(sorted(job.refs(pair)))): bool(one) for *pair, one in zip(a, b, same, strict=True)}
    assert judged == {"b1b2": True, "c1c2": False, "u1u2": True}


def test_an_answer_about_a_pair_vouches_for_no_other_row(job):
    job.project.take(marking.rule_on_pair(job.review, *job.rows("u1", "c1"), same=True))
    assert job.groups()[-1] == ["c1", "c2", "u1"] and job.review.counts.reviewed == 0
    assert sorted(job.refs(np.concatenate(job.review.judged_pairs()[:2]))) == ["c1", "u1"]
    assert job.set("tightness", "tight").run().groups()[-1] == ["c1", "u1"]


def test_marks_made_in_bulk_are_not_judged_pairs(tmp_path):
    rows = [
        [f"{n}{copy}", "Mr Ian Rudd", f"{n * 2} Long Road", "Ely", "CB7 4DT", ""] for n in range(1, 30) for copy in "ab"
    ]
    job = Job.start(tmp_path, rows)
    job.project.take(marking.accept(job.review, np.arange(len(rows))))
    assert job.review.counts.reviewed == job.review.counts.groups == 29
    assert not len(job.review.judged_pairs()[0])


@pytest.fixture(scope="module")
def merge_purge(tmp_path_factory):
    job = Job.start(
        tmp_path_factory.mktemp("job"), [*ROWS, ["x1", "Mr Alan Frost (Deceased)", "2 Elm Way", "Ely", "CB7 4DT", ""]]
    )
    job.add_list("seeds", [SEED], role="seed").add_list("stop", [["z1", *ROWS[4][1:]]], role="suppress")
    return job.run()


def rule_on_pair(review, rows, same):
    if len(rows) < 2 or (review.ledger.status[rows] > Status.DROP).any():
        raise marking.Refused
    return marking.rule_on_pair(review, rows[0], rows[-1], same=same)


def drop_even_last(review, rows):
    return marking.drop(review, rows, even_last=True)


MARKS = [
    *(marking.accept, marking.make_select, marking.keep, marking.drop, drop_even_last),
    *(marking.take_out, marking.split, marking.merge, marking.not_duplicates),
    *(partial(rule_on_pair, same=same) for same in (True, True, False)),
]
EDITS = [
    lambda review, rows: marking.edit(review, int(rows[0]), {"Town": f"Town {rows[-1]}"}),
    lambda review, rows: marking.add_row(review, int(rows[0]) % 3, {"Name": "Ms Ada New"}),
]


def actions(plans):
    return st.lists(
        st.tuples(st.sampled_from(plans), st.lists(st.integers(0, 20), min_size=1, max_size=4)), max_size=12
    )


def steps_taken(history, chosen):
    for plan, rows in chosen:
        try:
            step = plan(history.review, np.unique(np.array(rows) % len(history.review.ledger)))
        except marking.Refused:
            continue
        history.add(step)
        yield step


def check_sound(review):
    ledger, counts = review.ledger, review.counts
    assert counts.rows == counts.cleaned + counts.drop + counts.suppressed + counts.excluded
    assert counts.rows == np.count_nonzero(~review.cells.rows_of("suppress"))
    assert ledger.mailed[ledger.seed].all()
    assert (np.bincount(ledger.group)[1:] != 1).all()
    assert (ledger.group[(ledger.status == Status.UNIQUE) | ledger.barred] == NO_GROUP).all()
    for row in np.flatnonzero(ledger.status == Status.DROP):
        if ledger.cause[row] == NO_ROW:
            assert not ledger.mailed[review.members(np.array([row]))].any()
        else:
            assert ledger.mailed[ledger.cause[row]] and ledger.group[ledger.cause[row]] == ledger.group[row]


def band_sets(bands):
    return sorted(sorted(bands.rows_in(band).tolist()) for band in range(bands.count))


@given(actions(MARKS + EDITS))
def test_any_actions_keep_the_counts_balanced_and_undo_to_the_start(merge_purge, chosen):
    history = History(merge_purge.review)

    def fresh_bands():
        return build_view(history.review, None, Filter(), Sort(), Progress()).bands

    states, bands = [state_of(history.review)], fresh_bands()
    for step in steps_taken(history, chosen):
        check_sound(history.review)
        states.append(state_of(history.review))
        bands = patched(bands, history.review, step.rows)
        assert band_sets(bands) == band_sets(fresh_bands())
    assert state_of(History(history.start, history.steps, history.done).review) == states[-1]
    for expected in reversed(states[:-1]):
        step = history.to_undo
        history.undo()
        assert state_of(history.review) == expected
        bands = patched(bands, history.review, step.rows)
        assert band_sets(bands) == band_sets(fresh_bands())
    for expected in states[1:]:
        history.redo()
        assert state_of(history.review) == expected


@given(actions([plan for plan in MARKS if plan is not drop_even_last]))
def test_no_action_but_a_confirmed_drop_leaves_someone_with_no_mail(merge_purge, chosen):
    history = History(merge_purge.review)
    for _ in steps_taken(history, chosen):
        ledger = history.review.ledger
        assert (ledger.cause[ledger.status == Status.DROP] != NO_ROW).all()


@given(actions(MARKS))
def test_a_run_with_nothing_changed_leaves_any_decisions_as_they_were(merge_purge, chosen):
    history = History(merge_purge.review)
    list(steps_taken(history, chosen))
    old = history.review
    new = next_review(old, trace(old, old.cells.lists, Progress()), old.result, Progress())
    check_sound(new)
    assert new.ledger.status.tolist() == old.ledger.status.tolist()
    assert new.ledger.group.tolist() == old.ledger.group.tolist()
    assert new.counts == old.counts
    assert (new.ledger.asked == NO_ROW).all()


def test_a_drop_in_bulk_leaves_groups_to_review_and_holds_at_the_next_run(job):
    job.do(marking.accept, "c1")
    job.project.take(marking.in_bulk(marking.drop, job.review, job.rows("a2", "b2", "c2")))
    assert job.review.counts.reviewed == 1 and len(job.review.judged_pairs()[0]) == 1
    job.set("grouping.prefer", [{"highest": "Ref"}]).run()
    assert job.review.counts.reviewed == 1 and not {"a2", "b2", "c2"} & set(job.mailed())

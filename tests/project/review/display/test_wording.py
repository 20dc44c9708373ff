"""What is said of rows, pairs and cases."""

import pytest

from tests.project.jobs import ROWS, Job
from workbench.core.progress import Progress
from workbench.project.review import marking
from workbench.project.review.cases import TOPICS, Topic, review_queue
from workbench.project.review.display.pairs import explain_pair, pair_notes, partner_of
from workbench.project.review.display.questions import case_detail, question
from workbench.project.review.display.rows import (
    Badge,
    badge,
    is_in_grid,
    list_index,
    mailed_lists,
    reason_text,
    row_count,
    row_name,
    row_summary,
)
from workbench.project.review.display.scores import score_range
from workbench.project.review.display.views import rows_like

STOPS = [["s1", *ROWS[8][1:]], ["s2", "Mr Odd Fellow", "1 Far Way", "Ely", "CB7 4DL", ""]]


@pytest.fixture
def job(tmp_path):
    return Job.start(tmp_path).add_list("stops", STOPS, role="suppress").run()


def said(job, ref):
    return badge(job.review, job.row(ref)), reason_text(job.review, job.row(ref))


def test_each_status_has_its_word_and_reason(job):
    assert said(job, "u3") == (Badge.UNIQUE, "") and said(job, "b1")[0] is Badge.SELECT
    assert said(job, "b2") == (Badge.DROP, "Exact match")
    assert said(job, "u1") == (Badge.SUPPRESSED, "On suppression list stops")
    assert said(job, "s1") == (Badge.SUPPRESSOR, "Record on stops")
    assert said(job.do(marking.keep, "b2"), "b2") == (Badge.KEPT, "Reviewer's decision")


def test_half_of_a_joint_name_may_be_stopped(tmp_path):
    couple = ["j1", "Mr John and Mrs Ann Tull", "2 Weir Close", "Bath", "BA2 6PL", ""]
    job = Job.start(tmp_path, [*ROWS, couple])
    job.add_list("stops", [["s1", "Mr John Tull", *couple[2:]]], role="suppress").run()
    assert said(job, "j1") == (Badge.HALF_MAILED, "Half of the joint name is suppressed")


def test_an_added_row_is_counted_and_says_that_it_waits_for_a_run(job):
    before = row_count(job.review)
    job.project.take(marking.add_row(job.review, 0, {"Ref": "n1", "Name": "Al Tull"}))
    assert row_count(job.review) == before + 1 and said(job, "n1")[1] == "Added; not yet compared"


def test_rows_are_named_found_and_summed_up(job):
    review, row = job.review, job.row("b1")
    assert row_name(review, row) == "donors #b1" and list_index(review, job.row("s1")) == 1
    assert row in rows_like(review, job.project.run_batch, "Wendy Okafor", Progress())
    assert row_summary(review, row).text == "Mrs Wendy Okafor  ·  3 Mill Lane  ·  Leeds  ·  LS6 2AB"
    assert [(one.index, one.name) for one in mailed_lists(review)] == [(0, "donors")]


def test_only_a_suppression_record_that_stops_no_one_is_out_of_the_grid(job):
    assert [is_in_grid(job.review, job.row(ref)) for ref in ("u3", "s1", "s2")] == [True, True, False]


@pytest.mark.parametrize(("ref", "partner"), [("b2", "b1"), ("u1", "s1"), ("s1", "u1"), ("s2", None)])
def test_a_row_is_explained_by_what_gave_it_its_status(job, ref, partner):
    assert partner_of(job.review, job.row(ref), 0) == (partner and job.row(partner))


def test_the_notes_add_the_operators_decision_to_the_runs_verdict(job):
    pair = job.row("c1"), job.row("c2")
    assert pair_notes(job.review, *pair) == []
    assert pair_notes(job.do(marking.accept, "c1").review, *pair) == ["You decided that they are the same."]
    assert pair_notes(job.do(marking.not_duplicates, "c1").review, *pair) == ["You decided that they are different."]
    explanation = explain_pair(job.review, job.project.run_batch, 0, *pair, Progress())
    lowest, highest = score_range(job.review)
    assert explanation.matched and lowest <= explanation.score <= highest


def test_a_case_is_a_question_with_its_grounds(job):
    cases = review_queue(job.review, every_group=True)
    index = cases.topic.tolist().index(TOPICS.index(Topic.SURE_GROUPS))
    assert question(job.review, cases, index) == "Are these the same person?"
    assert f"the weakest pair scores {cases.score[index]};" in case_detail(job.review, cases, index)

"""Doubtful pairs: in the queue, in the output, and settled for the whole list."""

import numpy as np
import pytest

from tests.project.jobs import Job
from tests.project.review.doubtful import DOUBTFUL, HEADINGS
from workbench.core.matching import Doubt
from workbench.core.progress import Progress
from workbench.project.review import marking
from workbench.project.review.cases import TOPICS, Cases, Kind, Topic, answer, pending, review_queue
from workbench.project.review.display.bands import case_bands
from workbench.project.review.display.questions import question
from workbench.project.review.display.topics import count_topics
from workbench.project.review.display.views import Filter, MarkColumn, Show, Sort, build_view
from workbench.project.review.settling import forecast

RAISED = {"i1": "initial", "i2": "initial", "i3": "initial", "i4": "initial"}
RAISED |= {"f1": "like_forenames", "f2": "like_forenames", "r1": "renamed", "r2": "renamed"}


@pytest.fixture
def job(tmp_path):
    return Job.start(tmp_path, DOUBTFUL, HEADINGS)


def doubts(job):
    return {row["Ref"]: row["dedupe_doubt"] for row in job.export() if row["dedupe_doubt"]}


def without(letter):
    return {ref: kind for ref, kind in RAISED.items() if ref[0] != letter}


def topics(job):
    queue = review_queue(job.review)
    return [(one.title, one.left, one.settled) for one in count_topics(job.review, queue, pending(queue, job.review))]


def say(job, kind, same):
    cases = review_queue(job.review)
    index = [cases.doubt(index) for index in range(len(cases))].index(kind)
    job.project.take(answer(job.review, cases, index, case_bands(job.review, cases).rows_in(index), same=same))
    assert not pending(cases, job.review)[index]


def test_every_row_of_a_doubtful_pair_is_marked_counted_and_queued_riskiest_first(job):
    assert doubts(job) == RAISED
    assert job.summary["in_doubt"] == 8
    assert dict(filter(all, job.summary["doubts"].items())) == {"initial": 4, "like_forenames": 2, "renamed": 2}
    assert topics(job) == [("Initial only", 1, None), ("Like forenames", 1, None), ("Renamed", 1, None)]


@pytest.mark.parametrize(
    ("kind", "letter", "same", "mailed"),
    [
        (Doubt.INITIAL, "i", True, 1),
        (Doubt.INITIAL, "i", False, 2),  # each with its sure copy
        (Doubt.LIKE_FORENAMES, "f", False, 2),
        (Doubt.RENAMED, "r", True, 1),
    ],
)
def test_an_answer_removes_the_doubt_and_beats_the_answer_for_the_kind(job, kind, letter, same, mailed):
    say(job, kind, same)
    for _ in range(2):
        assert len(job.mailed(letter)) == mailed and doubts(job) == without(letter)
        job.run()
    assert len(job.set(f"doubts.{kind.word}", "keep" if same else "drop").run().mailed(letter)) == mailed


def test_marks_in_the_grid_answer_a_doubt_and_undo_brings_it_back(job):
    for action, refs in (marking.accept, ["i1"]), (marking.merge, ["f1", "f2"]), (marking.not_duplicates, ["i1"]):
        assert doubts(job.do(action, *refs)) == without(refs[0][0])
        job.project.undo()
    assert doubts(job.do(marking.drop, "r1", even_last=True)) == without("r")
    job.project.undo()
    job.project.take(marking.add_row(job.review, 0, {"Ref": "n1", "Name": "Dr Helen Marsh"}))
    assert doubts(job) == RAISED


@pytest.mark.parametrize(
    ("kind", "letter", "said", "change"), [(Doubt.INITIAL, "i", "keep", 1), (Doubt.LIKE_FORENAMES, "f", "drop", -1)]
)
def test_a_settled_kind_changes_what_was_forecast_and_is_asked_about_no_more(job, kind, letter, said, change):
    before = job.do(marking.drop, "u1", even_last=True).review.counts.cleaned
    found = forecast(job.review, job.project.run_batch, kind, said, Progress())
    job.set(f"doubts.{kind.word}", said).run()
    assert found.to_mail == job.review.counts.cleaned == before + change
    assert (found.newly_mailed, found.no_longer_mailed) == (max(change, 0), max(-change, 0))
    assert doubts(job) == without(letter)
    assert sorted(left for _, left, _ in topics(job)) == [0, 1, 1] and said in [one[2] for one in topics(job)]


def test_the_grid_filters_and_sorts_by_doubt(job):
    def view(show, by=MarkColumn.GROUP):
        return build_view(job.review, job.project.run_batch, Filter(show), Sort(by), Progress())

    assert job.refs(view(Show.IN_DOUBT).passing) == list(RAISED)
    assert job.refs(view(Doubt.RENAMED).passing) == ["r1", "r2"]
    assert "".join(ref[0] for ref in job.refs(view(Show.ALL, MarkColumn.CAUTION).bands.rows)[:8]) == "iiiiffrr"


def test_each_kind_has_a_place_in_the_queue_and_a_question_of_its_own(job):
    pair = np.array([0]), np.array([1]), np.array([100])
    asked = {question(job.review, Cases.of(Kind.NEAR_MISS, *pair, topic), 0) for topic in (*Doubt, Topic.NEAR_MISSES)}
    assert len(asked) == len(Doubt) + 1 and set(TOPICS) == {*Doubt, *Topic}


def test_a_row_dropped_by_hand_is_no_duplicate(job):
    job.set("output.files", ["marked", "report"]).do(marking.drop, "u1", even_last=True)
    assert [row["dedupe_reason"] for row in job.export() if row["Ref"] == "u1"] == ["dropped by hand"]
    for counts in job.summary, job.summary["lists"][0]:
        assert (counts["drop"], counts["duplicates"], counts["dropped_by_hand"]) == (4, 3, 1)
        assert counts["rows"] == counts["cleaned"] + counts["drop"] + counts["suppressed"] + counts["excluded"]
    assert "Dropped by hand" in (job.folder / "out" / "report.html").read_text("utf-8")


def test_saying_that_a_mover_is_the_same_merges_the_two_addresses(tmp_path):
    doors = ["12 Alder Street", "Leeds", "LS6 2AB", ""], ["84 Birch Avenue", "Leeds", "LS6 3AB", ""]
    job = Job.start(tmp_path, [[f"m{number}", "Ottilie R Varnhagen", *door] for number, door in enumerate(doors)])
    say(job, Doubt.MOVED, True)
    assert job.groups() == job.run().groups() == [["m0", "m1"]]

"""The review queue and the spot check."""

import numpy as np
import pytest

from tests.project.jobs import ROWS, Job
from workbench.export.error_rates import Population, estimate
from workbench.project.review import marking, spot_check
from workbench.project.review.cases import Kind, answer, review_queue
from workbench.project.review.display.bands import case_bands
from workbench.project.review.display.scores import preview_minimum, spread


@pytest.fixture
def job(tmp_path):
    return Job.start(tmp_path)


def shown(job, cases):
    bands = case_bands(job.review, cases)
    return [sorted(job.refs(bands.rows_in(band))) for band in range(bands.count)]


def say(job, refs, same):
    cases = review_queue(job.review, every_group=True)
    index = shown(job, cases).index(refs)
    job.project.take(answer(job.review, cases, index, case_bands(job.review, cases).rows_in(index), same=same))


def test_the_queue_goes_by_topic_and_then_nearest_the_minimum_first(job):
    cases = review_queue(job.review)
    assert ["u3", "u4"] in shown(job, cases) and ["b1", "b2"] not in shown(job, cases)
    cases = review_queue(job.review, every_group=True)
    assert ["b1", "b2"] in shown(job, cases)
    order = list(zip(cases.topic, np.abs(cases.score - job.review.plan.model.minimum_score), strict=True))
    assert order == sorted(order)


@pytest.mark.parametrize(("same", "mailed"), [(True, 1), (False, 2)])
@pytest.mark.parametrize("refs", [["u3", "u4"], ["c1", "c2"]])
def test_an_answered_case_is_never_asked_again(job, refs, same, mailed):
    say(job, refs, same)
    for _ in range(2):
        assert len(set(refs) & set(job.mailed())) == mailed
        assert refs not in shown(job, review_queue(job.review, every_group=True))
        job.set("tightness", "loose").run()


def test_a_hit_that_fits_several_people_is_queued_first_and_each_can_be_released(tmp_path):
    job = Job.start(tmp_path, [ROWS[0], ["j2", "Mr James Tarrant", *ROWS[0][2:]], *ROWS[4:]])
    job.add_list("stop", [["z1", *ROWS[3][1:]]], role="suppress").run()
    cases = review_queue(job.review)
    assert (cases.kind[:2] == Kind.HIT).all()
    say(job, ["j2", "z1"], False)
    say(job, ["a1", "z1"], True)
    for _ in range(2):
        assert (job.statuses()["a1"], job.statuses()["j2"]) == ("suppressed", "unique")
        assert Kind.HIT not in review_queue(job.review).kind
        job.run()


def test_a_confirmed_near_miss_on_a_suppression_list_suppresses(tmp_path):
    job = Job.start(tmp_path, ROWS[:-1]).add_list("stop", [["z1", *ROWS[-1][1:]]], role="suppress").run()
    assert job.statuses()["u3"] == "unique"
    say(job, ["u3", "z1"], True)
    assert job.statuses()["u3"] == job.run().statuses()["u3"] == "suppressed"


def test_a_half_hit_that_is_overruled_leaves_the_joint_name_whole(tmp_path):
    job = Job.start(tmp_path, [["j1", "Mr John and Mrs Mary Tarrant", *ROWS[0][2:]], *ROWS[4:]])
    job.add_list("stop", [["z1", *ROWS[0][1:]]], role="suppress").run()
    assert "John" not in job.export("cleaned")[0]["Name"]
    say(job, ["j1", "z1"], False)
    assert job.export("cleaned")[0]["Name"] == "Mr John and Mrs Mary Tarrant"


def test_the_spot_check_counts_its_answers_puts_them_right_and_is_saved(job):
    job.save()
    cases = spot_check.draw(job.review)
    assert np.count_nonzero(cases.kind == Kind.DROP) == job.review.counts.drop == 5
    drops = np.flatnonzero(cases.kind == Kind.DROP)
    for index, same in zip(drops, [False, True], strict=False):
        job.project.take(spot_check.judge(job.review, cases, index, same=same))
    job = job.reopened()
    found = spot_check.estimates(job.review)[0]
    assert (found.population, found.judged, found.wrong) == (5, 2, 1) and found.low < found.rate == 0.5 < found.high
    assert job.review.counts.drop == 4
    assert spot_check.unchecked(spot_check.draw(job.review), job.review).sum() == len(cases) - 2


def test_the_interval_is_wilsons_and_closes_when_everything_is_judged():
    found = estimate(Population.DROPS, 10**9, 100, 10)
    assert (round(found.low, 4), round(found.high, 4)) == (0.0552, 0.1744)
    found = estimate(Population.DROPS, 40, 40, 10)
    assert found.low == found.high == 0.25


def test_a_previewed_minimum_is_what_a_run_then_gives(job):
    scores = spread(job.review)
    assert len(scores.groups) == 3 and len(scores.near_misses) >= 1
    minimum, before = int(scores.groups.min()) + 1, job.review.counts.drop
    preview = preview_minimum(job.review, minimum)
    assert preview.pairs_lost and not preview.pairs_gained
    assert job.set("rules.individual.minimum_score", minimum).run().review.counts.drop == before + preview.more_drops


def test_a_group_marked_elsewhere_leaves_the_queue(job):
    job.do(marking.make_select, "c2")
    assert ["c1", "c2"] not in shown(job, review_queue(job.review, every_group=True))

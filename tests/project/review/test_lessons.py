"""Learning from decisions, on generated lists with answer keys."""

import numpy as np
import pytest
from msgspec import structs

from tests.benchmarks.learning import configurations, decide, f1, f1_before_and_after, listed, started
from tests.project.jobs import Job
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.engine.result import Status
from workbench.engine.scoring.weights import points_table
from workbench.engine.training.fitting import RANKED
from workbench.project.review import marking, spot_check
from workbench.project.review.cases import Kind
from workbench.project.review.lessons import learn
from workbench.settings.editing import from_plain, to_plain

POOR = configurations("individual")


@pytest.fixture(scope="module")
def uk(tmp_path_factory):
    return listed("uk", 3000, tmp_path_factory.mktemp("list"))


def lesson_of(project):
    return learn(project.review, project.run_batch, Progress())


def apply(project, proposal):
    project.set_settings(from_plain(to_plain(structs.replace(project.settings, rules=proposal.rules))))
    project.adopt(project.run_task()(Progress()))


@pytest.mark.sweep
@pytest.mark.parametrize("name", [name for name in POOR if name not in ("defaults", "loose")])
def test_100_decisions_mend_a_poor_configuration(uk, name):
    path, truth = uk
    project = started(path, "individual", POOR[name])
    decide(project, truth)
    before, after = f1_before_and_after(project, truth)
    assert before < 0.97 and after > 0.99


@pytest.mark.sweep
@pytest.mark.parametrize("slips", [0, 0.05])
def test_good_defaults_are_not_made_worse(uk, slips):
    path, truth = uk
    project = started(path, "individual", {})
    decide(project, truth, slips=slips)
    before, after = f1_before_and_after(project, truth)
    assert after >= before > 0.99


def test_the_fit_learns_a_standard_that_the_automatic_values_lack(uk):
    """This operator wants more agreement than the defaults ask for."""
    strict = {"rules.family.weights.address": {"likely": 36}, "rules.family.minimum_score": 115}
    group = started(uk[0], "family", strict).result.marks.group
    truth = np.where(group, group, -1 - np.arange(len(group)))
    project = started(uk[0], "family", {})
    decide(project, truth, count=200)
    before, lesson = f1(project.result, truth), lesson_of(project)
    assert lesson_of(project).proposal == lesson.proposal
    apply(project, lesson.proposal)
    assert 1 - f1(project.result, truth) < (1 - before) / 2
    model = project.review.plan.model
    assert model == lesson.proposal.standing.model
    for weights in model.weights.values():
        assert (np.diff(points_table(weights)[list(RANKED)]) < 0).all()


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["minimum far too high", "a clash of names rewarded"])
def test_the_preview_is_what_a_run_then_does(uk, name):
    project = started(uk[0], "individual", POOR[name])
    decide(project, uk[1], count=30)
    lesson, was = lesson_of(project), project.review.ledger.status == Status.DROP
    proposal = lesson.proposal
    apply(project, proposal)
    now = project.review.ledger.status == Status.DROP
    assert (proposal.newly_dropped, proposal.newly_kept) == ((now & ~was).sum(), (was & ~now).sum()) != (0, 0)
    again = lesson_of(project)
    assert again.now == proposal.standing and again.now.wrong <= lesson.now.wrong and again.proposal is None


def test_the_preview_counts_rows_that_would_be_suppressed(uk, tmp_path):
    path, truth = uk
    (stop := tmp_path / "stop.csv").write_text("".join(path.read_text("utf-8").splitlines(True)[:200]), "utf-8")
    sources = [{"path": str(path)}, {"path": str(stop), "role": "suppress"}]
    project = started(path, "individual", POOR["weights far too low"] | {"sources": sources})
    decide(project, np.append(truth, truth[:199]), count=20)
    lesson, before = lesson_of(project), project.review.counts.suppressed
    apply(project, lesson.proposal)
    assert project.review.counts.suppressed - before == lesson.proposal.newly_suppressed > 0


def test_a_value_that_the_decisions_do_not_blame_is_kept(uk):
    project = started(uk[0], "individual", POOR["minimum far too high"] | {"rules.individual.weights.email.likely": 25})
    decide(project, uk[1])
    rules = lesson_of(project).proposal.rules.individual
    assert rules.minimum_score is None and rules.weights["email"].likely == 25


@pytest.mark.sweep
def test_answers_at_random_never_bring_a_proposal_that_agrees_less(uk):
    project = started(uk[0], "individual", POOR["minimum far too high"])
    decide(project, uk[1], slips=0.5)
    lesson = lesson_of(project)
    assert lesson.now.wrong and (lesson.proposal is None or lesson.proposal.standing.wrong <= lesson.now.wrong)


def test_marks_made_in_bulk_teach_nothing(uk):
    project = started(uk[0], "individual", {})
    project.take(marking.accept(project.review, np.arange(len(uk[1]))))
    with pytest.raises(InputError, match=r"too few decisions.* you have 0"):
        lesson_of(project)


def test_a_drop_confirmed_in_the_spot_check_is_a_judged_pair(tmp_path):
    job = Job.start(tmp_path)
    sample = spot_check.draw(job.review)
    assert sample.kind[0] == Kind.DROP
    job.project.take(spot_check.judge(job.review, sample, 0, same=True))
    assert [one.tolist() for one in job.review.judged_pairs()] == [[sample.a[0]], [sample.b[0]], [True]]

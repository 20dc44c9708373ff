"""Review > Learn from My Decisions."""

import pytest
from PySide6.QtWidgets import QLabel

from tests.benchmarks.learning import decide, listed
from workbench.ui.review.learn_dialog import LearnDialog

MINIMUM = "rules.individual.minimum_score"


@pytest.fixture
def reviewed(operator, tmp_path):
    """The window, after 30 decisions on a run whose minimum is far too high."""
    path, truth = listed("uk", 1000, tmp_path)
    operator.drop(path)
    operator.window.workspace.draft.set(MINIMUM, 190)
    operator.run()
    decide(operator.project, truth, count=30)
    return operator


def open_dialog(qtbot, panel):
    panel.learn.trigger()
    dialog = next(one for one in panel.findChildren(LearnDialog) if one.isVisible())
    qtbot.waitUntil(lambda: not dialog.worker.busy, timeout=30_000)
    return dialog


def test_apply_sets_the_previewed_values_and_runs(qtbot, reviewed):
    panel, project = reviewed.window.results.panel, reviewed.project
    assert panel.learn in panel.review_actions
    dialog, drops = open_dialog(qtbot, panel), project.review.counts.drop
    proposal = dialog.lesson.proposal
    minimum = proposal.standing.model.minimum_score
    assert f"Minimum score|190|{minimum}|" in "|".join(label.text() for label in dialog.findChildren(QLabel))
    assert f"{proposal.newly_dropped} rows would be newly dropped" in dialog.status.text()
    assert "every pair the same" in dialog.caution.label.text()
    dialog.apply.click()
    reviewed.wait()
    assert project.review.plan.model.minimum_score == minimum and not project.out_of_date
    assert project.review.counts.drop == drops + proposal.newly_dropped - proposal.newly_kept > drops
    assert reviewed.window.workspace.draft.settings.rules == proposal.rules

    dialog = open_dialog(qtbot, panel)
    assert "already agree with all" in dialog.status.text() and not dialog.apply.isVisible()


def test_cancel_changes_nothing_even_while_it_works(qtbot, reviewed):
    panel, project = reviewed.window.results.panel, reviewed.project
    settings, review = project.settings, project.review
    panel.learn.trigger()
    dialog = panel.findChild(LearnDialog)
    assert dialog.worker.busy and not dialog.apply.isEnabled()
    dialog.reject()
    assert not dialog.worker.busy
    open_dialog(qtbot, panel).reject()
    assert project.settings == settings and project.review is review


def test_too_few_decisions_are_said_to_be(qtbot, me):
    dialog = open_dialog(qtbot, me.panel)
    assert "too few decisions" in dialog.status.text() and not dialog.apply.isVisible()


def test_results_that_are_out_of_date_must_be_run_again(qtbot, me, job):
    job.set(MINIMUM, 110)
    dialog = open_dialog(qtbot, me.panel)
    assert "Run again first" in dialog.status.text() and not dialog.apply.isVisible()

import tracemalloc

from tests.project.jobs import Job, state_of
from workbench.project.review import marking


def test_memory_grows_in_step_with_the_edits(tmp_path):
    job = Job.start(tmp_path, [[str(n), "Mr Ian Rudd", f"{n} Long Road", "Ely", "CB7 4DT", ""] for n in range(1200)])

    def cost_of_editing(rows):
        before = tracemalloc.get_traced_memory()[0]
        for row in rows:
            job.project.take(marking.edit(job.review, row, {"Town": "Wells"}))
        return tracemalloc.get_traced_memory()[0] - before

    tracemalloc.start()
    try:
        costs = [cost_of_editing(range(start, start + 400)) for start in (0, 400, 800)]
    finally:
        tracemalloc.stop()
    assert costs[2] < 1.5 * costs[0]


def test_edits_and_added_rows_are_undone_one_by_one_after_reopening(tmp_path):
    job = Job.start(tmp_path)
    job.save()
    states = [state_of(job.review)]
    for step in (
        lambda: marking.edit(job.review, 0, {"Notes": "rang", "Town": "Ely"}),
        lambda: marking.add_row(job.review, 0, {"Ref": "n1", "Name": "Dr Ian Rudd"}),
        lambda: marking.add_row(job.review, 0, {"Ref": "n2", "Name": "Dr Ian Rudd"}),
        lambda: marking.edit(job.review, job.row("n1"), {"Name": "Dr Iain Rudd"}),
        lambda: marking.merge(job.review, job.rows("n1", "n2")),
        lambda: marking.edit(job.review, 0, {"Notes": "", "Town": "Wells"}),
    ):
        job.project.take(step())
        states.append(state_of(job.review))
    job = job.reopened()
    for state in reversed(states):
        assert state_of(job.review) == state
        job.project.undo()
    assert job.project.out_of_date == ""

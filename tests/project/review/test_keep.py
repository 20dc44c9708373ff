"""Groups that mail several people, through decisions, undo, export and the next run."""

import pytest

from tests.project.jobs import Job
from workbench.project.review import marking

HEADINGS = ["Ref", "Contact", "Job Title", "Company", "Address", "Postcode"]
PEOPLE = {
    "ian": ("Ian Roe", "Managing Director"),
    "ian2": ("Mr I Roe", "MD"),
    "una": ("Una Sayle", "Marketing Manager"),
    "una2": ("Ms U Sayle", "Marketing Manager"),
    "ann": ("Ann Dray", "Sales Assistant"),
}
ROWS = [[ref, *person, "Tollgate Print Ltd", "8 Mill Street, Otley", "LS21 1BG"] for ref, person in PEOPLE.items()]
ROWS.append(["ian3", "Ian Roe", "Clerk", "Roe Cycles", "3 Dock Road, Bath", "BA2 6PL"])


@pytest.fixture
def job(tmp_path):
    job = Job.start(tmp_path, ROWS, HEADINGS).set("levels", ["business"]).set("grouping.keep", 2)
    return job.set("grouping.prefer", [{"highest": "Seniority"}]).run()


def test_each_drop_maps_to_its_own_person_or_the_first_select(job):
    job.do(marking.accept, "ian").set("output.files", ["id_map"])
    survivors = {row["ref"]: row["surviving_ref"] for row in job.export("id_map")}
    assert survivors == {"ian2": "ian", "una2": "una", "ann": "ian"}
    assert (job.summary["select"], job.summary["drop"], job.summary["cleaned"], job.summary["groups"]) == (2, 3, 3, 1)


@pytest.mark.parametrize(
    ("action", "refs", "mailed"),
    [
        (marking.accept, ["una"], ["ian", "ian3", "una"]),
        (marking.drop, ["una"], ["ann", "ian", "ian3"]),
        (marking.drop, ["ian"], ["ann", "ian3", "una"]),
        (marking.drop, ["una2"], ["ian", "ian3", "una"]),
        (marking.make_select, ["ann"], ["ann", "ian", "ian3"]),
        (marking.make_select, ["una2"], ["ian", "ian3", "una2"]),
        (marking.keep, ["ann"], ["ann", "ian", "ian3", "una"]),
        (marking.merge, ["ian", "ian3"], ["ian", "una"]),
        (marking.split, ["una", "una2"], ["ann", "ian", "ian3", "una"]),
    ],
)
def test_a_decision_holds_until_it_is_undone(job, action, refs, mailed):
    assert job.do(action, *refs).mailed() == mailed
    job.project.undo()
    assert job.mailed() == ["ian", "ian3", "una"]
    job.project.redo()
    job.save()
    assert job.reopened().run().mailed() == mailed


def test_a_reopened_project_still_mails_several_after_a_decision(job):
    job.save()
    assert job.reopened().do(marking.drop, "una").mailed() == ["ann", "ian", "ian3"]

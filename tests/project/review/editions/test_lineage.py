"""Lists that come, go and change their columns, with their edits and added rows."""

import pytest

from tests.project.jobs import HEADINGS, ROWS, Job, changed, without, write
from workbench.project.review import marking
from workbench.project.review.outstanding import outstanding

PRIYA = ROWS[8][1:]
RUDD = {"Ref": "n1", "Name": "Dr Ian Rudd", "Address": "4 Quay Street", "Postcode": "TR1 2HB"}


def keep_only_donors(job):
    return job.set("sources", job.project.settings.sources[:1])


@pytest.fixture
def overruled(tmp_path):
    return Job.start(tmp_path).add_list("gone", [["z1", *PRIYA]], role="suppress").run().do(marking.keep, "u1")


def test_an_overruled_suppression_stays_overruled_in_that_lists_next_edition(overruled):
    assert "u1" in keep_only_donors(overruled).add_list("gone-may", [["z1", *PRIYA]], role="suppress").run().mailed()


@pytest.mark.parametrize("later", [False, True])
def test_it_does_not_pass_to_another_suppression_list(overruled, later):
    job = keep_only_donors(overruled).run() if later else keep_only_donors(overruled)
    job.add_list("deceased", [["z1" if later else "d7", *PRIYA]], role="suppress").run()
    assert (job.statuses()["u1"], job.asked()) == ("suppressed", ["u1"])


def test_it_does_not_follow_a_record_from_one_suppression_list_to_another(overruled):
    wendy = ["z2", *ROWS[4][1:]]
    overruled.add_list("deceased", [wendy], role="suppress").run()
    write(overruled.folder / "gone.csv", [wendy])
    write(overruled.folder / "deceased.csv", [["z1", *PRIYA]])
    assert overruled.run().statuses()["u1"] == "suppressed"


@pytest.mark.parametrize(("name", "status"), [("Ms Priya Nair (Deceased)", "excluded"), ("Ms Priya Nair", "unique")])
def test_an_overruled_exclusion_does_not_cover_a_note_typed_since(tmp_path, name, status):
    job = Job.start(tmp_path, changed("u1", Name="Ms Priya Nair (Gone away)")).do(marking.keep, "u1")
    job.edit("u1", Name=name).run()
    assert (job.statuses()["u1"], bool(job.asked())) == (status, status == "excluded")


def test_an_absent_row_is_compared_on_a_column_that_has_come_back(tmp_path):
    headings = [*HEADINGS, "Date of Birth"]
    others = [[*row, ""] for row in ROWS[4:]]
    job = Job.start(tmp_path, [[*ROWS[0], "1940-02-17"], *others], headings).do(marking.drop, "a1", even_last=True)
    job.run(ROWS[4:]).run([["s9", *ROWS[0][1:], "1975-06-20"], *others], headings)
    assert job.mailed("s") == job.asked() == ["s9"]


def test_a_name_alone_does_not_carry_a_decision_to_another_list(tmp_path):
    web = [["Mr John Smith", "js@example.org"], ["Ms Ann Lowe", "al@example.org"]]
    calls = [["Dr Ian Rudd", "01632 960871"]]
    job = Job.start(tmp_path, web, ["Name", "Email"])
    second = write(tmp_path / "calls.csv", calls, ["Name", "Phone"])
    job.set("sources", [*job.project.settings.sources, {"path": str(second)}]).run()
    job.do(marking.drop, "1", even_last=True)
    write(second, [*calls, ["Mr John Smith", "01632 960100"]], ["Name", "Phone"])
    assert job.run(web[1:], ["Name", "Email"]).review.counts.cleaned == 3


def test_the_added_rows_of_a_list_that_has_left_do_not_join_an_unrelated_one(tmp_path):
    job = Job.start(tmp_path, ROWS[:6]).add_list("rented", ROWS[6:8]).run()
    job.project.take(marking.add_row(job.review, 1, RUDD))
    keep_only_donors(job).run().add_list("seeds", ROWS[10:11], role="seed").run()
    assert "n1" not in job.mailed() and outstanding(job.review).waiting == 1


def test_an_added_row_waits_whole_while_its_name_has_no_column(tmp_path):
    job = Job.start(tmp_path)
    job.project.take(marking.add_row(job.review, 0, RUDD))
    split = [[row[0], *row[1].split(), *row[2:]] for row in ROWS]
    job.run(split, ["Ref", "Title", "Forename", "Surname", *HEADINGS[2:]])
    assert "n1" not in job.mailed() and outstanding(job.review).waiting == 1
    assert RUDD.items() <= job.run(ROWS).export("cleaned")[-1].items()


@pytest.mark.parametrize(("column", "was", "now"), [("Surname", "Smiht", "Stone"), ("Gift", "10.00", "1000")])
def test_an_edit_gives_way_to_a_change_that_only_looks_slight(tmp_path, column, was, now):
    cells = {"Ref": "r7", "Forename": "Ann", "Surname": "Smith", "Address": "4 Quay", "Date of Birth": "1950-02-17"}
    before, after = (cells | {column: text} for text in (was, now))
    job = Job.start(tmp_path, [list(before.values())], list(before)).edit("r7", **{column: "Smith"})
    job.run([list(after.values())], list(after))
    assert (job.export()[0][column], job.asked()) == (now, ["r7"])


def test_a_stand_in_never_takes_the_select_from_the_operators_choice(tmp_path):
    job = Job.start(tmp_path).do(marking.make_select, "a4").run(without("a4")).run(without("a4", "a1"))
    assert job.run(without("a1")).run(ROWS).mailed("a") == ["a4"]


def test_the_id_of_a_group_made_by_hand_is_not_given_again(tmp_path):
    job = Job.start(tmp_path).do(marking.split, "a3", "a4")
    used = job.ids()["a3"]
    assert job.do(marking.not_duplicates, "a3").do(marking.merge, "u1", "u2").ids()["u1"] > used

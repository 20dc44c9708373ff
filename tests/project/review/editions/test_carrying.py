"""Decisions outlive re-runs and next month's file."""

import random

import pytest

from tests.project.jobs import FOUND, HEADINGS, ROWS, Job, changed, without, write
from workbench.project.review import marking
from workbench.project.review.cases import review_queue
from workbench.project.review.ledger import Change

NEWCOMERS = [
    ["n1", "Dr Helen Marsh", "6 Quay Street", "Truro", "TR1 2HB", ""],
    ["n2", "Dr Helen Marsh", "6 Quay St", "Truro", "TR1 2HB", ""],
]
WENDY = ["z1", *ROWS[4][1:]]


@pytest.fixture
def job(tmp_path):
    return Job.start(tmp_path)


def shuffled(rows):
    return random.Random(7).sample(rows, len(rows))


def change_of(job, ref):
    return Change(job.review.ledger.change[job.row(ref)])


def test_decisions_and_group_ids_survive_a_shuffled_edited_and_extended_file(job):
    job.save()
    job.do(marking.make_select, "a3").do(marking.take_out, "a4").do(marking.not_duplicates, "c1")
    job.do(marking.merge, "u1", "u2").do(marking.keep, "b2")
    ids, statuses = job.ids(), job.statuses()
    job = job.reopened().run(shuffled([*changed("u3", Address="77 Park Avenue"), *NEWCOMERS]))
    assert job.ids() == ids | dict.fromkeys(["n1", "n2"], max(ids.values()) + 1)
    assert job.statuses() == statuses | {"n1": "select", "n2": "drop"}
    assert job.review.counts.reviewed == 3
    assert job.asked() == []
    assert change_of(job, "n1") is Change.NEW and change_of(job, "a1") is Change.NONE
    assert (job.review.turnover.new_rows, job.review.turnover.changed_rows) == (2, 1)


def test_with_no_ref_decisions_follow_content(tmp_path):
    job = Job.start(tmp_path, [row[1:] for row in ROWS], HEADINGS[1:])
    job.do(marking.not_duplicates, "7").do(marking.make_select, "6")
    job.run([row[1:] for row in reversed(ROWS)], HEADINGS[1:])
    cleaned = [row["Address"] for row in job.export("cleaned")]
    assert {"80 Church Road", "80 Church Rd", "3 Mill Ln"} <= set(cleaned) and "3 Mill Lane" not in cleaned


def test_renumbered_refs_renamed_headings_and_other_columns_do_not_matter(job):
    job.do(marking.not_duplicates, "c1").do(marking.merge, "u1", "u2")
    rows = [[row[0].upper() + "0", row[1].upper(), *row[2:5], "changed"] for row in ROWS]
    job.run(rows, ["Ref", "Full Name", "Address 1", "City", "Post Code", "Notes"])
    assert job.groups()[-1] == ["U10", "U20"] and job.mailed("C") == ["C10", "C20"]
    assert job.asked() == []


def test_a_merge_of_a_row_that_has_changed_lapses_and_is_asked_again(job):
    job.do(marking.merge, "u1", "u2").run(changed("u2", Name="Mr Otto Lind"))
    assert job.mailed("u") == ["u1", "u2", "u3", "u4"]
    queue = review_queue(job.review)
    assert queue.again[0] and job.refs([queue.a[0], queue.b[0]]) == ["u2", "u1"]
    assert job.run().asked() == ["u2"]


def test_a_changed_row_that_was_kept_is_still_mailed_while_it_waits_to_be_asked(job):
    job.do(marking.not_duplicates, "c1").run(changed("c2", Name="Mr Bill Pryce"))
    assert job.mailed("c") == ["c1", "c2"]
    assert job.asked() == ["c2"]
    job.project.take(marking.rule_on_pair(job.review, *job.rows("c2", "c1"), same=True))
    assert job.run().mailed("c") == ["c1"] and job.asked() == []


def test_a_reused_ref_inherits_nothing(job):
    job.do(marking.drop, "u1", even_last=True)
    job.run(changed("u1", Name="Mr Otto Lind", Address="1 Sea View", Town="Rye", Postcode="TN31 7LA"))
    assert "u1" in [row["Ref"] for row in job.export("cleaned")]


def test_a_decision_waits_for_a_row_that_misses_a_month(job):
    job.save()
    job.do(marking.not_duplicates, "c1").run(without("c2"))
    assert len(job.export()) == len(ROWS) - 1 == job.review.counts.rows
    assert job.reopened().run(ROWS).mailed("c") == ["c1", "c2"]


def test_a_copy_is_mailed_when_its_chosen_select_has_left(job):
    assert job.do(marking.make_select, "b2").run(without("b2")).mailed("b") == ["b1"]


def test_a_new_copy_cannot_join_two_rows_that_were_parted(job):
    job.do(marking.not_duplicates, "b1").run([*ROWS, ["b3", *ROWS[4][1:]]])
    assert job.ids().get("b1") != job.ids().get("b2")
    assert len(job.mailed("b")) == 2
    assert job.asked() == ["b3"]


def test_a_large_group_that_was_broken_up_stays_so(tmp_path):
    job = Job.start(tmp_path, [[str(n), *ROWS[0][1:]] for n in range(30)])
    assert job.do(marking.make_select, "17").do(marking.not_duplicates, "0").run().groups() == []


def test_changes_since_the_last_run(job):
    ids = job.ids()
    job.run([*without("b2"), ["c3", *ROWS[6][1:]]])
    assert (change_of(job, "b1"), change_of(job, "c1")) == (Change.GONE, Change.ALTERED)
    assert job.review.turnover.gone_groups == job.review.turnover.gone_rows == 1
    job.run(changed("a4", Address="77 Weir Lane") + NEWCOMERS)
    assert change_of(job, "a1") is change_of(job, "a4") is Change.SPLIT
    assert job.ids()["a1"] == ids["a1"] and job.ids()["n1"] > max(ids.values())
    assert change_of(job.run(ROWS), "a1") is Change.MERGED


def test_edits_and_added_rows_are_exported_compared_and_carried(job):
    source = job.file.read_bytes()
    job.add_list("guests", NEWCOMERS).run().save()
    job.project.take(marking.edit(job.review, job.row("u4"), {"Name": "Mr Ron Whitlock"}))
    job.project.take(marking.add_row(job.review, 0, dict(zip(HEADINGS, ["u5", *ROWS[8][1:]], strict=True))))
    marked = job.set("output.files", ["marked", "pairs", "groups", "normalised"]).export()
    assert [row["Ref"] for row in marked[-4:]] == ["u4", "u5", "n1", "n2"]
    assert [row["dedupe_status"] for row in marked[-4:]] == ["unique", "unique", "select", "drop"]
    assert marked[-4]["Name"] == "Mr Ron Whitlock" and job.file.read_bytes() == source
    assert "edited" in job.project.out_of_date
    job = job.reopened().run(shuffled(ROWS))
    assert job.groups() == [*FOUND, ["n1", "n2"], ["u1", "u5"], ["u3", "u4"]]
    assert job.project.out_of_date == ""


def test_an_edit_gives_way_to_a_change_in_the_file_and_is_asked_again(job):
    job.project.take(marking.edit(job.review, job.row("u1"), {"Address": "28 Station Road", "Notes": "rang"}))
    job.run(changed("u1", Address="4 Weir Lane"))
    cells = job.review.cells.row(job.row("u1"))
    assert (cells["Address"], cells["Notes"]) == ("4 Weir Lane", "rang")
    assert job.asked() == ["u1"]


def test_a_new_suppression_beats_an_earlier_keep_and_an_overruled_one_stays_overruled(job):
    job.do(marking.keep, "b2").add_list("stop", [WENDY], role="suppress").run()
    assert job.mailed("b") == []
    assert job.do(marking.keep, "b1").run().mailed("b") == ["b1"]
    assert job.add_list("deceased", [["y1", *WENDY[1:]]], role="suppress").run().mailed("b") == []


def test_a_second_record_on_the_same_list_is_a_new_suppression(job):
    job.add_list("stop", [WENDY], role="suppress").run().do(marking.keep, "b1")
    write(job.folder / "stop.csv", [WENDY, ["z2", "Mrs W Okafor", *WENDY[2:]]])
    assert job.run().mailed("b") == []


def test_a_suppression_reaches_a_copy_that_the_operator_merged(job):
    job.do(marking.merge, "u1", "u2").add_list("stop", [["z1", *ROWS[8][1:]]], role="suppress").run()
    assert job.mailed("u") == ["u3", "u4"]

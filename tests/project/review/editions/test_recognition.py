"""No decision or edit passes to another person, and none lapses without a word."""

import json

import numpy as np
import pytest

from tests.project.jobs import HEADINGS, ROWS, Job, changed, without, write
from workbench.cli import main
from workbench.project.review import marking
from workbench.project.review.cases import answer, review_queue
from workbench.project.review.display.questions import case_detail, question
from workbench.project.review.ledger import Change
from workbench.project.review.outstanding import outstanding

SPLIT_HEADINGS = ["Ref", "Title", "Forename", "Surname", "Address", "Town", "Postcode", "Gift"]
OTHERS = [
    [str(n), "Ms", name, "Voss", f"{n} Quay Street", "Truro", f"TR1 {n - 20}HB", str(n)]
    for n, name in enumerate(["Ada", "Bea", "Cora", "Dina", "Edna", "Fay"], 21)
]
HOME = ["3 Mill Lane", "Leeds", "LS6 2AB"]
HUSBAND, WIFE = ["Mr", "Ron", "Gee", *HOME, ""], ["Mrs", "Rita", "Gee", *HOME, ""]


def shortened(row):
    return [cell.replace("Lane", "Ln") for cell in row]


def marked(job, column):
    return {row[column]: row["dedupe_status"] for row in job.export()}


def told(job):
    return " ".join(outstanding(job.review).notices())


@pytest.mark.parametrize("others", [OTHERS, []], ids=["in a list", "by themselves"])
@pytest.mark.parametrize(("before", "after"), [("77", "77"), ("78", "87")], ids=["one ref", "he takes hers"])
def test_a_husbands_edit_does_not_pass_to_his_wife(tmp_path, others, before, after):
    job = Job.start(tmp_path, [[before[0], *HUSBAND], [before[1], *WIFE], *others], SPLIT_HEADINGS)
    job.project.take(marking.edit(job.review, 0, {"Surname": "Gee (Deceased)"}))
    job.run([shortened([after[1], *WIFE]), shortened([after[0], *HUSBAND]), *others], SPLIT_HEADINGS)
    statuses = marked(job, "Forename")
    assert (statuses["Ron"], statuses["Rita"], told(job)) == ("excluded", "unique", "")


def test_an_edit_waits_when_his_wife_has_taken_his_place(tmp_path):
    job = Job.start(tmp_path, [["7", *HUSBAND], *OTHERS], SPLIT_HEADINGS).edit("7", Surname="Gee (Deceased)")
    job.run([["7", *WIFE], *OTHERS], SPLIT_HEADINGS)
    assert marked(job, "Surname")["Gee"] == "unique" and "donors row 2" in told(job)
    assert marked(job.run([["7", *WIFE], ["9", *HUSBAND], *OTHERS], SPLIT_HEADINGS), "Forename")["Ron"] == "excluded"


def test_a_drop_waits_for_its_own_row_while_a_stranger_has_the_ref(tmp_path):
    job = Job.start(tmp_path, [["7", *WIFE], *OTHERS], SPLIT_HEADINGS).do(marking.drop, "7", even_last=True)
    stranger = ["7", "Mrs", "Olga", "Lind", "1 Sea View", "Rye", "TN31 7LA", ""]
    job.save()
    job.run([stranger, *OTHERS], SPLIT_HEADINGS)
    assert marked(job, "Forename")["Olga"] == "unique" and "for 1 row were not applied" in told(job)
    job = job.reopened().run([stranger, ["90", *WIFE], *OTHERS], SPLIT_HEADINGS)
    statuses = marked(job, "Forename")
    assert (statuses["Olga"], statuses["Rita"], told(job)) == ("unique", "drop", "")


@pytest.mark.parametrize("renumbered", [0, 100], ids=["only theirs", "every ref"])
def test_a_select_stays_with_the_twin_that_has_the_same_gift(tmp_path, renumbered):
    def twins(*refs):
        return [[ref, *WIFE[:-1], gift] for ref, gift in zip(refs, ("10", "500"), strict=True)]

    job = Job.start(tmp_path, [*twins("1", "2"), *OTHERS], SPLIT_HEADINGS).do(marking.make_select, "2")
    job.run(
        [*reversed(twins("2", "1")), *([str(int(row[0]) + renumbered), *row[1:]] for row in OTHERS)], SPLIT_HEADINGS
    )
    statuses = marked(job, "Gift")
    assert (statuses["10"], statuses["500"]) == ("drop", "select")
    assert bool(job.asked()) == (not renumbered)


def test_a_select_stays_with_its_ref_when_gifts_and_spellings_change(tmp_path):
    job = Job.start(tmp_path, [["1", *WIFE], shortened(["2", *WIFE]), *OTHERS], SPLIT_HEADINGS)
    job.do(marking.make_select, "2")
    job.run([[*row[:-1], "new" + row[0]] for row in (shortened(["1", *WIFE]), ["2", *WIFE], *OTHERS)], SPLIT_HEADINGS)
    assert (job.statuses()["2"], job.asked()) == ("select", [])


def test_a_twin_that_comes_back_alone_is_not_taken_for_the_other(tmp_path):
    father, son = ["1", *HUSBAND], ["2", *HUSBAND]
    job = Job.start(tmp_path, [father, son, *OTHERS], SPLIT_HEADINGS).edit("1", Gift="father")
    job.run([father, *OTHERS], SPLIT_HEADINGS).run([son, *OTHERS], SPLIT_HEADINGS)
    assert "father" not in marked(job, "Gift") and "were not applied" in told(job)


@pytest.mark.sweep
@pytest.mark.parametrize(
    "change",
    [
        {"Postcode": "YO17HH"},
        {"Address": "14, HIGH ST."},
        {"Name": "Mister  John Tarrant"},
        {"Address": "14 HighStreet"},
    ],
    ids=str,
)
@pytest.mark.parametrize("refs", [True, False], ids=["refs", "no refs"])
def test_case_spacing_and_abbreviations_are_no_change(tmp_path, change, refs):
    rows, cut = [[str(n), *ROWS[0][1:]] for n in range(30)], 0 if refs else 1
    job = Job.start(tmp_path, [row[cut:] for row in rows], HEADINGS[cut:])
    job.project.take(marking.not_duplicates(job.review, np.array([0])))
    job.project.take(marking.drop(job.review, np.array([20 if refs else 29]), even_last=True))
    rows[20] = [change.get(name, cell) for name, cell in zip(HEADINGS, rows[20], strict=True)]
    job.run([row[cut:] for row in rows], HEADINGS[cut:])
    assert (job.review.counts.cleaned, job.groups(), told(job)) == (29, [], "")
    assert (job.review.turnover.changed_rows, job.review.turnover.new_rows) == (0, 0)


@pytest.mark.parametrize("change", [{"Name": "Mr John Tarrent"}, {"Name": "Mr J Tarrant"}, {"Town": "Yrok"}], ids=str)
def test_a_row_of_a_large_broken_group_is_still_mailed_when_it_has_really_changed(tmp_path, change):
    rows = [[str(n), *ROWS[0][1:]] for n in range(30)]
    job = Job.start(tmp_path, rows).do(marking.not_duplicates, "0")
    rows[20] = [change.get(name, cell) for name, cell in zip(HEADINGS, rows[20], strict=True)]
    assert (job.run(rows).groups(), job.asked()) == ([], ["20"])
    assert job.run([rows[3], rows[20], rows[29]]).groups() == []


def test_a_drop_follows_the_same_person_to_a_new_address_and_is_asked_again(tmp_path):
    job = Job.start(tmp_path).do(marking.drop, "u3", even_last=True).run(changed("u3", Address="8 Weir Lane"))
    assert (job.statuses()["u3"], job.asked()) == ("drop", ["u3"]) and "holds meanwhile" in told(job)


def test_a_namesake_who_takes_the_ref_in_a_renumbering_inherits_nothing(tmp_path):
    job = Job.start(tmp_path, without("u2")).do(marking.drop, "u1", even_last=True)
    job.run([["u1" if row[0] == "u2" else row[0] + "0", *row[1:]] for row in without("u1")])
    assert "u1" in job.mailed()


@pytest.mark.parametrize("name", ["Mr Roy Gee", "Mr Ron Gee Jr", "Mr R Gee", "Mrs Ron Gee"])
def test_a_relative_who_takes_over_ref_and_address_inherits_nothing(tmp_path, name):
    job = Job.start(tmp_path, [["x", "Mr Ron Gee", *HOME, ""], *ROWS]).do(marking.drop, "x", even_last=True)
    job.edit("x", Notes="his").run([["x", name, *HOME, ""], *ROWS])
    assert (job.export()[0]["dedupe_status"], job.export()[0]["Notes"], job.asked()) == ("unique", "", ["x"])


def test_a_son_who_stays_at_home_does_not_take_over_from_a_father_who_moves(tmp_path):
    job = Job.start(tmp_path, [["7", *HUSBAND], *OTHERS], SPLIT_HEADINGS).do(marking.drop, "7", even_last=True)
    job.run([["90", *HUSBAND], ["7", *HUSBAND[:3], "6 Weir Row", "Eye", "IP23 7AB", ""], *OTHERS], SPLIT_HEADINGS)
    assert (job.statuses()["7"], job.statuses()["90"], job.asked()) == ("drop", "unique", ["7"])


def test_nothing_passes_between_namesakes_once_the_column_that_told_them_apart_has_gone(tmp_path):
    born = [[*ROWS[0][1:5], date] for date in ("1948-04-03", "1979-11-20")]
    job = Job.start(tmp_path, born, [*HEADINGS[1:5], "Date of Birth"]).edit("1", Name="Major John Tarrant")
    job.run([row[:4] for row in born], HEADINGS[1:5])
    assert "Major John Tarrant" not in marked(job, "Name") and "has lapsed" in told(job)


def test_a_row_that_comes_to_read_like_another_is_known_by_its_own_gift(tmp_path):
    def edition(*rows):
        return [row[1:] for row in (*rows, *OTHERS)]

    one, other = ["", *HUSBAND[:-1], "51"], ["", "Mr", "Ron", "Gea", *HOME, "55"]
    job = Job.start(tmp_path, edition(one, other), SPLIT_HEADINGS[1:]).edit("1", Title="Dr")
    job.run(edition([*one[:-1], "55"]), SPLIT_HEADINGS[1:])
    assert "Dr" not in marked(job, "Title") and told(job)


def test_a_row_number_does_not_vouch_for_a_move(tmp_path):
    rows = [[str(number), *row[1:]] for number, row in enumerate(without("u2"), 1)]
    job = Job.start(tmp_path, rows).do(marking.drop, "9", even_last=True)
    rows[8] = ["9", *ROWS[9][1:]]
    assert "9" in job.run(rows).mailed() and job.asked() == ["9"]


def test_an_edit_to_an_address_does_not_follow_a_move(tmp_path):
    job = Job.start(tmp_path).edit("u1", Address="Flat 9, 27 Station Road", Notes="rang")
    cells = job.run(changed("u1", Town="Kelso", Postcode="TD5 7AB")).review.cells.row(job.row("u1"))
    assert (cells["Address"], cells["Notes"], job.asked()) == ("27 Station Road", "rang", ["u1"])


@pytest.mark.parametrize(
    ("heading", "before", "after"), [("Date of Birth", "03/04/1948", "4/3/1948"), ("ZIP", "78701", "78701-2210")]
)
def test_another_way_to_write_a_date_or_zip_is_no_change(tmp_path, heading, before, after):
    headings, row = ["Ref", "Name", "Address", heading], ["7", "Mr Ron Gee", "3 Mill Lane"]
    job = Job.start(tmp_path, [[*row, before]], headings).do(marking.drop, "7", even_last=True)
    assert (job.run([[*row, after]], headings).mailed(), told(job)) == ([], "")


def test_decisions_go_with_their_rows_when_two_lists_become_one(tmp_path):
    job = Job.start(tmp_path, ROWS[:6]).add_list("guests", ROWS[6:]).run()
    job.do(marking.make_select, "b2").do(marking.not_duplicates, "c1").edit("u1", Notes="rang")
    ids = job.ids()
    job.set("sources", [{"path": str(write(tmp_path / "all.csv"))}]).run()
    assert (job.mailed("b"), job.mailed("c"), job.ids(), told(job)) == (["b2"], ["c1", "c2"], ids, "")
    assert job.review.cells.row(job.row("u1"))["Notes"] == "rang"


def test_a_group_that_forms_again_has_its_id_again(tmp_path):
    job = Job.start(tmp_path).do(marking.merge, "u1", "u2")
    ids = job.ids()
    assert job.run(without("u2", "b1")).run(without("u2", "b1", "u4")).run(ROWS).ids() == ids


def test_a_select_that_has_been_away_is_the_select_again(tmp_path):
    job = Job.start(tmp_path).do(marking.make_select, "a4")
    assert job.run(without("a4")).run().mailed("a") == ["a1"] and job.run(ROWS).mailed("a") == ["a4"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["", "22 Broad Street", "PE15 8TP"], ["", "7 Market Hill", "PE16 6BA"]),
        (["Mr Peter Marsh", "22 Broad Street", "PE15 8TP"], ["Mr Peter Okafor", "22 Broad Street", "PE15 8TP"]),
    ],
    ids=["another branch", "another contact"],
)
def test_a_firms_ref_phone_and_email_vouch_for_no_one(tmp_path, before, after):
    headings = ["Ref", "Company", "Phone", "Email", "Contact", "Address", "Postcode"]
    firm = ["B2", "Corner Pharmacy", "01354 496000", "info@example.org"]
    job = Job.start(tmp_path, [firm + before], headings).do(marking.drop, "B2", even_last=True)
    assert job.run([firm + after], headings).mailed() == job.asked() == ["B2"]


@pytest.mark.parametrize(
    ("name", "holds"), [("Mrs Chloe Hunt", True), ("Miss C Varga", True), ("Miss Zoe Varga", False)]
)
def test_a_ref_with_an_email_and_a_birth_date_vouches_for_a_new_name_but_not_a_twin(tmp_path, name, holds):
    headings, rest = [*HEADINGS[:5], "Email", "Date of Birth"], [*HOME, "varga@example.org", "1990-02-17"]
    job = Job.start(tmp_path, [["7", "Miss Chloe Varga", *rest]], headings).do(marking.drop, "7", even_last=True)
    assert (job.run([["7", name, *rest]], headings).mailed(), job.asked()) == ([] if holds else ["7"], ["7"])


def test_the_command_line_reports_what_lapsed_and_what_waits(tmp_path, capsys):
    job = Job.start(tmp_path).do(marking.drop, "u1", "u3", even_last=True)
    path = job.save()
    write(job.file, [row for row in changed("u3", Name="Mr Ronald Whitlock") if row[0] != "u1"])
    assert main(["run", str(path), "--out", str(tmp_path / "out")]) == 0
    said = capsys.readouterr().err
    assert "has lapsed" in said and "donors row 11" in said and "1 row were not applied" in said
    assert json.loads((tmp_path / "out" / "summary.json").read_text())["decisions"] == {
        "asked_again": 1,
        "lapsed": 1,
        "waiting": 1,
        "first_asked_again": [{"list": "donors", "row": 11, "why": "lapsed"}],
    }


@pytest.mark.parametrize(("yes", "status"), [(True, "unique"), (False, "drop")])
def test_the_queue_asks_whether_a_lapsed_drop_should_be_made_again(tmp_path, yes, status):
    job = Job.start(tmp_path).do(marking.drop, "u1", even_last=True).run(changed("u1", Name="Ms P Nair")).run()
    queue = review_queue(job.review)
    assert question(job.review, queue, 0) == "Should this row be mailed?"
    assert "you dropped: u1, Ms Priya Nair" in case_detail(job.review, queue, 0)
    job.project.take(answer(job.review, queue, 0, job.rows("u1"), same=yes))
    assert (job.run().export()[8]["dedupe_status"], job.asked()) == (status, [])


def test_a_question_outlasts_its_rows_absence(tmp_path):
    moved = changed("u3", Address="8 Weir Lane")
    job = Job.start(tmp_path).do(marking.drop, "u3", even_last=True).run(moved)
    assert job.run(without("u3")).asked() == [] and job.run(moved).asked() == ["u3"]


def test_a_confirmed_suppression_that_lapses_is_asked_again(tmp_path):
    job = Job.start(tmp_path).add_list("stop", [["z", "Mr Rod Whitlock", *ROWS[10][2:]]], role="suppress").run()
    job.project.take(marking.rule_on_hit(job.review, *job.rows("u3", "z"), same=True))
    assert job.run().statuses()["u3"] == "suppressed"
    write(job.folder / "stop.csv", [["z", "Mr Rodney Whitlock", *ROWS[10][2:]]])
    assert job.run().asked() == ["u3"] and "has lapsed" in told(job)


def test_a_kept_row_is_excluded_again_when_its_note_changes(tmp_path):
    job = Job.start(tmp_path, changed("u1", Name="Ms Priya Nair (gone away)")).do(marking.keep, "u1")
    job.run(changed("u1", Name="Ms Priya Nair (deceased)"))
    assert (job.statuses()["u1"], job.asked()) == ("excluded", ["u1"])


def test_a_name_that_is_now_in_several_columns_is_the_same_name(tmp_path):
    whole = [[ref, " ".join(row[:3]), *row[3:]] for ref, row in (("1", HUSBAND), ("2", WIFE))]
    job = Job.start(tmp_path, whole).do(marking.drop, "2", even_last=True)
    job.run([["2", *HUSBAND], ["1", *WIFE]], SPLIT_HEADINGS)
    assert (marked(job, "Forename"), told(job)) == ({"Ron": "unique", "Rita": "drop"}, "")


def test_a_new_column_is_no_change(tmp_path):
    job = Job.start(tmp_path).do(marking.merge, "u1", "u2")
    job.run([[*row, f"{row[0]}@example.org"] for row in ROWS], [*HEADINGS, "Email"])
    assert ["u1", "u2"] in job.groups() and told(job) == ""


def test_a_correction_that_has_reached_the_file_is_no_change(tmp_path):
    job = Job.start(tmp_path).edit("u3", Name="Mr Rex Whitby").do(marking.drop, "u3", even_last=True)
    job.run(changed("u3", Name="Mr Rex Whitby"))
    assert (job.statuses()["u3"], told(job), dict(job.review.cells.edits)) == ("drop", "", {})


def test_an_edit_to_a_cell_that_was_only_abbreviated_holds(tmp_path):
    job = Job.start(tmp_path).edit("u1", Address="28 Station Road").run(changed("u1", Address="27 Station Rd"))
    assert (job.review.cells.row(job.row("u1"))["Address"], told(job)) == ("28 Station Road", "")


@pytest.mark.parametrize("names", [("march-b", "march-a"), ("donors", "guests")], ids=["new names", "names swapped"])
def test_lists_are_known_by_their_rows_in_any_order(tmp_path, names):
    donors, guests = ROWS[:6], ROWS[6:]
    job = Job.start(tmp_path, donors).add_list("guests", guests).run()
    job.do(marking.make_select, "b2").do(marking.not_duplicates, "c1")
    job.project.take(marking.add_row(job.review, 1, {"Ref": "n1", "Name": "Dr Ian Rudd", "Address": "4 Quay"}))
    files = [write(tmp_path / f"{name}.csv", rows[::-1]) for name, rows in zip(names, (guests, donors), strict=True)]
    job.set("sources", [{"path": str(file)} for file in files]).run()
    assert (job.mailed("b"), job.mailed("c"), told(job)) == (["b2"], ["c1", "c2"], "")
    assert job.review.cells.owners[job.row("n1")] == 0


def test_the_decisions_of_a_list_that_was_taken_away_are_reported_and_wait(tmp_path):
    job = Job.start(tmp_path, ROWS[:6]).add_list("guests", ROWS[6:]).run().do(marking.not_duplicates, "c1")
    sources = job.project.settings.sources
    assert "2 rows were not applied" in told(job.set("sources", sources[:1]).run())
    assert job.set("sources", sources[::-1]).run().mailed("c") == ["c1", "c2"]


def test_an_accepted_group_keeps_its_select_when_a_better_row_joins(tmp_path):
    better = ["b0", "Mrs Wendy Okafor", "3 Mill Lane, Headingley", "Leeds", "LS6 2AB", ""]
    assert Job.start(tmp_path, [*ROWS, better]).mailed("b") == ["b0"]
    job = Job.start(tmp_path).do(marking.accept, "b1").run([*ROWS, better])
    assert (job.mailed("b"), job.asked()) == (["b1"], ["b0"])
    assert job.run().mailed("b") == ["b1"]


def test_two_accepted_groups_are_not_joined_unasked(tmp_path):
    job = Job.start(tmp_path, [*ROWS, ["u5", *ROWS[10][1:]], ["u6", *ROWS[11][1:]]]).do(marking.accept, "u3", "u4")
    job.set("tightness", "loose").run()
    assert {"u3", "u4"} <= set(job.mailed())
    queue = review_queue(job.review)
    assert queue.again[0] and sorted(job.refs([queue.a[0], queue.b[0]])) == ["u3", "u4"]
    job.do(marking.accept, "u3", "u4").run()
    assert {"u3", "u4"} <= set(job.mailed()) and job.asked() == []


def test_what_changed_is_told_against_the_previous_edition_however_often_it_is_run(tmp_path):
    job = Job.start(tmp_path)
    job.save()
    job.run([*changed("u3", Address="8 Weir Lane")[:5], *ROWS[6:10], ["u9", *ROWS[8][1:]]])

    def story(job):
        turnover = job.review.turnover
        changes = [Change(job.review.ledger.change[job.row(ref)]) for ref in ("a1", "b1", "u9")]
        return turnover.new_rows, turnover.gone_rows, turnover.gone_groups, changes

    first = story(job)
    assert first == (1, 3, 1, [Change.NONE, Change.GONE, Change.NEW])
    assert story(job.run()) == story(job.reopened().run().set("speed", True).run()) == first


def test_each_list_is_told_against_its_own_previous_edition(tmp_path):
    job = Job.start(tmp_path, ROWS[:6]).add_list("guests", ROWS[6:]).run().run(ROWS[:6][::-1])
    job.run(ROWS[:5])
    write(tmp_path / "guests.csv", ROWS[6:10])
    assert job.run().review.turnover.gone_rows == 3
    assert job.run(ROWS[:4]).review.turnover.gone_rows == 1

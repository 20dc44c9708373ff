"""Flags, notes and hand drops from one month to the next."""

from tests.project.jobs import ROWS, Job, write
from workbench.project.review import cases, marking
from workbench.project.review.display.row_changes import RowChange, row_changes

HEADINGS = ["Ref", "Name", "Address", "Postcode", "Deceased", "Do Not Mail", "Notes", "Age", "Last Updated"]
PEOPLE = {
    "a": "Mrs Ida Frome",
    "b": "Mr Basil Kemp",
    "c": "Mr Owen Gee",
    "d": "Ms Priya Nair",
    "e": "Mr Dean Mason",
    "f": "Mr John Hale",
}


def row(ref, name=None, dead="", opted_out="", notes="", age="50", updated="2024-01-31", house=None):
    place = ord(ref[0]) - ord("a") + 1
    address = f"{house or place} Mill Lane"
    return [ref, name or PEOPLE[ref[0]], address, f"LS{place} 2AB", dead, opted_out, notes, age, updated]


def test_an_overruled_flag_note_or_copy_stays_so_until_there_is_a_new_request(tmp_path):
    def month(**more):
        later = {"age": "51", "updated": "2025-02-28"} if more else {}
        own = {
            "a1": {"opted_out": "Y"},
            "b1": {"notes": "gone away"},
            "c1": {"dead": "Y"},
            "c2": {},
            "d1": {"opted_out": "Y"},
            "e1": {},
        }
        return [row(ref, **cells | later | more.get(ref, {})) for ref, cells in own.items()]

    job = Job.start(tmp_path, month(), HEADINGS)
    assert job.mailed() == ["e1"]
    job.do(marking.keep, "a1", "b1", "c2", "d1", "e1").edit("d1", Notes="rang, and wants the catalogue").save()
    kept = ["a1", "b1", "c2", "d1", "e1"]
    assert job.reopened().run().mailed() == kept and job.asked() == []
    job = job.reopened().run(month(a1={"notes": "gave twice", "dead": "N"}), HEADINGS)
    assert job.mailed() == kept and job.asked() == []
    ticked = {"a1": {"notes": "died 2025"}, "b1": {"dead": "Y"}, "c1": {"opted_out": "Y"}, "e1": {"opted_out": "Y"}}
    assert job.run(month(**ticked), HEADINGS).mailed() == ["d1"] and job.asked() == ["a1", "b1", "c2", "e1"]
    assert job.edit("d1", Deceased="Y").run().mailed() == []


def test_a_flag_that_is_cleared_and_ticked_again_is_a_new_request(tmp_path):
    job = Job.start(tmp_path, [row("a1", opted_out="Y"), row("b1")], HEADINGS).do(marking.keep, "a1")
    job.run([row("a1"), row("b1")], HEADINGS)
    assert job.run([row("a1", opted_out="Y"), row("b1")], HEADINGS).mailed() == ["b1"]


def test_what_changed_has_the_rows_that_are_now_stopped_or_no_longer(tmp_path):
    job = Job.start(tmp_path, [row("a1", opted_out="Y"), row("b1"), row("c1")], HEADINGS)
    job.run([row("a1"), row("b1", notes="died in May"), row("c1")], HEADINGS).run()
    job.save()
    job = job.reopened()
    assert row_changes(job.review).tolist() == [RowChange.NO_LONGER_STOPPED, RowChange.NOW_STOPPED, RowChange.NONE]
    job.set("text.drop_excluded", False).run()
    assert row_changes(job.review).tolist() == [RowChange.NO_LONGER_STOPPED, RowChange.NONE, RowChange.NONE]


def test_an_accepted_group_stops_no_widow_and_no_one_who_has_moved(tmp_path):
    def month(dead="", notes=""):
        couple = row("f2", "Mr John and Mrs Mary Hale")
        return [row("f1", dead=dead), couple, row("a1", notes=notes), row("a2", house=90)]

    job = Job.start(tmp_path, month(), HEADINGS).do(marking.accept, "f1").do(marking.merge, "a1", "a2")
    cleaned = job.run(month("Y", "gone away"), HEADINGS).export("cleaned")
    assert [(one["Ref"], one["Name"]) for one in cleaned] == [("f2", "Mrs Mary Hale"), ("a2", "Mrs Ida Frome")]


def test_a_note_about_half_a_name_can_be_overruled_but_not_along_with_a_suppression(tmp_path):
    name = "Mr John (deceased) and Mrs Mary Hale"
    job = Job.start(tmp_path, [row("a1", name), row("f1", name)], HEADINGS)
    stop = [["z1", "", "6 Mill Lane", "", "LS6 2AB", ""]]
    job.add_list("stop", stop, role="suppress", level="address").run()
    assert job.mailed() == ["a1"]
    job.do(marking.keep, "f1").project.take(marking.rule_on_hit(job.review, 0, 0, same=False))
    for _ in range(2):
        assert [one["Name"] for one in job.export("cleaned")] == [name, "Mrs Mary Hale"]
        job.run()


def test_a_suppression_stays_overruled_when_its_reason_gains_a_role_but_not_when_that_changes(tmp_path):
    record = ["z1", *ROWS[8][1:5]]
    job = Job.start(tmp_path).add_list("stop", [[*record, "gone away"]], role="suppress", columns={"Notes": "ignore"})
    job.run().do(marking.keep, "u1").set("sources.1.columns", {})
    assert "u1" in job.run().mailed() and job.asked() == []
    write(tmp_path / "stop.csv", [[*record, "deceased"]])
    assert "u1" not in job.run().mailed() and job.asked() == ["u1"]


def test_a_new_copy_of_someone_dropped_by_hand_is_stopped_and_asked_about(tmp_path):
    job = Job.start(tmp_path).do(marking.drop, "u1", "b1", even_last=True)
    rows = [*ROWS, ["u5", *ROWS[8][1:]], ["b3", *ROWS[4][1:]]]
    for _ in range(2):
        assert job.run(rows).mailed("b") == [] and job.mailed("u") == ["u2", "u3", "u4"]
        assert job.asked() == ["b3", "u5"]
    queue = cases.review_queue(job.review)
    for index in range(2):
        members = job.review.members(queue.a[index : index + 1])
        job.project.take(cases.answer(job.review, queue, index, members, same="b3" in job.refs(members)))
    for _ in range(2):
        assert job.mailed("b") == [] and job.mailed("u") == ["u2", "u3", "u4", "u5"] and job.asked() == []
        job.run()

"""Values picked by hand: in the card's record, in the export, in the project file and in next month's."""

import pytest

from tests.project.jobs import Job
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.project.group_record import GroupRecords
from workbench.project.review import marking

HEADINGS = ["Ref", "Name", "Address", "Postcode", "Email", "Total", "Last Gift", "Do Not Email"]
ROWS = [
    ["a1", "Mr John Tarrant", "14 High Street", "YO1 7HH", "jt@example.org", "£5.00", "01/02/2024", ""],
    ["a2", "Mr John Tarrant", "14 High St", "YO1 7HH", "john@example.net", "£7.50", "02/01/2024", ""],
    ["a3", "Mr John Tarrant", "14 High St.", "YO17HH", "", "£1.00", "", ""],
    ["b1", "Mrs Wendy Okafor", "3 Mill Lane", "LS6 2AB", "", "£2.00", "12/25/2023", ""],
    ["b2", "Mrs Wendy Okafor", "3 Mill Ln", "LS6 2AB", "w@example.org", "£3.00", "", ""],
    ["u1", "Ms Priya Nair", "27 Station Road", "BA2 3QR", "", "", "", ""],
]


def changed(ref, **cells):
    new = {name.replace("_", " "): text for name, text in cells.items()}
    return [
        [new.get(name, text) for name, text in zip(HEADINGS, row, strict=True)] if row[0] == ref else row
        for row in ROWS
    ]


def start(folder, rows=ROWS):
    return Job.start(folder, rows, HEADINGS).set("grouping.identify_master", False).run()


@pytest.fixture
def job(tmp_path):
    return start(tmp_path)


def record(job, ref):
    return GroupRecords(job.review).of_row(job.review, job.project.settings, job.row(ref))


def field(card, heading):
    return next(one for one in card.fields if one.column.heading == heading)


def pick(job, ref, heading):
    card = record(job, ref)
    job.project.take(card.take_value(field(card, heading), card.rows.index(job.row(ref))))
    return job


def exported(job, letter="a"):
    """The one record of that person, which the card must show too."""
    (line,) = [line for line in job.export("cleaned") if line["Ref"].startswith(letter)]
    assert [one.merged for one in record(job, line["Ref"]).fields] == [line[name] for name in HEADINGS]
    return line


def test_a_pick_is_exported_saved_counted_and_undone(job):
    job.save()
    line = exported(pick(job, "a2", "Email"))
    assert (line["Email"], line["dedupe_filled"]) == ("john@example.net", "Email picked from donors a2")
    assert job.summary["decisions"]["picked"] == 1 and job.review.holds_work
    assert job.export()[0]["Email"] == "jt@example.org"
    again = job.reopened()
    assert exported(again)["Email"] == "john@example.net"
    again.project.undo()
    assert exported(again)["Email"] == "jt@example.org" and "decisions" not in again.summary
    again.project.redo()
    assert exported(again.run().reopened())["Email"] == "john@example.net"


def test_a_pick_overrules_a_rule_and_an_earlier_pick_until_it_is_withdrawn(job):
    job.set("merge.columns", {"Total": "sum"})
    assert exported(pick(job, "a2", "Total"))["Total"] == "£7.50"
    assert exported(pick(job, "a1", "Total"))["Total"] == "£5.00" and job.summary["decisions"]["picked"] == 1
    card = record(job, "a3")
    job.project.take(card.return_to_rule(field(card, "Total")))
    assert exported(job)["Total"] == "£13.50" and not job.review.holds_work


def test_part_of_an_address_brings_the_rest(job):
    line = exported(pick(job, "a3", "Postcode"))
    assert (line["Address"], line["Postcode"]) == ("14 High St.", "YO17HH")


def test_the_card_reads_one_groups_dates_as_the_whole_column_shows(job):
    assert exported(job.set("merge.columns", {"Last Gift": "max"}))["Last Gift"] == "02/01/2024"


def test_a_pick_or_an_edit_cures_a_cell_that_cannot_be_summed(tmp_path):
    job = start(tmp_path, changed("a3", Total="see notes")).set("merge.columns", {"Total": "sum"})
    assert 'donors row 4 (ref a3) holds "see notes"' in field(record(job, "a1"), "Total").fault
    with pytest.raises(InputError, match=r'row 4 \(ref a3\) holds "see notes"'):
        job.export()
    assert exported(pick(job, "a2", "Total"))["Total"] == "£7.50"
    job.project.undo()
    assert exported(job.edit("a3", Total="£2"))["Total"] == "£14.50"


def test_a_pick_follows_its_group_to_another_select_and_to_next_months_file(job):
    pick(job, "a2", "Email").do(marking.make_select, "a3")
    assert (exported(job)["Ref"], exported(job)["Email"]) == ("a3", "john@example.net")
    newcomer = ["a0", "Mr John Tarrant", "14 High Street", "YO1 7HH", "new@example.org", "", "", ""]
    job.run([newcomer, *changed("a2", Email="JOHN@example.net")[:0:-1]], HEADINGS)
    assert exported(job)["Email"] == "JOHN@example.net"


def test_a_pick_waits_for_a_row_that_has_left(job):
    pick(job, "a2", "Email").run([row for row in ROWS if row[0] != "a2"], HEADINGS)
    assert exported(job)["Email"] == "jt@example.org" and job.summary["decisions"]["waiting"] == 1
    assert exported(job.run(ROWS, HEADINGS))["Email"] == "john@example.net"


def test_a_pick_lapses_when_its_cell_changes(job):
    pick(job, "a2", "Total").run(changed("a2", Total="£9.00"), HEADINGS)
    assert exported(job)["Total"] == "£5.00"
    assert job.asked() == ["a2"] and job.summary["decisions"]["lapsed"] == 1


def test_a_pick_never_goes_with_its_row_to_someone_else(job):
    pick(job, "a2", "Email").do(marking.take_out, "a2").do(marking.merge, "a2", "b1").do(marking.make_select, "b1")
    assert exported(job, "b")["Email"] == "" and exported(job)["Email"] == "jt@example.org"
    assert job.summary["decisions"]["picks_not_applied"] == 1
    assert any("1 value that you picked" in text and "donors row 3" in text for text in job.summary["notices"])


def test_a_picked_email_is_not_used_once_its_row_opts_out_of_email(job):
    pick(job, "a2", "Email").run(changed("a2", Do_Not_Email="Y"), HEADINGS)
    assert exported(job)["Email"] == "jt@example.org"
    assert (job.summary["decisions"]["picked"], job.summary["decisions"]["picks_not_applied"]) == (0, 1)


def test_what_cannot_be_picked_says_why(tmp_path):
    job = start(tmp_path, changed("a2", Name="Mrs Ann Tarrant")).set("levels", ["family"]).run()
    job.do(marking.drop, "a3")
    for ref, heading, words in [
        ("a2", "Name", "may be another person"),
        ("a2", "Ref", "keeps its select's ref"),
        ("a3", "Total", "dropped by hand"),
        ("u1", "Total", "No other row"),
    ]:
        with pytest.raises(InputError, match=words):
            pick(job, ref, heading)
    assert exported(job.set("merge.columns", {"Total": "sum"}))["Total"] == "£12.50"


def test_an_added_row_of_a_second_list_can_give_a_value(job):
    job.add_list("guests", [["g1", "Mr Omar Tull", "1 Ash Lane", "Hull", "HU1 1AA", ""]]).run()
    job.project.take(marking.add_row(job.review, 0, {"Ref": "a9", "Name": "J Tarrant", "Email": "j@example.com"}))
    pick(job.do(marking.merge, "a1", "a9", "g1").do(marking.make_select, "a1"), "a9", "Email")
    assert job.export("cleaned")[0]["Email"] == field(record(job, "g1"), "Email").merged == "j@example.com"


def test_a_rule_for_a_missing_column_is_refused_before_the_run_and_named_on_the_card(job):
    stages = []
    with pytest.raises(InputError, match="Did you mean Total"):
        job.set("merge.columns", {"Totals": "sum"}).project.run_task(stages.append)(Progress())
    assert not stages and "Did you mean Total" in record(job, "a1").problem


def test_the_id_map_has_no_survivor_for_a_row_dropped_by_hand(job):
    job.set("output.files", ["id_map"]).do(marking.make_select, "a2").do(marking.drop, "u1", "b1", "b2", even_last=True)
    assert [(line["ref"], line["surviving_ref"]) for line in job.export("id_map")] == [
        *(("a1", "a2"), ("a3", "a2"), ("b1", ""), ("b2", ""), ("u1", ""))
    ]


def test_an_addressee_is_new_only_if_the_previous_edition_had_no_row_of_theirs(job):
    assert job.project.finished_job().is_new.all()
    copy = ["u2", "Ms Priya Nair", "27 Station Rd", "BA2 3QR", "p@example.org", "", "", ""]
    omar = ["Mr Omar Tull", "1 Ash Lane", "HU1 1AA", "", "", "", ""]
    job.run([["n1", *omar], *ROWS, copy, ["n2", *omar]], HEADINGS).run()
    assert job.refs(job.project.finished_job().is_new.nonzero()[0]) == ["n1", "n2"]


def test_a_row_that_is_marked_as_dead_since_the_run_gives_no_email(job):
    job.set("merge.columns", {"Email": "longest"})
    assert exported(job)["Email"] == "john@example.net"
    assert exported(job.edit("a2", Name="Mr John Tarrant (deceased)"))["Email"] == "jt@example.org"


def test_a_joint_name_that_has_lost_a_half_is_rewritten_on_the_card_and_gives_only_its_address(tmp_path):
    rows = [[row[0], "Mr John and Mrs Ann Tarrant", *row[2:]] for row in ROWS[:3]]
    job = start(tmp_path, rows).set("merge.columns", {"Email": "longest", "Total": "sum"})
    job.add_list("stop", [["s1", "Mr John Tarrant", "14 High Street", "York", "YO1 7HH", ""]], role="suppress").run()
    line = exported(job)
    assert (line["Name"], line["Email"], line["Total"]) == ("Mrs Ann Tarrant", "jt@example.org", "£13.50")
    with pytest.raises(InputError, match="Half of a joint name"):
        pick(job, "a2", "Email")


def test_each_mailed_row_of_a_group_has_its_own_record(job):
    pick(job, "a2", "Email").do(marking.keep, "a2").set("merge.columns", {"Total": "sum"})
    lines = [(line["Email"], line["Total"]) for line in job.export("cleaned")[:2]]
    assert lines == [("jt@example.org", "£6.00"), ("john@example.net", "£7.50")]
    assert [field(record(job, ref), "Total").merged for ref in ("a3", "a2")] == ["£6.00", "£7.50"]
    assert job.summary["decisions"]["picks_not_applied"] == 1


def test_an_ordinary_groups_card_is_made_without_parsing_which_is_too_slow_for_it(job, monkeypatch):
    job.set("merge.columns", {"Email": "longest", "Address": "commonest"}).set("output.fill_blanks", True)
    monkeypatch.setattr("workbench.export.job.prepare_batch", lambda *_: pytest.fail("parsed"))
    assert field(record(job, "a1"), "Email").merged == "john@example.net"

import numpy as np
import pytest

from tests.project.jobs import HEADINGS, ROWS, Job, changed, without, write
from workbench.core.progress import Progress
from workbench.project.review import marking
from workbench.project.review.cases import pending, review_queue
from workbench.project.review.display.bands import case_bands
from workbench.project.review.display.columns import MarkColumn, column_heading
from workbench.project.review.display.extracts import shown_cells
from workbench.project.review.display.listing import Listing
from workbench.project.review.display.row_changes import has_changes
from workbench.project.review.display.views import Filter, Show, Sort, build_view, can_sort

REF, NAME, ADDRESS = range(3)


@pytest.fixture
def job(tmp_path):
    return Job.start(tmp_path)


def listing_of(job, level=0):
    view = build_view(job.review, job.project.run_batch, Filter(level=level), Sort(), Progress())
    return Listing.of_level(job.review, view.bands, level)


def line_of(job, ref, level=0):
    """The row's line, and its cells by column."""
    listing = listing_of(job, level)
    line = listing.line(listing.bands.nearest_line(job.rows(ref), 0))
    return line, dict(zip(listing.columns, line.cells, strict=True))


def test_who_and_where_come_first_and_the_parts_of_an_address_last(job):
    assert [column_heading(job.review, column) for column in listing_of(job).columns] == [
        *("Status", "Group", "Name", "Whole address", "Score", "Doubt or cause", "Ref", "Reason", "Notes"),
        *("Address", "Town", "Postcode"),
    ]
    assert can_sort(job.review, Sort(5)) and not can_sort(job.review, Sort(6))


def test_a_drop_shows_what_differs_from_its_select_but_not_its_ref(job):
    (select, own), (drop, cells) = line_of(job, "b1"), line_of(job, "b2")
    assert (select.heads_band, drop.heads_band, select.band) == (True, False, drop.band)
    assert [cells[column].other for column in (REF, NAME, ADDRESS)] == [None, None, "3 Mill Lane"]
    assert (cells[MarkColumn.STATUS].text, cells[MarkColumn.GROUP].text) == ("Drop", own[MarkColumn.GROUP].text)
    assert [line_of(job, "u1")[1][mark].text for mark in (MarkColumn.GROUP, MarkColumn.SCORE, MarkColumn.REASON)] == [
        "",
        "",
        "",
    ]


def test_an_edited_cell_keeps_its_original(job):
    job.project.take(marking.edit(job.review, job.row("u1"), {"Name": "Dr Priya Nair"}))
    cell = line_of(job, "u1")[1][NAME]
    assert (cell.text, cell.original, cell.name) == ("Dr Priya Nair", "Ms Priya Nair", "Name")


def test_a_further_level_shows_its_own_groups_and_no_scores(job):
    job.set("levels", ["individual", "address"]).run().do(marking.accept, "b1")
    assert line_of(job, "u3", 1)[1][MarkColumn.GROUP].text == line_of(job, "u4", 1)[1][MarkColumn.GROUP].text != ""
    line, cells = line_of(job, "b2", 1)
    assert not line.reviewed and not cells[MarkColumn.SCORE].text and line_of(job, "b2")[0].reviewed


def test_the_next_open_band_skips_the_reviewed_and_goes_round(job):
    job.do(marking.accept, "b1")
    assert [listing_of(job).next_open_band(start) for start in range(4)] == [0, 2, 2, 0]
    assert listing_of(job.do(marking.accept, "a1", "c1")).next_open_band(0) is None


def test_a_case_shows_its_own_score_and_whether_it_is_answered(job):
    cases = review_queue(job.review, every_group=True)
    is_open = pending(cases, job.review) & (np.arange(len(cases)) > 0)
    listing = Listing.of_cases(job.review, case_bands(job.review, cases), cases.score, is_open)
    line = listing.line(0)
    assert line.reviewed and line.cells[listing.columns.index(MarkColumn.SCORE)].text == str(cases.score[0])
    assert listing.next_open_band(0) == 1


def changes_of(job):
    view = build_view(job.review, job.project.run_batch, Filter(show=Show.CHANGED), Sort(), Progress())
    return {ref: line_of(job, ref)[1][MarkColumn.CHANGE].text for ref in job.refs(view.passing)}


def test_what_changed_marks_the_row_and_not_its_group(tmp_path):
    job = Job.start(tmp_path, without("a2", "b2", "u3"))
    assert not has_changes(job.review)
    assert changes_of(job.run(ROWS)) == {"a2": "New row", "b2": "New row", "u3": "New row"}
    assert changes_of(job.run(without("a4", "c2"))) == {"a1": "Lost a copy", "c1": "Now alone"}


def test_rows_that_new_settings_bring_together_are_marked(job):
    assert changes_of(job.set("levels", ["address"]).run()) == {"u3": "Now grouped", "u4": "Now grouped"}


def test_a_postcodes_spacing_is_no_difference_and_an_answer_is(tmp_path):
    rows = [[*row, "Y" if row[0] == "b1" else "N"] for row in changed("b2", Postcode="ls62ab", Address="3 Mill Lane")]
    job = Job.start(tmp_path, rows, [*HEADINGS, "Gift Aid"]).do(marking.make_select, "b1")
    assert [cell.other for cell in line_of(job, "b2")[0].cells if cell.other is not None] == ["Y"]


def test_an_address_cut_up_another_way_or_without_its_county_is_no_difference(job):
    rows, headings = (
        [["g1", ROWS[4][1], "3", "Mill Lane", "Leeds", "Yorks", "LS62AB"]],
        ["Ref", "Name", "House No", "Street", "City", "County", "Zip"],
    )
    job.set("sources", [*job.project.settings.sources, {"path": str(write(job.folder / "g.csv", rows, headings))}])
    cell = line_of(job.run().do(marking.make_select, "b1"), "g1")[1][MarkColumn.ADDRESS]
    assert (cell.text, cell.other) == ("3 Mill Lane, Leeds, Yorks, LS62AB", None)


def test_lists_of_any_layout_share_one_name_and_address_and_export_as_they_are_shown(job):
    headings = ["Surname", "Forename", "Billing Street", "Billing Zip", "Shipping Street", "Shipping Zip"]
    orders = [
        ["Tull", "Al", "2 Weir Close", "BA2 6PL", "9 Far Way", "CB7 4DL"],
        ["Oak", "Jo", "", "", "1 Far Way", "CB7 4DL"],
    ]
    job.set("sources", [*job.project.settings.sources, {"path": str(write(job.folder / "o.csv", orders, headings))}])
    job.add_list("stop", [["z1", *ROWS[8][1:]]], role="suppress").run().do(marking.keep, "b2").edit("c2", Town="")
    job.do(marking.drop, "u3", even_last=True).project.take(marking.add_row(job.review, 1, {"Surname": "Ash"}))
    cells = line_of(job, "2")[1]
    assert (cells[MarkColumn.NAME].text, cells[MarkColumn.ADDRESS].text) == ("Jo Oak", "1 Far Way, CB7 4DL")
    listing = listing_of(job)
    lines = np.arange(len(listing.bands.rows))
    columns = [one.to_pylist() for one in shown_cells(listing, lines, listing.columns, Progress())]
    assert list(map(list, zip(*columns, strict=True))) == [[cell.text for cell in listing.line(n).cells] for n in lines]


def test_an_email_that_the_select_has_in_another_column_is_no_difference(tmp_path):
    rows = [[*ROWS[0][:5], "jt@example.org", "john@example.com"], [*ROWS[1][:5], "john@example.com", "j@example.net"]]
    job = Job.start(tmp_path, rows, [*HEADINGS[:5], "Email", "Email 2"])
    job.set("sources.0.columns", {"Email": "email", "Email 2": "email"}).run().do(marking.make_select, "a1")
    _, cells = line_of(job, "a2")
    assert (cells[5].other, cells[6].other) == (None, "john@example.com")

import numpy as np
import pytest

from tests.project.jobs import HEADINGS, ROWS, Job, without
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.project.review import marking
from workbench.project.review.cases import pending, review_queue
from workbench.project.review.display.bands import case_bands
from workbench.project.review.display.listing import Listing, column_heading
from workbench.project.review.display.views import Filter, MarkColumn, Sort, build_view, can_sort, has_changed_groups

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


def test_compared_columns_come_before_the_reason_and_ignored_ones_after(job):
    assert listing_of(job).columns == [
        MarkColumn.STATUS,
        MarkColumn.GROUP,
        MarkColumn.SCORE,
        MarkColumn.CAUTION,
        0,
        1,
        2,
        3,
        4,
        MarkColumn.REASON,
        5,
    ]
    assert column_heading(job.review, NAME) == ("Name", Role.FULL_NAME)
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


def test_a_column_of_changes_appears_once_a_group_has_changed(tmp_path):
    job = Job.start(tmp_path, without("b2"))
    assert not has_changed_groups(job.review)
    assert line_of(job.run(ROWS), "b2")[1][MarkColumn.CHANGE].text == "New"


def test_an_email_that_the_select_has_in_another_column_is_no_difference(tmp_path):
    rows = [[*ROWS[0][:5], "jt@example.org", "john@example.com"], [*ROWS[1][:5], "john@example.com", "j@example.net"]]
    job = Job.start(tmp_path, rows, [*HEADINGS[:5], "Email", "Email 2"])
    job.set("sources.0.columns", {"Email": "email", "Email 2": "email"}).run().do(marking.make_select, "a1")
    _, cells = line_of(job, "a2")
    assert (cells[5].other, cells[6].other) == (None, "john@example.com")

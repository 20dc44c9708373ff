import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.project.jobs import FOUND, ROWS, Job
from workbench.core.progress import Progress
from workbench.project.review import marking
from workbench.project.review.display.columns import MarkColumn
from workbench.project.review.display.text_search import rows_holding, text_order
from workbench.project.review.display.views import Filter, Show, Sort, build_view

A, B, C = FOUND
GUEST = ["g1", "Mr William Pryce", "80 Church Rd", "Hove", "BN3 2EB", ""]


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    job = Job.start(tmp_path_factory.mktemp("job")).set("levels", ["individual", "family"])
    job.add_list("guests", [GUEST], priority=2).add_list("stop", [["z1", *ROWS[9][1:]]], role="suppress").run()
    job.project.take(marking.edit(job.review, job.row("u1"), {"Notes": "Zoë rang"}))
    return job.do(marking.make_select, "b2")


def bands(job, sort=None, **wanted):
    view = build_view(job.review, job.project.run_batch, Filter(**wanted), sort or Sort(), Progress()).bands
    return [job.refs(view.rows_in(band)) for band in range(view.count)]


def test_groups_come_first_each_headed_by_its_select_and_a_hit_follows_the_row_it_stops(job):
    assert bands(job) == [A, ["b2", "b1"], [*C, "g1"], ["u2", "z1"], ["u1"], ["u3"], ["u4"]]


@pytest.mark.parametrize(
    ("wanted", "heads"),
    [
        ({"show": Show.GROUPS}, ["a1", "b2", "c1"]),
        ({"show": Show.UNIQUE}, ["u1", "u3", "u4"]),
        ({"show": Show.SUPPRESSED}, ["u2"]),
        ({"show": Show.EDITED}, ["u1"]),
        ({"source": 1}, ["c1"]),
        ({"least_size": 4}, ["a1"]),
        ({"reviewed": True}, ["b2"]),
        ({"reviewed": False}, ["a1", "c1", "u2"]),
        ({"search": "york TARRENT"}, ["a1"]),
        ({"search": "ZOË"}, ["u1"]),
        ({"search": ".*"}, []),
        ({"expression": "Town == 'LEEDS'"}, ["b2"]),
    ],
)
def test_filters_keep_groups_whole(job, wanted, heads):
    assert bands(job, **wanted) == [band for band in bands(job) if band[0] in heads]


def test_a_score_range_shows_groups_by_their_weakest_pair(job):
    score = int(job.review.base_scores[job.row("b1")])
    assert bands(job, scores=(score, score)) == [["b2", "b1"]]
    assert bands(job, Sort(MarkColumn.SCORE, descending=True), show=Show.GROUPS)[0] == ["b2", "b1"]


def test_a_further_level_gives_other_bands(job):
    assert ["u3", "u4"] in bands(job, level=1, show=Show.GROUPS)


def test_sorting_orders_groups_by_their_selects(job):
    town = 3
    assert [band[0] for band in bands(job, Sort(town))] == ["u1", "u2", "c1", "u3", "u4", "b2", "a1"]
    assert bands(job, Sort(town, descending=True))[0] == A


def test_numbers_sort_as_numbers_and_blanks_come_last():
    cells = ["b", "", "10", "A", "9", "-2.5", "C"]
    for descending, expected in (
        (False, ["-2.5", "9", "10", "A", "b", "C", ""]),
        (True, ["C", "b", "A", "10", "9", "-2.5", ""]),
    ):
        order = text_order(pa.chunked_array([cells]), descending=descending).argsort()
        assert [cells[place] for place in order] == expected


TEXT = st.text("abAB éÉש.", max_size=5)


@given(st.lists(st.tuples(TEXT, TEXT), min_size=1), TEXT)
def test_search_finds_what_a_plain_loop_would(rows, text):
    columns = [pa.chunked_array([column[:1], column[1:]], pa.string()) for column in zip(*rows, strict=True)]
    expected = [all(word in " ".join(row).lower() for word in text.lower().split()) for row in rows]
    assert rows_holding(columns, text, Progress()).tolist() == expected


@given(st.lists(st.text("abAB", min_size=1, max_size=24), min_size=1))
def test_words_sort_as_python_sorts_them(cells):
    order = text_order(pa.chunked_array([cells]), descending=False).argsort()
    assert [cells[place].lower() for place in order] == sorted(map(str.lower, cells))

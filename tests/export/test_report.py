import hashlib
import re
from html.parser import HTMLParser

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from workbench.export.error_rates import Estimate
from workbench.export.report import score_chart

NAME = "<script>alert(1)</script> & co"
DONORS = """
Name                 | Address                 | Postcode
Ms Helen Carrick     | 14 High Street, Margate | CT23 6RF
Ms Helen Carrack     | 14 High Street, Margate | CT23 6RF
Mr Otto Carrick      | 14 High Street, Margate | CT23 6RF
Mr Ivo Carrick       | 14 High Street, Margate | CT23 6RF
Omar Tull            | 1 Ash Lane, York        | YO1 7HH
<b>Una</b> Birtle    | 3 Weir Close, Bath      | BA2 6PL  | ragged
"""
GUESTS = "Name | Address | Postcode\nMs Helen Carrick | 14 High Street, Margate | CT23 6RF"
DECEASED = "Name | Address | Postcode\nOmar Tull | 1 Ash Lane, York | YO1 7HH"


class Page(HTMLParser):
    def __init__(self, done):
        super().__init__()
        self.tags, self.rows, self.in_cell = set(), [], False
        self.html = (done.out / "report.html").read_text("utf-8")
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")
            self.in_cell = True

    def handle_endtag(self, tag):
        self.in_cell &= tag not in ("td", "th")

    def handle_data(self, text):
        if self.in_cell:
            self.rows[-1][-1] += text


def charity(job, **settings):
    lists = (DONORS, {"name": NAME}), (GUESTS, {"priority": 2}), (DECEASED, {"role": "suppress"})
    return job(*lists, settings=settings, files=["report"])


def test_counts_overlap_bad_rows_and_hashes(job):
    done = charity(job)
    page = Page(done)
    assert [NAME, "1", "6", "0", "1", "1", "0", "4", "3", "1"] in page.rows
    assert ["Total", "", "7", "0", "1", "1", "1", "4", "3", "1"] in page.rows
    assert [NAME, "2", "2", "1"] in page.rows
    assert ["b", "1", "0", "0"] in page.rows
    assert re.search(r"not fitting the columns: row 7\b", page.html)
    assert hashlib.sha256((done.out.parent / "b.csv").read_bytes()).hexdigest() in page.html
    assert "Pairs from" in page.html


def test_it_is_self_contained_and_a_lists_name_stays_text(job):
    page = Page(charity(job))
    assert not page.tags & {"script", "link", "img", "a"}
    assert "http" not in page.html.replace("http-equiv", "")


def test_it_holds_no_name_or_address(job):
    settings = {
        "large_groups.max_size": 2,
        "words.equivalents.add": ["Otto, Ottokar"],
        "grouping.master_priorities": [{"when": "Surname == 'CARRICK'", "score": 3}],
    }
    done = charity(job, **settings)
    html = Page(done).html
    assert done.summary["large_groups"]
    assert "master_priorities" in html
    assert not re.search(r"carrick|helen|\botto|margate|ct23|tull|birtle|hghstrt", html, re.IGNORECASE)
    assert str(done.out.parent) not in html


def test_its_notices_name_no_heading_or_phrase_and_it_gives_the_channel(job):
    rows = """Name | Address | Postcode | Odile Voss
    Omar Tull | 1 Ash Lane, York | YO1 7HH | Deceased
    Una Birtle (ask Ottokar) | 3 Weir Close, Bath | BA2 6PL | Donor"""
    done = job(rows, settings={"words.exclusions.add": ["Ask Ottokar"]}, files=["report"])
    page, words = Page(done), re.compile("odile|ottokar", re.IGNORECASE)
    assert len(words.findall(" ".join(done.summary["notices"]))) == 2
    assert "Rows excluded as deceased by a note in a column: 1." in page.html and not words.search(page.html)
    assert ["Channel", "post"] in page.rows


def test_spot_check_figures(job):
    done = charity(job)
    assert "No spot check" in Page(done).html
    estimate = Estimate(kind="drops", population=900, judged=50, wrong=1, rate=0.02, low=0.004, high=0.105)
    assert ["Drops", "900", "50", "1", "2.0%", "0.4% to 10.5%"] in Page(done.export(spot_check=[estimate])).rows


@given(st.lists(st.integers(-999, 9999), min_size=1), st.lists(st.integers(-999, 9999)), st.integers(0, 9999))
def test_the_chart_holds_every_score_and_no_bar_straddles_the_minimum(matches, misses, minimum):
    chart = score_chart(np.array(matches, np.int16), np.array(misses, np.int16), minimum)
    assert [sum(bar[kind] for bar in chart.bars) for kind in (1, 2)] == [len(matches), len(misses)]
    assert minimum in [bar[0] for bar in chart.bars]
    assert max(bar[1] + bar[2] for bar in chart.bars) <= chart.count_ticks[-1]


def test_it_counts_doubts_by_kind_and_the_rows_not_to_be_mailed_by_cause(job):
    more = """Mr O Carrick | 14 High Street, Margate | CT23 6RF
    Mr Ron Gee (deceased) | 2 Mill Lane, Hull | HU5 3ET"""
    lists = DONORS + more, (DECEASED, {"role": "suppress"})
    done = job(*lists, settings={"doubts": {"moved": "drop"}}, files=["marked", "dropped", "report"])
    rows = Page(done).rows
    assert ["Initial only", "By default: one row mailed", "2"] in rows
    assert ["Moved", "Settled: one row mailed", "0"] in rows
    assert ["Deceased", "1", "0"] in rows and ["None given", "0", "1"] in rows
    assert done.column("dropped", "dedupe_detail")[-1] == done.column("marked", "dedupe_detail")[-1] == "deceased"
    assert done.summary["causes"]["excluded"] == {"deceased": 1, "gone away": 0, "opted out": 0, "condition": 0}
    assert ["b", "; ".join(done.summary["lists"][1]["matched_on"]), "1", "1"] in rows

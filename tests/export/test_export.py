from codecs import BOM_UTF8
from dataclasses import replace

import numpy as np
import openpyxl
import pyarrow.parquet as pq
import pytest

from workbench.core.progress import Cancelled, Progress
from workbench.engine.result import NO_GROUP, NO_ROW, NO_SCORE, Reason, Status
from workbench.export import TABLES

LIST = """
Ref | Name                     | Address                 | Postcode | Notes
007 | Ms Edda Voss             | 14 High Street, Margate | CT23 6RF | =1+1
008 | Ms Edda Voss             | 14 High Street, Margate | CT23 6RF |
009 | Ms E Voss                | 14 High St              | CT23 6RF |
010 | Mr Kurt Voss             | 14 High Street, Margate | CT23 6RF |
011 | Mr Alec Rudge (Deceased) | 3 Weir Close, Bath      | BA2 6PL  |
012 | Omar Tull                | 1 Ash Lane, York        | YO1 7HH  |
"""
OPT_OUTS = (
    "Name | Address | Postcode\nOmar Tull | 1 Ash Lane, York | YO1 7HH",
    {"role": "suppress", "name": "opt-outs"},
)
OWN = ["Ref", "Name", "Address", "Postcode", "Notes"]
CROWD = "Name | Address | Postcode\n" + "Mr John Smith | 14 High Street, Margate | CT23 6RF\n" * 5
SKIPPING = {"keys.exact": [], "keys.fuzzy": ["Surname"], "large_groups": {"action": "skip", "max_size": 4}}


def test_the_default_files(job):
    done = job(LIST, OPT_OUTS)
    assert {path.name for path in done.out.iterdir()} == {"marked.csv", "cleaned.csv", "dropped.csv", "summary.json"}
    added = [f"dedupe_{name}" for name in ("source", "ref", "group", "status", "score", "reason", "detail", "doubt")]
    assert done.headings("marked") == OWN + added
    assert done.column("marked", "dedupe_status") == ["select", "drop", "drop", "unique", "excluded", "suppressed"]
    assert done.column("marked", "dedupe_group") == ["1", "1", "1", "", "", ""]
    assert done.headings("cleaned") == OWN
    assert done.column("cleaned", "Ref") == ["007", "010"]
    assert done.column("dropped", "dedupe_surviving_ref") == ["007", "007", "", ""]
    reasons = ["exact match", "fuzzy match", "marked not to be mailed", "on suppression list opt-outs"]
    assert done.column("dropped", "dedupe_reason") == reasons


def test_the_summary_has_counts_settings_and_roles(job):
    summary = job(LIST, OPT_OUTS, settings={"tightness": "loose"}).summary
    counts = {"rows": 6, "unique": 1, "select": 1, "drop": 2, "suppressed": 1, "excluded": 1, "cleaned": 2}
    counts |= {"groups": 1, "pairs": 2, "large_groups": 0, "uncompared": 0, "bad_rows": 0}
    assert {name: summary[name] for name in counts} == counts
    assert summary["settings"]["tightness"] == "loose"
    assert summary["columns"]["a"]["Name"] == "full_name"
    assert summary["lists"][1]["hits"] == 1


def test_the_chosen_files_are_written_and_always_cleaned_and_the_summary(job):
    written = {path.name for path in job(LIST, files=["pairs"]).out.iterdir()}
    assert written == {"pairs.csv", "cleaned.csv", "summary.json"}


def test_a_further_level_adds_its_groups(job):
    family = job(LIST, settings={"levels": ["individual", "family"]}).column("marked", "dedupe_group_family")
    assert family[:4] == ["1"] * 4
    assert family[5] == ""


def test_workbook_cells_are_text(job):
    sheet = openpyxl.load_workbook(job(LIST, format="xlsx").out / "cleaned.xlsx").active
    assert [(cell.value, cell.data_type) for cell in (sheet["A2"], sheet["E2"])] == [("007", "s"), ("=1+1", "s")]


def test_parquet(job):
    assert pq.read_table(job(LIST, format="parquet").out / "cleaned.parquet")["Ref"].to_pylist() == [
        "007",
        "010",
        "012",
    ]


@pytest.mark.parametrize(("guard", "cell", "count"), [(True, "'=1+1", 1), (False, "=1+1", 0)])
def test_guarding_formulas(job, guard, cell, count):
    done = job(LIST, files=["cleaned"], guard_formulas=guard)
    assert (done.column("cleaned", "Notes")[0], done.summary["guarded_cells"]) == (cell, count)


def test_files_that_share_rows_each_have_their_own_mark_and_guards(job):
    done = job(LIST.replace("St              | CT23 6RF |", "St | CT23 6RF | =Zoë"))
    marked = {path.stem: path.read_bytes().startswith(BOM_UTF8) for path in done.out.glob("*.csv")}
    assert marked == {"marked": True, "cleaned": False, "dropped": True}
    guarded = {stem: [cell for cell in done.column(stem, "Notes") if cell] for stem in marked}
    assert guarded == {"marked": ["'=1+1", "'=Zoë"], "cleaned": ["'=1+1"], "dropped": ["'=Zoë"]}
    assert done.summary["guarded_cells"] == 4


def test_the_inputs_own_layout(job):
    done = job(LIST.partition("\n007")[2].partition("\n")[2], files=["cleaned"])
    assert len(done.lines("cleaned")) == 4
    assert done.export(own_layout=True).lines("cleaned")[0][:2] == ["008", "Ms Edda Voss"]


def test_normalised_holds_the_parsed_fields(job):
    done = job(LIST, OPT_OUTS, files=["normalised"])
    assert done.column("normalised", "Ref") == ["007", "008", "009", "010", "011", "012"]
    assert done.column("normalised", "dedupe_Street")[2].upper() == "HIGH STREET"


def test_large_groups_and_their_uncompared_rows(job):
    done = job(CROWD, settings=SKIPPING, files=["large_groups", "uncompared"])
    assert done.lines("large_groups") == [
        ["key", "value", "rows", "pairs", "action", "level"],
        ["Surname", "SMITH", "5", "10", "skip", "individual"],
    ]
    assert done.column("uncompared", "dedupe_ref") == ["1", "2", "3", "4", "5"]
    assert (done.summary["large_groups"], done.summary["uncompared"]) == (1, 5)


@pytest.mark.parametrize("form", ["csv", "xlsx", "parquet"])
def test_every_file_of_a_list_with_no_rows(job, form):
    options = ["component_scores", "compare_results", "all_exact_matches", "highest_scores", "duplicates_count"]
    options += ["fill_blanks", "salutations", "list_count"]
    done = job("Name | Address | Postcode", files=[*TABLES, "report"], format=form, **dict.fromkeys(options, True))
    assert done.summary["files"] == dict.fromkeys(TABLES, 0)


def test_a_marked_file_can_be_deduped_again(job):
    done = job("Name | Address | Postcode | dedupe_status\nOmar Tull | 1 Ash Lane, York | YO1 7HH | drop")
    assert done.column("marked", "dedupe_status") == ["unique"]
    assert done.column("marked", "earlier_dedupe_status") == ["drop"]


def test_the_reviewers_marks_are_what_is_written(job):
    done = job(LIST, files=["cleaned", "dropped", "pairs"])
    marks = replace(done.result.marks, **{name: np.copy(cells) for name, cells in vars(done.result.marks).items()})
    for row, status in (2, Status.UNIQUE), (3, Status.DROP):
        marks.group[row], marks.status[row], marks.reason[row] = NO_GROUP, status, Reason.REVIEWER
        marks.score[row], marks.cause[row] = NO_SCORE, NO_ROW
    done.export(marks)
    assert done.column("cleaned", "Ref") == ["007", "009", "012"]
    assert done.column("dropped", "dedupe_surviving_ref") == ["007", "", ""]
    assert done.column("pairs", "ref_b") == ["008"]


def test_a_cancelled_export_leaves_the_last_one_whole(job):
    done = job(LIST)
    (done.out / "marked.csv").write_text("as it was")
    progress = Progress(lambda stage, share: progress.cancel() if share > 0.5 else None)
    with pytest.raises(Cancelled):
        done.export(progress=progress)
    assert (done.out / "marked.csv").read_text() == "as it was"
    assert len(list(done.out.iterdir())) == 4

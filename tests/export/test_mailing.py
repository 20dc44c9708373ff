import json

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench
from workbench.cli import main
from workbench.core.errors import InputError, SettingError
from workbench.core.user_folders import layouts_path
from workbench.export.job import FinishedJob
from workbench.export.mailing import layouts
from workbench.export.mailing.counts import counts_of, notices_of
from workbench.export.mailing.mailshot import Mailshot
from workbench.export.mailing.records import mailing_records
from workbench.settings.editing import from_plain

HOUSE = """
Ref | Name | Company | Address | Town | Postcode | Total
1 | Mr Omar Tull | | 1 Ash Lane (no calls) | York | YO1 7HH | £120.00
2 | Mr Omar Tull | | 1 Ash Lane | York | YO1 7HH | £5.00
3 | Ms Edda Voss | | 3 Weir Close | Bath | ba26pl | £50.00
4 | | NORLAND FREIGHT LTD | 200 Long Acre Industrial Estate | Ely | CB7 4AA | £9.00
5 | Mr Leon Garbutt | | 19 Station Road | Hexham | | £70.00
6 | Katrin Vogler | | Hauptstraße 12, 79098 Freiburg | Germany | | £60.00
7 | Test Test | | 5 Mill Road | Leeds | LS6 1AA | £1.00
8 | Mrs Ivy Test | | | | | £80.00
"""
COLD = """
Name | Address | Postcode
MS EDDA VOSS | 3 WEIR CLOSE, BATH | BA2 6PL
MR IAN DACRE | 8 TANYARD LANE, LUDLOW | SY8 1QD
"""
SEEDS = "Name | Address | Postcode\nMrs Nora Pickard | 46 Cedar Avenue, Ipswich | IP3 8LT", {"role": "seed"}
CELLS = [{"code": "A/1", "share": 1}, {"code": "a:1", "share": 1}]


def mail(job, *lists, more=None, **mailing):
    return job(*(lists or [HOUSE]), files=["mailing", "report"], settings={"mailing": mailing, **(more or {})})


def columns(*values, width=0):
    return [{"heading": f"C{number}", "value": value, "width": width} for number, value in enumerate(values, 1)]


@pytest.fixture(scope="module")
def done(job):
    more = {"output.client": "<b>Hope & Co</b>", "output.job_name": "Spring 27"}
    return mail(job, HOUSE, COLD, SEEDS, cells=CELLS, more=more)


@pytest.fixture(scope="module")
def records(done):
    return mailing_records(FinishedJob(done.lists, done.batch, done.result, done.result.marks, done.settings))


def shot(records, **mailing):
    return Mailshot(records, from_plain({"mailing": mailing}).mailing)


def refs(file):
    return [f"{proof.list_name}{proof.ref}" for proof in map(file.proof, range(len(file)))]


def test_each_row_goes_to_one_file(done):
    assert done.column("mailing", "Line1") == [
        *("1 Ash Lane", "3 Weir Close", "200 Long Acre Industrial Estate", "19 Station Road", "8 Tanyard Lane"),
        *["46 Cedar Avenue"] * 2,
    ]
    assert done.column("overseas", "Line3") == ["GERMANY"]
    assert done.column("unmailable", "Ref") == ["7", "8"]
    assert done.column("unmailable", "Reason") == ["junk", "no address"]
    assert done.column("unmailable", "Typed") == ["Test Test, 5 Mill Road, Leeds, LS6 1AA", "Mrs Ivy Test"]


def test_the_summary_and_report_count_from_rows_in_to_pieces_out(done):
    summary, report = done.summary, (done.out / "report.html").read_text("utf-8")
    names = "cleaned", "mailing", "overseas", "unmailable", "unselected", "seed_copies", "pieces"
    assert [summary[name] for name in names] == [9, 6, 1, 2, 0, 1, 7]
    assert [sum(one[name] for one in summary["lists"]) for name in names] == [9, 6, 1, 2, 0, 1, 7]
    assert [(one["duplicates_within"], one["duplicates_between"]) for one in summary["lists"]] == [
        (1, 0),
        (0, 1),
        (0, 0),
    ]
    assert summary["cells"] == {"A/1": 4, "a:1": 3}
    for text in "&lt;b&gt;Hope &amp; Co", "Spring 27", "From rows in to pieces out", "no address 1, junk 1", "A/1":
        assert text in report
    assert "Tull" not in report


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    quantity=st.none() | st.integers(1, 7),
    pick=st.sampled_from(["random", "nth", "first"]),
    shares=st.lists(st.floats(0.01, 100), max_size=4),
    where=st.sampled_from([None, "Total >= 50", "List == 'b'", "not IsNew"]),
    strict=st.booleans(),
)
def test_the_counts_balance(records, quantity, pick, shares, where, strict):
    cells = [{"code": str(number), "share": share} for number, share in enumerate(shares)]
    chosen = {name: value for name, value in (("quantity", quantity), ("where", where)) if value}
    mailshot = shot(records, pick=pick, cells=cells, require_postcode=strict, **chosen)
    counts = counts_of(mailshot)
    assert counts.cleaned == counts.mailing + len(mailshot.overseas) + len(mailshot.unmailable) + counts.unselected == 9
    assert len(mailshot.mailing) == counts.pieces == counts.mailing + max(len(cells) - 1, 0)
    assert counts.seeds == 1 and counts.mailing - 1 <= (quantity or 5)
    for share, pieces in zip(shares, counts.cells.values(), strict=True):
        assert abs(pieces - 1 - (counts.mailing - 1) * share / sum(shares)) < 1


def test_selection_and_order(records):
    assert refs(shot(records, quantity=2, pick="first").mailing) == ["a1", "a3", "c1"]
    assert refs(shot(records, quantity=2, pick="nth").mailing) == ["a1", "a4", "c1"]
    assert set(refs(shot(records, quantity=2).mailing)) < set(refs(shot(records, quantity=3).mailing))
    assert refs(shot(records, where="Total >= 50", sort_by=["Total"]).mailing) == ["c1", "a3", "a5", "a1"]
    by_cell = shot(records, cells=[{"code": code, "share": 1} for code in "BA"], sort_by=["Cell", "Ref"]).mailing
    assert refs(by_cell) == ["c1", "a3", "a5", "a1", "c1", "b2", "a4"]
    assert refs(shot(records, require_postcode=True).unmailable) == ["a5", "a7", "a8"]


def test_notices(records):
    notices = " ".join(notices_of(shot(records, quantity=50, where="IsNew", columns=columns("Line1"))))
    assert "only 5 can be taken" in notices and "no previous edition" in notices and "1 address line" in notices


def test_the_preview_steps_through_the_longest_and_a_sample(records):
    file = shot(records, columns=columns("Ref")).mailing
    assert file.proof(file.longest(1)[0]).lines == ["200 Long Acre Industrial Estate", "ELY", "CB7 4AA"]
    assert len(set(file.sample(3))) == 3
    assert file.take(file.sample(99)[:1]).columns()[0][1].to_pylist() == ["1"]


def test_merged_and_normalised_values_reach_the_file_and_stay_text(job):
    rule = {"type": "replace", "source": "Town", "target": "Town", "find": "York", "replacement": "Selby"}
    more = {"merge.columns": {"Total": "sum"}, "normalise.rules": [rule]}
    done = mail(job, columns=columns("Total", "Line2", "'=1+' + Ref"), more=more)
    assert done.lines("mailing")[1] == ["£125.00", "SELBY", "'=1+1"]


def test_files_of_cells_have_safe_names_and_give_way_to_the_next_export(job):
    done = mail(job, cells=CELLS, file_per_cell=True)
    assert done.column("mailing_A_1", "Ref") == ["1", "4"] and done.column("mailing_a_1_2", "Ref") == ["3", "5"]
    done.settings = from_plain({})
    assert not list(done.export().out.glob("mailing*"))


def test_fixed_width_wraps_lines_and_lists_them(job):
    done = mail(job, columns=columns("Ref", "Line1", "Line2", "Line3", "Line4", width=20), fixed_width=True)
    lines = (done.out / "mailing.txt").read_text("utf-8").splitlines()
    assert {len(line) for line in lines} == {100}
    assert lines[2][20:80].split() == ["200", "Long", "Acre", "Industrial", "Estate", "ELY"]
    assert done.lines("long_lines")[1][3:] == ["200 Long Acre Industrial Estate", "31", "20", "made to fit"]


def test_a_value_wider_than_its_column_is_listed_or_refused_and_never_cut(job):
    done = mail(job, columns=columns("Addressee", width=15))
    assert done.column("long_lines", "Outcome") == ["too long"] and len(done.column("mailing", "C1")[2]) == 19
    with pytest.raises(SettingError, match=r"C1 is 15 wide.* ref 4 in a, needs 19"):
        mail(job, columns=columns("Addressee", width=15), fixed_width=True)


def test_a_list_with_no_rows(job):
    assert mail(job, "Name | Address", cells=CELLS, sort_by=["Line1"], max_line_length=9).summary["pieces"] == 0


@pytest.mark.parametrize(
    ("mailing", "message"),
    [
        ({"cells": [{"code": "A", "share": 0}]}, "share of A is 0"),
        ({"cells": [{"code": "A", "share": -5}]}, "must be above 0"),
        ({"cells": [{"code": "A", "share": 1}, {"code": "a", "share": 1}]}, "two cells have the code a"),
        ({"columns": []}, "at least one column"),
        ({"columns": columns("Ref +")}, "ends too soon"),
        ({"fixed_width": True}, "needs a width for Ref"),
        ({"where": "Cell == 'A'"}, "cannot test Cell"),
    ],
)
def test_senseless_settings_are_refused(mailing, message):
    with pytest.raises(SettingError, match=message):
        from_plain({"mailing": mailing})


def test_a_missing_column_is_refused_before_the_run(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("workbench.project.running.run", None)
    (tmp_path / "a.csv").write_text("Name,Address,Total\nAnn Lowe,1 Ash Lane,5\n")
    sets = ["--set", 'output.files=["mailing"]', "--set", 'mailing.sort_by=["Totl"]']
    assert main(["run", str(tmp_path / "a.csv"), "--out", str(tmp_path / "out"), *sets]) == 2
    assert "mailing.sort_by: No list has a field or column Totl. Did you mean Total?" in capsys.readouterr().err


def test_python_returns_the_tables():
    rows = [["Mr Omar Tull", "1 ASH LANE, YORK", "YO17HH"]] * 2 + [["Ms Edda Voss", "", ""]]
    frame = pd.DataFrame(rows, columns=["Name", "Address", "Postcode"], index=[*"xyz"])
    result = workbench.dedupe(frame, {"output.files": ["mailing"]})
    assert result.mailing.loc["x", "Line1":"Line4"].tolist() == ["1 Ash Lane", "YORK", "YO1 7HH", ""]
    assert result.unmailable["Reason"].to_dict() == {"z": "no address"}
    assert result.overseas.empty and result.id_map[["ref", "surviving_ref"]].to_numpy().tolist() == [["2", "1"]]


def test_layouts_are_saved_by_name_and_a_later_format_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("DEDUPE_WORKBENCH_HOME", str(tmp_path))
    saved = from_plain({"mailing": {"columns": columns("Ref", width=9), "fixed_width": True, "quantity": 5}}).mailing
    layouts.save_layout("Acme Print", saved)
    loaded = layouts.with_layout(from_plain({"mailing.quantity": 7}).mailing, "acme print")
    assert (loaded.columns, loaded.fixed_width, loaded.quantity) == (saved.columns, True, 7)
    with pytest.raises(InputError, match="Did you mean Acme Print"):
        layouts.with_layout(saved, "Acme Prnt")
    layouts.delete_layout("ACME PRINT")
    assert layouts.layout_names() == []
    layouts_path().with_name("printers.json").write_text(json.dumps({"format": layouts.FORMAT + 1}))
    with pytest.raises(InputError, match="later version"):
        layouts.save_layout("Other", saved)

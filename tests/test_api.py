import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import workbench
from workbench.cli import main
from workbench.project.sources.sample import sample_settings


@pytest.fixture
def frame():
    return pd.DataFrame(
        {
            "Name": ["Rory Pell", "R Pell", "Mrs Ada Pell", None],
            "Address": pd.Categorical(["12 Elm Street, Cambridge, MA", *["12 Elm St"] * 2, "7 Oak Lane"]),
            "ZIP": [2139.0, 2139.0, 2139.0, np.nan],
            "Gifts": pd.array([None, 3, 1, 2], "Int8"),
            "Joined": pd.to_datetime(["2020-01-02", None, None, "2021-03-04"], utc=True),
            "Mixed": [1, "two", 3.0, {"four": 4}],
            "Month": pd.period_range("2020-01", periods=4, freq="M"),
            "Band": pd.cut([1, 2, 3, 4], 2),
            "Weight": np.float16([1, 2, np.nan, 0.5]),
            7: [True, False, True, False],
        },
        index=pd.MultiIndex.from_tuples([("x", 1), ("x", 1), ("y", 2), ("a", 0)]),
    )


def test_any_dtypes_and_index_come_back_as_they_were(frame):
    before = frame.copy()
    result = workbench.dedupe(frame)
    assert result.marked["dedupe_status"].tolist() == ["select", "drop", "unique", "unique"]
    assert result.marked["dedupe_group"].isna().tolist() == [False, False, True, True]
    pd.testing.assert_frame_equal(result.marked[list(frame)], before)
    pd.testing.assert_frame_equal(result.cleaned, before.iloc[[0, 2, 3]])
    pd.testing.assert_frame_equal(frame, before)
    assert result.summary["drop"] == 1


@pytest.mark.parametrize("settings", [{"output.fill_blanks": True}, {"output": {"fill_blanks": True}}])
def test_settings_are_nested_or_dotted_and_filling_keeps_the_dtype(frame, settings):
    gifts = workbench.dedupe(frame, settings).cleaned["Gifts"]
    assert (gifts.tolist(), gifts.dtype) == ([3, 1, 2], "Int8")


def test_roles_and_a_suppression_file(tmp_path):
    frame = pd.DataFrame({"a": ["Mr Alec and Mrs Wyn Rudge"], "b": ["3 Weir Close, Bath"], "c": ["BA2 6PL"]}).astype(
        "category"
    )
    (tmp_path / "died.csv").write_text('Name,Address,Postcode\nMr Alec Rudge,"3 Weir Close, Bath",BA2 6PL\n')
    own = {"columns": {"a": "full_name", "b": "address", "c": "postcode"}}
    result = workbench.dedupe(frame, {"sources": [{"path": tmp_path / "died.csv", "role": "suppress"}, own]})
    assert result.cleaned["a"].tolist() == ["Mrs Wyn Rudge"]
    assert result.marked["a"].tolist() == ["Mr Alec and Mrs Wyn Rudge"]


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"tightnes": "loose"}, "tightness"),
        ({"sources": [{}, {"path": "b.csv"}]}, "suppression"),
        ({"sources": 1}, "list"),
    ],
)
def test_bad_settings(frame, settings, words):
    with pytest.raises(workbench.InputError, match=words):
        workbench.dedupe(frame, settings)


def test_a_frame_with_no_rows_and_one_with_no_columns(frame):
    assert workbench.dedupe(frame.iloc[:0]).summary["rows"] == 0
    with pytest.raises(workbench.InputError):
        workbench.dedupe(pd.DataFrame())


def test_it_agrees_with_the_command_line(tmp_path):
    path = sample_settings().sources[0].path
    assert main(["run", path, "--out", str(tmp_path)]) == 0
    written = pd.read_csv(tmp_path / "marked.csv", dtype={"dedupe_group": "Int64"})
    marked = workbench.dedupe(pd.read_csv(path)).marked
    for column in "dedupe_group", "dedupe_status":
        assert marked[column].tolist() == written[column].tolist()


def test_importing_the_package_loads_no_large_library():
    script = "import sys, workbench.cli; print({'pandas', 'pyarrow', 'PySide6'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


def test_settings_may_be_a_job_file_or_hold_numpy_numbers(frame, tmp_path):
    (tmp_path / "job.toml").write_text("rules.individual.minimum_score = 999")
    for settings in tmp_path / "job.toml", {"rules.individual.minimum_score": np.int64(999)}:
        assert workbench.dedupe(frame, settings).summary["drop"] == 0

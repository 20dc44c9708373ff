from datetime import date, datetime
from decimal import Decimal

import dbfread
import pyarrow as pa
import pytest
from pyarrow import parquet

from tests.files.lists import load, notes, rows, write
from workbench.core.errors import InputError
from workbench.files.grid import ReadAs


def dbase(folder, encoding="cp1252"):
    table = pa.table({"NAME": ["Zoë Tull", "Al Tull"], "GIFT": ["12.50", "3.00"], "DOB": ["19800609", ""]})
    path = write(folder, table, ReadAs("dbf", encoding=encoding))
    data = bytearray(path.read_bytes())
    data[75], data[107] = ord("N"), ord("D")
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("encoding", ["cp1252", "cp850", "utf-8"])
def test_dbase_values_keep_their_digits(tmp_path, encoding):
    assert rows(load(dbase(tmp_path, encoding))) == [["Zoë Tull", "12.50", "1980-06-09"], ["Al Tull", "3.00", ""]]


def test_a_deleted_dbase_record_is_listed(tmp_path):
    path = dbase(tmp_path)
    path.write_bytes(path.read_bytes().replace(b" Zo", b"*Zo"))
    loaded = load(path)
    assert (len(rows(loaded)), notes(loaded.skipped_rows)) == (1, {1: "marked as deleted"})


def test_a_dbase_file_cut_short_is_refused(tmp_path):
    path = dbase(tmp_path)
    path.write_bytes(path.read_bytes()[:-10])
    with pytest.raises(InputError, match="should have 2 records"):
        load(path)


def test_long_headings_get_distinct_dbase_names(tmp_path):
    path = write(tmp_path, pa.table({"dedupe_group": ["1"], "dedupe_group_family": ["2"]}), ReadAs("dbf"))
    assert list(dbfread.DBF(path)) == [{"dedupe_gro": "1", "dedupe_gr2": "2"}]


def test_parquet_values_of_any_type_read_as_text(tmp_path):
    columns = {
        "Name": pa.array(["Al Tull", None]).dictionary_encode(),
        "Phone": [447700900123.0, float("nan")],
        "Gift": [Decimal("12.50"), None],
        "DOB": [date(1980, 6, 9), None],
        "Seen": [datetime(2024, 1, 31), datetime(2024, 1, 31, 9, 30)],
        "Tags": [["a"], None],
        "__index_level_0__": [5, 9],
    }
    parquet.write_table(pa.table(columns), tmp_path / "a.parquet")
    assert rows(load(tmp_path / "a.parquet")) == [
        ["Al Tull", "447700900123", "12.50", "1980-06-09", "2024-01-31", "['a']"],
        ["", "", "", "", "2024-01-31 09:30:00", ""],
    ]

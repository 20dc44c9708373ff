import struct
from contextlib import closing
from datetime import date, datetime
from decimal import Decimal

import dbf
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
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
    with dbf.Table(str(path)) as table:
        assert (table.field_names, tuple(table[0])) == (["DEDUPE_GRO", "DEDUPE_GR2"], ("1", "2"))


def written_by_another_program(path, kind, fields, *records):
    with closing(dbf.Table(str(path), fields, dbf_type=kind, codepage="cp1252").open(dbf.READ_WRITE)) as table:
        for record in records:
            table.append(record)
    return path


def with_memos(folder, kind):
    records = ("Al Tull", "Gave £5. " * 99), ("Bo Tull", "")
    path = written_by_another_program(folder / "list.dbf", kind, "name C(9); notes M", *records)
    return path, next(folder.glob("list.??t")), [list(record) for record in records]


@pytest.mark.parametrize("kind", ["db3", "fp", "vfp"])
def test_memos_are_read_from_beside_the_table_and_nothing_is_written(tmp_path, kind):
    path, memos, records = with_memos(tmp_path, kind)
    path = path.rename(tmp_path / "list [1].dbf")
    memos.rename(tmp_path / f"LIST [1]{memos.suffix.upper()}")
    before = {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in tmp_path.iterdir()}
    assert rows(load(path)) == records
    assert before == {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in tmp_path.iterdir()}


def test_a_dbase_4_memo_ends_at_its_length(tmp_path):
    path, memos, _ = with_memos(tmp_path, "db3")
    path.write_bytes(b"\x8b" + path.read_bytes()[1:])
    memos.write_bytes(bytes(512) + (b"\xff\xff\x08\0" + struct.pack("<I", 12) + b"Gave more").ljust(2048, b"\x1a"))
    assert rows(load(path))[0] == ["Al Tull", "Gave"]


@pytest.mark.parametrize("kind", ["db3", "vfp"])
def test_a_memo_file_that_is_short_or_missing_is_named_as_the_cause(tmp_path, kind):
    path, memos, _ = with_memos(tmp_path, kind)
    memos.write_bytes(memos.read_bytes()[:100])
    with pytest.raises(InputError, match="memo file that is cut short"):
        load(path)
    memos.unlink()
    with pytest.raises(InputError, match="needs its memo file"):
        load(path)


def test_foxpro_numbers_and_times_read_as_text(tmp_path):
    record = "Al Tull", -7, Decimal("12.5"), 0.25, datetime(2024, 1, 31, 9, 30), True
    path = written_by_another_program(tmp_path / "a.dbf", "vfp", "name C(9); a I; b Y; c B; d T; e L", record, ("Bo",))
    first, second = rows(load(path))
    assert first == ["Al Tull", "-7", "12.5", "0.25", "2024-01-31 09:30:00", "T"] and second[4] == ""


@pytest.mark.parametrize(("place", "byte", "cause"), [(48, 200, "do not fit its header"), (75, 90, "unknown type 'Z'")])
def test_a_damaged_dbase_header_is_explained(tmp_path, place, byte, cause):
    path = dbase(tmp_path)
    data = bytearray(path.read_bytes())
    data[place] = byte
    path.write_bytes(data)
    with pytest.raises(InputError, match=cause):
        load(path)


@given(st.integers(0, 170), st.integers(0, 255))
def test_any_damage_to_a_dbase_file_gives_rows_or_a_message_that_names_it(tmp_path_factory, place, byte):
    path = dbase(tmp_path_factory.mktemp("damaged"))
    data = bytearray(path.read_bytes())
    data[place] = byte
    path.write_bytes(data)
    try:
        assert all(isinstance(cell, str) for row in rows(load(path)) for cell in row)
    except InputError as problem:
        assert path.name in str(problem)


def by_hand(folder, version, fields, records, language=0):
    header = struct.pack(
        "<4BIHH17xB2x", version, 99, 1, 1, len(records), 33 + len(fields), len(records[0]) + 1, language
    )
    (folder / "a.dbf").write_bytes(header + fields + b"\r" + b"".join(b" " + record for record in records))
    return folder / "a.dbf"


def field(name, letter, width, flags=0):
    return struct.pack("<11sc4xBxB13x", name, letter, width, flags)


def test_foxpro_nulls_are_blank_and_varchars_lose_their_padding(tmp_path):
    fields = field(b"NAME", b"V", 7, 2) + field(b"GIFTS", b"I", 4, 2) + field(b"_NullFlags", b"0", 1, 5)
    records = [b"Al Tull\7\0\0\0\0", b"Jo????\2\0\0\0\0\5", b"old one\0\0\0\0\2"]
    loaded = load(by_hand(tmp_path, 0x32, fields, records))
    assert (loaded.headings, rows(loaded)) == (("NAME", "GIFTS"), [["Al Tull", "7"], ["Jo", ""], ["", "0"]])


def test_dbase_7_has_long_names_and_numbers_of_its_own(tmp_path):
    kinds = (b"Supporter Name", b"C", 4), (b"Id", b"+", 4), (b"Gift", b"O", 8), (b"Seen", b"@", 8)
    fields = b"DB850US0".ljust(36, b"\0") + b"".join(struct.pack("<32scB14x", *kind) for kind in kinds)
    seen = struct.pack(">d", (date(2024, 1, 31).toordinal() * 24 + 9) * 3_600_000)
    loaded = load(
        by_hand(tmp_path, 4, fields, ["Zoë ".encode("cp850") + b"\x80\0\0\7" + struct.pack(">d", -2.5) + seen])
    )
    assert (loaded.headings[0], rows(loaded)) == ("Supporter Name", [["Zoë", "7", "2.5", "2024-01-31 09:00:00"]])


@pytest.mark.parametrize(("stated", "encoding"), [("ANSI 1250", "cp1250"), ("88592", "iso8859-2"), ("UTF-8", "utf-8")])
def test_a_code_page_file_overrules_the_header(tmp_path, stated, encoding):
    (tmp_path / "a.CPG").write_text(f"{stated}\n")
    path = by_hand(tmp_path, 3, field(b"NAME", b"C", 9), ["Kuboń".encode(encoding).ljust(9)], language=3)
    assert rows(load(path)) == [["Kuboń"]]


def test_memos_count_in_recognising_the_encoding(tmp_path):
    path, _, records = with_memos(tmp_path, "db3")
    data = path.read_bytes()
    path.write_bytes(data[:29] + b"\0" + data[30:])
    loaded = load(path)
    assert (loaded.read_as.encoding, rows(loaded)) == ("cp1252", records)


def test_parquet_text_that_is_not_utf8_is_refused_by_its_place(tmp_path):
    towns = pa.array([b"Bath", None, b"Montr\xe9al"]).view(pa.string())
    parquet.write_table(pa.table({"Town": towns}), tmp_path / "a.parquet")
    with pytest.raises(InputError, match='not UTF-8 in row 3 of column "Town"'):
        load(tmp_path / "a.parquet")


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

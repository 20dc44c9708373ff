import gzip

import pytest

from tests.files.exports import zipped
from tests.files.lists import HEADINGS, PEOPLE, csv_text, load_text, rows
from tests.files.test_dbf_and_parquet import with_memos
from tests.files.test_workbooks import workbook
from workbench.core.errors import InputError
from workbench.files import limits
from workbench.files.limits import SheetProblem
from workbench.files.reading import first_lines

NORTH, SOUTH = csv_text([HEADINGS, *PEOPLE[:2]]), csv_text([HEADINGS, *PEOPLE[2:]])


def test_the_one_list_is_found_among_clutter(tmp_path):
    clutter = dict.fromkeys(["__MACOSX/a/._north.csv", "README.txt", "logo.png", "a/.DS_Store"], "x")
    loaded = load_text(tmp_path, zipped({"a/north.csv": NORTH} | clutter))
    assert (rows(loaded), loaded.read_as.sheets) == (PEOPLE[:2], ())
    assert first_lines(loaded.mailing.source.path, "utf-8") == NORTH.splitlines()


def test_several_lists_are_named_and_one_can_be_chosen(tmp_path):
    content = zipped({"a/south.csv": SOUTH, "north.csv": NORTH})
    with pytest.raises(SheetProblem, match=r'several lists: "a/south.csv", "north.csv".*sources\.N\.sheet') as asked:
        load_text(tmp_path, content)
    loaded = load_text(tmp_path, content, sheet="South.csv")
    assert (rows(loaded), loaded.read_as.sheet, loaded.read_as.sheets) == (
        PEOPLE[2:],
        "a/south.csv",
        asked.value.sheets,
    )
    with pytest.raises(SheetProblem, match=r"Did you mean north\.csv"):
        load_text(tmp_path, content, sheet="nort.csv")


def test_a_sheet_of_a_packed_workbook_can_be_chosen(tmp_path):
    book = workbook(tmp_path / "a.xlsx", North=[HEADINGS, *PEOPLE[:2]], South=[HEADINGS, *PEOPLE[2:]]).read_bytes()
    assert rows(load_text(tmp_path, gzip.compress(book), sheet="South")) == PEOPLE[2:]
    content = zipped({"a.xlsx": book, "b.csv": NORTH})
    with pytest.raises(SheetProblem, match=r'holds "a.xlsx", which has several sheets') as asked:
        load_text(tmp_path, content, sheet="a.xlsx")
    assert asked.value.sheets == ("a.xlsx/North", "a.xlsx/South", "b.csv")
    assert rows(load_text(tmp_path, content, sheet="a.xlsx/South")) == PEOPLE[2:]


def test_a_packed_table_finds_its_memos(tmp_path):
    path, memos, records = with_memos(tmp_path, "db3")
    assert rows(load_text(tmp_path, zipped({"a/b.dbf": path.read_bytes(), "a/B.DBT": memos.read_bytes()}))) == records


def test_gzip_in_several_parts_is_read_whole(tmp_path):
    assert rows(load_text(tmp_path, gzip.compress(NORTH.encode()) + gzip.compress(SOUTH.encode()))) == PEOPLE


LARGE = b"Al Tull\n" * 20_000
REFUSED = {
    "large zip": (zipped({"a.csv": LARGE}), "unpacks to more"),
    "large gzip": (gzip.compress(LARGE), "unpacks to more"),
    "large gzip that ends small": (gzip.compress(LARGE) + gzip.compress(b"x"), "unpacks to more"),
    "cut short": (gzip.compress(NORTH.encode())[:-20], "damaged or incomplete archive"),
    "no list": (zipped({"README": "x"}), "no list in it"),
    "empty list": (zipped({"a.csv": ""}), 'holds "a.csv", which is empty'),
    "nested": (zipped({"a.zip": zipped({"a.csv": NORTH})}), "archive within another"),
    "nested gzip": (gzip.compress(gzip.compress(NORTH.encode())), "archive within another"),
    "a letter": (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "a document"),
    "password": (zipped({"a.csv": NORTH}).replace(b"\x14\0\0\0\x08\0", b"\x14\0\1\0\x08\0"), "password"),
}


@pytest.mark.parametrize(("content", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_the_archive_and_the_cause(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100_000)
    with pytest.raises(InputError, match=rf"^list\.csv .*{cause}"):
        load_text(tmp_path, content)

import gc
import re
from datetime import date
from zipfile import ZipFile

import openpyxl
import pyarrow as pa
import pytest
import xlsxwriter
import xlwt

from tests.files.lists import HEADINGS, PEOPLE, ROLES, load, notes, roles, rows, write
from workbench.core.errors import InputError
from workbench.files.grid import ReadAs
from workbench.files.limits import SheetProblem

TYPED = [
    (2134, "00000"),
    (date(1980, 6, 9), "dd/mm/yyyy"),
    (447700900123, "General"),
    (12.5, "£0.00"),
    (True, "General"),
]
AS_SHOWN = ["02134", "09/06/1980", "447700900123", "£12.50", "TRUE"]
TYPED_HEADINGS = ["ZIP", "DOB", "Phone", "Gift", "Member"]


def workbook(path, hidden=(), **sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, records in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(records):
                sheet.write_row(number, 0, row)
            if name in hidden:
                sheet.hide()
    return path


def rewritten(path, part, change):
    with ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, change(content.decode()) if name == part else content)
    return path


@pytest.mark.parametrize("options", [{}, {"date_1904": True}, {"constant_memory": True}])
def test_xlsx_values_read_as_the_sheet_shows_them(tmp_path, options):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx", options) as book:
        sheet = book.add_worksheet()
        sheet.write_row(2, 1, TYPED_HEADINGS)
        for column, (value, code) in enumerate(TYPED, 1):
            sheet.write(3, column, value, book.add_format({"num_format": code}))
        sheet.write_formula(4, 1, "=1/0", None, "#DIV/0!")
        sheet.write_formula(4, 3, "=40+2", None, 42)
        sheet.write_blank(1_000_000, 16_000, None, book.add_format({"num_format": "0.0"}))
    loaded = load(tmp_path / "a.xlsx")
    assert rows(loaded) == [AS_SHOWN, ["#DIV/0!", "", "42", "", ""]]
    assert (loaded.read_as.header_row, list(loaded.row_numbers)) == (3, [4, 5])


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: re.sub(r' r="\w+"', "", xml),
        lambda xml: re.sub(r"<(/?)(?=[a-z])", r"<\1x:", xml).replace("xmlns=", "xmlns:x="),
        lambda xml: xml.replace("<c ", "\n<c\n"),
    ],
    ids=["no cell addresses", "prefixed tags", "indented"],
)
def test_formats_are_found_however_the_xml_is_written(tmp_path, change):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Name", "ZIP"])
        sheet.write(1, 0, "Al Tull")
        sheet.write(1, 1, 2134, book.add_format({"num_format": "00000"}))
    assert rows(load(rewritten(tmp_path / "a.xlsx", "xl/worksheets/sheet1.xml", change))) == [["Al Tull", "02134"]]


def test_a_formula_saved_without_its_value_is_reported(tmp_path):
    book = openpyxl.Workbook()
    for row in HEADINGS, PEOPLE[0], ["2", '="Al "&"Tull"', "3 Weir Close", "Bath", "BA2 6PL"]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert notes(load(tmp_path / "a.xlsx").bad_rows) == {3: "has a formula that was saved without its value"}


def test_xls_values_read_as_the_sheet_shows_them(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("People")
    for column, (value, code) in enumerate(TYPED):
        sheet.write(0, column, TYPED_HEADINGS[column])
        sheet.write(1, column, value, xlwt.easyxf(num_format_str=code))
    book.save(tmp_path / "a.xls")
    assert rows(load(tmp_path / "a.xls")) == [AS_SHOWN]


def test_a_damaged_xls_is_refused_and_leaves_the_collector_running(tmp_path):
    (tmp_path / "a.xls").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600))
    with pytest.raises(InputError, match="damaged"):
        load(tmp_path / "a.xls")
    assert gc.isenabled()


def test_ods_repeats_are_spelt_out_and_comments_left_behind(tmp_path):
    body = (
        '<table:table-row table:number-rows-repeated="2"><table:table-cell office:value="2134">'
        "<office:annotation><text:p>check</text:p></office:annotation><text:p>02134</text:p></table:table-cell>"
        '<table:table-cell table:number-columns-repeated="2"><text:p>a<text:s text:c="2"/><text:span>b</text:span>'
        '</text:p></table:table-cell><table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
        '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row></table:table>'
    )
    path = write(tmp_path, pa.table({"ZIP": [], "Name": [], "Notes": []}), ReadAs("ods"))
    loaded = load(rewritten(path, "content.xml", lambda xml: xml.replace("</table:table>", body)))
    assert (rows(loaded), loaded.skipped_rows) == ([["02134", "a  b", "a  b"]] * 2, ())


def test_the_one_sheet_of_records_is_found_among_others(tmp_path):
    path = workbook(
        tmp_path / "misnamed.csv",
        hidden=["Old"],
        Cover=[["Donor list"], ["Prepared by", "Jo Bloggs"], ["Date", "2024-01-31"]],
        Empty=[],
        Codes=[["Code", "Meaning"], ["A", "Active"], ["L", "Lapsed"]],
        People=[HEADINGS, *PEOPLE],
        Old=[HEADINGS, PEOPLE[0]],
    )
    loaded = load(path)
    assert (loaded.read_as.sheet, rows(loaded), roles(loaded)) == ("People", PEOPLE, ROLES)


def test_several_sheets_of_records_ask_which(tmp_path):
    path = workbook(tmp_path / "a.xlsx", North=[HEADINGS, *PEOPLE[:2]], South=[HEADINGS, *PEOPLE[2:]])
    with pytest.raises(SheetProblem, match=r'a\.xlsx has several sheets of records: "North", "South"'):
        load(path)
    assert rows(load(path, sheet="south")) == PEOPLE[2:]
    with pytest.raises(InputError, match="Did you mean South"):
        load(path, sheet="Suoth")


def test_a_stray_far_cell_is_refused_before_the_sheet_is_held(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADINGS)
        sheet.write(1_000_000, 1_500, "x")
    with pytest.raises(InputError, match="reaches row 1,000,001 and column 1,501"):
        load(tmp_path / "a.xlsx")


def test_every_cell_is_written_as_text(tmp_path):
    values = ["=1+1", "00417", "12e3", "http://example.org", "<b>x</b>", " padded "]
    sheet = openpyxl.load_workbook(write(tmp_path, pa.table({"=A": values, "n": range(6)}), "xlsx")).active
    assert [cell.value for cell in sheet["A"]] == ["=A", *values]
    assert {(cell.data_type, cell.number_format, cell.hyperlink) for row in sheet for cell in row} == {("s", "@", None)}


@pytest.mark.parametrize(
    ("cells", "cause"), [(pa.repeat("x", 1_048_576), "Excel holds 1,048,576 rows"), (["", "x" * 32_768], "cell A3")]
)
def test_more_than_excel_holds_is_refused_and_leaves_nothing(tmp_path, cells, cause):
    with pytest.raises(InputError, match=cause):
        write(tmp_path / "new", pa.table({"a": cells}), "xlsx")
    assert not list(tmp_path.iterdir())


def test_a_sheets_view_has_a_workbook_view_to_belong_to(tmp_path):
    with ZipFile(write(tmp_path, pa.table({"Name": ["Al Tull"]}), "xlsx")) as book:
        assert b'workbookViewId="0"' in book.read("xl/worksheets/sheet1.xml")
        assert b"<bookViews><workbookView/></bookViews><sheets>" in book.read("xl/workbook.xml")


def test_ods_has_a_paragraph_for_each_line_and_keeps_tabs(tmp_path):
    with ZipFile(write(tmp_path, pa.table({"Notes": ["a\r\nb\tc"]}), ReadAs("ods"))) as book:
        assert b"<text:p>a</text:p><text:p>b&#9;c</text:p>" in book.read("content.xml")


def test_an_ods_format_hides_no_digits(tmp_path):
    path = write(tmp_path, pa.table({"Name": ["Al Tull"], "Gift": ["£26"]}), ReadAs("ods"))
    rewritten(
        path, "content.xml", lambda xml: xml.replace('"string"><text:p>£', '"float" office:value="25.75"><text:p>')
    )
    assert rows(load(path)) == [["Al Tull", "25.75"]]

"""An xlsx sheet's cells, however a program has written their XML."""

import io
import re
from functools import cache
from zipfile import ZipFile

import numpy as np
import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from tests.files.exports import zipped
from tests.files.lists import load
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.formats.workbooks import tags
from workbench.files.formats.workbooks.number_columns import displayed_numbers
from workbench.files.formats.workbooks.number_formats import displayed_text
from workbench.files.formats.workbooks.xlsx import xlsx_sheets
from workbench.files.grid import rows_of

SHEET, STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
PLAIN = [("Name", "ZIP"), ("Zoë Tull", "02134")]


def parts_of(rows, **options):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, options) as book:
        sheet, zeros = book.add_worksheet(), book.add_format({"num_format": "00000"})
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row, zeros)
    with ZipFile(data) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@cache
def plain_parts():
    return parts_of([PLAIN[0], ("Zoë Tull", 2134)])


def changed(part, change):
    return plain_parts() | {part: change(plain_parts()[part].decode())}


def with_cell(cell):
    return changed(SHEET, lambda xml: xml.replace("</row></sheetData>", f"{cell}</row></sheetData>"))


def cells(parts):
    with ZipFile(io.BytesIO(zipped(parts))) as archive:
        return rows_of(xlsx_sheets(archive, Progress())[0].read()[0])


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('<c r="c2"><v>1.5E+3</v></c>', "1500"),
        ("<c t = 'str' s='1' ><v >7</v ></c >", "7"),
        ('<c s="1"><v> 12 </v></c>', "00012"),
        ('<c s="99"><v>12</v></c>', "12"),
        ('<c s="1" t="n"><v>n/a</v></c>', "n/a"),
        ('<c t="s"><v>\n1\n</v></c>', "ZIP"),
        ('<c t="b"><v>false</v></c>', "FALSE"),
        ('<c t="e"><v>#N/A</v></c>', "#N/A"),
        ('<c t="d"><v>1980-06-09T00:00:00Z</v></c>', "1980-06-09"),
        ('<c t="str"><f>IF(A1&lt;2,B1:B2)</f><v xml:space="preserve"> a_x000D_b</v></c>', " a\rb"),
        ('<c t="str"><v>a<!-- <v> -->&#233;&#x20AC;<![CDATA[<c>&amp;]]></v></c>', "aé€<c>&amp;"),
        ('<c t="inlineStr"><v>0</v><is><t> a\r\nb </t></is></c>', "a\nb"),
        (
            '<c t="inlineStr"><is><r><rPr><b/></rPr><t xml:space="preserve">a </t></r><t/><r><t>b</t></r></is></c>',
            "a b",
        ),
        ('<c t="inlineStr"><is><t>山田</t><rPh sb="0" eb="2"><t>ヤマダ</t></rPh></is></c>', "山田"),
    ],
)
def test_each_kind_of_cell_is_read(cell, text):
    assert cells(with_cell(cell)) == [(*PLAIN[0], ""), (*PLAIN[1], text)]


@pytest.mark.parametrize(
    ("part", "change"),
    [
        (STRINGS, lambda xml: xml.replace("UTF-8", "UTF-16").encode("utf-16")),
        (STRINGS, lambda xml: xml.replace("UTF-8", "ISO-8859-1").encode("latin-1")),
        (STRINGS, lambda xml: re.sub(r"<(/?)(?=[a-z])", r"\n<\1x:", xml).replace("xmlns=", "xmlns:x=")),
        (SHEET, lambda xml: re.sub('(<row r="1".*?</row>)(.*</row>)', r"\2\1", xml)),
        (SHEET, lambda xml: xml.replace("</sheetData>", "</sheetData><xdr:row>9</xdr:row><xm:f>A1</xm:f>")),
        ("xl/_rels/workbook.xml.rels", lambda xml: re.sub("<[^<]*(styles|sharedStrings).xml[^>]*>", "", xml)),
    ],
    ids=["UTF-16", "Latin-1", "prefixed", "rows out of order", "like tags after the rows", "parts without links"],
)
def test_the_form_of_the_xml_changes_nothing(part, change):
    assert cells(changed(part, change)) == PLAIN


@pytest.mark.parametrize("rows", ["", "<sheetData/>", '<sheetData><row r="1"><c r="A1" s="1"/></row></sheetData>'])
def test_a_sheet_without_values_is_empty(rows):
    assert cells(changed(SHEET, lambda xml: re.sub("<sheetData>.*</sheetData>", rows, xml))) == []


@pytest.mark.parametrize("inline", [False, True])
def test_cells_are_whole_wherever_the_xml_is_cut_into_pieces(monkeypatch, inline):
    texts = ["<row ", "</sst>", "sheetData/>", ' r="A1" ', "<!--", "]]>", "a:b=c", "é😀", "_x0041_", "a\r\nb", "&amp;"]
    parts = parts_of([(text, number) for number, text in enumerate(texts)], constant_memory=inline)
    parts[SHEET] = re.sub(rb' r="\w+"(?=[^<]*>)', b"", parts[SHEET]).replace(b"</row>", b"</row><!-- <row> -->")
    for size in 60, 61, 97, 1000:
        monkeypatch.setattr(tags, "_BYTES_AT_ONCE", size)
        assert cells(parts) == [(text, f"{number:05}") for number, text in enumerate(texts)]


@pytest.mark.parametrize(
    "parts",
    [
        lambda: changed(SHEET, lambda xml: xml[: xml.index('<row r="2"')]),
        lambda: changed(STRINGS, lambda xml: xml[:-8]),
        lambda: changed(STRINGS, lambda xml: xml.encode("latin-1")),
        lambda: changed(
            STRINGS, lambda xml: xml.replace("<sst", '<!DOCTYPE sst [<!ENTITY a "">]><sst').replace("ë", "&a;")
        ),
        lambda: {name: content for name, content in plain_parts().items() if name != SHEET},
        lambda: with_cell('<c t="s"><v>3</v></c>'),
        lambda: with_cell('<c t="s"><v>x</v></c>'),
        lambda: with_cell('<c r="C"><v>1</v></c>'),
        lambda: with_cell('<c t="str"><v>Al <al@example.org></v></c>'),
    ],
)
def test_damage_is_refused_and_never_read_in_part(tmp_path, parts):
    (tmp_path / "a.xlsx").write_bytes(zipped(parts()))
    with pytest.raises(InputError, match=r"a\.xlsx is a damaged or incomplete workbook"):
        load(tmp_path / "a.xlsx")


def test_a_shared_string_counts_towards_the_limit_each_time_it_is_used(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 50_000)
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        cells(parts_of([["x" * 1000]] * 51))


DECIMALS = st.builds(lambda digits, places: digits / 10**places, st.integers(-(10**16), 10**16), st.integers(0, 18))
CODES = [
    *("General", "@", "00000", "0.00", "#.##", "0.0%", "0.00E+00", "#,##0,", r"\0General", '"A1-"000', ";;;", "d/m/yy"),
    *('"£"#,##0.00;[Red](#,##0.00);"-"', r"[<=9999999]###\-####;\(###\)\ ###\-####", '"Yes";"Yes";"No"'),
]


@given(st.lists(DECIMALS | st.floats(allow_nan=False), max_size=12))
def test_numbers_in_a_column_read_as_each_does_alone(numbers):
    for code in CODES:
        together = displayed_numbers(np.array(numbers, float), code, False, Progress())
        assert together.to_pylist() == [displayed_text(number, code) for number in numbers]

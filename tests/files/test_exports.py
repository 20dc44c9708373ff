"""Web pages, XML spreadsheets and xlsb, and what holds for every format that is only read."""

import json
import quopri
import struct
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.files.exports import (
    EXPORTS,
    record,
    vcards,
    web_page,
    wide,
    xlsb_cell,
    xlsb_row,
    xlsb_rows,
    xlsb_workbook,
    xml_spreadsheet,
    xml_workbook,
)
from tests.files.lists import HEADINGS, PEOPLE, ROLES, load, load_text, notes, roles, rows, write
from workbench.cli import main
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.files.layouts import delete_layout
from workbench.files.loading import save_layout

WORDS = st.lists(st.text(st.sampled_from("aZ09&<>\"';,=é😀ד"), min_size=1, max_size=4), max_size=3).map(" ".join)


@pytest.mark.parametrize("form", EXPORTS)
def test_a_list_is_read_and_written_back_in_the_nearest_format(tmp_path, form):
    loaded = load_text(tmp_path, EXPORTS[form]([["Donors"], HEADINGS, *PEOPLE, ["Total", "4"]]))
    assert (rows(loaded), roles(loaded)) == (PEOPLE, ROLES)
    assert notes(loaded.skipped_rows) == {1: "above the header", 7: "a total"}
    path = write(tmp_path, loaded.mailing.table, loaded.read_as)
    assert (path.suffix, rows(load(path))) == (".csv" if "zip" in form else ".xlsx", PEOPLE)


@pytest.mark.parametrize("form", EXPORTS)
@settings(max_examples=15)
@given(cells=st.lists(st.lists(WORDS, min_size=4, max_size=4), max_size=4))
def test_any_words_come_back(tmp_path, form, cells):
    records = [[f"{number}r", *row] for number, row in enumerate(cells)]
    assert rows(load_text(tmp_path, EXPORTS[form]([HEADINGS, *records]), header_row=1)) == records


def test_projects_and_layouts_keep_these_formats(tmp_path):
    contents = {form: make([HEADINGS, *PEOPLE]) for form, make in EXPORTS.items()}
    contents["vcard"] = vcards(["N:Tull;Al", "ADR:;;3 Weir Close;Bath;;BA2 6PL"]).encode()
    for form, content in contents.items():
        (tmp_path / f"{form}.dat").write_bytes(content)
    save_layout("Web", load(tmp_path / "html.dat", columns={"Ref": "ignore"}), Progress())
    try:
        project, out = str(tmp_path / "a.dedupe"), ["--out", str(tmp_path / "out")]
        assert (
            main(["run", *(str(tmp_path / f"{form}.dat") for form in contents), *out, "--save-project", project]) == 0
        )
        assert main(["run", project, *out]) == 0
    finally:
        delete_layout("Web")
    lists = [one["read_as"] for one in json.loads((tmp_path / "out" / "summary.json").read_bytes())["lists"]]
    assert [one["format"] for one in lists] == ["html", "xml", "xlsb", "delimited", "delimited", "vcard"]
    assert [one.get("layout") for one in lists] == ["Web"] * 5 + [None]


def test_a_formats_library_loads_only_for_that_format():
    script = "import sys, workbench.files.loading; print({'lxml', 'vobject', 'xlrd'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


def test_a_page_is_read_as_a_browser_shows_it(tmp_path):
    page = """<!DOCTYPE html><style>td { color: red }</style><table><tr><td>Menu<td>
        <table><thead><TR><TH>Name<TH>Address<TH>Town<TH>Phone</thead>
        <tr><td> <b>Al</b>  <a href=x>Tull</a><!-- no --><td>Flat 1<br>3 Weir
            Close<td rowspan=2>Bath<td x:num="447700900123">4.48E+11
        <tr><td>Zo&euml; &amp; Jo<script>hide()</script><td>&nbsp;<td>0123
        <tr><td colspan=2>Una Birtle<td><p>York</p><p>North</p>
        </table></table>"""
    assert rows(load_text(tmp_path, page)) == [
        ["Al Tull", "Flat 1\n3 Weir Close", "Bath", "447700900123"],
        ["Zoë & Jo", "", "", "0123"],
        ["Una Birtle", "", "York\nNorth", ""],
    ]


def test_a_page_with_two_lists_asks_which(tmp_path):
    page = web_page([HEADINGS, *PEOPLE[:2]]) + web_page([HEADINGS, *PEOPLE[2:]])
    with pytest.raises(InputError, match='"Table 1", "Table 2"'):
        load_text(tmp_path, page)
    assert rows(load_text(tmp_path, page, sheet="Table 2")) == PEOPLE[2:]


@pytest.mark.parametrize(
    ("stated", "encoding", "name"),
    [("ISO-8859-1", "utf-8", "Zoë Tull"), ("UTF-8", "cp1252", "Zoë Tull"), ("windows-1250", "cp1250", "Jan Kuboň")],
)
def test_a_page_is_believed_only_about_a_code_page(tmp_path, stated, encoding, name):
    page = f'<meta charset="{stated}"><table><tr><td>Name<tr><td>{name}'
    assert rows(load_text(tmp_path, page.encode(encoding))) == [[name]]


def test_a_single_file_web_page(tmp_path):
    head = b'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="b"\n\n--b\nContent-Type: text/html\n'
    body = quopri.encodestring(web_page([HEADINGS, *PEOPLE]))
    content = head + b"Content-Transfer-Encoding: quoted-printable\n\n" + body + b"\n--b--\n"
    assert rows(load_text(tmp_path, content)) == PEOPLE


def test_xml_cells_keep_their_places_and_formats(tmp_path):
    def cell(kind, text, attributes=""):
        return f'<Cell {attributes}><Data ss:Type="{kind}">{text}</Data><Comment><Data>no</Data></Comment></Cell>'

    header = "".join(cell("String", one) for one in ("Name", "Town", "ZIP", "DOB", "Member", "Phone"))
    first = cell("String", "<B>Al</B> Tull", 'ss:MergeAcross="1"') + cell("Number", 2134)
    first += cell("DateTime", "1980-06-09T00:00:00.000", 'ss:StyleID="d"') + cell("Boolean", 1) + cell("Number", "0123")
    content = xml_workbook(
        '<Styles><Style ss:ID="z"><NumberFormat ss:Format="00000"/></Style>'
        '<Style ss:ID="d"><NumberFormat ss:Format="Short Date"/></Style></Styles>'
        f'<Worksheet ss:Name="List"><Table><Column ss:Index="3" ss:StyleID="z"/><Row>{header}</Row><Row>{first}</Row>'
        f"""<Row ss:Index="5">{cell("String", "Bath", 'ss:Index="2"')}</Row></Table></Worksheet>"""
        f'<Worksheet ss:Name="Old"><Table><Row>{header}</Row><Row>{first}</Row></Table>'
        "<WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions></Worksheet>"
    )
    loaded = load_text(tmp_path, content)
    assert rows(loaded) == [["Al Tull", "", "02134", "1980-06-09", "TRUE", "0123"], ["", "Bath", "", "", "", ""]]
    assert list(loaded.row_numbers) == [2, 5]


def test_no_entity_is_expanded(tmp_path):
    (tmp_path / "other.txt").write_text("Jo Other")
    declared = f'<!DOCTYPE a [<!ENTITY who SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'.encode()
    listed = [["Name", "Town"], ["WHO", "Bath"]]
    with pytest.raises(InputError, match="declares XML entities"):
        load_text(tmp_path, xml_spreadsheet(listed).replace(b"\n", declared, 1).replace(b"WHO", b"&who;"))
    assert rows(load_text(tmp_path, declared + web_page(listed).replace(b"WHO", b"&who;"))) == [["&who;", "Bath"]]


def test_damaged_xml_names_its_line(tmp_path):
    with pytest.raises(InputError, match="damaged XML from line 4"):
        load_text(tmp_path, xml_spreadsheet([HEADINGS, *PEOPLE]).replace(b"Kofi", b"Jo & Kofi"))


def test_xlsb_values_read_as_the_sheet_shows_them(tmp_path):
    cells = [
        xlsb_cell(7, 0, struct.pack("<I", 1)),
        xlsb_cell(2, 1, struct.pack("<i", 2134 << 2 | 2), style=1),
        xlsb_cell(5, 2, struct.pack("<d", 29381 - 1462), style=2),
        record(13, struct.pack("<Ii", 0, -2575 << 2 | 3)),
        xlsb_cell(1, 4, b""),
        xlsb_cell(10, 5, b"\1"),
        xlsb_cell(3, 6, b"\7"),
        xlsb_cell(8, 7, wide("worked out") + bytes(6)),
        xlsb_cell(2, 8, struct.pack("<d", 1.5)[4:]),
    ]
    sheet = xlsb_rows([["Name", "ZIP", "DOB", *"abcdef"]]) + xlsb_row(3, *cells)
    loaded = load_text(tmp_path, xlsb_workbook(sheet, ["", "Al Tull"], ["00000", "dd/mm/yyyy"], from_1904=True))
    assert rows(loaded) == [["Al Tull", "02134", "09/06/1980", "-25.75", "", "TRUE", "#DIV/0!", "worked out", "1.5"]]
    assert list(loaded.row_numbers) == [4]


def test_rows_that_wait_for_the_end_of_a_long_file_keep_their_order(tmp_path):
    people = [[f"Al Tull {number}", f"al{number}@example.org"] for number in range(1_001)]
    cards = vcards(*([f"FN:{name}", f"EMAIL:{email}"] for name, email in people))
    for content in cards, *(form([["Name", "Email"], *people]) for form in (web_page, xml_spreadsheet)):
        assert rows(load_text(tmp_path, content)) == people

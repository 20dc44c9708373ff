"""The scanner of an xlsx sheet's XML: against lxml on sound XML, however it is written, and alone on damaged XML."""

import io
import re
from contextlib import suppress
from unittest.mock import patch

from lxml import etree

from tests.fuzz.making import Target, damaged, grown
from workbench.files.formats.workbooks import tags
from workbench.files.formats.workbooks.xlsx_cells import cells_in, shared_strings
from workbench.files.limits import FileProblem
from workbench.files.sheets import damage_explained

# ~ stands for the prefix of the sheet's namespace.
RULES = {
    "sheet": ['{start}<~worksheet xmlns:y="y" XMLNS="m">{before}<~sheetData{_}>{rows}</~sheetData{_}>{after}'],
    "start": ["", '<?xml version="1.0" encoding="UTF-8"?>\r\n', "\ufeff", "<!-- <c r='A1'> -->"],
    "before": ["", '<~dimension ref="A1:C3"/><~cols><~col min="1"/></~cols>', '<~sheetPr codeName="sheetData>"/>'],
    "after": ["</~worksheet>", "<~extLst><y:f>A1</y:f><y:c><y:v>1</y:v></y:c></~extLst></~worksheet>"],
    "rows": ["{row}", "{row}{gap}{rows}", "{row}{rows}"],
    "row": ["<~row{place}{height}{_}>{gap}{cells}</~row{_}>"] * 3 + ["<~row{place}{height}{_}/>"],
    "place": ["", '{s}r{=}"7"', "{s}r{=}'12'", ' r="1048576"'],
    "height": ["", ' spans="1:3" s="2"', ' y:dyDescent="0.25"', ' y:r="9"'],
    "cells": ["{cell}", "{cell}{gap}{cells}", "{cell}{cells}"],
    "cell": [
        "<~c{address}{style}{_}>{gap}{formula}<~v>{number}</~v>{gap}</~c>",
        '<~c{s}t{=}"s"{address}{style}><~v{_}>{gap}{index}{_}</~v{_}></~c>',
        "<~c{style}{address}{s}t{=}'str'>{formula}<~v{space}>{text}</~v></~c>",
        '<~c{address} t="inlineStr"{style}>{gap}<~is{_}>{string}</~is></~c>',
        '<~c{address} t="{kind}"><~v>{number}</~v></~c>',
        "<~c{address}{style}{_}/>",
        "<~c{address}>{formula}{blank}</~c>",
    ],
    "address": ["", ' r="A1"', '{s}r{=}"C7"', "{s}r{=}'AB12'", ' r="XFD1048576"', ' cm="1" r="B2" vm="2"'],
    "style": ["", ' s="1"', "{s}s{=}'23'"],
    "kind": ["n", "b", "e", "d"],
    "blank": ["", "<~v/>", "<~v></~v>", "<~v />", "<~v> </~v>"],
    "formula": ["", "", '<~f>IF(A1>2," t=""s"" r=",B1)</~f>', '<~f t="shared" ref="A1:A9" si="0"{_}/>'],
    "number": ["1", "2134", "-1.5E+3", " 7\n", "#N/A", "&#49;2", "<![CDATA[3]]>", "1<!-- -->0"],
    "index": ["0", "12", "007", "<![CDATA[3]]>"],
    "string": ["{t}", "{gap}{runs}", "{t}{guide}", "{runs}{guide}{guide}", ""],
    "runs": ["<~r>{t}</~r>", '<~r><~rPr><~i/><~rFont val="t>"/></~rPr>{gap}{t}</~r>{gap}{runs}'],
    "guide": ['<~rPh sb="0" eb="1">{t}</~rPh{_}>', '<~phoneticPr fontId="1"/>', '<~rPh sb="0" eb="1"/>'],
    "t": ["<~t{space}{_}>{text}</~t{_}>"] * 3 + ["<~t{space}{_}/>"],
    "space": ["", ' xml:space="preserve"', "{s}xml:space{=}'preserve'"],
    "text": ["{word}", "{word}{text}", " {text}", "{text} ", ""],
    "word": [
        *("Al", "Zoë", "中😀", "a:b", ' r="B2"', ">", "/>", "=", "!", "t", "a\r\nb", "a\rb", "a\tb", "sheetData>"),
        *("&amp;", "&lt;c&gt;", "&amp;lt;", "&quot;&apos;", "&#233;", "&#x1F600;", "a&#13;&#10;b", "a_x000D_b"),
        *("<![CDATA[<c>&amp;]]>", "<![CDATA[]]>", "<![CDATA[<!--]]>", "<!-- </t><![CDATA[ -->", "_x005F_x000D_"),
    ],
    "gap": ["", "", "\n  ", "<!-- <row> -->"],
    "_": ["", "", " ", "\r\n\t"],
    "s": [" ", " ", "\n", "\t "],
    "equals": ["=", "=", " = ", "\n=\n"],
}
RULES = {name: [rule.replace("{=}", "{equals}") for rule in rules] for name, rules in RULES.items()}
WORDS = b'< > </ /> <c> <v> <t> <is> <row> <rPh> r="0" r="ZZZZZZZZZZZ1" t="s" = : & &#0; &#xD800; <!-- <![CDATA[ \xff'
SPACES = " \t\r\n"


def sheet_from(data):
    """The XML, and how much of it is read at a time."""
    form, size = data[:2].ljust(2, b"\0")
    prefix = ["", "", "x:", "row:", "c:"][form % 5]
    xml = grown(RULES, "{sheet}", data[2:]).replace("~", prefix).replace("XMLNS", f"xmlns:{prefix}".rstrip(":"))
    return xml.encode(), size + 50 if size % 4 == 1 else 1 << 20


def damaged_sheet_from(data):
    xml, at_once = sheet_from(data[9:])
    return damaged(xml, data[:9], WORDS), at_once


def scanned(xml, at_once):
    """Each filled cell's row, column and value; that of a shared string is its number."""
    found, last_row = [], 0
    with patch.object(tags, "_BYTES_AT_ONCE", at_once):
        for piece in tags.pieces(io.BytesIO(xml), ["sheetData", "worksheet"], "row", lambda: None):
            cells = cells_in(piece, last_row)
            own = zip(cells.values.to_pylist(), cells.styles.tolist(), strict=True)
            found += zip(cells.rows.tolist(), cells.columns.tolist(), [*own, *cells.shared.tolist()], strict=True)
            last_row = cells.last_row
    return found


def by_lxml(xml):
    row_number = 0
    for row in etree.fromstring(xml, etree.XMLParser(remove_comments=True)).iterfind("{m}sheetData/{m}row"):
        row_number, column = int(row.get("r", row_number + 1)), 0
        for cell in row:
            letters, digits = re.fullmatch(r"([A-Z]*)(\d*)", cell.get("r", "")).groups()
            column = sum(26**place * (ord(one) - 64) for place, one in enumerate(letters[::-1])) or column + 1
            if (value := value_of(cell)) is not None:
                yield int(digits or row_number), column, value


def value_of(cell):
    style, kind, text = int(cell.get("s", 0)), cell.get("t"), cell.findtext("{m}v", "")
    if kind == "inlineStr":
        return string_of(cell.find("{m}is")), style
    if text := text if kind == "str" else text.strip(SPACES):
        return int(text) if kind == "s" else (unescaped(text), style)
    return None


def string_of(item):
    runs = item.xpath("m:t | m:r/m:t", namespaces={"m": "m"})
    return "".join(unescaped((one.text or "").strip("" if one.attrib else SPACES)) for one in runs)


def unescaped(text):
    return re.sub("_x(00..)_", lambda found: chr(int(found[1], 16)), text)


def agree(xml, at_once):
    ours, theirs = sorted(scanned(xml, at_once), key=repr), sorted(by_lxml(xml), key=repr)
    assert ours == theirs, f"{ours} != {theirs}"


def scan(xml, at_once):
    found = []
    with suppress(FileProblem), damage_explained("workbook"):
        found = scanned(xml, at_once)
    assert all(row > 0 and column > 0 for row, column, _ in found)  # any other would overwrite the last


def strings_from(data):
    items = grown(
        RULES | {"items": ["<si>{string}</si>", "<si>{string}</si>{gap}{items}", "<si/>{items}"]}, "{items}", data
    )
    return (f'<sst xmlns="m">{items.replace("~", "")}</sst>'.encode(),)


def strings_agree(xml):
    pieces = tags.pieces(io.BytesIO(xml), ["sst"], "si", lambda: None)
    ours = [text for piece in pieces for text in shared_strings(piece).to_pylist()]
    theirs = list(map(string_of, etree.fromstring(xml, etree.XMLParser(remove_comments=True))))
    assert ours == theirs, f"{ours} != {theirs}"


SHEET_XML_TARGETS = {
    "xlsx_against_lxml": Target(sheet_from, agree, 120),
    "xlsx_strings_against_lxml": Target(strings_from, strings_agree),
    "xlsx_damaged": Target(damaged_sheet_from, scan, 80),
}

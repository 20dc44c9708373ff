"""Each format's reader, on damaged content. It gives sound text, or refuses the file."""

import io
import struct
from contextlib import suppress
from functools import cache
from types import SimpleNamespace
from unittest.mock import patch
from zipfile import ZipFile

import numpy as np

from tests.files.exports import EXPORTS, vcards, xlsb_cell, xlsb_row, xlsb_rows, xlsb_workbook
from tests.files.lists import csv_text
from tests.fuzz.file_targets import CARD, MARKUP, ROWS, VCARD
from tests.fuzz.making import Target, damaged, grown, texts
from workbench.core.progress import Progress
from workbench.files import limits
from workbench.files.archives import Contents
from workbench.files.footers import closing_rows
from workbench.files.formats.dbf import read_dbf
from workbench.files.formats.delimited import choose_delimiter, is_certain, read_delimited
from workbench.files.formats.fixed_width import read_fixed_width
from workbench.files.formats.vcard import read_vcards
from workbench.files.formats.workbooks.markup import markup_sheets
from workbench.files.formats.workbooks.number_columns import displayed_numbers
from workbench.files.formats.workbooks.number_formats import displayed_text
from workbench.files.formats.workbooks.ods import ods_sheets
from workbench.files.formats.workbooks.xlsb import xlsb_sheets
from workbench.files.headers import find_header
from workbench.files.limits import FileProblem
from workbench.files.sheets import damage_explained
from workbench.files.text import to_utf8

SHORT = [row[:3] for row in ROWS[:3]]
DELIMITED = b'" "" , ; \t | \n \r \r\n sep=; sep= \xc2\xac \0 \x1f \xef\xbb\xbf \xe2\x80\xa8 ' + b"," * 27
REPORT_WORDS = """
Name Address Postcode CAND_ST1 Al Tull 3 Weir Close CT23 al@example.org Total Count records 1,234 £5 Page 1 of Generated
by Source: Confidential © 2019 ---
"""
FIXED = "".join("".join(cell.ljust(24) for cell in row) + "\n" for row in SHORT).encode()
ODS = (
    "<d "
    + " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in (("o", "office"), ("t", "table"), ("x", "text"))
    )
    + ">{sheet}</d>"
)
ODS_RULES = {
    "sheet": ['<t:table t:name="List">{rows}</t:table>', "<t:table>{rows}</t:table>{sheet}", "{rows}"],
    "rows": ["{row}", "{row}{rows}", "<t:table-row-group>{rows}</t:table-row-group>"],
    "row": [
        "<t:table-row>{cells}</t:table-row>",
        '<t:table-row t:number-rows-repeated="{count}">{cells}</t:table-row>',
    ],
    "cells": [
        "<t:table-cell {value}>{content}</t:table-cell>",
        "<t:table-cell {value}>{content}</t:table-cell>{cells}",
    ],
    "value": ["", 't:number-columns-repeated="{count}"', 'o:value="{number}"', 'o:date-value="{date}"'],
    "content": ["<x:p>{text}</x:p>", "", "<x:p>{text}</x:p>{content}", "{sheet}"],
    "text": ["Al", "{number}", "{date}", '{text}<x:s x:c="{count}"/>', "<x:span>{text}</x:span>{text}", "###", "£1.2"],
    "count": ["2", "1", "0", "-1", "", "x", "17", "99999999999"],
    "number": ["2134", "1.25", "-0", "1e999", "nan", "4.4E+11", "", "9" * 40, "12%"],
    "date": ["1980-06-09", "1980-06-09T10:30:00", "1980-06-09T25", "-0001-01-01", "09/06/80", ""],
}
FORMAT_RULES = {
    "code": ["{piece}", "{piece}{code}", "{piece}{code}", "{piece}{piece}{code}"],
    "piece": [
        *'0#?.,%;;/ -+@*_\\"[]eE£(:',
        *["00000", "#,##0", ".00", "E+00", "General", '"a1"', "[Red]", "[>100]", "[<=-1.5]", "[=]", "[>1e]", "?/?"],
        *["d", "dd", "ddd", "m", "mmm", "mmmmm", "yy", "yyyy", "h", "[h]", "[mm]", "ss", "AM/PM", "[$€-407]", "0" * 40],
    ],
}
NUMBERS = [0.0, 1.0, -1.5, 2134.0, 60.0, 29381.4375, 0.999999999, 1e-12, 447700900123.0, 2958466.0, 1e21, -1e308]
# Each field's type and a value. The numbers of memos are those of their blocks.
DBF_FIELDS = [
    *(("C", b"Zo\xeb "), ("N", b" 1.5"), ("D", b"19800609"), ("L", b"T"), ("M", b"\1\0\0\0"), ("M", b"    1")),
    *(("T", struct.pack("<II", 2444400, 5)), ("I", b"\x80\0\0\1"), ("Y", bytes(range(8))), ("B", bytes(8))),
    *(("V", b"Al \2"), ("Q", b"ab\1"), ("0", b"\1"), ("@", struct.pack(">d", 6e13)), ("O", bytes(range(8)))),
]
MEMOS = [
    (".fpt", struct.pack(">6xHII", 8, 1, 4) + b"Gave"),
    (".dbt", struct.pack("<20xH2x4sI", 24, b"\xff\xff\x08\0", 12) + b"Gave"),
    (".dbt", bytes(512) + b"Gave\r\n\x1a"),
]


def as_text(content):
    return content.decode(errors="replace")


def damaged_text(whole, words):
    return lambda data: (as_text(damaged(whole, data, words)) or " ",)


def sniff(text):
    with suppress(FileProblem):
        is_certain(text, choose_delimiter(text, None))


def delimited(text):
    delimiter = [",", ",", ",", ",", ";", "\t", "¬", None][len(text) % 8]
    with suppress(FileProblem):
        grid = read_delimited(text.encode(), text, delimiter, "utf-8", Progress())
        grid.cells.validate(full=True)
        assert len(grid.lengths) == grid.cells.num_rows


def rows_from(data):
    """Filled rows of one width, as the search for headings and footers is given them."""
    width, cells = 1 + sum(data[:1]) % 4, texts(data[1:], REPORT_WORDS.split())
    rows = zip(*[iter(cells + [""] * width)] * width, strict=False)
    return ([row for row in rows if "".join(row).strip()] or [("Name",)],)


def headings_and_footers(rows):
    assert find_header(rows) in (None, *range(len(rows)))
    numbered = {place + place // 3: row for place, row in enumerate(rows)}
    assert closing_rows(numbered).keys() <= numbered.keys()


def fixed_width(text):
    """No letter is lost, wherever the cuts fall."""
    with suppress(FileProblem):
        cells = read_fixed_width(text.encode(), text, None, "utf-8", Progress()).cells
        kept = "".join(cell for column in cells.columns for cell in column.to_pylist())
        assert sorted(filter(str.isalnum, kept)) == sorted(filter(str.isalnum, text))


def decode(content):
    with suppress(FileProblem):
        to_utf8(content, None, Progress()).data.decode()


def vcard(text):
    with suppress(FileProblem):
        read_vcards(text.encode(), "utf-8", Progress()).cells.validate(full=True)


def sound(read):
    """`read` gives tables. What it raises is reported as damage, but a table that it gives must be valid."""
    tables = []
    # A sheet with one far cell takes seconds to fill out, so the limit is brought near.
    with suppress(FileProblem), damage_explained("file"), patch.object(limits, "MAX_SPARSE_SHEET_CELLS", 10_000):
        tables = list(read())
    for table in tables:
        table.validate(full=True)


def markup(text):
    sound(lambda: (sheet.read()[0] for sheet in markup_sheets(text.encode(), Progress())[1]))


class Parts:
    """Stands in for a zip file, since packing one would take longer than reading it."""

    def __init__(self, parts):
        self.parts, self.namelist, self.read = parts, parts.keys, parts.__getitem__

    def open(self, name):
        return io.BytesIO(self.parts[name])

    def getinfo(self, name):
        return SimpleNamespace(file_size=len(self.parts[name]))


def ods(content):
    parts = Parts({"META-INF/manifest.xml": b"", "content.xml": content.encode()})
    sound(lambda: (sheet.read()[0] for sheet in ods_sheets(parts, Progress())))


@cache
def xlsb_parts():
    values = {2: struct.pack("<i", 2134 << 2 | 2), 3: b"\7", 4: b"\1", 5: struct.pack("<d", 29381.5), 7: bytes(4)}
    typed = xlsb_row(2, *(xlsb_cell(kind, column, value, 1) for column, (kind, value) in enumerate(values.items())))
    with ZipFile(io.BytesIO(xlsb_workbook(xlsb_rows([["Name"], ["Zoë"]]) + typed, ["Al"], ["d-mmm"]))) as book:
        return {name: book.read(name) for name in book.namelist()}


def damaged_xlsb_part(data):
    name = ["xl/a.bin", "xl/a.bin", "xl/b.bin", "xl/c.bin", "xl/workbook.bin"][len(data) % 5]
    return name, damaged(xlsb_parts()[name], data)


def xlsb(name, content):
    sound(lambda: (sheet.read()[0] for sheet in xlsb_sheets(Parts(xlsb_parts() | {name: content}), Progress())))


def dbf_from(data):
    """The first bytes choose the version, the memo file and three fields, and the rest damage the table or memos."""
    version, memo, *chosen = data[:5].ljust(5, b"\0")
    version, (suffix, memos) = b"\x03\x83\x8b\x30\x32\xf5\x04"[version % 7], MEMOS[memo % len(MEMOS)]
    fields = [DBF_FIELDS[one % len(DBF_FIELDS)] for one in chosen]
    form, driver = ("<32scBBB12x", b"DBWINUS0".ljust(36, b"\0")) if version == 4 else ("<11sc4xBBB13x", b"")
    described = driver + b"".join(struct.pack(form, b"A", kind.encode(), len(cell), 0, 2) for kind, cell in fields)
    record = b" " + b"".join(cell for _, cell in fields)
    header = struct.pack("<4BIHH17xB2x", version, 99, 1, 1, 2, 33 + len(described), len(record), 3)
    table = header + described + b"\r" + 2 * record
    return (table, suffix, damaged(memos, data[5:])) if memo > 200 else (damaged(table, data[5:]), suffix, memos)


def dbf(table, suffix, memos):
    def read():
        grid = read_dbf(Contents(table, {suffix: memos}.get), None, Progress())
        shapes.append((len(grid.headings), grid.cells.num_columns))
        return [grid.cells]

    shapes = []
    sound(read)
    assert all(headings == columns for headings, columns in shapes)


def number_format(code, number):
    """A number is shown alike in a column, as xlsx is read, and alone, as xls and xlsb are."""
    alone = displayed_text(number, code)
    assert displayed_numbers(np.array([number]), code, False, Progress()).to_pylist() == [alone]


READER_TARGETS = {
    "encodings": Target(lambda data: (damaged(csv_text(SHORT).encode(), data, b"\xe9 \x81 \xff\xfe \0 \n"),), decode),
    "sniffing": Target(damaged_text(csv_text(SHORT).encode(), DELIMITED), sniff, 24),
    "delimited": Target(damaged_text(csv_text(SHORT).encode(), DELIMITED), delimited, 24),
    "headings_and_footers": Target(rows_from, headings_and_footers, 40),
    "fixed_width": Target(damaged_text(FIXED, DELIMITED), fixed_width),
    "vcard": Target(damaged_text(vcards(CARD).encode(), VCARD), vcard, 24),
    "html": Target(damaged_text(EXPORTS["html"](SHORT), MARKUP), markup, 24),
    "xml": Target(damaged_text(EXPORTS["xml"](SHORT), MARKUP), markup, 15),
    "ods": Target(lambda data: (grown(ODS_RULES, ODS, data),), ods),
    "xlsb": Target(damaged_xlsb_part, xlsb, 15),
    "dbf": Target(dbf_from, dbf, 18),
    "number_formats": Target(
        lambda data: (grown(FORMAT_RULES, "{code}", data[1:]), NUMBERS[sum(data[:1]) % len(NUMBERS)]), number_format, 24
    ),
}

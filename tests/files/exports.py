"""Rows as other programs save them, in the formats that are read but not written."""

import gzip
import io
import struct
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from tests.files.lists import csv_text

_LINK = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
SPREADSHEET = "urn:schemas-microsoft-com:office:spreadsheet"


def zipped(files):
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def web_page(rows):
    cells = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows)
    return f"<html><body><table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table></body></html>".encode()


def xml_workbook(body):
    return f'<?xml version="1.0"?>\n<Workbook xmlns="{SPREADSHEET}" xmlns:ss="{SPREADSHEET}">{body}</Workbook>'.encode()


def xml_spreadsheet(rows):
    cells = ("".join(f'<Cell><Data ss:Type="String">{escape(cell)}</Data></Cell>' for cell in row) for row in rows)
    table = "".join(f"<Row>{row}</Row>\n" for row in cells)
    return xml_workbook(f'<Worksheet ss:Name="List"><Table>{table}</Table></Worksheet>')


def record(kind, body=b""):
    def sevens(number):
        return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + sevens(number >> 7)

    return sevens(kind) + sevens(len(body)) + body


def wide(text):
    letters = text.encode("utf-16-le")
    return struct.pack("<I", len(letters) // 2) + letters


def xlsb_cell(kind, column, value, style=0):
    return record(kind, struct.pack("<II", column, style) + value)


def xlsb_workbook(sheet, shared=(), codes=(), from_1904=False):
    """`sheet` is the records of the rows. Style 1 has the first of the number formats, and so on."""

    def links(**targets):
        each = (f'<Relationship Id="{kind}" Type="{_LINK}/{kind}" Target="{to}"/>' for kind, to in targets.items())
        return f"<Relationships>{''.join(each)}</Relationships>"

    formats = b"".join(record(44, struct.pack("<H", key) + wide(code)) for key, code in enumerate(codes, 164))
    styles = (record(47, struct.pack("<HH12x", 0, key)) for key in (0, *range(164, 164 + len(codes))))
    book = record(153, struct.pack("<I8x", from_1904)) + record(156, bytes(8) + wide("worksheet") + wide("List"))
    return zipped(
        {
            "_rels/.rels": links(officeDocument="xl/workbook.bin"),
            "xl/_rels/workbook.bin.rels": links(worksheet="a.bin", styles="b.bin", sharedStrings="c.bin"),
            "xl/workbook.bin": book,
            "xl/a.bin": record(145) + sheet + record(146),
            "xl/b.bin": formats + record(47, bytes(16)) + record(617) + b"".join(styles),
            "xl/c.bin": b"".join(record(19, b"\0" + wide(text)) for text in shared),
        }
    )


def xlsb_row(number, *cells):
    return record(0, struct.pack("<I13x", number)) + b"".join(cells)


def xlsb_rows(rows):
    cells = ([xlsb_cell(6, column, wide(cell)) for column, cell in enumerate(row)] for row in rows)
    return b"".join(xlsb_row(number, *row) for number, row in enumerate(cells))


EXPORTS = {
    "html": web_page,
    "xml": xml_spreadsheet,
    "xlsb": lambda rows: xlsb_workbook(xlsb_rows(rows)),
    "zip": lambda rows: zipped({"export/list.csv": csv_text(rows)}),
    "gzip": lambda rows: gzip.compress(csv_text(rows).encode()),
}


def vcards(*cards, version="3.0"):
    return "".join("\r\n".join(["BEGIN:VCARD", f"VERSION:{version}", *card, "END:VCARD", ""]) for card in cards)

"""A small list, and ways to save and load it."""

import csv
import io

from workbench.core.progress import Progress
from workbench.files.loading import load_list
from workbench.files.writing import OutputFolder
from workbench.settings.sources import Source

HEADINGS = ["Ref", "Name", "Address", "Town", "Postcode"]
PEOPLE = [
    ["00417", "Ms Zoë Penhale", "Flat 2, 14 High Street", "Margate", "CT23 6RF"],
    ["00418", "Mr Kofi Muñoz", "90 Dock Road", "Liverpool", "L3 4AF"],
    ["00419", "Mrs Una O’Neill", "1 Ash Lane", "York", "YO1 7HH"],
    ["00420", "Dr Omar Tull", "3 Weir Close", "Bath", "BA2 6PL"],
]
ROLES = ["ref", "full_name", "address", "town", "postcode"]


def csv_text(rows=(HEADINGS, *PEOPLE), **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def load(path, **options):
    return load_list(Source(str(path), **options), Progress())


def load_text(folder, content, **options):
    path = folder / "list.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return load(path, **options)


def rows(loaded):
    return [list(row.values()) for row in loaded.mailing.table.to_pylist()]


def roles(loaded):
    return list(loaded.mailing.roles.values())


def notes(row_notes):
    return {note.row: note.reason for note in row_notes}


def write(folder, table, like, **options):
    with OutputFolder(folder) as output:
        output.write_table("out", table, like, Progress(), **options)
    return folder / output.names[0]

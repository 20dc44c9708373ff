"""A small fictional list, and a way to work a project by ref."""

import csv

import numpy as np

from workbench.core.progress import Progress
from workbench.engine.result import Status
from workbench.project.project import Project
from workbench.project.review import marking
from workbench.settings.editing import with_value
from workbench.settings.schema import Settings
from workbench.settings.sources import Source

HEADINGS = ["Ref", "Name", "Address", "Town", "Postcode", "Notes"]
# The first letter of a ref says who it is. The u rows are alone.
ROWS = [
    ["a1", "Mr John Tarrant", "14 High Street", "York", "YO1 7HH", ""],
    ["a2", "Mr John Tarrant", "14 High St", "York", "YO1 7HH", ""],
    ["a3", "Mr John Tarrent", "14 High St", "York", "YO1 7HH", ""],
    ["a4", "Mr J Tarrant", "14 High St", "York", "YO1 7HH", ""],
    ["b1", "Mrs Wendy Okafor", "3 Mill Lane", "Leeds", "LS6 2AB", "gave twice"],
    ["b2", "Mrs Wendy Okafor", "3 Mill Ln", "Leeds", "LS6 2AB", ""],
    ["c1", "Mr William Pryce", "80 Church Road", "Hove", "BN3 2EB", ""],
    ["c2", "Mr Bill Price", "80 Church Rd", "Hove", "BN3 2EB", ""],
    ["u1", "Ms Priya Nair", "27 Station Road", "Bath", "BA2 3QR", ""],
    ["u2", "Ms Priya Nair", "9 Orchard Close", "Derby", "DE1 3AH", ""],
    ["u3", "Mr Ron Whitlock", "5 Park Avenue", "Hull", "HU5 3ET", ""],
    ["u4", "Mr Roy Whitlock", "5 Park Avenue", "Hull", "HU5 3ET", ""],
]
FOUND = [["a1", "a2", "a3", "a4"], ["b1", "b2"], ["c1", "c2"]]


def write(path, rows=ROWS, headings=HEADINGS):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([headings, *rows])
    return path


def changed(ref, **cells):
    """The rows, with some of one row's cells changed."""
    return [
        [cells.get(name, text) if row[0] == ref else text for name, text in zip(HEADINGS, row, strict=True)]
        for row in ROWS
    ]


def without(*refs):
    return [row for row in ROWS if row[0] not in refs]


class Job:
    def __init__(self, folder, project):
        self.folder, self.project = folder, project
        self.file = folder / "donors.csv"

    @classmethod
    def start(cls, folder, rows=ROWS, headings=HEADINGS, autosave_folder=None):
        path = write(folder / "donors.csv", rows, headings)
        return cls(folder, Project(Settings(sources=(Source(str(path)),)), autosave_folder)).run()

    @property
    def review(self):
        return self.project.review

    def run(self, rows=None, headings=HEADINGS):
        if rows is not None:
            write(self.file, rows, headings)
        self.project.adopt(self.project.run_task()(Progress()))
        return self

    def set(self, name, value):
        self.project.set_settings(with_value(self.project.settings, name, value))
        return self

    def add_list(self, name, rows, **options):
        source = Source(str(write(self.folder / f"{name}.csv", rows)), **options)
        return self.set("sources", [*self.project.settings.sources, source])

    def save(self, name="job.dedupe", **options):
        self.project.adopt(self.project.save_task(self.folder / name, **options)(Progress()))
        return self.folder / name

    def reopened(self, **options):
        return Job(self.folder, Project.open(self.project.path, Progress(), **options))

    def refs(self, rows):
        return [self.review.cells.ref(int(row)) for row in rows]

    def rows(self, *refs):
        known = self.refs(range(len(self.review.cells)))
        return np.array([known.index(ref) for ref in refs])

    def row(self, ref):
        return int(self.rows(ref)[0])

    def do(self, action, *refs, **options):
        self.project.take(action(self.review, self.rows(*refs), **options))
        return self

    def ids(self):
        group = self.review.ledger.group
        return {ref: int(group[row]) for row, ref in enumerate(self.refs(range(len(group)))) if group[row]}

    def groups(self):
        ids = self.ids()
        return sorted(sorted(ref for ref in ids if ids[ref] == one) for one in set(ids.values()))

    def statuses(self):
        status = self.review.ledger.status
        found = zip(self.refs(range(len(status))), map(Status, status), strict=True)
        return {ref: one.name.lower() for ref, one in found if one is not Status.SUPPRESSOR}

    def mailed(self, letter=""):
        return sorted(
            ref for ref, one in self.statuses().items() if one in ("unique", "select") and ref.startswith(letter)
        )

    def asked(self):
        return sorted(self.refs(np.flatnonzero(self.review.ledger.asked >= 0)))

    def edit(self, ref, **cells):
        self.project.take(marking.edit(self.review, self.row(ref), cells))
        return self

    def export(self, stem="marked"):
        self.summary = self.project.export_task(self.folder / "out")(Progress())
        with (self.folder / "out" / f"{stem}.csv").open(newline="", encoding="utf-8-sig") as file:
            return list(csv.DictReader(file))


def state_of(review):
    """Everything that a step can change, in a form that compares."""
    arrays = {**vars(review.ledger), **vars(review.rulings)}
    arrays["decided_in_bulk"] = review.ledger.in_bulk
    cells = [review.cells.row(row) for row in range(len(review.cells))]
    return {name: values.tolist() for name, values in arrays.items()}, cells, review.checks

import csv
import json

import pytest

from workbench.core.progress import Progress
from workbench.engine.batch import Batch
from workbench.engine.pipeline import run
from workbench.export import export
from workbench.export.job import FinishedJob
from workbench.files.loading import load_list
from workbench.settings.editing import from_plain


class Job:
    """Lists typed as lines of cells split by |, run and exported."""

    def __init__(self, folder, lists, settings):
        self.out, sources = folder / "out", []
        for number, entry in enumerate(lists):
            text, source = entry if isinstance(entry, tuple) else (entry, {})
            path = folder / f"{'abcdefgh'[number]}.csv"
            with path.open("w", encoding="utf-8", newline="") as file:
                lines = text.strip().splitlines()
                csv.writer(file).writerows([cell.strip() for cell in line.split("|")] for line in lines)
            sources.append({"path": str(path), **source})
        self.settings = from_plain({"sources": sources, **settings})
        self.lists = [load_list(source, Progress()) for source in self.settings.sources]
        self.batch = Batch([one.mailing for one in self.lists])
        self.result = run(self.batch, self.settings, Progress())

    def export(self, marks=None, progress=None, **options):
        marks, progress = marks or self.result.marks, progress or Progress()
        export(FinishedJob(self.lists, self.batch, self.result, marks, self.settings), self.out, progress, **options)
        return self

    def lines(self, stem):
        with (self.out / f"{stem}.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    def headings(self, stem):
        return self.lines(stem)[0]

    def column(self, stem, heading):
        headings, *rows = self.lines(stem)
        return [row[headings.index(heading)] for row in rows]

    @property
    def summary(self):
        return json.loads((self.out / "summary.json").read_text("utf-8"))


@pytest.fixture(scope="session")
def job(tmp_path_factory):
    """`job(list, (list, source settings), settings={...}, option=value)`, where the options are those of `output.`."""

    def start(*lists, settings=None, **output):
        return Job(tmp_path_factory.mktemp("job"), lists, {"output": output, **(settings or {})}).export()

    return start

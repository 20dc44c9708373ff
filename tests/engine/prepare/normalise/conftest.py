import csv
import json
from pathlib import Path

import pytest

from workbench.core.progress import Progress
from workbench.project.project import Project
from workbench.settings.editing import from_plain


class Job:
    """Lists typed as text, with cells split by |, run and exported through a project."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, text):
        with (self.folder / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(line.strip("\n").split("|") for line in text.split("\n"))
        return str(self.folder / name)

    def run(self, *lists, settings=(), **normalise):
        """A list is its text, or its text and its own settings."""
        lists = [(one, {}) if isinstance(one, str) else one for one in lists]
        sources = [{"path": self.write(f"list{n}.csv", text), **own} for n, (text, own) in enumerate(lists, 1)]
        plain = {"sources": sources, "normalise": normalise, "output.files": ["marked", "normalised"], **dict(settings)}
        self.project = Project(from_plain(plain))
        return self.again()

    def again(self):
        self.project.adopt(self.project.run_task()(Progress()))
        self.project.export_task(self.folder / "out")(Progress())
        self.summary = json.loads((self.folder / "out" / "summary.json").read_text("utf-8"))
        return self.read("normalised")

    def read(self, stem):
        with Path(self.folder, "out", f"{stem}.csv").open(encoding="utf-8-sig", newline="") as file:
            return {heading: cells for heading, *cells in zip(*csv.reader(file), strict=True)}

    @property
    def statuses(self):
        return self.read("marked")["dedupe_status"]


@pytest.fixture
def job(tmp_path):
    return Job(tmp_path)

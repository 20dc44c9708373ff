"""Saves projects that hold everything a project can, with a record of how each stood.

    python make_fixtures.py FOLDER

Run it once for each format, with the release that wrote that format, and keep the `.dedupe` and `.json` files in
`formats/N`. They hold FOLDER's path, so choose a neutral one. Those of format 1 were made by commit 97da317,
and those of format 2 by 7339c24. They are never made again.
"""

import csv
import json
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from workbench.core.progress import Progress
from workbench.project.project import Project
from workbench.project.review import marking, spot_check
from workbench.settings.editing import from_plain, to_plain

DONOR_HEADINGS = ["Ref", "Name", "Address", "Town", "Postcode", "Notes"]
GUEST_HEADINGS = ["Guest No", "Title", "Forename", "Surname", "Address 1", "Post Code", ""]
SURNAMES = ("Abbott", "Bright", "Corry", "Dunne", "Eames", "Frost", "Gault", "Hirst", "Innes", "Joyce", "Kemp")
SURNAMES += ("Lowry", "Marsh", "Noble", "Orme", "Pryce")


def donor(ref, name=None, street="Lane"):
    """The first letter of a ref says who it is."""
    place = ord(ref[0]) - ord("a")
    name = name or f"Mrs Helen {SURNAMES[place % len(SURNAMES)]}"
    return [ref, name, f"{place + 1} Mill {street}", "Leeds", f"LS{place + 1} 2AB", ""]


def donors(month):
    sizes = {"a": 2, "b": 2, "c": 3, "d": 3, "e": 4, "f": 2, "g": 2, "h": 2, "i": 2, "j": 2, "k": 2}
    rows = [donor(f"{who}{n}", street=("Lane", "Ln")[n % 2]) for who, size in sizes.items() for n in range(size)]
    rows += [donor(f"{who}0") for who in "lmnopqrs"]
    rows += [donor("t0", "Mr Ron Whitlock"), donor("t1", "Mr Roy Whitlock"), donor("u0", "Mr Owen Gee (Deceased)")]
    rows += [donor("v0", "דוד כהן"), donor("w0", "Mr and Mrs Paul Yeo")]
    if month == 2:
        rows = [row for row in rows if row[0] not in ("o0", "k1")] + [donor("x0"), donor("x1")]
        next(row for row in rows if row[0] == "j1")[1] = "Mrs Helen Joice"
    return rows[::-1] if month == 2 else rows


def write_lists(folder, month):
    guests = [["G1", "Mrs", "Helen", "Abbott", "1 Mill Lane", "LS1 2AB", "table 4"], ["G2", "Dr", "Ian", "Rudd"]]
    guests.append(["G3", "Mrs", "Helen", "Yeo", "9 Quay", "", ""])
    lists = {
        "donors.csv": (",", [DONOR_HEADINGS, *donors(month)]),
        "guests.csv": (";", [["Spring ball"], [], GUEST_HEADINGS, *guests]),
        "seeds.csv": (",", [DONOR_HEADINGS, donor("y0", "Ms Sue Seed")]),
        "stop.csv": (",", [DONOR_HEADINGS, *(["z" + who, *donor(who)[1:]] for who in "pq")]),
    }
    for name, (delimiter, rows) in lists.items():
        with (folder / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file, delimiter=delimiter).writerows(rows)


def settings_for(folder):
    sources = [
        {"path": "donors.csv", "columns": {"Notes": "ignore"}},
        {"path": "guests.csv", "name": "Ball", "priority": 2, "columns": {"Guest No": "ref"}},
        {"path": "seeds.csv", "role": "seed"},
        {"path": "stop.csv", "role": "suppress", "level": "individual"},
    ]
    return from_plain(
        {
            "sources": [one | {"path": str(folder / one["path"])} for one in sources],
            "levels": ["individual", "family"],
            "words.equivalents.add": ["Helen, Nell"],
            "rules.individual.post": [{"when": "Town == 'HULL'", "action": "delete"}],
            "rules.family.weights.name.sure": 61,
            "normalise.rules": [{"type": "trim", "source": "Postcode", "target": "Tidy Postcode"}],
            "output.files": ["marked", "cleaned", "pairs", "report"],
        }
    )


def standing(project):
    """What the operator would see and export."""
    with TemporaryDirectory() as folder:
        project.export_task(Path(folder))(Progress())
        marked = Path(folder, "marked.csv").read_text(encoding="utf-8-sig").splitlines()
    review = project.review

    def refs(chosen):
        return sorted(review.cells.ref(int(row)) for row in np.flatnonzero(chosen))

    return {
        "marked": marked if len(marked) < 100 else marked[:3] + marked[-3:],
        "counts": vars(review.counts),
        "reviewed": refs(review.ledger.reviewed)[:100],
        "asked": refs(review.ledger.asked >= 0),
        "changed_groups": refs(review.ledger.change),
        "spot_check": [[one.judged, one.wrong] for one in spot_check.estimates(review)],
    }


class Maker:
    def __init__(self, settings):
        self.project = Project(settings)

    def run(self):
        self.project.adopt(self.project.run_task()(Progress()))

    def rows(self, *refs):
        cells = self.project.review.cells
        known = [cells.ref(row) for row in range(len(cells))]
        return [known.index(ref) for ref in refs]

    def mark(self, action, *refs, **options):
        self.project.take(action(self.project.review, np.array(self.rows(*refs)), **options))

    def act(self, action, *arguments, **options):
        self.project.take(action(self.project.review, *arguments, **options))

    def save(self, path):
        """Its record has the settings, and how it stands after each number of steps."""
        project = self.project
        project.adopt(project.save_task(path)(Progress()))
        saved, history = path.read_bytes(), project.history
        record = {"settings": to_plain(project.settings), "done": history.done if history else 0, "standings": []}
        while history and history.to_undo:
            project.undo()
        while history:
            record["standings"].append(standing(project))
            if not history.to_redo:
                break
            project.redo()
        path.write_bytes(saved)
        path.with_suffix(".json").write_text(json.dumps(record, ensure_ascii=False) + "\n", encoding="utf-8")


def make_everything(folder):
    write_lists(folder, 1)
    maker = Maker(settings_for(folder))
    maker.run()
    maker.mark(marking.accept, "a0")
    maker.mark(marking.make_select, "b1")
    maker.mark(marking.keep, "c1")
    maker.mark(marking.take_out, "d2")
    maker.mark(marking.not_duplicates, "f0")
    maker.mark(marking.make_select, "j1")
    maker.mark(marking.merge, "l0", "m0")
    maker.mark(marking.drop, "n0", "o0", even_last=True)
    maker.mark(marking.keep, "p0")
    maker.act(marking.edit, *maker.rows("r0"), {"Name": "Mrs Helen Bright (Deceased)"})
    maker.act(marking.add_row, 0, dict(zip(DONOR_HEADINGS, donor("z0", "Mr Added First"), strict=True)))
    write_lists(folder, 2)
    maker.run()
    maker.mark(marking.split, "e2", "e3")
    maker.mark(marking.keep, "g1")
    maker.mark(marking.drop, "g0")
    maker.mark(marking.keep, "u0")
    maker.mark(marking.accept, "q0")
    maker.act(marking.rule_on_pair, *maker.rows("t0", "t1"), same=True)
    draw = spot_check.draw(maker.project.review)
    maker.act(spot_check.judge, draw, draw.a.tolist().index(*maker.rows("h1")), same=False)
    maker.act(marking.edit, *maker.rows("s0"), {"Notes": "rang, שלום"})
    maker.act(marking.add_row, 1, {"Guest No": "G4", "Surname": "Second", "Address 1": "4 Quay"})
    maker.mark(marking.not_duplicates, "i0")
    maker.project.undo()
    maker.save(folder / "everything.dedupe")


def make_edited(folder):
    """An edit and an added row, then a run, and no other decision."""
    maker = Maker(from_plain({"sources": [{"path": str(folder / "donors.csv")}]}))
    maker.run()
    maker.act(marking.edit, *maker.rows("s0"), {"Notes": "rang"})
    maker.act(marking.add_row, 0, dict(zip(DONOR_HEADINGS, donor("z0", "Mr Added First"), strict=True)))
    maker.run()
    maker.save(folder / "edited.dedupe")


def make_long(folder):
    """Long enough for its columns to be stored apart from the records that hold them."""
    with (folder / "long.csv").open("w", newline="", encoding="utf-8") as file:
        rows = (
            [n, "Mr Ian Rudd", f"{n // 2 % 10 + 1} Long Road", "Ely", f"{10000 + n // 20}", ""] for n in range(5000)
        )
        csv.writer(file).writerows([DONOR_HEADINGS, *rows])
    maker = Maker(from_plain({"sources": [{"path": str(folder / "long.csv")}], "keys.fuzzy": ["Postcode"]}))
    maker.run()
    maker.act(marking.accept, np.arange(5000))
    maker.mark(marking.not_duplicates, "4999")
    maker.save(folder / "long.dedupe")


FLAGGED = [
    ["Ref", "Name", "Address", "Postcode", "Deceased", "Mobile"],
    ["a0", "Mrs Ida Frome", "5 Saltings Way", "CM9 6HX", "", ""],
    ["a1", "Mrs Ida Frome", "5 Saltings Way", "CM9 6HX", "Y", ""],
    ["b0", "Mr Basil Kemp (Gone away)", "7 Quay Street", "TR1 2HB", "", ""],
    ["c0", "Mr Owen Gee (Gone away)", "9 Mill Lane", "LS6 2AB", "Y", ""],
    ["d0", "Mr Ron Whitlock", "5 Park Avenue", "HU5 3ET", "", ""],
    ["d1", "Mr Roy Whitlock", "5 Park Avenue", "HU5 3ET", "", ""],
    ["e0", "Mr John and Mrs Mary Hale", "8 Tanyard Lane", "SY8 1QD", "", ""],
    ["e1", "Mr John Hale", "8 Tanyard Lane", "SY8 1QD", "Y", ""],
]


def make_flagged(folder):
    """A Deceased column, which format 2's first release ignored. Its list's path is relative."""
    with chdir(folder):
        with Path("flagged.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(FLAGGED)
        maker = Maker(from_plain({"sources": [{"path": "flagged.csv"}]}))
        maker.run()
        maker.mark(marking.accept, "a0", "e0")
        maker.mark(marking.keep, "b0", "c0")
        maker.project.adopt(maker.project.save_task(folder / "flagged.dedupe")(Progress()))


if __name__ == "__main__":
    target = Path(sys.argv[1]).absolute()
    make_everything(target)
    make_edited(target)
    make_long(target)
    make_flagged(target)
    Maker(settings_for(target)).save(target / "not_run.dedupe")

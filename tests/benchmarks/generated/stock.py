"""The lists that the benchmarks use, each made when first asked for."""

import csv
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, islice

from tests.benchmarks.generated.lists import joined, make_list, write_rows

SHAPES = {
    "all identical": lambda row, first: first | {"Ref": row["Ref"]},
    "one surname": lambda row, first: row | {"Surname": "Smith"},
    "one postcode": lambda row, first: row | {"Postcode": "YO1 7HH"},
    "no postcodes": lambda row, first: row | {"Postcode": ""},
}
WIDE = 200


def apart(function, *arguments):
    """Call in another process. A program's peak memory counts its parent's, so this one must stay small."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


class Stock:
    def __init__(self, folder, seed):
        self.folder, self.seed = folder, seed

    def plain(self, kind, rows, seed=0):
        seed += self.seed
        return self._made(f"{kind}-{rows}-{seed}", _plain, kind, rows, seed)

    def shaped(self, rows, shape):
        return self._from_uk(rows, shape, _shaped, shape)

    def wide(self, rows):
        return self._from_uk(rows, "wide", _wide)

    def parts(self, rows, count):
        return [self._from_uk(rows, f"part {place} of {count}", _part, place, count) for place in range(count)]

    def suppression(self, rows):
        return self._from_uk(rows, "suppression", _suppression)

    def ten_joined(self, rows):
        return self._made(f"uk-{rows}-{self.seed}-ten", _joined, [self.plain("uk", rows, seed) for seed in range(10)])

    def _from_uk(self, rows, name, write, *arguments):
        plain = self.plain("uk", rows)
        return self._made(f"{plain.stem}-{name.replace(' ', '-')}", write, plain, *arguments)

    def _made(self, name, write, *arguments):
        path, draft = self.folder / f"{name}.csv", self.folder / "unfinished" / f"{name}.csv"
        if not path.exists():
            draft.parent.mkdir(parents=True, exist_ok=True)
            apart(write, draft, *arguments)
            for made in draft.with_suffix(".truth.csv"), draft:
                if made.exists():
                    made.replace(self.folder / made.name)
        return path


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        yield from csv.DictReader(file)


def f1(marked, plain, level):
    """How well the groups of an output file agree with a list's answer key, counting pairs of rows."""
    found = [row["dedupe_group"] or place for place, row in enumerate(read_rows(marked))]
    true = [row[level] for row in read_rows(plain.with_suffix(".truth.csv"))]

    def pairs(groups):
        return sum(size * (size - 1) // 2 for size in Counter(groups).values())

    return 2 * pairs(zip(found, true, strict=True)) / (pairs(found) + pairs(true))


def _plain(path, kind, rows, seed):
    make_list(kind, rows, path, seed)


def _shaped(path, plain, shape):
    first = next(read_rows(plain))
    write_rows(path, (SHAPES[shape](row, first) for row in read_rows(plain)))


def _wide(path, plain):
    draw = random.Random(1)
    headings = [f"Segment {number}" for number in range(WIDE - len(next(read_rows(plain))))]
    values = ["", "", "Y", "N", "gold", "lapsed", *map(str, range(30))]
    extras = [dict(zip(headings, draw.choices(values, k=len(headings)), strict=True)) for _ in range(1000)]
    write_rows(path, (row | draw.choice(extras) for row in read_rows(plain)))


def _part(path, plain, place, count):
    write_rows(path, islice(read_rows(plain), place, None, count))


def _suppression(path, plain):
    """One row in twenty, in another layout."""
    columns = {
        "Name": ["Title", "Forename", "Surname"],
        "Address": ["Address 1", "Address 2"],
        "Postcode": ["Postcode"],
    }
    chosen = islice(read_rows(plain), 0, None, 20)
    write_rows(path, ({name: joined(*map(row.get, parts)) for name, parts in columns.items()} for row in chosen))


def _joined(path, lists):
    write_rows(path, (row | {"Ref": ref} for ref, row in enumerate(chain.from_iterable(map(read_rows, lists)), 1)))

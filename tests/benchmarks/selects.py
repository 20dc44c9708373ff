"""How often the select is a sound row, among the groups that hold one.

A row is sound if it has the person's whole forename (no initial or nickname), and no slip in the forename, surname,
street or postcode. Case, punctuation, abbreviations and a blank postcode are not slips.

python -m tests.benchmarks.selects
"""

import argparse

import numpy as np

from tests.benchmarks.generated.lists import KINDS, in_capitals_now_and_then, with_copies, write_rows
from tests.benchmarks.generated.slips import abbreviate
from tests.benchmarks.generated.world import World
from tests.benchmarks.learning import started
from tests.scratch_home import scratch_home
from workbench.engine import NO_GROUP, Status

EARLIER = {
    "grouping.master_priorities": [
        {"when": "IsOldAddress", "score": -100},
        {"when": "not empty(Partner)", "score": 5},
        {"when": "empty(Surname)", "score": -2},
        {"when": "empty(Company)", "score": -1},
        {"when": "empty(Postcode)", "score": -1},
    ]
}


def is_sound(row, true):
    def bare(text):
        return "".join(filter(str.isalnum, text)).upper()

    return (
        row.forename == true.forename
        and bare(row.surname) == bare(true.surname)
        and row.street in (true.street, abbreviate(true.street, None))
        and bare(row.postcode) in ("", bare(true.postcode))
    )


def write_list(kind, rows, path, seed):
    """Write a list, and return which of its rows are sound."""
    country, population, layout, _ = KINDS[kind]
    world, originals = World(country, seed), {}
    people = (originals.setdefault(one.individual, one) for one in population(world))
    records = with_copies(people, rows, world.rng)
    typed = (in_capitals_now_and_then(layout(record, world.rng), world.rng) for record in records)
    write_rows(path, ({"Ref": ref, **row} for ref, row in enumerate(typed, 1)))
    return np.array([is_sound(record, originals[record.individual]) for record in records])


def sound_share(marks, sound):
    hopeful = (marks.group != NO_GROUP) & np.isin(marks.group, marks.group[sound])
    return sound[hopeful & (marks.status == Status.SELECT)].mean()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with scratch_home() as folder:
        for kind in "uk", "us":
            sound = write_list(kind, options.rows, path := folder / f"{kind}.csv", options.seed)
            for name, changes in ("without the tests of spelling", EARLIER), ("defaults", {}):
                print(f"{kind}, {name}: {sound_share(started(path, 'individual', changes).result.marks, sound):.1%}")

"""Times the lookup beside a chunked `cdist`, and match codes beside a dedupe.

python -m tests.benchmarks.lookup [--names 100000] [--max 2] [--share 1.0]
python -m tests.benchmarks.lookup --codes LIST.csv COLUMN DEFINITION
"""

import argparse
import random
import resource
import subprocess
import sys
import tempfile
import time

import numpy as np
import pyarrow as pa
from faker.providers.person.en_US import Provider
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from workbench.core.progress import Progress
from workbench.engine.lookup.join import LookupOptions, look_up

CHUNK = 1000


def distinct_names(count, seed):
    draw, names = random.Random(seed), {}
    forenames, surnames = list(Provider.first_names), list(Provider.last_names)
    while len(names) < count:
        names[f"{draw.choice(forenames)} {draw.choice(surnames)}".lower()] = None
    return list(names)


def by_cdist(main, reference, most):
    """How many matches each name has."""
    options = {"scorer": Levenshtein.distance, "score_cutoff": most, "dtype": np.uint8, "workers": -1}
    chunks = (cdist(main[start : start + CHUNK], reference, **options) for start in range(0, len(main), CHUNK))
    return np.concatenate([np.count_nonzero(chunk <= most, axis=1) for chunk in chunks])


def race_lookup(count, most, share):
    main, reference = distinct_names(count, 1), distinct_names(count, 2)
    started = time.perf_counter()
    matching, _ = look_up(pa.array(main), pa.array(reference), LookupOptions(most=most), Progress())
    own = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10)
    sampled = int(count * share)
    started = time.perf_counter()
    counts = by_cdist(main[:sampled], reference, most)
    peer = (time.perf_counter() - started) / share
    found = [text.count(",") + bool(text) for text in matching.to_pylist()]
    assert found[:sampled] == counts.tolist(), "the two disagree"
    print(f"{count:,} names against {count:,}, up to distance {most}: {sum(found):,} matches")
    print(f"lookup {own:.1f} s, {peak:.0f} MB at peak")
    print(f"cdist  {peer:.1f} s{f', scaled from {sampled:,} names' * (share < 1)}: {peer / own:.1f} times as long")


def race_codes(path, column, definition):
    with tempfile.TemporaryDirectory() as folder:
        codes = ["codes", path, "--column", column, "--definition", definition, "--out", f"{folder}/codes.csv"]
        for command in codes, ["run", path, "--out", folder]:
            started = time.perf_counter()
            program = "import sys, workbench.cli; sys.exit(workbench.cli.main())"
            subprocess.run([sys.executable, "-c", program, *command], check=True)
            print(f"{command[0]} {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--names", type=int, default=100_000)
    parser.add_argument("--max", type=int, default=2)
    parser.add_argument("--share", type=float, default=1.0, help="time cdist on this share of the names, and scale")
    parser.add_argument("--codes", nargs=3, metavar=("LIST", "COLUMN", "DEFINITION"))
    given = parser.parse_args()
    race_codes(*given.codes) if given.codes else race_lookup(given.names, given.max, given.share)

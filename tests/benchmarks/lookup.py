"""Times a Levenshtein lookup of distinct names beside a chunked `cdist`, and checks that the two agree."""

import argparse
import random
import resource
import sys
import time

import numpy as np
import pyarrow as pa
from faker.providers.person.en_US import Provider
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from tests.benchmarks import table
from workbench.core.progress import Progress
from workbench.tools.lookup.join import LookupOptions, look_up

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
    table.row(f"lookup, {count:,} names each side, distance {most}", own, None, peak, note=f"{sum(found):,} matches")
    table.row("the same by cdist", peer, note=f"{peer / own:.1f}×" + f", scaled from {sampled:,} names" * (share < 1))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--names", type=int, default=100_000)
    parser.add_argument("--max", type=int, default=2)
    parser.add_argument("--share", type=float, default=1.0, help="time cdist on this share of the names, and scale")
    given = parser.parse_args()
    race_lookup(given.names, given.max, given.share)

"""How far simulated decisions improve poor configurations, as pairwise F1 with no decision applied.

python -m tests.benchmarks.learning
"""

import argparse
import csv

import numpy as np
from msgspec import structs

from tests.benchmarks.generated.lists import make_list
from tests.scratch_home import scratch_home
from workbench.core.progress import Progress
from workbench.engine.pipeline import run
from workbench.project.project import Project
from workbench.project.review import marking, spot_check
from workbench.project.review.cases import Kind, answer, pending, review_queue
from workbench.project.review.lessons import learn
from workbench.settings.editing import from_plain

LEVELS = {"uk": "individual", "us": "family", "business": "business"}


def configurations(level):
    rules, who = f"rules.{level}", "company" if level == "business" else "name"
    return {
        "defaults": {},
        "minimum far too high": {f"{rules}.minimum_score": 190 if level == "individual" else 128},
        "minimum far too low, no thresholds": {f"{rules}.minimum_score": 5, f"{rules}.thresholds": {who: 0}},
        "weights far too low": {
            f"{rules}.weights": {name: {"sure": 12, "likely": 8, "possible": 4} for name in (who, "address")}
        },
        "a clash of names rewarded": {f"{rules}.weights.{who}.no_match": 70},
        "a near address punished": {
            f"{rules}.weights.postcode": {"likely": -150, "possible": -150, "one_empty": -150, "no_match": -150}
        },
        "tight": {"tightness": "tight"},
        "loose": {"tightness": "loose"},
    }


def listed(kind, rows, folder, seed=1):
    """The list's path, and who each row is."""
    path = folder / f"{kind}.csv"
    with make_list(kind, rows, path, seed).open(encoding="utf-8", newline="") as file:
        return path, np.unique([row[LEVELS[kind]] for row in csv.DictReader(file)], return_inverse=True)[1]


def started(path, level, changes):
    project = Project(from_plain({"sources": [{"path": str(path)}], "levels": [level], **changes}))
    project.adopt(project.run_task()(Progress()))
    return project


def decide(project, truth, count=100, slips=0.0):
    """Answer the queue from the top, and then the spot check, getting a share of the answers wrong."""
    wrong = list(np.random.default_rng(0).random(count) < slips)
    queue = review_queue(project.review)
    for index in range(len(queue)):
        if wrong and pending(queue, project.review)[index]:
            review, a, b = project.review, queue.a[index], queue.b[index]
            rows = review.members(np.array([a])) if queue.kind[index] == Kind.GROUP else np.array([a, b])
            others, slip = rows[truth[rows] != truth[rows[0]]], wrong.pop()
            if len(others) and len(rows) > 2 and not slip:
                for who in np.unique(truth[others]):
                    project.take(marking.split(project.review, others[truth[others] == who]))
            else:
                project.take(answer(review, queue, index, rows, same=(not len(others)) != slip))
    sample = spot_check.draw(project.review)
    for index, slip in zip(range(len(sample)), wrong, strict=False):
        same = truth[sample.a[index]] == truth[sample.b[index]]
        project.take(spot_check.judge(project.review, sample, index, same=bool(same != slip)))


def f1(result, truth):
    def pairs(*labels):
        sizes = np.unique(np.column_stack(labels), axis=0, return_counts=True)[1]
        return (sizes * (sizes - 1)).sum()

    group = np.where(result.marks.group, result.marks.group, -1 - np.arange(len(truth)))
    return 2 * pairs(group, truth) / (pairs(group) + pairs(truth))


def f1_before_and_after(project, truth):
    proposal = learn(project.review, project.run_batch, Progress()).proposal
    settings = structs.replace(project.settings, rules=proposal.rules) if proposal else project.settings
    return f1(project.result, truth), f1(run(project.run_batch, settings, Progress()), truth)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--slips", type=float, default=0.0, help="the share of answers that are wrong")
    options = parser.parse_args()
    with scratch_home() as folder:
        for kind, level in LEVELS.items():
            path, truth = listed(kind, options.rows, folder, options.seed)
            for name, changes in configurations(level).items():
                project = started(path, level, changes)
                decide(project, truth, slips=options.slips)
                before, after = f1_before_and_after(project, truth)
                print(f"{kind} {level}, {name}: {before:.4f} -> {after:.4f}")

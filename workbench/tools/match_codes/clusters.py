"""Clusters the rows of a column by their match codes."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pyarrow as pa

from workbench.core.arrays import Floats, Ints, first_of_each, number_rows, offsets_of, sort_with_order, spans, to_numpy
from workbench.core.coded import Coded, Text, share, strings
from workbench.core.columnar import taken
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.workers import thread_pool
from workbench.engine import code_by, parsed_as
from workbench.settings.codes import HIGHEST_SENSITIVITY, LOWEST_SENSITIVITY, USUAL_SENSITIVITY, Definition
from workbench.settings.schema import Settings

Aggregate = Literal["min", "max", "mean"]
Over = Literal["record", "cluster"]


@dataclass(frozen=True)
class CodeOptions:
    definition: Definition
    sensitivity: int = USUAL_SENSITIVITY
    aggregate: Aggregate | None = None
    over: Over = "record"

    def __post_init__(self) -> None:
        if not LOWEST_SENSITIVITY <= self.sensitivity <= HIGHEST_SENSITIVITY:
            limits = f"{LOWEST_SENSITIVITY} to {HIGHEST_SENSITIVITY}"
            raise InputError(f"The sensitivity must be from {limits}, not {self.sensitivity}.")


@dataclass(frozen=True)
class Clustered:
    table: pa.Table  # row, code, rule, score, cluster, value
    rows_coded: int
    clusters: int
    shared_clusters: int  # of two rows or more


@dataclass(frozen=True)
class _Members:
    """Distinct values in clusters, in order of value and then best rule first."""

    value: Ints
    code: Ints
    rule: Ints
    score: Floats
    cluster: Ints

    def take(self, chosen: Ints) -> "_Members":
        return taken(self, chosen)


def cluster_codes(cells: Text, options: CodeOptions, settings: Settings, progress: Progress) -> Clustered:
    values = Coded.of(cells)
    rules = sorted(getattr(settings.codes, options.definition), key=lambda rule: -rule.weight)
    fields = parsed_as(values.values, options.definition, settings, progress.part(0, 0.4))
    with thread_pool(settings.engine.threads, progress.part(0.4, 0.8)) as workers:
        columns = workers.map(
            lambda rule: code_by(rule, fields, options.definition, options.sensitivity), rules, "Making codes"
        )
    columns = share(columns)
    progress.report("Forming clusters", 0.8)
    members = _members(columns, np.array([rule.weight * options.sensitivity for rule in rules]))
    copies = values.counts()
    if options.aggregate:
        members = _merged(members, options.aggregate, options.over, copies)
    members = replace(members, cluster=_in_order_of_appearance(members.cluster))

    count = np.bincount(members.value, minlength=len(values.values))
    lines = spans(offsets_of(count)[values.codes], count[values.codes])
    scores, score_of = np.unique(members.score.round(2), return_inverse=True)
    table = pa.table(
        {
            "row": np.repeat(np.arange(1, len(values) + 1, dtype=np.int32), count[values.codes]),
            "code": _text(members.code[lines], columns[0].values),
            "rule": _text(members.rule[lines], strings(rule.name for rule in rules)),
            "score": _text(score_of[lines], strings(f"{score:g}" for score in scores)),
            "cluster": members.cluster[lines],
            "value": _text(members.value[lines], values.values),
        }
    )
    sizes = np.bincount(members.cluster, copies[members.value])
    return Clustered(table, int(copies[count > 0].sum()), int((sizes > 0).sum()), int((sizes > 1).sum()))


def _members(columns: list[Coded], scores: Floats) -> _Members:
    """A value that gets one code by two rules has it once, by the heavier."""
    codes = np.column_stack([column.codes for column in columns])
    for rule in range(1, len(columns)):
        codes[(codes[:, :rule] == codes[:, rule : rule + 1]).any(axis=1), rule] = 0
    value, rules = np.nonzero(codes)
    return _Members(value, codes[value, rules], rules, scores[rules], codes[value, rules])


def _merged(members: _Members, aggregate: Aggregate, over: Over, copies: Ints) -> _Members:
    """Clusters with the same members become one, in which each member keeps its best code."""
    # Each cluster's members, as bytes: equal bytes are equal sets, and no hash decides it.
    in_clusters = members.value[sort_with_order(members.cluster)[1]].astype(np.int32)
    offsets = offsets_of(np.bincount(members.cluster)) * in_clusters.itemsize
    sets = pa.Array.from_buffers(
        pa.large_binary(), len(offsets) - 1, [None, *map(pa.py_buffer, (offsets, in_clusters))]
    )
    cluster = to_numpy(sets.dictionary_encode().indices)[members.cluster]
    record = number_rows([members.value, cluster])
    group = record if over == "record" else cluster
    if aggregate == "mean":
        weights = copies[members.value]
        score = np.bincount(group, members.score * weights)[group] / np.bincount(group, weights)[group]
    else:
        extremes = np.full(len(group) + 1, np.inf if aggregate == "min" else -np.inf)
        group = number_rows([group])
        (np.minimum if aggregate == "min" else np.maximum).at(extremes, group, members.score)
        score = extremes[group]
    return replace(members, score=score, cluster=cluster).take(np.sort(first_of_each(record)))


def _in_order_of_appearance(labels: Ints) -> Ints:
    """Number the labels from 1."""
    first = first_of_each(labels)[labels]
    return np.cumsum(first == np.arange(len(labels)), dtype=np.int32)[first]


def _text(places: Ints, values: pa.Array) -> pa.Array:
    return pa.DictionaryArray.from_arrays(places.astype(np.int32), values)

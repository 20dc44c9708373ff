"""Every setting, changed on a list where that changes the result. A re-run must then equal a fresh run."""

from dataclasses import replace
from functools import partial

import pytest
from msgspec import inspect

from tests.engine.changes import (
    ALIKE,
    BOTH,
    CHANGES,
    CROWD,
    NORMALISE_CHANGES,
    UNTIDY,
    UNTIDY_COLUMNS,
    at_doors,
    comparable,
    normalised_cells,
    the_select,
)
from tests.engine.lists import PEOPLE, at_home, batch_of, dedupe, mailing, marks_of, outcome
from workbench.core.matching import Level
from workbench.core.workers import Workers
from workbench.settings.catalogue import catalogue, choices_of, describe
from workbench.settings.rules import Weights

# These act on the window, the export, an edit or the use of memory. Tests of those show what each does.
OUTSIDE_A_RUN = [
    name
    for name in catalogue()
    if name.startswith(("output.", "merge.", "mailing.", "salutations.", "engine.", "paging."))
    or name in ("large_groups.warn", "large_groups.bands", "normalise.check_on_save")
]


def test_every_setting_has_a_change():
    """The settings within `sources` have theirs in test_every_list_setting.py."""
    tested = {*CHANGES, *(f"normalise.{name}" for name in NORMALISE_CHANGES), *OUTSIDE_A_RUN, "sources"}
    assert set(catalogue()) == tested


def there_and_back(new_batch, before, after, also=lambda batch, settings: None):
    """The fresh result under each of two settings, having checked that a re-run from the other gives the same."""
    fresh, rerun = [], []
    for order in (before, after), (after, before):
        batch = new_batch()
        for settings, seen in zip(order, (fresh, rerun), strict=True):
            result = dedupe(batch, settings)
            seen.append((result, (comparable(result), also(batch, result.settings))))
    assert [whole for _, whole in fresh] == [whole for _, whole in reversed(rerun)]
    assert fresh[0][1] != fresh[1][1]
    return [result for result, _ in fresh]


@pytest.mark.sweep
@pytest.mark.parametrize("name", CHANGES)
def test_a_setting_changes_the_result_and_a_rerun_equals_a_fresh_run(name):
    change = CHANGES[name]
    new_batch = partial(batch_of, change.rows, change.columns)
    before, after = there_and_back(new_batch, change.beside, change.beside | {name: change.value})
    assert (change.look(before), change.look(after)) == (change.before, change.after)


@pytest.mark.sweep
@pytest.mark.parametrize("name", NORMALISE_CHANGES)
def test_a_normalise_setting_changes_the_cells_and_a_rerun_equals_a_fresh_run(name):
    value, beside = NORMALISE_CHANGES[name]
    before, after = ({"nationality": "uk", "normalise": beside | more} for more in ({}, {name: value}))
    lists = [replace(mailing(UNTIDY, UNTIDY_COLUMNS), added_rows=1)]
    there_and_back(partial(batch_of, lists), before, after, also=normalised_cells)


@pytest.mark.parametrize(
    ("name", "value", "rule"),
    [
        ("nationality", "us", {"type": "e164", "source": "Phone"}),
        ("text.consider_casing", False, {"type": "case", "source": "Name"}),
        ("words.business_words.add", "Plumbing, Plbg", {"type": "standardise", "source": "Firm"}),
    ],
)
def test_rules_are_applied_again_when_a_setting_that_they_read_changes(name, value, rule):
    new_batch = partial(batch_of, ["Ann DeVere | Vale Plbg | 020 7946 0018"], "Name=full_name|Firm=company|Phone=phone")
    before, batch = {"nationality": "uk", "normalise.rules": [rule]}, new_batch()
    results = there_and_back(new_batch, before, before | {name: value}, also=normalised_cells)
    assert normalised_cells(batch, results[0].settings) != normalised_cells(batch, results[1].settings)


def test_speed_is_heeded_beside_the_users_own_keys():
    """An automatic key pairs no two house numbers, and speed decides whether this key is automatic."""
    rows = [f"Ann Lowe | {number} Mill Lane | Alton | 1970-03-04 | A12345" for number in (3, 58)]
    new_batch, keys = partial(batch_of, rows, "full_name|address|town|birth_date|custom"), "PhoneticStreet + Town"
    results = there_and_back(new_batch, {"keys.fuzzy": keys}, {"keys.fuzzy": keys, "speed": True})
    assert list(map(marks_of, results)) == ["--", "AA"]


# Where any other value would be refused, or would be no change.
VALID_CHANGES = {
    "merge.columns": {"Total": "sum"},
    "mailing.columns": [{"heading": "A", "value": "Ref", "width": 9}],
    "mailing.where": "IsNew",
    "mailing.cells": [{"code": "A", "share": 1}],
    "mailing.sort_by": ["Postcode"],
    "engine.block_size": 16,
}


def another_value(setting):
    if isinstance(setting.default, bool):
        return not setting.default
    if isinstance(setting.default, tuple):
        return setting.default[:1]
    if choices := choices_of(setting.kind):
        return next(one for one in choices if one != setting.default)
    return 3 if isinstance(setting.kind, inspect.IntType) else "elsewhere"


def test_the_settings_outside_a_run_leave_its_result_alone():
    batch, changed = batch_of(ALIKE, BOTH), {name: another_value(catalogue()[name]) for name in OUTSIDE_A_RUN}
    changed |= VALID_CHANGES
    before, rerun, fresh = dedupe(batch), dedupe(batch, changed), dedupe(ALIKE, changed, BOTH)
    assert before.settings != rerun.settings and comparable(before) == comparable(rerun) == comparable(fresh)


CLASHES = {
    "location": ("3 Mill Lane, Leeds | LS6 2QT", "3 Mill Lane, Bolton | BL1 4RS"),
    "premise": ("3 Mill Lane | LE2 7PG", "5 Mill Lane | LE2 7PG"),
    "flat": ("Flat 1, 3 Mill Lane | LE2 7PG", "Flat 2, 3 Mill Lane | LE2 7PG"),
    "directional": ("3 N Mill Lane | LE2 7PG", "3 S Mill Lane | LE2 7PG"),
    "numeric_street": ("3 42nd Avenue | LE2 7PG", "3 43rd Avenue | LE2 7PG"),
    "building": ("Larkrise, Mill Lane | LE2 7PG", "Wrenfield, Mill Lane | LE2 7PG"),
    "no_empty_premise": ("3 Mill Lane | LE2 7PG", "Mill Lane | LE2 7PG"),
}


@pytest.mark.parametrize("constraint", catalogue()["rules.individual.constraints"].choices)
def test_each_constraint_parts_its_own_pair(constraint):
    batch = batch_of([f"Ann Lowe | {door}" for door in CLASHES[constraint]])
    others = [name for name in CLASHES if name != constraint]
    assert [outcome(batch, {"rules.individual.constraints": held}) for held in (others, [constraint])] == ["AA", "--"]


EMAILS = {
    "sure": ("office@example.org", "office@example.org"),
    "likely": ("ann.lowe@example.org", "ann.lowe@exampel.org"),
    "possible": ("ann.lowe@example.org", "an.lowe@exampel.org"),
    "one_empty": ("ann.lowe@example.org", ""),
    "both_empty": ("", ""),
    "no_match": ("ann.lowe@example.org", "office@harlow.example"),
}


@pytest.mark.sweep
@pytest.mark.parametrize("grade", [setting.name for setting in describe(Weights) if setting.name != "rarity"])
def test_each_grades_weight_moves_its_own_pair(grade):
    rows = [
        f"{name} | {number} Mill Lane | LE2 7PG | {email.replace('@', f'{number * 1111}@')}"
        for number, pair in enumerate(EMAILS.values(), 1)
        for name, email in zip(("John Smith", "J Smith"), pair, strict=True)
    ]
    new_batch = partial(batch_of, rows, f"{PEOPLE}|email")
    marks = marks_of(there_and_back(new_batch, {}, {f"rules.individual.weights.email.{grade}": -500})[1])
    assert (marks.count("-"), marks.index("-")) == (2, 2 * list(EMAILS).index(grade))


def test_the_weight_of_rarity_moves_the_score():
    rows = [*at_home("John Smith", "J Smith"), *at_doors(*(f"{n} Mill Lane" for n in range(30)))]
    settings = ({"rules.individual.weights.name.rarity": most} for most in (0, 20))
    scores = [result.marks.score[0] for result in there_and_back(partial(batch_of, rows), *settings)]
    assert scores[0] > scores[1]


SOURCE_CHANGES = {
    "role": ({}, {"role": "seed"}, "*..", ".**"),
    "priority": ({}, {"priority": 0}, "*..", ".*."),
    "level": ({"role": "suppress"}, {"role": "suppress", "level": Level.ADDRESS}, "-", "!"),
    "dedupe_within": ({}, {"dedupe_within": False}, "-AA", "---"),
}


@pytest.mark.parametrize("name", SOURCE_CHANGES)
def test_changing_a_lists_option_changes_the_result(name):
    *sources, before, after = SOURCE_CHANGES[name]
    look, other = (the_select, "Ann Lowe") if "*" in before else (marks_of, "Raj Sethi")
    results = [
        dedupe([mailing(at_home("Ann Lowe")), mailing(at_home(other, other), name="other", **s)]) for s in sources
    ]
    assert [look(result) for result in results] == [before, after]


def test_threads_change_the_pool_and_not_the_result(monkeypatch):
    sizes, original = set(), Workers.map

    def watched(self, *args, **named):
        sizes.add(self.executor._max_workers)
        return original(self, *args, **named)

    monkeypatch.setattr(Workers, "map", watched)
    for threads in 1, 5:
        sizes.clear()
        assert (outcome(CROWD, {"engine.threads": threads}), sizes) == ("AAA", {threads})

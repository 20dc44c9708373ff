"""The screens discard pairs unseen, so they must pass every pair that a rule would let agree."""

import itertools

import numpy as np
import pytest

from tests.engine.lists import at_home, batch_of
from workbench.core.matching import Grade, Level
from workbench.core.progress import Progress
from workbench.engine import prepare_batch
from workbench.engine.scoring.matcher import build_matcher
from workbench.settings.editing import from_plain

GIVEN = ["", "B", "M", "N", "R", "Rebecca", "Becky", "Neil", "John R", "Mary Ann", "Maryann", "Ellis", "Neil and Mary"]
SURNAMES = ["Ellis", "Elis", "Neil", "Lloyd-Ellis"]
LINES = ["14 High Street", "14A High St", "15 High Street", "High Street", "Ash House, High Street", "PO Box 14", ""]
PLACES = [", Leicester | LE2 7PG", ", Leicester | LE9 4AB", ", Leicester | LS2 7PG", " | TR11 2AN", ", Falmouth | "]


def every_pair(rows, level, changes):
    settings = from_plain(changes)
    fields = prepare_batch(batch_of(rows), settings, Progress()).fields()
    return build_matcher(fields, level, settings), *np.triu_indices(len(rows), 1)


@pytest.mark.parametrize(
    "names", [{}, {"fuzzy_initials": "full", "initial_matches_equivalent": True, "cross_match_initial": True}]
)
def test_no_names_that_agree_are_screened_out(names):
    rows = at_home(*map(" ".join, itertools.product(GIVEN, SURNAMES)))
    matcher, a, b = every_pair(rows, Level.INDIVIDUAL, {"names": names})
    passed = matcher.who.may_agree(a, b)
    assert passed[matcher.who.grade(a, b).grade <= Grade.POSSIBLE].all()
    assert not passed.all()


@pytest.mark.parametrize("changes", [{}, {"rules.individual.constraints": ["premise"]}])
def test_no_addresses_that_agree_are_screened_out(changes):
    rows = [f"Ann Lowe | {line}{place}" for line, place in itertools.product(LINES, PLACES)]
    matcher, a, b = every_pair(rows, Level.INDIVIDUAL, changes)
    assert matcher.where.may_agree(a, b)[matcher.where.grade(a, b).grade <= Grade.POSSIBLE].all()


def test_other_doors_in_other_districts_are_screened_out():
    rows = ["Ann Lowe | 14 High Street | LE2 7PG", "Ann Lowe | 15 High Street | TR11 2AN"]
    matcher, a, b = every_pair(rows, Level.INDIVIDUAL, {})
    assert not matcher.where.may_agree(a, b).any()

"""Tells the people of a group apart, for when several of them are mailed."""

import numpy as np

from workbench.core.arrays import Ints, flags_at, lowest_in_group, number_rows
from workbench.core.progress import Progress
from workbench.engine.levels import describe_level
from workbench.engine.prepare.fields import Fields
from workbench.engine.result import NO_GROUP, LevelResult
from workbench.engine.scoring.addressees import names_agree
from workbench.settings.schema import Settings

_NAME_FIELDS = ("Surname", "FormalForename", "Middle", "OtherNames", "Suffix", "Gender", "Title")
_SPARE_ROUNDS = 50  # a group's people are sought, best first, until there are this many more than it mails


def number_people(fields: Fields, first: LevelResult, rank: Ints, settings: Settings, progress: Progress) -> Ints:
    """`Result.person`. A person is known by the fullest name among their copies, so also in a group made by hand."""
    if settings.grouping.keep == 1 or describe_level(first.plan.level).group_is_one_person:
        return np.zeros(0, np.int32)
    forename, named = fields.coded("Forename"), fields.parsed.names.named
    name = (number_rows([fields.coded(part).codes for part in _NAME_FIELDS]) + 1) * named
    # Whole names gather their copies first, so that J Hale does not join John and Jane.
    lacking = 2 - forename.filled - forename.longer_than(1)
    order = lacking.astype(np.int64) << 32 | rank
    person, waiting = name.astype(np.int32), np.flatnonzero(named & (first.group != NO_GROUP))
    for _ in range(settings.grouping.keep + _SPARE_ROUNDS):
        progress.check()
        leader = waiting[lowest_in_group(first.group[waiting], order[waiting])]
        joins = name[waiting] == name[leader]
        if len(others := np.flatnonzero(~joins)):
            joins |= flags_at(others[names_agree(fields, settings, waiting[others], leader[others])], len(joins))
        person[waiting[joins]] = name[leader[joins]]
        if not len(waiting := waiting[~joins]):
            break
    return person

"""Compares whom two rows are addressed to, and nothing else about them."""

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Grade, Level
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.components import comparer_of
from workbench.settings.schema import Settings


def addressees_agree(fields: Fields, settings: Settings, a: Ints, b: Ints) -> Mask:
    """The pairs whose personal names are a likely match or better, or whose companies are if neither has a name."""

    def agree(level: Level, component: str) -> Mask:
        graded = comparer_of(fields, level, settings, component).grade(a, b)
        likely: Mask = (graded.grade <= Grade.LIKELY) & (graded.vetoes == 0)
        return likely

    named = fields.coded("Surname").filled | fields.coded("Forename").filled
    return agree(Level.INDIVIDUAL, "name") | (~named[a] & ~named[b] & agree(Level.BUSINESS, "company"))

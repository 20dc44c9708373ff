"""Compares whom two rows are addressed to, and nothing else about them."""

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Grade, Level
from workbench.engine.levels import ONE_PERSON
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.matcher import Matcher, build_matcher
from workbench.locales import reading_as
from workbench.settings.schema import Settings


def names_agree(fields: Fields, settings: Settings, a: Ints, b: Ints) -> Mask:
    """The pairs of rows whose personal names are a likely match or better, with no veto."""
    with reading_as(fields.parsed.locales):
        return _agree(build_matcher(fields, ONE_PERSON, settings), "name", a, b)


def addressees_agree(fields: Fields, settings: Settings, a: Ints, b: Ints) -> Mask:
    """The pairs of rows whose names agree, or whose companies do if neither has a name."""
    named = fields.parsed.names.named
    with reading_as(fields.parsed.locales):
        same_company = _agree(build_matcher(fields, Level.BUSINESS, settings), "company", a, b)
        return names_agree(fields, settings, a, b) | (~named[a] & ~named[b] & same_company)


def _agree(matcher: Matcher, component: str, a: Ints, b: Ints) -> Mask:
    graded = matcher.comparer(component).grade(a, b)
    likely: Mask = (graded.grade <= Grade.LIKELY) & (graded.vetoes == 0)
    return likely

"""Grades postcodes."""

from functools import partial

import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask
from workbench.core.matching import Grade
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.graded import Frequencies, Graded
from workbench.engine.scoring.comparers.text import Spellings
from workbench.engine.scoring.rule_lists import Facts, FirstRuleWins, Rule, fact
from workbench.engine.scoring.vetoes import no_vetoes


class PostcodeFacts(Facts["PostcodeComparer"]):
    @fact
    def left(self) -> Ints:
        return self.source.postcode.code.codes.take(self.a)

    @fact
    def right(self) -> Ints:
        return self.source.postcode.code.codes.take(self.b)

    @fact
    def same_code(self) -> Mask:
        return (self.left == self.right) & (self.left != 0)


def equal(pairs: PostcodeFacts) -> Mask:
    """A ZIP equals a ZIP+4 that starts with it, but two ZIP+4s must agree in full."""
    return pairs.same_code & ~pairs.differ(pairs.source.postcode.inward.codes)


def both_blank(pairs: PostcodeFacts) -> Mask:
    return (pairs.left == 0) & (pairs.right == 0)


def one_slip(pairs: PostcodeFacts) -> Mask:
    return pairs.source.spellings.within(pairs.left, pairs.right, 1)


def same_outward_code(pairs: PostcodeFacts) -> Mask:
    return pairs.same(pairs.source.postcode.outward.codes)


def one_blank(pairs: PostcodeFacts) -> Mask:
    return (pairs.left == 0) != (pairs.right == 0)


GRADES = FirstRuleWins(
    "postcode",
    Rule(equal, Grade.SURE),
    Rule(both_blank, Grade.BOTH_EMPTY),
    Rule(one_slip, Grade.LIKELY, costly=True),
    Rule(same_outward_code, Grade.POSSIBLE),
    Rule(one_blank, Grade.ONE_EMPTY),
    otherwise=Grade.NO_MATCH,
)


class PostcodeComparer:
    def __init__(self, fields: Fields) -> None:
        self.postcode = fields.parsed.addresses.postcode
        code = self.postcode.code
        self.spellings = Spellings(pc.replace_substring(code.values, " ", ""), fields.compare)
        self._frequencies = Frequencies(code)

    def grade(self, a: Ints, b: Ints) -> Graded:
        pairs = PostcodeFacts(self, a, b)
        return Graded(
            grade=GRADES.decide(pairs),
            vetoes=no_vetoes(len(a)),
            rarity=lambda: self._frequencies.beyond_usual(pairs.left, pairs.right) * pairs.same_code,
            deciding_rules=partial(GRADES.deciding_rules, pairs),
        )

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.core.matching import Part
from workbench.core.switches import switched_off
from workbench.engine.scoring.rule_lists import Amendments, Facts, FirstRuleWins, Rule, VetoRules, fact
from workbench.engine.scoring.vetoes import VETO_WORDS, Veto, VetoBits


class Numbers(Facts):
    """`source` is a log of the work done."""

    @fact
    def gap(self):
        self.source.append(("gap", len(self)))
        return np.abs(self.a - self.b)


def numbers(*pairs):
    return Numbers([], *np.array(pairs, int).reshape(-1, 2).T)


def equal(pairs):
    return pairs.gap == 0


def left_out(pairs):
    return False


def near(pairs):
    pairs.source.append(("near", len(pairs)))
    return pairs.gap <= 1


def even(pairs):
    return pairs.a % 2 == 0


def minus_gap(pairs):
    return -pairs.gap


GRADES = FirstRuleWins(
    "numbers",
    Rule(equal, 1),
    Rule(left_out, 2),
    Rule(near, 3, costly=True),
    Rule(even, 4, costly=True),
    otherwise=minus_gap,
)
VETOES = VetoRules("numbers_veto", (near, Veto.GENDER), (left_out, Veto.FLAT), (even, Veto.DELIVERY_POINT))


def first_is_equal(pairs, parts):
    return equal(pairs)


def first_was_amended(pairs, parts):
    return (parts[0] == Part.EQUAL) & even(pairs)


AMENDMENTS = Amendments(
    "numbers_parts", (first_is_equal, (Part.EQUAL, None, None)), (first_was_amended, (None, Part.APPROX, None))
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=12))
def test_each_pair_gets_the_outcome_and_name_of_the_first_rule_that_holds(pairs):
    def first(a, b):
        tests = [(a == b, 1, "equal"), (abs(a - b) <= 1, 3, "near"), (a % 2 == 0, 4, "even")]
        return next(((grade, name) for holds, grade, name in tests if holds), (-abs(a - b), "minus_gap"))

    assert GRADES.decide(numbers(*pairs)).tolist() == [first(*pair)[0] for pair in pairs]
    assert GRADES.deciding_rules(numbers(*pairs)) == [f"numbers.{first(*pair)[1]}" for pair in pairs]


def test_a_costly_rule_sees_only_undecided_pairs_and_a_fact_is_worked_out_once():
    pairs = numbers((1, 1), (2, 2), (1, 2), (1, 5))
    GRADES.decide(pairs)
    assert pairs.source == [("gap", 4), ("near", 2)]


def test_a_rule_that_is_off_passes_its_pairs_to_the_next():
    with switched_off("numbers.equal", "numbers_veto.even"):
        assert GRADES.deciding_rules(numbers((2, 2))) == ["numbers.near"]
        assert VETOES.vetoes(numbers((2, 2))).tolist() == [Veto.GENDER]


def test_vetoes_add_up_and_name_their_rules():
    assert VETOES.vetoes(numbers((2, 2), (1, 5))).tolist() == [Veto.GENDER | Veto.DELIVERY_POINT, 0]
    assert VETOES.rules_behind(numbers((2, 2)), Veto.DELIVERY_POINT | Veto.FLAT) == ["numbers_veto.even"]


def test_an_amendment_sees_what_the_earlier_ones_did():
    cells = AMENDMENTS.apply(numbers((2, 2), (1, 1), (2, 5)), tuple(np.full((3, 3), Part.UNEQUAL)))
    assert cells.parts[0].tolist() == [Part.EQUAL, Part.EQUAL, Part.UNEQUAL]
    assert cells.parts[1].tolist() == [Part.APPROX, Part.UNEQUAL, Part.UNEQUAL]
    assert AMENDMENTS.last_amended_by(cells, first_is_equal).tolist() == [False, True, False]


def test_every_veto_has_a_bit_and_words():
    assert np.iinfo(VetoBits).bits >= len(Veto)
    assert set(VETO_WORDS) == set(Veto)

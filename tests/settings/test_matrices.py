import pytest

from workbench.core.matching import Grade, Level, Part
from workbench.settings.matrices import grade_table


@pytest.mark.parametrize("level", [Level.INDIVIDUAL, Level.NAME_ONLY])
def test_no_middle_name_makes_up_for_another_forename_or_surname(level):
    table = grade_table(level, "name", {})
    assert (table[Part.UNEQUAL] == Grade.NO_MATCH).all()
    assert (table[:, Part.UNEQUAL] == Grade.NO_MATCH).all()
    assert (table[Part.BOTH_EMPTY, Part.BOTH_EMPTY] > Grade.POSSIBLE).all()


def test_the_narrower_override_wins_in_either_order():
    overrides = {"equal/approx/equal": "sure", "Equal / any / any": "no_match"}
    for ordered in overrides, dict(reversed(overrides.items())):
        table = grade_table(Level.INDIVIDUAL, "name", ordered)
        assert table[Part.EQUAL, Part.APPROX, Part.EQUAL] == Grade.SURE
        assert table[Part.EQUAL, Part.EQUAL, Part.EQUAL] == Grade.NO_MATCH
        assert table[Part.APPROX, Part.EQUAL, Part.EQUAL] == Grade.LIKELY

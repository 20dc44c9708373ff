import pytest

from tests.engine.lists import FIRMS, HOME, dedupe, marks_of


@pytest.mark.parametrize(
    ("name", "company", "level", "marks"),
    [
        ("Ann Lowe", "Osprey Glass", "individual", "--"),
        ("N/A", "Osprey Glass", "business", "AA"),
        ("The Occupier", "", "address", "AA"),
    ],
)
def test_the_automatic_level_follows_the_columns_that_are_filled(name, company, level, marks):
    result = dedupe([f"| {company} | {HOME}", f"{name} | {company} | {HOME}"], columns=f"full_name|{FIRMS}")
    assert (result.levels[0].plan.level, marks_of(result)) == (level, marks)

import pyarrow as pa
import pytest

from tests.engine.lists import parsed
from workbench.core.roles import Role
from workbench.engine.prepare.standard import standard_literal, standardised
from workbench.locales import locale_named, reading_as
from workbench.settings.reading import Words

REWORDED = [
    ("town", "Town", "St. Albans", "SAINT ALBANS"),
    ("building", "Building", "The Old Hse", "OLD HOUSE"),
    ("region", "Region", "Herts", "HERTFORDSHIRE"),
    ("street", "Street", "N Main St", "NORTH MAIN STREET"),
    ("title", "Title", "Reverend", "REV"),
]
OTHERS = [
    ("company", "NormalisedCompany", "The Apex Bros Ltd", "APEX BROTHERS"),
    ("phone", "Phone", "+44 (0)20 7946 0321", "2079460321"),
    ("birth_date", "BirthDate", "3/4/1970", "19700403"),
]


@pytest.mark.parametrize(("role", "field", "typed", "wanted"), REWORDED + OTHERS)
def test_a_value_alone_has_the_form_that_the_parse_gives_it(role, field, typed, wanted):
    with reading_as([uk := locale_named("uk")]):
        assert standardised(pa.array([typed]), Role(role), uk, Words()).to_pylist() == [wanted]
    assert parsed([typed], role, field, {"nationality": "uk"}) == [wanted]


@pytest.mark.parametrize(
    ("field", "typed", "wanted"),
    [
        *(case[1:] for case in REWORDED),
        ("Country", "Deutschland", "DE"),
        ("Country", "Narnia", "NARNIA"),
        ("Gender", "female", "F"),
        ("Phone", "020", "20"),
        ("Surname", "St John", "ST JOHN"),
    ],
)
def test_quoted_text_takes_the_form_of_its_field(field, typed, wanted):
    assert standard_literal(typed, field) == wanted

from tests.engine.lists import batch_of
from workbench.core.progress import Progress
from workbench.engine.diagnostics.find import find
from workbench.settings.schema import Settings

ROWS = """
Mr William Whitlock | | 27 Cavendish Road, Leicester | LE2 7PG | 0116 496 0123 / 07700 900412 | bill@example.org
Mrs Siobhán O'Neill | Harlow Services Ltd | Flat 2, 9 St John's Street, York | YO1 7HH | |
Tom and Carys Pryce | | 3 Mill Lane, Leicester | LE4 5AB | |
Ann Whitlock-Hale | | 41 Dock Road, Hull | HU1 1AA | |
"""
FIRST_FOUND = {
    "william whitlock": 0,
    "Whitlcok, Bill": 0,
    "27 Cavendish Rd": 0,
    "le27pg": 0,
    "bill@example.org": 0,
    "0116 496 0123": 0,
    "07700 900412": 0,
    "Siobhan ONeill": 1,
    "Flat 2, 9 St Johns St": 1,
    "The Harlow Svcs Limited": 1,
    "Carys Pryce": 2,
    "Ann Whitlock-Hale": 3,
    "Ann Hale": 3,
    "Zebedee Quartermain": None,
    "": None,
    "(*": None,
}


def test_a_typed_name_or_address_finds_its_row_first():
    batch = batch_of(ROWS, "full_name|company|address|postcode|phone|email")
    found = {text: next(iter(find(batch, Settings(), text, Progress()).tolist()), None) for text in FIRST_FOUND}
    assert found == FIRST_FOUND
    assert sorted(find(batch, Settings(), "Leicester", Progress())) == [0, 2]

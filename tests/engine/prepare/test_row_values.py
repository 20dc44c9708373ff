import numpy as np
import pytest

from tests.engine.lists import batch_of
from workbench.core.coded import strings
from workbench.core.errors import ExpressionError
from workbench.core.progress import Progress
from workbench.engine import RowValues, check_condition, check_value, holds, prepare_batch
from workbench.settings.schema import Settings

GIFTS = """
Ann Lowe | 12A High St, York | 24/11/2025 | £1,200.50 | Raffle; Légacy | 00417 | 3/4/1980 | 1,000.5
Raj Sethi | 9 Mill Lane, Bath | 02/02/2026 10:30 | £95 | N/A | 417 | 13/4/1979 | 999
Tom O'Hale | 120 Mill Ln, Ely | | (£9.50) | raffle | 5 | |
Una Sayle | 3 Elm Rd, Ayr | 01/12/2026 | see notes | | 6 | |
"""
COLUMNS = "full_name|address|Last Gift=ignore|Total=ignore|Tags=ignore|Code=ignore|birth_date|custom"
HOLDING = {
    "`Last Gift` >= '01/01/2026'": [1],
    "`Last Gift` < '2026-02-02'": [0],
    "`Last Gift` == '2 Feb 2026'": [1],
    "`Last Gift` > '02/02/2026 09:00'": [1],
    "`Last Gift` <= 2025": [0],
    "`Last Gift` != '24.11.2025'": [1, 2],
    "Total > 900": [0],
    "Total >= '£95.00'": [0, 1],
    "Total < 0": [2],
    "Total == '95'": [1],
    "Code == '417'": [1],
    "Code == '00417'": [0],
    "BirthDate >= '01/01/1980'": [0],
    "BirthDate < 19800101": [1],
    "Custom1 < 1001": [0, 1],
    "Premise > 9": [0, 2],
    "Premise == 12": [],
    "Surname < 'P'": [0, 2],
    "contains(Tags, 'RAFFLE')": [0, 2],
    "contains(Tags, '; legacy')": [0],
    "contains(Surname, 'O''H')": [2],
}


@pytest.fixture(scope="module")
def fields():
    return prepare_batch(batch_of(GIFTS, COLUMNS), Settings(nationality="uk"), Progress()).fields()


def test_dates_and_amounts_compare_as_such(fields):
    values = RowValues(fields, np.arange(3))
    assert {text: holds(values, text).nonzero()[0].tolist() for text in HOLDING} == HOLDING


@pytest.mark.parametrize(
    ("condition", "named"),
    [
        ("Total > 900", 'Total in row 4 .* "see notes", which is not an amount'),
        ("Tags > '01/01/2026'", "Tags in row 1 .* not a date"),
        ("`Last Gift` > 'last year'", "last year is not a date"),
        ("`Last Gift` > '31/02/2026'", "31/02/2026 is not a date"),
        ("Total > 'lots'", "lots is not an amount"),
    ],
)
def test_what_cannot_be_compared_is_named(fields, condition, named):
    with pytest.raises(ExpressionError, match=named):
        holds(RowValues(fields), condition)


def test_an_earlier_test_can_pass_over_a_cell_that_cannot_be_read(fields):
    assert holds(RowValues(fields), "Total != 'see notes' and Total > 900").tolist() == [True, False, False, False]
    assert holds(RowValues(fields), "Total == 'see notes' or Total > 900").tolist() == [True, False, False, True]


def test_the_caller_s_columns_hide_fields_and_replace_the_lists(fields):
    named = {"Town": strings(["Bath Spa", "York"]), "IsNew": np.array([False, True])}
    values = RowValues(fields, np.array([1, 0]), named, {"Total": strings(["£2,000", "£3"])})
    assert holds(values, "IsNew and `Total` < 5").tolist() == [False, True]
    assert holds(values, "isnew == false and Town == 'bath spa'").tolist() == [True, False]
    assert values.text("UPPER(Town + '/') + Tags + 7").text().to_pylist() == ["BATH SPA/N/A7", "YORK/Raffle; Légacy7"]
    assert values.text("'SPR27'").text().to_pylist() == ["SPR27"] * 2
    assert values.text("LEFT(Surname, 2)").text().to_pylist() == ["SE", "LO"]


def test_values_sort_by_their_kind_with_blanks_at_zero(fields):
    values = RowValues(fields, np.arange(3))
    orders = {"`Last Gift`": [2, 0, 1], "Total": [2, 1, 0], "Premise": [1, 0, 2], "Town + Surname": [1, 2, 0]}
    assert {text: values.order(text).argsort().tolist() for text in orders} == orders
    assert [values.order(text).tolist().index(0) for text in ("`Last Gift`", "Tags")] == [2, 1]
    with pytest.raises(ExpressionError, match="see notes"):
        RowValues(fields).order("Total")


def test_names_are_checked_before_any_work(fields):
    check_value(fields, "UPPER(Addressee) + `last gift`", ["Addressee"])
    with pytest.raises(ExpressionError, match="Addressee"):
        check_condition(fields, "contains(Adressee, 'Dr')", ["Addressee"])

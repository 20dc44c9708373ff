import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.core.coded import Coded, strings
from workbench.locales import locale_named
from workbench.parsing.typed_cells import AmountFormat, Kind, kind_of, read_amounts, read_as, read_dates


def column(cells):
    return Coded.of(strings(cells.split("|") if isinstance(cells, str) else cells))


def shown(reading):
    return [
        "?" if bad else None if math.isnan(n) else n for n, bad in zip(reading.numbers, reading.unread, strict=True)
    ]


AMOUNTS = {
    "£1,200.50|£95|(£12.00)|-£3|£-4|5-|n/a||-|0": [1200.5, 95, -12, -3, -4, -5, None, None, None, 0],
    "1.200,50 €|1.200 €|7,5 €|1 000,00 €|12,-": [1200.5, 1200, 7.5, 1000, 12],
    "1,200|1.250|.5": [1200, 1.25, 0.5],
    "€1.200|€300": [1200, 300],
    "CHF 1'200.50|CHF 3|1,23,456.00": [1200.5, 3, 123456],
    "120 kr|30 kr|5 ish": [120, 30, "?"],
    "20|see notes|1.2.3|(4|10-20|5k|01/02/2026|Box 12": [20, *"???????"],
}
DATES = {
    "24/11/2025|02/03/2026|n/a||01/01/1900|00/00/0000": [20251124, 20260302, None, None, None, None],
    "11/24/2025|02/03/2026|11/25/25|24/11/2025": [20251124, 20260203, 20251125, "?"],
    "2026-03-04|4 Mar 2026|March 4th, 2026|04-MAR-26|20260304|46085|Wed, 4 Mar 2026": [20260304] * 7,
    "Mar 2026|March, 2026|03/2026|3-2026|2026-03": [20260301] * 5,
    "Marathon 2026|13/2026|2025-26": [*"???"],
    "31/02/2026|soon|2026|4 Foo 2026|call 1 2 2026|12.50": [*"??????"],
}


@pytest.mark.parametrize("cells", AMOUNTS)
def test_amounts(cells):
    assert shown(read_amounts(column(cells))) == AMOUNTS[cells]


@pytest.mark.parametrize("cells", DATES)
def test_dates(cells):
    assert shown(read_dates(column(cells), month_first=False)) == DATES[cells]


def test_the_country_settles_an_order_that_no_cell_shows():
    assert [shown(read_dates(column("02/03/2026"), first)) for first in (False, True)] == [[20260302], [20260203]]


@pytest.mark.parametrize(
    ("country", "cells", "first"),
    [
        ("de", "1.200|50", 1200),
        ("de", "1,200|50", 1.2),
        ("de", "1.200|7.5", 1.2),
        ("de", "$1,200|$50", 1200),
        ("ch", "1.200|50", 1.2),
        ("uk", "1.200|50", 1.2),
        ("uk", "1.200|7,50", 1200),
    ],
)
def test_the_country_settles_a_decimal_mark_that_no_cell_shows(country, cells, first):
    assert shown(read_as(column(cells), Kind.AMOUNT, locale_named(country)))[0] == first


def test_times_of_day_order_a_day_s_dates():
    cells = "4/3/2026|4/3/2026 12:05 AM|2026-03-04T09:30:00Z|4/3/2026 1:00 pm|2026-03-04 13:00:01.5+01:00|5/3/2026"
    numbers = read_dates(column(cells), False).numbers
    assert (numbers[:-1] < numbers[1:]).all()


@pytest.mark.parametrize(
    ("cells", "amount", "written"),
    [
        ("£132.00|£1,000.50", 1152.5, "£1,152.50"),
        ("£600|£700.50", 1300, "£1,300"),
        ("1.200,50 €|3,00 €", 2400, "2.400,00 €"),
        ("1200|30", 12345, "12345"),
        ("$5.00|($12.00)", -7, "($7.00)"),
        ("0.1|0.2", 0.1 + 0.2, "0.3"),
    ],
)
def test_an_amount_is_written_as_its_column_writes_them(cells, amount, written):
    assert read_amounts(column(cells)).format.write(amount) == written


def test_a_column_s_kind_is_that_of_most_of_its_values():
    kinds = {"1/2/2026|3 Mar 2020|soon": Kind.DATE, "£5|7|ask": Kind.AMOUNT, "Gold|Tin|5": Kind.TEXT, "|": Kind.TEXT}
    kinds |= {"5|5|5|ask|later": Kind.AMOUNT, "11/2024|Jan 2026": Kind.DATE, "Gala 2024|Appeal 2025": Kind.TEXT}
    assert {cells: kind_of(column(cells)) for cells in kinds} == kinds


@given(
    st.lists(st.integers(-(10**11), 10**11), min_size=1, max_size=5),
    st.sampled_from(
        [AmountFormat("£", "", ",", ".", 2), AmountFormat("", " €", ".", ",", 2), AmountFormat(decimals=2)]
    ),
)
def test_written_amounts_read_back(pence, form):
    assert shown(read_amounts(column([form.write(one / 100) for one in pence]))) == [one / 100 for one in pence]


@given(st.lists(st.text("0123456789٣/-.,:() £Mar", max_size=12), max_size=5))
def test_any_cell_is_read_blank_or_unread(cells):
    for reading in read_amounts(column(cells)), read_dates(column(cells), False):
        assert all(math.isnan(number) for number in reading.numbers[reading.unread])

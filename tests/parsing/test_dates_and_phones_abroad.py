import pytest

from tests.engine.lists import batch_of, parsed
from workbench.core.coded import strings
from workbench.core.progress import Progress
from workbench.engine import prepare_batch
from workbench.engine.scoring.holders import mobiles
from workbench.locales import locale_named
from workbench.parsing.e164 import e164
from workbench.parsing.phones import each_number
from workbench.settings.editing import from_plain


@pytest.mark.parametrize(
    ("country", "typed", "wanted"),
    [
        ("fr", "3 juin 1970", "19700603"),
        ("fr", "3 juil. 1970", "19700703"),
        ("de", "3. Mrz 1970", "19700303"),
        ("nl", "3-mrt-70", "19700303"),
        ("es", "3 de agosto de 1970", "19700803"),
        ("pl", "3 października 1970", "19701003"),
        ("br", "03/04/1970", "19700403"),
    ],
)
def test_dates(country, typed, wanted):
    assert parsed([["Ada Keel", typed]], "full_name|birth_date", "BirthDate", {"nationality": country}) == [wanted]


@pytest.mark.parametrize(
    ("country", "typed", "national", "international"),
    [
        ("us", "617/555-0100", "6175550100", "+16175550100"),
        ("de", "0171 / 392 00 45", "1713920045", "+491713920045"),
        ("de", "0049 6221/23 12 5", "622123125", "+49622123125"),
        ("be", "0475/12.34.56", "475123456", "+32475123456"),
    ],
)
def test_a_slash_may_follow_an_area_code(country, typed, national, international):
    locale = locale_named(country)
    assert [numbers.to_pylist() for numbers in each_number(strings([typed]), locale)] == [[national]]
    assert e164(strings([typed]), locale.iso).to_pylist() == [international]


def test_a_mobile_is_known_by_its_own_rows_country():
    rows = ["Ada Keel | 06 39 98 12 34 | France", "Lee Horn | 07700 900123 | UK", "Uma Tull | 01632 960123 | UK"]
    fields = prepare_batch(batch_of(rows, "full_name|phone|country"), from_plain({}), Progress()).fields()
    found = fields.parsed.contacts["Phone"].values.filter(mobiles(fields))
    assert sorted(found.to_pylist()) == ["639981234", "7700900123"]

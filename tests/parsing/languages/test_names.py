"""Names as each country writes them. The pairs are in names.toml."""

import tomllib
from pathlib import Path

import pytest

from tests.engine.lists import batch_of, missed, parsed, wrongly_joined
from workbench.core.matching import Level
from workbench.core.progress import Progress
from workbench.engine import prepare_batch
from workbench.engine.scoring.comparers.names import tuning
from workbench.engine.scoring.comparers.names.comparer import NameComparer
from workbench.locales import reading_as
from workbench.settings.editing import from_plain

PAIRS = tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))


def at_own_door(who, number):
    return f"{who} | Orvanto {number}, Tarnovik | "


@pytest.mark.sweep
@pytest.mark.parametrize("country", PAIRS)
def test_forms_of_one_name_match(country):
    assert missed(PAIRS[country]["one"], at_own_door, {"nationality": country}) == []


@pytest.mark.sweep
@pytest.mark.parametrize("country", PAIRS)
def test_relatives_stay_apart(country):
    assert wrongly_joined(PAIRS[country]["two"], at_own_door, {"nationality": country}) == []


@pytest.mark.parametrize(
    ("country", "columns", "row", "wanted"),
    [
        ("fr", "title|forename|surname", "M. | Yves | Roussel", "Monsieur|Yves||Roussel"),
        ("fr", "title|forename|surname", " | M. | Roussel", "|M||Roussel"),
        ("nl", "forename|middle|surname", "P.J. | van der | Berg", "|P|J|vanderBerg"),
        ("nl", "forename|middle|surname", "Piet | de | de Wit", "|Piet||deWit"),
        ("nl", "forename|surname", "Piet | Wit, de", "|Piet||deWit"),
        ("es", "forename|surname|suffix", "Ana | Ortega | Ruiz", "|Ana||OrtegaRuiz"),
        ("br", "forename|surname|suffix", "Rui | Rocha | Filho", "|Rui||Rocha"),
        ("us", "forename|middle|surname", "Martin | Van | Buren", "|Martin|Van|Buren"),
    ],
)
def test_a_column_settles_what_a_word_is(country, columns, row, wanted):
    assert parsed([row], columns, "Title Forename Middle Surname", {"nationality": country}) == [wanted.upper()]


@pytest.mark.parametrize(("cells", "wanted"), [("HM", "MF"), ("MF", "MF"), ("MM", "MM")])
def test_a_spanish_m_is_a_woman_only_beside_h(cells, wanted):
    rows = [f"A. Gil | {cell}" for cell in cells]
    assert parsed(rows, "full_name|gender", "Gender", {"nationality": "es"}) == list(wanted)


def test_a_name_is_rare_only_in_a_country_whose_names_are_counted():
    rows = [f"Sjoerd Hoekstra | 1 Mill Road | {country}" for country in ("UK", "Netherlands")]
    settings = from_plain({"nationality": "uk"})
    fields = prepare_batch(batch_of(rows, "full_name|address|country"), settings, Progress()).fields()
    with reading_as(fields.parsed.locales):
        at_home, abroad = NameComparer(fields, Level.INDIVIDUAL, settings).name_bits([0, 1])
    assert at_home > tuning.MOST_BITS_BEYOND_THE_TABLES == abroad

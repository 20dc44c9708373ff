"""The spellings of one door agree in each country, and its neighbours stay apart."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.lists import dedupe, outcome, pairs_of, parsed
from workbench.engine.result import NO_GROUP
from workbench.locales import countries, locale_named

COUNTRIES = tomllib.loads(Path(__file__).with_name("doors_abroad.toml").read_text("utf-8"))
COLUMNS = "full_name|keep_apart|address|address|postcode|town"


def together(country, level):
    """For each kind of pair, those that come out as one group, and those that do not."""
    listed = COUNTRIES[country]
    pairs = [(kind, pair) for kind in ("one", "two", "named") for pair in pairs_of(listed.get(kind, ""))]
    rows = [
        ["Ada Keel", f"pair {number}", *[*lines.split("|"), ""][:2], *listed["place"].split("|")]
        for number, (_, pair) in enumerate(pairs)
        for lines in pair
    ]
    groups = dedupe(rows, {"nationality": country, "levels": [level]}, COLUMNS).marks.group.reshape(-1, 2)
    return [(kind, " ~ ".join(pair), a == b != NO_GROUP) for (kind, pair), (a, b) in zip(pairs, groups, strict=True)]


@pytest.mark.sweep
@pytest.mark.parametrize("country", COUNTRIES)
def test_spellings_of_one_door_agree_and_two_doors_do_not(country):
    assert [
        pair for kind, pair, joined in together(country, "address") if kind != "named" and joined != (kind == "one")
    ] == []


@pytest.mark.sweep
@pytest.mark.parametrize("country", [country for country in COUNTRIES if "named" in COUNTRIES[country]])
def test_a_name_vouches_for_words_left_out(country):
    assert [pair for kind, pair, joined in together(country, "individual") if kind != "two" and not joined] == []


@pytest.mark.parametrize(
    ("country", "row", "wanted"),
    [
        ("de", "Straße des 17. Juni | 135 a | | D-10623 | Berlin", "|135A|STRASSE DES 17 JUNI|10623|BERLIN"),
        ("de", "Hauptstr. | 3 | | | 01067 Dresden", "|3|HAUPTSTRASSE|01067|DRESDEN"),
        ("de", "Zeil | 3 | | | Frankfurt/Main", "|3|ZEIL||FRANKFURT AM MAIN"),
        ("at", "Burggasse | 4/2/7 | | 1070 | Vienna", "2/7|4|BURGGASSE|1070|WIEN"),
        ("nl", "Plein 1944 | 12 | II | 6511jc | Nijmegen", "2|12|PLEIN 1944|6511 JC|NIJMEGEN"),
        ("nl", "Spui | 70 | | 2511 BT | 's-Gravenhage", "|70|SPUI|2511 BT|DEN HAAG"),
        ("fr", "rue du 8 Mai 1945 | 3 ter | | 1000 | Bourg Cedex 2", "|3T|RUE DU 8 MAI 1945|01000|BOURG"),
        ("es", "C/ Mayor | 12 | 4º izda. | 8007 | Barcelona", "4I|12|CALLE MAYOR|08007|BARCELONA"),
        ("be", "Meir | 12 | B | B-2000 | Anvers", "B|12|MEIR|2000|ANTWERPEN"),
        ("pt", "R. do Sol | 1 | | 1200195 | Lisbon", "|1|RUA DO SOL|1200-195|LISBOA"),
    ],
)
def test_parts_in_columns_of_their_own(country, row, wanted):
    columns, fields = "street|premise|flat|postcode|town", "Flat Premise Street Postcode Town"
    assert parsed([row], columns, fields, {"nationality": country}) == [wanted]


def test_namesakes_in_one_townland_are_told_apart_by_their_eircodes():
    rows = [f"Mary Murphy | Knockroe, Castlerea | {code}" for code in ("F45 XY12", "F45 K7D9", "f45xy12")]
    assert outcome(rows) == "A-A"


WORDS = (
    "rue de la Calle C/ Hauptstr. weg 12 3 1945 75011 1017 GL A m nº º bis izq - / , # ( Bât étage OG BP Cedex s/n mai"
)
LINES = st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join)


@pytest.mark.sweep
@settings(max_examples=8, derandomize=True, deadline=None)
@given(
    st.sampled_from([code for code in countries() if locale_named(code).address.continental]),
    st.lists(st.tuples(LINES, LINES, LINES, LINES), min_size=20, max_size=20),
)
def test_any_line_is_read_and_alike_in_either_case(country, rows):
    columns, fields = "address|premise|flat|town", "Flat Premise Building Street POBox Town Postcode"
    shouted = [[cell.upper() for cell in row] for row in rows]
    read = parsed([*rows, *shouted], columns, fields, {"nationality": country})
    assert read[: len(rows)] == read[len(rows) :]

"""Each row is read by its own country."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.lists import batch_of, mailing, outcome, suppression
from workbench.core.progress import Progress
from workbench.engine import prepare_batch
from workbench.settings.editing import from_plain

COLUMNS = "full_name|address|town|postcode|country"
AT_HOME = [f"Ann Lowe | {number} Mill Lane | Leeds | LS6 2QT |" for number in (1, 3, 5)]
ABROAD = [
    "M. Yves Roussel | 12 bis rue Pasteur | Dijon | 21000 |",
    "Herrn Klaus Vogler (verstorben) | Hauptstr. 12 | Freiburg | 79098 | Germany",
    "Ada Keel | 200 Market St Apt 4 | Dayton OH | 45402 |",
    "Jan de Vries | Kerkstraat 12-I | Amsterdam | 1017 GL |",
    "Petr Svoboda | Dlouhá 12, Praha | Czech Republic | 110 00 |",
]


def fields_of(rows, nationality="auto"):
    return prepare_batch(batch_of(rows, COLUMNS), from_plain({"nationality": nationality}), Progress()).fields()


def test_a_rows_country():
    rows, countries = zip(
        *zip(ABROAD, ["FR", "DE", "US", "NL", "CZ"], strict=True),
        ("Ann Lowe | 4 La Rue des Pres | St Saviour | JE2 7QN | Jersey", "GB"),
        (["Yves Roussel", "4 rue Carnot\r\n21000 Dijon", "", "", ""], "FR"),
        ("Ann Lowe | 4 Mill Lane | Cardiff | | Wales", "GB"),
        ("Ann Lowe | 4 Mill Lane | Leeds | 12345 |", "GB"),
        ("Ann Lowe | 4 Holland Road | Hove | |", "GB"),
        ("Uwe Brandt | Oberdorf 3 | Kleinbach | 79098 | Duitsland", "DE"),
        strict=True,
    )
    assert fields_of([*AT_HOME, *rows]).parsed.country.text().to_pylist() == ["GB"] * 3 + list(countries)


def test_a_state_is_not_the_country_of_its_name():
    rows = ["Ada Keel | 9 Peach St, Macon | Georgia | |", "Lee Horn | 4 Elm St, Lebanon | NH | |"]
    assert not fields_of(rows, "us").parsed.abroad.any()


@pytest.mark.parametrize(
    ("nationality", "row"),
    [("us", "Ada Keel | 2545 N19TH AVE | Hamilton OH | |"), ("au", "Ada Keel | 4 Hawken Drive | St Lucia | 4067 |")],
)
def test_a_street_or_town_that_looks_foreign_is_at_home(nationality, row):
    assert not fields_of([row], nationality).parsed.abroad.any()


def test_one_word_is_a_title_abroad_and_an_initial_at_home():
    fields = fields_of([*AT_HOME, "M. Roussel | 9 Mill Lane | Leeds | LS6 2QT |", ABROAD[0].replace("Yves ", "")])
    assert fields.text("Forename").to_pylist()[3:] == ["M", ""]


@pytest.mark.sweep
@settings(max_examples=4, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*AT_HOME, *ABROAD]), min_size=1, max_size=6))
def test_a_row_is_read_alike_whatever_is_beside_it(rows):
    def read(some):
        fields = fields_of(some, "uk")
        names = "Title", "Forename", "Surname", "Premise", "Flat", "Street", "Town", "Postcode"
        return list(zip(*(fields.text(name).to_pylist() for name in names), fields.parsed.stops.noted, strict=True))

    assert read(rows) == [read([row])[0] for row in rows]


def test_notes_abroad_are_read_in_both_languages():
    rows = [f"{row} |" for row in (*AT_HOME, ABROAD[1])]
    rows += [
        f"Uwe Brandt | Ackerstr. {n} | Kassel | 34117 | DE | {note}" for n, note in enumerate(["verstorben", "RIP"])
    ]
    assert outcome(rows, columns=f"{COLUMNS}|Notes=notes") == "---xxx"


@pytest.mark.parametrize("stopped", ["+49 761 234567", "0761 234567"])
def test_a_list_of_phones_stops_a_row_abroad_in_either_form(stopped):
    rows = [*(f"{row} |" for row in AT_HOME), "Uwe Brandt | Ackerstr. 1 | Freiburg | 79098 | DE | +49 761 234567"]
    assert outcome([mailing(rows, f"{COLUMNS}|phone"), suppression([stopped], "phone")]) == "---!"


def test_phones_match_where_only_the_headings_suggest_a_country():
    rows = [f"Reto | Amstutz | {number}" for number in ("079 123 45 60", "+41 79 123 45 60")]
    assert outcome(rows, columns="Vorname=forename|Nachname=surname|Handy=phone") == "AA"


def test_a_country_with_no_file_is_read_in_its_language():
    names = "Sr. García", "Sra. García", "Ana Soler (fallecida)"
    rows = [f"{name} | Av. Reforma 12 | Puebla | 72000 | Mexico" for name in names]
    assert outcome([*AT_HOME, *rows], columns=COLUMNS) == "-----x"


def test_no_one_is_merged_for_lack_of_knowledge():
    rows = [
        *(f"{name} | Fő utca 12 | Pécs | 7621 | Hungary" for name in ("Kiss Zoltán", "Kiss Zoltánné", "Zoltan Kiss")),
        *(f"{name} | Elizabetes iela 3 | Riga | 1010 | Latvia" for name in ("A. Ozols", "A. Ozola")),
        *(f"Ona Butkus | Gedimino pr. {door} | Vilnius | 01103 | Lithuania" for door in ("12-4", "12-5")),
    ]
    assert outcome(rows, columns=COLUMNS) == "A-A----"


def test_one_postcode_in_two_countries_is_two_places_unless_the_town_agrees():
    places = "10 | Wels | 4600 | AT", "10 | Olten | 4600 | CH", "2 | Wels | 4600 | AT", "2 | Wels | 4600 | CH"
    assert outcome([f"Quirin Zangerl | Bahnhofstraße {place}" for place in places], columns=COLUMNS) == "--AA"


def test_a_run_loads_only_the_countries_in_use(tmp_path):
    (tmp_path / "list.csv").write_text("Name,Address,Postcode\nAnn Lowe,3 Mill Lane,LS6 2QT\n")
    code = """
import sys
from workbench.cli import main
from workbench.locales import loading
read, loaded = loading.read_locale, []
loading.read_locale = lambda file: loaded.append(file.name) or read(file)
main(["run", sys.argv[1] + "/list.csv", "--out", sys.argv[1]])
print(*sorted(loaded))
"""
    said = subprocess.run([sys.executable, "-c", code, tmp_path], capture_output=True, text=True, check=True).stdout
    assert said.splitlines()[-1] == "other.toml uk.toml"

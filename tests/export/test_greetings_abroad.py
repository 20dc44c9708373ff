import pytest

from tests.export.test_salutations import addressed

COUNTRIES = {
    "de": {
        "HERR DR. KLAUS VOGLER": ("Herrn Dr. Klaus Vogler", "Sehr geehrter Herr Dr. Vogler"),
        "Herr Uwe Roth; Frau Anna Roth": (
            "Herrn Uwe und Frau Anna Roth",
            "Sehr geehrte Frau Roth, sehr geehrter Herr Roth",
        ),
        "Katrin von der Heide": ("Katrin von der Heide", "Sehr geehrte Frau von der Heide"),
        "FRAU MAG.A EVA HUBER": ("Frau Mag.a Eva Huber", "Sehr geehrte Frau Mag.a Huber"),
        "Dr.in Anna Gruber": ("Dr.in Anna Gruber", "Sehr geehrte Frau Dr.in Gruber"),
        "Andrea Lenz": ("Andrea Lenz", "Guten Tag Andrea Lenz"),
        "K. Brandt": ("K. Brandt", "Sehr geehrte Damen und Herren"),
        "Familie Kern": ("Familie Kern", "Sehr geehrte Familie Kern"),
    },
    "fr": {
        "M. Jean Roussel": ("M. Jean Roussel", "Monsieur"),
        "Mr Luc Gaudin": ("Mr Luc Gaudin", "Monsieur"),
        "M. et Mme Paul Roy": ("M. et Mme Paul Roy", "Madame, Monsieur"),
        "Dominique Faure": ("Dominique Faure", "Madame, Monsieur"),
    },
    "nl": {
        "Dhr. J. de Vries": ("Dhr. J. de Vries", "Geachte heer De Vries"),
        "Mevrouw A. Jansen-de Wit": ("Mevrouw A. Jansen-de Wit", "Geachte mevrouw Jansen-de Wit"),
        "PIET DE GROOT": ("Piet de Groot", "Geachte heer De Groot"),
        "Berg, P. van der": ("P. van der Berg", "Geachte heer, mevrouw"),
    },
    "es": {
        "Sr. Javier Ortega Ruiz": ("Sr. Javier Ortega Ruiz", "Estimado Sr. Ortega"),
        "Dra. María del Carmen Gil Soto": ("Dra. María del Carmen Gil Soto", "Estimada Dra. Gil"),
    },
    "br": {"Sr. João Pereira Filho": ("Sr. João Pereira Filho", "Prezado Sr. João Pereira")},
    "it": {
        "SIG.RA ANNA BIANCHI": ("Sig.ra Anna Bianchi", "Gentile Sig.ra Bianchi"),
        "Andrea Rossi": ("Andrea Rossi", "Gentile Andrea Rossi"),
    },
    "pl": {
        "Pani Anna Nowak": ("Pani Anna Nowak", "Szanowna Pani"),
        "Jan Kowalski; Anna Kowalska": ("Jan Kowalski i Anna Kowalska", "Szanowni Państwo"),
    },
    "se": {"Anna Berg; Lars Berg": ("Anna och Lars Berg", "Hej Anna och Lars")},
    "no": {"Ingrid Dahl": ("Ingrid Dahl", "Kjære Ingrid")},
    "dk": {"Lars Holm": ("Lars Holm", "Kære Lars"), "L Krag": ("L Krag", "Kære kunde")},
}


@pytest.mark.parametrize("country", COUNTRIES)
def test_each_language_has_its_own_conventions(job, country):
    wanted = COUNTRIES[country]
    assert addressed(job, wanted, "address", "Alma {}, Belle | ", nationality=country) == wanted


@pytest.mark.parametrize(
    ("country", "cells", "wanted"),
    [
        ("es", "Sr. | Javier | Ortega | Ruiz", ["Sr. Javier Ortega Ruiz", "Estimado Sr. Ortega"]),
        ("de", "Herr | Klaus | Vogler | Dr.", ["Herrn Dr. Klaus Vogler", "Sehr geehrter Herr Dr. Vogler"]),
        ("de", "Familie | | Kern | ", ["Familie Kern", "Sehr geehrte Familie Kern"]),
    ],
)
def test_columns_may_hold_a_second_surname_or_title_or_say_family(job, country, cells, wanted):
    rows = f"Title | Forename | Surname | Suffix | Address\n{cells} | Alma 1, Belle"
    roles = {"columns": {"Title": "title", "Suffix": "suffix"}}
    assert job((rows, roles), settings={"nationality": country}, salutations=True).lines("cleaned")[1][-2:] == wanted


def greetings(job, rows, **settings):
    done = job("\n".join(["Name | Address | Town | Country", *rows]), settings=settings, salutations=True)
    return done.column("cleaned", "dedupe_salutation")


def test_in_a_country_of_several_languages_the_title_decides_and_then_the_street(job):
    rows = ["Mme Claire Dubois | Kerkstraat 4", "Sophie Lambert | Rue Haute 9", "Sophie Peeters | Alma 2"]
    found = greetings(job, [f"{row} | Brussel | Belgium" for row in rows], nationality="be")
    assert found == ["Madame", "Madame", "Geachte mevrouw Peeters"]


def test_a_few_rows_abroad_get_the_lists_language_unless_their_titles_say_otherwise(job):
    abroad = [
        "Mr John Hale | 4 rue Haute | Lyon | France",
        "Susan Cope | 9 rue Basse | Lyon | France",
        "Frau Katrin Vogler | Hauptstraße 12 | Essen | Germany",
        "K Roth | Lindenallee 4 | Essen | Germany",
    ]
    home = [f"Mr Tom Dray | {number} Ash Lane | York | UK" for number in range(1, 41)]
    few = greetings(job, abroad + home, nationality="uk")[:4]
    assert few == ["Dear Mr Hale", "Dear Susan Cope", "Sehr geehrte Frau Vogler", "Dear Customer"]
    many = greetings(job, abroad + home[:4], nationality="uk", **{"salutations.fallback": "Dear Friend"})[:4]
    assert many == ["Dear Mr Hale", "Madame", "Sehr geehrte Frau Vogler", "Dear Friend"]

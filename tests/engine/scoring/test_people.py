"""Who is one person, at one address."""

import pytest

from tests.engine.lists import at_home, grades, missed, outcome, wrongly_joined

SURE = """
Helen Okafor ~ HELEN OKAFOR; Helen Okafor ~ H. Okafor; Okafor, Helen M. ~ Helen Mary Okafor
Mr John Hale OBE ~ John Hale Esq; John Hale, M.D. ~ Dr John Hale; José García ~ Jose Garcia
Ian Mc Donald ~ Ian McDonald; Maria de la Cruz ~ Maria Delacruz; MR AJ HALE ~ Mr Andrew John Hale
John Hale Jr ~ John Hale; Mary-Ann Hale ~ Mary Ann Hale; HALE JOHN A ~ John A Hale
"""
LIKELY = """
Ian Hale ~ Iain Hale; Jim Hale ~ James Hale; Liz Hale ~ Beth Hale; Catherine Hale ~ Kathryn Hale
Sara Hale ~ Sarah Hale; Marc Hale ~ Mark Hale; Jhon Hale ~ John Hale; Mohamed Ali ~ Muhammad Ali
Ann Smith ~ Ann Smyth; Ann Clark ~ Ann Clarke; Ann Reid ~ Ann Reed; Ian McDonald ~ Ian MacDonald
Ann Whitlock ~ Ann Whitlcok; Dave Thomson ~ David Thompson; Jürgen Müller ~ Juergen Mueller
Mrs Hale ~ Mrs Susan Hale; Taylor ~ Susan Taylor; Okafor Helen ~ Helen Okafor; Li Wei ~ Wei Li
Ruth Okafor-Hale ~ Ruth Hale; Ruth Okafor-Hale ~ Ruth Okafor; Mary O Brien ~ Mary O'Brien
"""
POSSIBLE = """
John A Hale ~ John B Hale; John Alan Hale ~ John Adam Hale; S Hale ~ F Hale; G Hale ~ Jim Hale
Paul Hale ~ Mr John P Hale; Tim Hale ~ Tom Hale; Joan Hale ~ Jean Hale; Harry Hale ~ Barry Hale
"""
RELATIVES = """
Mark Hale ~ Mary Hale; Daniel Hale ~ Danielle Hale; Francis Hale ~ Frances Hale; Eric Hale ~ Erica Hale
Alexander Hale ~ Alexandra Hale; Mr Sam Hale ~ Samantha Hale; Mr Hale ~ Susan Hale; Lord Hale ~ Lady Hale
Mr J Hale ~ Ms J Hale; Robert Hale ~ Albert Hale; Edward Hale ~ Edwin Hale; Ella Hale ~ Emma Hale
Christopher Hale ~ Christian Hale; John Hale II ~ John Hale III; John Hale Jr ~ John Hale III
Mr & Mrs J Hale ~ Mr & Mrs P Hale; John & Mary Hale ~ John & Susan Hale; Mr & Mrs J Hale ~ Miss J Hale
Col John Hale ~ Col Paul Hale; The Estate of John Hale ~ The Estate of Mary Hale; Mrs John Hale ~ Mr John Hale
Harpreet Kaur ~ Gurpreet Kaur; Taiwo Ade ~ Kehinde Ade; Master J Hale ~ Mr J Hale
"""
ALIKE = """
Jack Hale ~ John Hale; Liam Hale ~ William Hale; Molly Hale ~ Mary Hale; Julie Hale ~ Julia Hale
Jayden Hale ~ Kayden Hale; Christine Hale ~ Christina Hale; Ciaran Hale ~ Ciara Hale; Oisin Hale ~ Roisin Hale
Amit Patel ~ Amita Patel; Ritesh Patel ~ Hitesh Patel; Mandeep Singh ~ Sandeep Singh; Hamid Khan ~ Hamida Khan
Mohammed Ali Khan ~ Mohammed Asif Khan; Xiao Ming Li ~ Xiao Mei Li; Min-jun Kim ~ Min-seo Kim; Wei Chen ~ Mei Chen
Thi Lan Nguyen ~ Thi Hoa Nguyen; Nguyen Van Minh ~ Nguyen Van Duc; Jean-Paul Roy ~ Jean-Luc Roy
MR AJ HALE ~ MR AB HALE; Mr Hall ~ Mr Ball; The Occupier ~ Mr J Hale; The Occupier ~ The Occupier
"""
HOUSEMATES = """
Maria Lopez ~ Maria Perez; Anna Lloyd-Baker ~ Anna Lloyd-Jones; Ann van Dyke ~ Ann van Horn
Ian MacDonald ~ Ian MacDougall; James Thomas ~ Thomas Jones; John Hale MRICS ~ John Lowe MRICS
John Hale Ph.D. ~ John Lowe Ph.D.; Jose Garcia Lopez ~ Jose Garcia Perez; Ann Hale c/o Mr Lee ~ Ann Lowe c/o Mr Lee
"""


@pytest.mark.parametrize(("grade", "pairs"), [("sure", SURE), ("likely", LIKELY), ("possible", POSSIBLE)], ids=len)
def test_grades_of_names(grade, pairs):
    found = grades("name", pairs)
    assert found.pop(grade)
    assert found == {}


@pytest.mark.parametrize(
    ("tightness", "taken", "left"),
    [("tight", SURE, LIKELY + POSSIBLE), ("medium", SURE + LIKELY, POSSIBLE), ("loose", LIKELY + POSSIBLE, HOUSEMATES)],
    ids=["tight", "medium", "loose"],
)
def test_tightness_sets_the_least_name_at_a_sure_address(tightness, taken, left):
    assert missed(taken, settings={"tightness": tightness}) == []
    assert wrongly_joined(left, settings={"tightness": tightness}) == []


def test_different_people_at_one_address_stay_apart():
    assert wrongly_joined(RELATIVES + ALIKE + HOUSEMATES) == []


def test_a_shared_phone_and_email_do_not_make_relatives_one_person():
    def row(name, number):
        return f"{name} | {number} Cavendish Road | LE2 7PG | 0116 496 0{number:03} | home{number}@example.org"

    assert wrongly_joined(RELATIVES + ALIKE, row, columns="full_name|address|postcode|phone|email") == []


def test_titles_that_may_be_one_persons():
    assert not missed("""
    Ms S Hale ~ Miss Susan Hale; Ms S Hale ~ Mrs Susan Hale; Dr Susan Hale ~ Mrs S Hale; Mr Kim Hale ~ Kim Hale
    Chris Hale ~ Mrs Christine Hale; Mr & Mrs J Hale ~ Mr and Mrs John Hale; John & Mary Hale ~ Mr & Mrs J Hale
    """)


def test_loose_takes_one_possible_but_not_two():
    names = "Tim Hale", "Tom Hale"
    doors = "Flat 2, 27 Cavendish Road, Leicester | LE2 7PG", "Cavendish Rd, Leicester |"
    rows = [f"{name} | {door}" for name, door in zip(names, doors, strict=True)]
    assert outcome(rows, {"tightness": "loose"}) == "--"


def test_a_family_is_a_surname_at_a_door():
    names = "The Wilson Family", "Mrs Amy Wilson", "Wilson, Tom", "Ruth Okafor-Wilson", "Tom Sethi", "The Occupier"
    assert outcome(at_home(*names), {"levels": "family"}) == "AAAA--"


def test_a_double_barrelled_name_does_not_join_two_families():
    rows = at_home("Ben Okafor", "Ada Okafor", "Ruth Okafor-Wilson", "Tom Wilson", "Amy Wilson")
    assert outcome(rows, {"levels": "family"}) in ("AAABB", "AABBB")


def test_a_name_alone_needs_more_than_a_surname():
    rows = ["Helen Okafor", "Okafor, Helen", "Mrs Okafor", "Henry Okafor", "Raj Sethi", "unknown", "unknown"]
    assert outcome(rows, {"levels": "name_only"}, "full_name") == "AA-----"


def test_a_family_is_not_made_of_two_short_surnames_or_a_whole_street():
    assert outcome(at_home("Ann Hill", "Bo Hall"), {"levels": "family"}) == "--"
    rows = [f"{name} | Cavendish Road, Leicester |" for name in ("Ann Smith", "Bo Smith")]
    assert outcome(rows, {"levels": "family"}) == "--"

"""Who is one person, at one address."""

import numpy as np
import pytest

from tests.engine.lists import (
    apart_from_each_other,
    at_home,
    at_own_door,
    batch_of,
    dedupe,
    grades,
    missed,
    outcome,
    pairs_of,
    parsed,
    wrongly_joined,
)
from workbench.core.matching import Doubt, Level
from workbench.core.progress import Progress
from workbench.engine import prepare_batch
from workbench.engine.diagnostics.explain import explain
from workbench.engine.scoring.comparers.names.comparer import NameComparer
from workbench.settings.schema import Settings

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


def test_one_name_written_in_two_ways():
    assert not missed("""
    Fredk Oak ~ Frederick Oak; Margt Oak ~ Margaret Oak; Wm Oak ~ William Oak; Lindsay Gow ~ Lyndsey Gow
    Sameer Butt ~ Samir Butt; Siobhan Gow ~ Siobahn Gow; Brain Gow ~ Brian Gow; Cekine Gow ~ Celine Gow
    Mary Anne Dowd ~ Maryann Dowd; Xiao Ming Li ~ Li Xiaoming; Lee Min Ho ~ Min Ho Lee; Nguyen Thi Lan ~ Lan Nguyen
    Juan Carlos Garcia Lopez ~ Juan Garcia; Ana da Silva Santos ~ Ana Silva; Jane Holt née Barr ~ Jane Barr
    Winston (Chip) Oak ~ Chip Oak; Mohammed Asif Khan ~ Asif Khan; Anna Kowalska ~ Anna Kowalski; Ben Oak ~ Bennett Oak
    Kim Johnson ~ Kim Johnston; John Barker ~ John Parker; John & Mary Hale ~ Mary Hale; Dr & Mrs J Hale ~ Mrs Jean Hale
    Mr D Harkness and Miss F Oyelaran ~ Miss F Oyelaran; MR JA TASKER ~ John Alan Tasker
    """)


def test_two_plausible_names_are_two_people():
    assert not wrongly_joined("""
    Owen Rees ~ Olwen Rees; Farah Anwar ~ Sarah Anwar; Hasan Miah ~ Husain Miah; Rahul Shah ~ Raul Shah
    Chinedu Obi ~ Chinelo Obi; Marek Nowak ~ Darek Nowak; Thandeka Dube ~ Thandeki Dube; Sam Khan ~ Samira Khan
    Mohammed Asif ~ Mohammed Arif; Zhang Ying ~ Zhang Yang; Li Xiaoming ~ Li Xiaoping; Tran Thi Lan ~ Tran Thi Loan
    Nguyen Van An ~ Nguyen Van Anh; Wu Xin ~ Wu Xing; Xu Xiaoming ~ Xia Xiaoming; Ng Wei ~ Nancy Wei
    J Kowalski ~ J Kowalska; P Novak ~ P Novakova; J A B Tasker ~ J A C Tasker; MR JA TASKER ~ MR JB TASKER
    John Tasker (Senior) ~ John Tasker (Junior); John Oak (1) ~ John Oak (2); Mr & Mrs J Hale ~ Susan Hale
    John Paul Smith ~ John Paul; John Hale Builders ~ John Hale; J Hale Ltd ~ J Hale
    """)


def doubts_of(text, level):
    pairs = pairs_of(text)
    batch = batch_of(apart_from_each_other(pairs, at_own_door))
    result = dedupe(batch, {"levels": level.value})
    told = (explain(batch, result, level, 2 * place, 2 * place + 1, Progress()) for place in range(len(pairs)))
    return [(one.doubts, one.matched) for one in told]


def test_each_risk_has_its_kind_of_doubt():
    wanted = {
        "Mr J Hale ~ Mr John Hale": (Doubt.INITIAL, True),
        "Mohammed Khan ~ Mohammed Asif Khan": (Doubt.INITIAL, True),
        "Mrs Hale ~ Mrs Jean Hale": (Doubt.SURNAME_ONLY, True),
        "Dr Sayle ~ Dr Anne Sayle": (Doubt.SURNAME_ONLY, True),
        "Mr & Mrs John Hale ~ Mrs Jean Hale": (Doubt.SURNAME_ONLY, True),
        "Lon Carraby ~ Lon Carraby Jr": (Doubt.GENERATION, True),
        "Dr Sayle ~ Mrs Anne Sayle": (Doubt.NEUTRAL_TITLE, False),
        "Samina Butt ~ Sabina Butt": (Doubt.LIKE_FORENAMES, False),
        "Mohammed Nadeem ~ Mohammed Naeem": (Doubt.LIKE_FORENAMES, False),
        "J Barker ~ John Parker": (Doubt.LIKE_SURNAMES, False),
        "Bill Hale ~ William Hale": (Doubt(0), True),
        "S Hale ~ F Hale": (Doubt(0), False),
    }
    assert dict(zip(wanted, doubts_of(";".join(wanted), Level.INDIVIDUAL), strict=True)) == wanted


def test_a_family_has_one_surname_in_any_spelling_or_gender():
    one = "Tom Kowalski ~ Amy Kowalska; Tom Reid ~ Amy Reed; Tom Oakes ~ Amy Oaeks; Nguyen Van Minh ~ Nguyen Thi Lan"
    two = "Tom Barker ~ Amy Parker; Alf Barton ~ Edna Burton; Tom Walker ~ Amy Waller"
    assert doubts_of(f"{one}; {two}", Level.FAMILY) == [(Doubt(0), True)] * 4 + [(Doubt.LIKE_SURNAMES, False)] * 3


def comparer_of(names):
    fields = prepare_batch(batch_of(at_home(*names)), Settings(), Progress()).fields()
    return NameComparer(fields, Level.INDIVIDUAL, Settings())


def test_a_name_is_as_rare_in_a_short_list_as_in_the_world():
    names = "John Smith", "John Smith", "Maria Garcia", "Zelda Quarrington", "J Smith"
    smith, _, garcia, quarrington, initial = comparer_of(names).name_bits(np.arange(5))
    assert (round(smith), initial) == (13, 0)
    assert garcia < 15 < 25 < quarrington


def test_a_name_that_the_tables_cannot_know_is_not_taken_to_be_rare():
    assert 0 < comparer_of(["Иван Иванов"]).name_bits(np.arange(1))[0] < 18


def test_strangers_make_a_name_commoner_but_its_own_rows_do_not():
    def bits(others):
        return comparer_of(["Zelda Quarrington", *others]).name_bits(np.arange(1))[0]

    kin = [f"{forename} Quarrington" for forename in ("Ann", "Tom", "Amy", "Bob")]
    more = [f"{forename} Quarrington" for forename in ("Eve", "Ian", "Joy", "Ken")]
    assert bits(["Zelda Quarrington"] * 4) == bits([]) == bits(kin[:3] * 20) > bits(kin) > bits(kin + more)


def test_shared_bits_rise_with_a_middle_name_and_fall_with_a_loose_agreement():
    names = "John Alan Hale", "John Alan Hale", "John A Hale", "John Hale", "Jon Hale"
    whole, initial, plain, loose = comparer_of(names).shared_bits(np.zeros(4, int), np.arange(1, 5))
    assert whole > initial > plain > loose > 0


def test_a_couple_with_two_surnames_may_be_written_in_either_order():
    assert outcome(at_home("Asha Menon & Colin Tuke", "Colin Tuke and Asha Menon")) == "AA"


def test_a_full_name_supplies_what_the_name_columns_lack_but_only_of_the_same_person():
    names = "Lon Carraby Jr | Lon | Carraby", "Lon Carraby Sr | Lon | Carraby", "Vale Tools II | Lon | Carraby"
    assert parsed(at_home(*names), "full_name|forename|surname|address|postcode", "Suffix") == ["JR", "SR", ""]


def test_the_first_of_two_middle_names_may_be_left_out():
    assert not missed("John Paul George Neave ~ John George Neave")
    assert not wrongly_joined("John Paul G Neave ~ John G Neave; John Paul George Neave ~ John George Paul Neave")

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.lists import (
    FIRMS,
    apart_from_each_other,
    at_home,
    at_own_door,
    batch_of,
    joined,
    missed,
    outcome,
    pairs_of,
    readings,
    wrongly_joined,
)
from workbench.core.matching import Doubt, Grade, Level
from workbench.core.progress import Progress
from workbench.engine import prepare_batch
from workbench.engine.scoring.comparers.companies.comparer import CompanyComparer
from workbench.settings.editing import from_plain

ONE_BODY = """
University of Ludlow ~ Ludlow University; Hale J & Sons ~ J Hale & Sons; John Hale & Sons ~ J Hale & Sons
Hale, John ~ John Hale Ltd; A J Hale Builders ~ Alan John Hale Builders; Hale & Sons Ltd ~ Hale and Son
Tull & Wray ~ Wray & Tull LLP; Kelby Teachers Assn ~ Kelby Teachers' Association; Kelby Med Ctr ~ Kelby Medical Center
Kelby Mem Hosp ~ Kelby Memorial Hospital; Vale Plbg & Htg ~ Vale Plumbing and Heating
Vale Refrig ~ Vale Refrigeration; Vale Environ Svcs ~ Vale Environmental Services
Kelby Unified Sch Dist ~ Kelby Unified School District; Kelby Vol Fire Dept ~ Kelby Volunteer Fire Department
First Baptist Church ~ 1st Baptist Church; Kelby FCU ~ Kelby Federal Credit Union
Kelby Valley Regional Medical Ce ~ Kelby Valley Regional Medical Center
Northern Society for the Preserv ~ Northern Society for the Preservation of Barns
Kelby Town FC ~ Kelby Town Football Club; Kelby RFC ~ Kelby Rugby Football Club; Kelby WI ~ Kelby Women's Institute
UH Tarvin Medical Center ~ University Hospitals Tarvin Medical Center; Bank of Tarvin ~ BoT
IBM UK Ltd ~ International Business Machines; Royal Dunlin Society (RDS) ~ Royal Dunlin Society
Royal Dunlin Society (RDS) ~ RDS; Vale Motor Hire Group ~ VMH
St Mary's C of E Primary School ~ St Marys Church of England Primary School
St Mary's CE (VA) Primary School ~ Saint Mary's Primary School
St Mary's RC Primary ~ St Mary's Catholic Primary School
St Mary's C.E. School ~ St Mary's Church of England Primary School; Oakfield Primary Academy ~ Oakfield Primary School
Oakfield School ~ Oakfield Primary School; Oakfield Pre-School ~ Oakfield Preschool
St Mary's Church ~ Parish Church of St Mary; Wray Catering Ltd t/a The Copper Kettle ~ Copper Kettle
Wray Catering LLC d/b/a Copper Kettle ~ The Copper Kettle Cafe; Wray Inc DBA Bright Smiles ~ Wray Inc
Norvia Ltd (formerly Harbord Tools) ~ Harbord Tools Ltd; Copper Kettle (Wray Catering Ltd) ~ Wray Catering
Wray Catering Ltd (Copper Kettle) ~ Wray Catering Ltd; J Wray T/A Wray Cabs ~ Wray Taxis
Wray Holdings Ltd t/a Bright Smiles ~ Bright Smiles Dental; 1234567 Ontario Inc o/a Copper Kettle ~ Copper Kettle
Harbord Ltd (Accounts Dept) ~ Harbord Ltd; Harbord Ltd - Accounts Payable ~ Harbord Limited
Harbord (Head Office) ~ Harbord plc; Harbord Ltd, Sales Department ~ Harbord Ltd (Accounts)
Harbord Ltd c/o Tull Accountants ~ Harbord Ltd; Harbord (Widgets Dept) ~ Harbord; Harbord Ltd Attn: Payroll ~ Harbord
Harbord Ltd (Wharf Works) ~ Harbord Ltd; Harbord (UK) Ltd ~ Harbord Ltd; Harbord Group ~ Harbord
Harbord Tools (Leicester) Ltd ~ Harbord Tools Ltd; Hilton Leicester ~ Hilton Hotel; Harbord.com ~ Harbord
Harbord Tools Limted ~ Harbord Tools; Oakfield Surgery ~ Oakfield Medical Practice
Oakfield Health Centre ~ The Oakfield Surgery; Oakfield Dental Surgery ~ Oakfield Dental Practice
Oakfield Dental Care ~ Oakfield Dental; Kelby Community Hospital ~ Norvia Kelby Medical Center
Kelby General Hospital ~ Kelby Hospital; Zorello ~ Zorello Italian Restaurant; The Red Lion ~ Red Lion Inn
The Red Lion Public House ~ Red Lion; Wray & Co Solicitors ~ Wray Law
Law Offices of John Wray ~ John Wray Attorney at Law; Dr Patel & Partners ~ Dr A Patel; John Wray DDS ~ Dr John Wray
Hale Plumbing ~ Hale Plumbing & Heating; Hale Plumbers ~ Hale Plumbing Services
Hale Builders ~ Hale Building Contractors; Kelby City Council ~ Kelby Council; City of Kelby ~ Kelby, City of
Rotary Club of Kelby ~ Kelby Rotary Club; Kelby Public Library ~ Kelby Library; Kelby YMCA ~ YMCA of Kelby
Four Seasons Cafe ~ 4 Seasons Cafe; Capital One ~ CapitalOne; Life Brite Hospital ~ Lifebrite Community Hospital
Kelby Co-op ~ Kelby Cooperative; Tesco Stores Ltd ~ Tesco; Boots the Chemist ~ Boots Pharmacy
Nowak Transport Sp. z o.o. ~ Nowak Transport; Holm Møbler A/S ~ Holm Møbler; SARL Gaudin Frères ~ Gaudin Freres SARL
Hale's Bakery ~ Hale Bakery; Kelby Boys & Girls Club ~ Boys and Girls Clubs of Kelby
Kelby Parent Teacher Association ~ Kelby PTA; Smith + Jones ~ Smith and Jones
Fish 'n' Chips Kelby ~ Fish and Chips Kelby; Dept of Health ~ Health Department; Bob Hale Motors ~ Robert Hale Motors
Kelby Colour Labs ~ Kelby Color Laboratories; Doctors Hospital ~ Norvia Doctors Hospital
Tarvin Hospital Authority ~ Tarvin Hospital
"""
TWO_BODIES = """
Kelby Symphony ~ Kelby Symphony Foundation; Oakfield School ~ Friends of Oakfield School
Oakfield School ~ Oakfield School PTA; Oakfield School ~ Oakfield School Association
Harbord Ltd ~ Harbord Holdings Ltd; Harbord Ltd ~ Harbord Services Ltd
Harbord Bank ~ Harbord Bank Pension Trustees Ltd; Harbord Ltd ~ Harbord Ltd (Pension Scheme)
Harbord (Holdings) Ltd ~ Harbord Ltd; Harbord Ltd ~ Harbord Properties Ltd; Harbord UK Ltd ~ Harbord International Ltd
Harbord (North) Ltd ~ Harbord (South) Ltd; Harbord Ltd ~ Harbord Finance Ltd; Harbord Ltd ~ Harbord Logistics Ltd
Harbord Ltd ~ Harbord (Scotland) Ltd; Harbord Ltd ~ Harbord Group plc; Kelby Hospital ~ Kelby Hospital Auxiliary
Kelby Hospital ~ Kelby Hospital Auxilary; Kelby Hospital ~ Kelby Rehabilitation Hospital
Kelby Hospital ~ Kelby Children's Hospital; Kelby Hospital ~ Kelby Hospital Radio; Kelby Hospital ~ Kelby Eye Hospital
Kelby Hospital ~ Kelby Surgery Center; Kelby Hospital ~ Kelby Hospital League of Friends
Kelby Hospital ~ Kelby Hospice; Kelby Medical Centre ~ Kelby Dental Centre; Kelby Medical Centre ~ Kelby Pharmacy
Kelby Hospital ~ Kelby Animal Hospital; Kelby Hospital ~ Costa Kelby Hospital Cafe
St Mary's Infant School ~ St Mary's Junior School; St Mary's Church ~ St Mary's Church Pre-School
St Mary's Church ~ St Mary's School; St Mary's Church ~ St Mary's Church Hall
St Mary's Church ~ St Mary's Church Toddlers; St Mary's Church ~ St Mary's CE School
Oakfield Primary School ~ Oakfield High School; Oakfield School ~ Oakfield School Breakfast Club
Oakfield School ~ Oakfield Nursery School; Oakfield College ~ Oakfield College Students Union
Oakfield School ~ Oakfield Sixth Form; Kelby University ~ Kelby University Press
Kelby Golf Club ~ Kelby Ladies Golf Club; Kelby Men's Hockey Club ~ Kelby Women's Hockey Club
Kelby Rugby Club ~ Kelby Cricket Club; Kelby FC ~ Kelby FC Supporters Club; Kelby Golf Club ~ Kelby Golf Club Pro Shop
Kelby FC ~ Kelby Youth FC; Kelby CC ~ Kelby FC; Kelby Golf Club ~ Kelby Golf Shop
Kelby Town Council ~ Kelby District Council; Kelby Parish Council ~ Kelby Parish Church
Kelby Baptist Church ~ Kelby Methodist Church; Kelby Baptist Church ~ Kelby Korean Baptist Church
Kelby Police Department ~ Kelby Fire Department; City of Kelby ~ Kelby County; Kelby Library ~ Kelby Community Centre
Kelby Scouts ~ Kelby Guides; 1st Kelby Scouts ~ 2nd Kelby Scouts; Legion Post 12 ~ Legion Post 12 Auxiliary
Practice One ~ Practice Two; Wray Fund ~ Wray Fund II; Wray Fund ~ Wray Fund B; Wray Fund X ~ Wray Fund XI
Rotary Club of Kelby ~ Rotaract Club of Kelby; John Hale Builders ~ Peter Hale Builders; JD Plumbing ~ JP Plumbing
Hale Printing ~ Hale Painting; Eastgate Dental ~ Westgate Dental; Hale Motors ~ Hale Motor Finance
Hale Plumbing ~ Hale & Tull Plumbing; Barker Dental ~ Parker Dental; Hale Cars ~ Hale Carpets
Wray Ltd t/a Copper Kettle ~ Wray Ltd t/a Bright Smiles; Harbord Ltd c/o Tull Accountants ~ Tull Accountants
Harbord (Leicester) ~ Tull (Leicester); T A Hale Builders ~ J Wray T A Tull; DBA Consulting ~ Wray Consulting
Leicester Dental ~ Wray Dental; Leicester Dental Centre ~ Leicester Business Centre
Cavendish Dental ~ Cavendish Pharmacy; Cavendish House ~ Cavendish Dental; Leicester Group ~ Leicester Services
Dental Centre ~ Medical Centre; Hale Family Foundation ~ Hale Family Trust; Mary Hale Trust ~ John Hale Trust
Hale Trust ~ Mary Hale Trust; National Barn Society ~ American Barn Society; Kelby Farm ~ Kelby Farm Shop
Kelby Hall ~ Kelby Hall Farm; Kelby Park ~ Kelby Park Nursery; Dr Hale ~ Dr Tull; Hale Dental ~ Hale Dental Laboratory
Kelby Village Hall ~ Kelby Village Shop; Kelby Health ~ Kelby Health Club
Mercy Hospital ~ Select Specialty Hospital Mercy; Tarvin Hospital Association ~ Tarvin Medical Association
"""
RELATED = """
Marlow Symphony ~ Marlow Symphony Foundation; Oakfield School ~ Friends of Oakfield School; Harbord ~ Harbord Holdings
St Mary's Infant School ~ St Mary's Junior School; St Mary's Church ~ St Mary's Church Toddlers; Wray Fund ~ Wray Fund 2
Harbord (North) Ltd ~ Harbord (South) Ltd; Tarvin Men's Hockey Club ~ Tarvin Women's Hockey Club
"""
RENAMED = "Brentwood Meadows ~ Brentwood Springs; Tarvin Storm Soccer Club ~ Tarvin United Soccer Club"


def comparer_of(rows):
    chosen = from_plain({"levels": "business"})
    return CompanyComparer(prepare_batch(batch_of(rows, FIRMS), chosen, Progress()).fields(), Level.BUSINESS, chosen)


def name_bits(names, others=()):
    return comparer_of([*at_home(*names), *others]).name_bits(np.arange(len(names)))


def test_one_body_is_known_however_it_is_worded():
    assert missed(ONE_BODY, columns=FIRMS) == []


def test_offshoots_siblings_and_neighbours_stay_apart():
    assert wrongly_joined(TWO_BODIES, columns=FIRMS) == []


@pytest.mark.parametrize(("text", "doubt"), [(RELATED, Doubt.RELATED_ORGANISATION), (RENAMED, Doubt.RENAMED)])
def test_a_doubt_says_how_two_names_differ_and_can_be_settled(text, doubt):
    rows = apart_from_each_other(pairs_of(text), at_own_door)
    first = np.arange(0, len(rows), 2)
    graded = comparer_of(rows).grade(first, first + 1)
    assert set(zip(graded.grade, graded.doubts, strict=True)) == {(Grade.POSSIBLE, doubt)}
    assert missed(text, settings={f"doubts.{doubt.word}": "drop"}, columns=FIRMS) == []


def test_without_an_address_words_may_move_but_not_be_added():
    pairs = "University of Ludlow ~ Ludlow University; Zorello ~ Zorello Restaurant; Harbord ~ Harbord Group"
    found = joined(pairs, settings={"levels": "company_only", "keys.fuzzy": ["Premise"]}, columns=FIRMS)
    assert list(found.values()) == [True, False, False]


def test_a_cell_that_the_user_sets_overrides_the_rules():
    cells = {"equal/equal/one_empty": "likely", "equal/one_empty/any": "no_match"}
    pairs = "Marlow Symphony ~ Marlow Symphony Foundation; Zorello ~ Zorello Restaurant"
    assert list(joined(pairs, settings={"rules.business.company_matrix": cells}, columns=FIRMS).values()) == [
        True,
        False,
    ]


def test_synonyms_and_abbreviations_follow_the_setting():
    rows = at_home("Vale Plbg", "Vale Plumbing", "Tarvin School", "Tarvin Academy")
    assert [outcome(rows, {"companies.use_equivalents": on}, FIRMS) for on in (True, False)] == ["AABB", "----"]


def test_trading_names_are_read_apart():
    wanted = {
        "Wray Catering Ltd t/a The Copper Kettle": "WRAY CATERING|COPPER KETTLE",
        "Norvia Inc. (formerly known as Tull Tools)": "NORVIA|TULL TOOLS",
        "Vale Surgery (Dr Tull)": "VALE SURGERY DOCTOR TULL|DOCTOR TULL",
        "Harbord Ltd - Accounts Payable": "HARBORD|",
        "Hospice Care of Tarvin": "HOSPICE CARE TARVIN|",
        "DBA Consulting": "DBA CONSULTING|",
    }
    assert readings(wanted, "company", "NormalisedCompany TradingName") == wanted


def test_rewordings_share_their_telling_words():
    names = ["Tarvin Community Hospital Inc", "Medical Ctr of Tarvin", "The Tarvin Hosp", "Tarvin Hospital Auxiliary"]
    *same, other = readings(names, "company", "CompanyWords").values()
    assert len(set(same)) == 1 and other not in same


def test_stock_names_are_common_and_original_ones_rare():
    stock = name_bits(["First Baptist Church", "Memorial Hospital", "St Mary's Primary School", "The Red Lion"])
    assert (stock < 13).all() and (name_bits(["Quillon Tools", "Marlow Bay Symphony"]) > 25).all()


def test_a_chain_makes_its_name_common_and_a_pair_does_not():
    alone, moved, chain = (
        name_bits(["Quillon Tools"], [f"Quillon Tools | 1 {letter}ilby Road, Leeds | LS1 4AB" for letter in letters])[0]
        for letters in ("", "B", "BCDFGHJKLM")
    )
    assert moved == pytest.approx(alone, abs=0.1) and chain < 12


def test_a_looser_agreement_shares_fewer_bits():
    comparer = comparer_of(at_home("Quillon Tools", "Quillon Tools Ltd", "Tools, Quillon", "Quillon Tools Group", "QT"))
    bits = comparer.shared_bits(np.zeros(4, int), np.arange(1, 5))
    assert (np.diff(bits) < 0).all()


_WORDS = "Tarvin Hale J John UH University Hospital Friends North 2 Ltd of t/a ( ) Plbg Plumbing Leicester é 中 &"


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(_WORDS.split()), max_size=15).map(" ".join), min_size=2, max_size=25))
def test_grades_are_the_same_either_way_round_and_pass_the_screen(names):
    comparer = comparer_of(at_home(*names))
    a, b = np.triu_indices(len(names), 1)
    grade = comparer.grade(a, b).grade
    assert (grade == comparer.grade(b, a).grade).all()
    assert comparer.may_agree(a, b)[grade <= Grade.POSSIBLE].all()

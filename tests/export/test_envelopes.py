import re

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.core.coded import Coded, strings
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.core.workers import thread_pool
from workbench.export.mailing.arranging import Fault
from workbench.export.mailing.envelopes import make_envelopes
from workbench.export.mailing.lines import Lines, fitted
from workbench.parsing.text.casing import well_cased_text

LINES = "company address address town region postcode country"
PARTS = "flat building premise street po_box town postcode"


def envelopes(roles, rows, home="GB", countries=None):
    cells = {}
    for place, role in enumerate(roles.split()):
        cells.setdefault(Role(role), []).append(Coded.of(strings(row[place] for row in rows)))
    with thread_pool(1, Progress()) as workers:
        return make_envelopes(cells, Coded.of(strings(countries or [home] * len(rows))), home, workers)


def check(roles, table, home="GB", country=None):
    rows, wanted = zip(*(line.split(" => ") for line in table.strip().split("\n")), strict=True)
    cells = [[cell.strip().replace("\\n", "\n") for cell in row.split("|")] for row in rows]
    made = envelopes(roles, cells, home, country and [country] * len(rows))
    assert [" / ".join(lines) for lines in made.lines.to_lists()] == list(wanted)
    assert not made.fault.any()


def test_a_town_or_postcode_is_found_wherever_it_was_typed():
    table = r"""
    | 14 | HIGH STREET | LEEDS | | ls61aa | => 14 High Street / LEEDS / LS6 1AA
    | 26, Barnsley Road | Camberwell | | Greater London | SE5 7GJ | => 26 Barnsley Road / CAMBERWELL / SE5 7GJ
    | 3 Oak Way | Bath BA1 9LG | | | | UK => 3 Oak Way / BATH / BA1 9LG
    | 4 Elm Way | | BA1 9LG | | Bath | => 4 Elm Way / BATH / BA1 9LG
    | 5 Elm Way | Maidstone | Kent | ME14 1AA | | => 5 Elm Way / MAIDSTONE / ME14 1AA
    | 8 ash lane york yo1 7hh | | | | | => 8 Ash Lane / YORK / YO1 7HH
    | Flat 2, 9 ST JOHN'S RD\nELY\nCB7 4AA | | | | | => Flat 2 / 9 St John's Rd / ELY / CB7 4AA
    | 16 Mill Rd | Burgess Hill | | | RH15 8AA | => 16 Mill Rd / BURGESS HILL / RH15 8AA
    | The Lodge | Leeds | Fourth Street | | LS6 1AA | => The Lodge / Fourth Street / LEEDS / LS6 1AA
    | Rose Cottage | Mill Lane | | | 'CB7 4AA | => Rose Cottage / Mill Lane / CB7 4AA
    """
    check(LINES, table)


def test_nothing_is_doubled_and_only_what_the_post_does_not_need_is_left_off():
    table = """
    | 7 Elm Way, York, YO1 7HH | | York | | YO1 7HH | => 7 Elm Way / YORK / YO1 7HH
    ASH CLINIC | Ash Clinic | 1 Elm Way | York | N Yorks | YO1 7HH | => Ash Clinic / 1 Elm Way / YORK / YO1 7HH
    Alton | Vicarage Hill, Alton | | | | GU34 1HT | => Alton / Vicarage Hill / ALTON / GU34 1HT
    | 1 Church St | Wales | Sheffield | | S26 5LQ | England => 1 Church St / Wales / SHEFFIELD / S26 5LQ
    | 2 Elm Way | | Ashford | Kent | | => 2 Elm Way / ASHFORD / Kent
    | 3 Elm Way | | Sheldon | Birmingham | B26 3JS | => 3 Elm Way / SHELDON / Birmingham / B26 3JS
    | 5 Elm Way | | Heaton | York | YO1 7HH | => 5 Elm Way / Heaton / YORK / YO1 7HH
    Elm Centre | The Elm Ctr. | 6 Elm Way | York | | YO1 7HH | => Elm Centre / 6 Elm Way / YORK / YO1 7HH
    | 8 Elm Dr | 8 Elm Drive | York | | YO1 7HH | => 8 Elm Dr / YORK / YO1 7HH
    | The Grange | | Grange | | YO1 7HH | => The Grange / GRANGE / YO1 7HH
    Lowe Household | 4 Elm Way | n/a | Ely | - | 00000 | => 4 Elm Way / ELY
    """
    check(LINES, table)


def test_parts_in_columns_of_their_own_are_put_together():
    table = """
    2 | Rose Court | 14 | High St | | Leeds | LS1 1AA => Flat 2 / Rose Court / 14 High St / LEEDS / LS1 1AA
    | | Rose Cottage | High St | | Leeds | LS1 1AA => Rose Cottage / High St / LEEDS / LS1 1AA
    | | 2 | Route 2 | | Leeds | LS1 1AA => 2 Route 2 / LEEDS / LS1 1AA
    2 | | 2 | 2 High St | | Leeds | LS1 1AA => Flat 2 / 2 High St / LEEDS / LS1 1AA
    """
    check(PARTS, table)
    check(PARTS, "| | 4 | LINDENALLEE | | ESSEN | 45127 => Lindenallee 4 / 45127 Essen", "DE")
    check(PARTS, "4 | | 12 | Elm St | | Dayton | 45402 => 12 Elm St #4 / DAYTON 45402", "US")
    check("address address town", "12 Elm St | 200 | Dayton => 12 Elm St #200 / DAYTON", "US")


def test_american_addresses_in_one_cell():
    table = """
    12 elm street cambridge ma 02139-1234 => 12 Elm Street / CAMBRIDGE MA 02139-1234
    1402 Lawrence St NE Washington DC 20017 => 1402 Lawrence St NE / WASHINGTON DC 20017
    12 5th Ave Apt 4B, New York, New York 10001 => 12 5th Ave Apt 4B / NEW YORK NY 10001
    PO Box 12346 Dayton OH 45402 => PO Box 12346 / DAYTON OH 45402
    12345 Main St, Suite 200, Nome, Alaska 99762, USA => 12345 Main St, Suite 200 / NOME AK 99762
    418 Juniper Avenue  Dayton  OH  45410  US => 418 Juniper Avenue / DAYTON OH 45410
    52 14Th St Nw, Po Box 7, Nome, AK 99762-0000 => 52 14th St NW / PO Box 7 / NOME AK 99762
    30 Elm Avenue, NW Room 51, Nome, AK 99762 => 30 Elm Avenue, NW Room 51 / NOME AK 99762
    23 Ray King, Jr Ave, SE, Nome, AK 99762 => 23 Ray King, Jr Ave, SE / NOME AK 99762
    82 Oak St Nw, Nome, AK => 82 Oak St NW / NOME AK
    55 N. St. Louis, 60625 => 55 N. St. Louis / 60625
    16 West Elm Street Building, 60609 => 16 West Elm Street Building / 60609
    General Delivery, Nome, AK 99762 => General Delivery / NOME AK 99762
    """
    check("address", table, "US")


def test_a_row_abroad_has_its_own_countrys_layout_and_ends_with_the_country():
    check("address", "12 RUE DE LA PAIX, 75002 PARIS => 12 Rue de la Paix / 75002 PARIS / FRANCE", country="FR")
    check("address country", "Weg 1, 45127 Essen | DE => Weg 1 / 45127 Essen / GERMANY", country="DE")
    check("address", "5 Pitt St Sydney NSW 2000 Australia => 5 Pitt St / SYDNEY NSW 2000 / AUSTRALIA", country="AU")


def test_only_what_cannot_be_posted_has_a_fault():
    rows = {
        "|1 Test Lane||Southampton|||": Fault.NONE,
        "|Sample|Mill Lane|Ely|||": Fault.NONE,
        "|Ely||||LS6 1AA|": Fault.NONE,
        "|Poste Restante||Ely|||": Fault.NONE,
        "DVLA|||Swansea||SA99 1AA|": Fault.NONE,
        "|5 The Maltings Ely|||||": Fault.NONE,
        "|123 Test||Test|||": Fault.JUNK,
        "|asdf||asdf|||": Fault.JUNK,
        "|Address withheld||Ely|||": Fault.NO_ADDRESS,
        "|||Ely||CB7 4AA|": Fault.NO_ADDRESS,
        "||||||": Fault.NO_ADDRESS,
        "|12 High Street|||||": Fault.NO_PLACE,
    }
    assert envelopes(LINES, [row.split("|") for row in rows]).fault.tolist() == list(rows.values())


@pytest.mark.parametrize(
    ("typed", "firm", "cased"),
    [
        ("12a o'neill st nw", False, "12A O'Neill St NW"),
        ("1ST FLOOR, P.O. BOX 12", False, "1st Floor, P.O. Box 12"),
        ("1 THE GREEN STOKE-ON-TRENT", False, "1 The Green Stoke-on-Trent"),
        ("12 DeVries RD", False, "12 DeVries RD"),
        ("ABC PLUMBING OF LEEDS LTD", True, "ABC Plumbing of Leeds Ltd"),
        ("ANN H AND BEN ROE TRUST", True, "Ann H and Ben Roe Trust"),
        ("TROOP 79 OF LEEDS", True, "Troop 79 of Leeds"),
        ("BEN & SUE'S B&B LLC", True, "Ben & Sue's B&B LLC"),
    ],
)
def test_casing(typed, firm, cased):
    assert well_cased_text(pa.array([typed]), firm).to_pylist() == [cased]


def test_lines_are_joined_wrapped_or_shortened_and_never_cut():
    lines = Lines.of([["Unit 4", "Mill House", "Long Acre Industrial Estate", "ELY", "CB7 4AA"]], np.array([2]))
    assert fitted(lines, 4, 0).to_lists() == [["Unit 4, Mill House", "Long Acre Industrial Estate", "ELY", "CB7 4AA"]]
    assert fitted(lines, 8, 20).to_lists()[0][2:4] == ["Long Acre Industrial", "Estate"]
    assert fitted(lines, 4, 20).to_lists() == [["Unit 4, Mill House", "Long Acre Ind Est", "ELY", "CB7 4AA"]]
    assert fitted(lines, 3, 5).to_lists()[0][0].startswith("Unit 4, Mill House, Long Acre")


PIECES = st.sampled_from(
    [
        "12",
        "14b",
        "Flat 2",
        "apt 7",
        "High St",
        "9 MILL LANE",
        "Rose Cottage",
        "Oak Hill",
        "Leeds",
        "Dayton",
        "Essen",
        "LS6 1AA",
        "45402",
        "PO Box 31",
        "NW",
        "Zoë Weg 3",
        "c/o Lowe",
        "3-5",
        "Dublin 4",
        "Test",
        "#8",
        "12 Elm Street Bath",
        "Jr.",
        "של 5",
        "=A1",
    ]
)
CELLS = st.builds(str.join, st.sampled_from([" ", ", ", ",", "\n", "  "]), st.lists(PIECES, max_size=3))
EVERY_ROLE = "company flat building premise street address address po_box town postcode country"


@settings(max_examples=12, deadline=None, derandomize=True)
@given(
    rows=st.lists(st.lists(CELLS, min_size=11, max_size=11), min_size=8, max_size=12),
    home=st.sampled_from(["GB", "US", "DE", "FR", ""]),
    most=st.integers(3, 8),
)
def test_every_word_and_number_reaches_the_envelope(rows, home, most):
    made = envelopes(EVERY_ROLE, rows, home).lines
    for lines in made, fitted(made, most, 0):
        for row, envelope in zip(rows, lines.to_lists(), strict=True):
            printed = re.sub(r"\W", "", "".join(envelope).casefold())
            assert [word for word in re.findall(r"\w+", " ".join(row).casefold()) if word not in printed] == []
            assert all(line and line == line.strip() and "\n" not in line for line in envelope)
    assert fitted(made, most, 18).counts.max() <= most

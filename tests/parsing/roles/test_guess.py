import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.core.roles import REPEATABLE_ROLES, Role
from workbench.files.records import column_names
from workbench.parsing.roles.blocks import blocks_of
from workbench.parsing.roles.guess import guess_roles

PIECES = [
    "Billing",
    "Ship To",
    "Home",
    "Name",
    "First",
    "Address",
    "Street",
    "City",
    "Zip",
    "Flat",
    "1",
    "2",
    "Xq",
    "/",
]


def guess(headings, *records, given=None, blocks=None):
    """Cells and headings are split by |. An ignored column reads as a dash, and a block as a number after the role."""
    headings = headings.split("|") if headings else [""] * len(records[0].split("|"))
    columns = [[row.split("|")[index] for row in records] for index in range(len(headings))]
    table = pa.table([pa.array(column, pa.string()) for column in columns], names=column_names(headings))
    roles = guess_roles(table, tuple(headings), given or {}, blocks)
    numbers = blocks_of(roles, blocks or {})
    return " ".join(f"{role}{numbers.get(name, '')}" for name, role in roles.items()).replace("ignore", "-")


@pytest.mark.parametrize(
    ("headings", "roles"),
    [
        ("Ship To Name|Ship To Company|Ship To Address|Ship To City", "full_name company address town"),
        (
            "Title|First Name|LASTNAME|addr_1|addr_2|City|Post Code",
            "title forename surname address address town postcode",
        ),
        (
            "URN|FNAME|MI|LNAME|SFX|ADD1|ADD2|ST|ZIP5",
            "ref forename middle surname suffix address address region postcode",
        ),
        ("Cust Nm|E-mail Address|Tel. No.|Web Site|D.O.B.|Sex", "full_name email phone website birth_date gender"),
        ("customerFirstName|customerLastName|streetAddress|postalCode", "forename surname address postcode"),
        ("Contact ID|Company Name|Contact Name|Job Title|Dept", "ref company full_name job_title department"),
        (
            "Flat|House No|Building Name|Street Name|PO Box|Post Town|DPS",
            "flat premise building street po_box town delivery_point",
        ),
        ("Name|Street 1|Street 2|ZIP/Postal Code|Country/Region", "full_name address address postcode country"),
        ("Name|Address Line 1 *|Suburb|City|County|State", "full_name address address town - region"),
        (
            "שם פרטי|שם משפחה|רחוב|מס' בית|דירה|יישוב|מיקוד|ת.ז.|דוא\"ל",
            "forename surname street premise flat town postcode custom email",
        ),
        ("Prénom|Nom|Adresse|Code postal|Ville", "forename surname address postcode town"),
        ("Name|Surname|Address", "forename surname address"),
        ("Full Name|First Name|Last Name|Address", "- forename surname address"),
        ("Name|Address|NHS Number|soc_sec_id|Amount|Order ID", "full_name address custom custom - -"),
        (
            "Name|Spouse Name|Address|IP Address|Email Opt In|Fax|File Name|Last Gift",
            "full_name - address - opt_in - - -",
        ),
        ("Name|Mobile|Phone|Email|Email 2", "full_name phone phone email email"),
        (
            "Mr/Mrs|1st Name|2nd Name|1st line of address|Address Line Two|CITY_NM",
            "title forename surname address address town",
        ),
        ("Name|No.|Street|Default Address Company", "full_name premise street company"),
        ("No.|Name|Street", "- full_name street"),
        ("Name|Unit|Price", "full_name - -"),
    ],
)
def test_headings(headings, roles):
    assert guess(headings) == roles


@pytest.mark.parametrize(
    ("headings", "record", "roles"),
    [
        (
            "Name|Billing Street|Billing City|Billing Zip|Mailing Street|Mailing City|Mailing Zip",
            "Al Tull|1 Ash Lane|York|YO1 7HH|3 Weir Close|Bath|BA2 6PL",
            "full_name address2 town2 postcode2 address1 town1 postcode1",
        ),
        (
            "Name|Mailing Street|Mailing City|Other Street|Other City|Other Zip",
            "Al Tull|||3 Weir Close|Bath|BA2 6PL",
            "full_name street1 town1 address2 town2 postcode2",
        ),
        (
            "Name|Home Address|Home City|Work Address|Work City|Work Zip",
            "Al Tull|3 Weir Close|Bath|1 Ash Lane|York|YO1 7HH",
            "full_name address1 town1 address2 town2 postcode2",
        ),
        ("Name|Home Address|City|ZIP", "Al Tull|3 Weir Close|Bath|02134", "full_name address town postcode"),
        (
            "Name|Address1|City1|Zip1|Address2|City2|Zip2",
            "Al Tull|3 Weir Close|Bath|02134|1 Ash Lane|York|02135",
            "full_name address1 town1 postcode1 address2 town2 postcode2",
        ),
        (
            "Name|Address|Postcode|Previous Address|Previous Postcode",
            "Al Tull|3 Weir Close|BA2 6PL|1 Ash Lane|YO1 7HH",
            "full_name address postcode - -",
        ),
    ],
)
def test_each_address_is_a_block_and_the_best_to_mail_is_first(headings, record, roles):
    assert guess(headings, record) == roles


@pytest.mark.parametrize(
    ("headings", "record", "roles"),
    [
        ("Name|Address", "Apex Roofing Ltd|1 Ash Lane", "company address"),
        ("Name|Contact|Address", "Apex Dental|Jo Tull|1 Ash Lane", "company full_name address"),
        ("Name|Address", "Mrs Charlotte Church|1 Ash Lane", "full_name address"),
        ("Name|Address", "Charlotte Church|1 Ash Lane", "full_name address"),
        ("Name|Title|Company", "Jo Tull|Sales Director|Apex", "full_name job_title company"),
        ("Company|Attention|Address", "Apex|Apex Dental Centre|1 Ash Lane", "company - address"),
        ("Owner Name|Address|ZIP", "Mary Keil|1 Ash Lane|02134", "full_name address postcode"),
        (
            "Bio_First_Name|Bio_Last_Name|Prf_Address1|Prf_Address2|Prf_City",
            "Jo|Tull|1 Ash Lane||York",
            "forename surname address address town",
        ),
        (
            "Name|Address|Venue Address|Venue Postcode",
            "Jo Tull|1 Ash Lane|3 Weir Close|BA2 6PL",
            "full_name address - -",
        ),
        ("Booking Ref|Name|Address", "EV0001|Jo Tull|1 Ash Lane", "ref full_name address"),
        ("Salutation|Surname", "Mrs|Tull", "title surname"),
        ("Salutation|Surname", "Dear Jo|Tull", "- surname"),
        ("Supporter No|Name|Address", "010001|Jo Tull|jo@example.org", "ref full_name email"),
        ("Name|Mail|Phone|Last Contact", "Jo Tull|Y|N|2024-01-31", "full_name opt_in - -"),
        (
            "Name|Address|Postcode|Referred by",
            "Jo Tull|1 Ash Lane|YO1 7HH|al@example.org",
            "full_name address postcode -",
        ),
        ("Library name|Postal address", "Ash Lane Library|1 Ash Lane", "company address"),
        ("F1|F2|F3", "Mrs Jo Tull|1 Ash Lane|YO1 7HH", "full_name address postcode"),
        ("Who|Address|Postcode", "Mrs Jo Tull|1 Ash Lane|YO1 7HH", "full_name address postcode"),
        ("Name|Where|Postcode", "Mrs Jo Tull|1 Ash Lane|YO1 7HH", "full_name address postcode"),
    ],
)
def test_cells_settle_what_headings_leave_open(headings, record, roles):
    assert guess(headings, record) == roles


@pytest.mark.parametrize(
    ("records", "roles"),
    [
        (
            ["1|Mr|John|Tull|3 Weir Close||Bath|Somerset|BA2 6PL", "2|Ms|Una|Birtle|Flat 2|1 Ash Lane|York||YO1 7HH"],
            "ref title forename surname address address town region postcode",
        ),
        (
            ["Mary Keil|906 New Circle|Pittsburgh|PA|15244|412-555-0100", "Al Ray|1 Oak St|Boston|MA|02134|"],
            "full_name address town region postcode phone",
        ),
        (
            ["Tull|John|j@example.org|1961-06-09|2023-01-05", "Dray|Mary|m@example.org|1975-01-02|2024-02-01"],
            "surname forename email birth_date -",
        ),
        (["Apex Roofing Ltd|John Tull|14|High Street|Bath|BA2 6PL"], "company full_name premise street town postcode"),
        (["דוד כהן|רחוב הרצל 3|חיפה"], "full_name address town"),
        (["3.5|red", "4.5|blue"], "- -"),
    ],
)
def test_no_header(records, roles):
    assert guess("", *records) == roles


def test_a_given_role_displaces_a_guess_unless_it_may_repeat():
    assert guess("Name|Zip|Extra", given={"Extra": Role.POSTCODE}) == "full_name - postcode"
    assert guess("Name|Phone|Mobile", given={"Mobile": Role.PHONE}) == "full_name phone phone"
    assert guess("Name|Phone|Mobile", given={"Phone": Role.IGNORE}) == "full_name - phone"
    assert guess("Name|Address|Extra", given={"Extra": Role.ADDRESS}) == "full_name address address"


@pytest.mark.parametrize("addressee", ["The Occupier", "The Hale Family", "The Manager"])
def test_a_general_addressee_is_no_company(addressee):
    assert guess("Name|Postcode", f"{addressee}|YO1 7HH", f"{addressee}|YO1 7HJ") == "full_name postcode"


SHOP = "Billing Name|Billing Street|Billing Zip|Shipping Name|Shipping Street|Shipping Zip|Extra"
ORDER = "Al Tull|1 Ash Lane|02134|Jo Dray|3 Weir Close|02135|"


@pytest.mark.parametrize(
    ("given", "blocks", "roles"),
    [
        ({}, {}, "full_name1 address1 postcode1 full_name2 address2 postcode2 -"),
        ({"Shipping Name": "full_name"}, {}, "- address2 postcode2 full_name1 address1 postcode1 -"),
        ({"Billing Street": "ignore"}, {}, "full_name - - full_name1 address1 postcode1 -"),
        ({"Extra": "full_name"}, {}, "- address1 postcode1 - address2 postcode2 full_name"),
        ({"Extra": "postcode"}, {"Extra": 1}, "full_name1 address1 - full_name2 address2 postcode2 postcode1"),
        (
            {"Billing Zip": "postcode", "Shipping Zip": "postcode"},
            {},
            "full_name1 address1 postcode1 full_name2 address2 postcode2 -",
        ),
    ],
)
def test_a_role_given_once_displaces_every_guess_unless_it_has_a_block(given, blocks, roles):
    assert guess(SHOP, ORDER, given={name: Role(role) for name, role in given.items()}, blocks=blocks) == roles


@pytest.mark.parametrize(
    ("heading", "cells", "role"),
    [
        ("X", "Jr|Sr||III", "suffix"),
        ("X", "Apt 4|Room 12||Flat B", "flat"),
        ("Jahrgang", "1951|1984|1962|1990", "birth_year"),
        ("Born", "1951|1984|1962|1990", "birth_year"),
        ("Age at Entry", "46|13|70|22", "age"),
        ("X", "Apex Roofing Ltd|Bath Dental Centre|Oak School|Pell Motors", "company"),
        ("Pupil", "Edna Pruitt|James Carter|Rory Pell|Ada Keel", "keep_apart"),
        ("X", "a@example.org|b@example.org||c@example.org", "email"),
        ("Floor", "1|2||3", "keep_apart"),
        ("Last Modified", "2024-01-31|2025-02-01||2023-05-06", "updated"),
        ("Greeting Line", "Dear Al|Dear Jo|Dear Mary|Dear John", "-"),
        ("Known to us as", "Alan Tull|Joanna Dray|Mary Keil|John Birtle", "-"),
        ("Fundraiser", "Edna Pruitt|James Carter|Rory Pell|Ada Keel", "-"),
        ("Taken", "Edna Pruitt|Edna Pruitt|James Carter|James Carter", "-"),
        ("Member Since", "1971|1984|1962|1990", "-"),
        ("X", "2021|2024|2019|2025", "-"),
        ("X", "10|25|5|100", "-"),
        ("X", "2024-01-31|2025-02-01||2023-05-06", "-"),
        ("X", "WEB1|DM24|WEB2|DM25", "-"),
        ("Ethnicity", "Irish|Indian|Welsh|Greek", "-"),
    ],
)
def test_an_unknown_column_keeps_rows_apart_only_if_it_says_who_or_where(heading, cells, role):
    people = ["Al Tull", "Jo Dray", "Mary Keil", "John Birtle"]
    rows = [f"{name}|1 Ash Lane|YO1 7HH|{cell}" for name, cell in zip(people, cells.split("|"), strict=True)]
    assert guess(f"Name|Address|Postcode|{heading}", *rows) == f"full_name address postcode {role}"


@pytest.mark.parametrize(
    ("headings", "cells", "roles"),
    [
        ("Trader", "Juno Nails;Brightwater;Oakes Deli", "company"),
        ("Company|Trader", "|Juno Nails;|Brightwater;|Oakes Deli", "- company"),
        ("Store Name", "Juno Nails;Brightwater;Oakes Deli", "company"),
        ("Zone|Who", "North|Oluwaseun Adeyemi;North|Xiaoling Qiu;North|Juno Nails", "- company"),
        ("Etunimi|Sukunimi", "Aino|Virtanen;Eero|Korhonen;Helmi|Nieminen", "forename surname"),
        (
            "Parent First Name|Parent Last Name|Parent Email",
            "Jo|Tull|jo@example.org;Al|Dray|",
            "forename surname email",
        ),
        ("Rep Name|Trader", "Mary Keil|Juno Nails;Mary Keil|Brightwater;John Tull|Oakes Deli", "full_name keep_apart"),
        ("Etunimi|Surname", "Aino|Virtanen;Eero|Korhonen;Helmi|Nieminen", "forename surname"),
        ("Visited|Paid", "2024-01-31|Y;2024-02-01|N;2024-03-01|Y", "- -"),
    ],
)
def test_the_column_that_may_say_who_lives_there_gets_a_role(headings, cells, roles):
    rows = [f"{row}|1 Ash Lane|YO1 7HH" for row in cells.split(";")]
    assert guess(f"{headings}|Address|Postcode", *rows) == f"{roles} address postcode"


def test_a_suffix_on_few_rows_of_a_long_list_is_seen():
    rows = [f"Al Tull|{number} Ash Lane|{'Jr' if number == 2 else ''}" for number in range(1, 2000)]
    assert guess("Name|Address|X", *rows) == "full_name address suffix"


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=3).map(" ".join), min_size=2, max_size=12), st.randoms())
def test_no_headings_give_one_role_twice_in_a_block(headings, chance):
    cells = ["Al Tull", "1 Ash Lane", "York", "YO1 7HH", "Flat 2", "14", "", "Apex Ltd", "Al Tull, 1 Ash Lane", "Jr"]
    roles = guess("|".join(headings), "|".join(chance.choices(cells, k=len(headings)))).split()
    single = [role for role in roles if role != "-" and role.rstrip("123456789") not in REPEATABLE_ROLES]
    assert len(single) == len(set(single))


def test_another_named_partys_address_is_not_the_rows():
    row = "Ann Lowe|14 Mill Road|45410|9 Bay Street|45402"
    for own in "Pat Name|Pat Addr|Pat Zip", "Name|Patient Address|Patient Zip":
        assert guess(f"{own}|Provider Address|Provider Zip", row) == "full_name address postcode - -"
    headings = "Patient Name|Provider Address|Provider Zip|Patient Address|Patient Zip"
    assert guess(headings, row) == "full_name - - address postcode"


def test_free_text_under_any_heading_is_read_once_it_holds_a_note():
    rows = ["Ann Lowe|Met at the spring show", "Tom Hale|Deceased 2/2025, per his son", "Jo Tull|Gate code 5427"]
    assert guess("Name|Description", *rows) == "full_name notes"
    assert guess("Name|Description", rows[0], "Tom Hale|Advises on deceased estates") == "full_name -"
    assert guess("Name|Description", rows[0], "Tom Hale|Rang in May: do not write") == "full_name notes"
    assert guess("Name|Spouse Details", *rows) == guess("Name|Item Description", *rows) == "full_name -"


def test_what_is_no_part_of_the_addressee_gets_no_role():
    people = ["Ann Lowe", "Tom Hale", "Jo Tull", "Raj Sethi", "Una Birtle", "Owen Dray", "Ada Keel", "Joy Gee"]
    rows = [f"{name}|keen_finds{at}|Ada Pell|0|01904 55501{at}" for at, name in enumerate(people)]
    assert guess("Buyer Name|Buyer Username|Recipient|EmployerNum|FAXNUM", *rows) == "full_name - - - -"


def test_two_addresses_of_bare_lines_are_not_run_together():
    row = "Ann Lowe|14 Mill Road|Dayton, OH 45410|9 Bay Street|Tempe, AZ 85281"
    assert guess("NAME|BADDR1|BADDR2|SADDR1|SADDR2", row) == "full_name address address - -"


def test_a_whole_name_beside_its_parts_is_kept_for_its_suffix():
    assert guess("Name|First Name|Last Name", "Tom Hale|Tom|Hale") == "- forename surname"
    assert guess("Name|First Name|Last Name", "Tom Hale Jr.|Tom|Hale") == "full_name forename surname"


@pytest.mark.parametrize("noted", ["Mr Alec Rudge (Deceased)", "Alec Rudge deceased", "Deceased"])
def test_a_note_among_names_with_no_heading_leaves_them_names(noted):
    rows = [f"{name}|14 High Street|CT23 6RF" for name in ("Ms Edda Voss", "Mr Kurt Voss", "Mrs Ann Lowe", noted)]
    assert guess("", *rows) == "full_name address postcode"

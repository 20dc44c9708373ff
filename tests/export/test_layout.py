DONORS = """
Name      | Address 1  | Postcode | Gift Aid
Omar Tull | 1 Ash Lane | YO1 7HH  | yes
"""


def test_columns_line_up_by_role_then_by_heading(job):
    guests = """
    Post Code | gift_aid | Full Name  | Addr1  | Addr2        | Table
    BA2 6PL   | no       | Una Birtle | Flat 2 | 3 Weir Close | 7
    """
    assert job(DONORS, guests).lines("cleaned") == [
        ["Name", "Address 1", "Addr2", "Postcode", "Gift Aid", "Table"],
        ["Omar Tull", "1 Ash Lane", "", "YO1 7HH", "yes", ""],
        ["Una Birtle", "Flat 2", "3 Weir Close", "BA2 6PL", "no", "7"],
    ]


def test_one_heading_with_two_roles_is_two_columns(job):
    firms = ("Name | Address 1 | Postcode\nQuillon Ltd | 3 Weir Close | BA2 6PL", {"columns": {"Name": "company"}})
    done = job(DONORS, firms)
    assert done.column("cleaned", "Name") == ["Omar Tull", ""]
    assert done.column("cleaned", "Name (b)") == ["", "Quillon Ltd"]


def test_a_suppression_list_adds_no_column(job):
    deceased = ("Name | Address | Postcode | Cause\nUna Birtle | 3 Weir Close | BA2 6PL | x", {"role": "suppress"})
    assert job(deceased, DONORS).headings("cleaned") == ["Name", "Address 1", "Postcode", "Gift Aid"]


def test_blank_and_repeated_headings_leave_as_they_came(job):
    done = job("Name | Address | Postcode | Note | Note | | Gift\nOmar Tull | 1 Ash Lane | YO1 7HH | a | b | c | d")
    assert done.headings("cleaned") == ["Name", "Address", "Postcode", "Note", "Note", "", "Gift"]


def test_flags_line_up_by_channel_and_phones_by_kind(job):
    first = """
    Name      | Address    | Postcode | Do Not Email | Do Not Mail | Phone        | Mobile       | Deceased
    Omar Tull | 1 Ash Lane | YO1 7HH  | Y            | N           | 01904 496000 | 07700 900123 | N
    """
    second = """
    Name       | Address      | Postcode | No Post | Email Opt In | Do Not Call | Cell Phone   | Tel | Is Deceased
    Una Birtle | 3 Weir Close | BA2 6PL  | FALSE   | TRUE         | TRUE        | 07700 900456 | 01225 496000 | FALSE
    """
    headings, _, una = (line[3:] for line in job(first, second).lines("cleaned"))
    assert dict(zip(headings, una, strict=True)) == {
        **{"Do Not Email": "", "Do Not Mail": "FALSE", "Phone": "01225 496000", "Mobile": "07700 900456"},
        **{"Deceased": "FALSE", "Email Opt In": "TRUE", "Do Not Call": "TRUE"},
    }


def test_billing_never_lines_up_with_shipping(job):
    orders = """
    Shipping Name | Shipping Street | Shipping Zip | Billing Name | Billing Street | Billing Zip
    Basil Kemp    | 7 Quay Street   | TR1 2HB      | Ida Frome    | 5 Saltings Way | CM9 6HX
    """
    invoices = """
    Bill To Name | Bill To Address | Bill To Postcode | Delivery Name | Delivery Street | Delivery Zip
    Owen Gee     | 9 Mill Lane     | LS6 2AB          | Edda Voss     | 2 Dock Road     | HU1 1AA
    """
    parcels = "Delivery Name | Delivery Street | Delivery Zip\nUna Birtle | 3 Weir Close | BA2 6PL"
    assert job(orders, invoices, parcels, DONORS).lines("cleaned")[2:] == [
        ["Edda Voss", "2 Dock Road", "HU1 1AA", "Owen Gee", "9 Mill Lane", "LS6 2AB", ""],
        ["Una Birtle", "3 Weir Close", "BA2 6PL", "", "", "", ""],
        ["", "", "", "Omar Tull", "1 Ash Lane", "YO1 7HH", "yes"],
    ]

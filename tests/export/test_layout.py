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

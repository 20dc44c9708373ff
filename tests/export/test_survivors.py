import pytest

PLACE = "8 Tanyard Lane | SY8 1QD"
JOHN = (f"Name | Address | Postcode\nMr John Hale | {PLACE}", {"role": "suppress"})


def test_a_note_takes_its_half_and_itself_out_of_the_name_and_the_greeting(job):
    names = {
        "Mr John (deceased) and Mrs Mary Hale": ("Mrs Mary Hale", "Dear Mrs Hale"),
        "Mr Owen and Mrs Ida (died 2024) Frome": ("Mr Owen Frome", "Dear Mr Frome"),
        "Mrs Crane (husband deceased)": ("Mrs Crane (husband deceased)", "Dear Mrs Crane"),
        "Dr & Mrs J Voss": ("Dr J Voss", "Dear Dr Voss"),
        "Major & Mrs Cope": ("Major Cope", "Dear Major Cope"),
    }
    wives = (f"Name | Address | Postcode\nMrs Jean Voss | {PLACE}\nMrs Ruth Cope | {PLACE}", {"role": "suppress"})
    done = job(
        "\n".join(["Name | Address | Postcode", *(f"{name} | {PLACE}" for name in names)]), wives, salutations=True
    )
    found = zip(done.column("cleaned", "Name"), done.column("cleaned", "dedupe_salutation"), strict=True)
    assert list(found) == list(names.values())


def test_the_lists_own_greetings_are_rewritten_and_nothing_else(job):
    cells = {
        "Dear Mr & Mrs Hale": "Dear Mrs Hale",
        "Dear John and Mary": "Dear Mary",
        "Jack & Mary": "Mary",
        "Mr J and Mrs M Hale": "Mrs Mary Hale",
        "John (deceased) and Mary Hale": "Mary Hale",
        "Dear John": "Dear Mary",
        **{same: same for same in ("Mrs M Hale", "Hale", "John Hale Memorial Fund", "Dear Friends", "J", "")},
    }
    headings = [f"Extra {letter}" for letter in "ABCDEFGHIJKL"]
    own = (
        f"Name | Address | Postcode | {' | '.join(headings)}\nMr John and Mrs Mary Hale | {PLACE} | {' | '.join(cells)}"
    )
    done = job((own, {"columns": dict.fromkeys(headings, "ignore")}), JOHN)
    assert done.lines("cleaned")[1][3:] == list(cells.values())


def test_each_block_and_label_that_names_the_couple_is_rewritten(job):
    orders = f"""
    Billing Name | Billing Street | Billing Zip | Shipping Name | Shipping Street | Shipping Zip
    Mr John and Mrs Mary Hale | {PLACE} | Basil Kemp | 7 Quay Street | TR1 2HB
    | | | John & Mary Hale | {PLACE}
    Mr & Mrs J Hale | {PLACE} | Mr and Mrs Hale | {PLACE}
    """
    done = job((orders, {"dedupe_within": False}), JOHN)
    assert [(line[0], line[3]) for line in done.lines("cleaned")[1:]] == [
        ("Mrs Mary Hale", "Basil Kemp"),
        ("", "Mary Hale"),
        ("Mrs Hale", "Mrs Hale"),
    ]
    labels = "Ref | Label\n1 | Mr John and Mrs Mary Hale, 8 Tanyard Lane, Ludlow, SY8 1QD"
    done = job((labels, {"columns": {"Label": "name_and_address"}}), JOHN)
    assert done.column("cleaned", "Label") == ["Mrs Mary Hale, 8 Tanyard Lane, Ludlow, SY8 1QD"]


@pytest.mark.parametrize(
    ("typed", "stopped", "left"),
    [
        ("Tom, Ann and Sue May", "Ann May", "Tom and Sue May"),
        ("Tom, Ann and Sue May", "Susan May", "Tom and Ann May"),
        ("Tom, Ann and Anne May", "Anne May", "Tom and Ann May"),
        ("Mr Tom May, Mrs Ann May & Miss Sue May", "Anne May", "Mr Tom May & Miss Sue May"),
        ("Tom, Ann (deceased) and Sue May", "Basil Kemp", "Tom and Sue May"),
        ("Ivy Crane c/o John Hale", "John Hale", "Ivy Crane"),
        ("Tom, Ann and Sue May", "Ann Kemp", "Tom, Ann and Sue May"),
    ],
)
def test_someone_stopped_leaves_a_longer_list_or_a_care_of(job, typed, stopped, left):
    mail, stops = (f"Name | Address | Postcode\n{name} | {PLACE}" for name in (typed, stopped))
    done = job(mail, (stops, {"role": "suppress"}), salutations=True)
    assert done.column("cleaned", "Name") == done.column("cleaned", "dedupe_addressee") == [left]
    assert done.column("marked", "Name") == [typed]


def test_someone_stopped_leaves_the_care_of_in_a_label(job):
    labels = "Ref | Label\n1 | Ivy Crane c/o John Hale, 8 Tanyard Lane, Ludlow, SY8 1QD"
    done = job((labels, {"columns": {"Label": "name_and_address"}}), JOHN)
    assert done.column("cleaned", "Label") == ["Ivy Crane, 8 Tanyard Lane, Ludlow, SY8 1QD"]


def test_someone_stopped_leaves_the_name_of_the_block_that_is_mailed_and_no_other(job):
    headings = (
        "Billing Name | Billing Address | Billing Postcode | Shipping Name | Shipping Address | Shipping Postcode"
    )
    done = job(f"{headings}\nZoe Quill |  |  | Tom, John and Sue Hale | {PLACE}", JOHN)
    assert done.column("cleaned", "Billing Name") == ["Zoe Quill"]
    assert done.column("cleaned", "Shipping Name") == ["Tom and Sue Hale"]


def test_a_namesake_at_another_door_stays_in_a_list(job):
    done = job("Name | Address | Postcode\nTom, John and Sue Hale | 12 Tanyard Lane | SY8 1QD", JOHN)
    assert done.column("cleaned", "Name") == ["Tom, John and Sue Hale"]

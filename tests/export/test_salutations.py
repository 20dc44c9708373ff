import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.parsing.text.casing import well_cased

PEOPLE = {
    "dr ian mcleod": ("Dr Ian McLeod", "Dear Dr McLeod"),
    "MISS AOIFE O'NEILL": ("Miss Aoife O'Neill", "Dear Miss O'Neill"),
    "Siobhán O’Brien": ("Siobhán O’Brien", "Dear Siobhán O’Brien"),
    "MRS ANNE-MARIE LLOYD-BAKER OBE": ("Mrs Anne-Marie Lloyd-Baker OBE", "Dear Mrs Lloyd-Baker"),
    "MR PIET VAN DER BERG": ("Mr Piet van der Berg", "Dear Mr van der Berg"),
    "MRS ANNA DE LUCA": ("Mrs Anna De Luca", "Dear Mrs De Luca"),
    "Ms Els de Groot": ("Ms Els de Groot", "Dear Ms de Groot"),
    "COPPER LANTERN": ("Copper Lantern", "Dear Customer"),
    "Mr Zorvan Lantern": ("Mr Zorvan Lantern", "Dear Mr Lantern"),
    "Zorvan Qelmesh": ("Zorvan Qelmesh", "Dear Zorvan Qelmesh"),
    "MRS MAI LE": ("Mrs Mai Le", "Dear Mrs Le"),
    "MÜLLER,JÜRGEN": ("Jürgen Müller", "Dear Jürgen Müller"),
    "Professor R.MacDonald": ("Professor R. MacDonald", "Dear Professor MacDonald"),
    "Sir Hugh Trevail": ("Sir Hugh Trevail", "Dear Sir Hugh"),
    "Wade Delacorte Junior": ("Wade Delacorte Junior", "Dear Wade Delacorte"),
    "The Very Revd Dr John Hale": ("The Very Revd Dr John Hale", "Dear Revd Dr Hale"),
    "Wing Commander Ian Dacre": ("Wing Commander Ian Dacre", "Dear Wing Commander Dacre"),
    "Prof Sir Hugh Trevail FRS": ("Prof Sir Hugh Trevail FRS", "Dear Sir Hugh"),
    "Mr Major Singh": ("Mr Major Singh", "Dear Mr Singh"),
    "MR JA QUILL": ("Mr JA Quill", "Dear Mr Quill"),
    "QUILL, JOHN A, III": ("John A Quill III", "Dear John Quill"),
    "Jean Roe (Mrs)": ("Mrs Jean Roe", "Dear Mrs Roe"),
    "S Jonathan Powell": ("S Jonathan Powell", "Dear Jonathan Powell"),
    "Mr Omar Al Hakim": ("Mr Omar Al Hakim", "Dear Mr Al Hakim"),
    "Mr Javier Ortega Ruiz": ("Mr Javier Ortega Ruiz", "Dear Mr Ortega Ruiz"),
    "João Pereira Filho": ("João Pereira Filho", "Dear João Pereira Filho"),
    "MR NGUYEN VAN MINH": ("Mr Nguyen Van Minh", "Dear Mr Nguyen"),
    "Mr Robert Vane - Treasurer": ("Mr Robert Vane", "Dear Mr Vane"),
    "Ann Roe, Senior Partner": ("Ann Roe", "Dear Ann Roe"),
    "Ida Frome (VIP)": ("Ida Frome", "Dear Ida Frome"),
    "Mrs Jane Holt nee Barr": ("Mrs Jane Holt", "Dear Mrs Holt"),
    "Mrs H Cope wife of John Cope": ("Mrs H Cope", "Dear Mrs Cope"),
    "Mrs H Voss c/o Mr Dunn": ("Mrs H Voss c/o Mr Dunn", "Dear Mrs Voss"),
    "Mr John Tasker & Family": ("Mr John Tasker & Family", "Dear Mr Tasker"),
    "ИВАНОВ СЕРГЕЙ ПЕТРОВИЧ - VIP": ("Иванов Сергей Петрович", "Dear Customer"),
    "Parent/Guardian of Amy Thewlis": ("Parent/Guardian of Amy Thewlis", "Dear Customer"),
    "John, Mary and Tom Birtle": ("John, Mary and Tom Birtle", "Dear Customer"),
    "HALE PLUMBING LTD": ("Hale Plumbing Ltd", "Dear Customer"),
    "Baker's Dozen - Hove": ("Baker's Dozen - Hove", "Dear Customer"),
    "Head Teacher": ("Head Teacher", "Dear Customer"),
    "edda.voss@example.org": ("The Occupier", "Dear Customer"),
    "Anonymous Donor": ("The Occupier", "Dear Customer"),
    "Sir John and Lady Peel": ("Sir John and Lady Peel", "Dear Sir John and Lady Peel"),
    "Dray, Mr & Mrs J": ("Mr and Mrs J Dray", "Dear Mr and Mrs Dray"),
    "Mr Wiliam Kemlbe; Mr William Kemble; MR WILLIAM KEMBLE": ("Mr William Kemble", "Dear Mr Kemble"),
    "Jurgen Grun; Jürgen Grün": ("Jürgen Grün", "Dear Jürgen Grün"),
    "J Quill": ("J Quill", "Dear Customer"),
    "N/A": ("The Occupier", "Dear Customer"),
    "The Pardew Family": ("The Pardew Family", "Dear Pardew Family"),
    "Mr & Mrs G Pardew": ("Mr and Mrs G Pardew", "Dear Mr and Mrs Pardew"),
    "Mr D Harkness and Miss F Oyelaran": ("Mr D Harkness and Miss F Oyelaran", "Dear Mr Harkness and Miss Oyelaran"),
    "William Thompson; Mr W Thompson": ("Mr William Thompson", "Dear Mr Thompson"),
    "Mr & Mrs Alan Rogerrs; Mr Alan Rogers": ("Mr and Mrs Alan Rogers", "Dear Mr and Mrs Rogers"),
    "E Crockett-Jung; Mrs Edna Crockett Jung": ("Mrs Edna Crockett-Jung", "Dear Mrs Crockett-Jung"),
    "Frieda Lantern": ("Frieda Lantern", "Dear Frieda Lantern"),
    "Mr J Smith; Mr and Mrs John Smith": ("Mr and Mrs John Smith", "Dear Mr and Mrs Smith"),
}
HOUSEHOLDS = {
    "Mr Alec Rudge; Mrs Wyn Rudge": ("Mr Alec and Mrs Wyn Rudge", "Dear Mr and Mrs Rudge"),
    "Mrs Amy Pace; Mr Hal Pace": ("Mr Hal and Mrs Amy Pace", "Dear Mr and Mrs Pace"),
    "Ms Meg Court; Mrs Jan Court": ("Ms Meg Court and Mrs Jan Court", "Dear Ms Court and Mrs Court"),
    "Mr Dean Mason; Miss Amy Mason": ("Mr Dean Mason and Miss Amy Mason", "Dear Mr Mason and Miss Mason"),
    "Dr Ian Hale; Mrs Mary Hale": ("Dr Ian and Mrs Mary Hale", "Dear Dr and Mrs Hale"),
    "Dr Susan Hale; Mrs Mary Hale": ("Dr Susan Hale and Mrs Mary Hale", "Dear Dr Hale and Mrs Hale"),
    "John Hale Jr; John Hale Sr": ("John Hale Jr and John Hale Sr", "Dear Hale Family"),
    "Mr Bill Dray; Mr W Dray; Mr Derek Dray; Mr Serek Dray": (
        "Mr Bill Dray and Mr Derek Dray",
        "Dear Bill and Derek Dray",
    ),
    "Mr Petar Dunnock; Mr Peter Dunnock": ("Mr Peter Dunnock", "Dear Mr Dunnock"),
    "Mrs Val Tapley; Mrs Valarie Tapley": ("Mrs Val Tapley", "Dear Mrs Tapley"),
    "Bob and Liz Pike; Elizabeth Pike": ("Bob and Liz Pike", "Dear Bob and Liz Pike"),
    "Tom & Kathy Vane; Tom & Cathy Vane": ("Tom and Kathy Vane", "Dear Tom and Kathy Vane"),
    "Chris Tull; Chris and Christine Tull": ("Chris and Christine Tull", "Dear Chris and Christine Tull"),
    "Jean Orrell; Jen Orrell": ("Jean and Jen Orrell", "Dear Jean and Jen Orrell"),
    "Mr Ashley Cope; Ashley Cope": ("Mr Ashley Cope", "Dear Mr Cope"),
    "Ashley Wickham; Mr Ashley Wcikham": ("Mr Ashley Wickham", "Dear Mr Wickham"),
    "Mr J Barker; Mr J Parker": ("Mr J Barker and Mr J Parker", "Dear Mr Barker and Mr Parker"),
    "Mrs Grace Bryan; Bryan Grace": ("Mrs Grace Bryan", "Dear Mrs Bryan"),
    "Ada Kemble; The Manager; Anonymous": ("Ada Kemble", "Dear Ada Kemble"),
    "Mr Alec Rudge (Deceased); Mrs Wyn Rudge": ("Mrs Wyn Rudge", "Dear Mrs Rudge"),
    "Ada Kemble; Raj Sethi; Tom Kemble": ("Ada and Tom Kemble and Raj Sethi", "Dear Ada and Tom Kemble and Raj Sethi"),
    "Ada Kemble; Mr Tom Kemble; Joe Kemble": (
        "Ada Kemble, Mr Tom Kemble and Joe Kemble",
        "Dear Ada, Tom and Joe Kemble",
    ),
    "Mr Paul Garner; Mr Peter Garner": ("Mr Paul Garner and Mr Peter Garner", "Dear Paul and Peter Garner"),
    "W Thompson; Bill Thompson; William Thomspon": ("Bill Thompson", "Dear Bill Thompson"),
    "Mr & Mrs G Pardew; Mrs Mona Pardew; Gil Pardew": ("Mr Gil and Mrs Mona Pardew", "Dear Mr and Mrs Pardew"),
    "Mr & Mrs Smith; Chloe Smith": ("The Smith Family", "Dear Smith Family"),
    "Ada Kemble; Tom Kemble; Joe Kemble; Sue Kemble": ("The Kemble Family", "Dear Kemble Family"),
    "Ada Kemble; J Quill": ("Ada Kemble and J Quill", "Dear Customer"),
    "Ada Kemble; Raj Sethi; Una Birtle; Kofi Dray": ("The Residents", "Dear Customer"),
}
HEBREW = {
    "דר משה כהן": ('ד"ר משה כהן', 'שלום ד"ר משה כהן'),
    "מר דוד לוי; גברת שרה לוי": ("מר דוד וגברת שרה לוי", "שלום מר דוד וגברת שרה לוי"),
    "רחל פרץ; משפחת מזרחי": ("רחל פרץ ומשפחת מזרחי", "שלום רחל פרץ ומשפחת מזרחי"),
    "אזולאי": ("אזולאי", "לקוח/ה יקר/ה"),
    "Ada Kemble": ("Ada Kemble", "Dear Ada Kemble"),
}
DIED = "Name | Address | Postcode\n{} | 1 Ash Lane, York | YO1 7HH"


def addressed(job, doors, level, place="{} Ash Lane, York | YO1 7HH", **settings):
    """What is printed for each door, whose rows are split by semicolons."""
    lines = [f"{name} | {place.format(number)}" for number, door in enumerate(doors, 1) for name in door.split(";")]
    text = "\n".join(["Name | Address | Postcode", *lines])
    done = job(text, settings={"levels": [level], "grouping.identify_master": False, **settings}, salutations=True)
    return dict(zip(doors, (tuple(line[-2:]) for line in done.lines("cleaned")[1:]), strict=True))


def test_people(job):
    assert addressed(job, PEOPLE, "individual") == PEOPLE


def test_in_a_list_of_firms_only_a_plain_name_is_greeted(job):
    firms = ["Copper Lantern", "Salty Biscuit", "Velvet Spoon", "Hungry Walrus", "Sofia Noodle", "Tavolo Qelmesh"]
    wanted = {name: (name, "Dear Customer") for name in [*firms, "Rusty Teapot"]}
    wanted["Helen Brooks"] = ("Helen Brooks", "Dear Helen Brooks")
    assert addressed(job, wanted, "individual") == wanted


def test_a_name_filled_in_from_another_layout_does_not_replace_the_records_own(job):
    in_parts = """Title | Forename | Surname | Address | Postcode
    Miss | Maud | Hargill | 1 Ash Lane, York | YO1 7HH
    Mr & Mrs | Owen | Tolland | 2 Ash Lane, York | YO1 7HH"""
    whole = """Name | Address | Postcode
    Ms Maud Hargill | 1 Ash Lane, York | YO1 7HH
    Mr Owen Tolland | 2 Ash Lane, York | YO1 7HH"""
    for lists, title in ((in_parts, whole), "Miss"), ((whole, in_parts), "Ms"):
        done = job(*lists, settings={"grouping.identify_master": False}, salutations=True, fill_blanks=True)
        headings, *rows = done.lines("cleaned")
        addressees = [row[headings.index("dedupe_addressee")] for row in rows]
        assert addressees == [f"{title} Maud Hargill", "Mr and Mrs Owen Tolland"]


def test_households(job):
    assert addressed(job, HOUSEHOLDS, "address") == HOUSEHOLDS


@pytest.mark.parametrize(
    ("nationality", "no_one"), [("uk", ("The Occupier", "Dear Customer")), ("il", ("דיירי הבית", "לקוח/ה יקר/ה"))]
)
def test_a_name_is_worded_by_its_script_and_no_name_by_the_lists_country(job, nationality, no_one):
    wanted = HEBREW | {"N/A": no_one}
    assert addressed(job, wanted, "address", "{} Ash Lane, York | ", nationality=nationality) == wanted


def test_a_family_takes_the_commonest_spelling_of_its_surname(job):
    doors = ["Jake Scarh; Maddie Scarth", "Ann Scarth", "Tom Baker; Anna Lloyd-Baker", "Jan Kowalski; Anna Kowalska"]
    addressees = [addressee for addressee, _ in addressed(job, doors, "family").values()]
    assert addressees == [
        "Jake and Maddie Scarth",
        "Ann Scarth",
        "Tom Baker and Anna Lloyd-Baker",
        "Jan Kowalski and Anna Kowalska",
    ]


def test_typed_capitals_count_only_if_casing_is_considered(job):
    names = ["Mr Roy MacDonald"]
    assert addressed(job, names, "individual")[names[0]][1] == "Dear Mr MacDonald"
    assert addressed(job, names, "individual", **{"text.consider_casing": False})[names[0]][1] == "Dear Mr Macdonald"


def test_the_style_the_fallback_and_the_names_are_the_users(job):
    wanted = {
        "Mrs Ann Lowe": "Dear Ann",
        "Mr Tom Hale; Mrs Mary Hale": "Dear Tom and Mary",
        "Mr J Voss": "Dear Mr Voss",
        "Mrs John Smith": "Dear Mrs Smith",
        "J Quill": "Hello {friend}",
    }
    chosen = {"salutations.style": "informal", "salutations.fallback": "Hello {friend}"}
    assert [greeting for _, greeting in addressed(job, wanted, "family", **chosen).values()] == list(wanted.values())
    alone = addressed(job, ["Mr Tom Hale; Mrs Mary Hale"], "family", **{"salutations.names": "select"})
    assert list(alone.values()) == [("Mr Tom Hale", "Dear Mr Hale")]


def test_a_long_name_takes_a_shorter_form_and_is_never_cut(job):
    wanted = {
        "Mrs Ann Lowe OBE": ("Mrs Ann Lowe OBE", "Dear Mrs Lowe"),
        "Mrs Ann Elizabeth Hale OBE": ("Mrs Ann Hale", "Dear Mrs Hale"),
        "Mr Christopher John Voss": ("Mr Christopher Voss", "Dear Mr Voss"),
        "Mr Christopher Dray; Mrs Alexandra Dray": ("Mr C and Mrs A Dray", "Dear Mr and Mrs Dray"),
        "Christopher Cope; Alexandra Cope; Bartholomew Cope": ("C, A and B Cope", "Dear Cope Family"),
        "Mr Tom Featherstonehaugh-Lowe": ("Mr Featherstonehaugh-Lowe", "Dear Customer"),
    }
    assert addressed(job, wanted, "family", **{"salutations.max_length": 20}) == wanted


def test_a_group_with_several_pieces_names_each_person_on_one(job):
    family = [f"{name} Hale | 1 Ash Lane, York | YO1 7HH" for name in ("Mr Tom", "Mrs Mary", "Mrs Mary", "Miss Amy")]
    settings = {"levels": ["family"], "grouping.keep": 2, "grouping.identify_master": False}
    done = job("\n".join(["Name | Address | Postcode", *family]), settings=settings, salutations=True)
    assert done.column("cleaned", "dedupe_addressee") == ["Mr Tom Hale", "Mrs Mary Hale"]


def test_an_estate_that_is_kept_is_addressed_as_typed_and_a_note_is_not(job):
    wanted = {
        "The Executors of the late Mrs Ivy Crane": ("The Executors of the late Mrs Ivy Crane", "Dear Customer"),
        "Mr Omar Tull (deceased)": ("Mr Omar Tull", "Dear Mr Tull"),
    }
    assert addressed(job, wanted, "individual", **{"text.drop_excluded": False}) == wanted


def test_a_firm_is_written_to_through_its_select_alone(job):
    firms = """
    Contact       | Company           | Address            | Postcode
    Ms Una Birtle | Quillon Tools Ltd | 3 Weir Close, Bath | BA2 6PL
    Mr Kofi Dray  | Quillon Tools     | 3 Weir Close       | BA2 6PL
                  | Apex Dental       | 1 Ash Lane, York   | YO1 7HH
    """
    done = job(firms, settings={"levels": ["business"]}, salutations=True)
    assert done.column("cleaned", "dedupe_addressee") == ["Ms Una Birtle", "Apex Dental"]


@pytest.mark.parametrize(
    ("headings", "joint", "died", "left"),
    [
        ("Name", "Mr Alec and Mrs Zoë O'Dea", "Mr Alec O'Dea", "Mrs Zoë O'Dea"),
        ("Name", "Mr Alec and Mrs Zoë O'Dea", "Mrs Zoe ODea", "Mr Alec O'Dea"),
        ("Name", "Mr D Harkness and Miss F Oyelaran", "Mr David Harkness", "Miss F Oyelaran"),
        ("Title|Forename|Middle Name|Surname", "Mr & Mrs|Alec|J|Rudge", "Mr Alec Rudge", "Mrs|||Rudge"),
        ("Title|Forename|Middle Name|Surname", "Mr & Mrs|Alec|J|Rudge", "Mrs Wyn Rudge", "Mr|Alec|J|Rudge"),
        ("Forename|Surname", "Mr Alec & Mrs Wyn|Rudge", "Mr Alec Rudge", "Mrs Wyn|Rudge"),
    ],
)
def test_half_of_a_joint_name_is_suppressed(job, headings, joint, died, left):
    mail = f"{headings} | Address | Postcode\n{joint} | 1 Ash Lane, York | YO1 7HH"
    done = job(mail, (DIED.format(died), {"role": "suppress"}))
    assert done.lines("cleaned")[1][:-2] == left.split("|")
    assert done.lines("marked")[1][: joint.count("|") + 1] == joint.split("|")


@given(st.text("abcdmoéñ'- ", max_size=14), st.booleans())
def test_casing_changes_only_capitals_and_does_not_depend_on_shouting(name, keep_typed):
    quiet, loud = well_cased(pa.array([name, name.upper()]), keep_typed).to_pylist()
    assert quiet == loud
    assert quiet.lower() == name

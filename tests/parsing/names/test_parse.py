import random

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.lists import batch_of, parsed, readings
from workbench.core.progress import Progress
from workbench.engine import prepare_batch
from workbench.parsing.names.forenames import has_feminine_ending
from workbench.settings.schema import Settings

NAME = "Title Forename Middle Surname Suffix"

WHOLE_NAMES = {
    "Mrs. Helen M. Okafor": "MRS|HELEN|M|OKAFOR|",
    "mr.j.whitlock": "MR|J||WHITLOCK|",
    "Whitlock, Helen Mary": "|HELEN|MARY|WHITLOCK|",
    "Whitlock, J.A.": "|J|A|WHITLOCK|",
    "Whitlock J A": "|J|A|WHITLOCK|",
    "WHITLOCK JOHN A": "|JOHN|A|WHITLOCK|",
    "Whitlock Mr J": "MR|J||WHITLOCK|",
    "TANAKA Ken": "|KEN||TANAKA|",
    "AJ Whitlock": "|A|J|WHITLOCK|",
    "MR AJ WHITLOCK": "MR|A|J|WHITLOCK|",
    "MR JR WHITLOCK": "MR|J|R|WHITLOCK|",
    "Mr MP Whitlock": "MR|M|P|WHITLOCK|",
    "Reverend Dr. Martin Oakes, Jr.": "REV|MARTIN||OAKES|JR",
    "Lt. Col. James Hay (Retd)": "LT|JAMES||HAY|",
    "Oakes Jr, Martin": "|MARTIN||OAKES|JR",
    "Martin Oakes 3rd": "|MARTIN||OAKES|III",
    "Martin Oakes Snr": "|MARTIN||OAKES|SR",
    "Mary Jane van der Berg": "|MARY|JANE|VANDERBERG|",
    "Maria de la Cruz": "|MARIA||DELACRUZ|",
    "Ian Mc Donald": "|IAN||MCDONALD|",
    "Zoë O’Neill-Brontë": "|ZOE||ONEILLBRONTE|",
    "Anne-Marie Roche": "|ANNE|MARIE|ROCHE|",
    "Łukasz Strauß": "|LUKASZ||STRAUSS|",
    "Mrs Della Jones": "MRS|DELLA||JONES|",
    "Or Cohen": "|OR||COHEN|",
}
HONOURS = ["OBE", "O.B.E.", "Esq.", "Ph.D.", ", M.D.", "BA (Hons)", "B.Sc. MRICS", ", RN, BSN", "P.Eng", "OAM", ", CPA"]
SURNAMES_THAT_ARE_WORDS = {
    "John Senior": "|JOHN||SENIOR|",
    "Mr J Senior": "MR|J||SENIOR|",
    "Junior Alvarez": "|JUNIOR||ALVAREZ|",
    "Mr Lord": "MR|||LORD|",
    "Miss Major": "MISS|||MAJOR|",
    "Minh Do": "|MINH||DO|",
    "Wei Peng": "|WEI||PENG|",
    "Glenn Meng": "|GLENN||MENG|",
    "Anh Le": "|ANH||LE|",
    "Li Na": "|NA||LI|",
    "Ivo Null": "|IVO||NULL|",
    "Taylor": "|||TAYLOR|",
    "The Wilson Family": "|||WILSON|",
}
ASIDES = [
    "Attn: Helen Okafor",
    "Helen Okafor (Treasurer)",
    "Helen Okafor, Director",
    'Helen "Nell" Okafor',
    "Helen Okafor née Brown",
    "Helen Okafor c/o Mr Brown",
    "Helen Okafor or Current Resident",
    "Helen Okafor and Family",
    "The Estate of Helen Okafor",
]
JOINT_NAMES = {
    "Mr & Mrs J Oakes": "MR|J|OAKES|MRS||OAKES",
    "Mr & Mrs Roy & Beryl Oakes": "MR|ROY|OAKES|MRS|BERYL|OAKES",
    "Mr and Mrs R and B Oakes": "MR|R|OAKES|MRS|B|OAKES",
    "Oakes, Mr and Mrs J": "MR|J|OAKES|MRS||OAKES",
    "Mr J + Mrs M Oakes": "MR|J|OAKES|MRS|M|OAKES",
    "Mr J Oakes, Mrs M Oakes": "MR|J|OAKES|MRS|M|OAKES",
    "John and Mary Oakes": "|JOHN|OAKES||MARY|OAKES",
    "John or Mary Oakes": "|JOHN|OAKES||MARY|OAKES",
    "Oakes, John & Mary": "|JOHN|OAKES||MARY|OAKES",
    "Drs John and Mary Oakes": "DR|JOHN|OAKES||MARY|OAKES",
    "Mr J Oakes & Ms K Tranter": "MR|J|OAKES|MS|K|TRANTER",
}


def test_whole_names():
    assert readings(WHOLE_NAMES, "full_name", NAME) == WHOLE_NAMES


def test_surnames_that_look_like_other_words():
    assert readings(SURNAMES_THAT_ARE_WORDS, "full_name", NAME) == SURNAMES_THAT_ARE_WORDS


def test_honours_and_asides_are_no_part_of_a_name():
    typed = [f"Helen Okafor {honour}" for honour in HONOURS] + ASIDES
    assert readings(typed, "full_name", NAME) == dict.fromkeys(typed, "|HELEN||OKAFOR|")


def test_joint_names():
    fields = "Title Forename Surname PartnerTitle PartnerForename PartnerSurname"
    assert readings(JOINT_NAMES, "full_name", fields) == JOINT_NAMES


def test_styles_letters_offices_and_notes_are_known_by_shape_and_place():
    before = ["Her Excellency", "Attn Sales Manager:"]
    after = [", LPN", "MBChB MRCPsych", "QXZT", "PA-C", ", R.N.", ", Chairman", "Trustee", "- helps on Fridays"]
    after += [", Senior Partner", ", Dean of Students", "Office Manager", "*VIP*", "[board]", "(wife of Tom)"]
    typed = [f"{one} Helen Roe" for one in before] + [f"Helen Roe {one}" for one in after]
    assert readings(typed, "full_name", NAME + " OtherNames") == dict.fromkeys(typed, "|HELEN||ROE||")


def test_nothing_that_tells_people_apart_is_thrown_away():
    wanted = {
        "Wing Commander Alan Roe": "WING CDR|ALAN||ROE||",
        "Air Vice-Marshal Alan Roe": "AIR VICE MARSHAL|ALAN||ROE||",
        "The Very Revd Canon Alan Roe": "REV|ALAN||ROE||",
        "Helen Roe (Mrs)": "MRS|HELEN||ROE||",
        "Alan Roe (Senior)": "|ALAN||ROE|SR|",
        "Alan Roe the Younger": "|ALAN||ROE|JR|",
        "Alan Paul Younger": "|ALAN|PAUL|YOUNGER||",
        "MR JAB ROE": "MR|J|A|ROE||B",
        "Roe, JP": "|J|P|ROE||",
        "Wm Roe": "|WM||ROE||",
        "Anne-Marie Louise Roe": "|ANNE|MARIE|ROE||LOUISE",
        "Winston (Chip) Roe": "|WINSTON||ROE||CHIP",
        'William "Bill" Roe': "|WILLIAM||ROE||BILL",
        "Jane Roe née Barr": "|JANE||ROE||BARR",
        "Alan Roe 2": "|ALAN||ROE||2",
        "La Tonya Roe": "|LATONYA||ROE||",
        "Chan Wei Ming": "|WEI|MING|CHAN||",
        "Kim Min-jun": "|MIN|JUN|KIM||",
        "Nguyen Van Minh": "|MINH|VAN|NGUYEN||",
        "Thi Lan Nguyen": "|LAN|THI|NGUYEN||",
        "Kim Van Dyke": "|KIM||VANDYKE||",
        "Ka Wong": "|KA||WONG||",
    }
    assert readings(wanted, "full_name", NAME + " OtherNames") == wanted


def test_a_function_is_no_person_but_is_kept():
    typed = ["Reception", "IT Support", "Human Resources", "The Treasurer", "Head of Sales", "Regional Fleet Manager"]
    assert readings(typed, "full_name", "Forename Surname OtherNames") == {one: f"||{one.upper()}" for one in typed}
    wanted = {"|Front|Desk": "||FRONT DESK", "|John|Head": "JOHN|HEAD|", "Mr||Sales": "|SALES|", "|HR|Roe": "H|ROE|"}
    assert readings(wanted, "title|forename|surname", "Forename Surname OtherNames") == wanted


_PIECES = "Mr Dr Wing Cdr Very Ann J JB Roe Chan Van Wei Jr Elder OBE Ma Head Manager née aka the & , - ( ) 2 Xyzzo"


def test_any_run_of_words_is_read_and_no_name_is_invented():
    dice = random.Random(1)
    names = [" ".join(dice.choices(_PIECES.split(), k=dice.randrange(8))) for _ in range(800)]
    for columns, rows in ("full_name", [[one] for one in names]), ("forename|surname", [[one, one] for one in names]):
        for name, read in zip(names, parsed(rows, columns, "Forename Middle"), strict=True):
            letters = name.upper().replace("É", "E").replace("&", "AND")
            assert set(read) - {"|"} <= set(letters), name


def test_no_one_is_called_the_occupier():
    typed = ["The Occupier", "Current Resident", "N/A", "unknown", "Not Known", "???", "12345", ""]
    typed += ["The General Manager", "Accounts Payable", "Sir/Madam", "Valued Customer", "To Whom It May Concern"]
    assert readings(typed, "full_name", NAME) == dict.fromkeys(typed, "||||")


def test_split_columns_are_parsed_again():
    wanted = {
        "Mrs|Helen Mary|Okafor": "MRS|HELEN|MARY|OKAFOR|",
        "|Dr Helen|Okafor MBE": "DR|HELEN||OKAFOR|",
        "|Helen Okafor|": "|HELEN||OKAFOR|",
        "||Mrs Helen Okafor": "MRS|HELEN||OKAFOR|",
        "|Martin|Oakes Jr.": "|MARTIN||OAKES|JR",
        "|Anna|Lloyd Baker": "|ANNA||LLOYDBAKER|",
        "n/a|N/A|Null": "|||NULL|",
    }
    assert readings(wanted, "title|forename|surname", NAME) == wanted


def test_gender_comes_from_title_then_column_then_forename():
    wanted = {"Mr Kim Oakes|": "M", "Kim Oakes|Male": "M", "Dr Susan Oakes|": "F", "Sam Oakes|": "", "C Oakes|u": ""}
    assert readings(wanted, "full_name|gender", "Gender") == wanted


@pytest.mark.parametrize(
    ("setting", "columns", "typed", "wanted"),
    [
        ({"names.double_barrelled_lookup": True}, "full_name", "Anna Fairbrass Baker", "|ANNA||FAIRBRASSBAKER|"),
        ({"names.double_barrelled_lookup": True}, "full_name", "Anna Louise Baker", "|ANNA|LOUISE|BAKER|"),
        ({"names.normalised_format": True}, "full_name", "DE LA CRUZ,MARIA,ELENA", "|MARIA|ELENA|DELACRUZ|"),
        ({"names.normalised_format": True}, "full_name", "LLOYD BAKER,,", "|||LLOYDBAKER|"),
        ({"names.detect_inverse": False}, "full_name", "Martin, Oakes", "|MARTIN||OAKES|"),
        ({"addresses.lines_to_scan": 2}, "address|address", "Rose Cottage|Mr Gil Pardew", "MR|GIL||PARDEW|"),
        ({"addresses.lines_to_scan": 1}, "address|address", "Rose Cottage|Mr Gil Pardew", "||||"),
        ({"addresses.lines_to_scan": 1}, "address|address", "Victoria Road|Leeds", "||||"),
    ],
)
def test_settings_of_reading(setting, columns, typed, wanted):
    assert parsed([typed], columns, NAME, setting) == [wanted]


@settings(max_examples=8)
@given(st.lists(st.text(max_size=25) | st.sampled_from([*WHOLE_NAMES, *JOINT_NAMES]), min_size=10, max_size=30))
def test_a_name_is_read_the_same_whatever_its_neighbours(names):
    rows = [[name] for name in names]
    assert parsed(rows, "full_name", NAME)[1:] == parsed(rows[:0:-1], "full_name", NAME)[::-1]


def test_a_wifes_title_is_known_in_each_language():
    rows = ["Mrs John Smith", "Miss Ann Smith", "גברת דוד כהן", "אלמנת דוד כהן", "מר דוד כהן"]
    names = prepare_batch(batch_of(rows, "full_name"), Settings(), Progress()).fields().parsed.names
    assert names.titled_as_wife.tolist() == [True, False, True, True, False]


def test_feminine_endings_are_known_in_each_script():
    words = pa.array(["DANIELA", "DANIEL", "דניאלה", "דניאל", "МАРИНА", ""])
    assert has_feminine_ending(words).tolist() == [True, False, True, False, True, False]


def test_what_follows_a_surname_that_custom_puts_first_is_kept_in_order():
    rows = ["Nguyen Van Minh", "Zhang Ying", "Minh Van Nguyen", "Okafor Helen"]
    names = prepare_batch(batch_of(rows, "full_name"), Settings(), Progress()).fields().parsed.names
    assert names.after_surname.text().to_pylist() == ["VANMINH", "YING", "", ""]

"""Hebrew as a locale, and names in other scripts."""

import pandas as pd
import pytest

import workbench


def dedupe(rows, columns="שם מלא|כתובת|ישוב", **settings):
    frame = pd.DataFrame([row.split("|") for row in rows], columns=columns.split("|"))
    return workbench.dedupe(frame, {"output.salutations": True, **settings})


def named(*names, **settings):
    return dedupe([f"{name}|הרצל 12|חיפה" for name in names], **settings)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("מר דוד כהן", "כהן דוד", True),
        ('ד"ר נועם לוי', "ד״ר נעם לוי", True),
        ("יוסי מזרחי", "יוסף מזרחי", True),
        ("משה בן דוד", "משה בן־דוד", True),
        ('הרב יוסף לוי שליט"א', "יוסף לוי", True),
        ("אהרון גולדשטיין", "אהרן גולדשטין", True),
        ("דוד ושרה כהן", "דוד כהן", True),
        ("משה בן דוד", "משה דוד", False),
        ("שרה כהן", "שירה כהן", False),
        ("דניאל פז", "דניאלה פז", False),
        ("מיכל רז", "מיטל רז", False),
        ("מר טל לוי", "גב' טל לוי", False),
        ("Пётр Сидоров", "ПЕТР СИДОРОВ", True),
        ("Александр Ким", "Александра Ким", False),
        ("Γιώργος Παπαδόπουλος", "ΓΙΩΡΓΟΣ ΠΑΠΑΔΟΠΟΥΛΟΣ", True),
        ("Γιώργος Παπαδόπουλος", "Νίκος Παπαδόπουλος", False),
        ("مُحَمَّد أحمد", "محـمد احمد", True),
        ("محمد أحمد", "محمود أحمد", False),
        ("王伟", "王伟", True),
        ("王小明", "王小红", False),
        ("山田　太郎", "山田太郎", True),
        ("山田太郎", "山田次郎", False),
        ("김민수", "김민지", False),
        ("राम शर्मा", "रमा शर्मा", False),
    ],
)
def test_names_at_one_address(a, b, same):
    assert named(a, b).summary["drop"] == same


@pytest.mark.parametrize(
    ("a", "b", "same"),
    [
        ("שד' רוטשילד 5|ת\"א", "רוטשילד 5|תל אביב-יפו", True),
        ("רח'הרצל מס' 12|פתח תקווה", 'הרצל 12|פ"ת', True),
        ("הרצל 12א/3|חיפה", "הרצל 12 דירה 3 כניסה א|חיפה", True),
        ("הרצל 12 ד' 4|קרית אונו", "הרצל 12/4|קריית אונו", True),
        ("תא דואר 123|חיפה", "ת.ד.123|חיפה", True),
        ("הרצל 12א דירה 3|חיפה", "הרצל 12ב דירה 3|חיפה", False),
        ("רחוב 29 בנובמבר 10|חיפה", "רחוב 29 בנובמבר 14|חיפה", False),
        ("הרצל 12|חיפה", "הרצל 12|רחובות", False),
    ],
)
def test_addresses_of_one_name(a, b, same):
    assert dedupe([f"שרה לוי|{a}", f"שרה לוי|{b}"]).summary["drop"] == same


def test_the_number_follows_the_street_even_where_every_address_has_a_flat():
    assert dedupe(["שרה לוי|רח' הרצל 12/3|חיפה", "שרה לוי|הרצל 12 דירה 3|חיפה"]).summary["drop"] == 1
    assert dedupe(["שרה לוי|12 הרצל|חיפה", "שרה לוי|הרצל 12|חיפה"]).summary["drop"] == 1


def test_the_late_are_excluded_but_not_their_widows_or_those_who_live_in_their_streets():
    rows = ["חיים אזולאי ז״ל|הרצל 12|חיפה", "חיים אזולאי|הרצל 12|חיפה", 'אלמנת חיים אזולאי ז"ל|הרצל 12|חיפה']
    marked = dedupe([*rows, 'רות שחם|הרב קוק ז"ל 3|חיפה']).marked
    assert list(marked["dedupe_status"]) == ["excluded", "excluded", "unique", "unique"]


@pytest.mark.parametrize(
    ("name", "addressee", "salutation"),
    [
        ("גב' שרה כהן", "גב' שרה כהן", "שלום גב' שרה כהן"),
        ("דוקטור משה בן דוד", "דוקטור משה בן דוד", "שלום דוקטור משה בן דוד"),
        ("דוד ושרה ברק", "דוד ושרה ברק", "שלום דוד ושרה ברק"),
        ("מר וגב' אשכנזי", "מר וגב' אשכנזי", "שלום מר וגב' אשכנזי"),
        ("משפ' ביטון", "משפחת ביטון", "שלום משפחת ביטון"),
        ("ד. כהן", "ד. כהן", "לקוח/ה יקר/ה"),
        ("", "דיירי הבית", "לקוח/ה יקר/ה"),
        ("Mr Ivo Marsden", "Mr Ivo Marsden", "Dear Mr Marsden"),
    ],
)
def test_salutations(name, addressee, salutation):
    first = dedupe([f"{name}|הרצל 12|חיפה", "רות שחם|ביאליק 3|חיפה"]).cleaned.iloc[0]
    assert (first["dedupe_addressee"], first["dedupe_salutation"]) == (addressee, salutation)


def test_a_list_in_columns_under_hebrew_headings():
    columns = "מס' לקוח|שם פרטי|שם משפחה|רחוב|מס' בית|דירה|יישוב|מיקוד|טל' נייד"
    rows = ['1|דוד|בן דוד|הרצל|12|3|ת"א|6120101|050-555-0143', "2|דויד|בן-דוד|רח' הרצל|12|3|תל אביב||+972505550143"]
    summary = dedupe(rows, columns).summary
    assert (summary["nationality"], summary["drop"]) == ("il", 1)
    assert "ignore" not in summary["columns"]["frame"].values()


def test_a_companys_legal_form_does_not_separate_it():
    rows = ['חברת אלפא הנדסה בע"מ|הרצל 12|חיפה', "אלפא הנדסה|הרצל 12|חיפה", "בטא הנדסה בע״מ|הרצל 12|חיפה"]
    assert dedupe(rows, "שם חברה|כתובת|עיר").summary["drop"] == 1

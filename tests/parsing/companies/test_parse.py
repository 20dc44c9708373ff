from tests.engine.lists import readings

LEGAL_FORMS = [
    *("Ltd.", "p.l.c.", ", L.L.C.", "& Co. Ltd", "Pty. Ltd.", "P/L", "Proprietary Limited", "Ltée", "GmbH & Co. KG"),
    *("Public Limited Company", "Limited Liability Partnership", "Corporation", ", Inc., The"),
]


def test_legal_forms_are_left_out():
    typed = [f"Harlow Tools {form}" for form in LEGAL_FORMS]
    assert readings(typed, "company", "NormalisedCompany") == dict.fromkeys(typed, "HARLOW TOOLS")


def test_words_and_acronyms():
    wanted = {
        "The Royal Bank of Scotland plc": "ROYAL BANK SCOTLAND|RBS",
        "R.B.S.": "RBS|RBS",
        "B & Q": "BQ|BQ",
        "Hale Bros Intl Svcs": "HALE BROTHERS INTERNATIONAL SERVICES|HBIS",
        "Café Müller's": "CAFE MULLERS|CM",
        "Harlow Fund VIII LP": "HARLOW FUND 8|HF8",
        "Public Storage Inc": "PUBLIC STORAGE|PS",
        "Co-operative Dairies": "COOPERATIVE DAIRIES|CD",
    }
    assert readings(wanted, "company", "NormalisedCompany Acronym") == wanted


def test_a_name_is_never_stripped_to_nothing():
    wanted = {"The Limited": "LIMITED", "The Company Ltd": "COMPANY", "The The": "THE", "(Harlow)": "HARLOW"}
    assert readings(wanted, "company", "NormalisedCompany", {"companies.ignore_parentheses": True}) == wanted


def test_truncation_spares_short_names_and_the_first_two_words():
    wanted = {"Harlow Precision Grinding Works": "HARLOW PRECISION GRI WOR", "Harlow Bay Works": "HARLOW BAY WORKS"}
    assert readings(wanted, "company", "NormalisedCompany", {"companies.truncate": 3}) == wanted


def test_only_the_rows_own_town_is_left_off():
    wanted = {"Harlow Motors St Albans|St. Albans": "HARLOW MOTORS", "Harlow Motors Bath|Leeds": "HARLOW MOTORS BATH"}
    wanted["Bath|Bath"] = "BATH"
    assert readings(wanted, "company|town", "NormalisedCompany", {"companies.ignore_trailing_town": True}) == wanted

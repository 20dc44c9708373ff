import re

import phonenumbers
import pytest

from workbench.core.coded import strings
from workbench.parsing.e164 import e164


@pytest.mark.parametrize(
    ("country", "wanted"),
    [
        (
            "GB",
            {
                "Tel: (020) 7946 0018 x12": "+442079460018",
                "+44 (0)20 7946 0018": "+442079460018",
                "442079460018.0": "+442079460018",
                "020 7946 0018 / 07700 900123": "+442079460018",
                "０２０ ７９４６ ００１８": "+442079460018",
                "+001 202 555 0100": "+12025550100",
                "+999 202 555 0100": "",
                "4.42079460018E+11": "",
                "09999 999999": "",
                "none": "",
                "": "",
            },
        ),
        ("", {"0033 1 99 00 12 34": "+33199001234", "+800 1234 5678": "+80012345678", "01 99 00 12 34": ""}),
        ("AQ", {"+39 02 1234 5678": "+390212345678", "02 1234 5678": ""}),
        ("US", {}),
    ],
)
def test_the_first_number_of_a_cell_is_written_in_full(country, wanted):
    assert e164(strings(wanted), country).to_pylist() == list(wanted.values())


def by_the_library(typed, country):
    try:
        number = phonenumbers.parse(typed, country)
    except phonenumbers.NumberParseException:
        return ""
    is_possible = phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE
    is_filler = re.fullmatch(r"(.)\1*", str(number.national_number))
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164) * (is_possible and not is_filler)


def test_every_countrys_numbers_come_out_as_the_library_gives_them():
    for country in sorted(phonenumbers.SUPPORTED_REGIONS):
        example = phonenumbers.example_number_for_type(country, phonenumbers.PhoneNumberType.MOBILE)
        example = example or phonenumbers.example_number(country)
        national = re.sub(r"\D", "", phonenumbers.format_number(example, phonenumbers.PhoneNumberFormat.NATIONAL))
        code, bare = example.country_code, phonenumbers.national_significant_number(example)
        starts = ["", f"{code}", f"+{code}", f"00{code}", f"011{code}"]
        typed = [start + rest for start in starts for rest in (national, bare, bare[3:], f"{bare}12")]
        assert e164(strings(typed), country).to_pylist() == [by_the_library(one, country) for one in typed], country

"""Writes a phone number in the international form of ITU E.164."""

import re

from workbench.parsing.text.folding import fold_text

# Letters would be dialled as digits, and of two numbers in a cell the first is meant.
_NUMBER = re.compile(r"\D*?(\+?[\d ().-]*\d(?:/\d{5,})?)")
_ONE_DIGIT = re.compile(r"(\d)\1*")


def e164(text: str, country: str) -> str:
    """Blank unless the number has a possible length for its country, which may be blank if the number names it."""
    import phonenumbers

    typed = fold_text(text[:100]).strip()
    typed = typed.removesuffix(".0")  # as a spreadsheet may have left it
    if not (found := _NUMBER.match(typed)) or "E+" in typed:  # 4.42E+11 has lost its digits
        return ""
    whole, first = found[1], found[1].partition("/")[0]
    for digits in dict.fromkeys([first, whole]):  # a slash may also follow an area code
        try:
            number = phonenumbers.parse(digits if country else re.sub("^00", "+", digits.strip()), country or None)
        except phonenumbers.NumberParseException:
            continue
        possible = phonenumbers.is_possible_number_with_reason(number) == phonenumbers.ValidationResult.IS_POSSIBLE
        if possible and not _ONE_DIGIT.fullmatch(str(number.national_number)):
            return str(phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164))
    return ""

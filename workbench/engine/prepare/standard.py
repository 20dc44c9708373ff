"""The standard form of a value, by its role: for the parse, for `standardise` rules and for text in conditions."""

from functools import partial

import pyarrow as pa

from workbench.core.coded import Coded, map_text, strings, translated
from workbench.core.roles import Role
from workbench.locales import Locale, locale_of_country, locales_in_use, reading_as
from workbench.parsing import contacts
from workbench.parsing.addresses.parse import grammar_of
from workbench.parsing.addresses.streets import standard_name, standard_region
from workbench.parsing.companies.parse import CompanyOptions, parse_companies, plain_text
from workbench.parsing.countries import country_codes
from workbench.parsing.dates import age, birth_date, birth_year
from workbench.parsing.names.forenames import sole_formal_names
from workbench.parsing.phones import each_number
from workbench.parsing.text.folding import fold_text, plain_words
from workbench.parsing.text.words import StandardForms, WordList, standard_forms
from workbench.settings.reading import Words

# The fields whose values differ from what was typed by more than case and punctuation.
_REWORDED_FIELDS = {
    "Town": Role.TOWN,
    "Locality": Role.TOWN,
    "Building": Role.BUILDING,
    "Region": Role.REGION,
    "Country": Role.COUNTRY,
    "Title": Role.TITLE,
    "Street": Role.STREET,
}


def standardised(values: pa.Array, role: Role, locale: Locale, words: Words) -> pa.Array:
    """Each value in the form in which values of its role are compared; blank where it has none.

    A value is one thing: one street, one title. A role with no form of its own gives plain folded words.
    """
    match role:
        case Role.COMPANY:
            options = CompanyOptions(WordList.edited("business_words", words), truncate=0, ignore_parentheses=False)
            return parse_companies(Coded.of(values), None, options).name.text()
        case Role.ADDRESS | Role.STREET:
            return grammar_of(locale).parse_streets(Coded.of(values).map(_street_words)).full.text()
        case Role.BUILDING | Role.TOWN:
            return map_text(values, lambda text: standard_name(plain_words(text), grammar_of(locale).place_words))
        case Role.REGION:
            return map_text(values, lambda text: standard_region(plain_words(text)))
        case Role.TITLE:
            return _looked_up(values, standard_forms(WordList.edited("titles", words)))
        case Role.FORENAME | Role.MIDDLE:
            return _looked_up(values, sole_formal_names(WordList.edited("equivalents", words)))
        case Role.COUNTRY:
            return country_codes(values)
        case Role.PHONE:
            return each_number(values, locale)[0]
        case Role.EMAIL:
            return contacts.emails(values)
        case Role.WEBSITE:
            return contacts.websites(values)
        case Role.BIRTH_YEAR:
            return map_text(values, partial(birth_year, month_first=locale.dates.month_first))
        case Role.AGE:
            return map_text(values, age)
        case Role.BIRTH_DATE | Role.UPDATED:
            return map_text(values, partial(birth_date, month_first=locale.dates.month_first))
        case Role.CUSTOM:
            return contacts.custom_values(values)
    return plain_text(values)


def standard_literal(text: str, field: str) -> str:
    """Quoted text in a condition, as `field` would hold it, so that Town == 'St Albans' finds SAINT ALBANS."""
    plain = plain_words(text)
    if field == "Phone":  # it may be only the start of a number
        return plain.lstrip("0 ")
    if field == "Gender":
        return {"MALE": "M", "FEMALE": "F"}.get(plain, plain)
    if field not in _REWORDED_FIELDS:
        return plain
    with reading_as([anywhere := locale_of_country(""), *locales_in_use()]):
        standard: str = standardised(strings([plain]), _REWORDED_FIELDS[field], anywhere, Words())[0].as_py()
    return standard or plain


def _looked_up(values: pa.Array, forms: StandardForms) -> pa.Array:
    return translated(map_text(values, plain_words), forms)


def _street_words(line: str) -> str:
    """A word with a digit keeps its punctuation: 3/1 and 11-15 are not two numbers."""
    words = fold_text(line).split()
    return " ".join(word if any(map(str.isdigit, word)) else plain_words(word) for word in words)

"""The standard form of a value, which depends on what its column holds."""

from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import Coded, map_text
from workbench.core.roles import Role
from workbench.parsing import contacts
from workbench.parsing.addresses.streets import parse_streets, standard_name, standard_region
from workbench.parsing.companies.parse import CompanyOptions, parse_companies
from workbench.parsing.countries import NATIONALITY_OF, country_codes
from workbench.parsing.dates import birth_date
from workbench.parsing.names.forenames import sole_formal_names
from workbench.parsing.text.folding import fold_text, plain_words
from workbench.parsing.text.words import WordList, standard_forms
from workbench.settings.schema import Settings


def standardised(values: pa.Array, role: Role, country: str, settings: Settings) -> pa.Array:
    """Blank where a value has none."""

    def word_list(name: str) -> WordList:
        changes = getattr(settings.words, name)
        return WordList(name, changes.add, changes.remove)

    def each_word(forms: dict[str, str]) -> pa.Array:
        return map_text(values, lambda text: " ".join(forms.get(word, word) for word in plain_words(text).split()))

    match role:
        case Role.COMPANY:
            options = CompanyOptions(word_list("business_words"), truncate=0, ignore_parentheses=False)
            return parse_companies(Coded.of(values), None, options).name.text()
        case Role.ADDRESS | Role.STREET:
            lines = pc.split_pattern(values, ",")
            written_out = parse_streets(Coded.of(lines.values).map(_address_words)).full.text()
            return pc.utf8_trim(pc.binary_join(pa.ListArray.from_arrays(lines.offsets, written_out), ", "), ", ")
        case Role.BUILDING | Role.TOWN:
            return map_text(values, lambda text: standard_name(plain_words(text)))
        case Role.REGION:
            return map_text(values, lambda text: standard_region(plain_words(text)))
        case Role.TITLE:
            return each_word(standard_forms(word_list("titles")))
        case Role.FORENAME | Role.MIDDLE:
            return each_word(sole_formal_names(word_list("equivalents")))
        case Role.COUNTRY:
            return country_codes(values)
        case Role.PHONE:
            return contacts.phones(values, NATIONALITY_OF.get(country, "other"))
        case Role.EMAIL:
            return contacts.emails(values)
        case Role.WEBSITE:
            return contacts.websites(values)
        case Role.BIRTH_DATE:
            days = map_text(values, partial(birth_date, month_first=country == "US"))
            return pc.replace_substring_regex(days, "^(....)(..)(..)$", r"\1-\2-\3")
    # Commas, hyphens and ampersands stay, since they tell the parts of a name apart.
    return map_text(values, lambda text: " ".join(fold_text(text).replace(".", " ").split()))


def _address_words(line: str) -> str:
    """A word with a digit keeps its punctuation: 3/1 and 11-15 are not two numbers."""
    words = fold_text(line).split()
    return " ".join(word if any(map(str.isdigit, word)) else plain_words(word) for word in words)

"""The fields that keys and conditions name, each derived from the parse when first needed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import attrgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Mask, to_numpy
from workbench.core.coded import Coded, join, strings
from workbench.core.fields import FIELDS
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.cache import Cache, derived
from workbench.engine.prepare.normalise.stage import Normalised
from workbench.engine.prepare.parse import Parsed
from workbench.locales import reading_as
from workbench.parsing.companies.parse import plain_text
from workbench.parsing.jobs import seniority
from workbench.parsing.names.parse import with_partners_first
from workbench.parsing.text.phonetics import sounds
from workbench.settings.schema import Settings

_PARSED = {
    "Title": "names.title",
    "Forename": "names.forename",
    "FormalForename": "names.formal",
    "Middle": "names.middle",
    "OtherNames": "names.others",
    "Surname": "names.surname",
    "Suffix": "names.suffix",
    "PartnerTitle": "names.partner_title",
    "PartnerForename": "names.partner_forename",
    "PartnerSurname": "names.partner_surname",
    "NormalisedCompany": "companies.name",
    "TradingName": "companies.trading_name",
    "Flat": "addresses.flat",
    "Premise": "addresses.premise",
    "Building": "addresses.building",
    "Street": "addresses.street.full",
    "POBox": "addresses.box",
    "AddressRest": "addresses.rest",
    "Locality": "addresses.locality",
    "Town": "addresses.town",
    "Region": "addresses.region",
    "Country": "addresses.country",
    "Postcode": "addresses.postcode.code",
    "PostOut": "addresses.postcode.outward",
    "PostIn": "addresses.postcode.inward",
    "DeliveryPoint": "addresses.delivery_point",
}

_SOURCES = {
    **dict.fromkeys(("NameKey", "PhoneticSurname", "SortedName"), ("Surname",)),
    **dict.fromkeys(("Initial", "PhoneticForename"), ("Forename",)),
    **dict.fromkeys(("Company", "CompanyKey", "CompanyWords", "Acronym"), ("NormalisedCompany",)),
    "Seniority": ("JobTitle",),
    "AnyPhone": ("Phone",),
    "AnyEmail": ("Email",),
    "PhoneticStreet": ("Street",),
    "AddressString": ("Street", "Building", "POBox"),
}


@dataclass(frozen=True)
class Compound(Pageable):
    """A field as the columns that make it up. A key needs only their codes, not the joined text."""

    columns: tuple[Coded, ...]
    filled: Paged[Mask]
    separator: str = ""

    def joined(self) -> Coded:
        if len(self.columns) == 1:
            return self.columns[0]
        return join([column.only(self.filled) for column in self.columns], self.separator)


class Fields:
    """The rows of a batch as every later stage reads them. `core.fields` lists the names of the fields."""

    def __init__(self, normalised: Normalised, parsed: Parsed, settings: Settings) -> None:
        self.normalised, self.batch, self.parsed = normalised, normalised.batch, parsed
        self.compare, self.words = settings.compare, settings.words
        # Match codes parse a column with these, and with the defaults of the rest.
        self.coding = Settings(nationality=settings.nationality, words=settings.words, codes=settings.codes)
        self.cache = Cache(self.batch.store)
        self._settings = settings

    def __len__(self) -> int:
        return len(self.batch)

    @derived
    def coded(self, name: str) -> Coded:
        return self.compound(name).joined()

    def text(self, name: str) -> pa.Array:
        return self.coded(name).text()

    @derived
    def has(self, name: str) -> bool:
        """Whether any row fills the field. A derived field is judged by its source, which saves deriving it."""
        return any(self.compound(source).filled.any() for source in _SOURCES.get(name, (name,)))

    def table(self) -> pa.Table:
        """Every field that some row fills, and whether the postcode is invalid."""
        columns = {name: self.text(name) for name in FIELDS if self.has(name)}
        if "Postcode" in columns:
            columns["PostcodeInvalid"] = pc.if_else(self.parsed.addresses.postcode.invalid, "true", "")
        return pa.table(columns)

    def name_sounds(self, forenames: bool) -> Coded:
        """The phonetic code of each word of the names, by the method for forenames or for surnames."""
        own = forenames and self.compare.forename_phonetic != "same"
        return self._name_sounds(self.compare.forename_phonetic if own else self.compare.phonetic)

    @derived
    def street_sounds(self) -> Coded:
        """The phonetic code of each distinct street name."""
        return self._sounds(self.parsed.addresses.street.name, self.compare.phonetic)

    @derived
    def company_word_sounds(self) -> Coded:
        """The phonetic code of each distinct word of the companies."""
        return self._sounds(self.parsed.companies.words, self.compare.phonetic)

    @derived
    def partners_first(self) -> "Fields":
        """These fields with the two people of each joint name changed over."""
        return Fields(
            self.normalised, replace(self.parsed, names=with_partners_first(self.parsed.names)), self._settings
        )

    @derived
    def compound(self, name: str) -> Compound:
        names, address, coded = self.parsed.names, self.parsed.addresses, self.coded
        match name:
            case "NormalisedName":
                return Compound((names.surname, names.forename, names.middle), names.surname.filled, ",")
            case "NameKey":
                return Compound((coded("PhoneticSurname"), coded("Initial")), names.surname.filled, " ")
            case "SortedName":
                return Compound(self._sorted_sounds(), names.surname.filled & names.forename.filled, " ")
            case "Partner":
                return Compound((names.partner_title, names.partner_forename, names.partner_surname), names.joint, " ")
            case "AddressKey":
                door = address.premise.otherwise(address.building).otherwise(address.box)
                return Compound((door, coded("PhoneticStreet")), door.filled, " ")
            case "AddressString":
                line = address.street.full.otherwise(address.building)
                number = address.premise.otherwise(address.box)
                return Compound((number, _change(line, _consonants)), line.filled | address.box.filled)
        column = self._column(name)
        return Compound((column,), column.filled)

    def _column(self, name: str) -> Coded:
        names, street, companies = self.parsed.names, self.parsed.addresses.street, self.parsed.companies
        match name:
            case "Initial":
                return _change(names.forename, lambda words: pc.utf8_slice_codeunits(words, 0, 1))
            case "Gender":
                return Coded(names.gender.astype(np.int32), strings(["", "M", "F"]))
            case "PhoneticSurname":
                return self._cut(self.name_sounds(forenames=False)).take(names.surname.codes)
            case "PhoneticForename":
                return self._cut(self.name_sounds(forenames=True)).take(names.forename.codes)
            case "PhoneticStreet":
                return self._cut(self.street_sounds()).take(street.name.codes)
            case "CompanyKey":
                first = companies.word(0).take(companies.name.codes)
                return self._cut(self.company_word_sounds()).take(first.codes)
            case "Acronym":
                short = companies.squeezed.where(lambda words: pc.less_equal(pc.utf8_length(words), 6))
                return companies.acronym.otherwise(companies.squeezed.only(short)).take(companies.name.codes)
            case "CompanyWords":
                return companies.telling_words.take(companies.name.codes)
            case "Phone" | "Email" if name in self.parsed.contacts:
                return self.parsed.contacts[name].first
            case "AnyPhone" | "AnyEmail" if contacts := self.parsed.contacts.get(name.removeprefix("Any")):
                return contacts.linked()
            case "Seniority":
                with reading_as(self.parsed.locales):
                    return self.coded("JobTitle").map(lambda title: str(seniority(title) or ""))
            case "BirthYear":
                of_date = _change(self.coded("BirthDate"), lambda dates: pc.utf8_slice_codeunits(dates, 0, 4))
                return self.parsed.others.get(name, Coded.blank(len(self))).otherwise(of_date)
            case "Company" if name in self.parsed.others:
                return _change(self.parsed.others[name], plain_text)
        if name in _PARSED:
            column: Coded = attrgetter(_PARSED[name])(self.parsed)
            return column
        return self.parsed.others.get(name, Coded.blank(len(self)))

    @derived
    def _name_sounds(self, method: str) -> Coded:
        return self._sounds(self.parsed.names.surname, method)

    def _sounds(self, words: Coded, method: str) -> Coded:
        return Coded.of(sounds(words.values, method, self.compare.loose_threshold))

    def _cut(self, codes: Coded) -> Coded:
        return _change(codes, lambda values: pc.utf8_slice_codeunits(values, 0, self._settings.keys.max_length))

    def _sorted_sounds(self) -> tuple[Coded, Coded]:
        sound, names = self._cut(self.name_sounds(forenames=False)), self.parsed.names
        first, last = sound.codes.take(names.forename.codes), sound.codes.take(names.surname.codes)
        rank = to_numpy(pc.rank(sound.values))
        swap = rank.take(first) > rank.take(last)
        return Coded(np.where(swap, last, first), sound.values), Coded(np.where(swap, first, last), sound.values)


def _change(column: Coded, change: Callable[[pa.Array], pa.Array]) -> Coded:
    return column.recode(change(column.values))


def _consonants(lines: pa.Array) -> pa.Array:
    for letter in "AEIOU ":
        lines = pc.replace_substring(lines, letter, "")
    return lines

"""The fields that keys and conditions name, each derived from the parse when first needed."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from operator import attrgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Mask, to_numpy
from workbench.core.coded import Coded, join, strings
from workbench.core.fields import FIELDS
from workbench.core.progress import Progress
from workbench.core.store.pageable import Pageable, Paged
from workbench.core.workers import Workers, thread_pool
from workbench.engine.batch import Batch
from workbench.engine.cache import Memo
from workbench.engine.prepare.normalise.stage import normalised
from workbench.engine.prepare.parse import Parsed, parse
from workbench.parsing.companies.parse import plain_text
from workbench.parsing.names.parse import with_partners_first
from workbench.parsing.text.phonetics import sounds
from workbench.settings.reading import Compare
from workbench.settings.schema import Settings

_PARSED = {
    "Title": "names.title",
    "Forename": "names.forename",
    "FormalForename": "names.formal",
    "Middle": "names.middle",
    "Surname": "names.surname",
    "Suffix": "names.suffix",
    "PartnerTitle": "names.partner_title",
    "PartnerForename": "names.partner_forename",
    "PartnerSurname": "names.partner_surname",
    "NormalisedCompany": "companies.name",
    "Flat": "addresses.flat",
    "Premise": "addresses.premise",
    "Building": "addresses.building",
    "Street": "addresses.street.full",
    "POBox": "addresses.box",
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
    **dict.fromkeys(("Company", "CompanyKey", "Acronym"), ("NormalisedCompany",)),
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
    def __init__(self, batch: Batch, parsed: Parsed, compare: Compare, max_length: int, coding: Settings) -> None:
        self.batch = batch
        self.parsed = parsed
        self.compare = compare
        self.coding = coding  # the settings that match codes read
        self.memo = Memo(batch.store)  # for whatever else depends on these fields alone
        self._max_length = max_length

    def __len__(self) -> int:
        return len(self.batch)

    def compound(self, name: str) -> Compound:
        return self.memo.get(("compound", name), lambda: self._derive(name))

    def coded(self, name: str) -> Coded:
        return self.memo.get(("coded", name), lambda: self.compound(name).joined())

    def text(self, name: str) -> pa.Array:
        return self.coded(name).text()

    def has(self, name: str) -> bool:
        """Whether any row fills the field. A derived field is judged by its source, which saves deriving it."""
        return any(self.compound(source).filled.any() for source in _SOURCES.get(name, (name,)))

    def normalised(self) -> pa.Table:
        """Every field that some row fills, and whether the postcode is invalid."""
        columns = {name: self.text(name) for name in FIELDS if self.has(name)}
        if "Postcode" in columns:
            columns["PostcodeInvalid"] = pc.if_else(self.parsed.addresses.postcode.invalid, "true", "")
        return pa.table(columns)

    def sounds(self, name: Hashable, words: pa.Array, method: str | None = None) -> Coded:
        """The phonetic code of each of `words`, remembered under `name`."""
        chosen = method or self.compare.phonetic
        return self.memo.get(
            ("sounds", name, chosen), lambda: Coded.of(sounds(words, chosen, self.compare.loose_threshold))
        )

    def name_sounds(self, forenames: bool) -> Coded:
        own = forenames and self.compare.forename_phonetic != "same"
        return self.sounds("names", self.parsed.names.surname.values, self.compare.forename_phonetic if own else None)

    def partners_first(self) -> "Fields":
        """These fields with the two people of each joint name changed over."""
        parsed = replace(self.parsed, names=with_partners_first(self.parsed.names))
        return self.memo.get(
            "partners", lambda: Fields(self.batch, parsed, self.compare, self._max_length, self.coding)
        )

    def _derive(self, name: str) -> Compound:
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
                return self._cut(self.sounds("streets", street.name.values)).take(street.name.codes)
            case "CompanyKey":
                first = companies.word(0).take(companies.name.codes)
                return self._cut(self.sounds("company words", first.values)).take(first.codes)
            case "Acronym":
                short = companies.squeezed.where(lambda words: pc.less_equal(pc.utf8_length(words), 6))
                return companies.acronym.otherwise(companies.squeezed.only(short)).take(companies.name.codes)
            case "Company" if name in self.parsed.others:
                return _change(self.parsed.others[name], plain_text)
        if name in _PARSED:
            column: Coded = attrgetter(_PARSED[name])(self.parsed)
            return column
        return self.parsed.others.get(name, Coded.blank(len(self)))

    def _cut(self, codes: Coded) -> Coded:
        return _change(codes, lambda values: pc.utf8_slice_codeunits(values, 0, self._max_length))

    def _sorted_sounds(self) -> tuple[Coded, Coded]:
        sound, names = self._cut(self.name_sounds(forenames=False)), self.parsed.names
        first, last = sound.codes.take(names.forename.codes), sound.codes.take(names.surname.codes)
        rank = to_numpy(pc.rank(sound.values))
        swap = rank.take(first) > rank.take(last)
        return Coded(np.where(swap, last, first), sound.values), Coded(np.where(swap, first, last), sound.values)


def prepare_fields(batch: Batch, settings: Settings, workers: Workers) -> Fields:
    batch = normalised(batch, settings, workers.progress.part(0, 0))
    parsed = parse(batch, settings, workers)
    coding = Settings(nationality=settings.nationality, words=settings.words, codes=settings.codes)
    options = (parsed, settings.compare, settings.keys.max_length, coding)
    return batch.memo.get("fields", lambda: Fields(batch, *options), depends_on=options)


def fields_of(batch: Batch, settings: Settings, progress: Progress) -> Fields:
    with thread_pool(settings.engine.threads, progress) as workers:
        return prepare_fields(batch, settings, workers)


def _change(column: Coded, change: Callable[[pa.Array], pa.Array]) -> Coded:
    return column.recode(change(column.values))


def _consonants(lines: pa.Array) -> pa.Array:
    for letter in "AEIOU ":
        lines = pc.replace_substring(lines, letter, "")
    return lines

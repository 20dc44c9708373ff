"""Tells the country of a list and of each of its rows, and a list's order of house number and street."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, to_numpy
from workbench.core.coded import Coded, map_text, strings
from workbench.locales import Locale, countries, locale_named, locale_of_country
from workbench.locales.schema import Country
from workbench.parsing.countries import country_codes
from workbench.parsing.text.folding import fold, plain_words, squeeze
from workbench.parsing.text.words import WordList, standard_forms

_ONE_ADDRESS_IN = 10  # a country must show on more than one address in this many to be the list's
# Shorter endings are states' codes far more often than countries'.
_LAST_PIECE = r"(?s)^(?:(?P<before>.*)[,\n])?\s*(?P<last>[^,\n\d]{4,60})$"


@dataclass(frozen=True)
class Addressed:
    """The addresses of some rows, as typed."""

    lines: Sequence[Coded]  # in the order in which they are written
    postcode: Coded
    country: Coded
    town: int | None = None  # the place in `lines` of a column of towns

    def take(self, rows: Ints) -> "Addressed":
        lines = [line.take(rows).compact() for line in self.lines]
        return Addressed(lines, self.postcode.take(rows).compact(), self.country.take(rows).compact(), self.town)

    def joined(self, in_capitals: Callable[[pa.Array], pa.Array] = fold) -> pa.Array:
        """What a country's signs are sought in: the lines and the postcode, folded and joined by commas."""
        each = [in_capitals(_on_one_line(line.values)).take(line.codes) for line in (*self.lines, self.postcode)]
        return pc.binary_join_element_wise(*each, ",")

    def with_country_apart(self, home: Locale | None = None) -> "Addressed":
        """With a country's name that ends an address moved to `country`.

        It stays if it is also a region's (Georgia), or is the town of a postcode of the home form (St Lucia 4067).
        """
        lines, country, last = list(self.lines), self.country, np.ones(len(self.country), bool)
        for place in reversed(range(len(lines))):
            line = lines[place]
            pieces = pc.extract_regex(line.values, _LAST_PIECE)
            ending = line.recode(pieces.field("last").fill_null("")).only(last).compact()
            ending = ending.recode(pc.if_else(_names_a_country(ending.values), ending.values, ""))
            rest = line.recode(pieces.field("before").fill_null(""))
            # A town that is the whole address, such as Lebanon, is left as it is.
            ending = ending.only(np.logical_or.reduce([one.filled for one in (*lines[:place], rest, self.postcode)]))
            if place == self.town and home and (valid := home.postcode.valid):
                at_home = self.postcode.look_up(_matches(squeeze(self.postcode.values), [f"^(?:{valid})$"]))
                ending = ending.only(rest.filled | ~at_home)
            lines[place] = rest.only(ending.filled).otherwise(line.only(~ending.filled))
            country, last = ending.otherwise(country), last & ~line.where(lambda cells: pc.not_equal(cells, ""))
        return replace(self, lines=lines, country=country)


def home_country(nationality: str, sample: Addressed, languages: Sequence[str] = ()) -> str:
    """The ISO code of the country that the `nationality` setting names, or else that most of the addresses show.

    `languages` are those of the list's headings. The code is blank if nothing shows the country.
    """
    if nationality != "auto":
        return countries()[nationality].iso
    named = _named_countries(sample.country)
    unnamed = sample.take(np.flatnonzero(~named.filled))
    every = sorted((one for one in countries().values() if one.iso), key=lambda one: _precedence(one, languages))
    fit = _fit(unnamed, every)
    shown = dict(zip(named.values.to_pylist()[1:], named.counts()[1:].tolist(), strict=True))
    for country, fits in zip(every, (fit == fit.max(axis=0)) & (fit > 0), strict=True):
        shown[country.iso] = shown.get(country.iso, 0) + int(fits.sum())
    # An address with no sign goes with any country that is shown, if it has that form of postcode.
    unsigned = unnamed.take(np.flatnonzero(~fit.any(axis=0))).joined()
    votes, least = dict(shown), len(named) / _ONE_ADDRESS_IN
    for country in every:
        hints, form = list[str](country.detection.hints), country.detection.possible_postcode
        if form and (shown[country.iso] > least or _writes(country, languages)):
            hints.append(f"(?:^|[ ,])(?:{form})(?:[ ,]|$)")
        votes[country.iso] += int(_matches(unsigned, hints).sum())
    place = {country.iso: number for number, country in enumerate(every)}
    best = min(votes, key=lambda iso: (-votes[iso], -shown[iso], place.get(iso, len(place)), iso))
    return best if votes[best] > least else next((one.iso for one in every if _writes(one, languages)), "")


def countries_of(addresses: Addressed, home: str) -> Coded:
    """Each row's ISO code: that of the country that it names, else whose signs it shows best, else `home`."""
    named = _named_countries(addresses.country)
    every = sorted(countries().values(), key=lambda one: (one.iso != home, one.detection.rank))
    signs = [sign for country in every if country.iso != home for sign in country.detection.signs]
    rows = np.flatnonzero(~named.filled)
    signed, shown = rows[_matches(addresses.take(rows).joined(), signs)], np.zeros(len(named), np.int32)
    fit = _fit(addresses.take(signed), every)
    # Beside a postcode of the home form, what looks like a lettered one is a room's code: Suite E321GH.
    lettered = [
        one.iso != home and fits.any() and _has_lettered_codes(one) for one, fits in zip(every, fit, strict=True)
    ]
    fit[np.ix_(np.array(lettered, bool), _are_home_postcodes(addresses.postcode.take(signed), home))] = 0
    shown[signed] = (1 + fit.argmax(axis=0)) * fit.any(axis=0)
    return named.otherwise(Coded.of(strings([home, *(one.iso for one in every)])).take(shown)).compact()


def detect_locale(addresses: pa.Array) -> Locale:
    """The locale that most of these addresses show. Each has its cells joined by commas."""
    blank = Coded.blank(len(addresses))
    return locale_of_country(home_country("auto", Addressed([], Coded.of(addresses), blank)))


def choose_locale(nationality: str, addresses: pa.Array) -> Locale:
    """The locale that the `nationality` setting names or, if it is automatic, that the addresses show."""
    return detect_locale(addresses) if nationality == "auto" else locale_named(nationality)


def numbers_come_first(locale: Locale, addresses: pa.Array) -> bool:
    """Whether house numbers stand before their streets: by the locale if it says, else by the addresses."""
    if locale.address.number_first is not None:
        return locale.address.number_first
    before = pc.match_substring_regex(addresses, r"(?:^|,) *\d{1,4}\w?,? +\pL").true_count
    after = pc.match_substring_regex(addresses, r"^[ ,]*\pL[^\d,]* \d{1,4}\w? *(?:,|$)").true_count
    return bool(before >= after)


def _has_lettered_codes(country: Country) -> bool:
    halves = locale_of_country(country.iso).postcode.halves
    return bool(halves and halves.distinctive)


def _are_home_postcodes(typed: Coded, home: str) -> Mask:
    """A form that wants a postcode is often given zeros or nines for an address abroad."""
    codes, valid = squeeze(typed.text()), locale_of_country(home).postcode.valid
    return _matches(codes, [f"^(?:{valid})$"] if valid else []) & ~_matches(codes, ["^(?:0+|9+)$"])


def _on_one_line(cells: pa.Array) -> pa.Array:
    return pc.replace_substring(pc.replace_substring(cells, "\r", ""), "\n", ",")


def _named_countries(cells: Coded) -> Coded:
    """ISO codes. A territory has that of the country whose post serves it."""
    cells = cells.compact()
    if len(cells.values) == 1:
        return cells
    served = {territory: one.iso for one in countries().values() for territory in one.territories}
    return cells.recode(map_text(country_codes(cells.values), lambda iso: served.get(iso, iso)))


def _names_a_country(endings: pa.Array) -> pa.Array:
    named, regions = pc.not_equal(country_codes(endings), ""), standard_forms(WordList("regions"))
    is_region = [plain_words(name) in regions for name in endings.filter(named).to_pylist()]
    return pc.replace_with_mask(named, named, pc.invert(pa.array(is_region, pa.bool_())))


def _fit(addresses: Addressed, every: Sequence[Country]) -> Ints:
    """For each country and address, how many of its signs are shown. They are counted only where countries compete."""
    joined = addresses.joined()
    fit = np.array([_matches(joined, country.detection.signs) for country in every], np.int8)
    contested = fit.sum(axis=0) > 1
    for fits, country in zip(fit, every, strict=True):
        if len(rows := np.flatnonzero(contested & (fits > 0))):
            fits[rows] = sum(_matches(joined.take(rows), [sign]) for sign in country.detection.signs)
            if accented := country.detection.accented:
                fits[rows] += _matches(addresses.take(rows).joined(pc.utf8_upper), accented)
    return fit


def _matches(addresses: pa.Array, patterns: Iterable[str]) -> Mask:
    pattern = "|".join(f"(?:{one})" for one in patterns)
    if not (pattern and len(addresses)):
        return np.zeros(len(addresses), bool)
    return to_numpy(pc.match_substring_regex(addresses, pattern))


def _writes(country: Country, languages: Sequence[str]) -> bool:
    return any(language in languages for language in country.languages)


def _precedence(country: Country, languages: Sequence[str]) -> tuple[bool, bool, int]:
    """French headings suggest France before Canada, and Canada before Spain."""
    is_first_language = any(language in languages for language in country.languages[:1])
    return not is_first_language, not _writes(country, languages), country.detection.rank

"""Tells a list's country, and its order of house number and street, from a sample of its addresses."""

import pyarrow as pa
import pyarrow.compute as pc

from workbench.locales import Locale, all_locales, locale_named, locale_of_country

_ONE_ADDRESS_IN = 10  # a country's signs must be on more than one address in this many


def choose_locale(nationality: str, addresses: pa.Array) -> Locale:
    """The locale that the `nationality` setting names or, if it is automatic, that the addresses show."""
    return detect_locale(addresses) if nationality == "auto" else locale_named(nationality)


def detect_locale(addresses: pa.Array) -> Locale:
    """The locale whose signs most addresses show. Each address has its cells joined by commas."""
    upper = pc.ascii_upper(addresses)
    votes = {
        locale: pc.match_substring_regex(upper, "|".join(locale.detection.signs)).true_count
        for locale in all_locales()
        if locale.detection.signs
    }
    best = max(votes, key=lambda locale: (votes[locale], -locale.detection.rank))
    return best if votes[best] * _ONE_ADDRESS_IN > len(addresses) else locale_of_country("")


def numbers_come_first(locale: Locale, addresses: pa.Array) -> bool:
    """Whether house numbers stand before their streets: by the locale if it says, else by the addresses."""
    if locale.address.number_first is not None:
        return locale.address.number_first
    before = pc.match_substring_regex(addresses, r"(?:^|,) *\d{1,4}\w?,? +\pL").true_count
    after = pc.match_substring_regex(addresses, r"^[ ,]*\pL[^\d,]* \d{1,4}\w? *(?:,|$)").true_count
    return bool(before >= after)

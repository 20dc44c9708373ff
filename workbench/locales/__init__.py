"""What is known about each country. A `Locale` is one file of `resources/countries`; docs/countries.md has its keys."""

from workbench.locales.greetings import Greetings
from workbench.locales.loading import (
    LocaleError,
    all_greetings,
    all_lexicons,
    all_locales,
    countries,
    lexicons_of,
    locale_named,
    locale_of_country,
    read_locale,
)
from workbench.locales.schema import Lexicon, Locale

__all__ = [
    "Greetings",
    "Lexicon",
    "Locale",
    "LocaleError",
    "all_greetings",
    "all_lexicons",
    "all_locales",
    "countries",
    "lexicons_of",
    "locale_named",
    "locale_of_country",
    "read_locale",
]

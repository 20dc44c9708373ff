"""What is known about each country. A `Locale` is one file of `resources/countries`; see docs/country-files.md."""

from workbench.locales.greetings import Greetings
from workbench.locales.loading import (
    LocaleError,
    countries,
    languages,
    lexicons_of,
    locale_named,
    locale_of_country,
    read_locale,
    subject_of_language,
)
from workbench.locales.reading import (
    by_reading,
    greetings_in_use,
    lexicons_always_in_use,
    lexicons_in_use,
    locales_in_use,
    reading_as,
)
from workbench.locales.schema import Lexicon, Locale

__all__ = [
    "Greetings",
    "Lexicon",
    "Locale",
    "LocaleError",
    "by_reading",
    "countries",
    "greetings_in_use",
    "languages",
    "lexicons_always_in_use",
    "lexicons_in_use",
    "lexicons_of",
    "locale_named",
    "locale_of_country",
    "locales_in_use",
    "read_locale",
    "reading_as",
    "subject_of_language",
]

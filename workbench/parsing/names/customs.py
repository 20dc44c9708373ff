"""How names are put together in a country. Its first language decides, so Canada's are read as English ones."""

from dataclasses import dataclass

from workbench.locales import Lexicon, Locale, by_reading, locales_in_use, subject_of_language
from workbench.parsing.text.folding import plain_words


@dataclass(frozen=True)
class Customs:
    compound_forenames: bool  # Jean-Pierre is never called Jean
    two_surnames: bool  # Javier Ortega Ruiz
    particle_after_forenames: bool  # Vries, Jan de
    surname_may_lead: bool  # with no comma: De Luca Anna
    titles_before_surnames: frozenset[str]  # letters that are a title wherever they open a name: M. Roussel


@by_reading()
def customs() -> Customs:
    names = first_language(locales_in_use()[-1])
    habits = names.name_habits
    return Customs(
        compound_forenames=bool(habits and habits.compound_forenames),
        two_surnames=bool(habits and habits.two_surnames),
        particle_after_forenames=bool(habits and habits.particle_after_forenames),
        surname_may_lead=bool(habits and habits.surname_may_lead),
        titles_before_surnames=frozenset(plain_words(names.name_words.get("title_before_surname", "")).split()),
    )


def first_language(locale: Locale) -> Lexicon:
    """The words for names of the language that the country lists first."""
    return subject_of_language(f"{locale.languages[0]}/names") if locale.languages else locale


def is_counted(locale: Locale) -> bool:
    """Whether the built-in counts say how common names are there. A language lists forenames where they do not."""
    return bool(locale.iso) and not (locale.forenames or first_language(locale).forenames)

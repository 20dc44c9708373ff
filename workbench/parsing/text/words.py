"""The words of every language and country, gathered for the parsers, and a project's changes to them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import pyarrow as pa
import pyarrow.compute as pc

from workbench.locales import by_reading, lexicons_in_use
from workbench.locales.addresses import AddressWord
from workbench.locales.columns import CellWord
from workbench.locales.companies import CompanyWord
from workbench.locales.envelope import EnvelopeWord
from workbench.locales.names import NameWord
from workbench.locales.schema import ContactWord
from workbench.parsing.text.folding import plain_words
from workbench.settings.reading import Words

StandardForms = dict[str, str]  # each folded form of a word, with its standard form


@dataclass(frozen=True)
class WordList:
    """A list of lines: its name under `[lists]`, and the lines that a project adds and takes out."""

    name: str
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()

    @staticmethod
    def edited(name: str, words: Words) -> "WordList":
        """The list with a project's `words.NAME` setting."""
        changes = getattr(words, name)
        return WordList(name, changes.add, changes.remove)

    def lines(self) -> list[str]:
        removed = set(map(plain_words, self.remove))
        kept = [line for line in builtin_lines(self.name) if not removed or plain_words(line) not in removed]
        return kept + list(self.add)


@by_reading()
def builtin_lines(name: str) -> tuple[str, ...]:
    """The lines of one of the `[lists]`, before any project's changes."""
    texts = (text for one in lexicons_in_use() for listed, text in one.lists.items() if listed == name)
    return tuple(line for text in texts for line in _lines(text))


def table_lines(name: str) -> list[str]:
    """The lines of a table in `resources/words`, which belongs to no one country."""
    return _lines((files("workbench.resources") / "words" / f"{name}.txt").read_text(encoding="utf-8"))


@cache
def graded_dictionary() -> tuple[pa.Array, pa.Array]:
    """The ordinary words of English, folded, and the grade of each: from "1" for the commonest to "3"."""
    rows = pc.split_pattern(pa.array(table_lines("dictionary")), ",")
    return pc.list_element(rows, 0), pc.list_element(rows, 1)


def dictionary_words() -> pa.Array:
    return graded_dictionary()[0]


def forms(line: str) -> list[str]:
    """The comma-separated words of a line, folded, without any note in brackets."""
    return [word for word in map(plain_words, re.sub(r"\(.*\)", "", line).split(",")) if word]


@by_reading(32)
def standard_forms(words: WordList) -> StandardForms:
    """Each form's standard, which is the first on its line."""
    return {form: row[0] for row in map(forms, words.lines()) for form in row}


@by_reading()
def name_words(kind: NameWord) -> StandardForms:
    return _by_form(one.name_words.get(kind, "") for one in lexicons_in_use())


@by_reading()
def address_words(kind: AddressWord) -> StandardForms:
    return _by_form(one.address_words.get(kind, "") for one in lexicons_in_use())


def ambiguous_street_types() -> StandardForms:
    """The short forms that are a type of street only where no name follows: ST is STREET, or else SAINT."""
    return {form: standard for form, standard in address_words("ambiguous_street_type").items() if form != standard}


@by_reading()
def company_words(kind: CompanyWord) -> StandardForms:
    return _by_form(one.company_words.get(kind, "") for one in lexicons_in_use())


@by_reading()
def envelope_words(kind: EnvelopeWord) -> StandardForms:
    return _by_form(one.envelope_words.get(kind, "") for one in lexicons_in_use())


@by_reading()
def listed_forenames() -> dict[str, str]:
    """The folded forenames of `[forenames]`, each with its key there: male, female or either."""
    return {
        name: sex for one in lexicons_in_use() for sex, names in one.forenames.items() for name in _by_form([names])
    }


@by_reading()
def cell_words(kind: CellWord) -> frozenset[str]:
    """Words that show what a column holds, in small letters and not folded."""
    return frozenset(comma_separated(one.cells.get(kind, "") for one in lexicons_in_use()))


@by_reading()
def contact_words(kind: ContactWord) -> tuple[str, ...]:
    """In small letters."""
    return tuple(comma_separated(one.contact_words.get(kind, "") for one in lexicons_in_use()))


@by_reading()
def word_rewrites(kind: str) -> tuple[tuple[str, str], ...]:
    """The languages' own rewrites for the words of a name, an address or a company."""
    tables = (one.word_rewrites.items() for one in lexicons_in_use())
    return tuple(rewrite for table in tables for key, rewrites in table if key == kind for rewrite in rewrites)


def comma_separated(texts: Iterable[str]) -> list[str]:
    return [entry.strip().casefold() for text in texts for entry in text.split(",") if entry.strip()]


def _lines(text: str) -> list[str]:
    """Without blanks and comments. A comment has a space after its #, so that #n/a is an entry."""
    return [line for line in text.splitlines() if line and not line.startswith("# ")]


def _by_form(texts: Iterable[str]) -> StandardForms:
    """Reads entries such as `Road=Rd`, whose first form is the standard."""
    rows = [[plain_words(form) for form in entry.split("=")] for text in texts for entry in text.split()]
    return {form: row[0] for row in rows for form in row}

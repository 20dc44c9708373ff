"""The lists' columns as dates or amounts. Each is read whole, since its cells together show how it is written."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.core.arrays import Ints
from workbench.core.coded import Coded
from workbench.files.loading import LoadedList
from workbench.locales import Locale, reading_as
from workbench.parsing.typed_cells import Amounts, Dates, Kind, kind_of, read_as


class TypedColumns:
    """A column is named by its list's index and its name there. It is read when first asked for, and only once."""

    def __init__(self, lists: Sequence[LoadedList], locale: Locale) -> None:
        self._lists, self._locale = lists, locale
        self._read: dict[tuple[int, str, Kind], Dates | Amounts] = {}
        self._kinds: dict[tuple[int, str], Kind] = {}

    def kind(self, index: int, name: str) -> Kind:
        if (index, name) not in self._kinds:
            with reading_as([self._locale]):
                self._kinds[index, name] = kind_of(self._coded(index, name))
        return self._kinds[index, name]

    def read(self, index: int, name: str, kind: Kind) -> Dates | Amounts:
        if (index, name, kind) not in self._read:
            with reading_as([self._locale]):
                self._read[index, name, kind] = read_as(self._coded(index, name), kind, self._locale)
        return self._read[index, name, kind]

    def _coded(self, index: int, name: str) -> Coded:
        return Coded.of(self._lists[index].mailing.table[name])


@dataclass(frozen=True)
class Origin:
    """The whole lists of a job, which may itself hold only a few of their rows."""

    columns: TypedColumns
    lines: Ints  # for each of the job's rows, its position in its whole list

"""The first stage of a run: the batch as its rules leave it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from workbench.core.arrays import Ints
from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.stamps import stamp_of
from workbench.core.wording import suggest
from workbench.engine.batch import Batch
from workbench.engine.cache import NORMALISED, Cache, remembered
from workbench.engine.prepare.normalise.rules import NormalisedList, normalise_list
from workbench.engine.prepare.normalise.working_copy import WorkingCopy
from workbench.settings.normalise import COUNTRIES, Normalise
from workbench.settings.schema import Settings

Stamps = tuple[tuple[str, str], ...]  # the file of each lookup, with text that changes when the file does


@dataclass(frozen=True)
class Normalised:
    """A batch after its rules. Where no list has any, `batch` is the one that was given, and the rest is empty."""

    batch: Batch  # the same rows, with the targets of the rules among their columns
    lists: tuple[NormalisedList, ...] = ()
    options: tuple[Normalise, ...] = ()  # of each list
    stamps: Stamps = ()

    @property
    def cache(self) -> Cache:
        return self.batch.cache

    def notices(self) -> Iterator[tuple[str, Ints]]:
        """Each with its rows."""
        for one, start in zip(self.lists, self.batch.starts, strict=False):
            for applied in one.rules:
                if count := len(applied.unconverted):
                    text = f'Values in {one.mailing.name} that the rule "{applied.rule}" could not convert: {count:,}.'
                    yield text, start + applied.unconverted


def normalise(batch: Batch, settings: Settings, progress: Progress) -> Normalised:
    """Raises InputError if a rule names a column or table that is missing."""
    options = tuple(settings.normalise.for_list(one.source.normalise) for one in batch.lists)
    if not any(one.active and one.columns for one in options):
        return Normalised(batch)
    files = dict.fromkeys(rule.file for one in options if one.active for rule in one.rules if rule.file)
    stamps = tuple((path, _stamp(path)) for path in files)
    for path in (Path(path) for path, stamp in stamps if not stamp):
        hint = "" if path.suffix else suggest(path.name, [COUNTRIES])
        raise InputError(f"There is no table {path if path.suffix else path.name}, which a lookup rule names.{hint}")
    today = date.today() if any(one.recent_days for one in options) else None
    return _apply_rules(batch, options, stamps, today, settings, progress)


@remembered(NORMALISED)
def _apply_rules(
    batch: Batch,
    options: tuple[Normalise, ...],
    stamps: Stamps,
    today: date | None,
    settings: Settings,
    progress: Progress,
) -> Normalised:
    """`today` is None where no list chooses its rows by date, so that the output outlasts the day."""
    lists = []
    for index, (one, own) in enumerate(zip(batch.lists, options, strict=True)):
        step = progress.step(index, len(options))
        lists.append(normalise_list(WorkingCopy(one, batch.lists), own, today, settings, batch.read_table, step))
    return Normalised(Batch([one.mailing for one in lists], store=batch.store), tuple(lists), options, stamps)


def changed_tables(stamps: Stamps) -> list[str]:
    """The names of the lookup files that have changed since a result's `table_stamps` were taken."""
    return [Path(path).name for path, stamp in stamps if _stamp(path) != stamp]


def _stamp(path: str) -> str:
    return " ".join(map(str, stamp_of(path) or ()))

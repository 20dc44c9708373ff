"""The first stage of a run: the batch as its rules leave it."""

from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.stamps import stamp_of
from workbench.core.store.store import Store
from workbench.core.suggestions import suggest
from workbench.engine.batch import Batch
from workbench.engine.prepare.normalise.rules import NormalisedList, normalise_list
from workbench.engine.prepare.normalise.working_copy import WorkingCopy
from workbench.settings.normalise import COUNTRIES, Normalise
from workbench.settings.schema import Settings

Stamps = tuple[tuple[str, str], ...]  # the file of each lookup, with text that changes when the file does


class NormalisedBatch(Batch):
    """The same rows, with the targets of the rules among their columns."""

    def __init__(
        self, normalised: Sequence[NormalisedList], options: Sequence[Normalise], stamps: Stamps, store: Store
    ) -> None:
        super().__init__([one.mailing for one in normalised], store=store)
        self.normalised, self.options = tuple(normalised), tuple(options)
        self.stamps = stamps


def normalised(batch: Batch, settings: Settings, progress: Progress) -> Batch:
    """The batch itself if there is nothing to do; otherwise the same one as last time, if nothing read has changed."""
    options = [settings.normalise.for_list(one.source.normalise) for one in batch.lists]
    if isinstance(batch, NormalisedBatch) or not any(one.active and one.columns for one in options):
        return batch

    def normalise() -> Batch:
        steps = (progress.part(index / len(options), (index + 1) / len(options)) for index in range(len(options)))
        copies = (WorkingCopy(one, batch.lists) for one in batch.lists)
        done = [
            normalise_list(working, settings, batch.read_table, step)
            for working, step in zip(copies, steps, strict=True)
        ]
        return NormalisedBatch(done, options, stamps, batch.store)

    files = dict.fromkeys(rule.file for one in options if one.active for rule in one.rules if rule.file)
    stamps = tuple((path, _stamp(path)) for path in files)
    for path in (Path(path) for path, stamp in stamps if not stamp):
        hint = "" if path.suffix else suggest(path.name, [COUNTRIES])
        raise InputError(f"There is no table {path if path.suffix else path.name}, which a lookup rule names.{hint}")
    today = date.today() if any(one.recent_days for one in options) else None
    read = options, stamps, today, settings.nationality, settings.words, settings.text.consider_casing
    return batch.memo.get("normalised", normalise, depends_on=read)


def stamps_read(batch: Batch) -> Stamps:
    return batch.stamps if isinstance(batch, NormalisedBatch) else ()


def changed_tables(stamps: Stamps) -> list[str]:
    return [Path(path).name for path, stamp in stamps if _stamp(path) != stamp]


def normalising_notices(batch: Batch) -> Iterator[str]:
    for one in batch.normalised if isinstance(batch, NormalisedBatch) else ():
        for outcome in one.outcomes:
            if count := len(outcome.unconverted):
                yield f'Values in {one.mailing.name} that the rule "{outcome.rule}" could not convert: {count:,}.'


def _stamp(path: str) -> str:
    return " ".join(map(str, stamp_of(path) or ()))

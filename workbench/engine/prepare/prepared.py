"""The one way from a batch to the fields that everything else reads."""

import pyarrow as pa

from workbench.core.progress import Progress
from workbench.core.workers import thread_pool
from workbench.engine.batch import Batch
from workbench.engine.cache import FIELDS, remembered
from workbench.engine.prepare.blocking_keys import blocking_columns
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.normalise.stage import Normalised, normalise
from workbench.engine.prepare.parse import Parsed, parse
from workbench.settings.schema import Settings


class Prepared:
    """A batch after its normalise rules. It is parsed, which takes far longer, only when its fields are asked for."""

    def __init__(self, normalised: Normalised, settings: Settings, progress: Progress) -> None:
        self.normalised, self.batch = normalised, normalised.batch
        self._settings, self._progress = settings, progress

    def fields(self) -> Fields:
        """The same object as last time, unless a setting that the fields depend on has changed."""
        with thread_pool(self._settings.engine.threads, self._progress) as workers:
            return _fields(self.normalised, parse(self.batch, self._settings, workers), self._settings)

    def blocking_columns(self) -> dict[str, pa.Array]:
        """The columns that the blocking keys write, by heading."""
        return blocking_columns(self.fields())


def prepare_batch(batch: Batch, settings: Settings, progress: Progress) -> Prepared:
    """Raises InputError if a normalise rule cannot be applied. The work is remembered by `batch`."""
    return Prepared(normalise(batch, settings, progress.part(0, 0)), settings, progress)


@remembered(FIELDS)
def _fields(normalised: Normalised, parsed: Parsed, settings: Settings) -> Fields:
    return Fields(normalised, parsed, settings)

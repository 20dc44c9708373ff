"""Makes the engine's batch from loaded lists, with a way to read the files that lookup rules name."""

from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa

from workbench.core.errors import InputError
from workbench.core.progress import Progress
from workbench.core.store.store import Store
from workbench.engine import Batch
from workbench.files.loading import LoadedList, load_list
from workbench.settings.sources import Source


def batch_of(lists: Iterable[LoadedList], store: Store) -> Batch:
    return Batch([one.mailing for one in lists], read_table, store)


def read_table(path: str) -> pa.Table:
    # Two columns of text cannot show whether they have headings. As one more entry, headings do no harm.
    table = load_list(Source(path, header_row=0, layout="none"), Progress()).mailing.table.slice()
    if table.num_columns < 2:
        raise InputError(f"The table {Path(path).name} needs two columns: the values, then their results.")
    return table

"""A row's further blocks of name and address (shipping beside billing, work beside home) as rows of their own."""

from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from workbench.core.arrays import Ints
from workbench.core.workers import Workers
from workbench.engine.batch import Batch
from workbench.engine.cache import BLOCKS, remembered
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.parse import parse
from workbench.settings.schema import Settings


@dataclass(frozen=True, eq=False)
class Blocks:
    """`fields` has the batch's own rows in their places, then a row for each further block that holds an address."""

    fields: Fields
    row: Ints  # for each of those, its row in the batch


def every_block(fields: Fields, settings: Settings, workers: Workers) -> Blocks | None:
    """None where no row has a further block."""
    return _every_block(fields, settings, workers) if any(one.blocks for one in fields.batch.lists) else None


@remembered(BLOCKS)
def _every_block(fields: Fields, settings: Settings, workers: Workers) -> Blocks | None:
    batch = fields.batch
    lists, rows, options = list(batch.lists), [np.arange(len(batch))], list(fields.normalised.options)
    for index, (one, start) in enumerate(zip(batch.lists, batch.starts, strict=False)):
        for block in one.block_numbers:
            if len(further := np.flatnonzero(one.has_address_in(block) & (one.block_of_row != block))):
                lists.append(replace(one, table=one.table.take(further), read_at=block))
                rows.append(start + further)
                options += fields.normalised.options[index : index + 1]
    if len(rows) == 1:
        return None
    longer = Batch(lists, store=batch.store)
    parsed = parse(longer, structs.replace(settings, nationality=fields.parsed.nationality), workers)
    return Blocks(
        Fields(replace(fields.normalised, batch=longer, options=tuple(options)), parsed, settings),
        np.concatenate(rows).astype(np.int32),
    )

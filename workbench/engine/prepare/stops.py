"""Reads what each row says about being mailed, and takes those notes out of the cells that are parsed."""

from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import Mask
from workbench.core.coded import Coded
from workbench.core.roles import Role
from workbench.core.store.pageable import Pageable, Paged
from workbench.core.workers import Workers
from workbench.engine.batch import Batch
from workbench.parsing.addresses.parse import CODE_COLUMNS, LINE_COLUMNS
from workbench.parsing.names.columns import NAME_COLUMNS
from workbench.parsing.text.cleaning import clean
from workbench.parsing.text.words import WordList
from workbench.settings.schema import Settings


@dataclass(frozen=True)
class Stops(Pageable):
    noted: Paged[Mask]  # rows whose name, company or address held a note


def read_stops(batch: Batch, settings: Settings, workers: Workers) -> tuple[dict[Role, list[Coded]], Stops]:
    """The columns of names, companies and addresses without their fillers and notes, and what the rows say."""
    exclusions = WordList.edited("exclusions", settings.words)
    roles = (*LINE_COLUMNS, *CODE_COLUMNS, *NAME_COLUMNS, Role.COMPANY, Role.DEPARTMENT, Role.JOB_TITLE)
    columns = [(role, text) for role in roles for text in batch.cells(role)]
    cleaned = workers.map(
        lambda column: clean(column[1], exclusions, column[0] in NAME_COLUMNS), columns, size=lambda one: one[1].nbytes
    )
    cells = {
        role: [one.cells for (held, _), one in zip(columns, cleaned, strict=True) if held is role] for role in roles
    }
    return cells, Stops(np.logical_or.reduce([np.zeros(len(batch), bool), *(one.excluded for one in cleaned)]))

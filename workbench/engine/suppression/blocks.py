"""Searches every block of name and address of each row, and says what a hit on a further one is worth."""

from dataclasses import replace

import numpy as np

from workbench.core.arrays import Mask
from workbench.core.columnar import taken
from workbench.core.matching import Level
from workbench.core.pairwise import differ
from workbench.core.workers import Workers
from workbench.engine.hits import Hits
from workbench.engine.levels import describe_level
from workbench.engine.prepare.blocks import every_block
from workbench.engine.suppression.rows import RowFacts
from workbench.engine.suppression.settling import settled


class EveryBlock:
    """The rows in their own places, then each further block. `row` is the row of each."""

    def __init__(self, rows: RowFacts, workers: Workers) -> None:
        count, blocks = len(rows.fields), every_block(rows.fields, rows.settings, workers)
        self.row = row = blocks.row if blocks else np.arange(count, dtype=np.int32)
        self._facts = (
            RowFacts(blocks.fields, rows.detail[row], rows.half[row], rows.settings, workers) if blocks else rows
        )
        self.further, further, names = np.arange(len(row)) >= count, np.arange(count, len(row)), self._facts.names
        self.stranger = self.further.copy()  # it names someone else, such as the recipient of a gift
        self.stranger[further] = ~self._facts.names_agree(further, row[further]) & (
            differ(names.surname.codes, further, row[further]) | differ(names.forename.codes, further, row[further])
        )

    def facts(self, rows: RowFacts) -> RowFacts:
        """With each block saying what its row says."""
        return self._facts.saying(rows.detail[self.row], rows.half[self.row])

    def speaking_for(self, suppressors: Mask, facts: RowFacts) -> Mask:
        """Neither someone else, nor an address that they have not left, speaks for a suppressor."""
        speaking: Mask = suppressors[self.row] & ~self.stranger & ~(self.further & facts.gone_away)
        return speaking

    def settled(self, hits: Hits, facts: RowFacts, level: Level | None) -> Hits:
        """Hits between blocks, as hits between their rows. One that may be on someone else is only queued."""
        hits = taken(hits, ~(self.further[hits.row] & facts.gone_away[hits.suppressor]))
        row, by = hits.row, hits.suppressor
        unsure = self.stranger[row]
        if level and describe_level(level).group_is_one_person and self.further.any():
            # A workplace holds many a Mr Smith. A record that is addressed there needs only an initial.
            has_initials = facts.names.forename.filled[row] & facts.names.forename.filled[by]
            named = facts.have_whole_forenames(row, by) | (has_initials & ~facts.in_mail[by] & ~self.further[by])
            unsure |= (self.further[row] | self.further[by]) & facts.named[row] & facts.named[by] & ~named
        hits = settled(replace(hits, applied=hits.applied & ~unsure, doubtful=hits.doubtful | unsure), facts, level)
        return hits.renumbered(self.row)

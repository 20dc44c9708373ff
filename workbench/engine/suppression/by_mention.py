"""Rows that mention a stopped person of their address in a list of names, or after c/o. They are only queued."""

from dataclasses import replace

import numpy as np

from workbench.core.arrays import Mask, number_rows
from workbench.core.columnar import taken
from workbench.core.roles import Role
from workbench.engine.hits import Hits
from workbench.engine.levels import ONE_PERSON
from workbench.engine.suppression.joins import held_by, in_common, pairs_sharing
from workbench.engine.suppression.rows import RowFacts
from workbench.parsing.mentions import sign_of_mentions, without_mentions
from workbench.parsing.text.words import WordList


def hits_by_mention(rows: RowFacts, mail: Mask, suppressors: Mask) -> Hits:
    fields, names = rows.fields, rows.names
    cells = fields.parsed.name_cells.get(Role.FULL_NAME)
    row = by = np.zeros(0, np.int32)
    if cells is not None:
        postcode, premise = fields.coded("Postcode").codes, fields.parsed.addresses.premise.codes
        (row, own), (by, theirs) = in_common(held_by(mail, postcode), held_by(suppressors, postcode))
        doors = number_rows([np.concatenate([own, theirs]), premise[np.concatenate([row, by])]])
        own, theirs = np.split(doors, [len(row)])
        near = np.flatnonzero(np.isin(own, theirs))
        near = near[cells.take(row[near]).compact().matches(sign_of_mentions())]
        row, by, _ = pairs_sharing((row[near], own[near]), (by, theirs), fields.batch.ref_order)
        parts = (cells.take(row), names.forename.take(by), names.surname.take(by))
        pairs = zip(*(part.text().to_pylist() for part in parts), strict=True)
        nicknames = WordList.edited("equivalents", fields.words)
        found = np.array(
            [without_mentions(cell, [(given, family)], nicknames) != cell for cell, given, family in pairs], bool
        )
        row, by = row[found], by[found]
    hits = Hits.of(row, by, rows.matcher(ONE_PERSON).model.review_score)
    return taken(replace(hits, applied=~hits.applied, doubtful=hits.applied), ~rows.gone_away[by])

"""Tells a new request to stop someone's mail from one that the operator has already overruled."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from msgspec import structs

from workbench.core.arrays import Ints, Mask
from workbench.core.headings import heading_key
from workbench.core.progress import Progress
from workbench.core.roles import STOP_ROLES
from workbench.engine import Batch, prepare_batch
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.text.folding import squeeze
from workbench.project.review.cells import Cells
from workbench.settings.schema import Settings
from workbench.settings.sources import Source


def asks_to_stop(cells: Cells, mailing: MailingList, said: Mapping[str, pa.Array], settings: Settings) -> Mask:
    """For each line of these flag and notes cells of one of the lists, whether they alone might stop a row."""

    def holding(one: MailingList, given: Mapping[str, pa.Array], count: int) -> MailingList:
        table = pa.table({name: given.get(name, pa.repeat("", count)) for name in one.roles})
        return replace(one, table=table, source=Source("", role=one.source.role))

    # The other lists' roles have a say in the channel.
    lists = [
        holding(mailing, said, len(next(iter(said.values())))),
        *(holding(one.mailing, {}, 0) for one in cells.lists),
    ]
    plain = structs.replace(settings, normalise=Settings().normalise)
    noted: Mask = prepare_batch(Batch(lists), plain, Progress()).fields().parsed.stops.noted
    return noted


def newly_asking(old: Cells, olds: Ints, new: Cells, news: Ints, settings: Settings) -> Mask:
    """Which of these rows, each given in both editions, are stopped by a flag or note that they did not have."""
    asking = np.zeros(len(olds), bool)
    segments = np.array([old.segment_of(olds), new.segment_of(news)])
    for was, now in np.unique(segments, axis=1).T.tolist():
        places = np.flatnonzero((segments[0] == was) & (segments[1] == now))
        before, after = old.segments[was].mailing, new.segments[now].mailing
        known = {heading_key(name): name for name in before.roles}
        changed = {}
        for name, role in after.roles.items():
            if role in STOP_ROLES:
                changed[name] = cells = new.cells_at(now, name, news[places])
                earlier = known.get(heading_key(name))
                # Under another role a column said nothing, but a suppression record was a request to stop all along.
                if earlier is not None and (before.roles[earlier] is role or after.source.role == "suppress"):
                    same = pc.equal(_plainly(cells), _plainly(old.cells_at(was, earlier, olds[places])))
                    changed[name] = pc.if_else(same, "", cells)
        if any(pc.not_equal(cells, "").true_count for cells in changed.values()):
            asking[places] = asks_to_stop(new, after, changed, settings)
    return asking


def _plainly(cells: pa.Array) -> pa.Array:
    """Without case, spacing or punctuation, unless there is nothing else, as in a tick."""
    letters = squeeze(cells)
    return pc.if_else(pc.equal(letters, ""), cells, letters)

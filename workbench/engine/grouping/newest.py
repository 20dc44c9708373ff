"""Says which of a group's addresses is the newest."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, connected, connected_by, flags_at, number_rows, to_numpy
from workbench.core.matching import Doubt
from workbench.core.roles import Role
from workbench.engine.grouping.members import Groups
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.row_values import RowValues
from workbench.engine.result import NO_GROUP, LevelResult, in_one_group
from workbench.engine.scoring.vetoes import has_any
from workbench.parsing.typed_cells import Kind
from workbench.settings import expressions as ast


def address_ages(fields: Fields, level: LevelResult) -> Ints:
    """For each row, 0 if no address of its group is newer than its own, and more the further it is behind.

    An address is as new as its latest update or, for movers in lists with no dates, its highest ref.
    """
    group, moved = level.group, level.doubts.take(has_any(level.doubts.kinds, Doubt.MOVED))
    ages = np.zeros(len(group), np.int32)
    if Role.UPDATED in fields.batch.roles and fields.has("Updated"):
        groups = Groups(_with_movers(group, moved.a, moved.b))
        days = RowValues(fields).typed(ast.Field("Updated"), Kind.DATE, "").numbers.take(groups.rows)
        when = to_numpy(pc.rank(pa.array(days), tiebreaker="dense")).astype(np.int32) * ~np.isnan(days)
    else:
        movers = group[moved.a[in_one_group(group, moved.a, moved.b)]]
        if not len(movers):
            return ages
        groups = Groups(group * flags_at(movers, len(group) + 1).take(group))
        when = fields.batch.ref_order.take(groups.rows) + 1
    door, street, postcode = (
        column.codes.take(groups.rows) for column in (*fields.compound("AddressKey").columns, fields.coded("Postcode"))
    )
    # A slip in the street, or in the postcode, does not make another address.
    address = connected_by(
        number_rows([groups.group, door, street]) + 1,
        (number_rows([groups.group, door, postcode]) + 1) * (postcode != 0),
    )
    latest = np.zeros(len(address), np.int32)
    np.maximum.at(latest, address, when * (door != 0))
    ages[groups.rows] = groups.highest(latest.take(address)) - latest.take(address)
    return ages


def _with_movers(group: Ints, a: Ints, b: Ints) -> Ints:
    """The groups, joined as they would be if these pairs were found in review to be one person."""
    if not len(a):
        return group
    own = np.where(group == NO_GROUP, np.arange(len(group)) + group.max() + 1, group)
    joined = connected(int(own.max()) + 1, own[a], own[b]).take(own)
    return joined * ((group != NO_GROUP) | flags_at(np.concatenate([a, b]), len(group)))

"""The rules that choose one row's value. Each gives, for every record, the member chosen."""

from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, combined, number_rows, to_numpy
from workbench.core.coded import Coded
from workbench.core.roles import STOP_ROLES, Role
from workbench.export.merging.donors import Donors, channels_refused, is_filled, squeezed
from workbench.export.merging.figures import Figures
from workbench.export.merging.plan import Unit
from workbench.parsing.notes.flags import Flag, flag_of, is_blank, read_flag_heading
from workbench.parsing.roles.blocks import DOOR_ROLES
from workbench.parsing.text.cleaning import without_fillers
from workbench.settings.output.merge import MergeRule


class Chooser:
    def __init__(self, donors: Donors, figures: Figures) -> None:
        self._donors, self._figures, self._columns = donors, figures, donors.job.columns

    def for_column(self, place: int, rule: MergeRule, may_give: Mask) -> Ints:
        cells = self._donors.cells(place)
        if rule == "strictest":
            with self._donors.reading_flags():
                return self._strictest(place, cells, may_give)
        return self._by_text(rule, without_fillers(cells), may_give)

    def for_blanks(self, unit: Unit, may_give: Mask) -> Ints:
        """The best drop that has all that the select has, and more. So two addresses are never mixed."""
        donors = self._donors
        adds, keeps = np.zeros(len(may_give), bool), may_give.copy()
        for place in unit.places:
            cells = donors.cells(place)
            filled = is_filled(cells)
            adds |= filled & ~filled[donors.head]
            if unit.block:
                keeps &= ~filled[donors.head] | self._is_as_in(donors.head, cells)
        return donors.best(adds & keeps & self._is_still_mailed_there(unit) if unit.block else adds & keeps)

    def for_address(self, unit: Unit, may_give: Mask) -> Ints:
        """The row whose address is the choice of most of the rules on its parts."""
        donors, parts = self._donors, defaultdict[MergeRule, list[pa.Array]](list)
        for place, rule in unit.rules.items():
            parts[rule].append(without_fillers(donors.cells(place)))
        has_door = self._has_door(unit.block)
        may_give = donors.is_select | (may_give & (has_door | ~has_door[donors.head]))
        may_give &= donors.is_select | self._is_still_mailed_there(unit)
        agreements, choices = np.zeros((2, len(may_give)), np.int32)
        for rule, cells in parts.items():
            text = pc.utf8_trim_whitespace(pc.binary_join_element_wise(*cells, " "))
            offers = may_give & self._has_selects_postcode(unit) if rule == "first_filled" else may_give
            chosen = self._by_text(rule, text, offers)
            agreements += self._is_as_in(chosen[donors.record], text)
            choices[chosen] += 1
        return donors.best(choices > 0, -combined([agreements, choices]))

    def _by_text(self, rule: MergeRule, cells: pa.Array, may_give: Mask) -> Ints:
        donors, offers = self._donors, may_give & is_filled(cells)
        if rule == "select":
            return donors.heads
        if rule == "longest":
            return donors.best(offers, -to_numpy(pc.utf8_length(cells)))
        if rule == "commonest":
            # Leeds and LEEDS vote together, and then against each other.
            votes = [self._votes(text, offers) for text in (squeezed(cells), cells)]
            return donors.best(offers, -combined(votes))
        if rule in ("newest", "oldest"):
            when = self._figures.updated
            return donors.best(offers, np.nan_to_num(-when if rule == "newest" else when, nan=np.inf))
        return donors.best(offers)

    def _votes(self, cells: pa.Array, offers: Mask) -> Ints:
        """How many offering members of each member's record have its value."""
        value = number_rows([self._donors.record, Coded.of(cells).codes])
        return np.bincount(value[offers], minlength=len(value))[value]

    def _strictest(self, place: int, cells: pa.Array, may_give: Mask) -> Ints:
        """The answer that stops most, then one that is not understood, then one that allows."""
        donors, column, said = self._donors, self._columns[place], Coded.of(cells)
        flag = flag_of(column.heading, column.role) if column.role in STOP_ROLES else read_flag_heading(column.heading)
        if not flag or flag.role is Role.IGNORE:
            flag = Flag(Role.OPT_IN)
        refused = channels_refused(said.values, flag)
        strictness = said.look_up(np.where(refused < 0, 1, 2 * np.bitwise_count(refused).astype(np.int32)))
        answers = said.look_up(np.array([not is_blank(text.lower()) for text in said.values.to_pylist()]))
        # One person's consent is not another's, but a refusal is kept for all who share the record.
        counts = donors.is_select | (strictness > 0) | donors.job.one_person_to_a_group
        return donors.best(may_give & answers & counts, -strictness)

    def _is_as_in(self, others: Ints, cells: pa.Array) -> Mask:
        plain = squeezed(cells)
        return to_numpy(pc.equal(plain, plain.take(others)))

    def _has_selects_postcode(self, unit: Unit) -> Mask:
        """Or the select has none. Filling a blank line must not move anyone."""
        head, agrees = self._donors.head, np.ones(len(self._donors.rows), bool)
        for place in unit.places:
            if self._columns[place].role is Role.POSTCODE:
                cells = self._donors.cells(place)
                agrees &= self._is_as_in(head, cells) | ~is_filled(cells)[head]
        return agrees

    def _has_door(self, block: int) -> Mask:
        has_door = np.zeros(len(self._donors.rows), bool)
        for place, column in enumerate(self._columns):
            if column.block == block and column.role in DOOR_ROLES:
                has_door |= is_filled(self._donors.cells(place))
        return has_door

    def _is_still_mailed_there(self, unit: Unit) -> Mask:
        """Where filling this block would not have the select mailed at it, in place of a later one of its own."""
        head, last = self._donors.head, max(column.block for column in self._columns)
        if unit.block == last:
            return np.ones(len(head), bool)
        doors = np.array([self._has_door(block)[head] for block in range(last + 1)])
        return np.asarray(doors[: unit.block + 1].any(axis=0) | ~doors.any(axis=0))

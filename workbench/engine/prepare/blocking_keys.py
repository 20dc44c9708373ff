"""Blocking keys: the first letters and digits of a few columns."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Mask
from workbench.core.coded import Coded, join
from workbench.core.errors import InputError
from workbench.core.fields import FIELDS
from workbench.core.headings import find_heading
from workbench.core.wording import suggest
from workbench.engine.cache import derived
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.normalise.stage import Normalised
from workbench.engine.prepare.normalise.working_copy import column_in
from workbench.parsing.text.cleaning import without_fillers
from workbench.parsing.text.folding import squeeze
from workbench.settings.grammar import backticked
from workbench.settings.normalise import BlockingKey
from workbench.settings.schema import Settings


@dataclass(frozen=True)
class BuiltBlockingKey:
    text: Coded
    complete: Mask

    @property
    def blocks(self) -> Coded:
        """Only complete keys bring rows together."""
        return self.text.only(self.complete)


def blocking_keys(normalised: Normalised) -> dict[str, BlockingKey]:
    """By the key's column. A list may have its own definition of one; any other list follows this."""
    keys: dict[str, BlockingKey] = {}
    for options in normalised.options:
        for key in options.blocking_keys if options.active else ():
            keys.setdefault(find_heading(key.column, keys) or key.column, key)
    return keys


def chosen_fuzzy_keys(fields: Fields, settings: Settings) -> tuple[str, ...] | None:
    """The blocking keys and the user's own fuzzy keys; None if there are neither, which means the automatic ones."""
    blocking = [backticked(column) for column in blocking_keys(fields.normalised)]
    return tuple(dict.fromkeys([*blocking, *(settings.keys.fuzzy or ())])) if blocking else settings.keys.fuzzy


def built_blocking_key(fields: Fields, heading: str) -> BuiltBlockingKey | None:
    """The blocking key whose column has this heading, if there is one."""
    column = find_heading(heading, blocking_keys(fields.normalised))
    return None if column is None else _build(fields, column)


def blocking_columns(fields: Fields) -> dict[str, pa.Array]:
    """The columns that the blocking keys write, for every row."""
    columns = {}
    for column, key in blocking_keys(fields.normalised).items():
        built = built_blocking_key(fields, column)
        assert built
        columns[column] = built.text.text()
        if key.complete_column:
            columns[key.complete_column] = pc.if_else(built.complete, "true", "false")
        if key.group_column:
            numbers = pa.array(Coded.of(built.blocks.text()).codes).cast(pa.string())
            columns[key.group_column] = pc.if_else(built.complete, numbers, "")
    return columns


@derived
def _build(fields: Fields, column: str) -> BuiltBlockingKey:
    texts, complete = [], []
    for index, options in enumerate(fields.normalised.options):
        own = (key for key in options.blocking_keys if find_heading(key.column, [column]) is not None)
        key = next(own, blocking_keys(fields.normalised)[column])
        parts = [_start_of(_input(fields, index, name, key), length, key.padding) for name, length in key.inputs]
        whole = np.ones(len(parts[0]), bool)
        for part, (_, length) in zip(parts, key.inputs, strict=True):
            whole &= part.where(pc.utf8_length) >= (length if key.strict else 1)
        texts.append(join(parts, "").only(whole | (not key.strict)).text())
        complete.append(whole)
    return BuiltBlockingKey(Coded.of(pa.chunked_array(texts, pa.string())), np.concatenate(complete))


def _input(fields: Fields, index: int, heading: str, key: BlockingKey) -> Coded:
    """One list's column of this heading, or else its parsed field."""
    batch = fields.batch
    one = batch.lists[index]
    if (name := column_in(one, heading, batch.lists)) is not None:
        return Coded.of(one.table[name])
    if field := find_heading(heading, FIELDS):
        parsed = fields.coded(field).take(np.arange(*batch.starts[index : index + 2]))
        if parsed.filled.any() or not len(parsed):
            return parsed.compact()
    # Suppression has keys of its own.
    if one.source.role == "suppress":
        return Coded.blank(one.table.num_rows)
    hint = suggest(heading, one.roles)
    raise InputError(f'{one.name} has no column "{heading}", which the blocking key {key.column} names.{hint}')


def _start_of(cells: Coded, length: int, padding: bool) -> Coded:
    start = pc.utf8_slice_codeunits(squeeze(without_fillers(cells.values)), 0, length)
    return cells.recode(pc.if_else(pc.equal(start, ""), "", pc.utf8_rpad(start, length, "_")) if padding else start)

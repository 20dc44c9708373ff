"""Gives every row's pieces their slots, reading each distinct shape of row once."""

from dataclasses import dataclass

import numpy as np

from workbench.core.arrays import Ints, Mask, first_of_each, number_rows
from workbench.core.coded import Coded, are_listed, share
from workbench.core.roles import Role
from workbench.core.workers import Workers
from workbench.parsing.addresses.patterns import Piece
from workbench.parsing.addresses.rows import Slot, read_row
from workbench.parsing.text.tokens import Pieces, patterns
from workbench.parsing.text.words import WordList, standard_forms

Slots = dict[Slot, Coded]  # the columns that are not blank share their values


@dataclass(frozen=True)
class CutColumn:
    role: Role
    cells: Ints
    pieces: Pieces


def fill_slots(columns: list[CutColumn], rows: int, street_line: int, workers: Workers) -> tuple[Slots, Mask]:
    """The slots, and the rows whose building is only a name, with no word such as House to mark it."""
    if not columns:
        return dict.fromkeys(Slot, Coded.blank(rows)), np.zeros(rows, bool)
    texts = share([column.pieces.text for column in columns])
    place_kind = _place_kinds(columns, texts)

    def shape_of(index: int) -> Coded:
        column, text = columns[index], texts[index]
        kinds = column.pieces.kinds
        known = place_kind.take(text.codes) * ((kinds == int(Piece.TEXT)) | (kinds == int(Piece.WAY)))
        return patterns(column.pieces.offsets, known + kinds * (known == 0)).take(column.cells)

    shapes = workers.map(shape_of, range(len(columns)))
    row_shape = number_rows([shape.codes for shape in shapes]).astype(np.intp)
    examples = first_of_each(row_shape)
    roles = [column.role for column in columns]
    address_lines = [index for index, role in enumerate(roles) if role is Role.ADDRESS]
    street_column = dict(enumerate(address_lines, 1)).get(street_line)
    found = []
    for number, cells in enumerate(zip(*(shape.take(examples).text().to_pylist() for shape in shapes), strict=True)):
        workers.progress.check()
        pieces = [(column, place, ord(kind)) for column, cell in enumerate(cells) for place, kind in enumerate(cell)]
        found += [(slot, number, *pieces[order]) for slot, order in read_row(cells, roles, street_column).items()]
    table, entries = np.zeros((3, len(Slot), len(examples)), np.intp), np.array(found, np.intp).reshape(-1, 5).T
    table[:, entries[0], entries[1]] = entries[2:]
    column_of, position_of, kind_of = table

    codes = np.concatenate([text.codes for text in texts])
    starts = np.cumsum([0, *map(len, texts)])
    first_piece = np.empty((len(columns), rows), np.int32)
    for index, column in enumerate(columns):
        first_piece[index] = (column.pieces.offsets + starts[index]).astype(np.int32).take(column.cells)

    def gather(slot: Slot) -> Coded:
        if not kind_of[slot].any():
            return Coded.blank(rows)
        filled = np.flatnonzero((kind_of[slot] != 0).take(row_shape))
        shape, gathered = row_shape.take(filled), np.zeros(rows, np.int32)
        places = (column_of[slot] * rows).take(shape)
        places += filled
        pieces = position_of[slot].take(shape)
        pieces += first_piece.take(places)
        gathered[filled] = codes.take(pieces)
        return Coded(gathered, texts[0].values)

    unmarked = np.isin(kind_of[Slot.BUILDING], (Piece.TEXT, Piece.TOWN, Piece.REGION)).take(row_shape)
    return dict(zip(Slot, workers.map(gather, Slot), strict=True)), unmarked


def _place_kinds(columns: list[CutColumn], texts: list[Coded]) -> Ints:
    """Which texts are towns and which regions: by the column that mostly holds them, else by the word list."""
    values = texts[0].values
    uses = {Role.TOWN: np.zeros(len(values)), Role.REGION: np.zeros(len(values))}
    for column, text in zip(columns, texts, strict=True):
        if column.role in uses:
            rows_of_cell = np.bincount(column.cells, minlength=len(column.pieces.offsets))
            uses[column.role] += np.bincount(text.codes, rows_of_cell.take(column.pieces.cells), len(values))
    as_town, as_region = uses[Role.TOWN], uses[Role.REGION]
    listed = are_listed(values, standard_forms(WordList("regions")))
    is_region = (as_region > 2 * as_town) | (listed & (as_town <= as_region))
    return np.select([is_region, as_town > 0], [Piece.REGION, Piece.TOWN]).astype(np.uint8)

"""What expressions read of some rows: fields, the lists' columns, and columns that the caller adds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Floats, Ints, Mask, number_rows, to_numpy
from workbench.core.coded import Coded, Text, join, strings
from workbench.core.errors import ExpressionError
from workbench.core.fields import DATE_FIELDS, NUMBERED_FIELDS
from workbench.core.headings import find_heading
from workbench.core.roles import Role
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.cache import derived
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.values import applied, cells_headed, column_of, without_blanks
from workbench.locales import reading_as
from workbench.parsing.countries import country_codes
from workbench.parsing.text.folding import fold, squeeze
from workbench.parsing.typed_cells import AmountFormat, Amounts, Dates, Kind, kind_of, read_as
from workbench.settings import expressions as ast
from workbench.settings.grammar import parse_value

Supplied = Mapping[str, Text | Coded | Mask]
_MOST_DIGITS = 18


@dataclass(frozen=True)
class Typed(Pageable):
    """A value of every row of the batch, as dates or amounts."""

    cells: Coded
    numbers: Paged[Floats]
    unread: Paged[Mask]
    month_first: bool | None = None  # where all the lists that fill it agree
    format: AmountFormat = field(default_factory=AmountFormat)


class RowValues:
    """Some rows of a batch, or all of them. Every answer has one entry for each of `rows`, which may repeat.

    `named` adds names, which hide fields; a mask reads as true or false. `replaced` stands in for the lists' columns
    with those headings. Both have a cell for each of `rows`, and an entry is looked up only if an expression uses it.
    """

    def __init__(
        self, fields: Fields, rows: Ints | None = None, named: Supplied | None = None, replaced: Supplied | None = None
    ) -> None:
        self.fields = fields
        self._rows, self._named, self._replaced = rows, named or {}, replaced or {}

    def __len__(self) -> int:
        return len(self.fields if self._rows is None else self._rows)

    @cached_property
    def rows(self) -> Ints:
        return np.arange(len(self)) if self._rows is None else self._rows

    def own(self, column: Ints) -> Ints:
        """The entries for `rows` of an array that has one for every row of the batch."""
        return column if self._rows is None else column.take(self._rows)

    def text(self, expression: str) -> Coded:
        """Fields, columns as they were typed, quoted text and functions, joined with +."""
        with reading_as(self.fields.parsed.locales):
            return self._phrase(parse_value(expression), expression)

    def order(self, expression: str, *, counting: bool = False) -> Ints:
        """Numbers that sort as the value does, as dates, amounts or text; 0 for a blank.

        With `counting`, the digits in text count as numbers, so that S999 comes before S1000.
        Raises ExpressionError for a cell that is not the date or amount that most of its column are.
        """
        with reading_as(self.fields.parsed.locales):
            return self._order(parse_value(expression), expression, counting)

    def _order(self, value: ast.Phrase, expression: str, counting: bool) -> Ints:
        if isinstance(value, ast.Joined):
            return _text_order(self._phrase(value, expression), counting)
        if (kind := self.kind(value, expression)) is Kind.TEXT:
            cells = self.column(value, expression).only(self.filled(value, expression))
            return _text_order(cells.take(self.rows), counting)
        typed = self.typed(value, kind, expression)
        self.refuse_unread(typed, self.rows, value, kind, expression)
        numbers = typed.numbers.take(self.rows)
        ranks = to_numpy(pc.rank(pa.array(numbers), tiebreaker="dense")).astype(np.int64)
        return np.where(np.isnan(numbers), 0, ranks)

    def field_name(self, value: ast.Value) -> str:
        """Blank unless the value is a parsed field that no added name hides."""
        return value.name if isinstance(value, ast.Field) and self._supplied(value, "") is None else ""

    def kind(self, value: ast.Value, expression: str) -> Kind:
        name = self.field_name(value)
        if name and not _is_custom(name):
            return Kind.DATE if name in DATE_FIELDS else Kind.AMOUNT if name in NUMBERED_FIELDS else Kind.TEXT
        if cells := self._lasting(value, expression):
            return _kind_of_column(self.fields, cells)
        return kind_of(self.column(value, expression))

    def column(self, value: ast.Value, expression: str) -> Coded:
        """For every row of the batch, with any fillers (N/A). What was supplied is blank outside `rows`."""
        if isinstance(value, ast.Call):
            return applied(self.fields, value, self.column(value.value, expression))
        if supplied := self._supplied(value, expression):
            return _coded(*supplied).placed(self.rows, len(self.fields))
        return column_of(self.fields, value, expression, fillers=True)

    def standard(self, value: ast.Value, expression: str) -> Coded:
        """As `column`, with each country in one form."""
        column = self.column(value, expression)
        if self.field_name(value) != "Country":
            return column
        codes = country_codes(column.values)
        return column.recode(pc.if_else(pc.equal(codes, ""), column.values, codes))

    def comparable(self, value: ast.Value, expression: str) -> Coded:
        """For comparing rows with each other: a field's standard form, or anything else's letters and digits."""
        column = self.standard(value, expression)
        if self.field_name(value):
            return column
        return column.only(self.filled(value, expression)).recode(squeeze(column.values))

    def filled(self, value: ast.Value, expression: str) -> Mask:
        """For every row of the batch, whether it holds more than a filler."""
        if name := self.field_name(value):
            # A company fills the same rows in either form, and there is no need to tidy every name.
            return self.fields.compound("NormalisedCompany" if name == "Company" else name).filled
        if self._supplied(ast.source_of(value), expression):
            return without_blanks(self.column(value, expression)).filled
        return column_of(self.fields, value, expression).filled

    def typed(self, value: ast.Value, kind: Kind, expression: str) -> Typed:
        if (name := self.field_name(value)) in (("BirthDate",) if kind is Kind.DATE else NUMBERED_FIELDS):
            return _leading_numbers(self.fields.coded(name))
        if cells := self._lasting(value, expression):
            return _column_as(self.fields, cells, kind)
        return _read_by_list(self.fields, self.column(value, expression), kind)

    def refuse_unread(self, typed: Typed, rows: Ints, value: ast.Value, kind: Kind, expression: str) -> None:
        """Raises ExpressionError, naming the column, row and cell, if any of these rows could not be read."""
        if len(unread := rows[typed.unread.take(rows)]):
            batch, row, source = self.fields.batch, int(unread.min()), ast.source_of(value)
            owner = batch.list_of[row]
            name, position = (source.name, 0) if isinstance(source, ast.Field) else (source.heading, source.position)
            where = f"row {row - batch.starts[owner] + 1} of {batch.lists[owner].name}"
            like = " like the column's others" * bool(np.isfinite(typed.numbers).any())
            reason = f'{name} in {where} is "{typed.cells.at(row)[:60]}", which is not {kind.value}{like}'
            raise ExpressionError(expression, position, reason)

    def _phrase(self, phrase: ast.Phrase | str, expression: str) -> Coded:
        if isinstance(phrase, str):
            return Coded.of(strings([phrase])).take(np.zeros(len(self.rows), np.int32))
        if isinstance(phrase, ast.Joined):
            joined = join([self._phrase(part, expression) for part in phrase.parts], "")
            return applied(self.fields, phrase, joined) if phrase.function else joined
        if isinstance(phrase, ast.Call) and phrase.function != "MATCHCODE":
            return applied(self.fields, phrase, self._phrase(phrase.value, expression).compact())
        if not isinstance(phrase, ast.Call) and (supplied := self._supplied(phrase, expression)):
            return _coded(*supplied)
        return self.column(phrase, expression).take(self.rows)

    def _lasting(self, value: ast.Value, expression: str) -> Coded | None:
        """The cells of a plain field or list's column. The fields keep them, so their reading is worth keeping too."""
        if isinstance(value, ast.Call) or self._supplied(value, expression):
            return None
        return _as_typed(self.fields, value.name) if isinstance(value, ast.Field) else self.column(value, expression)

    def _supplied(self, source: ast.Field | ast.RawColumn, expression: str) -> tuple[Supplied, str] | None:
        """Where the caller's cells for it are. In backticks, a list's column comes before an added name."""
        if isinstance(source, ast.Field):
            name, places = source.name, [self._named]
        elif source.is_bare(expression):
            name, places = source.heading, [self._named, self._replaced]
        else:
            is_listed = find_heading(source.heading, self.fields.batch.headings) is not None
            name, places = source.heading, [self._replaced, {} if is_listed else self._named]
        return next(((place, found) for place in places if (found := find_heading(name, place)) is not None), None)


def check_names(fields: Fields, values: Iterable[ast.Value], expression: str, named: Iterable[str] = ()) -> None:
    """Raises ExpressionError for a value that is no field, no column and none of `named`."""
    known = [*named, *fields.batch.headings]
    for source in map(ast.source_of, values):
        is_known = isinstance(source, ast.Field) or find_heading(source.heading, known) is not None
        if not is_known and isinstance(source, ast.RawColumn) and cells_headed(fields, source.heading) is None:
            raise source.not_among(known, expression)


def _coded(supplied: Supplied, name: str) -> Coded:
    cells = supplied[name]
    if isinstance(cells, np.ndarray):
        return Coded(cells.astype(np.int32) + 1, strings(["", ast.FALSE, ast.TRUE]))
    return cells if isinstance(cells, Coded) else Coded.of(cells)


def _text_order(cells: Coded, counting: bool) -> Ints:
    cells = cells.compact()
    texts = fold(cells.values)
    if counting:  # every number is given the same length
        padded = pc.replace_substring_regex(texts, r"\d+", "0" * _MOST_DIGITS + r"\0")
        texts = pc.replace_substring_regex(padded, rf"0*(\d{{{_MOST_DIGITS},}})", r"\1")
    ranks = to_numpy(pc.rank(texts, tiebreaker="dense")).astype(np.int64)
    return (number_rows([cells.look_up(ranks)]) + 1) * cells.filled if len(cells) else cells.codes


def _is_custom(name: str) -> bool:
    return name.startswith("Custom")


@derived
def _as_typed(fields: Fields, name: str) -> Coded:
    """A custom field has lost its punctuation, and Updated its time of day, so their columns are read instead."""
    columns = []
    if name == "Updated":
        columns = fields.batch.cells(Role.UPDATED)[-1:]
    elif _is_custom(name):
        columns = fields.batch.cells(Role.CUSTOM)[int(name.removeprefix("Custom")) - 1 :]
    return Coded.of(columns[0]) if columns else fields.coded(name)


@derived
def _kind_of_column(fields: Fields, cells: Coded) -> Kind:
    return kind_of(cells)


@derived
def _column_as(fields: Fields, cells: Coded, kind: Kind) -> Typed:
    return _read_by_list(fields, cells, kind)


def _leading_numbers(cells: Coded) -> Typed:
    """For what the parser has read already. House 12A counts as 12, and flat B as none."""
    digits = pc.struct_field(pc.extract_regex(cells.values, r"^(?P<digits>\d{1,15})"), 0)
    return Typed(cells, cells.look_up(to_numpy(digits.cast(pa.float64()))), np.zeros(len(cells), bool))


def _read_by_list(fields: Fields, cells: Coded, kind: Kind) -> Typed:
    parts = [Coded(cells.codes[start:end], cells.values) for start, end in pairwise(fields.batch.starts)]
    readings = [read_as(part, kind, fields.parsed.locale) for part in parts]
    filled = [one for one, part in zip(readings, parts, strict=True) if part.filled.any()]
    orders = {one.month_first for one in filled if isinstance(one, Dates)}
    return Typed(
        cells,
        np.concatenate([one.numbers for one in readings]),
        np.concatenate([one.unread for one in readings]),
        orders.pop() if len(orders) == 1 else None,
        next((one.format for one in filled if isinstance(one, Amounts)), AmountFormat()),
    )

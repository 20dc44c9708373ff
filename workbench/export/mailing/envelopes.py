"""Each row's address as the lines of an envelope, whatever the layout of its list.

A row's pieces make a pattern of their kinds. `arrange` reads each distinct pattern once, and arrays do the rest.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, flags_at, offsets_of, spans, to_numpy
from workbench.core.coded import Coded, change_where, map_text, replaced_in_turn, strings
from workbench.core.columnar import end_to_end
from workbench.core.roles import Role
from workbench.core.workers import Workers
from workbench.export.mailing.arranging import Arrangement, Fault, Form, Piece, arrange
from workbench.export.mailing.kinds import Kind, countries_named, ends_as_street, regions_of
from workbench.export.mailing.lines import Lines
from workbench.export.mailing.pieces import FIRM_ROLES, Joint, Pieces, cut_cells
from workbench.export.mailing.repeats import repeats
from workbench.locales import Locale, locale_of_country, reading_as
from workbench.parsing.addresses.postcodes import printed_postcodes
from workbench.parsing.countries import country_name
from workbench.parsing.text.folding import plain_words, squeeze
from workbench.parsing.text.tokens import patterns
from workbench.parsing.text.words import address_words

# In the order in which an address is written.
ENVELOPE_ROLES = (
    *FIRM_ROLES, Role.FLAT, Role.BUILDING, Role.PREMISE, Role.STREET, Role.ADDRESS, Role.PO_BOX, Role.TOWN, Role.REGION,
    Role.POSTCODE, Role.COUNTRY,
)  # fmt: skip
Cells = Mapping[Role, Sequence[Coded]]

_JOINTS = list(Joint)
_FIRST_SOURCE = ord("0")
_LONGEST_COUNTRY_CODE = 3
_NAMES = (Kind.WORDS, Kind.VAGUE, Kind.TOWN, Kind.REGION, Kind.REGION_CODE, Kind.RUN_ON)


@dataclass(frozen=True)
class Envelopes:
    lines: Lines
    fault: Ints  # a `Fault` for each row
    has_postcode: Mask


@dataclass(frozen=True)
class _Values:
    """The pieces of the distinct cells of all the columns."""

    role: Ints  # a place in ENVELOPE_ROLES
    joint: Ints
    kind: Ints


def make_envelopes(cells: Cells, country: Coded, home: str, workers: Workers) -> Envelopes:
    """`country` has each row's ISO code. A row is laid out as its own country's post office asks."""
    locales = [locale_of_country(iso or home) for iso in country.values.to_pylist()]
    parts, orders = [], []
    for locale in dict.fromkeys(locales):
        rows = np.flatnonzero(country.look_up(np.array([one is locale for one in locales])))
        if len(rows) or not len(country):
            own = {role: [column.take(rows).compact() for column in columns] for role, columns in cells.items()}
            with reading_as([locale_of_country(home), locale]):
                parts.append(_in_locale(own, country.take(rows).compact(), home, locale, workers))
            orders.append(rows)
    if len(parts) == 1:
        return parts[0]
    order = np.argsort(np.concatenate(orders))
    return Envelopes(
        Lines.end_to_end([part.lines for part in parts]).take(order),
        np.concatenate([part.fault for part in parts]).take(order),
        np.concatenate([part.has_postcode for part in parts]).take(order),
    )


def _in_locale(cells: Cells, country: Coded, home: str, locale: Locale, workers: Workers) -> Envelopes:
    townless = ~np.logical_or.reduce([np.zeros(len(country), bool), *(one.filled for one in cells.get(Role.TOWN, ()))])
    abroad = country.map(lambda iso: country_name(iso) if iso != home else "")
    cells = _without_number_twice(cells, locale)
    columns = [(role, column) for role in ENVELOPE_ROLES for column in cells.get(role, ())] + [(Role.COUNTRY, abroad)]

    def cut(source: tuple[Role, Coded]) -> Pieces:
        role, column = source
        in_townless_rows = flags_at(column.codes.compress(townless), len(column.values))
        return cut_cells(column.values, role, locale, in_townless_rows, country.values)

    pieces = workers.map(cut, columns, size=lambda source: len(source[1].values))
    text = pa.concat_arrays([strings([""]), *(one.text for one in pieces)])
    roles = [
        np.full(len(one.text), ENVELOPE_ROLES.index(role), np.uint8)
        for (role, _), one in zip(columns, pieces, strict=True)
    ]
    blank = _Values(*(np.full(1, code, np.uint8) for code in (0, ord(Joint.CELL), ord(Kind.LEFT_OUT))))
    values = end_to_end([blank, *(_Values(role, one.joint, one.kind) for role, one in zip(roles, pieces, strict=True))])
    _mark_known_towns(values, text)
    counts, held = _pieces_of_rows([column for _, column in columns], pieces)
    row, typed = np.repeat(np.arange(len(counts), dtype=np.int32), counts), Coded(held, text)
    kind = values.kind.take(held)
    _mark_countries(kind, typed, values, row, country, home, is_added=held >= len(text) - len(pieces[-1].text))
    may_repeat = (Kind.NUMBER, Kind.LEFT_OUT, *([Kind.REGION] * locale.address.states))  # New York, New York
    is_firm, is_placed = (_in_columns(values, roles).take(held) for roles in (FIRM_ROLES, (Role.TOWN, Role.POSTCODE)))
    kind[repeats(typed, row, ~_are(kind, may_repeat), is_firm, is_placed)] = ord(Kind.LEFT_OUT)

    joint = np.zeros(256, np.uint8)
    joint[[ord(one) for one in _JOINTS]] = np.arange(len(_JOINTS))
    source = (_FIRST_SOURCE + values.role * len(_JOINTS) + joint.take(values.joint)).astype(np.uint8).take(held)
    offsets = offsets_of(counts)
    pattern = patterns(offsets * 2, np.stack([source, kind], axis=1).ravel())
    arranged = [arrange(_read(one), locale) for one in pattern.values.to_pylist()]
    lines = _assembled(arranged, pattern.codes, offsets, typed, locale)
    fault = pattern.look_up(np.array([one.fault for one in arranged], np.int8))
    unplaced = np.flatnonzero(fault == Fault.NO_PLACE)
    streets = lines.text.take(lines.starts[unplaced] + lines.counts[unplaced] - lines.last[unplaced] - 1).text()
    fault[unplaced[~ends_as_street(streets)]] = Fault.NONE
    return Envelopes(lines, fault, pattern.look_up(np.array([one.has_postcode for one in arranged])))


def _without_number_twice(cells: Cells, locale: Locale) -> Cells:
    """Without a house number that its street's cell has too."""
    streets = [*cells.get(Role.STREET, ()), *cells.get(Role.ADDRESS, ())]
    if not cells.get(Role.PREMISE) or not streets:
        return cells
    number, street = cells[Role.PREMISE][0], reduce(Coded.otherwise, streets)
    place = r"^(?P<number>\d\S*?),? " if locale.envelope.door.startswith("{premise}") else r" (?P<number>\d\S*)$"
    found = pc.struct_field(pc.extract_regex(pc.utf8_upper(street.values), place), 0).fill_null("")
    repeated = to_numpy(pc.equal(found.take(street.codes), pc.utf8_upper(number.values).take(number.codes)))
    return {**cells, Role.PREMISE: [number.only(~repeated)]}


def _pieces_of_rows(columns: Sequence[Coded], pieces: Sequence[Pieces]) -> tuple[Ints, Ints]:
    """How many pieces each row has, and their places among all the columns' pieces, counting from 1."""
    sizes = [
        np.bincount(one.cell, minlength=len(column.values)).astype(np.int32)
        for column, one in zip(columns, pieces, strict=True)
    ]
    each = [size.take(column.codes) for size, column in zip(sizes, columns, strict=True)]
    counts = sum(each, np.zeros(len(columns[0]), np.int32))
    free, held, first = offsets_of(counts)[:-1], np.zeros(int(counts.sum()), np.int32), 1
    for column, size, count in zip(columns, sizes, each, strict=True):
        starts = (offsets_of(size) + first).astype(np.int32)
        for place in range(int(size.max())):
            rows = np.flatnonzero(count > place)
            held[free.take(rows) + place] = starts.take(column.codes.take(rows)) + place
        free, first = free + count, int(starts[-1])
    return counts, held


def _are(kind: Ints, kinds: Sequence[Kind]) -> Mask:
    return flags_at(np.array([ord(one) for one in kinds]), 256).take(kind)


def _in_columns(values: _Values, roles: Sequence[Role]) -> Mask:
    return np.array([role in roles for role in ENVELOPE_ROLES]).take(values.role)


def _mark_known_towns(values: _Values, text: pa.Array) -> None:
    """A name that ends a cell of a town column is a town in any other column."""
    names = np.flatnonzero(_are(values.kind, (Kind.WORDS, Kind.VAGUE)) & (values.role >= len(FIRM_ROLES)))
    ends_cell = np.roll(values.joint, -1).take(names) == ord(Joint.CELL)
    folded = pc.utf8_upper(text.take(names))
    towns = folded.filter((values.role.take(names) == ENVELOPE_ROLES.index(Role.TOWN)) & ends_cell)
    values.kind[names.compress(to_numpy(pc.is_in(folded, towns)))] = ord(Kind.TOWN)


def _mark_countries(
    kind: Ints, typed: Coded, values: _Values, row: Ints, country: Coded, home: str, is_added: Mask
) -> None:
    """Finds the row's own country among its pieces. The name that `is_added` stands where none was typed."""
    is_place = _are(values.kind, _NAMES) & (values.role >= len(FIRM_ROLES))
    places = np.flatnonzero(is_place.take(typed.codes) & ~is_added)
    names = typed.take(places).compact()
    names = names.recode(names.values)
    named = pc.index_in(countries_named(names.values, country.values), country.values).fill_null(0)
    own = names.look_up(to_numpy(named))
    own = (own > 0) & (own == country.codes.take(row.take(places)))
    is_code = pc.and_not(
        pc.less_equal(pc.utf8_length(squeeze(names.values)), _LONGEST_COUNTRY_CODE),
        pc.is_in(squeeze(names.values), strings(word for word in address_words("country") if len(word) > 2)),
    )
    # Outside the country's column, CA and DE are states.
    in_column = values.role.take(typed.codes.take(places)) == ENVELOPE_ROLES.index(Role.COUNTRY)
    own &= in_column | (kind.take(places) != ord(Kind.REGION_CODE))
    places, is_code = places[own], names.look_up(to_numpy(is_code))[own]
    printed = ~is_code & country.where(lambda iso: pc.not_equal(iso, home)).take(row.take(places))
    kind[places] = np.where(printed, ord(Kind.COUNTRY), ord(Kind.NEEDLESS_COUNTRY))
    has_name = flags_at(row.take(places[printed]), len(country))
    kind[is_added] = np.where(has_name.take(row[is_added]), ord(Kind.LEFT_OUT), ord(Kind.COUNTRY))


def _read(pattern: str) -> list[Piece]:
    return list(map(_piece, range(len(pattern)), pattern[::2], pattern[1::2]))


@cache
def _piece(place: int, source: str, kind: str) -> Piece:
    role, joint = divmod(ord(source) - _FIRST_SOURCE, len(_JOINTS))
    return Piece(place, ENVELOPE_ROLES[role], _JOINTS[joint], Kind(kind))


def _assembled(arranged: Sequence[Arrangement], pattern: Ints, offsets: Ints, typed: Coded, locale: Locale) -> Lines:
    """Each row's lines, by the arrangement of its pattern."""
    lines = [line for one in arranged for line in one.lines]
    parts = [part for line in lines for part in line]
    marks = list(dict.fromkeys(part for part in parts if isinstance(part, str)))
    place = np.array([marks.index(part) if isinstance(part, str) else part[0] for part in parts], np.int32)
    form = np.array([len(Form) if isinstance(part, str) else part[1] for part in parts], np.int8)
    line_sizes = np.array(list(map(len, lines)), np.int32)
    sizes = np.array([(len(one.lines), sum(map(len, one.lines)), one.last_lines) for one in arranged], np.int32).T
    counts, part_counts, last = (size.take(pattern) for size in sizes)

    chosen = spans(offsets_of(sizes[1]).take(pattern), part_counts)
    place, form = place.take(chosen), form.take(chosen)
    codes = typed.codes.take(np.repeat(offsets[:-1], part_counts) + place, mode="clip") if len(place) else place
    pool = [typed.values]
    for one in (*list(Form)[1:], len(Form)):
        at = np.flatnonzero(form == one)
        own = (
            Coded(place.take(at), strings(marks)) if one == len(Form) else Coded(codes.take(at), typed.values).compact()
        )
        codes[at] = own.codes + sum(map(len, pool))
        pool.append(own.values if one == len(Form) else _printed(own.values, Form(one), locale))
    printed = Coded(codes, pa.concat_arrays(pool))

    line_sizes = line_sizes.take(spans(offsets_of(sizes[0]).take(pattern), counts))
    starts, several = offsets_of(line_sizes)[:-1], np.flatnonzero(line_sizes > 1)
    runs = printed.take(spans(starts.take(several), line_sizes.take(several))).text()
    joined = pc.binary_join(pa.ListArray.from_arrays(offsets_of(line_sizes.take(several)).astype(np.int32), runs), "")
    codes = codes.take(starts)
    codes[several] = len(printed.values) + np.arange(len(several))
    return Lines(counts, Coded(codes, pa.concat_arrays([printed.values, joined])), last)


def _printed(pieces: pa.Array, form: Form, locale: Locale) -> pa.Array:
    if form is Form.POSTCODE:
        return _postcodes(pieces, locale)
    capitals = pc.utf8_upper(pc.replace_substring(pieces, "ß", "ß".upper()))
    if form is Form.CAPITALS:
        return capitals
    typed = capitals if "region" in locale.envelope.capitals else pieces
    if not locale.address.states:
        return typed
    regions = regions_of(locale)
    codes = map_text(pieces, lambda name: regions.get(plain_words(name), ""))
    is_code = pc.and_(pc.not_equal(codes, ""), pc.less_equal(pc.utf8_length(codes), locale.address.longest_state_code))
    return pc.if_else(is_code, codes, typed)


def _postcodes(typed: pa.Array, locale: Locale) -> pa.Array:
    """One that is not valid is printed as it was typed."""
    if not locale.postcode.valid:
        return pc.utf8_upper(typed)
    codes = printed_postcodes(Coded(np.arange(len(typed), dtype=np.int32), typed), locale)
    if rewrites := locale.envelope.postcode:
        fits = pc.match_substring_regex(codes, "|".join(pattern for pattern, _ in rewrites))
        codes = change_where(codes, fits, lambda some: replaced_in_turn(some, rewrites))
    return pc.if_else(pc.equal(codes, ""), pc.utf8_upper(typed), codes)

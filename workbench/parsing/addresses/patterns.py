"""Cuts the pattern of an address cell into pieces. See `tokens` for what a pattern is.

Token classes:
    n number (14, 14A, 11-15)    / slashed number (2/1)   z ZIP    o ordinal    l letter    m other code (B12)
    t street type    S "St"    y weak street type    r route    a street prefix    d direction    b building word
    B block word    f flat word    F floor word    g storey    x box    p box prefix    # "No"
    u outward and i inward half of a postcode    U whole postcode    e state code    k country    w word
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from workbench.parsing.text.tokens import Span


class Piece(IntEnum):
    """What a run of tokens is. The values are letters, since a row's pieces make a pattern in turn."""

    FLAT = ord("f")
    FLOOR = ord("g")
    BLOCK = ord("B")
    NUMBER = ord("n")
    STREET = ord("S")
    WAY = ord("s")  # may be a street or a district: Forest Hill
    BUILDING = ord("b")
    BOX = ord("x")
    POSTCODE = ord("p")
    TEXT = ord("w")
    TOWN = ord("T")
    REGION = ord("R")
    COUNTRY = ord("k")


@dataclass(frozen=True)
class LineOptions:
    premise_first: bool
    find_postcodes: bool
    postcode_digits: int  # the length of a postcode that looks like any other number; 0 if there is none


_CODE = "(?:[n/zmu](?:-[nl]|l(?![tySb]))?|[ld]n?)"
_MARKED = [
    (Piece.BOX, re.compile(r"(?:p+|ll)?x#?([nzmu])|p+([nz])(?=,|$)")),
    (Piece.FLOOR, re.compile(r"([go]g?Fg?)f?(?=n[wdS])")),  # First Floor Flat 14 High Street
    (Piece.FLAT, re.compile(rf"f+#?({_CODE})|(?<![wy])f+#?([wge])(?=$|[,n])|^([mul])(?=,n)|(?<=^n,)(m)(?=,)")),
    (Piece.FLOOR, re.compile(r"([go]g?Fg?)f?|F([nl])|(g+)f|(?<![^,tS])(g+)(?![^,])")),
    (Piece.BLOCK, re.compile(r"(?<![^,tSd])(B#?[nlmud])(?=$|[,nz/])")),
]
_NUMBER = re.compile(r"#?([n/z](?:-[nz])?(?:l(?=$|[wdyb]|S[wy]))?)-?")


def read_address_line(pattern: str, options: LineOptions) -> list[Span]:
    pattern, spans = _take_postcodes(pattern, options, alone=False)
    for kind, marked in _MARKED:
        for match in marked.finditer(pattern):
            spans.append((kind, *match.span(match.lastindex or 0)))
            pattern = _blank_out(pattern, *match.span())
    for run in _runs(pattern.replace("B", "b")):
        spans += _shift(_read_run(run.group(), options), run.start())
    return sorted(spans, key=lambda span: span[1])


def read_place(pattern: str, options: LineOptions) -> list[Span]:
    """A town, region or country column, where "Chester le Street" is no street."""
    pattern, spans = _take_postcodes(pattern, options, alone=True)
    for run in _runs(pattern):
        spans += _shift(_read_words(run.group()), run.start())
    return sorted(spans, key=lambda span: span[1])


def _take_postcodes(pattern: str, options: LineOptions, alone: bool) -> tuple[str, list[Span]]:
    if not options.find_postcodes:
        return pattern, []
    # A ZIP ends the cell, and is not the number of a box or flat. One that lost its zero still follows a state.
    numeric = r"|(?<![xf#p])z(?=,?k?$)|(?<=e)n(?=,?k?$)" if options.postcode_digits or alone else r"|(?<=e)z"
    found = list(re.finditer(r"U|[um]i" + numeric, pattern))[-1:]
    for match in found:
        pattern = _blank_out(pattern, *match.span())
    return pattern, [(Piece.POSTCODE, *match.span()) for match in found]


def _read_run(run: str, options: LineOptions) -> Iterator[Span]:
    """Tokens between commas, with flats, boxes and postcodes already gone."""
    numbers = [match for match in _NUMBER.finditer(run) if not run[: match.start()].endswith("r")]
    if not numbers:
        yield from _read_unnumbered(run)
        return
    first = numbers[0]
    before, after = run[: first.start()], run[first.end() :]
    if before and (not options.premise_first or (not after and _street_end(before) == len(before))):
        yield Piece.STREET, 0, len(before)
        yield Piece.NUMBER, *first.span(1)
        yield from _shift(_read_words(after), first.end())
    elif before and not after:
        yield Piece.BUILDING, 0, len(run)  # Block 4
    else:
        if before:
            yield Piece.FLAT if before in ("l", "m", "u") else Piece.BUILDING, 0, len(before)
        yield Piece.NUMBER, *first.span(1)
        yield from _shift(_read_numbered(after, options), first.end())


def _read_numbered(run: str, options: LineOptions) -> Iterator[Span]:
    """The pieces of what follows a house number."""
    run = re.sub("^(d?)n(?=[tS]|y$)", r"\1o", run)  # 100 West 5 Avenue
    if re.match(r"[^nz/tSr]*[nz/].*[tSy]", run):  # the first number was a flat's: 2 Ash Court 48 Orr Street
        yield from _read_run(run, options)
    elif end := _street_end(run):
        yield Piece.STREET, 0, end
        yield from _after_street(run, end)
    elif run:
        end = len(run) - (len(run) > 2 and run.endswith("e"))
        yield Piece.BUILDING if run[end - 1] == "b" and end > 1 else Piece.WAY, 0, end
        yield from _after_street(run, end)


def _read_unnumbered(run: str) -> Iterator[Span]:
    end = _street_end(run)
    house = re.match(r".+b(?=[^tSyb])", run[:end]) or re.match(r".+b(?=[^tSyb].*y$|w$)", run)
    if house and not re.fullmatch(r"d[tS]?", run[house.end() : end]):
        yield Piece.BUILDING, 0, house.end()
        yield from _shift(_read_unnumbered(run[house.end() :]), house.end())
    elif end and not run.endswith("b"):  # Church Lane Surgery is no street
        yield Piece.STREET, 0, end
        yield from _after_street(run, end)
    elif run.endswith(("b", "y")):
        yield Piece.BUILDING if run.endswith("b") else Piece.WAY, 0, len(run)
    else:
        yield from _read_words(run)


def _street_end(run: str) -> int:
    """Where a plainly marked street ends; 0 if there is none."""
    if run.startswith("a") and len(run) > 1:
        return len(run)
    # St is Saint before a name that runs on to a real type (Great St Johns Road), and after a direction.
    street = re.match(r".*?r[nzmu]d?|.+?(?:t|S(?!w+t)(?<!^dS))(?:d?t|d?S$|y$|yt)*(?:d(?=$|[nlm/]))?|dSd?$", run)
    return street.end() if street else 0


def _after_street(run: str, end: int) -> Iterator[Span]:
    if re.fullmatch(f"#?{_CODE}", run[end:]):
        yield Piece.FLAT, end, len(run)
    else:
        yield from _shift(_read_words(run[end:]), end)


def _read_words(run: str) -> Iterator[Span]:
    ending = re.search("(e?)(k?)$", run)
    assert ending
    for kind, (start, end) in [
        (Piece.TEXT, (0, ending.start())),
        (Piece.REGION, ending.span(1)),
        (Piece.COUNTRY, ending.span(2)),
    ]:
        if start < end:
            yield kind, start, end


def _runs(pattern: str) -> Iterator[re.Match[str]]:
    return re.finditer("[^,-](?:[^,]*[^,-])?", pattern)


def _blank_out(pattern: str, start: int, end: int) -> str:
    return pattern[:start] + "," * (end - start) + pattern[end:]


def _shift(spans: Iterator[Span], by: int) -> list[Span]:
    return [(kind, start + by, end + by) for kind, start, end in spans]

"""Cuts the pattern of an address cell into pieces. See `tokens` for what a pattern is.

Token classes:
    n number (14, 14A, 11-15)    / slashed number (2/1)    z ZIP    o ordinal    v "Mile"    C spelt number
    l letter    m other code (B12)    t street type    S "St"    y weak street type    a street prefix    d direction
    r route    R route or street type (Highway)    h box route    b building word    B block word    D weak unit word
    f flat word    F floor word    g storey    x box    p box prefix    # "No"    c landmark word    q care of
    u outward and i inward half of a postcode    U whole postcode    P postcode prefix    e state code    k country
    G box series    A "and"    H "#"    N placeholder    w word
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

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
    BOX_ROUTE = ord("h")
    LANDMARK = ord("c")  # a street that only says where the door is: between 5th and 6th
    POSTCODE = ord("p")
    TEXT = ord("w")
    CODED_TEXT = ord("m")  # with a number or a letter that nothing explains
    TOWN = ord("T")
    REGION = ord("R")
    COUNTRY = ord("k")


@dataclass(frozen=True)
class LineOptions:
    premise_first: bool
    find_postcodes: bool
    postcode_digits: int  # the length of a postcode that looks like any other number; 0 if there is none


_REMEMBERED_RUNS = 4096
_CODE = "(?:[n/zmu](?:[-A][nl]|l(?![tySb])|d(?=,|$))?|[ld](?:n|A[ld])?)"
# Classes that their neighbours decide, in turn: the class, where it changes, and what it becomes.
_SETTLED = [
    ("H", r"(?<=[xhrBD])H|(?<=[nzd]R)H", "#"),  # Box #4; 120 Highway #9
    ("H", r"H", "f"),
    (",", r"(?<=[tS]),(?=d(?:$|[,zfFBDog]))", "d"),  # K Street, NW
    ("i", r"(?<![um])i", "m"),  # 1FL
    ("U", r"U(?=[tS]|y$)", "o"),  # W13th Court
    ("h", r"h(?!#?n)", "w"),
    ("r", r"r(?!#?[nzmuld])", "w"),
    ("R", r"R(?=#?[nzmul])", "r"),
    ("R", r"R", "t"),
    ("C", r"(?<![^,])(?<![nz/],)C(?=[^,]+[tSyb]|y(?![^,])|$)", "n"),  # One Penn Plaza
]
# Each piece is its pattern's first group that matched, or else all of it.
_MARKED = [
    (Piece.BOX_ROUTE, re.compile(r"h#?n|(?<![^,])r#?n(?=,?p*x)")),
    (Piece.BOX, re.compile(r"G[px]*#?[nz]")),  # GPO Box 12 is not PO Box 12
    (Piece.BOX, re.compile(r"(?:p+|ll)?x+#?([nzmu](?:l(?=,|$))?|[ld](?=,|$))|p+([nz])(?=,|$)|p+x([we])(?=,|$)")),
    (Piece.FLOOR, re.compile(r"(?:[go]g?Fg?f?|g+f)(?=n[wdS]|n[yb][tS])")),  # First Floor Flat 14 High Street
    (Piece.FLAT, re.compile(rf"f+#?{_CODE}|(?<![wy])f+#?[wgeC](?=$|[,n])|^[mul](?=,n)|(?<=^n,)[mu](?=,)")),
    (Piece.FLOOR, re.compile(r"[go]g?Fg?f?|F[nlC]|g+f|(?<![^,tS])g+(?![^,])")),
    (Piece.BLOCK, re.compile(r"(?<![^,tSdy])(?:B#?d|[BD]#?[nlmuC])(?=$|[,nz/])")),
]
_NUMBER = re.compile(r"#?([n/z](?:[-A][nz]|-l)?(?:l(?=$|[wdyb]|S[wy]))?|^[mu]{1,2}(?=[wdor][^nz/]*[tSy]|r[nl]))-?")
# What is left of these is an ordinary word.
_UNMARKED = str.maketrans("BDCPG", "bwwww")
_AS_PLACE = str.maketrans(dict.fromkeys("tSyarRhdbBDfFgxpG#HPvcqA", "w"))
_LINE_IN_TOWN = re.compile(r"(?:^|,)(?:[n/z][^n/zU]*[tSyR]|[fH]#?[n/l]|[pG]+x)")
_LANDMARK = re.compile(r"[^c]*?[^cnzd][tSy]d*([cA].+?)(?=e?k?$)")
_PLACEHOLDER = re.compile(r"[^tSybn/zmu]*N[^tSybn/zmu]*|[Nnz]*N[Nnz]*")


def read_address_line(pattern: str, options: LineOptions) -> list[Span]:
    for unsettled, place, settled in _SETTLED:
        if unsettled in pattern:
            pattern = re.sub(place, settled, pattern)
    pattern, spans = _take_postcodes(pattern, options, alone=False)
    for kind, marked in _MARKED:
        for match in marked.finditer(pattern):
            spans.append((kind, *match.span(match.lastindex or 0)))
            pattern = blank_out(pattern, *match.span())
    for run in _runs(pattern.translate(_UNMARKED)):
        spans += _shift(_remembered_run(run.group(), options), run.start())
    return sorted(spans, key=lambda span: span[1])


def read_town(pattern: str, options: LineOptions) -> list[Span]:
    """A town column. It may hold the overflow of the lines, but "Chester le Street" has no number and is a town."""
    if _LINE_IN_TOWN.search(pattern):
        return read_address_line(pattern, options)
    if re.fullmatch(r"[^,nzmuiU]+[tS]", pattern):
        return [(Piece.STREET, 0, len(pattern))]
    return read_place(pattern.translate(_AS_PLACE), options)


def read_place(pattern: str, options: LineOptions) -> list[Span]:
    pattern, spans = _take_postcodes(pattern, options, alone=True)
    for run in _runs(pattern):
        spans += _shift(_read_words(run.group()), run.start())
    return sorted(spans, key=lambda span: span[1])


def _take_postcodes(pattern: str, options: LineOptions, alone: bool) -> tuple[str, list[Span]]:
    if not options.find_postcodes:
        return pattern, []
    # A ZIP ends the cell, and is not the number of a box or flat. One that lost its zero still follows a state.
    numeric = r"|(?<![xf#p])z(?=,?k?$)|(?<=e)n(?=,?k?$)" if options.postcode_digits or alone else r"|(?<=e)z"
    found = list(re.finditer(r"U|[um]i|Pn" + numeric, pattern))[-1:]
    for match in found:
        pattern = blank_out(pattern, *match.span())
    return pattern, [(Piece.POSTCODE, *match.span()) for match in found]


@lru_cache(maxsize=_REMEMBERED_RUNS)
def _remembered_run(run: str, options: LineOptions) -> tuple[Span, ...]:
    return tuple(_read_noted_run(run.replace("N", "w"), options))


def _read_noted_run(run: str, options: LineOptions) -> Iterator[Span]:
    """Tokens between commas, with flats, boxes and postcodes already gone."""
    if re.match(r"c.*[tSo]", run) and not re.match(r"c[n/z][^tS]", run):
        yield Piece.LANDMARK, 1, len(run)
    elif re.match(r"[cq].", run):  # Near Bath; c/o Rose Cottage
        yield from _shift(_read_noted_run(run[1:], options), 1)
    elif note := _LANDMARK.match(run):
        yield from _read_run(run[: note.start(1)], options)
        yield Piece.LANDMARK, note.start(1) + 1, note.end(1)
        yield from _shift(_read_words(run[note.end(1) :]), note.end(1))
    else:
        yield from _read_run(re.sub("[cq]|(?<![nz])A|A(?![nz])", "w", run), options)


def _read_run(run: str, options: LineOptions) -> Iterator[Span]:
    numbers = [match for match in _NUMBER.finditer(run) if not run[: match.start(1)].endswith(("r", "r#"))]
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
        yield Piece.CODED_TEXT, 0, len(run)  # Barn 4
    else:
        if before:
            yield Piece.FLAT if before in ("l", "m", "u") else Piece.BUILDING, 0, len(before)
        yield Piece.NUMBER, *first.span(1)
        yield from _shift(_read_numbered(after, options), first.end())


def _read_numbered(run: str, options: LineOptions) -> Iterator[Span]:
    """The pieces of what follows a house number."""
    run = re.sub("^(d?)n(?=[ve]?[tS]|y$)", r"\1o", run)  # 100 West 5 Avenue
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
    elif run == "l":
        yield Piece.FLAT, 0, 1
    else:
        yield from _read_words(run)


def _street_end(run: str) -> int:
    """Where a plainly marked street ends; 0 if there is none."""
    if run.startswith("a") and len(run) > 1:
        return len(run)
    # St is Saint before a name that runs on to a real type (Great St Johns Road), and after a direction.
    street = re.match(
        r".*?r#?(?:[nzmul]d?|d)|.+?(?:t|S(?!w+t)(?<!^dS))(?:d?t|d?S$|y$|yt)*(?:dd?(?=$|[nlm/]))?|dSd{0,2}$", run
    )
    return street.end() if street else 0


def _after_street(run: str, end: int) -> Iterator[Span]:
    if re.fullmatch(f"#?{_CODE}", run[end:]):
        yield Piece.FLAT, end, len(run)
    else:
        yield from _shift(_read_words(run[end:]), end)


def _read_words(run: str) -> Iterator[Span]:
    ending = re.search("(e?)(k?)$", run)
    assert ending
    text = Piece.CODED_TEXT if re.search("[n/zmuo]|l$", run[: ending.start()]) else Piece.TEXT
    for kind, (start, end) in [
        (text, (0, ending.start())),
        (Piece.REGION, ending.span(1)),
        (Piece.COUNTRY, ending.span(2)),
    ]:
        if start < end:
            yield kind, start, end


def _runs(pattern: str) -> Iterator[re.Match[str]]:
    """Tokens between commas, unless they only say that there is no address."""
    return (run for run in re.finditer("[^,-](?:[^,]*[^,-])?", pattern) if not _PLACEHOLDER.fullmatch(run.group()))


def blank_out(pattern: str, start: int, end: int, mark: str = ",") -> str:
    return pattern[:start] + mark * (end - start) + pattern[end:]


def _shift(spans: Iterable[Span], by: int) -> list[Span]:
    return [(kind, start + by, end + by) for kind, start, end in spans]

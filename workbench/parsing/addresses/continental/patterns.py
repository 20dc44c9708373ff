"""Cuts the pattern of a continental address cell into pieces. See `tokens` for what a pattern is.

Token classes:
    n number    y year    z number that may be a postcode    Z one that can be little else    E "bis"    o "ème"
    a leading street type    t trailing or joined one    p particle    m month    b building word    w word
    f flat word    F floor word    B block word    g storey or side    # "Nr"    0 "no number"    x box word
    l letter    K, M, H a letter that may be a street type, a flat word, "Nr"
    P postcode prefix    X "CEDEX"    e region code    k country    q care of    N placeholder

Once it is settled, D is a number in a street's name, G a floor word before its number, and _ a token that is read.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from workbench.core.roles import Role
from workbench.locales.addresses import Address
from workbench.parsing.addresses.patterns import Piece, blank_out
from workbench.parsing.text.tokens import Span


@dataclass(frozen=True)
class LineOptions:
    role: Role
    form: Address
    number_first: bool
    numbered: bool  # house numbers have a column of their own
    find_postcodes: bool


_READ = "_"
_DIGITS = "[nyzZ]"
# Classes that their neighbours decide, in turn: where one changes, and what it becomes.
_SETTLED_FIRST = [
    (rf"(?:(?<=[nl,])|^)M(?={_DIGITS})", "f"),  # 12 m 4
    (rf"(?<![lB])H(?={_DIGITS})", "#"),
    (r"(?<![^,nyzE-])K(?=[wpmtanl]*[wmt])", "a"),  # 12 r Pasteur
    (r"[KMH]", "l"),
    (rf"#(?!{_DIGITS}|l)", "p"),
    (rf"x(?!x*#?{_DIGITS})|P(?![-]?[zZ])|(?<![nyz])(?<![nyz][-/,])E|(?<!n)o", "w"),
    (r"k(?!,|$)|(?<=[ap])k|k(?=,[#n0])", "w"),  # Avenida Brasil
    (r"q", ","),
]
_SETTLED_WITHOUT_NUMBERS = [(r"(?<=[mtap])[yz]$|(?<=^a)n$", "D")]  # Plein 1944; Rua 7
_SETTLED_NEXT = [
    (r"n(?=[ol]?p*m)", "D"),  # ul. 3 Maja
    (r"[yz](?=-[yz][,#]*n)|(?<=[ta])y(?=[,#]*n)", "D"),  # Plein 1944 12
    (r"(?<=[mtap-])[yz](?=#?n(?![ol]?F)|,#?n(?![ol]?[Fgfl]))", "D"),  # but not Av. 9 de Julho 1952, 3 andar
    (r"[yzZ]", "n"),
    (r"(?<=[ap])[fFBg]|(?<=w)g|(?<![nflFg/-])g(?=[wpta])", "w"),  # Calle de la Torre 5
    (r"[fB](?![fB]*#?[nlgF])|(?<![ng])(?<!n[ol])F(?![ng])", "?"),
    (r"(?<=[nlgFo])\?(?![wpat])", "f"),  # 2. sal
    (r"\?(?=[wp])(?<![^,]\?)", "b"),  # Bâtiment Les Roses
    (r"\?", "w"),
    (r"(^[^nb]*[wtamp],?n(?=F[ng])|nl?(?=Fn(?![aE])))F", r"\1G"),  # Via Roma 12 piano 3
]
_PLACE_WORD = "[wpmtagfFBbleNoE]"
_POSTCODES = [
    re.compile(form)
    for form in (
        r"P-?([zZ])",
        r"(?<![xf#B])(Z)(?!a)",
        rf"[nz0][^zZ]*(?<![xf#Bm/])(z)(?={_PLACE_WORD})",
        r"[n0][^zZ]*[,wte](z)(?=,[wpk]|k?$)",
        r"(?:^|,)(z)(?=[wpg][^,atny]*(?:X?no?)?(?:,|$))",
    )
]
_TOWN = re.compile(rf"[,-]?((?:{_PLACE_WORD}|/(?=w))+?)(?:n[ol]?|l)?(?:Xn?)?(?:[,/-]*([ep]))?(?=[,-]|k?$)")
_ROUTING = re.compile(r"Xn?|0")
_BOX = re.compile(rf"(?:(?<![^,])ll)?x+#?({_DIGITS}(?:-?n)*)")
_BLOCK = r"B+#?(nl?|[lg])"
_FLOOR = r"(?:n[ol]?|g)F|[FG][ng]"
_MARKED_UNIT = re.compile(rf"{_BLOCK}|{_FLOOR}|f+#?(?:n(?:l(?![wpt]))?|l(?:n(?![aE]))?|g)")
_LETTER = r"(?:(?<=[nfFg])l|l(?![wpt]))"  # after a comma, one may begin a name: A Coruña
_UNITS = [
    (Piece.BLOCK, re.compile(_BLOCK)),
    (Piece.FLOOR, re.compile(rf"((?:{_FLOOR})(?:[,-]?(?:g|{_LETTER}))*)")),
    (Piece.FLAT, re.compile(rf"((?:f|(?<![^,_/-])#?(?:[ng]|{_LETTER}))(?:[,/-]*(?:[fngo#E]|{_LETTER}))*)")),
]
_WORD = "[wpmtablgeNDoE]"
_NAME = rf"(?:{_WORD}|[-/](?=[Dwl]))"
_NO_ADDRESS = re.compile(r"[^ntyzZ]*N[^ntyzZ]*")


def read_line(pattern: str, options: LineOptions) -> list[Span]:
    """The pieces in the order that rows expect, which has a house number before its street."""
    if _NO_ADDRESS.fullmatch(pattern):
        return []
    pattern, spans = _take_places(_settled(pattern, _SETTLED_FIRST), options)
    for box in _BOX.finditer(pattern):
        spans.append((Piece.BOX, *box.span(1)))
        pattern = blank_out(pattern, *box.span())
    if options.numbered and options.role is not Role.PREMISE:
        pattern = _settled(pattern, _SETTLED_WITHOUT_NUMBERS)
    pattern = _settled(_ROUTING.sub(lambda found: _READ * len(found[0]), pattern), _SETTLED_NEXT)
    door: list[Span] = []
    if house := _find_house(pattern, options):
        door = [(Piece.NUMBER, *house.span("number"))]
        if street := house["street"]:
            door += _named(street, house.start("street"), numbered=True)
        pattern = blank_out(pattern, *house.span(), _READ)
    for kind, unit in _UNITS:
        for found in unit.finditer(pattern):
            spans.append((kind, *found.span(1)))
            pattern = blank_out(pattern, *found.span(), _READ)
    for run in re.finditer(r"k|[^,_/k-]+", pattern):
        spans += _named(run[0], run.start(), numbered=False)
    spans.sort(key=lambda span: span[1])
    before = sum(span[1] < door[0][1] for span in spans) if door else 0
    return [*spans[:before], *door, *spans[before:]]


def read_town(pattern: str, options: LineOptions) -> list[Span]:
    """A column of towns, regions or countries. Lyon 3 and København K are districts of one town."""
    if options.role is Role.TOWN and re.search(rf"^a.*n.*[zZ]|[tx]#?n.*[zZ]|^nE?a|^x+{_DIGITS}", pattern):
        return read_line(pattern, options)
    spans: list[Span] = []
    if options.find_postcodes and (postcode := re.search("P?([zZ])", pattern)):
        spans.append((Piece.POSTCODE, *postcode.span(1)))
        pattern = blank_out(pattern, *postcode.span())
    pattern = re.sub("[KMH]", "l", re.sub("[#xPq0]", "w", pattern))
    if options.role is not Role.TOWN or _NO_ADDRESS.fullmatch(pattern):
        runs = re.finditer("[^,N]+", pattern)
        return spans + [(Piece.COUNTRY if run[0] == "k" else Piece.TEXT, *run.span()) for run in runs]
    for town in _TOWN.finditer(pattern.replace("k", "w") if set(pattern) <= set("k,") else pattern):
        spans += _town_pieces(town, Piece.TEXT)
    return spans


def _settled(pattern: str, rules: list[tuple[str, str]]) -> str:
    for place, settled in rules:
        pattern = re.sub(place, settled, pattern)
    return pattern


def _take_places(pattern: str, options: LineOptions) -> tuple[str, list[Span]]:
    """The postcode, with the town and region that follow it."""
    if not options.find_postcodes or options.role is Role.PREMISE:
        return pattern, []
    boxed = _BOX.sub(lambda box: "n" * len(box[0]), pattern)
    found = next(filter(None, (form.search(boxed) for form in _POSTCODES)), None) or re.fullmatch("(z)", pattern)
    if not found:
        return pattern, []
    spans: list[Span] = [(Piece.POSTCODE, *found.span(1))]
    start, end = found.span(1)
    if town := _TOWN.match(pattern, end):
        spans += _town_pieces(town, Piece.TOWN)
        end = town.end()
    return blank_out(pattern, start, end).replace("P", ","), spans


def _town_pieces(town: re.Match[str], kind: Piece) -> list[Span]:
    return [(kind, *town.span(1)), *([(Piece.REGION, *town.span(2))] if town[2] else [])]


def _find_house(pattern: str, options: LineOptions) -> re.Match[str] | None:
    """The house number, and the street if it is beside it."""
    unmarked = _MARKED_UNIT.sub(lambda unit: "," * len(unit[0]), pattern)
    # What follows a slash or a hyphen is a flat in some countries, and more of the number in others.
    joints = "-" * (not options.form.hyphen_is_slash) + "/" * (not options.form.slash)
    one = r"n(?:[-/]?l(?![t])|[-/,]?E)?"
    number = rf"#?(?P<number>{one}(?:[{joints}]{one})*)" if joints else rf"#?(?P<number>{one})"
    run, gap = r"(?<![^,_/-])", "[,-]?"
    type_follows = [rf"(?:{run}|(?<=[wb])){number},?(?P<street>a[^,_]*[^,_/-])"]
    if re.match("[^n]*[at]", unmarked):
        type_follows = []
    name_follows = [rf"{run}{number},?(?P<street>l*[wpmtabD](?:[^,_]*[^,_/-])?)"]
    number_follows = [
        rf"{run}(?P<street>a[^,_#]*[^,_#/-]){gap}(?=#){number}",
        rf"{run}(?P<street>[al][pl]*n{_WORD}*){gap}(?<!n-){number}(?<!^ann)(?![og])",  # Rua 7, 120
        rf"{run}(?P<street>an){number}$",
        rf"{run}(?P<street>(?:n[ol]?)?{_NAME}*?[at]{_NAME}*){gap}{number}",
        rf"{run}(?P<street>(?:n[ol]?)?l*[wpmbD]{_NAME}*){gap}{number}",
    ]
    alone = [rf"^,*{number}(?![,/-]*[nlo]*[ngf]|l)(?P<street>)"]  # but a line such as "2. tv" is a flat
    if options.role is Role.PREMISE:
        forms = [rf"^,*{number}(?P<street>)", *type_follows, *number_follows]
    elif options.number_first:
        forms = type_follows + name_follows + number_follows + alone
    else:
        forms = type_follows + number_follows + name_follows + alone
    return next(filter(None, (re.search(form, unmarked) for form in forms)), None)


def _named(run: str, start: int, numbered: bool) -> Iterator[Span]:
    """A run of words: a building, a street, or the one and then the other."""
    end = start + len(run)
    if both := re.match(r"b[^a]+(?=a.)", run):
        yield Piece.BUILDING, start, start + both.end()
        yield Piece.STREET, start + both.end(), end
    elif run.startswith("b"):
        yield Piece.BUILDING, start, end
    elif re.search("^a.|t|.a$", run):
        yield Piece.STREET, start, end
    elif numbered:
        yield Piece.WAY, start, end
    elif run in ("k", "e"):
        yield Piece.COUNTRY if run == "k" else Piece.REGION, start, end
    else:
        yield Piece.CODED_TEXT if re.search("n|l$", run) else Piece.TEXT, start, end

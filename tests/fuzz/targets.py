"""Turns any bytes into lists and expressions that look enough like real ones to reach deep into the parsers."""

import re
from contextlib import suppress
from itertools import cycle

import pyarrow as pa

from workbench.core.errors import InputError
from workbench.core.fields import FIELDS
from workbench.core.matching import Level
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.engine import prepare_batch
from workbench.engine.batch import Batch
from workbench.engine.diagnostics.key_preview import preview_key
from workbench.engine.pipeline import run
from workbench.engine.prepare.conditions import rows_where
from workbench.parsing.mailing_list import MailingList
from workbench.settings.catalogue import catalogue
from workbench.settings.editing import from_plain
from workbench.settings.grammar import KEY_FUNCTIONS, SCORES, parse_condition
from workbench.settings.sources import Source

AWKWARD = [
    *",,,..&-/'\"()#+@:;\\%*?[]<=\n\t\0\xa0\u200f\u0301\ufeffßİǆ²½٣Ⅳ中😀ﬁ’–",
    "",
    "9" * 25,
    "x" * 300,
    "N/A",
    "0",
]
NAME_WORDS = """
Mr Mrs Ms Dr Rev Sir Lady Lord and AND or Jr Sr III Junior OBE MA Esq van der de la St Mc O' J K j. A.B. John Mary
Bill Lee Smith SMITH Smith-Jones The Family Occupier c/o FAO Deceased Estate of late nee M F מר גב' ד"ר דוד כהן בן ו
ושרה משפחת
"""
ADDRESS_WORDS = """
Flat Apt Unit Suite Floor Ground 1st 2nd 1 2 14 12a 11-15 3/1 1/2 007 No A B N North NW High Street St Rd Ave Court
House The Cottage Hill Route PO Box P.O. RR c/o Margate Kent London NY New York UK USA CT23 6RF CT236RF 02134
2134-1234 K1A 0B1 רחוב שד' הרצל דירה ת.ד. חיפה 3303112
"""
OTHER_WORDS = """
Ltd Co Inc t/a Apex I.B.M. 3M al@example.org www.example.org http:// +44 (0)20 555-0100 ext 31/02/1980 1980-06-09
19800609 29381 Jun 0000-00-00 99/99/9999
"""
RULES = {
    "E": ["K", "C"],
    "K": ["V", "[V]", "V + K", "[V] + K"],
    "C": ["V O V", "F O T", "S O N", "matches(F)", "empty(V)", "not C", "(C)", "C and C", "C or C", "V"],
    "V": ["F", "F", "T", "N", "S", "U(V)", "U(V, N)", "U(V, N, N)"],
    "F": [*FIELDS, "city", "`address 1`", "`none`", "`a``b`"],
    "T": ["'BATH'", "''", "'it''s'", '"ד"', "'12'", "'\\'"],
    "N": ["3", "1", "85", "0", "-1", "2.5", "9999", "9" * 400],
    "O": ["==", "!=", "<", ">=", "=", "<>"],
    "S": list(SCORES),
    "U": [*KEY_FUNCTIONS, "matches", "nothing"],
}
NAME_ROLES = [Role.FULL_NAME, Role.TITLE, Role.FORENAME, Role.MIDDLE, Role.SURNAME, Role.SUFFIX, Role.GENDER]
ADDRESS_ROLES = [Role.ADDRESS] * 4 + list(Role)[list(Role).index(Role.FLAT) : list(Role).index(Role.PHONE)]
_ANY_CHARACTER, _END_OF_CELL = 255, 200


def texts(data, words):
    """Most bytes pick a word, some end a text, and one says that the next two are a character."""
    choices, found, text, stream = [*words, *words, *AWKWARD], [], "", iter(data)
    for byte in stream:
        if byte == _ANY_CHARACTER:
            text += chr(next(stream, 0) << 8 | next(stream, 0)).encode(errors="replace").decode()
        elif byte >= _END_OF_CELL:
            found.append(text.rstrip(" ") if byte % 2 else text)
            text = ""
        else:
            # The place counts too, so that a byte can reach every one of the choices.
            choice = choices[(byte + len(found) * _END_OF_CELL) % len(choices)]
            text += choice + " " * (choice in words)
    return [*found, text]


def batch_of(roles, rows):
    names = [f"{role} {index}" for index, role in enumerate(roles)]
    table = pa.table([pa.array(column, pa.string()) for column in zip(*rows, strict=True)], names=names)
    return Batch([MailingList("fuzz", Source("fuzz"), table, dict(zip(names, roles, strict=True)))])


def list_from(data, roles, words):
    """The first bytes choose the columns and a few settings, and the rest fill the cells."""
    head = data[:10].ljust(10, b"\0")
    wanted = int.from_bytes(head[:4], "little")
    roles = [role for index, role in enumerate(roles) if wanted >> index & 1] or roles[:1]
    cells = texts(data[10:], words.split())
    cells += [""] * (-len(cells) % len(roles))
    rows = [cells[start : start + len(roles)] for start in range(0, len(cells), len(roles))]
    options = [
        (name, setting.choices or (not setting.default,))
        for name, setting in catalogue().items()
        if name.startswith(("names.", "addresses.", "companies.", "compare.", "text."))
        and (setting.choices or isinstance(setting.default, bool))
    ]
    chosen = {options[byte % len(options)][0]: options[byte % len(options)][1] for byte in head[4:8]}
    plain = {name: values[head[8] % len(values)] for name, values in chosen.items()}
    plain["nationality"] = catalogue()["nationality"].choices[head[8] % len(catalogue()["nationality"].choices)]
    if head[9] & 1:
        plain |= {"addresses.lines_to_scan": head[9] % 3, "addresses.street_line": head[9] // 2 % 4}
    return roles, rows, plain


def parse(roles, rows, plain):
    fields = prepare_batch(batch_of(roles, rows), from_plain(plain), Progress()).fields()
    assert {len(fields.text(name)) for name in FIELDS} == {len(rows)}


def dedupe(roles, rows, plain):
    """Each row comes twice, and once more with its neighbour's first cell, so that there are pairs to score."""
    rows = [*rows, *rows, *([other[0], *row[1:]] for row, other in zip(rows, cycle(rows[1:] or rows)))]
    batch = batch_of(roles, rows)
    for level in Level:
        with suppress(InputError):
            assert len(run(batch, from_plain(plain | {"levels": [level]}), Progress()).marks.status) == len(rows)


def evaluate(expression):
    batch = batch_of(
        [Role.FULL_NAME, Role.ADDRESS],
        [["Al Tull", "3 Weir Close, Bath"], ["A Tull", "3 Weir Close, Bath"], ["", "דוד"]],
    )
    for use in rows_where, preview_key:
        with suppress(InputError):
            use(batch, from_plain({}), expression, Progress())
    with suppress(InputError):
        parse_condition(expression, pairs=True)
        run(batch, from_plain({"rules.individual.post": [{"when": expression, "action": "delete"}]}), Progress())


def expression_from(data):
    """An expression grown by `RULES`, with a slip of the hand in one of four."""
    stream = iter(data[3:200])

    def grow(rule):
        return re.sub(r"\b[A-Z]\b", lambda name: grow(RULES[name[0]][next(stream, 0) % len(RULES[name[0]])]), rule)

    text = grow("E")
    slips, place, stray = data[:3].ljust(3, b"\1")
    if slips % 4 == 0:
        place %= len(text)
        text = text[:place] + [*AWKWARD, "`"][stray % (len(AWKWARD) + 1)] + text[place + slips // 4 % 2 :]
    return (text,)


# For each target: what makes its arguments from bytes, and what must not fail on them.
TARGETS = {
    "names": (lambda data: list_from(data, NAME_ROLES, NAME_WORDS), parse),
    "addresses": (lambda data: list_from(data, ADDRESS_ROLES, ADDRESS_WORDS), parse),
    "expressions": (expression_from, evaluate),
    "run": (lambda data: list_from(data, [*Role, Role.ADDRESS], NAME_WORDS + ADDRESS_WORDS + OTHER_WORDS), dedupe),
}

"""Whole lists and expressions, taken through the engine."""

from contextlib import suppress
from itertools import cycle

import pyarrow as pa

from tests.fuzz.making import Target, texts
from tests.fuzz.settings_targets import expression_from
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
from workbench.settings.grammar import parse_condition
from workbench.settings.sources import Source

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
NAME_ROLES = [Role.FULL_NAME, Role.TITLE, Role.FORENAME, Role.MIDDLE, Role.SURNAME, Role.SUFFIX, Role.GENDER]
ADDRESS_ROLES = [Role.ADDRESS] * 4 + list(Role)[list(Role).index(Role.FLAT) : list(Role).index(Role.PHONE)]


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


def whole_list(roles, words, check):
    return Target(lambda data: list_from(data, roles, words), check, 4000)


ENGINE_TARGETS = {
    "name_lists": whole_list(NAME_ROLES, NAME_WORDS, parse),
    "address_lists": whole_list(ADDRESS_ROLES, ADDRESS_WORDS, parse),
    "expressions": Target(expression_from, evaluate),
    "run": whole_list([*Role, Role.ADDRESS], NAME_WORDS + ADDRESS_WORDS + OTHER_WORDS, dedupe),
}

"""Guessing the role of each column of a list."""

import re
from collections import Counter
from collections.abc import Mapping

import pyarrow as pa

from workbench.core.roles import MAX_CUSTOM_COLUMNS, NAME_ROLES, REPEATABLE_ROLES, STREET_ROLES, Role
from workbench.parsing.heading_languages import reading_headings
from workbench.parsing.roles.blocks import DOOR_ROLES, PLACE_ROLES, blocks_of, label_columns, label_of
from workbench.parsing.roles.by_content import SampledCells, sample_of
from workbench.parsing.roles.by_heading import heading_words, is_foreign, of_a_second_person, read_heading
from workbench.parsing.roles.by_position import first_column_as_ref, guess_unheaded
from workbench.parsing.roles.claims import claims_of
from workbench.parsing.roles.flags import holds_remarks, stop_roles
from workbench.parsing.roles.rivals import settle
from workbench.parsing.roles.unknown import judge_unknown

_MOST_UNKNOWN_COLUMNS = 100
_UNLIMITED = REPEATABLE_ROLES - {Role.CUSTOM}
_NUMBERS_ROWS = re.compile(r"(?:id|ref|reference|no|num|number|code|key|#)\W*$", re.IGNORECASE)


def guess_roles(
    table: pa.Table, headings: tuple[str, ...], given: Mapping[str, Role], blocks: Mapping[str, int] | None = None
) -> dict[str, Role]:
    """A role for every column. Those in `given` stand, and displace any guess that they clash with.

    `blocks` are those that the user chose.
    """
    # The guesses do not depend on what is given, so that ignoring one column never brings another into play.
    with reading_headings(headings):
        guessed = _guessed(table, headings)
    return overruled(guessed, given, blocks or {}, {})


def _guessed(table: pa.Table, headings: tuple[str, ...]) -> dict[str, Role]:
    every = dict(zip(table.column_names, headings, strict=True))
    others = of_a_second_person(every)
    stops = {name: role for name, role in stop_roles(table, headings).items() if name not in others}
    samples = {name: sample_of(table[name]) for name in table.column_names}
    headed = {name: heading for name, heading in every.items() if name not in stops and name not in others}
    guessed = judge_unknown(headed, samples, _plain_roles(headed, samples)) | stops
    for name, heading in headed.items():
        if name not in guessed and holds_remarks(heading, table[name], samples[name]):
            guessed[name] = Role.NOTES
    return {name: guessed.get(name, Role.IGNORE) for name in samples}


def look_of(table: pa.Table) -> list[Role]:
    """The roles that a list with no header shows plainly. Saved layouts know their files by it."""
    samples = [sample_of(cells) for cells in table.columns[:_MOST_UNKNOWN_COLUMNS]]
    found = guess_unheaded(samples, range(len(samples)), {}, by_position=True)
    return [found.get(column, Role.IGNORE) for column in range(table.num_columns)]


def _plain_roles(headings: Mapping[str, str], samples: Mapping[str, SampledCells]) -> dict[str, Role]:
    """From the headings and, where those give no name or address, from the cells and the order of the columns."""
    names, cells = list(headings), [samples[name] for name in headings]
    settled = settle(claims_of(headings, samples))
    roles = {column: settled[name] for column, name in enumerate(names) if name in settled}
    for column, heading in enumerate(headings.values()):
        beside_street = roles.get(column + 1) is Role.STREET and Role.PREMISE not in roles.values()
        if beside_street and heading.casefold().strip(" .") in heading_words("bare_numbers"):
            roles[column] = Role.PREMISE
    if names and _NUMBERS_ROWS.search(headings[names[0]]) and 0 not in roles:
        roles |= first_column_as_ref(cells, [0], roles)
    roles |= _by_cells(list(headings.values()), cells, roles)
    return {names[column]: role for column, role in roles.items()}


def _by_cells(headings: list[str], samples: list[SampledCells], guessed: dict[int, Role]) -> dict[int, Role]:
    """Roles for columns of unknown heading. Beside familiar headings, they only supply what is missing."""
    columns = [
        column
        for column, heading in enumerate(headings)
        if column not in guessed and not read_heading(heading) and not is_foreign(heading)
    ]
    held = set(guessed.values())
    unfamiliar = len(guessed) < 2
    missing = {role for kind in (NAME_ROLES | {Role.COMPANY}, STREET_ROLES) if kind.isdisjoint(held) for role in kind}
    if Role.NAME_AND_ADDRESS in held:
        missing = set()
    missing = (missing - {Role.FORENAME}) | ({Role.POSTCODE} - held)  # many towns are forenames too
    found = guess_unheaded(samples, columns[:_MOST_UNKNOWN_COLUMNS], guessed, by_position=unfamiliar)
    return {
        column: role for column, role in found.items() if unfamiliar or role in missing or not headings[column].strip()
    }


def overruled(
    guessed: dict[str, Role], given: Mapping[str, Role], chosen: Mapping[str, int], saved: Mapping[str, int]
) -> dict[str, Role]:
    """The guesses, or a layout's roles and its `saved` blocks, under the roles and blocks that the user chose."""
    roles, times = guessed | dict(given), Counter(given.values())
    # To name one column for a role, outside any block or against a right guess, is to say "this one alone".
    alone = {
        role
        for name, role in given.items()
        if times[role] == 1
        and role not in REPEATABLE_ROLES
        and name not in chosen
        and (guessed[name] is role or not _is_named_for_its_block(name, roles))
    }
    roles = {name: role if name in given or role not in alone else Role.IGNORE for name, role in roles.items()}
    stranded = _left_without_a_street(roles, blocks_of(guessed, {**saved, **chosen}))
    roles |= {name: Role.IGNORE for name in stranded if name not in given and name not in chosen}
    blocks = blocks_of(roles, {**saved, **chosen})
    taken = Counter((role, blocks.get(name, 0)) for name, role in given.items())
    # A column that the user moved into a block comes before the one that was guessed there.
    for name, role in sorted(roles.items(), key=lambda column: column[0] not in chosen):
        if name not in given:
            place = role, blocks.get(name, 0)
            taken[place] += 1
            if taken[place] > (MAX_CUSTOM_COLUMNS if role is Role.CUSTOM else 1) and role not in _UNLIMITED:
                roles[name] = Role.IGNORE
    return roles


def _is_named_for_its_block(name: str, roles: Mapping[str, Role]) -> bool:
    with reading_headings(roles):
        label = label_columns(roles).get(name)
        return label is not None and bool(label.kind) and label.kind == label_of(name).kind


def _left_without_a_street(roles: Mapping[str, Role], blocks: Mapping[str, int]) -> list[str]:
    """The columns of the blocks whose streets the user has taken away, while another block keeps its own."""
    housed = {block for name, block in blocks.items() if roles[name] in DOOR_ROLES}
    return [name for name, block in blocks.items() if housed and block not in housed and roles[name] in PLACE_ROLES]

"""Guessing the role of each column of a list."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa

from workbench.core.roles import MAX_CUSTOM_COLUMNS, NAME_ROLES, REPEATABLE_ROLES, STREET_ROLES, Role
from workbench.parsing.roles.by_content import SampledCells
from workbench.parsing.roles.by_heading import Heading, address_kinds, heading_words, is_foreign, read_heading
from workbench.parsing.roles.by_position import first_column_as_ref, guess_unheaded
from workbench.parsing.roles.flags import stop_roles

_SAMPLE_ROWS = 200
_MOST_UNKNOWN_COLUMNS = 100
_PLACE_ROLES = STREET_ROLES | {Role.TOWN, Role.REGION, Role.POSTCODE, Role.DELIVERY_POINT, Role.COUNTRY}
_NUMBERS_ROWS = re.compile(r"(?:id|ref|reference|no|num|number|code|key|#)\W*$", re.IGNORECASE)


@dataclass(frozen=True)
class _Claim:
    """A column's bid for a role."""

    column: int
    heading: Heading
    sample: SampledCells

    @property
    def role(self) -> Role:
        return self.heading.role

    def recast(self, role: Role, rank: int = 99) -> "_Claim":
        return replace(self, heading=replace(self.heading, role=role, rank=rank))


def guess_roles(table: pa.Table, headings: tuple[str, ...], given: Mapping[str, Role]) -> dict[str, Role]:
    """A role for every column. Those in `given` stand, and displace any guess that they clash with."""
    names, given = table.column_names, stop_roles(table, headings) | dict(given)
    samples = _samples(table)
    read = [read_heading(heading) for heading in headings]
    claims = [_Claim(column, one, samples[column]) for column, one in enumerate(read) if one]
    claims = [checked for claim in claims if (checked := _checked(claim, claims))]
    # The guesses do not depend on what is given, so that ignoring one column never brings another into play.
    guessed = _settle(_one_address(claims))
    for column, heading in enumerate(headings):
        beside_street = guessed.get(column + 1) is Role.STREET and Role.PREMISE not in guessed.values()
        if beside_street and heading.casefold().strip(" .") in heading_words("bare_numbers"):
            guessed[column] = Role.PREMISE
    if headings and _NUMBERS_ROWS.search(headings[0]) and 0 not in guessed:
        guessed |= first_column_as_ref(samples, [0], guessed)
    guessed |= _by_cells(
        headings, samples, [column for column, one in enumerate(read) if not one and column not in guessed], guessed
    )

    displaced = set(given.values()) - REPEATABLE_ROLES
    customs_left = MAX_CUSTOM_COLUMNS - list(given.values()).count(Role.CUSTOM)
    roles = {}
    for column, name in enumerate(names):
        guess = guessed.get(column, Role.IGNORE)
        if name not in given and guess is Role.CUSTOM:
            customs_left -= 1
        stands = guess not in displaced and (guess is not Role.CUSTOM or customs_left >= 0)
        roles[name] = given.get(name, guess if stands else Role.IGNORE)
    return roles


def _by_cells(
    headings: tuple[str, ...], samples: list[SampledCells], unknown: list[int], guessed: dict[int, Role]
) -> dict[int, Role]:
    """Roles for columns of unknown heading. Beside familiar headings, they only supply a missing name or address."""
    # With no one else named, the "Owner Name" or "Parent Name" is who the row is about.
    nameless = NAME_ROLES.isdisjoint(guessed.values()) and Role.COMPANY not in guessed.values()
    columns = [
        column
        for column in unknown
        if not is_foreign(headings[column]) or (nameless and headings[column].lower().rstrip().endswith("name"))
    ]
    unfamiliar = len(guessed) < 2
    missing = {
        role
        for kind in (NAME_ROLES | {Role.COMPANY}, STREET_ROLES)
        if kind.isdisjoint(guessed.values())
        for role in kind
    }
    if not unfamiliar and not missing:
        columns = [column for column in columns if not headings[column].strip()]
    found = guess_unheaded(samples, columns[:_MOST_UNKNOWN_COLUMNS], guessed, by_position=unfamiliar)
    return {
        column: role for column, role in found.items() if unfamiliar or role in missing or not headings[column].strip()
    }


def _samples(table: pa.Table) -> list[SampledCells]:
    """Rows from all through the list, since a sorted one starts with its blanks."""
    rows = np.linspace(0, table.num_rows - 1, min(table.num_rows, _SAMPLE_ROWS)).round().astype(int).tolist()
    # Taking rows would first copy each column into one piece.
    return [SampledCells([column[row].as_py() for row in rows]) for column in table.columns]


def _checked(claim: _Claim, claims: list[_Claim]) -> _Claim | None:
    """The claim as the column's cells and its neighbours' headings would have it, if they allow it at all."""
    heading, sample = claim.heading, claim.sample
    others = {other.role for other in claims if other is not claim and not other.heading.loose}
    if heading.role in (Role.FULL_NAME, Role.COMPANY) and sample.share("code") > 0.9 and sample.share("phone") < 0.6:
        # "Supporter No" and "Account" number their rows.
        return _checked(claim.recast(Role.REF), claims) if sample.share("date") < 0.5 else None
    if heading.role is Role.FULL_NAME and heading.kind == "other":
        return None
    if heading.role is Role.FULL_NAME and heading.term in heading_words("bare_names"):
        claim = _bare_name(claim, others)
    elif heading.role in (Role.ADDRESS, Role.FULL_NAME) and sample.share("email") > 0.6:
        claim = claim.recast(Role.EMAIL)
    elif heading.role is Role.FULL_NAME and sample.share("phone") > 0.6:
        claim = claim.recast(Role.PHONE)
    elif heading.role is Role.FULL_NAME and sample.share("company") > max(0.4, 2 * sample.share("person")):
        claim = claim.recast(Role.COMPANY)
    elif heading.role is Role.TITLE and sample.share("title") < 0.3 and sample.values:
        if heading.term == "title" and sample.share("job") > 0.1:
            claim = claim.recast(Role.JOB_TITLE)
        elif heading.term == "salutation" or not sample.share("title"):
            return None
    elif (heading.role is Role.STREET and Role.PREMISE not in others and sample.share("numbered") > 0.3) or (
        heading.role is Role.EMAIL and heading.term == "mail" and sample.share("street") > 0.3
    ):
        claim = claim.recast(Role.ADDRESS)
    elif heading.role is Role.REF:
        return None if heading.loose or (len(sample.values) > 20 and sample.variety < 0.5) else claim
    elif heading.role in (Role.FLAT, Role.PREMISE, Role.BUILDING, Role.PO_BOX) and others.isdisjoint(_PLACE_ROLES):
        return None
    if heading.loose and not _borne_out(claim, claims):
        return None
    return claim if sample.allows(claim.role) else None


def _borne_out(claim: _Claim, claims: list[_Claim]) -> bool:
    """Whether to trust a heading that has unfamiliar words in it, such as "Venue Address 2"."""
    streets = [other for other in claims if other.role in STREET_ROLES]
    if (
        claim.role in _PLACE_ROLES
        and not all(other.heading.loose for other in streets)
        and any(other.heading.loose and other.sample.bears_out(other.role) for other in streets)
    ):
        return False  # It is part of a second address.
    lines = [other for other in streets if other.role is claim.role is Role.ADDRESS and other.heading.loose]
    if any(other.column < claim.column and other.sample.bears_out(Role.ADDRESS) for other in lines):
        return True
    return claim.sample.bears_out(claim.role)


def _bare_name(claim: _Claim, others: set[Role]) -> _Claim:
    """The claim of a column headed just "Name", recast as forenames, surnames or firms if its cells say so."""
    sample = claim.sample
    firms, people = sample.share("company"), sample.share("person")
    if Role.COMPANY not in others and firms > max(0.25 if people > 0.05 else 0.1, people):
        return claim.recast(Role.COMPANY)
    if sample.share("spaced") < 0.5 and (Role.SURNAME in others) != (Role.FORENAME in others):
        return claim.recast(Role.FORENAME if Role.SURNAME in others else Role.SURNAME)
    named_elsewhere = Role.FULL_NAME in others or {Role.FORENAME, Role.SURNAME} <= others
    if Role.COMPANY not in others and named_elsewhere and people < 0.1 and firms > people:
        return claim.recast(Role.COMPANY)
    return claim


def _one_address(claims: list[_Claim]) -> list[_Claim]:
    """The claims without those of any second address, so that two addresses are never mixed."""
    addresses: dict[tuple[str, int], list[_Claim]] = defaultdict(list)
    copies: dict[str, int] = defaultdict(int)
    places = [claim for claim in claims if claim.role in _PLACE_ROLES]
    for claim in places:
        kind = claim.heading.kind
        earlier = {one.role for one in addresses[kind, copies[kind]]}
        again = {one.role for one in places if one.column > claim.column and one.heading.kind == kind}
        if claim.role in STREET_ROLES and earlier & STREET_ROLES and earlier & again & {Role.TOWN, Role.POSTCODE}:
            copies[kind] += 1
        addresses[kind, copies[kind]].append(claim)

    def fill(address: list[_Claim]) -> float:
        streets = [claim.sample.fill + 1e-9 for claim in address if claim.role in STREET_ROLES]
        return max(streets) if streets else max((claim.sample.fill for claim in address), default=0) / 1e10

    fullest = max(map(fill, addresses.values()), default=0)
    usable = [key for key, address in addresses.items() if fill(address) >= 0.8 * fullest]
    if not usable:
        return claims
    best = min(usable, key=lambda key: (address_kinds().index(key[0]), key[1]))
    chosen = addresses[best]
    # In "Home Address, City, ZIP", the last two belong to the first.
    for (kind, _), address in addresses.items():
        if "" in (kind, best[0]) and kind != best[0]:
            held = {claim.role for claim in chosen}
            if not any(claim.role in STREET_ROLES for claim in address) and kind in ("", "mailing"):
                chosen = chosen + [claim for claim in address if claim.role not in held]
    return [claim for claim in claims if claim.role not in _PLACE_ROLES or claim in chosen]


def _standing(claim: _Claim, fullest: float) -> tuple[bool, bool, bool, int]:
    """Lower is better: a column in use, under a plain heading, well filled, and then the better heading."""
    return fullest > claim.sample.fill == 0, claim.heading.loose, claim.sample.fill < fullest / 2, claim.heading.rank


def _settle(claims: list[_Claim]) -> dict[int, Role]:
    """One column for each role that takes only one."""
    by_role: dict[Role, list[_Claim]] = defaultdict(list)
    for claim in claims:
        by_role[claim.role].append(claim)
    if len(by_role[Role.STREET]) > 1 or (
        by_role[Role.STREET] and len(by_role[Role.ADDRESS]) > 1 and not by_role[Role.PREMISE]
    ):
        by_role[Role.ADDRESS] += by_role.pop(Role.STREET)
    winners: dict[int, _Claim] = {}
    for role, rivals in by_role.items():
        if role in REPEATABLE_ROLES:
            plain = [claim for claim in rivals if not claim.heading.loose] or rivals
            winners |= {claim.column: claim.recast(role) for claim in plain}
        elif rivals:
            fullest = max(claim.sample.fill for claim in rivals)
            best = min(rivals, key=partial(_standing, fullest=fullest))
            winners[best.column] = best
    if by_role[Role.ADDRESS]:
        for claim in by_role[Role.TOWN]:
            if claim.column not in winners and claim.heading.term in heading_words("localities"):
                winners[claim.column] = claim.recast(Role.ADDRESS)
    held = {claim.role: claim for claim in winners.values()}
    if {Role.FULL_NAME, Role.FORENAME, Role.SURNAME} <= held.keys():
        whole, surnames = held[Role.FULL_NAME], held[Role.SURNAME]
        # Two spellings of one name would be read as one long name.
        del winners[whole.column]
        if whole.sample.fill > surnames.sample.fill + 0.02 and not whole.heading.loose:
            parts = (Role.FORENAME, Role.MIDDLE, Role.SURNAME)
            winners = {column: one for column, one in winners.items() if one.role not in parts} | {whole.column: whole}
    return {column: claim.role for column, claim in winners.items()}

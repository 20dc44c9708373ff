"""Settles the claims of several columns to one role, block by block."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from workbench.core.roles import CONTACT_ROLES, NAME_ROLES, REPEATABLE_ROLES, STREET_ROLES, Role
from workbench.parsing.heading_languages import words_of
from workbench.parsing.roles.blocks import (
    DOOR_ROLES,
    MOST_BLOCKS,
    NAME_PARTS,
    PLACE_ROLES,
    Label,
    label_columns,
    label_of,
)
from workbench.parsing.roles.by_heading import heading_words
from workbench.parsing.roles.claims import Claim
from workbench.parsing.text.words import cell_words

_NO_ONE = ("", "")


def settle(claims: list[Claim]) -> dict[str, Role]:
    """The columns that get a role. One that cannot repeat is held once in each block, and once outside them."""
    claims = _of_one_person(claims)
    labels = label_columns({claim.name: claim.role for claim in claims})
    groups: dict[Label | None, list[Claim]] = defaultdict(list)
    for claim in claims:
        if claim.name in labels or claim.role not in PLACE_ROLES:
            groups[labels.get(claim.name)].append(claim)
    shared = groups.pop(None, [])
    names = [claim for claim in claims if claim.role in NAME_PARTS or claim.role is Role.COMPANY]
    addresses = _own_addresses(groups)
    if any(claim.role in NAME_ROLES and claim.sample.values for group in addresses.values() for claim in group):
        # Beside a billing name, a bare "Name" is as likely that of the goods.
        shared = [claim for claim in shared if claim.role is not Role.FULL_NAME or claim.sample.share("person") > 0.2]
    roles = _winners(shared, None)
    for label, members in addresses.items():
        if not _is_a_copy(members, [other for other in addresses.values() if other is not members], names):
            roles |= _winners(_without_joined_lines(members, names), label)
    return roles


def _of_one_person(claims: list[Claim]) -> list[Claim]:
    """Without other people's details. A word or number ("Sponsor", "Person2") ties them to another name."""
    names = [claim for claim in claims if claim.role in NAME_ROLES and claim.sample.values]
    housed = {_owner(claim) for claim in claims if claim.role in DOOR_ROLES and claim.sample.values}

    def standing(claim: Claim) -> tuple[bool, ...]:
        owner, is_whole = _owner(claim), claim.role is Role.FULL_NAME
        return any(owner), owner not in housed, is_whole and claim.sample.variety < 0.5, claim.heading.loose, is_whole

    own = _owner(min(names, key=standing)) if names else _NO_ONE
    others = {_owner(claim) for claim in names if own != _NO_ONE or claim.heading.loose or _owner(claim)[1]}
    others -= {own, _NO_ONE}
    personal = NAME_PARTS | CONTACT_ROLES | {Role.GENDER, Role.BIRTH_DATE, Role.BIRTH_YEAR, Role.AGE}
    claims = [claim for claim in claims if claim.role not in personal or _owner(claim) not in others]
    return _at_their_own_address(claims, own[0])


def _at_their_own_address(claims: list[Claim], own: str) -> list[Claim]:
    """Without the "Provider Address" that is beside the patient's. If no name says whose the row is, the first is."""
    housed = [_owner(claim)[0] for claim in claims if claim.role in DOOR_ROLES and claim.sample.values]
    people = [owner for owner in housed if owner in heading_words("people")]
    others = set(people) - {own if own and own in housed else next(iter(people), "")}
    return [claim for claim in claims if claim.role not in PLACE_ROLES or _owner(claim)[0] not in others]


def _owner(claim: Claim) -> tuple[str, str]:
    """The word and the number by which a heading says whose column it is."""
    person = next((word for word in words_of(claim.name) if word in heading_words("people")), "")
    numbered = re.match(r"\D+\d+(?=[\W_]*[^\W\d_])", claim.name)
    return claim.heading.stem or person, numbered[0] if numbered else ""


def _own_addresses(groups: dict[Label | None, list[Claim]]) -> dict[Label, list[Claim]]:
    """Beside a plainly headed address, one under unknown words ("Venue Address") may be anyone's."""
    labels = [label for label in groups if label is not None]
    filled = [one for one in labels if any(c.role in DOOR_ROLES and c.sample.values for c in groups[one])] or labels
    stem = min((label.stem for label in filled), key=bool, default="")
    return {label: groups[label] for label in [one for one in labels if one.stem in (stem, "")][:MOST_BLOCKS]}


def _is_a_copy(members: list[Claim], addresses: list[list[Claim]], names: list[Claim]) -> bool:
    """Whether an address in one cell only joins up the columns of another."""
    return len(members) == 1 and any(len(other) > 2 and _joins_up(members[0], [*other, *names]) for other in addresses)


def _without_joined_lines(members: list[Claim], names: list[Claim]) -> list[Claim]:
    """Without a column that only joins up the others, as a shop's Street does its Address1 and Address2.

    A second street under unknown words goes too.
    """
    lines = [claim for claim in members if claim.role is Role.ADDRESS and claim.sample.share("street") > 0.3]
    if any(not line.heading.loose for line in lines):
        members = [claim for claim in members if claim not in lines or not claim.heading.loose]
    for line in sorted(
        (line for line in lines if line in members), key=lambda claim: -sum(map(len, claim.sample.words))
    ):
        others = [claim for claim in members if claim is not line]
        if _joins_up(line, [*others, *names]):
            members = others
    return members


def _joins_up(claim: Claim, others: Iterable[Claim]) -> bool:
    return claim.sample.repeats([other.sample for other in others], least=0.85) > 0.95


def _standing(claim: Claim, fullest: float, label: Label | None) -> tuple[bool, bool, bool, bool, int]:
    """Lower is better: a column named for its block, in use, plainly headed, well filled, then the better heading."""
    own = label_of(claim.name)
    stray = label is not None and (own.kind, own.stem) != (label.kind, label.stem)
    fill = claim.sample.fill
    return stray, fullest > fill == 0, claim.heading.loose, fill < fullest / 2, claim.heading.rank


def _winners(claims: list[Claim], label: Label | None) -> dict[str, Role]:
    by_role: dict[Role, list[Claim]] = defaultdict(list)
    for claim in claims:
        by_role[claim.role].append(claim)
    if len(by_role[Role.STREET]) > 1 or (
        by_role[Role.STREET] and len(by_role[Role.ADDRESS]) > 1 and not by_role[Role.PREMISE]
    ):
        by_role[Role.ADDRESS] += by_role.pop(Role.STREET)
    roles: dict[str, Role] = {}
    held: dict[Role, Claim] = {}
    for role, rivals in by_role.items():
        if role in REPEATABLE_ROLES:
            roles |= {claim.name: role for claim in rivals}
        elif rivals:
            fullest = max(claim.sample.fill for claim in rivals)
            held[role] = min(rivals, key=partial(_standing, fullest=fullest, label=label))
            roles[held[role].name] = role
    has_lines = by_role[Role.ADDRESS] or by_role[Role.STREET]
    for claim in claims:
        if claim.name in roles or label is None or label_of(claim.name).kind != label.kind:
            continue
        if claim.role is Role.TOWN and has_lines and claim.heading.term in heading_words("localities"):
            roles[claim.name] = Role.ADDRESS
        elif claim.role in STREET_ROLES and claim.sample.values and not claim.heading.loose:
            roles[claim.name] = Role.KEEP_APART  # a Room beside a Flat
    if NAME_ROLES.issubset(held):
        # The whole name is read only in rows that lack its parts, and for a Jr or Sr that they leave out.
        whole = held[Role.FULL_NAME]
        endings = {value.split()[-1].rstrip(".").lower() for value in whole.sample.values}
        adds_suffix = Role.SUFFIX not in held and not endings.isdisjoint(cell_words("suffixes"))
        if not adds_suffix and whole.sample.fill <= min(
            held[Role.FORENAME].sample.fill, held[Role.SURNAME].sample.fill
        ):
            del roles[whole.name]
    return roles

"""Which of a list's addresses each column belongs to, from the headings and roles alone."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from workbench.core.roles import NAME_ROLES, STREET_ROLES, Role
from workbench.parsing.heading_languages import reading_heading, reading_headings, words_of
from workbench.parsing.roles.by_heading import address_kinds, heading_words, kind_of, read_any_heading

MOST_BLOCKS = 9
NAME_PARTS = NAME_ROLES | {Role.TITLE, Role.MIDDLE, Role.SUFFIX}
WHO_ROLES = NAME_ROLES | {Role.COMPANY, Role.NAME_AND_ADDRESS}
DOOR_ROLES = STREET_ROLES | {Role.NAME_AND_ADDRESS}
PLACE_ROLES = DOOR_ROLES | {Role.TOWN, Role.REGION, Role.POSTCODE, Role.DELIVERY_POINT, Role.COUNTRY}
# Any other role is about the whole row.
BLOCK_ROLES = NAME_PARTS | PLACE_ROLES | {Role.COMPANY}

_AREA_ROLES = frozenset({Role.TOWN, Role.POSTCODE})
_FIRST_LINE_ROLES = (Role.ADDRESS, Role.STREET, Role.NAME_AND_ADDRESS)
# Only these may be someone else's address. A "Mailing Name" is just another spelling of the row's own.
_KINDS_WITH_NAMES = ("billing", "shipping")


class Label(NamedTuple):
    """What the headings of one address have in common."""

    kind: str = ""
    stem: str = ""
    number: str = ""  # the 2 of "Address 2 - City"
    repeat: int = 0  # how many whole addresses came before it under the same headings


def blocks_of(roles: Mapping[str, Role], chosen: Mapping[str, int]) -> dict[str, int]:
    """The block of each column that has one, from 1 for the best to mail. Empty for a list with one name and address.

    `chosen` overrules the headings, and its 0 is a column that serves every block.
    """
    with reading_headings(roles):
        labels = label_columns(roles)
    named = {label for name, label in labels.items() if roles[name] in NAME_ROLES}
    shares_name = any(role in NAME_ROLES and name not in labels for name, role in roles.items())
    order = sorted(
        dict.fromkeys(label for name, label in labels.items() if roles[name] in PLACE_ROLES),
        key=lambda label: (not shares_name and label not in named, address_kinds().index(label.kind), label.number),
    )
    shares_firm = any(role is Role.COMPANY and name not in labels for name, role in roles.items())
    own_firm = any(roles[name] is Role.COMPANY for name in labels)
    needed = len(order) > 1 or (named and shares_name) or (own_firm and shares_firm) or any(chosen.values())
    blocks = {name: min(order.index(label) + 1, MOST_BLOCKS) for name, label in labels.items() if needed} | dict(chosen)
    return {name: blocks[name] for name, role in roles.items() if blocks.get(name) and role in BLOCK_ROLES}


def label_columns(roles: Mapping[str, Role]) -> dict[str, Label]:
    """The address that each column belongs to. Left out are names that serve all, and parts of no whole address."""
    roles = {name: role for name, role in roles.items() if role in BLOCK_ROLES}
    own = _own_labels({name: role for name, role in roles.items() if role in PLACE_ROLES})
    members: dict[Label, list[str]] = defaultdict(list)
    for name, label in own.items():
        members[label].append(name)
    placed = [label for label, names in members.items() if _is_whole({roles[name] for name in names})]
    opened = {label for name, label in own.items() if _opens_address(name, roles[name])}
    if opened.difference(placed):
        # "Room" and "Postcode" are no address beside a "Home Address".
        placed = [label for label in placed if label.kind or label in opened]
    addresses = list(placed)
    for label in members:
        is_new = all(label.kind != other.kind or other.stem not in ("", label.stem) for other in addresses)
        if is_new and label in opened:
            addresses.append(label)
    if not addresses:
        addresses = sorted(members, key=lambda label: address_kinds().index(label.kind))[:1]

    labels: dict[str, Label] = {}
    latest = next((label for label in own.values() if label in addresses), Label())
    for name, label in own.items():
        alike = [one for one in (latest, *addresses) if one.kind == label.kind]
        if label in addresses:
            labels[name] = latest = label
        elif label.number and any(one.number for one in addresses):
            if numbered := [one for one in alike if one.number == label.number]:
                labels[name] = numbered[0]
        elif alike or label.kind in ("", address_kinds()[0]) or roles[name] is Role.FLAT or not placed:
            # In "Home Address, City, ZIP", the last two belong to the first.
            labels[name] = next(iter(alike), latest)
    for name, role in roles.items():
        alike = [one for one in addresses if one.kind == label_of(name).kind in _KINDS_WITH_NAMES]
        if alike and role not in PLACE_ROLES:
            labels[name] = alike[0]
    return labels


def label_of(name: str) -> Label:
    """What one heading says by itself."""
    with reading_heading(name):
        return _label_of(name)


def _label_of(name: str) -> Label:
    heading = read_any_heading(name)
    # The 2 of "Address 2 - City" numbers an address, and that of "Address 2 - Home" a line.
    numbers = re.finditer(r"\d+(?!st|nd|rd|\d)", bare := re.split(r"[(/]", name)[0])
    inner_numbers = [one[0] for one in numbers if not all(map(kind_of, words_of(bare[one.end() :])))]
    return Label(heading.kind if heading else kind_of(name), heading.stem if heading else "", " ".join(inner_numbers))


def _own_labels(roles: Mapping[str, Role]) -> dict[str, Label]:
    """Where a street follows a town or postcode that is to come again, a new address starts."""
    columns = [(name, role, label_of(name)) for name, role in roles.items()]
    labels, repeats = {}, defaultdict[Label, int](int)
    seen: dict[Label, set[Role]] = defaultdict(set)
    for place, (name, role, label) in enumerate(columns):
        if role in DOOR_ROLES and _is_whole(seen[label]):
            again = {later for _, later, same in columns[place:] if same == label}
            if seen[label] & again & _AREA_ROLES:
                repeats[label] += 1
                seen[label].clear()
        seen[label].add(role)
        labels[name] = label._replace(repeat=repeats[label])
    return labels


def _is_whole(roles: set[Role]) -> bool:
    return bool(roles & DOOR_ROLES and roles & _AREA_ROLES)


def _opens_address(name: str, role: Role) -> bool:
    """Whether a column can be an address by itself, as "Work Address" can and "Address 2" cannot."""
    numbered = re.search("[2-9]", name) and not label_of(name).kind
    further = numbered or not heading_words("further_lines").isdisjoint(words_of(name))
    return role in _FIRST_LINE_ROLES and not further and bool(read_any_heading(name) or kind_of(name))

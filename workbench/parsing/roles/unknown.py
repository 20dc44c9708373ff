"""Makes the columns that no heading explains safe: one whose cells say who or where must keep rows apart."""

import re
from collections.abc import Iterable, Mapping

from workbench.core.roles import CONTACT_ROLES, NAME_ROLES, REPEATABLE_ROLES, STREET_ROLES, Role
from workbench.parsing.roles.blocks import DOOR_ROLES, NAME_PARTS, PLACE_ROLES, WHO_ROLES
from workbench.parsing.roles.by_content import SampledCells
from workbench.parsing.roles.by_heading import is_foreign, read_heading

_AGE_ROLES = frozenset({Role.AGE, Role.BIRTH_YEAR, Role.BIRTH_DATE})
_MOST_COLUMNS = 200
# Staff, funds and sources come round again and again; the people and firms of a list hardly do.
_LEAST_VARIETY = 0.5


def judge_unknown(
    headings: Mapping[str, str], samples: Mapping[str, SampledCells], known: Mapping[str, Role]
) -> dict[str, Role]:
    """`known`, with roles for the other columns of `headings` where their cells call for one."""
    roles = dict(known)
    free = [name for name in headings if name not in roles and samples[name].values][:_MOST_COLUMNS]
    who = Role.FULL_NAME if _holding(NAME_ROLES, samples, roles) else Role.COMPANY
    unexplained = [name for name in free if _is_unexplained(headings[name], who)]
    roles |= _name_in_the_address(samples, roles)
    roles |= _street(samples, unexplained, roles)
    roles |= _house_number(samples, [name for name in unexplained if name not in roles], roles)
    roles |= _postcode(samples, [name for name in unexplained if name not in roles], roles)
    roles |= _other_half_of_the_name(samples, [name for name in unexplained if name not in roles], roles)
    roles |= _whoever_lives_there(headings, samples, [name for name in free if name not in roles], roles)
    for name in unexplained:
        if name not in roles and (role := _telling_role(samples[name], samples, roles)):
            roles[name] = role
    return roles


def _is_unexplained(heading: str, who: Role) -> bool:
    """False for a heading about something else, and for a known one that lost its role, unless that role is `who`."""
    read = read_heading(heading)
    if read is None:
        return not is_foreign(heading)
    return read.role is not Role.IGNORE if read.loose else read.role in (who, Role.FULL_NAME) and read.kind != "billing"


def _holding(
    wanted: frozenset[Role] | set[Role], samples: Mapping[str, SampledCells], roles: Mapping[str, Role]
) -> list[str]:
    """The filled columns that have one of these roles, in the list's order."""
    return [name for name, sample in samples.items() if roles.get(name) in wanted and sample.values]


def _name_in_the_address(samples: Mapping[str, SampledCells], roles: Mapping[str, Role]) -> dict[str, Role]:
    """A file of labels has the name on its first line, or the whole label in one cell."""
    lines = _holding({Role.ADDRESS}, samples, roles)
    if not lines or _holding(WHO_ROLES, samples, roles):
        return {}
    first = samples[lines[0]]
    if first.share("name_and_address") > 0.3:
        return {lines[0]: Role.NAME_AND_ADDRESS}
    is_name = len(lines) > 1 and first.share("person") > 0.5 > first.share("street_name")
    return {lines[0]: Role.FULL_NAME} if is_name else {}


def _street(samples: Mapping[str, SampledCells], free: list[str], roles: Mapping[str, Role]) -> dict[str, Role]:
    """Names of streets, where the list has none yet."""
    if any(samples[name].share("flat") < 0.6 for name in _holding(DOOR_ROLES - {Role.PREMISE}, samples, roles)):
        return {}
    return dict.fromkeys([name for name in free if samples[name].share("street_name") > 0.6][:1], Role.STREET)


def _house_number(samples: Mapping[str, SampledCells], free: list[str], roles: Mapping[str, Role]) -> dict[str, Role]:
    """Small numbers beside a street that has none of its own."""
    doors = _holding(STREET_ROLES, samples, roles)
    if Role.PREMISE in roles.values() or any(
        samples[n].share("any_digit") > 0.5
        for n in doors
        if roles[n] is not Role.FLAT and samples[n].share("flat") < 0.6
    ):
        return {}
    order = list(samples)
    beside = [name for name in free if any(abs(order.index(name) - order.index(door)) <= 2 for door in doors)]
    numbers = [name for name in beside if samples[name].share("house") > 0.6 > samples[name].share("flag")]
    return dict.fromkeys(sorted(numbers, key=lambda name: -samples[name].fill)[:1], Role.PREMISE)


def _postcode(samples: Mapping[str, SampledCells], free: list[str], roles: Mapping[str, Role]) -> dict[str, Role]:
    """What follows an address that has no postcode, if it is one or ends with one."""
    places, order = _holding(PLACE_ROLES, samples, roles), list(samples)
    for name in free if places and Role.POSTCODE not in roles.values() else ():
        sample = samples[name]
        if order[order.index(name) - 1] in places and order.index(name) > 0:
            if sample.share("last_line") > 0.6:
                return {name: Role.ADDRESS}
            if sample.share("possible_postcode") > 0.8 and sample.variety <= max(
                samples[one].variety for one in places
            ):
                return {name: Role.POSTCODE}
    return {}


def _other_half_of_the_name(
    samples: Mapping[str, SampledCells], free: list[str], roles: Mapping[str, Role]
) -> dict[str, Role]:
    """Forenames beside a column of surnames, or the reverse."""
    halves = _holding(NAME_ROLES, samples, roles)
    if len(halves) != 1 or samples[halves[0]].share("spaced") > 0.5:
        return {}
    order, half = list(samples), halves[0]
    words = [name for name in free if _may_name(samples[name]) and samples[name].share("spaced") < 0.5]
    forenames = [name for name in words if samples[name].share("forename") > 0.3]
    beside = [name for name in words if abs(order.index(name) - order.index(half)) == 1]
    if roles[half] is Role.FORENAME or (roles[half] is Role.FULL_NAME and samples[half].share("forename") > 0.5):
        return {half: Role.FORENAME, beside[-1]: Role.SURNAME} if beside else {}
    found = forenames or (beside if roles[half] is Role.SURNAME else [])
    return {half: Role.SURNAME, found[0]: Role.FORENAME} if found else {}


def _whoever_lives_there(
    headings: Mapping[str, str], samples: Mapping[str, SampledCells], free: list[str], roles: Mapping[str, Role]
) -> dict[str, Role]:
    """With no one named, everyone at a door would be one. The likeliest column is then taken for who is there."""
    named, doors = _holding(WHO_ROLES, samples, roles), _holding(DOOR_ROLES, samples, roles)
    if not doors or any(not is_foreign(headings[name]) and not samples[name].is_constant for name in named):
        return {}
    variety_of_doors = max(samples[name].variety for name in doors)

    def likelihood(name: str) -> float:
        sample, read = samples[name], read_heading(headings[name])
        if not _may_name(sample) or (read and not read.loose and read.role not in WHO_ROLES):
            return 0
        signs = sample.share("person") + sample.share("company") + sample.share("forename")
        called_a_name = read is not None and read.role in WHO_ROLES
        doubts = is_foreign(headings[name], "foreign") * 0.7 + is_foreign(headings[name], "strangers") * 0.3
        variety = min(sample.variety / variety_of_doors, 1) if len(set(sample.values)) > 1 else sample.variety / 2
        return (variety * (1 + signs) + called_a_name / 2 - doubts) * (1 + sample.fill) / 2

    if not (likely := [name for name in free if likelihood(name) > 0.3]):
        return {}
    best, order = max(likely, key=likelihood), list(samples)
    if named:
        # They may be only the seller or the salesman.
        return {} if is_foreign(headings[best]) else {best: Role.KEEP_APART}
    single = [name for name in likely if samples[name].share("spaced") < 0.5]
    beside = [name for name in single if abs(order.index(name) - order.index(best)) == 1]
    if best in single and beside:
        pair = sorted([best, beside[-1]], key=lambda name: (samples[name].share("forename") < 0.5, order.index(name)))
        return dict(zip(pair, (Role.FORENAME, Role.SURNAME), strict=True))
    people = max(
        samples[best].share("person") + samples[best].share("forename_second"), samples[best].share("forename") / 2
    )
    return {best: Role.FULL_NAME if people > max(0.2, samples[best].share("company")) else Role.COMPANY}


def _may_name(sample: SampledCells) -> bool:
    unlike = ("flag", "code", "date", "long", "at_sign", "domain", "street", "gender", "title", "country", "postcode")
    return sample.share("letters") > 0.7 and all(sample.share(kind) < 0.6 for kind in unlike)


def _telling_role(sample: SampledCells, samples: Mapping[str, SampledCells], roles: Mapping[str, Role]) -> Role | None:
    """The role that fits the cells, or `keep_apart` where that is taken. None if true duplicates may differ in them."""
    role = _fitting_role(sample)
    if role in CONTACT_ROLES:
        return role if sample.variety > _LEAST_VARIETY else None
    if role is None or (role in (Role.SUFFIX, *_AGE_ROLES) and NAME_ROLES.isdisjoint(roles.values())):
        return None
    if role in _AGE_ROLES and _holding(_AGE_ROLES, samples, roles):
        return None
    if role in WHO_ROLES or role is Role.FLAT:
        said = _holding(NAME_PARTS | PLACE_ROLES | {Role.COMPANY}, samples, roles)
        # A greeting or sort name spells the row's own name again, and differently in each copy.
        if sample.repeats([samples[name] for name in said], least=1 if role is Role.FLAT else 0.2) > 0.5:
            return None
    if role in WHO_ROLES and sample.variety <= _LEAST_VARIETY:
        return None
    taken = NAME_ROLES if role in NAME_ROLES else {role} - REPEATABLE_ROLES
    return role if taken.isdisjoint(roles.values()) and role is not Role.FORENAME else Role.KEEP_APART


def _fitting_role(sample: SampledCells) -> Role | None:
    """What the cells hold, if it is something that tells one person, firm or door from another."""
    if sample.share("suffix") > 0.7:
        return Role.SUFFIX
    if sample.share("flat") > 0.6:
        return Role.FLAT
    # Gifts and orders are recent; only births go back so far.
    if (
        sample.share("long_ago") > 0.3
        and sample.variety > 0.1
        and max(sample.share("year"), sample.share("date")) > 0.9
    ):
        return Role.BIRTH_YEAR if sample.share("year") > 0.9 else Role.BIRTH_DATE
    role = sample.evident_role()
    if role in (Role.FULL_NAME, Role.FORENAME, Role.COMPANY):
        signs = max(sample.share(kind) for kind in ("person", "forename", "company"))
        return (
            role
            if signs >= 0.5 and sample.share("long") < 0.2 and sample.share("spaced") + sample.share("forename") > 0.5
            else None
        )
    return role if role in CONTACT_ROLES and sample.share("date") < 0.5 else None


def may_tell_apart(heading: str, sample: SampledCells, used: Iterable[SampledCells]) -> bool:
    """False for what true duplicates differ in: ids, amounts, dates, flags, remarks, and the `used` columns respelt."""
    if is_foreign(heading, "codes"):
        return False
    read = read_heading(heading)
    if read and not read.loose and read.role not in (Role.FLAT, Role.PREMISE, Role.KEEP_APART, Role.AGE, *WHO_ROLES):
        return False
    numbers = sorted({int(value) for value in sample.values if re.fullmatch("[0-9]{1,9}", value)})
    counts_rows = len(numbers) == len(sample.values) > 2 and numbers[-1] - numbers[0] < len(numbers)
    is_id = (
        counts_rows
        or sample.share("digits") > 0.5
        or (sample.share("code") > 0.9 > sample.share("house") and sample.variety > 0.95)
    )
    ordinary = ("date", "amount", "flag", "long", "at_sign", "website")
    return not is_id and all(sample.share(kind) < 0.5 for kind in ordinary) and sample.repeats(list(used), 0.5) < 0.5

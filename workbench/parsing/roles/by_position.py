"""Roles for columns whose headings say nothing, from their cells and the order in which lists are laid out."""

from collections.abc import Mapping, Sequence

from workbench.core.roles import NAME_ROLES, Role
from workbench.parsing.roles.by_content import SampledCells

_AFTER_STREET = (Role.TOWN, Role.REGION, Role.POSTCODE)
_MOST_ADDRESS_LINES = 6


def guess_unheaded(
    samples: Sequence[SampledCells], columns: Sequence[int], known: Mapping[int, Role], by_position: bool
) -> dict[int, Role]:
    """Roles for some of `columns`. Without `by_position`, only what the cells leave in no doubt."""
    roles = dict(known)
    for column in columns:
        role = samples[column].evident_role()
        if role is None or role in roles.values() or samples[column].fill < 0.1:
            continue
        if role in NAME_ROLES and not NAME_ROLES.isdisjoint(roles.values()):
            continue
        roles[column] = role
    if by_position:
        free = [column for column in columns if column not in roles]
        for step in (first_column_as_ref, _street, _address, _name, _birth_date):
            roles |= step(samples, [column for column in free if column not in roles], roles)
    return {column: role for column, role in roles.items() if column not in known}


def _first(roles: Mapping[int, Role], *wanted: Role) -> int | None:
    return min((column for column, role in roles.items() if role in wanted), default=None)


def _is_wordy(sample: SampledCells) -> bool:
    return sample.share("words") > 0.7 and sample.share("flag") < 0.9


def first_column_as_ref(samples: Sequence[SampledCells], free: list[int], roles: Mapping[int, Role]) -> dict[int, Role]:
    if 0 not in free or Role.REF in roles.values():
        return {}
    first = samples[0]
    is_ref = first.fill == 1 and first.variety > 0.95 and first.share("code") > 0.95 and first.share("date") < 0.5
    return {0: Role.REF} if is_ref else {}


def _street(samples: Sequence[SampledCells], free: list[int], roles: Mapping[int, Role]) -> dict[int, Role]:
    """House numbers, with the street beside them."""
    for column in free if _first(roles, Role.ADDRESS, Role.STREET) is None else ():
        if (
            column + 1 in free
            and samples[column].share("house") > 0.6
            and samples[column + 1].share("street_name") > 0.5
        ):
            return {column: Role.PREMISE, column + 1: Role.STREET}
    return {}


def _address(samples: Sequence[SampledCells], free: list[int], roles: Mapping[int, Role]) -> dict[int, Role]:
    """The columns that follow the first address line are further lines, then the town, region and postcode."""
    found: dict[int, Role] = {}
    street = _first(roles, Role.ADDRESS, Role.STREET)
    if street is None:
        return found
    end = street + 1
    while end in free and end - street <= _MOST_ADDRESS_LINES and not _ends_address(samples[end]):
        end += 1
    lines = list(range(street + 1, end))
    for column in (end, end + 1):
        if column in free and Role.POSTCODE not in roles.values() and samples[column].share("possible_postcode") > 0.7:
            found[column] = Role.POSTCODE
            break
    closed = found.get(end, roles.get(end)) in _AFTER_STREET
    full = [column for column in lines if samples[column].fill > 0.8 and _is_wordy(samples[column])]
    if full and Role.TOWN not in roles.values():
        town = full[0] if not closed or roles.get(end) is not Role.REGION else full[-1]
        found[town] = Role.TOWN
        if closed and town + 1 < end and Role.REGION not in roles.values():
            found[end - 1] = Role.REGION
            if town + 2 < end:
                found |= {town: Role.ADDRESS, end - 2: Role.TOWN}
        lines = [column for column in lines if column < town]
    elif not closed:
        lines = []
    return dict.fromkeys(lines, Role.ADDRESS) | found


def _ends_address(sample: SampledCells) -> bool:
    return bool(sample.values) and (sample.share("letters") < 0.5 or sample.share("date") > 0.5)


def _name(samples: Sequence[SampledCells], free: list[int], roles: Mapping[int, Role]) -> dict[int, Role]:
    """A surname stands beside the forename; failing that, a name is what stands before the address."""
    wordy = [column for column in free if _is_wordy(samples[column])]
    held = set(roles.values())
    if Role.FULL_NAME in held or Role.SURNAME in held:
        return {}
    if (forename := _first(roles, Role.FORENAME)) is not None:
        after = forename + 1
        if (
            after + 1 in wordy
            and after in free
            and (samples[after].fill < 0.7 or samples[after].share("forename") > 0.3)
        ):
            return {after: Role.MIDDLE, after + 1: Role.SURNAME}
        return next(({column: Role.SURNAME} for column in (after, forename - 1) if column in wordy), {})
    start = _first(roles, Role.ADDRESS, Role.STREET, Role.POSTCODE, Role.EMAIL, Role.PHONE)
    before = [column for column in wordy if start is not None and column < start]
    single = [column for column in before if samples[column].share("spaced") < 0.5]
    if len(single) > 1 and single[1] == single[0] + 1:
        return {single[0]: Role.FORENAME, single[1]: Role.SURNAME}
    if single and Role.TITLE in held:
        return {single[0]: Role.SURNAME}
    return next(({column: Role.FULL_NAME} for column in before if column not in single), {})


def _birth_date(samples: Sequence[SampledCells], free: list[int], roles: Mapping[int, Role]) -> dict[int, Role]:
    """The first column with many dates before 1980, which in a list of people can only be births."""
    if Role.BIRTH_DATE in roles.values() or NAME_ROLES.isdisjoint(roles.values()):
        return {}
    old = [column for column in free if samples[column].share("date") > 0.8 and samples[column].share("long_ago") > 0.2]
    return dict.fromkeys(old[:1], Role.BIRTH_DATE)

"""Makes safe the columns that no heading explains: they supply what a name or address lacks, or keep rows apart."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from workbench.core.roles import CONTACT_ROLES, NAME_ROLES, STREET_ROLES, Role
from workbench.parsing.roles.blocks import DOOR_ROLES, NAME_PARTS, PLACE_ROLES, WHO_ROLES
from workbench.parsing.roles.by_content import SampledCells
from workbench.parsing.roles.by_heading import is_foreign, read_heading
from workbench.parsing.roles.telling import may_name, telling_role

_AGE_ROLES = frozenset({Role.AGE, Role.BIRTH_YEAR, Role.BIRTH_DATE})
_MOST_COLUMNS = 200
# Staff, funds and sources come round again and again; the people and firms of a list hardly do.
_LEAST_VARIETY = 0.5


@dataclass(frozen=True)
class _Columns:
    headings: Mapping[str, str]
    samples: Mapping[str, SampledCells]
    roles: dict[str, Role]  # so far

    def holding(self, wanted: Collection[Role]) -> list[str]:
        """The filled columns that have one of these roles, in the list's order."""
        return [name for name, sample in self.samples.items() if self.roles.get(name) in wanted and sample.values]

    def free(self) -> list[str]:
        return [name for name in self.headings if name not in self.roles and self.samples[name].values][:_MOST_COLUMNS]

    def unexplained(self) -> list[str]:
        """Without those headed as something else, or as a role that a better column took, unless it is the name."""
        who = (Role.FULL_NAME,) if self.holding(NAME_ROLES) else (Role.FULL_NAME, Role.COMPANY)

        def is_unexplained(heading: str) -> bool:
            if (read := read_heading(heading)) is None:
                return not is_foreign(heading)
            return read.role is not Role.IGNORE if read.loose else read.role in who and read.kind != "billing"

        return [name for name in self.free() if is_unexplained(self.headings[name])]

    def share(self, name: str, kind: str) -> float:
        return self.samples[name].share(kind)

    def steps_from(self, start: str, name: str) -> int:
        """How far to the right of `start` a column is."""
        order = list(self.samples)
        return order.index(name) - order.index(start)


def judge_unknown(
    headings: Mapping[str, str], samples: Mapping[str, SampledCells], known: Mapping[str, Role]
) -> dict[str, Role]:
    """`known`, with roles for the other columns of `headings` where their cells call for one."""
    columns = _Columns(headings, samples, dict(known))
    for step in _name_in_the_address, _street, _house_number, _postcode, _other_half_of_the_name, _whoever_lives_there:
        found = step(columns)
        for name, role in list(columns.roles.items()):
            if role in WHO_ROLES and role in found.values() and not samples[name].values:
                del columns.roles[name]
        columns.roles.update(found)
    columns.roles.update(_town(columns))
    for name in columns.unexplained():
        if telling := _further_role(columns, samples[name]):
            columns.roles[name] = telling
    return columns.roles


def _name_in_the_address(columns: _Columns) -> dict[str, Role]:
    """A file of labels has the name on its first line, or the whole label in one cell."""
    lines = columns.holding({Role.ADDRESS})
    if not lines or columns.holding(WHO_ROLES):
        return {}
    first = columns.samples[lines[0]]
    if first.share("name_and_address") > 0.3:
        return {lines[0]: Role.NAME_AND_ADDRESS}
    is_name = len(lines) > 1 and first.share("person") > 0.5 > first.share("street_name")
    return {lines[0]: Role.FULL_NAME} if is_name else {}


def _street(columns: _Columns) -> dict[str, Role]:
    """Names of streets, where the list has none yet."""
    if any(columns.share(name, "flat") < 0.6 for name in columns.holding(DOOR_ROLES - {Role.PREMISE})):
        return {}
    streets = [name for name in columns.unexplained() if columns.share(name, "street_name") > 0.6]
    return dict.fromkeys(streets[:1], Role.STREET)


def _house_number(columns: _Columns) -> dict[str, Role]:
    """Small numbers beside a street that has none of its own."""
    lines = [name for name in columns.holding(STREET_ROLES - {Role.FLAT}) if columns.share(name, "flat") < 0.6]
    if Role.PREMISE in columns.roles.values() or any(columns.share(name, "any_digit") > 0.5 for name in lines):
        return {}
    numbers = [
        name
        for name in columns.unexplained()
        if columns.share(name, "house") > 0.6 > columns.share(name, "flag")
        and any(abs(columns.steps_from(line, name)) <= 2 for line in lines)
    ]
    return dict.fromkeys(sorted(numbers, key=lambda name: -columns.samples[name].fill)[:1], Role.PREMISE)


def _postcode(columns: _Columns) -> dict[str, Role]:
    """What follows an address that has no postcode, if it is one or ends with one."""
    places = columns.holding(PLACE_ROLES)
    for name in columns.unexplained() if Role.POSTCODE not in columns.roles.values() else ():
        sample = columns.samples[name]
        if any(columns.steps_from(place, name) == 1 for place in places):
            if sample.share("last_line") > 0.6:
                return {name: Role.ADDRESS}
            is_id = all(sample.variety > columns.samples[place].variety for place in places)
            if sample.share("possible_postcode") > 0.8 and not is_id:
                return {name: Role.POSTCODE}
    return {}


def _town(columns: _Columns) -> dict[str, Role]:
    """Seeming forenames beside the postcode are towns, if they come round as often as the postcodes do."""
    doors, postcodes = columns.holding(DOOR_ROLES), columns.holding({Role.POSTCODE})
    if not (doors and postcodes) or Role.TOWN in columns.roles.values():
        return {}
    towns = [
        name
        for name in columns.unexplained()
        if abs(columns.steps_from(postcodes[0], name)) == 1
        and columns.steps_from(doors[-1], name) > 0
        and telling_role(columns.samples[name]) is Role.FORENAME
        and columns.samples[name].variety <= columns.samples[postcodes[0]].variety < 1
    ]
    return dict.fromkeys(towns[:1], Role.TOWN)


def _other_half_of_the_name(columns: _Columns) -> dict[str, Role]:
    """Forenames beside a column of surnames, or the reverse."""
    halves = columns.holding(NAME_ROLES)
    if len(halves) != 1 or columns.share(halves[0], "spaced") > 0.5:
        return {}
    half, role = halves[0], columns.roles[halves[0]]
    words = [
        one for one in columns.unexplained() if may_name(columns.samples[one]) and columns.share(one, "spaced") < 0.5
    ]
    beside = [name for name in words if abs(columns.steps_from(half, name)) == 1]
    if role is Role.FORENAME or (role is Role.FULL_NAME and columns.share(half, "forename") > 0.5):
        return {half: Role.FORENAME, beside[-1]: Role.SURNAME} if beside else {}
    forenames = [name for name in words if columns.share(name, "forename") > 0.3]
    found = forenames or (beside if role is Role.SURNAME else [])
    return {half: Role.SURNAME, found[0]: Role.FORENAME} if found else {}


def _whoever_lives_there(columns: _Columns) -> dict[str, Role]:
    """With no one named, everyone at a door would be one. The likeliest column is then taken for who is there."""
    named, doors = columns.holding(WHO_ROLES), columns.holding(DOOR_ROLES)
    if not doors or any(
        not is_foreign(columns.headings[one]) and not columns.samples[one].is_constant for one in named
    ):
        return {}
    variety = max(columns.samples[name].variety for name in doors)
    odds = {name: _odds_of_naming(columns.headings[name], columns.samples[name], variety) for name in columns.free()}
    if not (likely := [name for name in odds if odds[name] > 0.3]):
        return {}
    best = max(likely, key=odds.__getitem__)
    if named:
        # Those may be only the seller or the salesman.
        return {} if is_foreign(columns.headings[best]) else {best: Role.KEEP_APART}
    single = [name for name in likely if columns.share(name, "spaced") < 0.5]
    pair = [name for name in single if abs(columns.steps_from(best, name)) <= 1][-2:]
    if best in pair and len(pair) == 2:
        pair.sort(key=lambda name: columns.share(name, "forename") < 0.5)
        return {pair[0]: Role.FORENAME, pair[1]: Role.SURNAME}
    sample = columns.samples[best]
    people = max(sample.share("person") + sample.share("forename_second"), sample.share("forename") / 2)
    return {best: Role.FULL_NAME if people > max(0.2, sample.share("company")) else Role.COMPANY}


def _odds_of_naming(heading: str, sample: SampledCells, variety_of_doors: float) -> float:
    """About 1 for words that vary as the doors do. Known names raise it, and a heading about others lowers it."""
    read = read_heading(heading)
    called_a_name = read is not None and read.role in WHO_ROLES
    if not may_name(sample) or (read and not read.loose and not called_a_name):
        return 0
    variety = min(sample.variety / variety_of_doors, 1) if len(set(sample.values)) > 1 else sample.variety / 2
    signs = sample.share("person") + sample.share("company") + sample.share("forename")
    doubts = is_foreign(heading, "foreign") * 0.7 + is_foreign(heading, "strangers") * 0.3
    return (variety * (1 + signs) + called_a_name / 2 - doubts) * (1 + sample.fill) / 2


def _further_role(columns: _Columns, sample: SampledCells) -> Role | None:
    """The role that fits the cells, or `keep_apart` where that is taken. None if true duplicates may differ in them."""
    role, held = telling_role(sample), set(columns.roles.values())
    if role is None or (role in WHO_ROLES | CONTACT_ROLES and sample.variety <= _LEAST_VARIETY):
        return None
    if role in CONTACT_ROLES:
        return role
    if role in _AGE_ROLES | {Role.SUFFIX} and NAME_ROLES.isdisjoint(held):
        return None
    if role in _AGE_ROLES and columns.holding(_AGE_ROLES):
        return None
    if role in WHO_ROLES or role is Role.FLAT:
        said = [columns.samples[name] for name in columns.holding(NAME_PARTS | PLACE_ROLES | {Role.COMPANY})]
        # A greeting or sort name spells the row's own name again, and differently in each copy.
        if sample.repeats(said, least=1 if role is Role.FLAT else 0.2) > 0.5:
            return None
    is_taken = role is Role.FORENAME or not held.isdisjoint(NAME_ROLES if role in NAME_ROLES else {role})
    return Role.KEEP_APART if is_taken else role

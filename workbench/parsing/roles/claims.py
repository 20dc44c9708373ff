"""The roles that headings claim for their columns, checked against the cells and the neighbouring headings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from workbench.core.roles import CONTACT_ROLES, NAME_ROLES, STREET_ROLES, Role
from workbench.parsing.roles.blocks import DOOR_ROLES, NAME_PARTS, PLACE_ROLES, WHO_ROLES
from workbench.parsing.roles.by_content import SampledCells
from workbench.parsing.roles.by_heading import Heading, heading_words, is_foreign, read_any_heading

_PARTS_OF_A_DOOR = (Role.FLAT, Role.PREMISE, Role.BUILDING, Role.PO_BOX, Role.KEEP_APART)


@dataclass(frozen=True, eq=False)
class Claim:
    """A column's bid for a role."""

    name: str
    heading: Heading
    sample: SampledCells

    @property
    def role(self) -> Role:
        return self.heading.role

    def recast(self, role: Role, rank: int = 99) -> "Claim":
        return replace(self, heading=replace(self.heading, role=role, rank=rank))


def claims_of(headings: Mapping[str, str], samples: Mapping[str, SampledCells]) -> list[Claim]:
    """In the order of the columns. Several may be for one role."""
    read = {name: read_any_heading(heading) for name, heading in headings.items()}
    made = [Claim(name, one, samples[name]) for name, one in read.items() if one and one.role is not Role.IGNORE]
    own = _checked([claim for claim in made if not is_foreign(claim.heading.stem)])
    held = {claim.role for claim in own if claim.sample.values}
    people = {
        one.heading.stem for one in made if one.role in NAME_ROLES and not is_foreign(one.heading.stem, "foreign")
    }

    def fills_a_gap(claim: Claim) -> bool:
        """Where the row has no other, the "Parent Name" or "Service Address" is its own."""
        if claim.role in PLACE_ROLES:
            return held.isdisjoint(DOOR_ROLES)
        return claim.heading.stem in people and held.isdisjoint(WHO_ROLES)

    return _checked([claim for claim in made if not is_foreign(claim.heading.stem) or fills_a_gap(claim)])


def _checked(made: list[Claim]) -> list[Claim]:
    roles = [claim.role for claim in made]
    plain = [claim.role for claim in made if not claim.heading.loose and claim.sample.allows(claim.role)]
    others = {role: {one for one in set(plain) if one is not role or plain.count(one) > 1} for role in set(roles)}
    has_place = not (PLACE_ROLES - set(_PARTS_OF_A_DOOR)).isdisjoint(roles)
    allowed = [
        claim
        for one in made
        if (has_place or one.role not in _PARTS_OF_A_DOOR)
        and (claim := _as_cells_show(one, others[one.role]))
        and claim.sample.allows(claim.role)
    ]
    return _without_the_senders(_borne_out(allowed))


def _as_cells_show(claim: Claim, others: set[Role]) -> Claim | None:
    heading, sample, role = claim.heading, claim.sample, claim.role
    if role in (Role.FULL_NAME, Role.COMPANY) and sample.share("code") > 0.9 and sample.share("phone") < 0.6:
        # "Supporter No" and "Account" number their rows.
        return _as_cells_show(claim.recast(Role.REF), others) if sample.share("date") < 0.5 else None
    if role is Role.FULL_NAME:
        is_login = (
            sample.share("any_digit") > 0.5 > sample.share("spaced") + sample.share("email") + sample.share("phone")
        )
        return None if heading.kind == "other" or is_login else _as_name(claim, others)
    if role in (Role.ADDRESS, Role.PHONE) and sample.share("email") > 0.6:
        return claim.recast(Role.EMAIL)
    if heading.term in heading_words("second_titles") and Role.TITLE in others and sample.share("job") < 0.1:
        return claim.recast(Role.SUFFIX)
    if role is Role.TITLE and sample.share("title") < 0.3 and sample.values:
        if heading.term == "title" and sample.share("job") > 0.1:
            return claim.recast(Role.JOB_TITLE)
        return claim if heading.term != "salutation" and sample.share("title") else None
    if heading.term in heading_words("second_surnames") and "2" in claim.name:
        return claim.recast(Role.SUFFIX)
    if role is Role.ADDRESS:
        return _as_line(claim)
    if (
        role is Role.STREET
        and Role.PREMISE not in others
        and (sample.share("numbered") > 0.3 or sample.share("numbered_last") > 0.5 or claim.name[-1].isdigit())
    ):
        return claim.recast(Role.ADDRESS)
    if role in (Role.EMAIL, Role.REGION) and max(sample.share("street"), sample.share("flat")) > 0.3:
        return claim.recast(Role.ADDRESS)  # "Mail", or the ST1 that is a street
    if role is Role.REGION and heading.term == "st" and claim.name[-1].isdigit() and sample.share("region") < 0.3:
        return claim.recast(Role.ADDRESS)
    if role is Role.EMAIL and heading.term == "mail" and not sample.values:
        return None
    if role is Role.BUILDING and Role.PREMISE not in others and sample.share("house") > 0.8 and Role.STREET in others:
        return claim.recast(Role.PREMISE)
    if role is Role.SUFFIX and heading.loose and sample.share("number") > 0.9:
        return None
    if role is Role.REF:
        repeats = sample.is_constant or (len(sample.values) > 20 and sample.variety < 0.5)
        return None if heading.loose or repeats else claim
    if role is Role.BIRTH_DATE and sample.share("year") > 0.9:
        return claim.recast(Role.BIRTH_YEAR)
    if role is Role.BIRTH_YEAR and sample.share("date") > 0.6:
        return claim.recast(Role.BIRTH_DATE)
    return claim


def _as_line(claim: Claim) -> Claim:
    """A "Ship To" may hold a name, or a whole label. An "Address Number" holds house numbers."""
    sample = claim.sample
    if claim.heading.term in heading_words("parties"):
        if sample.share("name_and_address") > 0.5:
            return claim.recast(Role.NAME_AND_ADDRESS)
        if sample.share("person") + sample.share("company") > 0.5 > sample.share("street_name"):
            return claim.recast(Role.FULL_NAME if sample.share("person") > 0.2 else Role.COMPANY)
    if claim.heading.kind == "other" and sample.share("flat") > 0.6:
        return claim.recast(Role.FLAT)
    return claim.recast(Role.PREMISE) if sample.share("house") > 0.8 and not claim.name[-1].isdigit() else claim


def _as_name(claim: Claim, others: set[Role]) -> Claim:
    """A "Contact" may be an email, and a bare "Name" may hold forenames, surnames or firms."""
    sample = claim.sample
    firms, people = sample.share("company"), sample.share("person")
    for kind, role in ("email", Role.EMAIL), ("phone", Role.PHONE), ("name_and_address", Role.NAME_AND_ADDRESS):
        if sample.share(kind) > 0.6 and (role in CONTACT_ROLES or others.isdisjoint(STREET_ROLES)):
            return claim.recast(role)
    if claim.heading.term not in heading_words("bare_names"):
        return claim.recast(Role.COMPANY) if firms > max(0.4, 2 * people) else claim
    if Role.COMPANY not in others and firms > max(0.1, people, min(0.25, 2 * people)):
        return claim.recast(Role.COMPANY)
    if firms > max(0.25, 3 * people) and not claim.heading.loose and not claim.heading.kind:
        return claim.recast(Role.COMPANY, rank=-1)
    is_half = claim.heading.term in heading_words("half_names") or (
        sample.share("spaced") < 0.5 and not claim.heading.kind
    )
    if is_half and not claim.heading.loose and (Role.SURNAME in others) != (Role.FORENAME in others):
        return claim.recast(Role.FORENAME if Role.SURNAME in others else Role.SURNAME)
    if claim.heading.loose or claim.heading.kind:
        return claim
    named_elsewhere = Role.FULL_NAME in others or {Role.FORENAME, Role.SURNAME} <= others
    if Role.COMPANY not in others and named_elsewhere and people < 0.1 and firms > people:
        return claim.recast(Role.COMPANY)
    return claim


def _borne_out(claims: list[Claim]) -> list[Claim]:
    """A heading with unknown words needs its own cells' support, or that of a name or street with the same words."""
    sure = [claim for claim in claims if not claim.heading.loose or claim.sample.bears_out(claim.role)]
    vouching = {Role.FORENAME, Role.SURNAME, Role.FULL_NAME, Role.ADDRESS, Role.STREET, Role.POSTCODE}
    stems = {claim.heading.stem for claim in sure if claim.role in vouching}
    vouched = NAME_PARTS - {Role.FULL_NAME} | PLACE_ROLES | CONTACT_ROLES | {Role.COMPANY, Role.GENDER, Role.KEEP_APART}
    return [claim for claim in claims if claim in sure or (claim.heading.stem in stems and claim.role in vouched)]


def _without_the_senders(claims: list[Claim]) -> list[Claim]:
    """A shop's export has its own name, phone or email on every row, beside its customers'."""

    varying = {claim.role for claim in claims if not claim.sample.is_constant} & {*CONTACT_ROLES, Role.COMPANY}
    if any(claim.role in NAME_ROLES and claim.sample.values and not claim.sample.is_constant for claim in claims):
        varying.add(Role.FULL_NAME)
    doubtful = [one for one in claims if one.role in varying or (one.heading.loose and one.role in CONTACT_ROLES)]
    return [claim for claim in claims if claim not in doubtful or not claim.sample.is_constant]

"""Whether a column's cells can tell one person, firm or door from another."""

import re
from collections.abc import Iterable

from workbench.core.roles import CONTACT_ROLES, Role
from workbench.parsing.heading_languages import reading_heading
from workbench.parsing.roles.blocks import WHO_ROLES
from workbench.parsing.roles.by_content import SampledCells
from workbench.parsing.roles.by_heading import is_foreign, read_heading

_TELLING_ROLES = WHO_ROLES | {Role.FLAT, Role.PREMISE, Role.KEEP_APART, Role.AGE}
_NO_NAMES = ("flag", "code", "date", "long", "at_sign", "domain", "street", "gender", "title", "country", "postcode")
_ORDINARY = ("date", "amount", "flag", "long", "at_sign", "website")


def telling_role(sample: SampledCells) -> Role | None:
    """What the cells hold, where they plainly do tell rows apart."""
    if sample.share("suffix") > 0.7:
        return Role.SUFFIX
    if sample.share("flat") > 0.6:
        # A shop numbers its orders from #1001, and one of those would be printed on the envelope.
        return None if all(re.fullmatch(r"#\d{4,}", value) for value in sample.values) else Role.FLAT
    # Gifts and orders are recent; only births go back so far.
    if sample.share("long_ago") > 0.3 and sample.variety > 0.1:
        for kind, born in ("year", Role.BIRTH_YEAR), ("date", Role.BIRTH_DATE):
            if sample.share(kind) > 0.9:
                return born
    role = sample.evident_role()
    if role in WHO_ROLES:
        signs = max(sample.share(kind) for kind in ("person", "forename", "company"))
        return role if signs >= 0.5 and sample.share("long") < 0.2 else None
    return role if role in CONTACT_ROLES and sample.share("date") < 0.5 else None


def may_name(sample: SampledCells) -> bool:
    """Whether the cells could be people or firms, known or not."""
    return sample.share("letters") > 0.7 and all(sample.share(kind) < 0.6 for kind in _NO_NAMES)


def may_tell_apart(heading: str, sample: SampledCells, used: Iterable[SampledCells]) -> bool:
    """False for what true duplicates differ in: ids, amounts, dates, flags, remarks, and the `used` columns respelt."""
    read = read_heading(heading)
    with reading_heading(heading):
        is_code = is_foreign(heading, "codes")
    if is_code or (read and not read.loose and read.role not in _TELLING_ROLES):
        return False
    is_ordinary = _is_id(sample) or any(sample.share(kind) >= 0.5 for kind in _ORDINARY)
    return not is_ordinary and sample.repeats(list(used), least=0.5) < 0.5


def _is_id(sample: SampledCells) -> bool:
    numbers = sorted({int(value) for value in sample.values if re.fullmatch("[0-9]{1,9}", value)})
    counts_rows = len(numbers) == len(sample.values) > 2 and numbers[-1] - numbers[0] < len(numbers)
    is_unique_code = sample.share("code") > 0.9 > sample.share("house") and sample.variety > 0.95
    return counts_rows or is_unique_code or sample.share("digits") > 0.5

"""Which rule each output column follows. The columns of one address move together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.core.errors import SettingError
from workbench.core.headings import find_heading
from workbench.core.roles import STOP_ROLES, Role
from workbench.core.wording import suggest
from workbench.export.layout import Column
from workbench.parsing.roles.blocks import NAME_PARTS
from workbench.settings.output.merge import MergeRule, rule_name
from workbench.settings.schema import Settings

SETTING = "merge.columns"
# These are true of a record, not of its addressee.
_NEVER_FILLED = (STOP_ROLES - {Role.NOTES}) | {Role.REF, Role.UPDATED}
_CONSENT_ROLES = (Role.OPT_IN, Role.OPT_OUT)
_FOR_NAMES_AND_ADDRESSES = ("select", "first_filled", "commonest", "longest", "newest", "oldest")


@dataclass(frozen=True)
class Unit:
    """Columns that take their values from one row: an address, or any other column alone."""

    label: str
    places: list[int]  # among the output's columns
    block: int  # 0 unless it is an address
    rules: dict[int, MergeRule]  # by place, for the columns that have one
    fills_blanks: bool  # it has no rule, and `output.fill_blanks` acts on it


def plan_merge(columns: Sequence[Column], settings: Settings) -> list[Unit]:
    """Raises SettingError for a rule that these columns cannot follow. It reads no cell."""
    rules, blocks = _rules_by_place(columns, settings), defaultdict[int, list[int]](list)
    if "id_map" in settings.output.files:  # a CRM deletes the drops, and their refusals would go with them
        consents = (place for place, one in enumerate(columns) if one.role in _CONSENT_ROLES)
        rules = {**dict.fromkeys(consents, "strictest"), **rules}

    def unit(label: str, places: list[int], block: int) -> Unit:
        own = {place: rule for place, rule in rules.items() if place in places}
        may_fill = not own and columns[places[0]].role not in _NEVER_FILLED
        return Unit(label, places, block, own, settings.output.fill_blanks and may_fill)

    for place, column in enumerate(columns):
        blocks[column.block].append(place)
    units = [unit(columns[place].heading, [place], 0) for place in blocks.pop(0, [])]
    return units + [
        unit("address" if len(blocks) == 1 else f"address {block}", places, block)
        for block, places in sorted(blocks.items())
    ]


def is_name_or_address(column: Column) -> bool:
    return bool(column.block) or column.role in NAME_PARTS


def _rules_by_place(columns: Sequence[Column], settings: Settings) -> dict[int, MergeRule]:
    rules: dict[int, MergeRule] = {}
    named_as: dict[int, str] = {}
    for heading, rule in settings.merge.columns.items():
        for place in _places_of(heading, columns):
            if rules.setdefault(place, rule) != rule:
                raise SettingError(SETTING, f"{named_as[place]} and {heading} are one column, so give them one rule.")
            named_as[place] = heading
            _check_rule(heading, rule, columns[place], columns)
    return rules


def _places_of(heading: str, columns: Sequence[Column]) -> list[int]:
    """A column goes by its heading in the output, or else by its name in any list that is mailed."""
    headings = [column.heading for column in columns]
    if (found := find_heading(heading, headings)) is not None:
        return [place for place, own in enumerate(headings) if own == found]
    names = [name for column in columns for name in column.names.values()]
    if (found := find_heading(heading, names)) is not None:
        return [place for place, column in enumerate(columns) if found in column.names.values()]
    advice = suggest(heading, [*headings, *names]) or f" The columns are {', '.join(headings)}."
    raise SettingError(SETTING, f"no list to mail has a column {heading}.{advice}")


def _check_rule(heading: str, rule: MergeRule, column: Column, columns: Sequence[Column]) -> None:
    if is_name_or_address(column) and rule not in _FOR_NAMES_AND_ADDRESSES:
        raise SettingError(
            SETTING,
            f"{heading} is part of a name or address, so it cannot take {rule_name(rule)}. "
            "Choose a rule that picks one row, such as the commonest or the newest.",
        )
    if rule in ("newest", "oldest") and not any(one.role is Role.UPDATED for one in columns):
        other = rule_name("max" if rule == "newest" else "min")
        raise SettingError(
            SETTING,
            f"{heading} is to come from the {rule} row, but no column says when each row was last updated. "
            f"Give a date column the role updated or, if {heading} holds dates itself, use {other}.",
        )

"""What an edit in the grid means for a row's normalisation."""

from collections.abc import Mapping, Sequence

from workbench.core.coded import Coded, strings
from workbench.core.headings import find_heading
from workbench.core.roles import STOP_ROLES, Role
from workbench.engine.prepare.normalise.state import is_true
from workbench.engine.prepare.normalise.working_copy import column_in
from workbench.parsing.mailing_list import MailingList
from workbench.settings.expressions import RawColumn, source_of
from workbench.settings.grammar import parse_key
from workbench.settings.schema import Settings


def with_state_cleared(
    one: MailingList, row: Mapping[str, str], edits: Mapping[str, str], settings: Settings
) -> dict[str, str]:
    """The edits to a row, and one more that clears its state if they make its normalisation stale."""
    options = settings.normalise.for_list(one.source.normalise)
    state = find_heading(options.state_column, one.roles) if options.active and options.check_on_save else None
    if not options.state_column or state is None or not is_true(Coded.of(strings([row[state]])))[0]:
        return dict(edits)
    headings = [options.country_column, *(rule.source for rule in options.rules)]
    headings += [name for key in options.blocking_keys for name, _ in key.inputs]
    stale = not _columns_read(one, headings, settings).isdisjoint(name for name in edits if edits[name] != row[name])
    return ({state: "false"} if stale else {}) | dict(edits)


def _columns_read(one: MailingList, headings: Sequence[str], settings: Settings) -> set[str | None]:
    keys = [*(settings.keys.exact or ()), *(settings.keys.fuzzy or ())]
    sources = [source_of(part.value) for key in keys for part in parse_key(key).parts]
    wanted = [*filter(None, headings), *(source.heading for source in sources if isinstance(source, RawColumn))]
    columns = {column_in(one, heading, []) for heading in wanted}
    # A parsed field, or a column known by another list's heading, may come from any column that has a role.
    if None in columns or not all(isinstance(source, RawColumn) for source in sources):
        columns |= {name for name, role in one.roles.items() if role not in (Role.IGNORE, Role.REF, *STOP_ROLES)}
    return columns

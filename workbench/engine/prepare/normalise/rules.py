"""Applies one list's rules to the rows that are due."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, evenly_spaced, to_numpy
from workbench.core.coded import Coded, strings
from workbench.core.headings import find_heading
from workbench.core.progress import Progress
from workbench.core.roles import Role
from workbench.engine.prepare.normalise.conversions import Context, convert
from workbench.engine.prepare.normalise.state import due_rows, stamp
from workbench.engine.prepare.normalise.working_copy import WorkingCopy
from workbench.locales import Locale, reading_as
from workbench.parsing.addresses.parse import LINE_COLUMNS
from workbench.parsing.countries import country_codes
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.nationality import choose_locale
from workbench.settings.normalise import Normalise, Rule
from workbench.settings.schema import Settings

_READ_THE_COUNTRY = ("e164", "postcode")
_SAMPLE_ROWS = 2000


@dataclass(frozen=True)
class AppliedRule:
    rule: Rule
    before: pa.ChunkedArray  # the source, as the rule found it
    after: pa.ChunkedArray  # the target, as the rule left it
    converted: int
    unconverted: Ints  # rows of the list


@dataclass(frozen=True)
class NormalisedList:
    mailing: MailingList
    written: dict[str, str]  # the name of each column written, by its heading in the settings
    done: Mask
    rules: tuple[AppliedRule, ...]


def normalise_list(
    working: WorkingCopy,
    options: Normalise,
    today: date | None,
    settings: Settings,
    read_table: Callable[[str], pa.Table] | None,
    progress: Progress,
) -> NormalisedList:
    """`options` are the list's own. `today` is needed if they choose rows by date."""
    if not options.active:
        return NormalisedList(working.mailing, {}, np.zeros(len(working), bool), ())
    home = _home_locale(working.mailing, settings)
    due = due_rows(working, options, today, month_first=home.dates.month_first)
    rules, applied = in_running_order(options.rules), []
    for place, rule in enumerate(rules):
        step = progress.step(place, len(rules))
        step.report("Normalising", 0)
        if working.is_shorter_than_its_model(rule.source):
            continue
        role = working.mailing.roles[working.find(rule.source, f"the rule {rule}")]
        with reading_as([home]):
            applied.append(_apply(rule, working, due, options, Context(settings, role, home.iso, read_table, step)))
    stamp(working, options, due, datetime.now())
    return NormalisedList(working.mailing, working.written, due, tuple(applied))


def in_running_order(rules: Sequence[Rule]) -> list[Rule]:
    """As listed, except that a rule which reads the country waits for the lookups, and so does what follows on."""
    last_lookup = max((place for place, rule in enumerate(rules) if rule.type == "lookup"), default=-1)
    early: list[Rule] = []
    waiting: list[Rule] = []
    for rule in rules[: last_lookup + 1]:
        follows_on = find_heading(rule.source, [earlier.written for earlier in waiting]) is not None
        (waiting if rule.type in _READ_THE_COUNTRY or follows_on else early).append(rule)
    return [*early, *waiting, *rules[last_lookup + 1 :]]


def _apply(rule: Rule, working: WorkingCopy, due: Mask, options: Normalise, context: Context) -> AppliedRule:
    source = working.find(rule.source, f"the rule {rule}")
    target = source if rule.written == rule.source else rule.target
    before = working.mailing.table[source]
    cells = Coded.of(before)
    filled = cells.where(lambda values: pc.not_equal(pc.utf8_trim_whitespace(values), ""))
    countries = _countries(working, options, context.country) if rule.type in _READ_THE_COUNTRY else None

    # Each row's place among `results`, whose first entry leaves the target as it is.
    results, place = [pa.array([None, ""], pa.string())], np.zeros(len(working), np.int64)
    place[due & ~filled] = options.blank_targets or target == source
    for code in range(len(countries.values) if countries else 1):
        rows = np.flatnonzero(due & filled & (countries.codes == code if countries else True))
        distinct = cells.take(rows).compact()
        place[rows] = sum(map(len, results)) + distinct.codes
        country = countries.values[code].as_py() if countries else context.country
        results.append(convert(rule, distinct.values, replace(context, country=country)))
    converted = pa.concat_arrays(results).take(place)

    name = working.write(target, pc.coalesce(converted, working.held(target)), after=source)
    given = working.mailing.source.columns
    if role := given.get(find_heading(name, given) or "", rule.role):
        working.give_role(name, role, source)
    failed = due & filled & to_numpy(converted.is_null())
    return AppliedRule(
        rule, before, working.mailing.table[name], int((due & filled & ~failed).sum()), failed.nonzero()[0]
    )


def _countries(working: WorkingCopy, options: Normalise, home: str) -> Coded:
    """Each row's ISO code: `home` where its country is blank, and blank where that is not recognised."""
    heading = options.country_column or next(iter(working.mailing.columns(Role.COUNTRY)), "")
    typed = working.read(heading, "normalise.country_column") if heading else Coded.blank(len(working))
    blank = pc.equal(pc.utf8_trim_whitespace(typed.values), "")
    return typed.recode(pc.if_else(blank, home, country_codes(typed.values)))


def _home_locale(mailing: MailingList, settings: Settings) -> Locale:
    rows = evenly_spaced(mailing.table.num_rows, _SAMPLE_ROWS)
    names = [name for role in (*LINE_COLUMNS, Role.POSTCODE) for name in mailing.columns(role)]
    lines = [mailing.table[name].take(rows).combine_chunks() for name in names if settings.nationality == "auto"]
    return choose_locale(settings.nationality, pc.binary_join_element_wise(*lines, ",") if lines else strings([]))

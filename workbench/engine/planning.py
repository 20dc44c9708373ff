"""Resolves the automatic settings for the lists in hand, and refuses a job that they cannot support."""

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.errors import InputError
from workbench.core.matching import Level
from workbench.core.progress import Progress
from workbench.core.roles import NAME_ROLES, Role
from workbench.core.workers import Workers, thread_pool
from workbench.engine.batch import Batch
from workbench.engine.candidates.search import KeySet, choose_keys
from workbench.engine.levels import DEFAULT_LEVEL, describe_level, natural_level
from workbench.engine.prepare.fields import Fields
from workbench.engine.prepare.prepared import prepare_batch
from workbench.engine.result import LevelPlan, Plan, Result
from workbench.engine.scoring.matcher import Matcher, build_matcher
from workbench.engine.training.learning import weighting_of
from workbench.locales import reading_as
from workbench.parsing.mailing_list import MailingList
from workbench.parsing.text.cleaning import without_fillers
from workbench.parsing.text.words import name_words
from workbench.settings.schema import Settings

_ROWS_AT_A_TIME = 2000


def plan(batch: Batch, settings: Settings, progress: Progress) -> Plan:
    """What a run would use, without matching. Raises InputError where the lists lack the columns for a level."""
    prepared = prepare_batch(batch, settings, progress)
    levels, fields = choose_levels(prepared.batch, settings), prepared.fields()
    with reading_as(fields.parsed.locales):
        with thread_pool(settings.engine.threads, progress) as workers:
            matchers = [matcher_for(fields, level, settings, workers) for level in levels]
        plans = (level_plan(one, choose_keys(fields, one.level, settings)) for one in matchers)
        return Plan(fields.parsed.nationality, tuple(plans), str(fields.parsed.stops.channel.name).lower())


def matcher_for(fields: Fields, level: Level, settings: Settings, workers: Workers) -> Matcher:
    """The matcher that a run uses: with learned weights where the lists allow, under the user's own."""
    weighting = weighting_of(fields, level, settings, workers)
    return build_matcher(fields, level, settings).weighted(weighting, settings.tightness, settings.rules.of(level))


def matcher_of_run(fields: Fields, result: Result, level: Level, progress: Progress) -> Matcher:
    """The matcher that a finished run used, or would have used at a level that it did not match."""
    if used := result.plan_at(level):
        return build_matcher(fields, level, result.settings).with_model(used.model)
    with thread_pool(result.settings.engine.threads, progress) as workers:
        return matcher_for(fields, level, result.settings, workers)


def level_plan(matcher: Matcher, keys: KeySet) -> LevelPlan:
    return LevelPlan(matcher.level, matcher.model, matcher.settings.keys.exact or keys.automatic_exact, keys.fuzzy)


def choose_levels(batch: Batch, settings: Settings) -> tuple[Level, ...]:
    """The levels to match at. Raises InputError if the mail lists lack the columns for one of them."""
    mail = [one for one in batch.lists if one.source.role != "suppress"]
    if not mail:
        raise InputError("There is no list to mail. Add a list, or change a suppression list's role to mail.")
    if settings.mode == "overlap" and len(mail) < 2:
        raise InputError("Overlap mode matches one list against another. Add a second list, or set mode to dedupe.")
    roles = {role for one in mail for role in one.supplies}
    levels = settings.levels or (natural_level(_less_blank(roles, mail)) or natural_level(roles) or DEFAULT_LEVEL,)
    for one in mail if not settings.keys.exact else ():
        if not natural_level(one.supplies):
            raise InputError(f"{one.name} has no name, company, address, email or phone column. {_advice(one)}")
    for level in levels if not settings.keys.exact else ():
        needs = describe_level(level).needs
        if roles.isdisjoint(needs.any_role):
            raise InputError(
                f"The {level} level needs a {needs.column_word} column, and {mail[0].name} has none. {_advice(mail[0])}"
            )
    return levels


def _less_blank(roles: set[Role], lists: list[MailingList]) -> set[Role]:
    """`roles` without a name or company that no row fills: an empty contact column makes no list of people."""
    if not any(one.table.num_rows for one in lists):
        return roles
    for kind in NAME_ROLES, {Role.COMPANY}:
        if any(_is_filled(cells) for one in lists for role in kind for cells in one.cells(role)):
            break
        roles = roles - kind
    return roles


def _is_filled(cells: pa.ChunkedArray) -> bool:
    """Fillers and "The Occupier" do not count."""
    no_one = rf"(?i)^(?:[^\pL\pN]|{'|'.join(name_words('noise'))})*$"
    starts = range(0, len(cells), _ROWS_AT_A_TIME)
    chunks = (cells.slice(start, _ROWS_AT_A_TIME).unique() for start in starts)
    return any(pc.match_substring_regex(without_fillers(values), no_one).false_count for values in chunks)


def _advice(one: MailingList) -> str:
    headings = ", ".join(list(one.roles)[:12]) + "…" * (len(one.roles) > 12)
    return f"Its columns are {headings}. Set their roles if the guess is wrong."

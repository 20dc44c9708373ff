"""Which rows are due to be normalised, and the marks that they get."""

from datetime import date, datetime, timedelta
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Mask
from workbench.core.coded import Coded, strings
from workbench.core.headings import find_heading
from workbench.core.roles import Role
from workbench.engine.prepare.normalise.working_copy import WorkingCopy
from workbench.parsing.dates import birth_date
from workbench.parsing.text.words import cell_words
from workbench.settings.normalise import Normalise


def is_true(cells: Coded) -> Mask:
    yes = strings(cell_words("yes"))
    return cells.where(lambda values: pc.is_in(pc.utf8_lower(pc.utf8_trim_whitespace(values)), yes))


def due_rows(working: WorkingCopy, options: Normalise, today: date | None, month_first: bool) -> Mask:
    due = np.ones(len(working), bool)
    if not options.all_records:
        due &= ~is_true(Coded.of(working.held(options.state_column)))
    if options.recent_days:
        assert today
        typed = working.read(options.modified_column, "normalise.modified_column")
        # Without their times, a million stamps are a few thousand days.
        days = typed.recode(pc.replace_substring_regex(typed.values, r"[T ]\d\d?:\d\d.*", ""))
        since = f"{today - timedelta(options.recent_days):%Y%m%d}"
        due &= days.map(partial(birth_date, month_first=month_first)).where(lambda ymd: pc.greater_equal(ymd, since))
    due[len(due) - working.mailing.added_rows :] = options.on_create
    if options.force_column:
        due |= is_true(working.read(options.force_column, "normalise.force_column"))
    return due


def stamp(working: WorkingCopy, options: Normalise, done: Mask, now: datetime) -> None:
    for heading, text in (options.state_column, "true"), (options.date_column, f"{now:%Y-%m-%d %H:%M:%S}"):
        if heading:
            name = working.write(heading, pc.if_else(pa.array(done), text, working.held(heading)))
            # Whatever its heading suggests, a stamp that every row shares is no region or birth date.
            if find_heading(name, working.mailing.source.columns) is None:
                working.give_role(name, Role.IGNORE, name)
    if options.force_column:
        flags = working.read(options.force_column, "normalise.force_column")
        working.write(options.force_column, pc.if_else(pa.array(is_true(flags)), "false", flags.text()))

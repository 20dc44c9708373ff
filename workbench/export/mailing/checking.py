"""Refuses a layout, selection or order that names a column which no list has, before any row is read."""

from collections.abc import Iterable

from workbench.core.headings import find_heading
from workbench.parsing.mailing_list import MailingList
from workbench.settings.expressions import RawColumn
from workbench.settings.output.mailing import MAILING_FIELDS, sources_in, validate_mailing
from workbench.settings.schema import Settings
from workbench.settings.validation import blaming


def column_names(settings: Settings, lists: Iterable[MailingList]) -> list[str]:
    """The columns that the mailing may name: those of the lists to mail, and those that normalising writes."""
    mailed = [one for one in lists if one.source.role != "suppress"]
    each = ((*one.roles, *settings.normalise.for_list(one.source.normalise).columns) for one in mailed)
    return list(dict.fromkeys(name for names in each for name in names))


def check_mailing(settings: Settings, lists: Iterable[MailingList]) -> None:
    """Raises SettingError. A job that writes no mailing file is not checked."""
    if "mailing" in settings.output.files:
        validate_mailing(settings.mailing)
        known = [*MAILING_FIELDS, *column_names(settings, lists)]
        for setting, expression, source in sources_in(settings.mailing):
            if isinstance(source, RawColumn) and find_heading(source.heading, known) is None:
                with blaming(setting):
                    raise source.not_among(known, expression)

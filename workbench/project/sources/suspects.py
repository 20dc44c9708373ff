"""Picks out a list that is set to be mailed, but may be a suppression file."""

from dataclasses import replace
from pathlib import Path

from workbench.parsing.mailing_list import MailingList
from workbench.parsing.roles.flags import looks_like_suppression

_FIRST_ROWS = 200


def is_suspect(mailing: MailingList) -> bool:
    # The first rows clear nearly every list, which spares a look at a million.
    name, head = Path(mailing.source.path).name, replace(mailing, table=mailing.table.slice(0, _FIRST_ROWS))
    return mailing.source.role == "mail" and all(looks_like_suppression(name, one) for one in (head, mailing))

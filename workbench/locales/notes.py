"""The keys that describe notes of death, moving away and opting out."""

import re
from typing import Literal

from workbench.locales.tables import Re2, Table

NoteWord = Literal[
    "deceased", "gone_away", "opted_out", "name_like", "status", "late", "estate", "post", "email", "phone",
    "any_channel", "topic", "send", "no", "do_not", "cease", "taken_off", "hedge", "consent", "allow", "only", "except",
    "undo", "alive", "traced", "mistake", "husband", "wife", "relative", "other_person", "both", "report", "by",
    "of", "filler", "body", "who", "pause", "before_date", "harmless", "heirs", "everyday", "he", "she",
    "when", "duplicate", "use", "how", "funeral", "whole_cell", "complaint", "filter", "this_record", "other_record",
    "his", "her", "their", "kinsman", "kinswoman", "elder", "thing", "obituary", "take",
]  # fmt: skip
FlagWord = Literal[
    "yes", "no", "stop", "go", "blank", "notes_heading", "neutral_heading", "choice_heading", "date_heading",
    "suppression_file", "already_suppressed", "device",
]  # fmt: skip


class DeathNote(Table, frozen=True):
    sign: Re2
    note: re.Pattern
    unless: re.Pattern | None = None


class Notes(Table, frozen=True):
    """The words with which notes and flag columns are read. Each value is a list of phrases, split by commas."""

    words: dict[NoteWord, str] = {}
    flags: dict[FlagWord, str] = {}
    daggers: tuple[Re2, ...] = ()  # what is typed beside a name in place of one

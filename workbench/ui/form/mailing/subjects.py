"""What the printer's file can hold, be sorted by and be selected by."""

from dataclasses import replace

from workbench.settings.grammar import FLAGS
from workbench.settings.output.mailing import MAILING_FIELDS
from workbench.ui.form.conditions.picker import Groups, usual_subjects
from workbench.ui.form.conditions.subjects import Subject, named_subject
from workbench.ui.form.draft import Draft

_TITLE = "The mailing"
_LABELS = {"Salutation": "Greeting", "Cell": "Cell code", "List": "List name", "IsNew": "New since last time"}
OWN_SUBJECTS = [
    Subject(name, _LABELS.get(name, name.replace("Line", "Address line ")), help_text, is_flag=name in FLAGS)
    for name, help_text in MAILING_FIELDS.items()
]


def mailing_subjects(draft: Draft) -> Groups:
    return [(_TITLE, OWN_SUBJECTS), *usual_subjects(draft.mail_headings)]


def selection_subjects(draft: Draft) -> Groups:
    """Without the cell, which is dealt only to those who have been selected."""
    lists = draft.batch.lists if draft.batch is not None else ()
    names = tuple(one.name for one in lists if one.source.role == "mail")
    own = [replace(one, examples=names) if one.text == "List" else one for one in OWN_SUBJECTS if one.text != "Cell"]
    columns, fields = usual_subjects(draft.mail_headings)
    return [columns, (_TITLE, own), fields]


def mailing_subject(name: str) -> Subject:
    return next((one for one in OWN_SUBJECTS if one.text.casefold() == name.casefold()), None) or named_subject(name)

"""What the printer's file can hold, be sorted by and be selected by."""

from workbench.settings.grammar import FLAGS
from workbench.settings.output.mailing import MAILING_FIELDS
from workbench.ui.form.conditions.picker import Groups, usual_subjects
from workbench.ui.form.conditions.subjects import Subject, named_subject
from workbench.ui.form.draft import Draft

_LABELS = {"Salutation": "Greeting", "Cell": "Cell code", "List": "List name", "IsNew": "New since last time"}
OWN_SUBJECTS = [
    Subject(name, _LABELS.get(name, name.replace("Line", "Address line ")), help_text, is_flag=name in FLAGS)
    for name, help_text in MAILING_FIELDS.items()
]


def mailing_subjects(draft: Draft, without: str = "") -> Groups:
    return [("The mailing", [one for one in OWN_SUBJECTS if one.text != without]), *usual_subjects(draft.mail_headings)]


def mailing_subject(name: str) -> Subject:
    return next((one for one in OWN_SUBJECTS if one.text.casefold() == name.casefold()), None) or named_subject(name)

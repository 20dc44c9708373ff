"""What the printer's file can hold, be sorted by and be selected by."""

from workbench.settings.output.mailing import ENVELOPE_FIELDS
from workbench.ui.form.conditions.picker import Groups, usual_subjects
from workbench.ui.form.conditions.subjects import Subject, named_subject
from workbench.ui.form.draft import Draft

ENVELOPE = [Subject(name, name.replace("Line", "Address line ")) for name in ENVELOPE_FIELDS]


def mailing_subjects(draft: Draft) -> Groups:
    return [("The envelope", ENVELOPE), *usual_subjects(draft.headings)]


def mailing_subject(name: str) -> Subject:
    return next((one for one in ENVELOPE if one.text.casefold() == name.casefold()), None) or named_subject(name)

"""How the schema's words read on screen."""

import re

from workbench.core.errors import ExpressionError, InputError, SettingError
from workbench.core.wording import counted
from workbench.locales import countries
from workbench.settings.catalogue import catalogue
from workbench.settings.doubts import Answer

_CAPTIONS = {
    "auto": "Automatic",
    **{code: country.name for code, country in countries().items()},
    "csv": "CSV",
    "xlsx": "Excel workbook",
    "approx": "Approximate",
    "damerau_levenshtein": "Edit distance",
    "e164": "Phone as E.164",
    "double_metaphone": "Double Metaphone",
    "po_box": "PO box",
    "opt_in": "Opt in (consent)",
    "updated": "Date updated",
    "True": "Yes",
    "False": "No",
}
ANSWER_CAPTIONS: dict[Answer | None, str] = {"keep": "Keep both", "drop": "Drop one", None: "Ask me"}
# Choices whose own word says too little, by the setting's name.
_CHOICES = {
    "output.files": {
        "marked": "Every row, marked",
        "cleaned": "Cleaned list",
        "dropped": "Dropped rows",
        "mailing": "Printer's file",
        "id_map": "Old and new IDs",
        "grouped_pairs": "Pairs by group",
        "uncompared": "Rows not compared",
        "normalised": "Normalised rows",
    },
    "rules.constraints": {
        "premise": "House number",
        "directional": "North, South and so on",
        "numeric_street": "Numbered street",
        "no_empty_premise": "Both have a number",
    },
    "mode": {"dedupe": "Find all duplicates", "overlap": "Only between lists"},
    "mailing.pick": {"random": "At random", "nth": "Every nth", "first": "From the top"},
    "salutations.names": {"everyone": "Everyone in the group", "select": "Only the kept row"},
    "names.fuzzy_initials": {"full": "Initials and names"},
    "names.initial_matches_forename": {"equal": "The same", "approx": "Nearly the same", "contains": "Part of it"},
}
# What a blank or a nought means, where that is not "automatic".
_BLANKS = {
    "sources.name": "The file's name",
    "sources.priority": "In the order shown",
    "output.client": "For the report",
    "output.job_name": "For the report",
    "normalise.recent_days": "Any time",
    "mailing.quantity": "All of them",
    "mailing.max_line_length": "No limit",
    "salutations.max_length": "No limit",
}


def caption(word: object) -> str:
    """`name_only` reads `Name only`."""
    return _CAPTIONS.get(str(word), sentence(str(word).replace("_", " ")))


def choice_caption(setting: str, word: object) -> str:
    return _CHOICES.get(_general(setting), {}).get(str(word)) or caption("auto" if word is None else word)


def blank_caption(setting: str) -> str:
    return _BLANKS.get(_general(setting), "")


def _general(setting: str) -> str:
    """The name without its list's number or its level."""
    return re.sub(r"^(sources|rules)\.\w+", r"\1", setting)


def problem_text(problem: InputError, name: str = "") -> str:
    """A fault under the label that its setting has in the form. `name` is the setting, if the fault does not say."""
    cause = problem.__cause__ if isinstance(problem.__cause__, ExpressionError) else problem
    name = problem.setting if isinstance(problem, SettingError) else name
    if not (setting := catalogue().get(".".join(name.split(".")[:2]))):
        return str(problem)
    reason = cause.reason if isinstance(cause, ExpressionError | SettingError) else str(cause)
    return f"{setting.label}: {sentence(reason)}"


def reason_of(problem: InputError) -> str:
    """An expression's fault comes without its text and place, which its editor shows."""
    return problem.reason if isinstance(problem, ExpressionError) else str(problem)


def guarded_text(cells: int) -> str:
    return f"An apostrophe was put before {counted(cells, 'cell')} that a spreadsheet would run."


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]

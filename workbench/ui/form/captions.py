"""How the schema's words read on screen."""

from workbench.locales import countries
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


def caption(word: object) -> str:
    """`name_only` reads `Name only`."""
    return _CAPTIONS.get(str(word), sentence(str(word).replace("_", " ")))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]

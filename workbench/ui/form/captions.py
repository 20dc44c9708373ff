"""How the schema's words read on screen."""

from workbench.locales import countries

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
    "True": "Yes",
    "False": "No",
}


def caption(word: object) -> str:
    """`name_only` reads `Name only`."""
    return _CAPTIONS.get(str(word), sentence(str(word).replace("_", " ")))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]

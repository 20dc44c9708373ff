"""The keys that describe organisations' names."""

from typing import Literal

CompanyWord = Literal[
    # Left out of a name
    "legal", "weak_legal", "none", "noise", "before_legal", "after_legal",
    # What a word says of the body that it names
    "plain", "vague", "bodies", "trades", "offshoots", "qualifiers",
    "sole_occupants", "beside_sole_occupants", "practices",
    # How words stand to each other
    "synonyms", "rivals", "numbers", "plurals", "endings",
    # How many names hold a word
    "very_common", "common",
    # Phrases that end the name proper. These are split by commas, and keep their punctuation.
    "legal_phrases", "before_trading_name", "before_other_party", "department", "back_office", "weak_back_office",
]  # fmt: skip

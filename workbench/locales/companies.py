"""The keys that describe organisations' names."""

from typing import Literal

CompanyWord = Literal[
    "legal", "weak_legal", "none", "noise", "before_legal", "after_legal", "misspelt_legal", "misspelt_noise",
]  # fmt: skip

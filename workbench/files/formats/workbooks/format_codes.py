"""A workbook's number formats, such as 00000 or dd/mm/yyyy, as sections of tokens."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias

from workbench.core.arrays import Floats, Mask

Tokens: TypeAlias = tuple[str, ...]

GENERAL = "General"
_ISO = "yyyy-mm-dd"
# Formats that a workbook names by number. Those whose order of day and month is up to the reader's computer get ISO.
BUILT_IN = {
    **dict(enumerate([GENERAL, "0", "0.00", "#,##0", "#,##0.00"])),
    **{9: "0%", 10: "0.00%", 11: "0.00E+00", 14: _ISO, 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM"},
    **{19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: f"{_ISO} hh:mm", 45: "mm:ss", 46: "[h]:mm:ss"},
    **dict.fromkeys((37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)"),
    **dict.fromkeys((*range(27, 32), 36, *range(50, 59)), _ISO),
}

_TOKEN = re.compile(r'(?is)"[^"]*"?|[\\_*].|\[[^]]*]|general|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|.')
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+\.?\d*)]")
_TESTS: dict[str, Callable[[Any, float], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_LONGEST_CODE = 255


@lru_cache(maxsize=1024)
def sections_of(code: str) -> list[Tokens]:
    """Those that are for numbers. A fourth would be for text."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_CODE]):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return [tuple(tokens) for tokens in sections[:3]]


def section_for(number: float, code: str) -> tuple[Tokens, bool]:
    """The section that applies, and whether it leaves the minus sign to be added."""
    sections, conditions = sections_of(code), _conditions(code)
    if any(conditions):
        for tokens, condition in zip(sections, conditions, strict=True):
            if condition is None or _meets(number, condition):
                return tokens, number < 0
    if number < 0 and len(sections) > 1 and "@" not in sections[1]:
        return sections[1], False
    return sections[2 if number == 0 and len(sections) > 2 else 0], number < 0


def conditions_met(numbers: Floats, code: str) -> list[Mask]:
    """For each condition in the format, such as [<=9999999], the numbers that meet it."""
    return [_meets(numbers, condition) for condition in _conditions(code) if condition]


def literal(token: str) -> str:
    """What a token shows that stands for no part of the value."""
    if token[0] == "[":
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return {'"': token.strip('"'), "\\": token[1:], "_": "", "*": ""}.get(token[0], token)


@lru_cache(maxsize=1024)
def _conditions(code: str) -> list[re.Match[str] | None]:
    return [next(filter(None, map(_CONDITION.fullmatch, tokens)), None) for tokens in sections_of(code)]


def _meets(numbers: float | Floats, condition: re.Match[str]) -> Any:
    return _TESTS[condition[1]](numbers, float(condition[2]))

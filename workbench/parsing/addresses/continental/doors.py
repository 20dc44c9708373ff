"""Standard forms of continental house numbers and flats."""

import re
from collections.abc import Sequence

from workbench.core.coded import Coded, strings
from workbench.locales import by_reading
from workbench.parsing.addresses.continental.cells import words_of_cells
from workbench.parsing.addresses.doors import standard_number
from workbench.parsing.addresses.vocabulary import words_of_kinds
from workbench.parsing.text.words import address_words


def standard_premise(number: str) -> str:
    """12 bis is 12B, and so is 12/B."""
    joined = "".join(address_words("number_ending").get(word, word) for word in number.split())
    return standard_number(re.sub(r",|/(?!\d)", "", joined))


def standard_flats(typed: Coded) -> Coded:
    """Codes without words such as Piso, and with a slash between numbers: 2º izquierda is 2I, and 4º 2ª is 4/2."""
    return typed.recode(strings(map(_flat_code, words_of_cells(typed.values))))


def _flat_code(tokens: Sequence[str]) -> str:
    words, code = [word for word in tokens if word.isalnum()], ""
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        # One letter is a word only beside what it belongs to: the m of "m 4", and the e of "3e étage".
        marks = word in _unit_words() and (len(word) > 1 or after.isdecimal())
        ends_ordinal = word in address_words("ordinal_ending") and before.isdecimal() and (word[1:] or after.isalpha())
        if not (marks or ends_ordinal):
            part = standard_number(address_words("side").get(word, word))
            code += "/" * (code[-1:].isdecimal() and part[0].isdecimal()) + part
    return code


@by_reading()
def _unit_words() -> frozenset[str]:
    return frozenset(words_of_kinds("flat", "floor", "block", "number_word"))

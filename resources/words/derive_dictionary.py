"""Derives dictionary.txt from SCOWL's word lists.

python resources/words/derive_dictionary.py /usr/share/dict/scowl
"""

import sys
from pathlib import Path

_TABLE = Path(__file__).with_name("dictionary.txt")
_HEADING = "# Word, grade (1 is the commonest). From SCOWL 2020.12.07, by Kevin Atkinson: see dictionary-licence.txt."
_SIZES = (10, 20, 35)  # SCOWL's grades
_SHORTEST = 3  # shorter words are as often initials


def graded_words(folder: Path) -> dict[str, int]:
    """The ordinary words that every dialect spells alike, without plurals in S."""
    grades: dict[str, int] = {}
    for grade, size in enumerate(_SIZES, 1):
        for word in (folder / f"english-words.{size}").read_text(encoding="utf-8").upper().split():
            if word.isascii() and word.isalpha() and len(word) >= _SHORTEST:
                grades.setdefault(word, grade)
    return {word: grade for word, grade in grades.items() if not (word.endswith("S") and word[:-1] in grades)}


if __name__ == "__main__":
    lines = (f"{word},{grade}" for word, grade in sorted(graded_words(Path(sys.argv[1])).items()))
    _TABLE.write_text("\n".join([_HEADING, *lines, ""]), encoding="utf-8", newline="\n")

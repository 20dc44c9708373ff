"""The word lists in `resources/words`, with a project's changes."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from workbench.parsing.text.folding import plain_words


@dataclass(frozen=True)
class WordList:
    """An editable list: its name, and the lines that a project adds and takes out."""

    name: str
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()

    def lines(self) -> list[str]:
        removed = set(map(plain_words, self.remove))
        kept = [line for line in builtin_lines(self.name) if not removed or plain_words(line) not in removed]
        return kept + list(self.add)


@cache
def builtin_lines(name: str) -> tuple[str, ...]:
    text = (files("workbench.resources") / "words" / f"{name}.txt").read_text(encoding="utf-8")
    return tuple(line for line in text.splitlines() if line and not line.startswith("#"))


def forms(line: str) -> list[str]:
    """The comma-separated words of a line, without any note in brackets."""
    return [word for word in map(plain_words, re.sub(r"\(.*\)", "", line).split(",")) if word]


@lru_cache(maxsize=32)
def standard_forms(words: WordList) -> dict[str, str]:
    """Each form's standard, which is the first on its line."""
    return {form: row[0] for row in map(forms, words.lines()) for form in row}


@cache
def jobs(name: str) -> dict[str, dict[str, str]]:
    """For a list of `job: words` lines, each job's words with their standard forms."""
    found = {}
    for line in builtin_lines(name):
        job, _, entries = line.partition(":")
        rows = [[plain_words(form) for form in entry.split("=")] for entry in entries.split()]
        found[job] = {form: row[0] for row in rows for form in row}
    return found

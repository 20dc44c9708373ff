"""Finds what is typed beside a name in place of a dagger: a plus sign, or the years of a life."""

import re

from workbench.locales import by_reading, lexicons_in_use
from workbench.parsing.notes.names_like_notes import is_a_bare_name
from workbench.parsing.notes.sentences import Sentences
from workbench.parsing.notes.vocabulary import Kind, Vocabulary

_DAGGER = " (†) "
_DAY = r"(?:\d\d?[./]){0,2}"
SIGN_OF_A_SPAN = rf"19\d\d ?[-–—] ?{_DAY}(?:19|20)\d\d"
_SPAN = re.compile(rf"[(\[]? ?(?<![\d/.-]){_DAY}(19\d\d) ?[-–—] ?{_DAY}((?:19|20)\d\d)(?![\d/-]) ?[)\]]?")
_YEARS_OF_A_LIFE = range(60, 116)  # fewer may be years of service, or of membership


@by_reading()
def dagger_patterns() -> tuple[str, ...]:
    return tuple(dict.fromkeys(pattern for one in lexicons_in_use() for pattern in one.notes.daggers))


def name_with_daggers(name: str, is_whole: bool, words: Vocabulary) -> str:
    """`is_whole` is false for a forename or a surname alone."""

    def read_span(span: re.Match[str]) -> str:
        if int(span[2]) - int(span[1]) not in _YEARS_OF_A_LIFE:
            return span[0]
        rest = Sentences(span.string[span.end() :], words)
        ends_a_name = not len(rest) or rest.kind(0) is Kind.AND
        is_a_life = ends_a_name and is_a_bare_name(
            Sentences(span.string[: span.start()].rstrip(" -–—"), words), is_whole
        )
        return _DAGGER if is_a_life else span[0]

    for pattern in dagger_patterns():
        name = re.sub(pattern, _DAGGER, name)
    return _SPAN.sub(read_span, name)


def remark_with_dagger(remark: str) -> str:
    """Among other words, a plus sign may mean anything."""
    return ";".join(
        _DAGGER if any(re.fullmatch(pattern, part.strip()) for pattern in dagger_patterns()) else part
        for part in remark.split(";")
    )

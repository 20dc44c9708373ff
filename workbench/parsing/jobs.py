"""Ranks job titles by their words and by how those are put together."""

from dataclasses import dataclass
from itertools import groupby, takewhile

from workbench.locales import by_reading, lexicons_in_use
from workbench.parsing.text.folding import plain_words
from workbench.parsing.text.words import comma_separated

_STEP = 10  # between ranks
_DEPUTY = -5  # between a rank and the next
_SENIOR = 3
_UNKNOWN = 15  # a title with no known word comes between the two lowest ranks
_FORMER = 1
_MOST_WORDS = 30

Phrase = tuple[str, ...]


@dataclass(frozen=True)
class _JobWords:
    ranks: dict[Phrase, int]
    kinds: dict[Phrase, str]  # the keys of `job_words`
    longest: int


def seniority(title: str) -> int:
    """From 1 up, higher for a more senior job; 0 for a blank. Of several jobs in one title, the highest counts."""
    known = _job_words()
    if not (phrases := _phrases(plain_words(title).split()[:_MOST_WORDS], known)):
        return 0
    # What follows "to" or "of" is someone else's job, or a department.
    own = list(takewhile(lambda phrase: known.kinds.get(phrase) != "serving", phrases))
    if any(known.kinds.get(phrase) == "former" for phrase in (*own, phrases[-1])):
        return _FORMER
    parts = groupby(own, lambda phrase: known.kinds.get(phrase) == "joiner")
    return max((_rank(list(job), known) for _, job in parts), default=0) or _UNKNOWN


def _rank(job: list[Phrase], known: _JobWords) -> int:
    """Of one job; 0 if no word of it is known."""
    if not (ranked := [(known.ranks[phrase], place) for place, phrase in enumerate(job) if phrase in known.ranks]):
        return 0
    # Whatever comes before a helper's title says whom they help: the CEO's Assistant.
    rank, place = ranked[-1] if ranked[-1][0] == _STEP else max(ranked)
    before = {known.kinds.get(phrase) for phrase in job[:place]}
    return rank + _DEPUTY * ("deputy" in before) + _SENIOR * ("senior" in before)


def _phrases(words: list[str], known: _JobWords) -> list[Phrase]:
    """The words, with the longest known phrases taken whole."""
    phrases: list[Phrase] = []
    while words:
        starts = (tuple(words[:length]) for length in range(min(known.longest, len(words)), 1, -1))
        phrases.append(next((one for one in starts if one in known.ranks or one in known.kinds), (words[0],)))
        words = words[len(phrases[-1]) :]
    return phrases


@by_reading()
def _job_words() -> _JobWords:
    def phrases(text: str) -> list[Phrase]:
        return [tuple(plain_words(entry).split()) for entry in comma_separated([text])]

    ranks: dict[Phrase, int] = {}
    kinds: dict[Phrase, str] = {}
    for lexicon in lexicons_in_use():
        for place, text in enumerate(reversed(lexicon.seniority), 1):
            ranks |= dict.fromkeys(phrases(text), place * _STEP)
        for kind, text in lexicon.job_words.items():
            kinds |= dict.fromkeys(phrases(text), kind)
    return _JobWords(ranks, kinds, max(map(len, [*ranks, *kinds]), default=1))

"""A cell as a run of terms and punctuation, with the ways of moving about in it that the grammar needs."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from workbench.parsing.notes.vocabulary import PLAIN, WORD, Kind, Term, Vocabulary, word_key

BREAKS = frozenset({Kind.COMMA, Kind.DASH, Kind.FULL_STOP})
FILLERS = frozenset({Kind.FILLER, Kind.OF, Kind.BOTH, Kind.WHO})
IN_A_SENTENCE = frozenset(Kind) - {Kind.FULL_STOP}
DOT_AND_DATE = r"\. ?\d[\d/.-]{3,}"

_PIECE = re.compile(
    rf"(?P<WORD>{WORD})|(?P<NUMBER>\d+(?:[/.-]\d+)*(?:st|nd|rd|th)?)|(?P<COMMA>,)"
    r"|(?P<DASH>[()\[\]{}:=*#!?<>~–—]|(?<!\w)[-/]|[-/](?!\w))|(?P<FULL_STOP>[;|\r\n]|\.(?=\s))"
)
_BRACKETED = re.compile(r"(?!(?<=\w)\([sS]\))[(\[{][^)\]}]*[)\]}]?|\*+[^*]+\*+")
_DATE = re.compile(r"(?:19|20)\d\d|\d\d?[/.-](?:\d\d?[/.-]\d\d|\d{4})(?:\d\d)?|\d{4}-\d\d-\d\d")
_LONGEST_ABBREVIATION = 3


@dataclass(slots=True)
class Token:
    term: Term
    kind: Kind
    start: int
    end: int
    key: str = ""  # its folded words


class Sentences:
    """A *clause* is the tokens between two marks of punctuation. Positions are those of tokens."""

    is_name = False  # the cell starts with the name of its row's own person

    def __init__(self, text: str, words: Vocabulary) -> None:
        self.text, self.words, self.tokens = text, words, list(_tokens(text, words))
        for at, token in enumerate(self.tokens):
            if token.kind is Kind.BEFORE_DATE:
                token.kind = Kind.NAME_LIKE if re.match(DOT_AND_DATE, text[token.end :]) else Kind.WORD
            elif token.kind in (Kind.FUNERAL, Kind.WHOLE_CELL):  # until the cell's place says otherwise
                token.kind = Kind.WORD
            elif token.kind is Kind.WORD and token.key in words.whole_months and self._must_be_a_month(at):
                token.kind = Kind.FILLER
        for at in reversed(range(1, len(self.tokens))):
            if self.tokens[at].key == "." and self.tokens[at - 1].term.everyday and not self.is_dated(at):
                del self.tokens[at]  # it may only shorten the word, so what follows is of the same clause
        self._brackets = [found.span() for found in _BRACKETED.finditer(text)]

    def __len__(self) -> int:
        return len(self.tokens)

    def kind(self, at: int) -> Kind:
        """Beyond either end there is a full stop."""
        return self.tokens[at].kind if 0 <= at < len(self.tokens) else Kind.FULL_STOP

    def term(self, at: int) -> Term:
        """Beyond either end it is a plain word's."""
        return self.tokens[at].term if 0 <= at < len(self.tokens) else PLAIN

    def typed(self, at: int) -> str:
        return self.text[self.tokens[at].start : self.tokens[at].end]

    def is_spaced(self, at: int) -> bool:
        """Nothing but a space comes between a token and the next."""
        return self.text[self.tokens[at].end : self.tokens[at + 1].start].isspace()

    def is_dated(self, at: int) -> bool:
        """A year, a month or a whole date follows: in 2019; in June; 3/4/21."""
        tokens = self._said_of(at)
        return any(one.term.is_date or one.key in self.words.months or _DATE.fullmatch(one.key) for one in tokens)

    def tells_of_dying(self, at: int) -> bool:
        """A way of dying follows: peacefully; after a long illness."""
        return any(one.term.of_dying for one in self._said_of(at))

    def _said_of(self, at: int) -> list[Token]:
        return self.tokens[at + 1 : self.after(at, FILLERS | {Kind.NUMBER, Kind.DASH})]

    def _must_be_a_month(self, at: int) -> bool:
        """June 2021, and "passed in June". Elsewhere June may be someone."""
        before = self.term(self.before(at, FILLERS | {Kind.NUMBER}))
        return self.kind(at + 1) is Kind.NUMBER or before.everyday or before.kind is Kind.FUNERAL

    def pronoun_before(self, at: int) -> int:
        """The gender of the "he" or "she" of which a token is said; else 0."""
        return max((token.term.gender for token in self.tokens[self.before(at) + 1 : at]), default=0)

    def after(self, at: int, passing: Container[Kind] = FILLERS) -> int:
        """The next token that is not of the kinds passed over."""
        at += 1
        while at < len(self.tokens) and self.tokens[at].kind in passing:
            at += 1
        return at

    def before(self, at: int, passing: Container[Kind] = FILLERS) -> int:
        at -= 1
        while at >= 0 and self.tokens[at].kind in passing:
            at -= 1
        return at

    def clause(self, at: int) -> range:
        """Empty beyond either end."""
        if self.kind(at) in BREAKS:
            return range(at, at)
        return range(self.before(at, _IN_CLAUSE) + 1, self.after(at, _IN_CLAUSE))

    def next_clause(self, at: int) -> range:
        """Empty if the sentence ends first."""
        return self.clause(self.after(self.clause(at).stop - 1, _IN_SENTENCE))

    def previous_clause(self, at: int) -> range:
        return self.clause(self.before(self.clause(at).start, _IN_SENTENCE))

    def kinds(self, positions: range) -> set[Kind]:
        return {self.tokens[at].kind for at in positions}

    def brackets(self, at: int) -> tuple[int, int] | None:
        """The characters of the brackets or stars that hold a token."""
        return next((span for span in self._brackets if span[0] <= self.tokens[at].start < span[1]), None)


_IN_CLAUSE = frozenset(Kind) - BREAKS
_IN_SENTENCE = BREAKS - {Kind.FULL_STOP}


def _tokens(text: str, words: Vocabulary) -> Iterator[Token]:
    pieces: list[Token] = []
    for found in _PIECE.finditer(text):
        kind, (start, end) = Kind[str(found.lastgroup)], found.span()
        key = word_key(found[0]) if kind is Kind.WORD else found[0]
        if cut := words.closed_up_refusals.get(key):
            pieces += (
                Token(Term(kind), kind, start, start + cut, key[:cut]),
                Token(Term(kind), kind, start + cut, end, key[cut:]),
            )
        elif not (key == "." and pieces and _is_abbreviation(pieces[-1], words)):
            pieces.append(Token(Term(kind), kind, start, end, key))
    at = 0
    for length, term in words.terms_in([piece.key for piece in pieces]):
        first, key = pieces[at], " ".join(piece.key for piece in pieces[at : at + length])
        at += length
        yield Token(term, term.kind, first.start, pieces[at - 1].end, key) if first.kind is Kind.WORD else first


def _is_abbreviation(piece: Token, words: Vocabulary) -> bool:
    """So that the dot of Mr. or J. ends no sentence."""
    term = next(words.terms_in([piece.key]))[1]
    kind, short = term.kind, len(piece.key) <= _LONGEST_ABBREVIATION
    return piece.kind is Kind.WORD and (
        kind in (Kind.TITLE, Kind.BY)
        or term.either_side
        or (short and kind in (Kind.WORD, Kind.FILLER, Kind.NAME_LIKE, Kind.BEFORE_DATE, Kind.LATE))
    )

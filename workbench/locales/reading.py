"""Whose words are being read. "M." is Monsieur in a French row and an initial in an English one.

The parsers ask for words in a hundred places, so the answer is a context that their callers set, and not an argument.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from workbench.locales.greetings import Greetings
from workbench.locales.loading import lexicons_of, locale_named, locale_of_country
from workbench.locales.schema import Lexicon, Locale

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class _Reading:
    locales: tuple[Locale, ...]
    lexicons: tuple[Lexicon, ...]


_CURRENT: ContextVar[_Reading | None] = ContextVar("reading", default=None)


@contextmanager
def reading_as(locales: Iterable[Locale], also: Iterable[Lexicon] = ()) -> Iterator[None]:
    """Within this, and in the work that it gives to a `thread_pool`, words are those of these locales.

    The words of the locale with no country are always known. Where two disagree about a word, the later one wins.
    """
    token = _CURRENT.set(_reading(tuple(locales), tuple(also)))
    try:
        yield
    finally:
        _CURRENT.reset(token)


def locales_in_use() -> tuple[Locale, ...]:
    return _current().locales


def lexicons_in_use() -> tuple[Lexicon, ...]:
    return _current().lexicons


def lexicons_always_in_use() -> tuple[Lexicon, ...]:
    """For tables that are the same whichever locales are read."""
    return _reading((), ()).lexicons


def greetings_in_use() -> list[Greetings]:
    return [one.greetings for one in lexicons_in_use() if one.greetings]


def by_reading(most: int | None = None) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """As `lru_cache`, for a function whose answer depends on the words in use."""

    def decorate(compute: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(most)
        def remembered(_: _Reading | None, *args: Any, **named: Any) -> T:
            return compute(*args, **named)

        @wraps(compute)
        def recall(*args: Any, **named: Any) -> T:
            return remembered(_CURRENT.get(), *args, **named)

        return recall

    return decorate


def _current() -> _Reading:
    return _CURRENT.get() or _reading((), ())


@cache
def _reading(locales: tuple[Locale, ...], also: tuple[Lexicon, ...]) -> _Reading:
    borrowed = (locale_named(code) for locale in locales for code in locale.borrows)
    locales = tuple(dict.fromkeys((locale_of_country(""), *borrowed, *locales)))
    return _Reading(locales, tuple(dict.fromkeys((*lexicons_of(locales), *also))))

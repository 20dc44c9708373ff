"""Reads the files of countries and languages, each when it is first needed."""

import re
import threading
import tomllib
from collections.abc import Callable, Iterable
from functools import cache, wraps
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from workbench.core.errors import InputError
from workbench.locales.schema import Country, Lexicon, Locale
from workbench.locales.tables import Re2

_Shape = TypeVar("_Shape")
_Hook = Callable[[type, Any], Any]
_SUFFIX = ".toml"
_END_OF_HEAD = re.compile(r"^\[(?!detection\])", re.MULTILINE)
_LOADING = threading.RLock()


class LocaleError(InputError):
    """A country's or a language's file has a mistake. The message names the file and the key."""


def _once(load: Callable[[str], _Shape]) -> Callable[[str], _Shape]:
    """Gives every thread the same object for a name. `cache` alone lets threads that start together each load one."""
    cached = cache(load)

    @wraps(load)
    def loaded(name: str) -> _Shape:
        with _LOADING:
            return cached(name)

    return loaded


@cache
def countries() -> dict[str, Country]:
    """Every country by its code, in the order in which they are offered. Only the head of each file is parsed."""
    found = {
        _code_of(file): _convert(file, _END_OF_HEAD.split(_text_of(file), 1)[0], Country, _unchecked)
        for file in _files_in(_folder("countries"))
    }
    return dict(sorted(found.items(), key=lambda entry: (entry[1].order, entry[0])))


@_once
def locale_named(code: str) -> Locale:
    """The locale for a value of the `nationality` setting."""
    return read_locale(_folder("countries") / (code + _SUFFIX))


def locale_of_country(iso: str) -> Locale:
    """The locale for an ISO 3166 code. A blank gets the one whose file has no `iso`."""
    codes = {one: code for code, country in countries().items() for one in (country.iso, *country.territories)}
    if iso in codes:
        return locale_named(codes[iso])
    spoken = (name for name, places in locale_named(codes[""]).spoken_in.items() if iso in places.split())
    return _without_a_file(" ".join(spoken))


@_once
def _without_a_file(spoken: str) -> Locale:
    """A country that is known only by its languages, if any. It borrows nothing: there, PR is not Puerto Rico."""
    anywhere = locale_of_country("")
    return replace(anywhere, languages=(*spoken.split(), *anywhere.languages), borrows=())


def lexicons_of(locales: Iterable[Locale]) -> tuple[Lexicon, ...]:
    """Each locale's languages and then its own words, with no repeats."""
    each = ((*(one for name in locale.languages for one in _language(name)), locale) for locale in locales)
    return tuple(dict.fromkeys(one for lexicons in each for one in lexicons))


@cache
def languages() -> list[str]:
    return sorted(folder.name for folder in _folder("languages").iterdir() if _files_in(folder))


@_once
def subject_of_language(path: str) -> Lexicon:
    """One file of a language, such as `en/columns`, without the rest. It is empty if there is no such file."""
    name, _, subject = path.partition("/")
    file = _folder("languages") / name / (subject + _SUFFIX)
    return _convert(file, _text_of(file), Lexicon) if file.is_file() else Lexicon()


def read_locale(file: Traversable) -> Locale:
    """Raises LocaleError at the first mistake in the file, or in a language that it names."""
    locale = _convert(file, _text_of(file), Locale, code=_code_of(file))
    for name in (*locale.languages, *locale.spoken_in):
        if not (_folder("languages") / name).is_dir():
            raise LocaleError(f"{file.name}: There is no language folder {name} - at `$.languages`")
    if not any(one.greetings and not one.script.letters for one in lexicons_of([locale])):
        raise LocaleError(f"{file.name}: It needs `greetings` for Latin names, of its own or from one of `languages`")
    return locale


@_once
def _language(name: str) -> tuple[Lexicon, ...]:
    """A language is a folder, with a file for each subject."""
    return tuple(subject_of_language(f"{name}/{_code_of(file)}") for file in _files_in(_folder("languages") / name))


def _files_in(folder: Traversable) -> list[Traversable]:
    inside = folder.iterdir() if folder.is_dir() else ()
    return sorted((file for file in inside if file.name.endswith(_SUFFIX)), key=lambda file: file.name)


def _folder(name: str) -> Traversable:
    return files("workbench.resources") / name


def _code_of(file: Traversable) -> str:
    return file.name.removesuffix(_SUFFIX)


def _text_of(file: Traversable) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise LocaleError(f"{file.name}: It is not in UTF-8") from None


def _convert(file: Traversable, text: str, shape: type[_Shape], hook: _Hook | None = None, **given: str) -> _Shape:
    try:
        return msgspec.convert(tomllib.loads(text) | given, shape, str_keys=True, dec_hook=hook or _pattern)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise LocaleError(f"{file.name}: {error}") from None


def _unchecked(kind: type, text: Any) -> Any:
    """Start-up runs no pattern. Each is checked when its country is loaded."""
    return kind(text)


def _pattern(kind: type, text: Any) -> Re2 | re.Pattern:
    """Compiles a regular expression, so that a bad one is named on loading and not in the middle of a run."""
    if not isinstance(text, str):
        raise TypeError("Expected a regular expression")
    if kind is Re2:
        import pyarrow as pa
        import pyarrow.compute as pc

        pc.match_substring_regex(pa.nulls(1, pa.string()), text)  # its ArrowInvalid is a ValueError
        return Re2(text)
    try:
        return re.compile(text)
    except re.error as error:
        raise ValueError(f"Invalid regular expression: {error}") from None

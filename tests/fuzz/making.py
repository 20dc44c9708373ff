"""Ways to turn any bytes into input that is near enough to the real thing to reach deep into a parser."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

AWKWARD = [
    *",,,..&-/'\"()#+@:;\\%*?[]<=\n\t\0\xa0\u200f\u0301\ufeffßİǆ²½٣Ⅳ中😀ﬁ’–",
    "",
    "9" * 25,
    "x" * 300,
    "N/A",
    "0",
]
_ANY_CHARACTER, _END_OF_CELL = 255, 200


class Target(NamedTuple):
    make_arguments: Callable[[bytes], tuple]
    check: Callable[..., int | None]  # it must not fail. If it parses many values in a run, it returns how many
    most_bytes: int = 60


def grown(rules, start, data):
    """Each {name} is replaced by the rule that the next byte picks. Past the last byte it is the first, which ends."""
    stream = iter(data)

    def grow(rule):
        text, rest = _parts_of(rule)
        for name, after in rest:
            text += grow(rules[name][next(stream, 0) % len(rules[name])]) + after
        return text

    return grow(start)


@cache
def _parts_of(rule):
    """Its opening text, and each name with the text that follows it."""
    opening, *rest = re.split(r"\{(\w+)}", rule)
    return opening, list(zip(rest[::2], rest[1::2], strict=True))


def texts(data, words):
    """Most bytes pick a word, some end a text, and one says that the next two are a character."""
    choices, found, text, stream = [*words, *words, *AWKWARD], [], "", iter(data)
    for byte in stream:
        if byte == _ANY_CHARACTER:
            text += chr(next(stream, 0) << 8 | next(stream, 0)).encode(errors="replace").decode()
        elif byte >= _END_OF_CELL:
            found.append(text.rstrip(" ") if byte % 2 else text)
            text = ""
        else:
            # The place counts too, so that a byte can reach every one of the choices.
            choice = choices[(byte + len(found) * _END_OF_CELL) % len(choices)]
            text += choice + " " * (choice in words)
    return [*found, text]


def damaged(whole, data, words=b""):
    """Each three bytes give a place, and a byte to put there, a word to add there or a stretch to cut."""
    content, choices = bytearray(whole), [word + b" " * word.endswith(b'"') for word in words.split(b" ")]
    for high, low, change in zip(data[::3], data[1::3], data[2::3], strict=False):
        place = (high << 8 | low) % (len(content) + 1)
        if low % 3 == 0 and words:
            content[place:place] = choices[change % len(choices)]
        elif low % 8 == 1:
            del content[place : place + change % 16]
        else:
            content[place : place + 1] = [change]
    return bytes(content)

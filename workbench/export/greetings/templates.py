"""Fills in the templates of many pieces of mail at once. In `Dear Mr {surname:0}`, 0 is the piece's first person."""

from collections.abc import Callable, Sequence
from string import Formatter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, flags_at, offsets_of, spans
from workbench.core.coded import Coded, strings


def slot(part: str, person: int) -> str:
    return f"{{{part}:{person}}}"


def literal(text: str) -> str:
    """A template that gives this text."""
    return text.replace("{", "{{").replace("}", "}}")


def filled(
    templates: Sequence[str], chosen: Ints, first: Ints, part: Callable[[str, Mask], Coded], people: int
) -> pa.Array:
    """Each piece's chosen template, filled in from the people who start at `first`.

    `part` gives a named part for all the people. Only the values of those in its mask are used.
    """
    entries = [_entries(template) for template in templates]
    flat = [entry for one in entries for entry in one]
    parts = sorted({name for name, _ in flat if name})
    counts = np.array([len(one) for one in entries])
    lengths = counts.take(chosen)
    entry = spans(offsets_of(counts).take(chosen), lengths)

    # One table holds the codes of the texts and then of each part, and one pool holds their values.
    place = [
        len(flat) + parts.index(name) * people + int(person) if name else at for at, (name, person) in enumerate(flat)
    ]
    places = np.repeat(first, lengths)
    places *= np.array([bool(name) for name, _ in flat], bool).take(entry)
    places += np.array(place, np.intp).take(entry)
    used = flags_at(places, len(flat) + len(parts) * people)[len(flat) :].reshape(len(parts), people)
    columns = [Coded.of(strings("" if name else text for name, text in flat)), *map(part, parts, used)]
    starts = offsets_of(np.array([len(column.values) for column in columns])).astype(np.int32)
    codes = np.concatenate([column.codes + start for column, start in zip(columns, starts, strict=False)])
    words = pa.concat_arrays([column.values for column in columns]).take(codes.take(places))
    return pc.binary_join(pa.ListArray.from_arrays(offsets_of(lengths).astype(np.int32), words), "")


def _entries(template: str) -> list[tuple[str, str]]:
    """Each part with its person, and each text under a blank name."""
    entries = []
    for text, name, person, _ in Formatter().parse(template):
        entries += [("", text)] * bool(text) + [(name or "", person or "")] * bool(name)
    return entries

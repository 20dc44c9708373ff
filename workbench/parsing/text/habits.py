"""Rewrites a language's ways of writing names and addresses in forms that the parsers read.

The rules are the `name_habits` and `address_habits` of the locales. A cell with no sign of them is left alone.
"""

import re
from collections.abc import Callable, Collection
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.coded import map_text, map_where, matching_among
from workbench.locales import by_reading, lexicons_in_use
from workbench.locales.addresses import AddressHabits
from workbench.locales.names import NameHabits
from workbench.locales.notes import DeathNote
from workbench.locales.schema import Script
from workbench.parsing.text.folding import fold_text
from workbench.parsing.text.tokens import MAX_CELL_LENGTH
from workbench.parsing.text.words import WordList, listed_forenames, standard_forms

_HOUSE_NUMBER = re.compile(r"(?<![\d/])\d+(?=/|,| |$)")


def in_script(values: pa.Array, script: Script) -> pa.Array:
    """Which values hold a letter of the script. A script that lists no letters is Latin, and takes every value."""
    if not script.letters:
        return pa.repeat(True, len(values))
    return matching_among(values, pc.invert(pc.string_is_ascii(values)), f"[{script.letters}]")


def says_deceased(names: pa.Array) -> pa.Array:
    """Which names carry a note of their own bearer's death."""
    says = pa.repeat(False, len(names))
    for one in lexicons_in_use():
        if one.name_habits and (death := one.name_habits.death):
            chosen = matching_among(names, in_script(names, one.script), death.sign)
            notes = map_text(names.filter(chosen), partial(_death_note, death=death))
            says = pc.or_(says, pc.replace_with_mask(chosen, chosen, pc.not_equal(notes, "")))
    return says


def plain_names(names: pa.Array, titles: Collection[str]) -> pa.Array:
    """Without notes of death, with "and" as a word of its own, and with particles joined to their surnames."""
    for one in lexicons_in_use():
        if habits := one.name_habits:
            names = _rewritten(names, one.script, habits.sign, partial(_plain_name, habits=habits, titles=titles))
    return names


def plain_addresses(lines: pa.Array) -> pa.Array:
    for one in lexicons_in_use():
        if habits := one.address_habits:
            lines = _rewritten(lines, one.script, habits.sign, partial(_plain_address, habits=habits))
    return lines


def place_in_own_script(name: str) -> str | None:
    """The standard form of a folded town or building that starts in a script with habits of its own; else None."""
    for letter, habits in _scripts_with_places():
        if letter.match(name):
            short = _substituted(name, habits.place_rewrites)
            return standard_forms(WordList("towns")).get(short, short)
    return None


@by_reading()
def _scripts_with_places() -> list[tuple[re.Pattern, AddressHabits]]:
    return [
        (re.compile(f"[{one.script.letters}]"), one.address_habits)
        for one in lexicons_in_use()
        if one.script.letters and one.address_habits
    ]


def _rewritten(values: pa.Array, script: Script, sign: str, change: Callable[[str], str]) -> pa.Array:
    signed = matching_among(values, in_script(values, script), sign)
    return map_where(values, signed, lambda text: change(_folded(text)))


def _folded(cell: str) -> str:
    return fold_text(cell[:MAX_CELL_LENGTH]).replace("''", '"')


def _substituted(text: str, rewrites: tuple[tuple[re.Pattern, str], ...]) -> str:
    for pattern, replacement in rewrites:
        text = pattern.sub(replacement, text)
    return text


def _death_note(typed: str, death: DeathNote) -> str:
    name = _folded(typed)
    note = death.note.search(name)
    return note[0] if note and not (death.unless and death.unless.search(name)) else ""


def _plain_name(name: str, habits: NameHabits, titles: Collection[str]) -> str:
    words = _substituted(habits.death.note.sub(" ", name) if habits.death else name, habits.rewrites).split()
    bare = [re.sub("['\".]", "", word) for word in words]
    forenames = listed_forenames()
    for place, word in enumerate(bare):
        rest = word.removeprefix(habits.and_prefix)
        # The prefix for "and" is also the first letter of many names.
        if place and rest != word and word not in forenames and (rest in forenames or rest in titles):
            words[place] = f"& {rest}"
    name = " ".join(words)
    if not habits.joined_particle:
        return name
    # In a name of two words, the particle is itself the forename.
    named = sum(word not in titles for word in bare)
    return habits.joined_particle.sub(lambda found: found[1] if named > 2 or "-" in found[2] else found[0], name)


def _plain_address(line: str, habits: AddressHabits) -> str:
    if habits.entrance and (entrance := habits.entrance.search(line)):  # entrance B of number 12 is also written 12B
        rest = line[: entrance.start()] + line[entrance.end() :]
        line = _HOUSE_NUMBER.sub(rf"\g<0>{entrance[1]}", rest, count=1) if _HOUSE_NUMBER.search(rest) else line
    return _substituted(line, habits.rewrites)

"""The names of many rows, read from the words that were typed."""

from collections.abc import Iterable, Mapping
from functools import cache, reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import (
    Ints,
    Mask,
    first_of_each,
    flags_at,
    number_rows,
    offsets_of,
    run_starts,
    spans,
    to_numpy,
)
from workbench.core.coded import Coded, map_text, places_in
from workbench.core.pairwise import once_each
from workbench.core.roles import Role
from workbench.export.greetings.languages import with_small_particles
from workbench.export.greetings.pattern import Parse, Word
from workbench.export.greetings.reading import Form, Part, Reading, read_name
from workbench.export.greetings.trade_names import trade_names
from workbench.export.greetings.words import Kind, Words, as_letters, keys_of
from workbench.export.job import FinishedJob
from workbench.locales import greetings_in_use
from workbench.parsing.text.tokens import join_runs, patterns
from workbench.parsing.text.words import WordList, name_words

NAME_ORDER = (Role.TITLE, Role.FORENAME, Role.MIDDLE, Role.SURNAME, Role.FULL_NAME, Role.SUFFIX)
_MOST_WORDS = 24  # a cell with more is no name, and would make every row a pattern of its own
_LONGEST_INITIALS = 3
_FORENAME, _SURNAME = 1, 2  # bits of a word's mark
_MARKS = 4
_KINDS = list(Kind)


class TypedNames:
    """The names of some rows. `origins` gives the row of each cell, for the columns that have merged values."""

    def __init__(self, job: FinishedJob, rows: Ints, origins: Mapping[Role, Ints]) -> None:
        parsed = job.fields.parsed
        self._names, self._rows, self._surname_rows = parsed.names, rows, origins.get(Role.SURNAME, rows)
        self._small_particles = with_small_particles(job, rows)
        self.cells = {
            role: parsed.name_cells[role].take(origins.get(role, rows)).compact()
            for role in NAME_ORDER
            if role in parsed.name_cells
        } or {Role.FULL_NAME: Coded.blank(len(rows))}
        columns = list(self.cells.values())
        self._words = words = Words.of(
            pa.concat_arrays([one.values for one in columns]), WordList.edited("titles", job.settings.words)
        )
        starts = offsets_of(np.array([len(one.values) for one in columns]))
        cells = [one.codes + start for one, start in zip(columns, starts, strict=False)]
        in_cell = np.diff(words.offsets)
        in_cell = (in_cell * (in_cell <= _MOST_WORDS)).astype(np.uint8)
        self._lengths = [in_cell.take(one) for one in cells]
        self._counts = np.add.reduce(self._lengths, dtype=np.intp)
        self._offsets = offsets_of(self._counts)
        cell = np.stack(cells, axis=1).ravel()
        self._codes = words.typed.codes.take(spans(words.offsets.take(cell), in_cell.take(cell))).astype(np.intp)
        self._owner = np.repeat(np.arange(len(rows)), self._counts)

        self._kinds, self._marks = words.kinds.take(self._codes), np.zeros(len(self._codes), np.uint8)
        initials = self._mark_parsed()
        self._printed = self._cased(initials, job.settings.text.consider_casing)
        self._shape, self._readings = self._read()
        self.form = np.array([one.form for one in self._readings], np.int8).take(self._shape)
        self.from_full_name = np.array([one.from_full_name for one in self._readings], bool).take(self._shape)
        self.is_firm = np.array([one.is_firm for one in self._readings], bool).take(self._shape)
        people = np.flatnonzero((self.form >= Form.PERSON) & self.from_full_name)
        firms = people[trade_names(job, rows[people])] if len(people) else people
        self.form[firms], self.is_firm[firms] = Form.AS_TYPED, True
        self.form[self._placeholders()] = Form.NO_NAME

    def parts(self, places: Ints, is_partner: Mask) -> dict[Part, Coded]:
        """The names of some people, each given by the place of their row."""
        people = [(one.people[which:] or [{}])[0] for one in self._readings for which in (0, 1)]
        person, start = (self._shape.take(places) * 2 + is_partner).astype(np.intp), self._offsets.take(places)
        return {part: self._text([one.get(part, []) for one in people], person, start) for part in Part}

    def _text(self, choices: list[list[Word]], chosen: Ints, start: Ints) -> Coded:
        """For each entry, the chosen words of the row whose words begin at `start`."""
        counts = np.array([len(one) for one in choices], np.uint8)
        if not counts.any():
            return Coded.blank(len(chosen))
        within, bounds = np.array([word.place for one in choices for word in one]), offsets_of(counts)
        lengths, codes = counts.take(chosen), np.zeros(len(chosen), np.int32)
        single, long = np.flatnonzero(lengths == 1), np.flatnonzero(lengths > 1)
        first = within.take(bounds, mode="clip")
        codes[single] = self._printed.codes.take(start.take(single) + first.take(chosen.take(single)))
        lengths = lengths.take(long)
        tokens = np.repeat(start.take(long), lengths) + within.take(spans(bounds.take(chosen.take(long)), lengths))
        phrases = join_runs(offsets_of(lengths), self._printed.take(tokens), " ")
        codes[long] = phrases.codes + (len(self._printed.values) - 1)
        values = [self._printed.values, pc.replace_substring(phrases.values[1:], " ,", ",")]
        return Coded(codes, pa.concat_arrays(values))

    def _mark_parsed(self) -> Ints:
        """Marks the words that the parser took for forenames and surnames. Returns any joined initials."""
        names, rows = self._names, self._rows
        as_parsed = places_in(self._words.letters, names.surname.values)
        as_parsed = np.where(as_parsed, as_parsed, -1).take(self._codes)
        wanted = [
            (_SURNAME, names.surname.codes.take(self._surname_rows)),
            (_SURNAME, names.partner_surname.codes.take(rows)),
            (_FORENAME, names.forename.codes.take(rows)),
            (_FORENAME, names.partner_forename.codes.take(rows)),
        ]
        lacking = []
        for mark, codes in wanted:
            if codes.any():
                equal = as_parsed == codes.take(self._owner)
                self._marks |= equal.view(np.uint8) * np.uint8(mark)
                found = flags_at(self._owner.compress(equal), len(rows))
                lacking.append((mark, codes, np.flatnonzero((codes != 0) & ~found)))
        initials = [self._mark_pieces(mark, codes, places) for mark, codes, places in lacking if len(places)]
        return np.concatenate([np.zeros(0, np.intp), *initials])

    def _mark_pieces(self, mark: int, codes: Ints, places: Ints) -> Ints:
        """For a name that is not one typed word: van der Berg is three, and Anne is part of Anne-Marie."""
        letters, values = self._words.letters, self._names.surname.values
        tokens, owner = spans(self._offsets[places], self._counts[places]), np.repeat(places, self._counts[places])
        may_be_name = (self._kinds[tokens] != ord(Kind.TITLE)) | (tokens + 1 == self._offsets[owner + 1])  # El Sheikh
        free = (self._marks[tokens] == 0) & may_be_name
        tokens, owner = tokens[free], owner[free]
        test = _ends_surname if mark == _SURNAME else _opens_forename

        def fit(words: Ints, names: Ints) -> Mask:
            return np.array([*map(test, letters.take(words).to_pylist(), values.take(names).to_pylist())], bool)

        fits = once_each(fit, self._codes[tokens], codes[owner])
        tokens, owner = tokens[fits], owner[fits]
        is_initial = (to_numpy(pc.utf8_length(values.take(codes[owner]))) == 1) & (mark == _FORENAME)
        self._marks[tokens[run_starts(owner) | ~is_initial]] = mark
        is_short = to_numpy(pc.utf8_length(letters.take(self._codes[tokens]))) <= _LONGEST_INITIALS
        is_short &= self._kinds[tokens] != ord(Kind.PARTICLE)
        initials: Ints = tokens[is_initial & run_starts(owner) & is_short]
        return initials

    def _cased(self, initials: Ints, keep_typed: bool) -> Coded:
        """Each word as it is printed. Most are cased as names, and a few by where they stand."""
        words, marks = self._words, self._marks
        self._kinds[initials] = ord(Kind.INITIAL)
        letters = np.flatnonzero(words.are(Kind.LETTERS, Kind.PERHAPS_LETTERS).take(self._codes))
        letters = np.concatenate([letters[marks[letters] == 0], initials])
        capitals = Coded(self._codes[letters], words.typed.values).compact()
        small = self._in_small_letters(keep_typed)
        lowered = Coded(self._codes[small], words.typed.values).compact()
        forms = [words.as_names(keep_typed), map_text(capitals.values, as_letters), pc.utf8_lower(lowered.values)]
        printed = Coded.of(pa.chunked_array(forms))
        codes = printed.codes.take(self._codes)
        codes[letters] = printed.codes[len(forms[0]) + capitals.codes]
        codes[small] = printed.codes[len(forms[0]) + len(forms[1]) + lowered.codes]
        return Coded(codes, printed.values)

    def _in_small_letters(self, keep_typed: bool) -> Ints:
        """The particles and joining words to be printed so: van der Berg, Ortega y Gasset, but not Mrs Le.

        Whether a particle on its own is small depends on the row's language: de Vries in Dutch, De Luca in English.
        """
        words, typed = self._words, self._words.typed.values
        lower, upper = (to_numpy(test(typed)) for test in (pc.utf8_is_lower, pc.utf8_is_upper))
        joining = words.are(Kind.AND, Kind.NOISE, Kind.CARE_OF)
        may = joining | words.are(Kind.PARTICLE, Kind.AND_OR_INITIAL, Kind.BEFORE_TITLE)
        may |= words.are(Kind.INITIAL) & lower
        tokens = np.flatnonzero(may.take(self._codes) & (self._marks & _FORENAME == 0))
        row = self._owner[tokens] + 1
        is_last = tokens + 1 == self._offsets[row]
        neighbour = np.where(is_last, self._offsets[row - 1], tokens + 1)  # the first word, in Vries, J. de
        leads_on = ~is_last & (self._kinds[neighbour] != ord(Kind.COMMA))
        word, following = self._codes[tokens], self._codes[neighbour]
        is_particle = words.are(Kind.PARTICLE)
        in_a_run = is_particle[following] | (is_particle[self._codes[tokens - 1]] & (tokens > self._offsets[row - 1]))
        by_custom = (words.among(name_words("lower_case_particle")) | joining)[word]
        by_custom &= self._small_particles[row - 1] | in_a_run | ~is_particle[word]
        is_middle_name = words.among(name_words("middle_marker"))[word] & (self._marks[tokens] == 0)
        is_middle_name &= self._kinds[neighbour] != ord(Kind.PARTICLE)
        says_nothing = lower[word] | upper[word] | (not keep_typed)
        small: Ints = tokens[
            (by_custom & says_nothing & leads_on & ~is_middle_name)
            | (lower[word] & ~lower[following] & ~upper[following])
        ]
        return small

    def _read(self) -> tuple[Ints, list[Reading]]:
        """Each row's shape, and the reading of each shape."""
        names, rows = self._names, self._rows
        found_by_parser = {
            "has_title": names.title.filled[rows] | names.partner_title.filled[rows],
            "repeats_title": self._repeats_title(),
            "has_surname": names.surname.filled[self._surname_rows],
            "is_joint": names.joint[rows],
            "partner_has_forename": names.partner_forename.filled[rows],
            "surname_leads": names.after_surname.filled[rows],
        }
        facts = list(found_by_parser.values())
        pattern = patterns(self._offsets, _characters().take(self._kinds.astype(np.intp) * _MARKS + self._marks))
        shape = number_rows([pattern.codes, *self._lengths[:-1], packed(facts)])
        examples = first_of_each(shape)
        readings = []
        for typed, lengths, found in zip(
            pattern.take(examples).text().to_pylist(),
            *(np.stack([one[examples] for one in each], axis=1).tolist() for each in (self._lengths, facts)),
            strict=True,
        ):
            columns = [role for role, length in zip(self.cells, lengths, strict=True) for _ in range(length)]
            words = [
                Word(place, columns[place], _KINDS[code // _MARKS], bool(code & _FORENAME), bool(code & _SURNAME))
                for place, code in enumerate(typed.encode())
            ]
            readings.append(read_name(words, Parse(**dict(zip(found_by_parser, found, strict=True)))))
        return shape, readings

    def _repeats_title(self) -> Mask:
        repeats = np.zeros(len(self._rows), bool)
        if Role.TITLE in self.cells:
            lengths = self._lengths[0]
            places = np.flatnonzero((lengths > 0) & (lengths < self._counts))
            places = places[self._kinds.take(self._offsets.take(places) + lengths.take(places)) == ord(Kind.TITLE)]
            first, again = (self._codes[self._offsets[places] + shift] for shift in (0, lengths[places]))
            repeats[places] = to_numpy(pc.equal(self._words.letters.take(first), self._words.letters.take(again)))
        return repeats

    def _placeholders(self) -> Mask:
        """The rows that say only that they have no name: Anonymous Donor."""
        words = self._words
        saying = words.among(keys_of(*(one.words.no_name for one in greetings_in_use())))
        tokens = np.flatnonzero(saying.take(self._codes))
        places = self._owner[tokens]
        rest = ~(saying | words.are(Kind.NUMBER, Kind.DASH, Kind.COMMA, Kind.OPEN, Kind.CLOSE, Kind.AND))
        counts = self._counts[places]
        others = rest[self._codes[spans(self._offsets[places], counts)]]
        named = np.bincount(np.repeat(np.arange(len(places)), counts)[others], minlength=len(places)) > 0
        return flags_at(places[~named], len(self._rows))


@cache
def _characters() -> Ints:
    """The ASCII character that stands in a pattern for each class with each mark."""
    table = np.zeros((128, _MARKS), np.uint8)
    for kind in Kind:
        for mark in range(_MARKS):
            # Once the parser has taken a word for a name, these say no more, and would only multiply the patterns.
            plain = Kind.NAME if mark and kind in (Kind.WORD, Kind.FIRST_SURNAME) else kind
            table[ord(kind), mark] = _KINDS.index(plain) * _MARKS + mark
    return table.ravel()


def packed(flags: Iterable[Mask]) -> Ints:
    """Up to eight masks as one number for each row."""
    bits: Ints = reduce(np.bitwise_or, (flag.view(np.uint8) << bit for bit, flag in enumerate(flags)))
    return bits


def _ends_surname(word: str, surname: str) -> bool:
    return bool(word) and (surname.startswith(word) or surname.endswith(word))


def _opens_forename(word: str, forename: str) -> bool:
    return bool(word) and (word.startswith(forename) or (len(word) > 1 and _ends_surname(word, forename)))

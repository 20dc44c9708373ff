"""The names of many rows, read from the words that were typed."""

from collections.abc import Mapping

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
from workbench.core.coded import Coded, map_text
from workbench.core.pairwise import once_each
from workbench.core.roles import Role
from workbench.export.greetings.reading import Form, Parse, Part, Reading, Word, read_name
from workbench.export.greetings.words import Kind, Words, as_letters, keys_of
from workbench.export.job import FinishedJob
from workbench.locales import greetings_in_use
from workbench.parsing.text.tokens import join_runs, patterns
from workbench.parsing.text.words import WordList, name_words

NAME_ORDER = (Role.TITLE, Role.FORENAME, Role.MIDDLE, Role.SURNAME, Role.FULL_NAME, Role.SUFFIX)
_MOST_WORDS = 24  # more are no name, and would make every row a pattern of its own
_LONGEST_INITIALS = 3
_FORENAME, _SURNAME = 1, 2  # bits of a word's mark


class TypedNames:
    """The names of some rows. `origins` gives the row of each cell, for the columns that have merged values."""

    def __init__(self, job: FinishedJob, rows: Ints, origins: Mapping[Role, Ints]) -> None:
        parsed = job.fields.parsed
        self._names, self._rows, self._surname_rows = parsed.names, rows, origins.get(Role.SURNAME, rows)
        self.cells = {
            role: parsed.name_cells[role].take(origins.get(role, rows)).compact()
            for role in NAME_ORDER
            if role in parsed.name_cells
        } or {Role.FULL_NAME: Coded.blank(len(rows))}
        columns = list(self.cells.values())
        self._words = words = Words.of(
            pa.concat_arrays([one.values for one in columns]), WordList.edited("titles", job.settings.words)
        )
        starts = offsets_of(np.array([len(one.values) for one in columns])).astype(np.int32)
        cell = np.stack([one.codes + start for one, start in zip(columns, starts, strict=False)], axis=1)
        lengths = np.diff(words.offsets).astype(np.int32).take(cell)
        too_long = lengths.sum(axis=1) > _MOST_WORDS
        lengths[too_long] = 0
        self._lengths = lengths
        self._counts = lengths.sum(axis=1)
        self._offsets = offsets_of(self._counts)
        self._codes = words.typed.codes.take(spans(words.offsets.take(cell.ravel()), lengths.ravel()))

        self._kinds, self._marks = words.kinds.take(self._codes), np.zeros(len(self._codes), np.uint8)
        initials = self._mark_parsed()
        self._printed = self._cased(initials, job.settings.text.consider_casing)
        self._shape, self._readings = self._read()
        self.form = np.array([one.form for one in self._readings], np.int8).take(self._shape)
        self.from_full_name = np.array([one.from_full_name for one in self._readings], bool).take(self._shape)
        self.is_firm = np.array([one.is_firm for one in self._readings], bool).take(self._shape)
        self.form[too_long | self._placeholders()] = Form.NO_NAME

    def part(self, part: Part, places: Ints, is_partner: Mask) -> Coded:
        """One part of the names of some people, each given by the place of their row."""
        each = [
            [word.place for person in one.people[which : which + 1] for word in person.get(part, ())]
            for one in self._readings
            for which in (0, 1)
        ]
        counts = np.array([len(one) for one in each], np.int32)
        if not counts.any():
            return Coded.blank(len(places))
        within, bounds = np.array([place for one in each for place in one]), offsets_of(counts)
        reading = self._shape.take(places) * 2 + is_partner
        filled = np.flatnonzero(counts.take(reading))
        reading, start = reading.take(filled), self._offsets.take(places.take(filled))
        found = self._printed.codes.take(start + within.take(bounds.take(reading)))
        long = np.flatnonzero(counts.take(reading) > 1)
        lengths = counts.take(reading[long])
        tokens = np.repeat(start[long], lengths) + within.take(spans(bounds.take(reading[long]), lengths))
        phrases = join_runs(offsets_of(lengths), self._printed.take(tokens), " ")
        found[long] = phrases.codes + (len(self._printed.values) - 1)
        codes = np.zeros(len(places), np.int32)
        codes[filled] = found
        values = [self._printed.values, pc.replace_substring(phrases.values[1:], " ,", ",")]
        return Coded(codes, pa.concat_arrays(values))

    def _mark_parsed(self) -> Ints:
        """Marks the words that the parser took for forenames and surnames. Returns any joined initials."""
        names, rows = self._names, self._rows
        as_parsed = to_numpy(pc.index_in(self._words.letters, names.surname.values).fill_null(-1)).take(self._codes)
        as_parsed[as_parsed == 0] = -1
        wanted = [
            (_SURNAME, names.surname.codes.take(self._surname_rows)),
            (_SURNAME, names.partner_surname.codes.take(rows)),
            (_FORENAME, names.forename.codes.take(rows)),
            (_FORENAME, names.partner_forename.codes.take(rows)),
        ]
        lacking = []
        for mark, codes in wanted:
            if codes.any():
                equal = as_parsed == np.repeat(codes, self._counts)
                self._marks |= equal.view(np.uint8) * np.uint8(mark)
                lacking.append((mark, codes, np.flatnonzero((codes != 0) & (self._count(equal) == 0))))
        initials = [self._mark_pieces(mark, codes, places) for mark, codes, places in lacking if len(places)]
        return np.concatenate([np.zeros(0, np.intp), *initials])

    def _mark_pieces(self, mark: int, codes: Ints, places: Ints) -> Ints:
        """For a name that is not one typed word: van der Berg is three, and Anne is part of Anne-Marie."""
        letters, values = self._words.letters, self._names.surname.values
        tokens, owner = spans(self._offsets[places], self._counts[places]), np.repeat(places, self._counts[places])
        free = (self._marks[tokens] == 0) & (self._kinds[tokens] != ord(Kind.TITLE))
        tokens, owner = tokens[free], owner[free]
        test = _ends_surname if mark == _SURNAME else _opens_forename

        def fit(words: Ints, names: Ints) -> Mask:
            return np.array([*map(test, letters.take(words).to_pylist(), values.take(names).to_pylist())], bool)

        fits = once_each(fit, self._codes[tokens], codes[owner])
        tokens, owner = tokens[fits], owner[fits]
        is_initial = (to_numpy(pc.utf8_length(values.take(codes[owner]))) == 1) & (mark == _FORENAME)
        self._marks[tokens[run_starts(owner) | ~is_initial]] = mark
        is_short = to_numpy(pc.utf8_length(letters.take(self._codes[tokens]))) <= _LONGEST_INITIALS
        initials: Ints = tokens[is_initial & run_starts(owner) & is_short]
        return initials

    def _count(self, chosen: Mask) -> Ints:
        """How many words of each row are chosen."""
        return np.diff(np.concatenate([[0], np.cumsum(chosen, dtype=np.int32)]).take(self._offsets))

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
        """The particles and joining words to be printed so: van der Berg, Ortega y Gasset, but not Mrs Le."""
        words, typed = self._words, self._words.typed.values
        lower, upper = (to_numpy(test(typed)) for test in (pc.utf8_is_lower, pc.utf8_is_upper))
        joining = words.are(Kind.AND, Kind.NOISE, Kind.CARE_OF)
        may = joining | words.are(Kind.PARTICLE, Kind.AND_OR_INITIAL, Kind.BEFORE_TITLE)
        may |= words.are(Kind.INITIAL) & lower
        tokens = np.flatnonzero(may.take(self._codes) & (self._marks & _FORENAME == 0))
        row = np.searchsorted(self._offsets, tokens, side="right")
        is_last = tokens + 1 == self._offsets[row]
        neighbour = np.where(is_last, self._offsets[row - 1], tokens + 1)  # the first word, in Vries, J. de
        leads_on = ~is_last & (self._kinds[neighbour] != ord(Kind.COMMA))
        word, following = self._codes[tokens], self._codes[neighbour]
        by_custom = words.among(name_words("lower_case_particle")) | joining
        is_middle_name = words.among(name_words("middle_marker"))[word] & (self._marks[tokens] == 0)
        is_middle_name &= self._kinds[neighbour] != ord(Kind.PARTICLE)
        says_nothing = lower[word] | upper[word] | (not keep_typed)
        small: Ints = tokens[
            (by_custom[word] & says_nothing & leads_on & ~is_middle_name)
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
        facts = np.stack(list(found_by_parser.values()), axis=1)
        kinds, marks = patterns(self._offsets, self._kinds), patterns(self._offsets, self._marks)
        shape = number_rows([kinds.codes, marks.codes, *self._lengths.T[:-1], np.packbits(facts, axis=1)[:, 0]])
        examples = first_of_each(shape)
        readings = []
        for kind, mark, lengths, found in zip(
            kinds.take(examples).text().to_pylist(),
            marks.take(examples).text().to_pylist(),
            self._lengths[examples].tolist(),
            facts[examples].tolist(),
            strict=True,
        ):
            columns = [role for role, length in zip(self.cells, lengths, strict=True) for _ in range(length)]
            words = [
                Word(place, columns[place], kind[place], bool(bits & _FORENAME), bool(bits & _SURNAME))
                for place, bits in enumerate(mark.encode())
            ]
            readings.append(read_name(words, Parse(**dict(zip(found_by_parser, found, strict=True)))))
        return shape, readings

    def _repeats_title(self) -> Mask:
        repeats = np.zeros(len(self._rows), bool)
        if Role.TITLE in self.cells:
            lengths = self._lengths[:, 0]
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
        places = np.searchsorted(self._offsets, tokens, side="right") - 1
        rest = ~(saying | words.are(Kind.NUMBER, Kind.DASH, Kind.COMMA, Kind.OPEN, Kind.CLOSE, Kind.AND))
        counts = self._counts[places]
        others = rest[self._codes[spans(self._offsets[places], counts)]]
        named = np.bincount(np.repeat(np.arange(len(places)), counts)[others], minlength=len(places)) > 0
        return flags_at(places[~named], len(self._rows))


def _ends_surname(word: str, surname: str) -> bool:
    return bool(word) and (surname.startswith(word) or surname.endswith(word))


def _opens_forename(word: str, forename: str) -> bool:
    return bool(word) and (word.startswith(forename) or (len(word) > 1 and _ends_surname(word, forename)))

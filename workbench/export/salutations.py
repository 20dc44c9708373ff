"""Words the addressee and the salutation of each piece of mail. People who share a surname are named together."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask, first_of_each, number_rows, offsets_of, run_starts, to_numpy
from workbench.core.coded import Coded, strings
from workbench.core.roles import NAME_ROLES, Role
from workbench.export.addressees import People, people_of
from workbench.export.hebrew_wording import in_hebrew
from workbench.export.job import Columns, FinishedJob, words
from workbench.parsing.text.cleaning import without_fillers

MOST_NAMED = 3  # more of one surname are a family; more surnames are the residents
_USED_WITH_FORENAME = ("Sir", "Dame")
_NOT_FOR_GREETING = ("Rt", "Hon")


@dataclass(frozen=True)
class _Surnames:
    """People in runs: those of one piece who share a surname."""

    people: People
    run: Ints
    first: Mask
    last: Mask
    size: Ints

    @staticmethod
    def of(people: People) -> "_Surnames":
        first = run_starts(people.piece) | run_starts(people.surname_key)
        run = np.cumsum(first) - 1
        return _Surnames(people, run, first, np.roll(first, -1), np.bincount(run)[run])

    def all(self, holds: Mask) -> Mask:
        every: Mask = np.bincount(self.run[~holds], minlength=len(self.run))[self.run] == 0
        return every

    def worded(self, family: Mask, parts: list[Coded], opening: str, pieces: int) -> pa.Array:
        """For each piece, its people's parts with a space before each, and commas and "and" between people."""
        begins = run_starts(self.people.piece)
        joiner = np.select([begins | (family & ~self.first), self.first | self.last], [0, 1], 2)
        cells = [
            words(["", " and", ",", opening, f" and{opening.lower()}"], joiner + 3 * (family & self.first)),
            *(_spaced(part) for part in parts),
            words(["", " Family"], (family & self.last).astype(np.int8)),
        ]
        offsets = offsets_of(np.bincount(self.people.piece, minlength=pieces)).astype(np.int32)
        return pc.binary_join(pa.ListArray.from_arrays(offsets, pc.binary_join_element_wise(*cells, "")), "")


def salutations(job: FinishedJob, rows: Ints) -> Columns:
    people = people_of(job, rows)
    surnames = _Surnames.of(people)
    titled = people.title.filled & ~people.title.where(lambda titles: pc.is_in(titles, strings(_NOT_FOR_GREETING)))
    all_titled, several = surnames.all(titled), surnames.size > 1
    # Jr and Sr, or a Mr beside someone with no title, cannot be listed under one surname.
    listable = (all_titled | surnames.all(people.forename.filled)) & surnames.all(~people.suffix.filled)
    family = (surnames.size > MOST_NAMED) | (several & ~listable) | _typed_as_family(job, people, ~several)
    family &= people.surname.filled
    addressee = _addressees(surnames, all_titled, family, len(rows))
    greeting, guessed = _greetings(surnames, all_titled, family, len(rows))

    count = np.bincount(people.piece[surnames.first], minlength=len(rows))
    crowd, unnamed = count > MOST_NAMED, count == 0
    addressee = pc.replace_with_mask(addressee, pa.array(unnamed), _unnamed(job, rows[unnamed]))
    unknown = crowd | unnamed | guessed
    english = pc.if_else(crowd, "The Residents", addressee), pc.if_else(unknown, "Dear Customer", greeting)
    addressee, greeting = in_hebrew(*english, ~unnamed, unknown, job.result.nationality == "il")
    return [("dedupe_addressee", addressee), ("dedupe_salutation", greeting)]


def _addressees(surnames: _Surnames, all_titled: Mask, family: Mask, pieces: int) -> pa.Array:
    people = surnames.people
    # Mr J and Mrs Smith are written Mr and Mrs J Smith.
    wife = (surnames.size == 2) & surnames.last & all_titled & ~people.forename.filled
    wife &= people.title.where(lambda titles: pc.is_in(titles, strings(["Mrs", "גברת"])))
    forename = people.forename.take(np.arange(len(wife)) - wife).only(~np.roll(wife, -1))
    parts = [
        people.title.only(all_titled & ~family),
        forename.only(~family),
        people.surname.only(surnames.last),
        people.suffix.only(~family),
    ]
    return pc.ascii_ltrim_whitespace(surnames.worded(family, parts, " The", pieces))


def _greetings(surnames: _Surnames, all_titled: Mask, family: Mask, pieces: int) -> tuple[pa.Array, Mask]:
    """Each piece's greeting, and whether it would be a guess."""
    people, alone = surnames.people, surnames.size == 1
    in_full = surnames.all(people.forename.where(lambda names: pc.greater(pc.utf8_length(names), 1)))
    knighted = people.title.where(lambda titles: pc.is_in(titles, strings(_USED_WITH_FORENAME)))
    by_title = all_titled & surnames.all(~knighted & ~_repeats_title(surnames))
    as_knight = alone & knighted & in_full
    # "Dear Mr, Mrs and Miss Wilson" is not how anyone writes.
    family = family | (~alone & ~by_title & ~in_full) | (by_title & (surnames.size > 2))
    parts = [
        people.title.only((by_title | as_knight) & ~family),
        people.forename.only(~by_title & ~family),
        people.surname.only(surnames.last & ~as_knight),
    ]
    sure = (by_title | in_full | family) & people.surname.filled
    greeting = pc.binary_join_element_wise("Dear", surnames.worded(family, parts, "", pieces), "")
    return greeting, np.bincount(people.piece[~sure], minlength=pieces) > 0


def _repeats_title(surnames: _Surnames) -> Mask:
    several, repeats = np.flatnonzero(surnames.size > 1), np.zeros(len(surnames.run), bool)
    kind = number_rows([surnames.run[several], surnames.people.title.codes[several]])
    repeats[several] = first_of_each(kind)[kind] != np.arange(len(several))
    return repeats


def _typed_as_family(job: FinishedJob, people: People, alone: Mask) -> Mask:
    """The Pardew Family parses to a surname alone."""
    bare = np.flatnonzero(alone & ~people.title.filled & ~people.forename.filled)
    family = np.zeros(len(alone), bool)
    for column in (column for role in NAME_ROLES for column in job.batch.cells(role)):
        family[bare] |= to_numpy(
            pc.match_substring_regex(column.take(people.row[bare]), r"(?i)\b(family|household)\b|משפ(חת|\PL)")
        )
    return family


def _unnamed(job: FinishedJob, rows: Ints) -> pa.Array:
    companies = job.batch.cells(Role.COMPANY)
    company = without_fillers(companies[0].take(rows).combine_chunks()) if companies else pa.repeat("", len(rows))
    return pc.if_else(pc.equal(company, ""), "The Occupier", company)


def _spaced(part: Coded) -> pa.Array:
    return pc.if_else(pc.equal(part.values, ""), "", pc.binary_join_element_wise(" ", part.values, "")).take(part.codes)

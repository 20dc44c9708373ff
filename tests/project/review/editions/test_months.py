"""Several months of a list that is shuffled, renumbered, re-spelt and edited by other hands."""

import random
from dataclasses import dataclass, replace

import numpy as np
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.project.jobs import Job
from workbench.engine import NO_ROW
from workbench.project.review import marking
from workbench.project.review.ledger import Verdict
from workbench.project.review.outstanding import outstanding

HEADINGS = ["Ref", "Title", "Forename", "Surname", "Address", "Town", "Postcode", "Gift", "Notes"]
NAMES = [("Mr", "Ron"), ("Mr", "Roy"), ("Mr", "John"), ("Mrs", "Rita"), ("Miss", "Jane"), ("Miss", "June")]
SURNAMES = ["Gee", "Tarrant", "Okafor", "Whitlock", "Nair"]


@dataclass
class Record:
    """One record in the owner's database. The file does not say which: twins differ only in ref and gift."""

    ref: int
    name: tuple[str, str]
    surname: str
    house: int
    gift: int
    present: bool = True

    @property
    def details(self):
        return self.name, self.surname, self.house

    def row(self, dice):
        street = dice.choice(["Mill Lane", "Mill Ln", "MILL  LANE", "Mill Ln."])
        postcode = f"LS{self.house % 9 + 1}{dice.choice([' ', ''])}2AB"
        surname = dice.choice([str, str.upper])(self.surname)
        return [self.ref, *self.name, surname, f"{self.house} {street}", "Leeds", postcode, self.gift, ""]


class Database:
    def __init__(self, dice):
        self.dice, self.records, self.numbers = dice, [], iter(range(1, 10_000))
        for _ in range(14):
            self.add_household()

    def add_household(self):
        dice, ref, house = self.dice, next(self.numbers), next(self.numbers)
        surname = dice.choice(SURNAMES)
        for name in dice.sample(NAMES, dice.choice([1, 1, 2, 3])):
            own_ref = ref if dice.random() < 0.5 else next(self.numbers)
            self.records.append(record := Record(own_ref, name, surname, house, next(self.numbers)))
            for _ in range(dice.choice([0, 0, 1, 2])):
                self.records.append(replace(record, ref=next(self.numbers), gift=next(self.numbers)))

    def pass_a_month(self, decided):
        dice, records = self.dice, self.records
        everyone = [record.details for record in records]
        for record in records:
            # A twin who leaves before anyone has been decided on is forgotten, and nothing could then tell them apart.
            twins = {other for other, details in enumerate(everyone) if details == record.details}
            record.present = dice.random() < 0.8 or (len(twins) > 1 and not twins & set(decided))
        self.add_household()
        if dice.random() < 0.4:
            refs = sorted({record.ref for record in records})
            renumbered = dict(zip(refs, dice.sample(refs, len(refs)), strict=True))
            for record in records:
                record.ref = renumbered[record.ref]
        for one, other in (dice.sample(records, 2) for _ in range(2)):
            if (one.name, one.surname) != (other.name, other.surname):  # else nothing could tell it from a move
                one.ref = other.ref
        dice.choice(records).house = next(self.numbers)
        misspelt = dice.choice(records)
        misspelt.surname += misspelt.surname[-1]

    def export(self):
        """The rows, and the index of the record behind each."""
        order = [index for index, record in enumerate(self.records) if record.present]
        self.dice.shuffle(order)
        return [self.records[index].row(self.dice) for index in order], order


class Operator:
    """Remembers which record each decision was about, and how that record then read."""

    def __init__(self, database):
        self.database, self.decisions, self.parted = database, {}, []

    def review(self, job, order):
        dice, records = self.database.dice, self.database.records
        for row in dice.sample(range(len(order)), 6):
            review, index, rows = job.review, order[row], np.array([row])
            members = [order[member] for member in review.members(rows)]
            if any(member in self.decisions for member in members):
                continue
            kind = dice.choice(["edit", "select", "part"] if len(members) > 1 else ["edit", "drop"])
            steps = {
                "edit": lambda: marking.edit(review, row, {"Notes": str(index)}),  # noqa: B023
                "select": lambda: marking.make_select(review, rows),  # noqa: B023
                "part": lambda: marking.not_duplicates(review, rows),  # noqa: B023
                "drop": lambda: marking.drop(review, rows, even_last=True),  # noqa: B023
            }
            job.project.take(steps[kind]())
            for member in members if kind in ("select", "part") else [index]:
                own_kind = "copy" if kind == "select" and member != index else kind
                self.decisions[member] = own_kind, records[member].details
            self.parted += [members] if kind == "part" else []

    def check(self, review, order):
        ledger, records = review.ledger, self.database.records
        row_of = {index: row for row, index in enumerate(order)}
        # An absent row is reported as waiting, or through the row that is asked about in its place.
        absent_reported = outstanding(review).waiting + np.count_nonzero(
            ledger.in_place_of[ledger.asked != NO_ROW] >= 0
        )
        absent_gifts = {review.cells.row(row)["Gift"] for row in range(review.rows_run, len(ledger))}
        for index, row in row_of.items():
            kind, details = self.decisions.get(index, ("", None))
            notes, verdict = review.cells.row(row)["Notes"], ledger.verdict[row]
            assert notes in ("", str(index)), "an edit has passed to another record"
            assert verdict != Verdict.DROP or kind == "drop", "a drop has passed to another record"
            assert verdict != Verdict.SELECT or kind in ("select", "copy"), "a select has passed to another record"
            holds = {
                "edit": notes == str(index),
                "drop": not ledger.mailed[row],
                "select": verdict == Verdict.SELECT,
                "part": ledger.mailed[row] or ledger.decided_group[ledger.cause[row]] == 0,
            }.get(kind, True)
            if not holds:
                assert records[index].details != details, "a decision about an unchanged record has lapsed"
                is_kept = str(records[index].gift) in absent_gifts and absent_reported
                assert ledger.asked[row] != NO_ROW or is_kept, "a decision has lapsed unreported"
        for members in self.parted:
            unchanged = [one for one in members if one in row_of and records[one].details == self.decisions[one][1]]
            groups = [group for one in unchanged if (group := ledger.group[row_of[one]])]
            assert len(groups) == len(set(groups)), "rows that were parted have been joined"
        gone = [index for index in self.decisions if index not in row_of]
        assert len(gone) <= absent_reported, "a decision about an absent record is not reported"


@settings(max_examples=4, phases=[Phase.generate])
@given(st.integers(0, 2**32))
def test_no_decision_lands_on_another_person_or_lapses_unreported(tmp_path_factory, seed):
    database = Database(random.Random(seed))
    operator, (rows, order) = Operator(database), database.export()
    job = Job.start(tmp_path_factory.mktemp("months"), rows, HEADINGS)
    job.set("sources.0.columns", {"Gift": "ignore", "Notes": "ignore"}).run().save()
    for _ in range(4):
        operator.review(job, order)
        database.pass_a_month(operator.decisions)
        rows, order = database.export()
        job = job.reopened().run(rows, HEADINGS)
        operator.check(job.review, order)

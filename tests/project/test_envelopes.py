"""No one who is excluded, suppressed or dropped by hand is named on an envelope or in a greeting."""

import random
import re

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.project.jobs import Job
from workbench.project.review import marking
from workbench.project.review.picks import take_value

HEADINGS = ["Ref", "Name", "Address", "Town", "Postcode", "Notes"]
SURNAMES = ["Hale", "Okafor", "Tarrant", "Whitlock", "Nair", "Frome", "Kemp", "Mason", "Voss", "Birtle"]
HUSBANDS, WIVES, CHILDREN = ["John", "Basil", "Owen"], ["Mary", "Wendy", "Priya"], ["Chloe", "Isla", "Una"]


class Street:
    """Households whose members come alone, in copies and in joint names. One of each is not to be mailed."""

    def __init__(self, dice, may_drop):
        self.rows, self.stop_list, self.by_hand, self.unwanted = [], [], [], {}
        for house, surname in enumerate(SURNAMES, 1):
            people = [f"Mr {dice.choice(HUSBANDS)}", f"Mrs {dice.choice(WIVES)}", f"Miss {dice.choice(CHILDREN)}"]
            place = [f"{house} Mill Lane", "Leeds", f"LS{house} 2AB"]
            how = dice.choice(["note", "half", "list", "hand"][: 3 + may_drop])
            unwanted = self.unwanted[place[0]] = dice.choice(people[: 2 if how == "half" else 3])
            couple = [f"{one} (deceased)" if how == "half" and one == unwanted else one for one in people[:2]]
            names = [one for one in people for _ in range(dice.choice([0, 1, 1, 2]))]
            names += [" and ".join(couple)] * (how == "half")
            names += [" & ".join(people[:2])] * (how != "hand") * dice.choice([0, 1])
            for name in names:
                self._add(self.rows, f"{name} {surname}", place)
            if how == "list":
                self._add(self.stop_list, f"{unwanted} {surname}", place)
            elif how != "half":
                self._add(self.rows, f"{unwanted} {surname}", place, "died 2024" * (how == "note"))
                own = [row[0] for row in self.rows if row[1] == f"{unwanted} {surname}"]
                self.by_hand += own if how == "hand" else []
        dice.shuffle(self.rows)

    def _add(self, rows, name, place, notes=""):
        rows.append([f"r{len(self.rows)}-{len(self.stop_list)}", name, *place, notes])


@settings(max_examples=3, phases=[Phase.generate])
@given(st.integers(0, 2**32), st.sampled_from(["individual", "family", "address"]))
def test_whoever_is_stopped_is_never_named(tmp_path_factory, seed, level):
    street = Street(random.Random(seed), may_drop=level != "individual")
    job = Job.start(tmp_path_factory.mktemp("street"), street.rows, HEADINGS)
    job.add_list("stop", street.stop_list, role="suppress").set("levels", [level]).run()
    # To drop a household's select is to drop the household.
    emptied = {row[2] for row in street.rows if row[0] in set(street.by_hand).intersection(job.mailed())}
    if street.by_hand:
        job.do(marking.drop, *street.by_hand, even_last=True)
    job.set("output.salutations", True).set("output.fill_blanks", True)
    for _ in range(2):
        cleaned = job.export("cleaned")
        for row in cleaned:
            named = re.findall(
                r"\w+", " ".join(row[name] for name in ("Name", "dedupe_addressee", "dedupe_salutation"))
            )
            assert {*street.unwanted[row["Address"]].split(), "deceased"}.isdisjoint(named), row
        others = {row[2] for row in street.rows if not re.fullmatch(rf"{street.unwanted[row[2]]} \w+", row[1])}
        assert {row["Address"] for row in cleaned} == others - emptied
        job.run()


def test_a_hand_drop_reaches_copies_and_joint_names_among_the_drops(tmp_path):
    names = ["Mr Tom Hale", "Mrs Mary Hale", "Mrs M Hale", "Mr John and Mrs Mary Hale"]
    rows = [[f"h{place}", name, "8 Tanyard Lane", "Ludlow", "SY8 1QD", ""] for place, name in enumerate(names)]
    job = Job.start(tmp_path, rows).set("levels", ["family"]).set("output.salutations", True).run()
    job.do(marking.make_select, "h0").do(marking.drop, "h1")
    assert [row["dedupe_addressee"] for row in job.export("cleaned")] == ["Mr Tom Hale and Mr John Hale"]


def test_a_half_that_is_stopped_in_one_copy_is_stopped_in_a_copy_merged_by_hand(tmp_path):
    rows = [
        ["h1", "Mr John and Mrs Mary Hale", "8 Tanyard Lane", "Ludlow", "SY8 1QD", ""],
        ["h2", "Mr & Mrs J Hale", "3 Weir Close", "Bath", "BA2 6PL", ""],
    ]
    job = Job.start(tmp_path, rows).add_list("stop", [["z1", "Mr John Hale", *rows[0][2:]]], role="suppress").run()
    job.set("output.salutations", True).do(marking.merge, "h1", "h2").do(marking.make_select, "h2")
    assert [(row["Name"], row["dedupe_salutation"]) for row in job.export("cleaned")] == [("Mrs Hale", "Dear Mrs Hale")]


def test_keeping_a_flagged_couple_still_leaves_out_the_one_who_has_died(tmp_path):
    rows = [["h1", "Mr John (deceased) and Mrs Mary Hale", "8 Tanyard Lane", "Ludlow", "SY8 1QD", "Y"]]
    job = Job.start(tmp_path, rows, [*HEADINGS[:-1], "Do Not Mail"])
    job.run()
    assert job.export("cleaned") == []
    job.do(marking.keep, "h1")
    for _ in range(2):
        assert [row["Name"] for row in job.export("cleaned")] == ["Mrs Mary Hale"]
        job.run()


def test_a_hand_drop_takes_its_person_out_of_the_selects_joint_name(tmp_path):
    names = ["Mr John and Mrs Mary Hale", "Mrs Mary Hale"]
    rows = [[f"h{place}", name, "8 Tanyard Lane", "Ludlow", "SY8 1QD", ""] for place, name in enumerate(names)]
    job = Job.start(tmp_path, rows).set("levels", ["family"]).set("output.salutations", True).run()
    job.do(marking.make_select, "h0").do(marking.drop, "h1")
    assert [row["dedupe_addressee"] for row in job.export("cleaned")] == ["Mr John Hale"]


def test_a_name_that_is_picked_by_hand_outvotes_the_other_copies(tmp_path):
    names = ["Mr Stephen Hale", "Mr Stephen Hale", "Mr Steven Hale"]
    rows = [[f"h{place}", name, "8 Tanyard Lane", "Ludlow", "SY8 1QD", ""] for place, name in enumerate(names)]
    job = Job.start(tmp_path, rows).set("output.salutations", True).run().do(marking.make_select, "h0")
    job.project.take(take_value(job.review, job.row("h2"), "Name", []))
    assert [row["dedupe_addressee"] for row in job.export("cleaned")] == ["Mr Steven Hale"]

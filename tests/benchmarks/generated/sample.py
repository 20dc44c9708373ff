"""Write the three fictional lists that "Try the sample" opens.

python -m tests.benchmarks.generated.sample
"""

from dataclasses import replace
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

from tests.benchmarks.generated.lists import (
    full_name,
    in_capitals_now_and_then,
    joined,
    uk_lines,
    uk_row,
    with_copies,
    write_rows,
)
from tests.benchmarks.generated.slips import copy_of
from tests.benchmarks.generated.world import World

SEED = 7
EVENTS = ["Spring walk", "Carol concert", "Open gardens", "Quiz night", "Half marathon"]


def make_sample(folder: Path) -> None:
    world = World("uk", SEED)
    rng, people = world.rng, world.residents()
    supporters, strangers = list(islice(people, 2400)), list(islice(people, 700))
    write_rows(folder / "donors.csv", _donors(with_copies(supporters, 3000, rng), rng))
    guests = [copy_of(person, rng) for person in rng.sample(supporters, 260)] + strangers[:560]
    write_rows(folder / "event-guests.csv", _guests(with_copies(rng.sample(guests, len(guests)), 900, rng), rng))
    opted_out = rng.sample(supporters, 45) + rng.sample(strangers, 75)
    write_rows(folder / "do-not-mail.csv", _opt_outs(sorted(opted_out, key=lambda person: person.surname), rng))


def _donors(records, rng):
    for number, record in enumerate(records):
        if number % 430 == 17:
            record = replace(record, surname=f"{record.surname} (Deceased)")
        elif number % 1100 == 60:
            record = replace(record, street=f"{record.street} - GONE AWAY")
        elif record.title == "Mr" and rng.random() < 0.04:
            record = replace(record, title="Mr & Mrs")
        yield {
            "Supporter No": f"{10_001 + number:06}",
            **in_capitals_now_and_then(uk_row(record, rng), rng),
            "Last Gift": f"£{rng.choice([5, 10, 10, 15, 20, 25, 25, 50, 100, 250])}.00",
            "Gift Date": date(2022, 1, 1) + timedelta(rng.randrange(1400)),
        }


def _guests(records, rng):
    for number, record in enumerate(records, 1):
        yield {
            "Booking Ref": f"EV{number:04}",
            "Name": full_name(record),
            "E-mail": record.email,
            "Address": joined(*uk_lines(record, rng), by=", "),
            "City": record.town,
            "Post Code": record.postcode,
            "Event": rng.choice(EVENTS),
        }


def _opt_outs(records, rng):
    for record in records:
        yield {
            "Full Name": full_name(record).upper(),
            "Address": joined(*uk_lines(record, rng), record.town, by=", ").upper(),
            "Postcode": record.postcode,
            "Reason": rng.choice(["Asked not to be mailed", "Asked not to be mailed", "Died", "Moved abroad"]),
        }


if __name__ == "__main__":
    make_sample(Path(__file__).parents[3] / "resources" / "sample")

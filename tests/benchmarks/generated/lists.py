"""Write a fictional list of any size, and beside it an answer key with a column for each level.

python -m tests.benchmarks.generated.lists uk 100000 uk.csv      also writes uk.truth.csv
"""

import argparse
import csv
from collections.abc import Iterable
from pathlib import Path

from tests.benchmarks.generated.slips import copy_of
from tests.benchmarks.generated.world import Record, World


def with_copies(originals: Iterable[Record], rows: int, rng) -> list[Record]:
    """That many rows in random order, of which about one in five repeats another."""
    records = []
    for original in originals:
        if len(records) >= rows:
            break
        copies = rng.choices([0, 1, 2, 4], [80, 16, 3, 1])[0]
        records += [original, *(copy_of(original, rng) for _ in range(copies))]
    del records[rows:]
    rng.shuffle(records)
    return records


def joined(*parts: str, by: str = " ") -> str:
    return by.join(filter(None, parts))


def full_name(record: Record) -> str:
    return joined(record.title, record.forename, record.middle, record.surname, record.suffix)


def uk_lines(record: Record, rng) -> list[str]:
    """Two address lines."""
    flat = record.flat and f"Flat {record.flat}"
    lines = [joined(flat, record.building, by=", "), joined(record.number, record.street)]
    return [joined(*lines, by=", "), ""] if not lines[0] or rng.random() < 0.3 else lines


def uk_row(record: Record, rng) -> dict[str, str]:
    first, second = uk_lines(record, rng)
    return {
        "Title": record.title,
        "Forename": joined(record.forename, record.middle),
        "Surname": record.surname,
        "Address 1": first,
        "Address 2": second,
        "Town": record.town,
        "County": record.region,
        "Postcode": record.postcode,
        "Email": record.email,
        "Phone": record.phone,
    }


def us_row(record: Record, rng) -> dict[str, str]:
    flat = record.flat and rng.choice(["Apt ", "Unit ", "#"]) + record.flat
    inverse = f"{joined(record.surname, record.suffix)}, {joined(record.forename, record.middle)}"
    return {
        "Name": inverse if rng.random() < 0.05 else full_name(record),
        "Address": joined(record.number, record.street, flat),
        "City": record.town,
        "State": record.region,
        "ZIP": rng.choices([record.postcode[:5], record.postcode, record.postcode[:5].lstrip("0")], [7, 2, 1])[0],
        "Phone": record.phone,
    }


def business_row(record: Record, rng) -> dict[str, str]:
    return {
        "Company": record.company,
        "Contact": full_name(record),
        "Job Title": record.job,
        "Address": joined(*uk_lines(record, rng), by=", "),
        "Town": record.town,
        "Postcode": record.postcode,
        "Phone": record.phone,
    }


def in_capitals_now_and_then(row: dict[str, str], rng) -> dict[str, str]:
    return {heading: cell.upper() for heading, cell in row.items()} if rng.random() < 0.04 else row


def write_rows(path: Path, rows: Iterable[dict]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        for number, row in enumerate(rows):
            writer.writerows([row.keys(), row.values()] if number == 0 else [row.values()])


KINDS = {
    "uk": ("uk", World.residents, uk_row, ["individual", "family", "address"]),
    "us": ("us", World.residents, us_row, ["individual", "family", "address"]),
    "business": ("uk", World.contacts, business_row, ["business", "individual", "address"]),
}


def make_list(kind: str, rows: int, path: Path, seed: int = 1) -> Path:
    """Write the list, and return the path of its answer key."""
    country, population, layout, levels = KINDS[kind]
    world = World(country, seed)
    records = with_copies(population(world), rows, world.rng)
    typed = (in_capitals_now_and_then(layout(record, world.rng), world.rng) for record in records)
    write_rows(path, ({"Ref": ref, **row} for ref, row in enumerate(typed, 1)))
    key = path.with_suffix(".truth.csv")
    write_rows(key, ({level: getattr(record, level) for level in levels} for record in records))
    return key


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("rows", type=int)
    parser.add_argument("path", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    make_list(**vars(parser.parse_args()))

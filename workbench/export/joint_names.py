"""Rewrites a joint name for the one who is left when the other is suppressed."""

from workbench.core.arrays import Ints
from workbench.core.roles import Role
from workbench.export.addressees import survivors_of
from workbench.export.job import FinishedJob

# In a row with a joint name, these describe the first person.
_OF_FIRST_PERSON = (Role.MIDDLE, Role.SUFFIX, Role.GENDER, Role.BIRTH_DATE)


def corrected_names(job: FinishedJob, rows: Ints) -> dict[int, dict[int, str]]:
    """New text, by the column's place and then the row."""
    halved = rows[job.suppressed_half[rows] > 0]
    if not len(halved):
        return {}
    people = survivors_of(job, halved)
    parts = (people.title, people.forename, people.surname, people.suffix)
    names = zip(people.row.tolist(), *(part.text().to_pylist() for part in parts), strict=True)
    places = [
        {column.role: place for place, column in enumerate(job.columns) if index in column.names}
        for index in range(len(job.lists))
    ]
    corrections: dict[int, dict[int, str]] = {}
    for row, title, forename, surname, suffix in names:
        place = places[job.batch.list_of[row]]
        cells = dict.fromkeys(_OF_FIRST_PERSON, "") if job.suppressed_half[row] == 1 else {}
        cells[Role.FULL_NAME] = _joined(title, forename, surname, suffix)
        # A part with no column of its own stays in front of the next, where it was typed.
        carried = ""
        for role, text in (Role.TITLE, title), (Role.FORENAME, forename), (Role.SURNAME, surname):
            cells[role] = text if Role.FULL_NAME in place else _joined(carried, text)
            carried = "" if role in place else cells[role]
        for role in cells.keys() & place.keys():
            corrections.setdefault(place[role], {})[row] = cells[role]
    return corrections


def _joined(*parts: str) -> str:
    return " ".join(filter(None, parts))

"""What the names of buildings hold, beyond their spelling."""

from collections.abc import Iterable

import pyarrow.compute as pc

from workbench.core.arrays import Ints, Mask
from workbench.core.coded import Coded
from workbench.core.store.pageable import Pageable, Paged
from workbench.parsing.text.words import address_words


class BuildingNames(Pageable):
    """Each array has an entry for every row."""

    inner: Paged[Ints]  # the name before the building's, as a code of the lines
    code: Paged[Ints]  # the 2 of Barn 2, or the B of Stair B
    own_name: Paged[Ints]  # Fernlea, of Fernlea Nursing Home or Fernlea House
    is_institution: Paged[Mask]

    def __init__(self, building: Coded, inner: Ints) -> None:
        self.inner, names = inner, building.values
        self.code = building.recode(pc.replace_substring_regex(names, r"^\D* ([A-Z])$|\D", r"\1")).codes
        general = _ending(address_words("institution"))
        self.is_institution = building.matches(f"{general}$")
        ending = f"(?:{_ending(address_words('institution_house'))})?(?:{general})*$"
        self.own_name = building.recode(pc.replace_substring_regex(names, ending, "")).codes


def _ending(words: Iterable[str]) -> str:
    return f" (?:{'|'.join(words)})"

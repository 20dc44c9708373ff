"""What to do with each kind of doubtful pair."""

from typing import Annotated, Literal

from workbench.core.matching import Doubt
from workbench.settings.section import Section, about

Answer = Literal["keep", "drop"]
_DROPS = "Automatic drops one row and marks both."
_KEEPS = "Automatic keeps both rows and marks them."


class Doubts(Section, frozen=True):
    """`None` leaves a kind unsettled, so its pairs follow their scores and are asked about."""

    generation: Annotated[
        Answer | None,
        about(
            "Jr on one row only",
            f"Lon Carraby beside Lon Carraby Jr. {_DROPS[:-1]}, unless the list shows fathers and sons.",
        ),
    ] = None
    surname_only: Annotated[Answer | None, about("Surname only", f"Mrs Hale beside Mrs Jean Hale. {_DROPS}")] = None
    initial: Annotated[Answer | None, about("Initial only", f"Mr J Hale beside Mr John Hale. {_DROPS}")] = None
    neutral_title: Annotated[
        Answer | None, about("Title of either gender", f"Dr Sayle beside Mrs Anne Sayle. {_KEEPS}")
    ] = None
    like_forenames: Annotated[Answer | None, about("Like forenames", f"Samina and Sabina; Ron and Roy. {_KEEPS}")] = (
        None
    )
    like_surnames: Annotated[
        Answer | None, about("Like surnames", f"Barker and Parker, with no forename in common. {_KEEPS}")
    ] = None
    renamed: Annotated[
        Answer | None,
        about("Renamed", f"Another surname, or another firm's name, at one door with one phone or email. {_KEEPS}"),
    ] = None
    related_organisation: Annotated[
        Answer | None, about("Related organisations", f"A school and its Friends; Infant and Junior. {_KEEPS}")
    ] = None
    moved: Annotated[
        Answer | None,
        about("Moved", f"A full name or firm at two addresses, too rare in that area to be chance. {_KEEPS}"),
    ] = None

    def settled_as(self, answer: Answer) -> Doubt:
        return Doubt(sum(kind for kind in Doubt if getattr(self, kind.word) == answer))

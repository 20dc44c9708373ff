"""What to do with each kind of doubtful pair."""

from typing import Annotated, Literal

from msgspec import Meta

from workbench.core.matching import DROPPED_BY_DEFAULT, Doubt
from workbench.settings.section import Section, about

Answer = Literal["keep", "drop"]

EXAMPLES = {
    Doubt.GENERATION: "Lon Carraby beside Lon Carraby Jr, unless the list shows fathers and sons.",
    Doubt.SURNAME_ONLY: "Mrs Hale beside Mrs Jean Hale.",
    Doubt.INITIAL: "Mr J Hale beside Mr John Hale.",
    Doubt.NEUTRAL_TITLE: "Dr Sayle beside Mrs Anne Sayle.",
    Doubt.LIKE_FORENAMES: "Samina and Sabina; Ron and Roy.",
    Doubt.LIKE_SURNAMES: "Barker and Parker, with no forename in common.",
    Doubt.RENAMED: "Another surname, or another firm's name, at one door with one phone or email.",
    Doubt.RELATED_ORGANISATION: "A school and its Friends; Infant and Junior.",
    Doubt.MOVED: "A full name or firm at two addresses, too rare in that area to be chance.",
}


def _about(kind: Doubt, label: str) -> Meta:
    meanwhile = "one row is dropped" if kind in DROPPED_BY_DEFAULT else "both rows are kept"
    return about(label, f"{EXAMPLES[kind]} Until it is settled, {meanwhile} and the pair is in the review queue.")


class Doubts(Section, frozen=True):
    """`None` leaves a kind unsettled, so its pairs follow their scores and are asked about."""

    generation: Annotated[Answer | None, _about(Doubt.GENERATION, "Jr on one row only")] = None
    surname_only: Annotated[Answer | None, _about(Doubt.SURNAME_ONLY, "Surname only")] = None
    initial: Annotated[Answer | None, _about(Doubt.INITIAL, "Initial only")] = None
    neutral_title: Annotated[Answer | None, _about(Doubt.NEUTRAL_TITLE, "Neutral title")] = None
    like_forenames: Annotated[Answer | None, _about(Doubt.LIKE_FORENAMES, "Like forenames")] = None
    like_surnames: Annotated[Answer | None, _about(Doubt.LIKE_SURNAMES, "Like surnames")] = None
    renamed: Annotated[Answer | None, _about(Doubt.RENAMED, "Renamed")] = None
    related_organisation: Annotated[Answer | None, _about(Doubt.RELATED_ORGANISATION, "Related organisations")] = None
    moved: Annotated[Answer | None, _about(Doubt.MOVED, "Moved")] = None

    def answer_to(self, kind: Doubt) -> Answer | None:
        answer: Answer | None = getattr(self, kind.word)
        return answer

    def settled_as(self, answer: Answer) -> Doubt:
        return Doubt(sum(kind for kind in Doubt if self.answer_to(kind) == answer))

"""How a country's post office wants an address, and the words that printing one needs."""

from typing import Literal

from workbench.locales.tables import Re2, Table

EnvelopeWord = Literal[
    "capitals", "small", "article", "junk", "deliverable", "run_on", "household", "short_forms", "short_words"
]


class Envelope(Table, frozen=True):
    last_lines: tuple[str, ...] = ("{town}", "{region}", "{postcode}")  # a region that is not named is needless
    capitals: tuple[Literal["town", "region"], ...] = ()
    door: str = "{premise} {street}"  # where the two come from columns of their own
    postcode: tuple[tuple[Re2, str], ...] = ()  # applied in turn, from the standard form to the printed one
    before_flat: str = "#"  # where its column holds a bare number
    before_box: str = ""  # likewise
    flat_last: bool = False  # a flat from its own column ends the street's line, and has no line above it

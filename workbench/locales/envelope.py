"""How a country's post office wants the end of an address."""

from typing import Literal

from workbench.locales.tables import Re2, Table


class Envelope(Table, frozen=True):
    last_lines: tuple[str, ...] = ("{town}", "{region}", "{postcode}")  # a region that is not named is needless
    capitals: tuple[Literal["town", "region"], ...] = ()
    door: str = "{premise} {street}"  # where the two come from columns of their own
    postcode: tuple[tuple[Re2, str], ...] = ()  # from capitals with no spaces or punctuation, to the printed form

"""How addressees and greetings are worded."""

from typing import Annotated, Literal

from workbench.settings.section import Section, about


class Salutations(Section, frozen=True):
    names: Annotated[
        Literal["everyone", "select"], about("Whom to name", "Everyone in the group, or only the row that is mailed.")
    ] = "everyone"
    style: Annotated[
        Literal["formal", "informal"], about("Style", "formal is Dear Mrs Lowe; informal is Dear Ann.")
    ] = "formal"
    fallback: Annotated[
        str | None,
        about(
            "Fallback greeting", "For a name that cannot be greeted. Automatic is Dear Customer, in the row's language."
        ),
    ] = None
    max_length: Annotated[
        int, about("Longest greeting", "A longer addressee or greeting takes a shorter form; 0 is no limit.", 0, 1000)
    ] = 0

"""Sets aside what stands beside a name: other names, offices, remarks, and words that are printed after it."""

from workbench.export.greetings.pattern import (
    ENDINGS,
    IN_A_NOTE,
    IN_GIVEN_NAMES,
    IN_TITLES,
    Parse,
    Word,
    found_in,
    leading,
)
from workbench.export.greetings.words import Kind


def without_asides(cell: list[Word]) -> list[Word]:
    """Less numbers, other names, and whatever is in brackets or after a dash but a title, suffix or partner."""
    kept: list[Word] = []
    while cell:
        word, cell = cell[0], cell[1:]
        if word.kind == Kind.OPEN:
            inside = leading(cell, lambda one: one.kind != Kind.CLOSE)
            cell = cell[len(inside) + 1 :]
            if inside and (
                all(one.kind in IN_TITLES for one in inside)
                or inside[0].kind in (Kind.AND, Kind.CARE_OF)
                or not (kept or cell)
            ):
                kept += inside
        elif word.is_spare(Kind.OTHER_NAME) and kept:
            cell = cell[len(leading(cell, lambda one: one.is_spare(*IN_GIVEN_NAMES))) :]
        elif word.kind == Kind.DASH and kept and not any(one.is_parsed or one.kind == Kind.CARE_OF for one in cell):
            break
        elif not word.is_spare(Kind.NUMBER, Kind.FILLER, Kind.CLOSE, Kind.DASH):
            kept.append(word)
    return kept


def split_tail(name: list[Word]) -> tuple[list[Word], list[Word]]:
    """The name, and what is printed after it: "and Family", "c/o Mr Dunn", ", Acme Ltd"."""
    last = _last_parsed(name)
    for at, word in enumerate(name[1:], 1):
        rest = [one for one in name[at:] if one.column is word.column]
        kinds = [one.kind for one in rest if one.kind != Kind.BEFORE_TITLE]
        if word.is_spare(Kind.CARE_OF) and len(rest) > 1:
            return [one for one in name if one not in rest], rest
        if at > last and (kinds == [Kind.AND, Kind.FAMILY] or (word.kind == Kind.COMMA and Kind.FIRM in kinds)):
            return name[:at], rest
    return name, []


def without_note(name: list[Word], parse: Parse) -> list[Word]:
    """Less an office or a remark after the name: Senior Partner; wife of John Roe."""
    noise = next((at for at, one in enumerate(name) if one.is_spare(Kind.NOISE)), len(name))
    last = _last_parsed(name if parse.is_joint or found_in(name[:noise]) < found_in(name) else name[:noise])
    for at, word in enumerate(name[last + 1 :], last + 1):
        if word.kind in (Kind.AND, Kind.FAMILY, Kind.FIRM):
            break
        words = leading(name[at + (word.kind == Kind.COMMA) :], lambda one: one.kind not in (Kind.COMMA, Kind.AND))
        kinds = [one.kind for one in words]
        may_begin = word.kind == Kind.COMMA or name[last].is_surname
        opens_post = kinds[:1] == [Kind.SUFFIX] and IN_A_NOTE.issuperset(kinds[1:2])
        is_ending = kinds and kinds[0] in ENDINGS and not opens_post
        if may_begin and not is_ending and {Kind.POST, Kind.NOISE}.intersection(kinds):
            return name[:at]
    return name


def _last_parsed(name: list[Word]) -> int:
    return max((at for at, one in enumerate(name) if one.is_parsed), default=len(name))

"""Finds what stands in a name's cell beside the name, by its shape and place: styles, offices, letters and notes.

Each step takes a pattern, in the letters of `classes`, and gives one as long, with noise in place of what it took.
"""

import re

from workbench.parsing.names.classes import (
    COMMA,
    DASH,
    EPITHET,
    HONOUR,
    LETTERS,
    NOISE,
    NUMBER,
    POST,
    SUFFIX,
    SURNAME,
    TITLE,
    NamePart,
    Person,
)

_WORD = "[ifnwpqtsyzchab]"  # whatever may be a word of a name
# Once the asides are gone, these classes say nothing more.
_PLAIN = str.maketrans(dict.fromkeys("nqrzcab", "w") | dict.fromkeys("()~d", NOISE))


def set_aside(pattern: str, whole: bool) -> tuple[str, Person]:
    """The pattern of the name alone, and the parts found beside it. `whole` is false for one of a name's columns."""
    found: Person = {}
    pattern = re.sub("(?<=.[-(])e", SUFFIX, pattern).replace(EPITHET, SURNAME)
    if whole and _is_function(pattern):
        return NOISE * len(pattern), {NamePart.FUNCTION: (0, len(pattern))}
    if not whole and (post := re.search("[qr]", pattern)):
        found[NamePart.POST] = post.span()
    pattern = re.sub(r"\(([^()]*)\)?", lambda brackets: _read_brackets(brackets, found), pattern)
    pattern = _without_other_names(pattern, found)
    if number := re.search(f"{NUMBER}+", pattern):
        found[NamePart.NUMBER] = number.span()
    pattern = _without_notes(_without_styles(pattern))
    if whole:
        pattern = re.sub("^([^ifnwqtTH]*[nwf],)H(?![-,]*[if])", r"\1w", pattern)  # Smith, JP
    return re.sub("y(?!y*[Tt])", "w", pattern).translate(_PLAIN), found


def _blank(pattern: str) -> str:
    return NOISE * len(pattern)


def _is_function(pattern: str) -> bool:
    """Reception, The General Manager or Head Chef; but not John Head, Mr Bursar or Ann Roe, Manager."""
    words = re.sub(r"[-&,~()d]", "", pattern)
    if POST not in words:
        return bool(re.fullmatch("[qyzs]*q[qt]*|-+[yz]+t", words if "q" in words else pattern))
    before, after = words.partition(POST)[0].rstrip("qyzs"), words.rpartition(POST)[2]
    named = len(before) > 1 and re.search("[Tif]|n$", before)
    return not (named or re.search("[Tif].*[nwf]", after) or re.fullmatch("[Ti]+r", words))


def _read_brackets(brackets: re.Match[str], found: Person) -> str:
    inside, start = brackets[1], brackets.start(1)
    before, after = brackets.string[: brackets.start()], brackets.string[brackets.end() :]
    within_name = re.search(_WORD, before) and re.match(_WORD, after)

    def only(kept: str) -> str:
        return (NOISE + kept).ljust(len(brackets[0]), NOISE)

    if not re.search(_WORD, before + after) or re.fullmatch("T+|&.*|d", inside):  # Jean Roe (Mrs), John (& Mary) Roe
        return only(inside)
    if re.fullmatch("-?[Ss]", inside):
        return only(inside.replace("s", SUFFIX))
    last = start + len(inside) - 1, start + len(inside)
    if re.fullmatch("b[fnwpq]+", inside):
        found[NamePart.FORMER_SURNAME] = start + 1, last[1]
    elif re.fullmatch("a.?.|f", inside) or (within_name and re.fullmatch("[wc]", inside)):
        found[NamePart.KNOWN_AS] = last
    elif within_name and inside == "n":
        found[NamePart.FORMER_SURNAME] = last
    return only("")


def _without_other_names(pattern: str, found: Person) -> str:
    """Jane Holt née Barr, and William Vane aka Bill."""
    if former := re.search(f"(?<={_WORD})[-,~]*b(p*[fnwq])", pattern):
        found[NamePart.FORMER_SURNAME] = former.span(1)
        pattern = pattern[: former.start()] + _blank(former[0]) + pattern[former.end() :]
    if alias := re.search(f"(?<={_WORD})[-,~]*a(?:[wn](?=f))?([fnwc])", pattern):
        found[NamePart.KNOWN_AS] = alias.span(1)
        end = len(pattern) if _is_full_name(pattern[: alias.start()]) else alias.end()
        pattern = pattern[: alias.start()] + _blank(pattern[alias.start() : end]) + pattern[end:]
    return pattern


def _without_styles(pattern: str) -> str:
    """Less whatever leads up to a title and a name: The Very Revd, His Honour Judge, Sales Director Mr."""
    pattern = re.sub("^S(?=[Tt].)", NOISE, pattern)  # 2nd Lt
    style = re.match(r"[-~,zwqrcs]+(?=y*[Tt][-yTt]*[if][ifp]*[fnwq]|y*t[-yTt]*[fnw])|[-z]+(?=y*T|y*t.)|-*zz+", pattern)
    style = style or re.match(r"[-qrtsyzwn]*r[-~,]*(?=[Tif])", pattern)
    if style and re.match("-*[wqcs],|w+t[fnw][-HhS,]*$", pattern):  # Okonedo, Mr John Paul; Xolani Bishop Dube
        style = None
    pattern = _blank(style[0]) + pattern[style.end() :] if style else pattern
    # Between titles: Dr the Very Revd, Dr Wing Cdr.
    return re.sub("(?<=T)[zs]+(?=y*[Tt])|(?<=^T)y+(?=[Tt])", lambda words: _blank(words[0]), pattern)


def _without_notes(pattern: str) -> str:
    """Less an office, letters or a note after a full name. A generation among them stays."""
    pattern = re.sub("(?<=[,~])[styz]+(?=[qr])", lambda words: "q" * len(words[0]), pattern)  # Senior Partner
    pattern = re.sub("^(-*[if]+[nw]),([Tt]+)$", lambda name: name[1] + NOISE + TITLE * len(name[2]), pattern)
    for place in (start.start() for start in re.finditer("(?<=.)(?:[~,cHr]|[qyzst](?=[qyzst]*r))", pattern)):
        name, note = pattern[:place], re.split("(?=&[Tif])", pattern[place:])[0]
        if note and _is_full_name(name) and _is_note(note, name):
            kept = re.sub(f"[^{SUFFIX}]", NOISE, note)
            return name + kept + pattern[place + len(note) :]
    return pattern


def _is_full_name(pattern: str) -> bool:
    words = re.sub("[-,~()dpSH]", "", pattern.rpartition("&")[2])
    return len(words) > 1 and not re.fullmatch("[Ttyi]+", words)


def _is_note(note: str, name: str) -> bool:
    name = re.sub("[-dSH]", "", name.rpartition("&")[2])
    ends_in_surname = bool(re.fullmatch("[Ttyif][^,]*[nwq]", name))
    if note[0] == DASH:
        return not re.fullmatch("~[nfs][-HS]*", note)  # Mary Smith - Jones
    if note[0] == COMMA:
        after = note.lstrip(COMMA + NOISE)[:1]
        return after in tuple("Hcqr") or (
            ends_in_surname and (after in tuple("nwyz") or bool(re.search("r|-[fnwq]", note)))
        )
    if note[0] == LETTERS:
        return name[-1] in "nw" and bool(re.fullmatch("[-,cHhS]+", note))
    if note[0] == HONOUR:
        return name[-1] in "nw" and COMMA not in name and not re.search("[fs]", note)
    return note[0] == POST or name[-1] in "nw"  # else the words that lead up to a post

"""The ways in which a second copy of a record differs from the first."""

from dataclasses import replace

from tests.benchmarks.generated.world import Record


def _pairs(text):
    return dict(pair.split(">") for pair in text.split())


FAMILIAR = _pairs(
    """Albert>Bert Alexander>Alex Andrew>Andy Anthony>Tony Benjamin>Ben Catherine>Cathy Charles>Charlie
    Christopher>Chris Daniel>Dan David>Dave Deborah>Debbie Edward>Ted Eleanor>Ellie Elizabeth>Liz Frederick>Fred
    Gillian>Gill Jacqueline>Jackie James>Jim Jennifer>Jenny Joseph>Joe Katherine>Kate Kenneth>Ken Margaret>Peggy
    Matthew>Matt Michael>Mike Nicholas>Nick Patricia>Pat Peter>Pete Rebecca>Becky Richard>Dick Robert>Bob Stephen>Steve
    Susan>Sue Thomas>Tom Timothy>Tim Victoria>Vicky William>Bill"""
)
ABBREVIATIONS = _pairs(
    """Avenue>Ave Boulevard>Blvd Circle>Cir Close>Cl Court>Ct Crescent>Cres Drive>Dr Gardens>Gdns Lane>Ln
    Place>Pl Road>Rd Street>St Terrace>Terr North>N South>S East>E West>W Limited>Ltd Ltd>Limited Services>Svcs
    Engineering>Eng &>and"""
)
SOUNDS = [("ph", "f"), ("ck", "k"), ("ll", "l"), ("tt", "t"), ("ey", "y"), ("son", "sen"), ("Mc", "Mac"), ("i", "y")]


def copy_of(record: Record, rng) -> Record:
    """The same addressee, typed again: about one copy in six is unchanged."""
    copy = replace(record)
    for chance, field, change in SLIPS:
        if rng.random() < chance and (text := getattr(copy, field)):
            setattr(copy, field, change(text, rng))
    return copy


def mistype(text, rng):
    if len(text) < 5:
        return text
    at = rng.randrange(1, len(text) - 1)
    before, letter, after = text[:at], text[at], text[at + 1 :]
    return before + rng.choice([after, letter * 2 + after, after[0] + letter + after[1:], rng.choice("aeirst") + after])


def mishear(text, rng):
    heard = [text.replace(sound, other, 1) for sound, other in SOUNDS if sound in text]
    return rng.choice(heard or [text])


def abbreviate(text, rng):
    return " ".join(ABBREVIATIONS.get(word, word) for word in text.split())


def leave_out(text, rng):
    return ""


SLIPS = [
    (0.10, "title", leave_out),
    (0.35, "forename", lambda text, rng: FAMILIAR.get(text, text)),
    (0.04, "forename", mistype),
    (0.15, "forename", lambda text, rng: text[0]),
    (0.50, "middle", leave_out),
    (0.50, "middle", lambda text, rng: text[0]),
    (0.07, "surname", mistype),
    (0.07, "surname", mishear),
    (0.30, "surname", lambda text, rng: text.replace("-", " ").replace("'", "")),
    (0.15, "company", lambda text, rng: text.removesuffix(" Ltd").removesuffix(" Limited")),
    (0.30, "company", abbreviate),
    (0.06, "company", mistype),
    (0.30, "street", abbreviate),
    (0.05, "street", mistype),
    (0.30, "region", leave_out),
    (0.04, "postcode", leave_out),
    (0.03, "postcode", lambda text, rng: text[:-1] + rng.choice("0123456789" if text[-1].isdigit() else "ABDEFH")),
    (0.10, "postcode", lambda text, rng: text.replace(" ", "").lower()),
    (0.35, "email", leave_out),
    (0.35, "phone", leave_out),
]

"""Finds what a cell states about being contacted: the grammar of refusals, consents, channels and denials."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from workbench.core.roles import Role
from workbench.parsing.notes.sentences import BREAKS, FILLERS, Sentences
from workbench.parsing.notes.vocabulary import (
    HINTS,
    REFUSALS,
    REFUSED,
    UNSTATED,
    Channel,
    Kind,
    Term,
    channels_of,
    flag_words,
)

_BESIDE_CHANNELS = FILLERS | {Kind.AND, Kind.BY}
_OF_A_REFUSAL = _BESIDE_CHANNELS | REFUSED
_CHANNELS_ALONE = _BESIDE_CHANNELS | {Kind.CHANNEL}
_PHRASES = HINTS | {Kind.STOP, Kind.LATE, Kind.ESTATE}


@dataclass(frozen=True)
class Statement:
    first: int
    last: int
    cause: Role | None  # None where it takes back whatever was said before it
    channels: Channel = UNSTATED
    stops: bool = True  # false where it allows, denies or takes back
    supposed: bool = False  # "if deceased" says nothing either way


def statements_in(cell: Sentences) -> Iterator[Statement]:
    """In order. Whether one is a note, or only part of a name, depends on where the cell is."""
    at = 0
    while at < len(cell):
        if found := _phrase(cell, at) or _refusal(cell, at) or _channels_first(cell, at) or _permission(cell, at):
            found = _as_qualified(cell, found)
            yield found
            at = found.last
        at += 1


def _phrase(cell: Sentences, at: int) -> Statement | None:
    """Deceased; opted out of SMS; email undeliverable."""
    term = cell.tokens[at].term
    if cell.kind(at) not in _PHRASES:
        return None
    if term.cause is Role.DECEASED:
        return Statement(at, at, term.cause, Channel.ANY)
    first = cell.before(at, _CHANNELS_ALONE) + 1
    if cell.kind(first - 1) not in BREAKS or Kind.CHANNEL not in cell.kinds(range(first, at)):
        first = at
    # In "opted out by phone", the phone is only how we were told.
    last, channels = (at, UNSTATED) if cell.kind(at + 1) is Kind.BY else _channels_after(cell, at)
    channels |= channels_of(token.term for token in cell.tokens[first:at])
    if term.cause is Role.GONE_AWAY:
        channels &= ~Channel.OTHER
    if term.of_sending and not channels and cell.kinds(cell.clause(at)) <= FILLERS | {Kind.STOP, Kind.NUMBER}:
        channels = _channels_tried(cell, cell.previous_clause(at))
    return Statement(first, last, term.cause, channels or term.channels)


def _channels_tried(cell: Sentences, clause: range) -> Channel:
    """Those of "email sent" or "bounced", but not of "prefers email"."""
    terms = [cell.tokens[at].term for at in clause]
    was_tried = cell.kind(clause.start) is Kind.CHANNEL or any(term.cause is Role.GONE_AWAY for term in terms)
    return channels_of(terms) & ~Channel.OTHER if was_tried else UNSTATED


def _refusal(cell: Sentences, at: int) -> Statement | None:
    """Do not mail or phone; no further contact; remove from list; not opted in."""
    if cell.kind(at) not in REFUSALS:
        return None
    if cell.kind(cell.after(at, _BESIDE_CHANNELS)) not in REFUSED:
        return Statement(at, at, Role.OPT_OUT) if cell.tokens[at].term.cause else None
    last, channels = _channels_after(cell, at)
    return Statement(at, last, Role.OPT_OUT, channels)


def _channels_first(cell: Sentences, at: int) -> Statement | None:
    """Email only; post OK; mail: no."""
    if cell.kind(at - 1) not in BREAKS:
        return None
    clause = cell.clause(at)
    kinds = cell.kinds(clause)
    if Kind.CHANNEL not in kinds:
        return None
    channels, last = channels_of(cell.tokens[one].term for one in clause), clause[-1]
    others = kinds - _CHANNELS_ALONE - {Kind.SEND}
    of_a_topic = cell.tokens[at].term.channels == Channel.OTHER and Kind.BY in kinds  # invoices by email only
    if others == {Kind.ONLY} and channels & ~Channel.OTHER and not of_a_topic:
        return Statement(at, last, Role.OPT_OUT, Channel.ANY & ~channels)
    ending = cell.kind(last) if others == {cell.kind(last)} and Kind.CHANNEL in cell.kinds(clause[:-1]) else None
    if ending is Kind.CEASE and channels != Channel.OTHER:
        return Statement(at, last, Role.OPT_OUT, channels)
    if ending in (Kind.ALLOW, Kind.CONSENT) or (not others and _answered_no(cell, last)):
        return Statement(at, last, Role.OPT_OUT, channels, stops=False)
    return None


def _permission(cell: Sentences, at: int) -> Statement | None:
    """OK to mail; opted back in; marked in error."""
    term = cell.tokens[at].term
    if cell.kind(at) not in (Kind.ALLOW, Kind.CONSENT, Kind.UNDO):
        return None
    last, channels = _channels_after(cell, at) if term.cause is Role.OPT_OUT else (at, UNSTATED)
    if term.kind is Kind.ALLOW and last == at and len(cell) > 1:
        return None
    return Statement(at, last, term.cause, channels or term.channels, stops=False)


def _channels_after(cell: Sentences, at: int) -> tuple[int, Channel]:
    """The last token of a list of channels, and those that it means."""
    run = range(at + 1, cell.after(at, _OF_A_REFUSAL))
    last = max((one for one in run if cell.kind(one) in REFUSED), default=at)
    # "Do not mail receipts" is about receipts.
    narrowed = [one for one in run[:-1] if cell.tokens[one + 1].term.channels == Channel.OTHER and cell.is_spaced(one)]
    channels = channels_of(cell.tokens[one].term for one in run if one not in narrowed)
    # "Do not phone, email or write" and "Opted out (SMS)" go on into the next clause.
    while cell.kind(end := cell.after(last, _BESIDE_CHANNELS)) is Kind.COMMA or (
        cell.kind(end) is Kind.DASH and not channels
    ):
        further = cell.next_clause(last)
        if not _lists_channels(cell, further):
            break
        last, channels = further[-1], channels | channels_of(cell.tokens[one].term for one in further)
    if cell.kind(but := cell.after(last, _BESIDE_CHANNELS | {Kind.COMMA, Kind.DASH})) is Kind.EXCEPT:
        end, excepted = _channels_after(cell, but)
        return (end, (channels or Channel.ANY) & ~excepted or Channel.OTHER)
    return last, channels


def _lists_channels(cell: Sentences, clause: range) -> bool:
    """Whether a clause only goes on with a list, having no verb or answer of its own: contact by post; post: no."""
    if not Kind.CHANNEL in cell.kinds(clause) <= _CHANNELS_ALONE:
        return False
    opener = cell.after(clause.start - 1)
    has_verb = cell.kind(opener) is Kind.CHANNEL and cell.kind(cell.after(opener)) is Kind.BY
    return not (has_verb or _answered_no(cell, clause[-1]))


def _as_qualified(cell: Sentences, found: Statement) -> Statement:
    """With any "not", "if" or "removed from" before it, and any ": no" after it."""
    before = cell.before(found.first, FILLERS | {Kind.REPORT})
    forbidden = cell.kind(before) is Kind.DO_NOT and found.cause is not Role.GONE_AWAY
    if cell.kind(before) is Kind.HEDGE:
        return replace(found, first=before, supposed=True)
    if found.stops and _lifts(cell, before, found):
        after = cell.after(found.last, _CHANNELS_ALONE | {Kind.NUMBER, Kind.COMMA, Kind.DASH})
        by_mistake = cell.kind(after) is Kind.UNDO and cell.tokens[after].term.cause is None
        return replace(found, first=before, last=after if by_mistake else found.last, stops=by_mistake)
    if cell.kind(before) is Kind.NO or forbidden:
        return replace(found, first=before, stops=False, supposed=not found.stops)
    if _answered_no(cell, found.last):
        return replace(
            found, last=cell.next_clause(found.last)[0], stops=not found.stops and found.cause is Role.OPT_OUT
        )
    return found


def _lifts(cell: Sentences, at: int, stop: Statement) -> bool:
    """Removed from the do not mail list, or from a code such as MPS, unless that is denied."""
    if cell.kind(at) is not Kind.CEASE or not cell.tokens[at].term.lifts:
        return False
    denied = cell.kind(cell.before(at)) in (Kind.NO, Kind.DO_NOT, Kind.HEDGE)
    ending = (token.term for token in cell.tokens[stop.last : stop.last + 2])
    is_code = cell.kind(stop.first) in HINTS and stop.cause is Role.OPT_OUT
    return (is_code or Term(Kind.CHANNEL) in ending) and not denied


def _answered_no(cell: Sentences, at: int) -> bool:
    answer = cell.next_clause(at)
    return cell.kind(at + 1) is Kind.DASH and len(answer) == 1 and cell.typed(answer[0]).lower() in flag_words("no")

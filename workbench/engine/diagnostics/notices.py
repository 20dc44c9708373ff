"""What the operator should know about a run, in words that hold no personal data."""

from collections.abc import Iterator, Sequence

import numpy as np

from workbench.engine.diagnostics.ignored_columns import telling_columns
from workbench.engine.levels import describe_level
from workbench.engine.prepare.fields import Fields
from workbench.engine.result import LevelResult, Notice
from workbench.engine.suppression.rows import CHANNEL_FIELDS
from workbench.parsing.notes.vocabulary import Channel


def notices(fields: Fields, levels: Sequence[LevelResult]) -> Iterator[Notice]:
    yield from (Notice(text, rows) for text, rows in fields.normalised.notices())
    if len(invalid := np.flatnonzero(fields.parsed.addresses.postcode.invalid)):
        text = f"Rows whose postcode is not valid for nationality {fields.parsed.nationality}: {len(invalid):,}."
        yield Notice(text, invalid)
    yield from _unreachable(fields)
    yield from _better_for_email(fields)
    yield from telling_columns(fields.batch, levels[0].group)
    for level in levels:
        name, model = level.plan.level, level.plan.model
        if describe_level(name).compares_place and len(fields) and model.exact_score <= model.minimum_score:
            yield Notice(
                f"No pair can reach the {name} level's minimum score with these columns, so only exact keys can "
                "match. Check the columns' roles and the minimum, or choose a level that needs no address."
            )
        if len(rows := level.keys.uncompared):
            yield Notice(f"Rows never compared at the {name} level, being in large groups only: {len(rows):,}.", rows)


def _better_for_email(fields: Fields) -> Iterator[Notice]:
    """The channel is not changed unasked, since that would write to those who refuse post."""
    if fields.parsed.stops.channel == Channel.POST and fields.has(email := CHANNEL_FIELDS[Channel.EMAIL]):
        mail = fields.batch.rows_of("mail")
        rows = np.flatnonzero(mail & fields.coded(email).filled & ~fields.coded("AddressString").filled)
        if len(rows) * 2 > np.count_nonzero(mail):
            yield Notice(
                "Most rows have an email and no address, but the channel is post, so a bounce or a flag that is only "
                "about email stops no one.",
                rows,
                channel="email",
            )


def _unreachable(fields: Fields) -> Iterator[Notice]:
    """Rows with no postal address are set aside by the mailing file. Nothing does that for the other channels."""
    field = CHANNEL_FIELDS.get(fields.parsed.stops.channel)
    if field and fields.has(field):
        rows = np.flatnonzero(fields.batch.rows_of("mail") & ~fields.coded(field).filled)
        if len(rows):
            yield Notice(f"Rows whose {field.lower()} is missing or cannot be used: {len(rows):,}.", rows)

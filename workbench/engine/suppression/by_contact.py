"""Hits on any email or phone of a row."""

from collections.abc import Iterator

from workbench.core.arrays import Mask
from workbench.core.pairwise import among
from workbench.engine.hits import Hits
from workbench.engine.scoring.holders import personal
from workbench.engine.suppression.joins import held_by, pairs_sharing
from workbench.engine.suppression.rows import CHANNEL_FIELDS, RowFacts


def hits_by_contact(rows: RowFacts, mail: Mask, suppressors: Mask, score: int) -> Iterator[Hits]:
    """A personal email or mobile needs names that do not clash, and any other needs names that agree.

    A switchboard reaches many a Mr Smith, so for people who live apart it also takes whole forenames.
    """
    fields, names = rows.fields, rows.names
    for field, contacts in fields.parsed.contacts.items():
        codes = [column.codes for column in contacts.columns]
        who = (names.surname.codes, names.forename.codes)
        alike = (
            *who,
            names.title.codes,
            names.suffix.codes,
            rows.detail,
            rows.in_mail,
            fields.parsed.companies.name.codes,
            fields.coded("Postcode").codes,
            *rows.telling_columns,
        )
        # Whoever else uses the email or phone that a run is sent to, it has opted out.
        is_target = CHANNEL_FIELDS.get(rows.channel) == field
        outright = suppressors & ~(rows.in_mail | rows.named | rows.has_firm)
        outright |= suppressors & is_target & ~(rows.deceased & rows.named)
        theirs = held_by(mail, *codes)
        row, by, _ = pairs_sharing(theirs, held_by(outright, *codes), fields.batch.ref_order, [rows.detail])
        yield Hits.of(row, by, score)

        row, by, value = pairs_sharing(
            theirs, held_by(suppressors & ~outright, *codes), fields.batch.ref_order, alike, who
        )
        if len(row):
            is_own = personal(fields, field)[value] & (rows.named[by] | ~rows.in_mail[by])
            fits = (is_own & ~among(is_own, rows.names_clash, row, by)) | among(~is_own, rows.names_agree, row, by)
            fits &= ~among(fits & ~is_own & ~rows.have_whole_forenames(row, by), rows.live_apart, row, by)
            of_firm = ~rows.named[by] & ~rows.in_mail[by] & ~fits
            fits |= of_firm & ~among(of_firm, rows.firms_clash, row, by)
            yield Hits.of(row[fits], by[fits], score)

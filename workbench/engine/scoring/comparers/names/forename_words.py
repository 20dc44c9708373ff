"""What is known of each word of the names as a forename."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.core.arrays import Floats, Ints, Mask
from workbench.core.coded import Coded, are_listed
from workbench.core.store.pageable import Pageable, Paged
from workbench.engine.prepare.fields import Fields
from workbench.engine.scoring.comparers.names import tuning
from workbench.engine.scoring.comparers.names.formal_names import FormalNames
from workbench.engine.scoring.comparers.names.slips import bearers
from workbench.engine.scoring.comparers.text import Spellings
from workbench.parsing.names.forenames import KNOWN_BIRTHS, FormsOfNames, census, equivalents, has_feminine_ending
from workbench.parsing.text.phonetics import spelling_keys
from workbench.parsing.text.words import WordList, listed_forenames, name_words
from workbench.settings.schema import Settings


class Forenames(Pageable):
    """Each array has an entry for every one of `words`, and the methods take their codes."""

    initial: Paged[Ints]
    sound: Paged[Ints]
    spelling: Paged[Ints]
    rows: Paged[Ints]
    births: Paged[Ints]
    bearers: Paged[Floats]
    gender: Paged[Ints]
    _formal_bits: Paged[Ints]
    is_initial: Paged[Mask]
    is_short_form: Paged[Mask]
    is_leading: Paged[Mask]
    is_listed: Paged[Mask]
    known: Paged[Mask]
    ends_feminine: Paged[Mask]

    def __init__(self, fields: Fields, words: Spellings, settings: Settings) -> None:
        self.words, self.options = words, settings.names
        self.initial = words.initial
        self.is_initial = (words.length == 1) & (self.initial < tuning.FIRST_SCRIPT_WITHOUT_INITIALS)
        self.sound = fields.name_sounds(forenames=True).codes
        tables = equivalents(WordList.edited("equivalents", fields.words))
        use = settings.names.use_equivalents
        self.formal = FormalNames(words, tables.stands_for if use else FormsOfNames(), fields.compare)
        self.loose_formal = FormalNames(words, tables.may_stand_for if use else FormsOfNames(), fields.compare)
        self._formal_bits = self.formal.bits | self.loose_formal.bits
        every = np.arange(len(words.values))
        self.is_short_form = self.formal.listed(every) & ~self.formal.is_formal_of(every, every)
        self.rows = fields.parsed.names.forename.counts()
        self.births, self.gender = census().look_up(words.values)
        self.bearers = bearers(self.births, self.rows)
        self.is_leading = are_listed(words.values, name_words("leading_name"))
        self.is_listed = are_listed(words.values, listed_forenames())
        self.known = self.births >= KNOWN_BIRTHS
        method = fields.compare.forename_phonetic
        by_sound = (fields.compare.phonetic if method == "same" else method) != "none"
        spelt = pa.array((self.births > 0) & by_sound)
        self.spelling = Coded.of(
            pc.replace_with_mask(words.values, spelt, spelling_keys(words.values.filter(spelt)))
        ).codes
        self.ends_feminine = has_feminine_ending(words.values)

    def may_be_clipped(self, short: Ints, long: Ints) -> Mask:
        return self.is_short_form.take(short) & (self.words.length.take(short) < self.words.length.take(long))

    def both_look_like_names(self, left: Ints, right: Ints) -> Mask:
        codes = np.concatenate([left, right])
        looks = (self.births[codes] > 0) | self.words.foreign[codes]
        looks |= census().table.spelt_like_names(self.words.values.take(codes))
        return looks[: len(left)] & looks[len(left) :]

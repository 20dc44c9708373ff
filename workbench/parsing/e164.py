"""Phone numbers in the international form of ITU E.164.

The numbering plans are those of `phonenumbers`, and so are the results. Its own parser takes one number at a time, and
over half a minute for a million.
"""

import re
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc
from phonenumbers import COUNTRY_CODE_TO_REGION_CODE, PhoneMetadata, PhoneNumberDesc, region_code_for_country_code

from workbench.core.arrays import Ints
from workbench.core.coded import Coded, group_by_group, strings
from workbench.parsing.phones import ONE_DIGIT, first_number

_LONGEST_CODE = 3


def e164(cells: pa.Array, country: str) -> pa.Array:
    """+ and digits; blank if the length is impossible. `country` is an ISO code; blank if the numbers name theirs."""
    typed = first_number(cells)
    if not country:
        typed = pc.replace_substring_regex(typed, "^00", "+")
    digits, has_plus = pc.replace_substring_regex(typed, r"\D+", ""), pc.starts_with(typed, "+")
    coded = pc.if_else(has_plus, digits, "")
    if not (metadata := PhoneMetadata.metadata_for_region(country)):
        return _international(coded)
    home = _Plan(metadata)
    # A plus may be followed by the digits for dialling abroad, as in +0044.
    coded = pc.if_else(pc.equal(_calling_codes(coded), ""), home.dialled_abroad(digits), coded)
    is_national = pc.invert(pc.or_(has_plus, pc.not_equal(coded, "")))
    coded = pc.replace_with_mask(coded, is_national, home.with_own_code(digits.filter(is_national)))
    is_national = pc.and_(is_national, pc.equal(coded, ""))
    national = _Plan.of_code(home.code).written(home.significant(digits.filter(is_national)))
    return pc.replace_with_mask(_international(coded), is_national, national)


def _international(numbers: pa.Array) -> pa.Array:
    """Each number is digits that begin with a calling code."""
    codes = Coded.of(_calling_codes(numbers))

    def written(rows: Ints) -> pa.Array:
        if not (code := codes.at(rows[0])):
            return pa.repeat("", len(rows))
        plan = _Plan.of_code(code)
        return plan.written(plan.significant(pc.utf8_slice_codeunits(numbers.take(rows), len(code))))

    return group_by_group([codes.codes], written)


def _calling_codes(numbers: pa.Array) -> pa.Array:
    """Blank where a number begins with none. No code begins another."""
    known = strings(map(str, COUNTRY_CODE_TO_REGION_CODE))
    starts = (pc.utf8_slice_codeunits(numbers, 0, length + 1) for length in range(_LONGEST_CODE))
    return known.take(pc.coalesce(*(pc.index_in(start, known) for start in starts))).fill_null("")


@dataclass(frozen=True)
class _Plan:
    """A country's numbering plan. All its numbers are bare digits."""

    metadata: PhoneMetadata

    @staticmethod
    def of_code(code: str) -> "_Plan":
        """Where countries share a calling code, that of the chief one."""
        metadata = PhoneMetadata.metadata_for_region_or_calling_code(int(code), region_code_for_country_code(int(code)))
        assert metadata
        return _Plan(metadata)

    @property
    def code(self) -> str:
        return str(self.metadata.country_code)

    def dialled_abroad(self, numbers: pa.Array) -> pa.Array:
        """What follows the prefix for calling another country; blank for a number without it."""
        rest = pc.replace_substring_regex(numbers, f"^(?:{self.metadata.international_prefix})", "")
        return pc.if_else(pc.or_(pc.equal(rest, numbers), pc.starts_with(rest, "0")), "", rest)

    def with_own_code(self, numbers: pa.Array) -> pa.Array:
        """Those that have this country's calling code but no plus, without a trunk prefix. The others are blank."""
        has_code = pc.starts_with(numbers, self.code)
        whole = numbers.filter(has_code)
        rest = self._without_trunk(pc.utf8_slice_codeunits(whole, len(self.code)))
        is_code = pc.or_(pc.and_not(self._is_in_form(rest), self._is_in_form(whole)), self._is_too_long(whole))
        coded = pc.if_else(is_code, pc.binary_join_element_wise(self.code, rest, ""), "")
        return pc.replace_with_mask(pa.repeat("", len(numbers)), has_code, coded)

    def significant(self, numbers: pa.Array) -> pa.Array:
        """Without the trunk prefix, unless too little would be left."""
        rest = self._without_trunk(numbers)
        return pc.if_else(pc.or_(self._has_possible_length(rest), self._is_too_long(rest)), rest, numbers)

    def written(self, significant: pa.Array) -> pa.Array:
        is_filler = pc.match_substring_regex(significant, f"^0*(?:{ONE_DIGIT})$")
        whole = pc.binary_join_element_wise(f"+{self.code}", significant, "")
        return pc.if_else(pc.and_not(self._has_possible_length(significant), is_filler), whole, "")

    def _without_trunk(self, numbers: pa.Array) -> pa.Array:
        """Some plans rewrite the number instead, as to add a small country's one area code."""
        if not self.metadata.national_prefix_for_parsing:
            return numbers
        prefix = f"^(?:{self.metadata.national_prefix_for_parsing})"
        rest = pc.replace_substring_regex(numbers, prefix, "")
        if rewriting := self.metadata.national_prefix_transform_rule:
            last_group = pc.replace_substring_regex(numbers, f"{prefix}.*", f"\\{re.compile(prefix).groups}")
            rest = pc.if_else(pc.equal(last_group, ""), rest, pc.replace_substring_regex(numbers, prefix, rewriting))
        return pc.if_else(pc.and_not(self._is_in_form(numbers), self._is_in_form(rest)), numbers, rest)

    def _is_in_form(self, numbers: pa.Array) -> pa.Array:
        return pc.match_substring_regex(numbers, f"^(?:{self._any_number.national_number_pattern})$")

    def _has_possible_length(self, numbers: pa.Array) -> pa.Array:
        lengths = set(self._any_number.possible_length) - set(self._any_number.possible_length_local_only)
        return pc.is_in(pc.binary_length(numbers), pa.array(lengths, pa.int32()))

    def _is_too_long(self, numbers: pa.Array) -> pa.Array:
        return pc.greater(pc.binary_length(numbers), max(self._any_number.possible_length))

    @property
    def _any_number(self) -> PhoneNumberDesc:
        assert self.metadata.general_desc
        return self.metadata.general_desc

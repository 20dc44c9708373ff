"""The numbers of the name rules. Lengths are in letters, rarity is in bits, and bearers are among 300 million."""

from typing import NamedTuple


class SlipLimits(NamedTuple):
    """When the rarer of two like spellings is a name too. A tuple has a value for each kind of `Edit`."""

    ratios: tuple[int, int, int]  # the other is under this many times as common
    fewest_bearers: tuple[int, int, int]
    never_a_slip: int  # bearers, whatever the edit


# Slips. Relatives are often given like forenames, but housemates have like surnames only by chance.
FORENAME_SLIPS = SlipLimits(ratios=(12, 50, 1000), fewest_bearers=(500, 1, 1), never_a_slip=30_000)
SURNAME_SLIPS = SlipLimits(ratios=(5, 15, 200), fewest_bearers=(20_000, 5000, 500), never_a_slip=30_000)
BEARERS_FOR_A_ROW = 100  # what each row of the list adds to its name's built-in count

# Surnames
LONGEST_SHORT_SURNAME = 4  # up to this, one other letter makes another name: Hall, Hill and Ball
SHORTEST_GENDERED_STEM = 3
LONGEST_UNKNOWN_ENDING = 2
MOST_LETTERS_UNSHARED_IN_A_SWAP = 2

# Forenames
FIRST_SCRIPT_WITHOUT_INITIALS = 0x700  # a code point; from here on, one character may be a whole name
WELL_KNOWN_BIRTHS = 20_000  # the names that are a letter from one so common are all in the table
UNCOMMON_SPELLING_BIRTHS = 60_000
COMMONER_IN_THE_LIST = 20  # times as many rows, which makes the rarer spelling a slip
SHORTEST_CUT_FORENAME = 4
SHORTEST_CLIPPED_FORENAME = 3  # Ben; and as many letters must have been clipped
LONGEST_SHORT_FORENAME = 3  # Ron and Roy
LONGEST_SHORT_FOREIGN_FORENAME = 4
SHORTEST_FORENAME_WITH_VARIANTS = 6

# Generations
COPIES_ASSUMED = 10  # rows of a Jr beside his own copy that every list is credited with
MOST_NAMESAKES_COUNTED = 5  # so that one huge group cannot decide

# The rarity of names
BEARERS_OF_AN_UNKNOWN_NAME = 300  # so that a slip or a foreign name is not taken to be unique
MOST_BITS_BEYOND_THE_TABLES = 16  # in another script or an uncounted country, any name may be a common one
PEOPLE_ASSUMED = 500  # without the name, beside the list's own: a short list makes no name common
NAMES_IN_A_FAMILY = 4
BITS_OF_AN_INITIAL = 3.8
MOST_BITS_FOR_A_MIDDLE_NAME = 8  # relatives hand them down
SPELLINGS_OF_A_NAME = 4  # how many times likelier a stranger is to have a near spelling than the same one
USUAL_FORENAME_BITS, USUAL_SURNAME_BITS = 8.5, 10.5  # for two strangers to agree, in a whole population
SHARE_FOR_PART_OF_A_NAME = 0.5  # of the bits, for a possible name or a word out of place

# Which of two links is the stronger
DETAILS_IN_A_PART_OF_A_NAME = 3  # a whole forename, middle initial or suffix; a title or gender is one

"""The numbers of the company rules. Lengths are in letters, and rarity is in bits."""

SMALL_LIST = 500  # under this many rows, a list's own frequencies say too little

MOST_COMPANY_WORDS = 12  # compared word against word; later ones are ignored
SHORTEST_WORD_WITH_A_SOUND = 4  # shorter ones are often initials, which sound alike by chance
COMMON_FORENAME_BIRTHS = 100_000
BITS_RARER_FOR_A_SLIP = 4
SHORTEST_COMPANY_FOR_A_SLIP = 6
SHARE_OF_WORDS_CONTAINED = 0.85  # weighted by rarity
LONGEST_ACRONYM = 6
SHORTEST_ACRONYM_AT_AN_ADDRESS = 2
SHORTEST_ACRONYM_ANYWHERE = 3
SHARE_FOR_PART_OF_A_NAME = 0.5

"""The numbers of the company rules. Lengths are in letters, and rarity is in bits."""

MOST_COMPANY_WORDS = 24  # compared word against word; later ones are ignored

# Words
SHORTEST_WORD_WITH_A_SOUND = 4  # shorter ones are often initials, which sound alike by chance
BITS_RARER_FOR_A_SLIP = 4
SHORTEST_CLIPPED_WORD = 3
LETTERS_LOST_IN_CLIPPING = 2  # with fewer, the word is a slip or another word
BITS_OF_AN_UNUSUAL_WORD = 14
SHORTEST_CUT_NAME = 15

# Names
SHORTEST_COMPANY_FOR_A_SLIP = 6
MOST_WORDS_WITH_A_PLAIN_TRADE = 3  # so that only the second lies between the first and the trade
LONGEST_ACRONYM = 6
SHORTEST_ACRONYM_AT_AN_ADDRESS = 2
SHORTEST_ACRONYM_ANYWHERE = 3
DISTINCTIVE_BITS = 10  # of a word that few names hold
BITS_BEYOND_A_KIND = 7  # shared by names that agree in more than Medical Center
BITS_BEYOND_A_WORD = 22  # more than any one word adds to a name
BITS_OF_A_NAME_UNDER_A_BRAND = 12  # Saint Mary, but not Family or Valley
SHARE_FOR_PART_OF_A_NAME = 0.5

# Rarity
NAMES_BEHIND_BUILT_IN_RARITY = 3000  # a list with this many names has as much say as the built-in frequencies
BITS_OF_ANY_NAME = 3
BITS_FORESEEN = 1  # of each word, given the others
BITS_FORESEEN_IN_A_STOCK_NAME = 4  # one of stock words only: First Baptist is mostly followed by Church
BITS_OF_A_STOCK_WORD = 8
SHARE_FOR_A_VAGUE_WORD = 0.8  # a name without it would still agree
BITS_OF_A_DISTINCTIVE_NAME = 24
SHARE_LOST_TO_IMITATION = 0.5  # of the bits beyond those: names are copied, not drawn word by word
BITS_LOST_BY_REWORDING = 4

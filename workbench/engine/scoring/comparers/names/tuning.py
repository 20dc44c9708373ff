"""The numbers of the name rules. Lengths are in letters, and rarity is in bits."""

SMALL_LIST = 500  # under this many rows, a list's own frequencies say too little

# Surnames
LONGEST_SHORT_SURNAME = 4  # up to this, one other letter makes another name: Hall, Hill and Ball
ROWS_FOR_A_REAL_SURNAME = 10
SURNAME_SLIP_RATIO = 30  # a spelling that the list holds this many times less often than another is a slip for it
MOST_LETTERS_UNSHARED_IN_A_SWAP = 2

# Forenames
FIRST_SCRIPT_WITHOUT_INITIALS = 0x700  # a code point; from here on, one character may be a whole name
WELL_KNOWN_BIRTHS = 5000
NEVER_A_SLIP_BIRTHS = 10_000
FORENAME_SLIP_RATIO = 60  # a known name is still taken for a slip of one with this many times its births
COMMONER_IN_THE_LIST = 20  # times as many rows, which makes the rarer spelling a slip
SHORTEST_CUT_FORENAME = 4
LONGEST_SHORT_FORENAME = 3  # Ron and Roy
LONGEST_SHORT_FOREIGN_FORENAME = 4
SHORTEST_FORENAME_WITH_VARIANTS = 6

# Generations
FEWEST_SUFFIXES = 200  # rows, for a list to show whether fathers and sons live together
MOST_NAMESAKES_COUNTED = 5  # so that one huge group cannot decide

# The rarity of names
FEWEST_USUAL_BITS = 5  # a name on one row in 32 is common, even in a list of little else
SPELLINGS_OF_A_NAME = 4  # how many times likelier a stranger is to have a near spelling than the same one
SHARE_FOR_PART_OF_A_NAME = 0.5  # of the bits, for a possible name, a word out of place or words of a clashing company

# Which of two links is the stronger
DETAILS_IN_A_PART_OF_A_NAME = 3  # a whole forename, middle initial or suffix; a title or gender is one

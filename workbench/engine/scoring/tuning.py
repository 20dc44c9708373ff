"""Every number that a match rule uses. Lengths are in letters, births are the census's, and rarity is in bits."""

SMALL_LIST = 500  # under this many rows, a list's own frequencies say too little

# Spellings
LENGTHS_FOR_ANOTHER_EDIT = (4, 9, 18)  # adaptive matching allows one more edit from each
LETTERS_FOR_A_GARBLED_EDIT = 2
MOST_GARBLED_EDITS = 4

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
POINTS_FOR_A_DETAIL = 8
DETAILS_IN_A_PART_OF_A_NAME = 3  # a whole forename, middle initial or suffix; a title or gender is one

# Companies
MOST_COMPANY_WORDS = 12  # compared word against word; later ones are ignored
SHORTEST_WORD_WITH_A_SOUND = 4  # shorter ones are often initials, which sound alike by chance
COMMON_FORENAME_BIRTHS = 100_000
BITS_RARER_FOR_A_SLIP = 4
SHORTEST_COMPANY_FOR_A_SLIP = 6
SHARE_OF_WORDS_CONTAINED = 0.85  # weighted by rarity
LONGEST_ACRONYM = 6
SHORTEST_ACRONYM_AT_AN_ADDRESS = 2
SHORTEST_ACRONYM_ANYWHERE = 3

# Addresses
SHORTEST_START_OF_A_LINE = 6
SHORTEST_END_OF_A_LINE = 9
SHORTEST_CUT_BUILDING = 14
SHORTEST_CUT_TOWN = 4
SHORTEST_BARE_STREET = 3
LONGEST_GARBLED_WORD = 7
LONGEST_SHORT_STREET = 4  # up to this, one other letter makes another street: Lake and Lane
MOST_STRANGE_LETTERS = 1  # in one street's name but in neither the other's nor its building's
LETTERS_NAMING_A_COMPANY = 8  # a building that starts with these of its company's is only the company's name
WIDEST_RANGE = 60  # wider than this, 2-140 is more likely a flat and a house number
FEWEST_ROWS_FOR_LOCAL = 200
SHARE_FOR_LOCAL = 0.9  # of the rows, in one town or postal area

# Identifiers
SHORTEST_ID_FOR_ONE_SLIP = 6
SHORTEST_ID_FOR_TWO_SLIPS = 7
SHORTEST_LOCAL_PHONE = 6
MOST_YEARS_APART = 1
MOST_SLIPS_BETWEEN_COPIES = 2  # each of two dates may be one slip from the true one

# Points from identifiers that outweigh a clash. The lesser amounts divide the strong one.
STRONG_POINTS = 75  # more than any one identifier gives, until the list shows that it is not shared
FAIR_DIVISOR = 2  # at the fixed weights, one identifier that is equal
SOME_DIVISOR = 3  # a birth date with one slip
SLIGHT_DIVISOR = 5  # an email with one slip
MOST_CLASHES_BESIDE_AN_ID = 1  # a slip can turn one person's id into another's

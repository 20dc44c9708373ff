"""The numbers of the address rules. Lengths are in letters."""

SHORTEST_START_OF_A_LINE = 6
SHORTEST_END_OF_A_LINE = 9
SHORTEST_CUT_BUILDING = 14
SHORTEST_CUT_STREET = 22  # of one whose name is compared word by word
SHORTEST_CUT_TOWN = 4
SHORTEST_BARE_STREET = 3
LONGEST_GARBLED_WORD = 7
LONGEST_SHORT_STREET = 4  # up to this, one other letter makes another street: Lake and Lane
MOST_STRANGE_LETTERS = 1  # in one street's name but in neither the other's nor its building's
LETTERS_NAMING_A_COMPANY = 8  # a building that starts with these of its company's is only the company's name
LOWEST_UNCOMMON_NUMBER = 100  # most streets stop short of it
WIDEST_RANGE = 60  # wider than this, 2-140 is more likely a flat and a house number
SHORTEST_CLIPPED_STREET = 4
SHARE_FOR_LOCAL = 0.9  # of the rows, in one town or postal area

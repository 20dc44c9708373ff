"""The numbers of the rules on spellings, identifiers and whole pairs. Each other comparer has a `tuning` of its own."""

SMALL_LIST = 500  # under this many rows, a list's own frequencies say too little

# Spellings
LENGTHS_FOR_ANOTHER_EDIT = (4, 9, 18)  # adaptive matching allows one more edit from each
LETTERS_FOR_A_GARBLED_EDIT = 2
MOST_GARBLED_EDITS = 4

# Which of two links is the stronger
POINTS_FOR_A_DETAIL = 8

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

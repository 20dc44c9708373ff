"""The numbers of the rules on spellings, identifiers and whole pairs. Each other comparer has a `tuning` of its own."""

from typing import NamedTuple

ROWS_FOR_HALF_THE_RARITY = 300  # in a shorter list, a common value is less of a coincidence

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
FEWEST_DAYS_OF_BIRTH = 365  # as in one school year
FEWEST_YEARS_OF_BIRTH = 50
LEAST_SHARE_OF_A_DEFAULT_DATE = 0.01
HOLDERS_OF_A_DEFAULT_DATE = 8  # times as many as usual
MOST_SLIPS_BETWEEN_COPIES = 2  # each of two dates may be one slip from the true one

MOST_HOLDERS_OF_A_CONTACT = 4  # differently named, for an email or mobile to count as anyone's own
MOST_STREETS_OF_A_LOCAL_PHONE = 4
SHORTEST_FORENAME_IN_A_MAILBOX = 3
MOST_YEARS_BETWEEN_AGES = 12  # an age is stored at any date, but a parent is older than this

# A name is rare if a stranger is less likely to have it than this many tosses of a coin are to give heads.
BITS_OF_A_RARE_NAME = 17
BITS_OF_A_RARE_FIRM = 12  # a street has far fewer firms than people, and they avoid each other's names


# Movers
class AreaPrior(NamedTuple):
    rate: float  # of rows that have a copy at another address in their area, and in no smaller one
    unseen_rows: int  # added to those that the list has there


TOWN = AreaPrior(0.02, 2000)
POSTAL_AREA = STATE = AreaPrior(0.01, 5000)
EVERYWHERE = AreaPrior(0.005, 50_000)
ROWS_IN_THE_PRIOR = 200
BITS_TOO_RARE_FOR_CHANCE = 3  # beyond what would give one namesake in the area
SURENESS_OF_RARITY = 1.0  # in sightings
SURENESS_OF_A_FIRMS_RARITY = 0.25
MOST_BITS_FROM_DETAILS = 4  # a middle initial
MOST_ADDRESSES_OF_A_MOVER = 6

# Points from identifiers that outweigh a clash. The lesser amounts divide the strong one.
STRONG_POINTS = 75  # more than any one identifier gives, until the list shows that it is not shared
FAIR_DIVISOR = 2  # at the fixed weights, one identifier that is equal
SOME_DIVISOR = 3  # a birth date with one slip
SLIGHT_DIVISOR = 5  # an email with one slip
MOST_CLASHES_BESIDE_AN_ID = 1  # a slip can turn one person's id into another's

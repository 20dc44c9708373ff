"""Carries a review from one run to the next, and from one edition of a list to the next."""

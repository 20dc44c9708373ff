"""Fuzzy lookup of one column in another."""

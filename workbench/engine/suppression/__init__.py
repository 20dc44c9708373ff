"""Finds the rows that must not be mailed."""

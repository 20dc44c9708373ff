"""Conditions that are built by picking a column, a comparison and a value."""

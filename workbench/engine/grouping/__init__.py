"""Joins matching pairs into groups, and chooses each group's select."""

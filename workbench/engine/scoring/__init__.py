"""Grades candidate pairs, and says which of them match."""

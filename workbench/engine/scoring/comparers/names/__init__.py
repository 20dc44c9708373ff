"""Compares personal names: `parts` finds the cell of the matrix, and `comparer` gives the grade and vetoes."""

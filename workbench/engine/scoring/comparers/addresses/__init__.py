"""Compares addresses: `parts` says how each part agrees, and `comparer` turns that into a grade and vetoes."""

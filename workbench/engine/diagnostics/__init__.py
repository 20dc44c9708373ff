"""Answers questions about a run, with the same code that made it."""

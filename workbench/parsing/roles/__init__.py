"""Guesses what each column holds."""

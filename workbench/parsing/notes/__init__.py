"""Reads notes of death, moving away and opting out, in cells and in the headings of flag columns."""

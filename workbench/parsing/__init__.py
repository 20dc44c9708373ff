"""Turns cells into standardised fields: Python once per distinct thing, arrays for every row."""

"""Compares organisations' names."""

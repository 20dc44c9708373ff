"""Keeps track of a project's lists and their files."""

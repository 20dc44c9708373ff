"""Reads and writes lists."""

"""Spreadsheets, and the web pages that pass for them."""

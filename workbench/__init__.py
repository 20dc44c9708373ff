"""Dedupe Workbench cleans mailing lists."""

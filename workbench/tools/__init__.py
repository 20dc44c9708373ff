"""Fuzzy lookup and match codes, from files to a file. The command line and the window share them."""

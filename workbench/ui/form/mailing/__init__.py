"""The controls of the Mailing tab: the printer's columns, and who is in the file."""

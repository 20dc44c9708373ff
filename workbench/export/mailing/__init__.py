"""The mailing file: what a printer takes.

`mailing_records` makes every envelope, which is slow. A `Mailshot` chooses, splits and orders them, which is quick, so
keep the records while only the `mailing` settings change.
"""

"""Addressees and greetings, printed from the words that were typed. `export.salutations` runs the stages.

`words` splits and classes the words of names. `asides` and `reading` find the parts in one `pattern` of classes, and
`typed` does so for many rows, less the `trade_names`. `copies` chooses among spellings, and `stand_ins` finds
text for a piece with no person.
`languages` and `wording` give each kind of piece a template; `pieces` finds the kinds, and `templates` fills them in.
"""

"""Addressees and greetings, printed from the words that were typed. `export.salutations` runs the stages.

`words` splits and classes the words of names, `reading` finds the parts in each pattern of classes, and `typed` does
both for many rows. `copies` chooses among a person's spellings, and `stand_ins` finds text for a piece with no person.
`languages` and `wording` give each kind of piece a template; `pieces` finds the kinds, and `templates` fills them in.
"""

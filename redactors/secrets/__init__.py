"""Credentials, by form, by position and through encodings.

One Hyperscan pass finds the cues of every rule, and Python reads only there. A rule weighs where a value stands
against how it looks: `DB_PASSWORD=` needs only a word after it, `key:` needs something drawn at random.

    scanner.py, rules.py                    the pass, and what a rule is
    values.py, randomness.py, labels.py     how a value looks, and what its name says
    library.py, tokens.py, private_keys.py  by form
    named.py                                by name: assignments.py, tables.py, prose.py
    commands.py, web.py, records.py         by position
    encodings.py                            what is decoded and read again
"""

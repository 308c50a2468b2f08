"""The one rule for what GB may repeat of its members' words.

`rule.Quoter` decides for all that somebody asked for: quotes, and the words in pictures. `unasked.harmless`
adds the stricter test for what GB says of its own accord or makes up.
"""

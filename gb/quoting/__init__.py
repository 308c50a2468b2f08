"""The one rule for what GB may repeat of its members' words.

`rule.Quoter` decides for all that somebody asked for: quotes, and the words in pictures. `old_lines.OldLines`
decides which lines GB may bring up unasked, or imitate. `unasked.harmless` is its test of a text alone.
"""

"""Reads requests for reminders, and works out when they are due.

The intent model has already decided that "kal shaam 6 baje yaad dilana doodh lena" asks for one.
It then goes through these steps, of which `request.read` runs 1 to 4:

1. `words` gives each word a symbol:           +1 evening #6 baje yaad dila ? ?
2. `asking` finds the verb, which is used up:  +1 evening #6 baje _ _ ? ?
3. `times` uses up the time:                   _ _ _ _ _ _ ? ?
4. `people` finds no name, and what is left is the subject: "doodh lena".
5. `when.plan` turns the time into a `Schedule` for tomorrow at 18:00, or raises `Unsure` so that GB asks.
"""

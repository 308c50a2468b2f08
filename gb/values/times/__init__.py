"""Reads times, dates and periods.

1. `words` gives each word a symbol: `kal shaam 6 baje` is `+1 evening #6 baje`.
2. `rewrites` brings the many ways of saying one thing to one: `roz` and `once a day` are `every day`.
3. The rules of `grammar` fill in a `When`, which holds what was said and no more.
4. `when.plan` turns that into a `Schedule` for tomorrow at 18:00, or raises `Unsure` so that GB asks.

`reading` is the way in for a request's time, `dates` for a day that a question is about, and `periods` for a
stretch of the past.
"""

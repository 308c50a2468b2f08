"""Tells the day of a reminder from a day that its subject mentions, as "kal ki ticket" does."""

import re

from gb.talk.reminders.amounts import LENGTH, WHOLE
from gb.talk.reminders.times import DATE, PART
from gb.talk.reminders.words import TimeWords, row

_DAY = (
    rf"(?:{LENGTH}(?:from|then) (?:\+\d |d\d )"
    rf"|(?:next |this )?(?:d\d |weekend )|(?:day then )?\+\d |next (?:week|month) (?:d\d )?|#\d\d?/\d\S* "
    rf"|{DATE}(?:th |date )?(?:of )?m\d+ |m\d+ {DATE}(?!baje |am |pm )(?:th )?|{DATE}(?:th )?date "
    rf"|{WHOLE}(?:day|week|month) after |(?<=the ){DATE}th (?!\? ))(?:{PART})?"
)
_CLOCK = (
    r"baje |am |pm |noon |midnight |#\d\d?:\d\d |(?<=at )[#=]\S+ (?!am |pm |th |m\d)"
    rf"|in {LENGTH}(?<!day )(?<!week )(?<!month )|(?:second|minute|hour) (?:ka )?(?:after|me) "
)
#: What may stand between a day and its hour.
_BETWEEN = re.compile(
    rf"(?:{PART}|(?:[#=]\S+|[dm]\d+|maybe\d|_|do|sawa|sadhe|paune|half|quarter|past|at|in|the|ko|pe|se|me|ka"
    r"|roughly|day|th|and|or|for|until|myself|please) )*"
)
_OWNS = r"(?:ka|wala) (?:\?|event|place|contact) "
_AIMED = r"(?:\?|event|place|contact|it) (?:for|of|from|about|before|until) (?:the )?$"


def _is_own(words: TimeWords, day: range, clocks: list[range], verb: range) -> bool | None:
    """Whether it is the reminder's day. None where it could be either."""
    symbols = words.symbols
    before, after = row(symbols[: day.start]), row(symbols[day.stop :])
    earlier = [clock for clock in clocks if clock.stop <= day.start]
    later = [clock for clock in clocks if clock.start >= day.stop]
    trails = bool(earlier) and verb.stop <= day.start
    if re.match(_OWNS, after) or words.typed(day).lower().endswith(("'s", "’s")):
        return False if trails else None
    if symbols[day.start] == "+0" or re.search(r"(?:every|daily|other|d\d (?:and|or|to|se)) $", before):
        return True
    if re.search(_AIMED, before) or re.match(r"ka liye (?:\?|event) ", after):
        return None if later else False
    if earlier and _BETWEEN.fullmatch(row(symbols[earlier[-1].stop : day.start])):
        # "6 baje yaad dilana kal exam hai"
        opens_clause = trails and earlier[-1].stop <= verb.start and not _BETWEEN.fullmatch(after)
        return None if opens_clause else True
    if earlier and not later:
        ends_repeat = words.find("every |daily ") and words.find("until ")
        return True if ends_repeat or (day.start < verb.start and _BETWEEN.fullmatch(after)) else None
    if later and words.find(f"{LENGTH}before "):
        return True  # "kal exam hai 6 baje, ek ghanta pehle": the day and the hour are both the event's
    clause, comma, _ = words.text[words.spans[day.start][0] :].partition(",")
    if later and comma and clause.endswith(words.typed(later[0])):
        return True  # "kal exam hai 6 baje, yaad dilana"
    # "Kal exam hai, 6 baje yaad dilana"
    return None if later and "is" in symbols[day.stop : later[0].start] else True


def _event(words: TimeWords) -> str:
    """A day that GB has no date for: "on diwali", "shaadi ke din"."""
    for on in words.find_all(r"(?:^|(?<=_ )|(?<=[ap]m )|(?<=\d ))at (?:the |mine )?\? "):
        if words.typed(on[:1]).lower() == "on":
            return words.typed(on)
    found = words.find_all(
        r"(?:at|before|then|next|this) (?:the |mine |\? )?event |(?:\?|event) (?:ka|wala) (?:next )?day "
        r"|(?:week|month|year) (?:ka )?end |end of (?:the |this )?(?:week|month|year) "
        rf"|event (?:day )?(?:ko |pe |me |se before |ka after |(?:ka )?{PART})"
    )
    return words.typed(found[0]) if found else ""


def _adjectives(words: TimeWords, clocks: list[range]) -> list[range]:
    """The "monthly" of "kal 5 baje monthly pass banwana", which is no repeat."""
    one_day = words.find(rf"(?<!from )(?:\+\d|d\d|m\d+|tonight) (?!se )|in {LENGTH}|{LENGTH}after ")
    found = []
    for places in words.find_all(r"(?:hourly|daily|weekly|monthly|yearly) (?=\? |contact )"):
        typed = words.typed(places).lower()
        follows_hour = clocks and clocks[0].stop <= places.start and not words.find("date |th |#\\d+ ko ")
        if typed.endswith("ly") and (one_day or (follows_hour and typed != "daily")):
            found.append(places)
    return found


def set_aside(words: TimeWords, verb: range) -> str:
    """Leaves the subject's days to the subject. Returns one, as typed, that may yet be the reminder's."""
    for places in words.find_all("end of (?:the )?day "):
        words.symbols[places.start : places.stop] = ["eod"] * len(places)
    for half in words.find_all("#1/2 (?=hour )"):
        words.symbols[half[0]] = "half"
    # "1/2 tablet" is no date, and "movie night ki ticket" says nothing of the hour.
    for places in words.find_all(r"(?<=\S )(?<!at )#(?:1/[234]|3/4) (?=\? )|(?<=\? )night (?=ka |wala )"):
        if words.typed(places).lower() == "night" or words.symbols[places[0]] != "night":
            words.symbols[places[0]] = "?"
    clocks, event = words.find_all(_CLOCK), _event(words)
    days = [(day, _is_own(words, day, clocks, verb)) for day in words.find_all(_DAY)]
    plain = [day for day, own in days if not own]
    # "Raat ka khana" after the time, "the weekly report" and "the 9pm match".
    if clocks:
        plain += [p[:1] for p in words.find_all(PART + _OWNS) if p.start >= max(verb.stop, clocks[0].stop)]
    plain += [p[1:] for p in words.find_all(r"(?:the|a|mine) (?:daily|weekly|monthly|yearly) (?=\? )")]
    plain += _adjectives(words, clocks)
    if len(clocks) > 1:
        plain += words.find_all(r"(?<=the )#\S+ [ap]m (?=\? )")
    for places in words.find_all("place time "):
        words.symbols[places[0]] = "zone"
    for places in (*plain, *words.find_all("(?:event|end|place|time) ")):
        words.symbols[places.start : places.stop] = ["?"] * len(places)
    return event or next((words.typed(day) for day, own in days if own is None), "")

"""The rules that read a time from its symbols.

Each maps a pattern to an action of `Draft`. They run in order, and each uses up what it reads, so that delays
and dates claim their numbers before clocks can. In `+1 evening #6 baje`, one rule takes `+1`, a later one
`#6 baje`, and another `evening`.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial

from gb.values.times.draft import Draft
from gb.values.times.lengths import LENGTH, UNIT, WHOLE
from gb.values.times.rewrites import MINUTES, OCLOCK, PART, simplified
from gb.values.times.when import Doubt, Unsure, When
from gb.values.times.words import TimeWords, compiled, is_filler, is_foreign

DATE = r"[#=o]\d\d? "
_MONTH, _YEAR = r"m(?P<month>\d+) ", rf"(?:#(?P<year>(?:19|2\d)\d\d) (?!{OCLOCK}))?"
_LENGTH, _WHOLE_DAYS = rf"(?P<length>{LENGTH})", rf"(?P<length>(?:a |{WHOLE})(?:day|week) )"
_NUMBER = r"[#=]\d\d? "
_HOUR = rf"(?P<hour>{_NUMBER})"
#: `6`, `6:30`, `sadhe 6`, `dedh`
_CLOCK = rf"(?P<hour>#\d\d?[:.]\d\d |(?:sawa |sadhe |paune )?{_NUMBER}|=[12]\.5 |sawa |paune )"
#: `6 baje ke baad` and `6 baje se pehle` are reminded at six.
_ENDING = r"(?:baje )?(?:(?P<half>[ap]m) )?(?:baje )?(?:ka after |after |se before )?"
#: `before 6pm`, `after 6pm`
_ABOUT = r"(?:before |then )?"
_RANGE_END = r"[#=](?P<end>\d\d?)(?::\d\d)? (?:baje )?(?:(?P<end_half>[ap]m) )?"
_PAST = rf"(?P<minute>half |quarter |{_NUMBER})(?:minute )?"
_MINUTES_TO = rf"(?P<short>quarter |=(?:5|10|20|25) |(?<=at )#(?:5|10|20|25) |{_NUMBER}(?=minute ))"
_Rules = dict[str, Callable[..., None]]

_UNSCHEDULABLE: _Rules = {
    # The nth weekday: `first monday`
    r"o[1-5] d\d ": Draft.unclear,
    # Another year: `next year`
    r"next year ": Draft.unclear,
    # A rough count: `do teen din baad`
    rf"(?<!at ){_NUMBER}{_NUMBER}(?:{UNIT}|m\d)": Draft.unclear,
    # A date or a clock: `5.10 ko`
    r"^#\d\d?\.(?:05|10) ko $": Draft.unclear,
    # An hour or a date: `at 5 may 18`
    rf"at {_NUMBER}m\d+ {_NUMBER}(?!{OCLOCK})": Draft.unclear,
}
_REPEATS: _Rules = {
    # The month's end, in Hindi: `mahine ke aakhri din`
    r"(?P<every>every )?month (?:ka )?(?:end|yesterday) (?:day |date )?": Draft.month_end,
    # The month's end, in English: `last day of every month`
    r"(?:end|yesterday day) of (?:the |this |(?P<every>every ))?month ": Draft.month_end,
    # Every so long: `har 2 ghante`
    rf"every (?P<length>{LENGTH}|{UNIT})(?:after )?": Draft.repeat,
    # Every other weekday: `every other friday`
    r"every other (?=d\d )": partial(Draft.implied_repeat, length="=2 week "),
    # Every weekday named: `har somvar`
    r"(?:every )+(?=d\d |weekdays |weekend )": partial(Draft.implied_repeat, length="week"),
    # Every part of the day: `har subah`
    rf"(?:every )+(?={PART})": partial(Draft.implied_repeat, length="day"),
    # Every date of a month: `every 15 aug`
    rf"every (?={DATE}(?:of )?m\d)": partial(Draft.implied_repeat, length="year"),
    # Every date: `har 5 ko`
    r"every (?=o\d)": partial(Draft.implied_repeat, length="month"),
}
_DELAYS: _Rules = {
    # Days from a day: `a week from friday`
    rf"{_WHOLE_DAYS}(?:from|then) (?=(?:next )?[+d]\d )": Draft.days_later,
    # Days after a day: `kal se 2 din baad`
    rf"(?<=[+d]\d )(?:se|ka) {_WHOLE_DAYS}(?:ka )?after ": Draft.days_later,
    # The next but one: `agle ke agle somvar`
    r"next (?:ka |se |to )?(?=next (?:d\d|week) )": partial(Draft.days_later, length="a week "),
    # A lead: `10 min pehle`
    rf"(?:se )?{_LENGTH}(?:before|sooner) ": Draft.lead,
    # A lead, after its verb: `prepone by an hour`
    rf"sooner (?:it )?at {_LENGTH}": Draft.lead,
    # A shift with no verb: `by an hour`
    rf"^at {_LENGTH}$": Draft.shift,
    # A shift, after its verb: `push by an hour`
    rf"(?:later )+(?:it )?(?:at |for )?{_LENGTH}(?:later |after )?": Draft.shift,
    # A shift: `ek ghanta aage`
    rf"{_LENGTH}(?:and |se )?(?:later )+": Draft.shift,
    # A delay, in English: `in 20 min`
    rf"(?:in|then) {_LENGTH}(?:after )?": Draft.delay,
    # A delay: `20 min baad`
    rf"{_LENGTH}(?:(?:ka )?after |then |me |from now )": Draft.delay,
}
_DAYS: _Rules = {
    # Year first: `2027-01-15`
    r"#(?P<year>\d{4})[/.-](?P<month>\d\d?)[/.-](?P<day>\d\d?) ": Draft.date,
    # Month first, where no month has the second number: `1/15/2027`
    r"#(?P<month>0?\d|1[0-2])/(?P<day>1[3-9]|[23]\d)(?:/(?P<year>\d{4}|\d\d))? ": Draft.date,
    # Day first: `15.1.27`
    r"#(?P<day>\d\d?)[/.-](?P<month>\d\d?)[/.-](?P<year>\d{4}|\d\d) ": Draft.date,
    # Day and month in digits: `5/3`
    rf"#(?P<day>\d\d?)/(?P<month>\d\d?) {_YEAR}": Draft.date,
    # Day and month: `15th of jan`
    rf"(?P<day>{DATE})(?:of )?{_MONTH}{_YEAR}": Draft.date,
    # Month and day: `jan 15`
    rf"{_MONTH}(?:ka |the )?(?P<day>{DATE})(?!{OCLOCK}){_YEAR}": Draft.date,
    # The next week or month: `agle hafte`
    r"next (?P<unit>week|month) ": Draft.ahead,
    # A month alone: `june me`
    rf"(?:in |next |(?=m\d+ (?:ka month )?me )){_MONTH}(?:ka month )?": Draft.month,
    # A day of the month: `mahine ki 15 tareekh`
    r"(?:month ka |next )?(?P<day>o\d\d? )(?:of the month )?": Draft.date,
    # A near day: `parso`
    r"\+(?P<days>\d) ": Draft.near_day,
    # A run of weekdays: `monday se friday`
    r"d(?P<first>\d) (?:se|to|until) d(?P<last>\d) (?:until )?": Draft.weekly_range,
    # Working days: `weekdays`
    r"weekdays ": Draft.weekly_range,
    # Saturday and Sunday: `next weekend`
    r"(?P<coming>next )?weekend ": partial(Draft.weekdays, first="5", last="6"),
    # A weekday: `next friday`
    r"(?P<coming>next )?d(?P<first>\d) (?:and (?=(?:_ )?d\d ))?": Draft.weekdays,
    # A day that has gone: `yesterday`
    r"yesterday (?!.*month )": Draft.past,
}
_CLOCKS: _Rules = {
    # A range, by its start: `5-6 pm`
    rf"{_CLOCK}{_ENDING}through {_RANGE_END}": Draft.range_start,
    # Minutes past: `half past 7`
    rf"{_PAST}past {_HOUR}{_ENDING}": Draft.clock,
    # Minutes to: `quarter to 6`
    rf"{_MINUTES_TO}(?:minute )?to {_HOUR}{_ENDING}": Draft.clock,
    # Minutes to, in Hindi: `6 bajne me 10 min`
    rf"{_HOUR}bajne (?:me|se) (?P<short>{_NUMBER})(?:minute )?": Draft.clock,
    # Minutes past, in Hindi: `5 baj ke 20 minute`
    rf"{_HOUR}(?:bajkar |baje kar? |baje (?=\S+ minute pe )){_PAST}{_ENDING}": Draft.clock,
    # A choice of hours: `5 ya 6 baje`
    rf"{_NUMBER}(?:{OCLOCK})?(?:and|or) (?=(?:at )?[#=])": Draft.several,
    # Hour and minutes: `7 30 pm`
    rf"{_ABOUT}{_HOUR}(?P<minute>{MINUTES})(?={OCLOCK}){_ENDING}": Draft.clock,
    # An hour: `sadhe 6 baje`
    rf"{_ABOUT}{_CLOCK}(?:(?={OCLOCK})|(?<=:\d\d )|bajne (?=se before )){_ENDING}": Draft.clock,
    # A length alone: `1h30m`
    _LENGTH: Draft.bare_delay,
    # Bare hour and minutes: `six thirty`
    rf"(?P<hour>[#=](?:0?\d|1[0-2]) )(?P<minute>{MINUTES})": Draft.bare_clock,
    # A bare hour: `shaam 7`
    rf"(?<!in ){_ABOUT}{_CLOCK}(?!\? |hundred |(?:to|se) _ )": Draft.bare_clock,
    # A part of the day: `this evening`
    rf"(?P<today>this )?(?P<part>{PART})": Draft.part,
    # Today's night: `tonight`
    r"(?P<today>tonight )": partial(Draft.part, part="night"),
    # Twelve by day: `noon`
    rf"{_ABOUT}noon (?:se before )?": partial(Draft.twelve, part="afternoon"),
    # Twelve at night: `midnight`
    rf"{_ABOUT}midnight (?:se before )?": partial(Draft.twelve, part="night"),
    # The end of the working day: `EOD`
    r"eod ": Draft.end_of_day,
    # A count that no rule reads: `2-3 ghante baad`
    rf"#\S+ (?:{UNIT}|{OCLOCK})": Draft.unclear,
}


def _apply(rules: _Rules, symbols: str, now: datetime) -> tuple[When, list[str]]:
    """What the rules read, and the symbols that they leave. Raises `Unsure` if the parts clash."""
    draft = Draft(now)
    for pattern, action in rules.items():
        while match := compiled(pattern).search(symbols):
            action(draft, **match.groupdict(""))
            symbols = f"{symbols[: match.start()]}_ {symbols[match.end() :]}"
    return draft.when, [symbol for symbol in symbols.split() if symbol != "_"]


def _is_mixed(when: When, now: datetime) -> bool:
    """Whether a delay or a shift stands beside another time, as in `kal 2 ghante baad`."""
    if when.shift:
        return when != When(shift=when.shift)
    rest = replace(when, instant=None, day=None if when.day == now.toordinal() else when.day)
    return bool(when.instant and (replace(rest, unit="", step=0) if when.unit == "second" else rest))


def read_time(words: TimeWords, now: datetime) -> When:
    """Read words that all belong to one time. A word that no rule explains makes the result unclear."""
    try:
        when, left = _apply(_UNSCHEDULABLE | _REPEATS | _DELAYS | _DAYS | _CLOCKS, simplified(words), now)
    except Unsure as unsure:
        return When(doubt=unsure.doubt)
    if when.doubt:
        # The day or the repeat still holds for whichever hour is chosen.
        return replace(when, clock=None, half="", part="", instant=None)
    if not when:
        return When(mentioned="event" * ("event" in left))
    if when == When(lead=when.lead):
        when = When(shift=-60 * when.lead)
    unread = [symbol for symbol in left if not is_filler(symbol) or (symbol == "until" and when.unit)]
    # A word that GB does not know may name the day: `5pm on graduation`.
    may_name_day = not (when.dated or when.unit or when.instant or when.shift)
    if _is_mixed(when, now) or (unread and not (may_name_day and all(map(is_foreign, unread)))):
        return When(doubt=Doubt.UNCLEAR)
    return replace(when, mentioned=unread[0]) if unread else when


def find_day(words: TimeWords, now: datetime) -> When:
    """Read the day that a sentence names, passing over its other words. Raises `Unsure` if it is unclear."""
    when, left = _apply(_UNSCHEDULABLE | _DAYS, simplified(words), now)
    if when.number and any(symbol.startswith("#") for symbol in left) and "baje" not in left:
        raise Unsure(Doubt.UNCLEAR)
    return when

"""Finds the words that give a time.

Each pass uses up what it reads, so repeats, delays and dates claim their numbers before clocks can.
In `+1 evening #6 baje`, `clocks` takes `#6 baje` (clock=360), `days` takes `+1`, and `parts` `evening`.
If two times clash, a second reading skips any that describes the subject, as in "8 baje ki train".
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta

from gb.talk.reminders.amounts import LENGTH, SECONDS, UNIT, WHOLE, amount_of, lengths_of, seconds_of
from gb.talk.reminders.leftovers import unexplained
from gb.talk.reminders.schedule import add_months
from gb.talk.reminders.when import MAX_SECONDS, MAX_YEARS, Doubt, Unsure, When
from gb.talk.reminders.words import TimeWords

_ADVERBS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}
_END_OF_DAY = 18 * 60

PART = r"(?:morning|afternoon|evening|night) "
DATE = r"(?:[#=]\d\d? |do |first )"
_HOUR = r"(?:[#=]\d\d? |do )"
_MONTH, _YEAR = r"m(?P<month>\d+) ", r"(?:#(?P<year>(?:19|2\d)\d\d) (?!baje |am |pm ))?"
_LEADING = r"(?:at |for |from )?(?:at |roughly )?(?:the )?"
_TRAILING = r"(?:ka day |(?:ka )?roughly )?(?:ko |pe |me |se |ka liye )?"
#: As in "kal ki meeting", where a time describes the subject.
_DESCRIBING = r"(?!(?:ka|wala) (?:\?|contact) )"
_NUMBER = r"(?:sawa |sadhe |paune )?(?:[#=]\d\d?(?:[:.]\d+)? |do )"
_SLOT = rf"(?:at )?(?:{PART}(?:ko |at )?)?{_NUMBER}(?:baje |am |pm )+"
#: "Subah 6 baje aur shaam 6 baje", "5 ya 6 baje", "subah shaam", "at 5 and 7".
_SEVERAL = (
    rf"(?:(?:at )?(?:{_SLOT}(?:{PART})?|(?:{PART})?(?:{_NUMBER})+|{PART})(?:ko )?(?:and |or |not )){{1,4}}"
    rf"{_SLOT}(?:{PART})?"
    rf"|(?:{_SLOT}){{2,}}|(?:{_SLOT})?(?:{PART}(?:and |or )|(?!night |morning morning ){PART})+{PART}"
    rf"(?:{_SLOT}|at {_NUMBER})?"
    rf"|(?:at {_NUMBER}|{_SLOT})(?:and |or )(?:at )?{_NUMBER}(?!\? |{UNIT})"
)
#: The hours at which a bare number after a part of the day is a time, as in "shaam 7 gym".
_USUAL_HOURS = r"(?:morning #(?:[5-9]|1[01])|evening #[4-8]|night #(?:[89]|1[01])) "
_COUNTED = re.compile(
    r"kg|kilo|g|gm|gram|l|litre|liter|km|rs|rupa?y?e|packet|plate|bottle|log\w*|ande|kele|roti|goli|\w+[^s]s"
)


class _TimeReader:
    def __init__(self, words: TimeWords, now: datetime, skip_describing: bool) -> None:
        self.words, self.now, self.when = words, now, When()
        self._guard = _DESCRIBING * skip_describing

    def take(self, pattern: str) -> Iterator[re.Match[str]]:
        return self.words.take(rf"{_LEADING}(?>{pattern}){self._guard}{_TRAILING}")

    def set(self, **values: object) -> None:
        for name, value in values.items():
            if getattr(self.when, name) not in (None, "", value):
                raise Unsure(Doubt.UNCLEAR)
            setattr(self.when, name, value)

    def repeat(self, amount: float, unit: str) -> None:
        if unit == "year":
            amount, unit = amount * 12, "month"
        elif SECONDS[unit] < SECONDS["day"]:
            amount, unit = amount * SECONDS[unit], "second"
        if amount < 1 or amount % 1 or amount * SECONDS[unit] > MAX_SECONDS:
            raise Unsure(Doubt.IMPOSSIBLE)
        if self.when.unit and (self.when.unit, self.when.step) != (unit, amount):
            raise Unsure(Doubt.UNCLEAR)
        self.when.unit, self.when.step = unit, int(amount)

    def weekdays(self) -> None:
        """Settles the short names that are also words: "sun" is listen, and "sat" seven."""
        for pattern in (
            r"(?:every|next|this|at|and|d\d) (?P<day>maybe\d )(?!baje )",
            rf"(?P<day>maybe[05] )(?:ko |at |and |maybe|d\d|#|{PART})",
            r"(?P<day>maybe6 )(?:ko |at |#\S+ [ap]m )",
        ):
            while match := self.words.find(pattern):
                self.words.symbols[self.words.places(match, "day")[0]] = f"d{match['day'][5]}"

    def military(self) -> None:
        """Settles "1730 hrs" and "at 0900" as hours of the clock."""
        digits = r"#(?:[01]\d|2[0-3])[0-5]\d "
        for places in self.words.find_all(
            rf"(?<!in )(?<!then )(?<!every ){digits}hour (?!after |from )"
            rf"|(?<=at ){digits}(?!\? |baje |am |pm )"
        ):
            symbol = self.words.symbols[places[0]]
            self.words.symbols[places[0]] = f"{symbol[:3]}:{symbol[3:]}"
            self.words.symbols[places.start + 1 : places.stop] = ["baje"] * (len(places) - 1)

    def repeats(self) -> None:
        for match in self.take(rf"once (?:a |every |in a )(?P<unit>{UNIT})"):
            self.repeat(1, match["unit"].strip())
        named = (self.words.typed(day).lower() for day in self.words.find_all(r"d\d |weekend "))
        if any(day.endswith(("days", "ends")) for day in named) and not self.words.find("every "):
            self.repeat(1, "week")
        for match in self.take(rf"every (?P<length>{LENGTH})(?:after )?"):
            lengths = list(lengths_of(match["length"]))
            self.repeat(*lengths[0] if len(lengths) == 1 else (seconds_of(match["length"]), "second"))
        for match in self.take(rf"every (?P<other>other )?(?P<unit>{UNIT})(?:ka )?"):
            self.repeat(2 if match["other"] else 1, match["unit"].strip())
        if self.words.find(r"every d\d |daily d\d |weekdays |every weekend "):
            self.words.drop(r"(?:every|daily) (?=d\d |weekdays |weekend )")
            if self.when.unit != "week":
                self.repeat(1, "week")
        for _ in self.words.take(r"every other (?=d\d )"):
            self.repeat(2, "week")
        for _ in self.words.take(rf"every (?:daily |(?={PART}))"):
            self.repeat(1, "day")
        for _ in self.words.take(rf"every (?={DATE}(?:th |date |ko ))"):
            self.repeat(1, "month")
        adverbs = f"(?:=1 |a )?(?P<word>{'|'.join(_ADVERBS)}) "  # "ek daily reminder"
        # After "har somvar", the word in "weekly report" is the subject's.
        while not self.when.unit and (adverb := next(self.take(adverbs), None)):
            self.repeat(1, _ADVERBS[adverb["word"]])

    def delays(self) -> None:
        days = rf"(?P<length>(?:a |{WHOLE})(?:day|week) )"
        for pattern in (
            rf"(?:in )?{days}(?:from |then )(?=\+\d |d\d |next d\d )",
            rf"(?:(?<=\+\d )|(?<=d\d ))(?:se |ka ){days}(?:ka )?after ",
        ):
            for match in self.take(pattern):
                self.when.later += seconds_of(match["length"]) // SECONDS["day"]
        for _ in self.take(r"next (?:ka |se |to )?(?=next (?:d\d|week) )"):
            self.when.later += 7
        for match in self.take(rf"(?:se )?(?P<length>{LENGTH})before "):
            self.when.lead += seconds_of(match["length"]) // 60
        for match in self.take(rf"in (?P<hours>{WHOLE}hour )(?P<minutes>#[1-5]\d )(?=to |_ |$)"):
            self.delay(f"{match['hours']}{match['minutes']}minute ")
        for match in self.take(
            rf"(?:now se )?(?:(?:in |then )(?P<a>{LENGTH})(?:from now |after )?"
            rf"|(?P<b>{LENGTH})(?:(?:ka )?after |me |from now ))"
        ):
            self.delay(match["a"] or match["b"])

    def delay(self, length: str) -> None:
        seconds, (amount, unit) = seconds_of(length), list(lengths_of(length))[-1]
        today = self.now.date()
        if SECONDS[unit] < SECONDS["day"] or (unit == "day" and amount % 1):
            self.set(instant=int(self.now.timestamp()) + seconds)
        elif unit in ("month", "year") and seconds == int(amount) * SECONDS[unit]:
            months = int(amount) * (12 if unit == "year" else 1)
            self.set(day=add_months(today, months, today.day).toordinal())
        else:
            self.set(day=(today + timedelta(seconds=seconds)).toordinal())

    def date(self, number: int, month: int | None, year: int | None) -> None:
        try:
            # A leap year, and a long month, stand for those not named.
            day = date(year or 2000, 1 if month is None else month, number)
        except ValueError:
            raise Unsure(Doubt.IMPOSSIBLE) from None
        if year and abs(year - self.now.year) > MAX_YEARS:
            raise Unsure(Doubt.TOO_FAR if year > self.now.year else Doubt.PAST)
        if year:
            self.set(day=day.toordinal())
        else:
            self.set(number=number, month=month)

    def dates(self) -> None:
        for pattern in (
            r"#(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?) ",
            r"#(?P<day>\d\d?)[/.-](?P<month>\d\d?)[/.-](?P<year>\d{4}|\d\d) ",
            rf"#(?P<day>\d\d?)/(?P<month>\d\d?) (?!{UNIT}){_YEAR}",
            rf"(?P<day>{DATE})(?:th |date )?(?:of )?{_MONTH}{_YEAR}",
            rf"{_MONTH}(?:ka |the )?(?P<day>{DATE})(?!am |pm |baje )(?:th |date )?{_YEAR}",
        ):
            for match in self.take(pattern):
                number = int(match["day"] if match["day"].isdecimal() else amount_of(match["day"]))
                year = int(match["year"]) + 2000 * (len(match["year"]) == 2) if match["year"] else None
                self.date(number, int(match["month"]), year)
        self.words.drop(rf"(?<!next )(?<!this )month ka (?={DATE}(?:th |date |ko ))")
        # "2nd floor" is no date.
        for match in self.take(rf"(?P<day>{DATE})(?:(?:th )?date |th (?!\? |{UNIT}|d\d )(?:of )?)"):
            self.date(int(amount_of(match["day"])), None, None)
        for match in self.take(rf"(?:in |next ){_MONTH}|m(?P<named>\d+) (?:ka month )?me "):
            self.set(month=int(match["month"] or match["named"]))

    def clocks(self) -> None:
        hour = rf"(?:(?:sawa |sadhe |paune )?(?:{_HOUR}|maybe5 )|=[12]\.5 |sawa |paune )"
        digits = r"#\d\d?[:.]\d\d "
        half = r"(?P<half>am |pm )"
        ending = rf"(?:baje )?{half}?"
        alone = rf"(?!\? |th |contact |{UNIT})"
        fives = r"(?:=20 =5 |[#=](?:5|10|15|20|25) )"
        for pattern in (
            rf"(?P<minute>{WHOLE})(?:minute )?past (?P<hour>{_HOUR}){ending}",
            rf"(?:(?<=at )|(?==)|(?=\S+ minute ))(?P<short>{fives})(?:minute )?to (?P<hour>{_HOUR})"
            rf"{alone}{ending}",
            rf"(?P<hour>{_HOUR})bajne (?:me |se )(?P<short>{WHOLE})(?:minute )?",
            rf"(?P<hour>{_HOUR})(?:bajkar |baje kar (?!do (?!minute ))"
            rf"|baje ka (?={WHOLE}(?:minute|pe) )|baje (?={WHOLE}minute pe ))"
            rf"(?P<minute>{WHOLE})(?:minute )?{ending}",
            rf"(?P<by>half past |quarter past |quarter to )(?P<hour>{_HOUR}){ending}",
            rf"(?P<hour>#\d\d? )(?P<minute>#[0-5]\d )(?=baje |am |pm ){ending}",
            rf"(?P<hour>=\d\d? )(?P<minute>=[2-5]0 =\d |=[1-5]\d )(?=baje |am |pm ){ending}",
            rf"(?:(?<=at )|(?<=[+d]\d )|(?<=morning )|(?<=evening )|(?<=night )|(?<=afternoon ))"
            rf"(?P<hour>[#=](?:\d|1[0-2]) )(?P<minute>=[2-5]0 =\d |#[0-5]\d |=[1-5]\d )(?!th |{UNIT})",
            rf"(?P<hour>{digits}|#\d{{3,4}} |{hour})(?=baje |am |pm ){ending}",
            rf"(?P<hour>#\d\d?:\d\d ){ending}",
            rf"(?:(?<=at )|(?<=morning )|(?<=evening )|(?<=night )|(?<=afternoon ))"
            rf"(?P<hour>{digits}|(?!do ){hour})(?:(?<=at #\d )|(?<=at #\d\d )|{alone})",
            rf"(?P<hour>{digits}|#\d\d? )(?=(?:in the |this )?{PART}|tonight )",
        ):
            for match in self.take(pattern):
                self.clock(**match.groupdict(""))
        for _ in self.take("midnight |half night "):
            self.set(part="night", clock=self.when.clock or 12 * 60)
        for _ in self.take("noon "):
            self.set(part="afternoon", clock=self.when.clock or 12 * 60)

    def clock(self, hour: str, minute: str = "", by: str = "", half: str = "", short: str = "") -> None:
        if digits := re.fullmatch(r"#(\d\d?)[:.]?(\d\d) ", hour):
            hours, minutes = int(digits[1]), int(digits[2])
        else:
            hours, minutes = divmod(round(amount_of(hour) * 60), 60)
            minutes += int(amount_of(minute)) if minute else 0
        half = half.strip()
        if self.when.clock is not None:
            raise Unsure(Doubt.UNCLEAR)  # the same digits may mean morning and evening
        if hours > 23 or minutes > 59 or (hours > 12 and half == "am"):
            raise Unsure(Doubt.IMPOSSIBLE)
        if not half and (hours > 12 or hour.startswith("#0")):
            half = "24"
        shift = {"half past ": 30, "quarter past ": 15, "quarter to ": -15}.get(by, 0)
        if short:
            shift = -int(amount_of(short))
        if shift < 0 and hours == 12 and half:
            half = "am" if half == "pm" else "pm"
        self.set(clock=hours * 60 + minutes + shift)
        if half:
            self.set(half=half)

    def days(self) -> None:
        today = self.now.toordinal()
        for _ in self.take(r"day then \+1 |(?<![#=]\d )(?<!a )day then (?=_ )"):
            self.set(day=today + 2)
        for match in self.take(r"\+(?P<days>\d) "):
            self.set(day=today + int(match["days"]))
        for _ in self.take("tonight "):
            self.set(day=today, part="night")
        if self.words.find(r"d\d ") or self.when.number or self.words.find(rf"{DATE}ko "):
            self.words.drop(r"this (?:week|month) (?:ka )?")
        for match in self.take(r"next (?P<unit>week|month) (?:ka )?"):
            self.set(ahead=match["unit"])
        found: set[int] = set()
        for match in self.take(r"d(?P<first>\d) (?:se|to|until) d(?P<last>\d) (?:until )?"):
            first = int(match["first"])
            found |= {(first + n) % 7 for n in range((int(match["last"]) - first) % 7 + 1)}
        for match in self.take(r"(?P<next>next )?(?:this )?d(?P<day>\d) (?:and (?=d\d ))?"):
            found.add(int(match["day"]))
            if match["next"] and not self.when.ahead:
                self.when.ahead = "next"
        for match in self.take(r"(?:this )?(?P<days>weekdays|weekend) "):
            found |= {5, 6} if match["days"] == "weekend" else {0, 1, 2, 3, 4}
        self.when.weekdays = sorted(found)

    def bare_date(self) -> None:
        """The 15 of "15 ko", or the 10 of "sunday 10 17:00" once the hour is known."""
        when = self.when
        if when.day or when.number or when.instant or (when.weekdays and when.clock is None):
            return
        day = r"(?P<day>[#=](?:0?[1-9]|[12]\d|3[01]) )"
        monthly = "month" in (when.unit, when.ahead)
        beside = rf"(?<=_ ){day}(?=_ |{PART})" if monthly or when.weekdays else rf"{day}(?=ko )"
        if match := next(self.take(rf"{day}(?=ko )"), None) or next(self.take(beside), None):
            self.date(int(amount_of(match["day"])), when.month, None)

    def bare_clock(self, bare: bool) -> None:
        """An hour with no "baje" or "pm", where nothing else gave one."""
        when = self.when
        patterns = [rf"(?P<hour>(?:sawa |sadhe |paune ){_HOUR})(?!{UNIT})"]
        hour = rf"(?P<hour>#\d\d?\.\d\d |(?!do ){_HOUR}|=[12]\.5 )"
        if bare:
            patterns.append(rf"{hour}(?=_ |$)")
        elif when.dated or when.unit:
            patterns += [rf"(?<=_ ){hour}(?=pe |ko |to |roughly |_ |$)", r"(?<=_ )(?P<hour>#\d\d?\.[03]0 )"]
        patterns.append(rf"(?<!\? ){hour}(?=pe |roughly )")
        for pattern in patterns:
            if when.clock is None and (match := next(self.take(pattern), None)):
                self.clock(match["hour"])
        for places in self.words.find_all(rf"{_USUAL_HOURS}\? "):
            if when.clock is None and not _COUNTED.fullmatch(self.words.typed(places[2:]).lower()):
                self.clock(f"{self.words.symbols[places[1]]} ")
                self.words.use(places[1:2])
        if when.clock is None and any(self.take("(?:eod )+")):
            self.set(clock=_END_OF_DAY, half="24")
            if not (when.dated or when.unit):
                when.day = self.now.toordinal()

    def parts(self) -> None:
        # The part that stands by the hour counts first.
        for pattern in (
            rf"(?:in the )?(?P<part>{PART})(?P=part)?(?=(?:ko |ka |me )?_ )(?:ka )?",
            rf"(?<=_ )(?:in the )?(?P<part>{PART})",
        ):
            if not self.when.part and (match := next(self.take(rf"(?P<this>this )?{pattern}"), None)):
                self.part(match)
        if not (self.when.part or self.when.half or self.when.instant):
            for match in self.take(rf"(?P<this>this )?(?:in the )?(?P<part>{PART})"):
                self.part(match)
        lacks_part = self.when.clock is not None and not self.when.part
        if lacks_part and any(self.words.take("day (?:me |ka )(?=_ )")):
            self.when.part = "afternoon"

    def part(self, match: re.Match[str]) -> None:
        self.set(part=match["part"].strip())
        at = self.words.places(match, "part")[0]
        after_unknown = at and self.words.symbols[at - 1] == "?"
        typed = self.words.typed(range(at, at + 1)).lower()
        before_unknown = self.words.symbols[at + 1 : at + 2] == ["?"]
        after_hour = at and re.search(r"(?:\d|je|[ap]m)$", self.words.typed(range(at - 1, at)).lower())
        if (after_unknown and typed == "night") or (
            after_hour and before_unknown and typed == self.when.part
        ):
            self.words.symbols[at] = "?"  # "movie night" and "morning walk" stay in the subject
        if match["this"]:
            self.set(day=self.now.toordinal())

    def read(self, bare: bool) -> When:
        words, when = self.words, self.when
        if words.find(
            rf"(?:odd|yesterday) (?:d\d|week|day|date|night) |(?:th|first) d\d |(?:am|pm|baje|#\S+) zone "
            rf"|next year |#\d+-\d+ (?:baje |am |pm |{UNIT})"
            r"|(?<!m\d )(?<!m\d\d )#\d #\d baje |d\d or d\d "
            rf"|[#=]\S+ (?:or|to|se) [#=]\S+ {UNIT}(?!before )|do =3 {UNIT}"
            rf"|(?:hundred |#\d+,\S+ )(?:[#=]\S+ )*{UNIT}"
            r"|(?!=(?:5|10|20) to )[#=]\S+ (?:and|to|se) [#=]\S+ (?:baje|am|pm) "
        ):
            raise Unsure(Doubt.UNCLEAR)
        self.weekdays()
        self.military()
        unread = list(words.symbols)
        self.repeats()
        self.delays()
        self.dates()
        self.clocks()
        self.days()
        self.bare_date()
        if bare or not when:
            # With no other time about, "10 min ka reminder" is a delay.
            after = "" if bare else "(?:ka (?:liye )?)?(?:_ |$)"
            for match in self.take(rf"(?P<length>{LENGTH})(?={after})"):
                self.delay(match["length"])
        if not when.instant:
            self.bare_clock(bare)
            self.parts()
        ending = rf"odd |_ until |until (?:_ |m\d)|for {LENGTH}|{LENGTH}(?:until|ka liye) "
        ends = when.unit and words.find(ending)
        # "Kal 2 ghante baad" has no one meaning.
        mixed = when.instant and (
            when.clock is not None
            or when.lead
            or when.later
            or when.unit not in ("", "second")
            or (when.dated and when.day != self.now.toordinal())
        )
        if ends or mixed or (not self._guard and words.find(r"baje |every (?:odd|other|m\d+|_) ")):
            raise Unsure(Doubt.UNCLEAR)
        if words.find("yesterday (?:_ |at )") and not when.dated:
            raise Unsure(Doubt.PAST)
        words.drop("(?<=_ )until ")
        if when.clock is not None and not when.lead:
            # "6 baje ke baad" and "6 baje se pehle" are reminded at six.
            for places in words.find_all("(?<=_ )(?:(?:ka )?after |before )"):
                if unread[places.start - 1] in ("baje", "se"):
                    words.use(places)
        if unexplained(unread, words.symbols, when):
            raise Unsure(Doubt.UNCLEAR)
        return when


def read_time(words: TimeWords, now: datetime, *, bare: bool = False) -> When:
    """Marks the words that it reads as used. In a `bare` answer, "6" is an hour and "10 min" a delay."""
    for zone in words.find_all("zone "):
        if words.typed(zone).upper() == now.tzname():
            words.use(zone)
    if several := words.find_all(_SEVERAL):
        for places in several:
            words.use(places)
            if places.start and words.symbols[places.start - 1] == "every":
                words.symbols[places.start - 1] = "daily"  # "every morning and evening"
        # The day or the repeat still holds for whichever hour is chosen.
        rest = read_time(words, now)
        return replace(rest, clock=None, half="", part="", instant=None, doubt=rest.doubt or Doubt.SEVERAL)
    symbols, doubt = words.symbols, Doubt.UNCLEAR
    for skip_describing in (False, True):
        words.symbols = list(symbols)
        try:
            when = _TimeReader(words, now, skip_describing).read(bare)
        except Unsure as unsure:
            doubt = unsure.doubt
        else:
            if not skip_describing or not words.find(rf"baje {_DESCRIBING}|every "):
                return when
    # The time will be asked for, so what is left of this one is no part of the subject.
    words.drop(rf"{_LEADING}(?:in )?(?:(?:[#=]\S+|hundred|do) )+(?:(?:baje|am|pm|zone|after|m\d+) |{UNIT})+")
    words.drop(rf"(?<=_ )until |(?:\+\d |d\d |{PART})(?:or |and |not )?(?=_ )")
    return When(doubt=doubt)

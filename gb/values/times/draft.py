"""The actions of the grammar's rules: each adds what a rule has read to a `When`.

Their arguments are the rule's named groups, as symbols, or empty for a group that did not match.
"""

from datetime import date, datetime, timedelta

from gb.values.times.lengths import SECONDS, amount_of, lengths_of, seconds_of
from gb.values.times.schedule import add_months
from gb.values.times.when import MAX_SECONDS, MAX_YEARS, Doubt, Unsure, When
from gb.values.times.words import compiled

_NOON, _END_OF_DAY = 12 * 60, 18 * 60
#: `#6:30`, `#6.30`
_DIGITS = compiled(r"#(\d\d?)[:.](\d\d) ")


def _minutes_of(symbols: str) -> int:
    named = {"half ": 30, "quarter ": 15, "": 0}
    return named[symbols] if symbols in named else int(amount_of(symbols))


class Draft:
    """A time, as far as it has been read. Parts that clash raise `Unsure`."""

    def __init__(self, now: datetime) -> None:
        self.now, self.when = now, When()

    def _set(self, **values: object) -> None:
        for name, value in values.items():
            if getattr(self.when, name) not in (None, "", value):
                raise Unsure(Doubt.UNCLEAR)
            setattr(self.when, name, value)

    def unclear(self) -> None:
        raise Unsure(Doubt.UNCLEAR)

    def past(self) -> None:
        raise Unsure(Doubt.PAST)

    def several(self) -> None:
        self.when.doubt = Doubt.SEVERAL

    def repeat(self, length: str) -> None:
        lengths = list(lengths_of(length)) or [(1, length.strip())]
        amount, unit = lengths[0]
        if len(lengths) > 1 or SECONDS[unit] < SECONDS["day"]:
            amount, unit = sum(count * SECONDS[each] for count, each in lengths), "second"
        elif unit == "year":
            amount, unit = amount * 12, "month"
        if amount < 1 or amount % 1 or amount * SECONDS[unit] > MAX_SECONDS:
            raise Unsure(Doubt.IMPOSSIBLE)
        if self.when.unit and (self.when.unit, self.when.step) != (unit, amount):
            raise Unsure(Doubt.UNCLEAR)
        self.when.unit, self.when.step = unit, int(amount)

    def implied_repeat(self, length: str) -> None:
        """Set a repeat, unless the words have said how often: `every 2 weeks on mondays`."""
        if not self.when.unit:
            self.repeat(length)

    def delay(self, length: str) -> None:
        seconds, (amount, unit) = seconds_of(length), list(lengths_of(length))[-1]
        today = self.now.date()
        if SECONDS[unit] < SECONDS["day"] or (unit == "day" and amount % 1):
            self._set(instant=int(self.now.timestamp()) + seconds)
        elif unit in ("month", "year") and seconds == int(amount) * SECONDS[unit]:
            months = int(amount) * (12 if unit == "year" else 1)
            self._set(day=add_months(today, months, today.day).toordinal())
        else:
            self._set(day=(today + timedelta(seconds=seconds)).toordinal())

    def bare_delay(self, length: str) -> None:
        """Take a lone length as a delay. Beside anything else, it may be how long something lasts."""
        if self.when:
            raise Unsure(Doubt.UNCLEAR)
        self.delay(length)

    def days_later(self, length: str) -> None:
        self.when.later += seconds_of(length) // SECONDS["day"]

    def lead(self, length: str) -> None:
        self.when.lead += seconds_of(length) // 60

    def shift(self, length: str) -> None:
        self.when.shift += seconds_of(length)

    def date(self, day: str, month: str = "", year: str = "") -> None:
        number, named = int(day.strip("#=o ")), int(month) if month else None
        full_year = int(year) + 2000 * (len(year) == 2) if year else None
        try:
            # A leap year, and a long month, stand for those not named.
            found = date(full_year or 2000, 1 if named is None else named, number)
        except ValueError:
            raise Unsure(Doubt.IMPOSSIBLE) from None
        if not full_year:
            self._set(number=number, month=named or self.when.month)
        elif abs(full_year - self.now.year) > MAX_YEARS:
            raise Unsure(Doubt.TOO_FAR if full_year > self.now.year else Doubt.PAST)
        else:
            self._set(day=found.toordinal())

    def month(self, month: str) -> None:
        self._set(month=int(month))

    def month_end(self, every: str) -> None:
        if every:
            self.repeat("month")
            self._set(number=31)
        else:
            self._set(day=add_months(self.now.date(), 0, 31).toordinal())

    def near_day(self, days: str = "0") -> None:
        self._set(day=self.now.toordinal() + int(days))

    def ahead(self, unit: str) -> None:
        self._set(ahead=unit)

    def weekdays(self, first: str, last: str = "", coming: str = "") -> None:
        count = (int(last or first) - int(first)) % 7 + 1
        self.when.weekdays = sorted({*self.when.weekdays, *((int(first) + n) % 7 for n in range(count))})
        if coming and not self.when.ahead:
            self.when.ahead = "next"

    def weekly_range(self, first: str = "0", last: str = "4") -> None:
        self.implied_repeat("week")
        self.weekdays(first, last)

    def clock(self, hour: str, minute: str = "", half: str = "", short: str = "") -> None:
        """Set the time of day. `short` is the minutes to go before the hour."""
        if digits := _DIGITS.fullmatch(hour):
            hours, minutes = int(digits[1]), int(digits[2])
        else:
            hours, minutes = divmod(round(amount_of(hour) * 60) + _minutes_of(minute), 60)
        if hours > 23 or max(minutes, _minutes_of(minute)) > 59 or (hours > 12 and half == "am"):
            raise Unsure(Doubt.IMPOSSIBLE)
        if not half and (hours > 12 or hour.startswith("#0")):
            half = "24"
        if short and hours == 12 and half:
            half = "am" if half == "pm" else "pm"
        if self.when.clock is not None:
            self.several()
        self.when.clock, self.when.half = hours * 60 + minutes - _minutes_of(short), half

    def bare_clock(self, hour: str, minute: str = "") -> None:
        """Take a number with no `baje` or `pm` as the hour, unless one has been read already."""
        if self.when.clock is not None:
            raise Unsure(Doubt.UNCLEAR)
        self.clock(hour, minute)

    def range_start(self, hour: str, half: str, end: str, end_half: str) -> None:
        """Set the clock to a range's start. It takes the end's `pm`, unless twelve may lie between them."""
        self.clock(hour, half=half or end_half)
        in_order = (self.when.clock or 0) % _NOON // 60 <= int(end) < 12
        if self.when.unit == "second" or int(end) > 24 or (end_half and not half and not in_order):
            raise Unsure(Doubt.UNCLEAR)

    def part(self, part: str, today: str = "") -> None:
        if self.when.part not in ("", part.strip()):
            self.several()
        self.when.part = part.strip()
        if today:
            self.near_day()

    def twelve(self, part: str) -> None:
        self.part(part)
        self.when.clock = self.when.clock or _NOON

    def end_of_day(self) -> None:
        if self.when.clock is None:
            self._set(clock=_END_OF_DAY, half="24")
        if not (self.when.dated or self.when.unit):
            self.near_day()

"""Phrases for times, dates and periods, with their answers. Model-written."""

from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gb.statistics.periods import parse
from gb.values.times.dates import UnknownDate, find_date
from gb.values.times.periods import find_period
from gb.values.times.phrasing import describe
from gb.values.times.reading import read_answer, read_when
from gb.values.times.when import Unsure, plan

INDIA, NEW_YORK = ZoneInfo("Asia/Kolkata"), ZoneInfo("America/New_York")
THURSDAY_NIGHT = datetime(2026, 12, 31, 20, tzinfo=INDIA)
WEDNESDAY_NOON = datetime(2026, 3, 4, 12, tzinfo=INDIA)


def shown(due, now):
    time = datetime.fromtimestamp(due, now.tzinfo)
    return f"{time.day}/{time.month}" + f"/{time.year}" * (time.year > now.year + 1) + f" {time:%H:%M}"


def outcome(when, now):
    """The firing, or the first two of a repeat, or the reason to ask."""
    try:
        schedule, due, _ = plan(when, now)
    except Unsure as unsure:
        return unsure.doubt
    again = schedule.after(datetime.fromtimestamp(due, now.tzinfo))
    return shown(due, now) + (f", {shown(again, now)}" if again else "")


def time_at(now):
    return lambda phrase: outcome(read_when(phrase, now), now)


def shift(phrase):
    return f"{read_when(phrase, THURSDAY_NIGHT).shift // 60:+} min"


def answer(phrase):
    when = read_answer(phrase, WEDNESDAY_NOON)
    return outcome(when, WEDNESDAY_NOON) if when else "none"


def day(phrase):
    try:
        return str(find_date(phrase, WEDNESDAY_NOON) or "none")
    except UnknownDate:
        return "unknown"


def period(phrase):
    said = find_period(phrase)
    return parse(said.name, WEDNESDAY_NOON).label if said else "none"


#: For each reader, lines of `phrase; phrase => answer`.
TABLE = {
    time_at(THURSDAY_NIGHT): """
        # Delays
        10 mint baad; in 10; 10 min; after 10 mins; 10 minutes later; 10 min from now => 31/12 20:10
        20 min m; in 20 min; 20 min ka; for 20 minutes; bees minute ke andar me => 31/12 20:20
        in twenty five minutes => 31/12 20:25
        1/2 ghante baad; adhe ghnte bd; in half an hr; आधे घंटे में; aadhe ghante mein => 31/12 20:30
        abhi se 40 min baad => 31/12 20:40
        paune ghante me; after 45 mins => 31/12 20:45
        ghante bhar me; in an hour; an hour later; ek ghante ke baad => 31/12 21:00
        1h30m; in 1h30m; 1h30; in 1 hr 30; in an hour and a half; 1,5 ghante baad => 31/12 21:30
        dedh ghante me; dedh ghante bad; डेढ़ घंटे बाद => 31/12 21:30
        in a couple of hours; do ghante baad => 31/12 22:00
        2 ghante 15 min baad; sawa do ghante me => 31/12 22:15
        kal se 2 din baad 5 baje; 3 din baad 5pm; 5pm in 3d => 3/1 17:00
        3 din baad subah 10 baje => 3/1 10:00
        ek hafte baad 5 baje => 7/1 17:00
        a week from tomorrow at 5pm => 8/1 17:00
        2 weeks from monday at 9am => 18/1 09:00
        # Clocks
        paune 9 pe; quarter to nine; a quarter to 9 pm; 8:45:30 pm; at 2045 => 31/12 20:45
        at ten to nine; at 10 to 9; 10 minutes to 9; ten minutes before nine => 31/12 20:50
        9 pe; 9 baje ka; at 9; 21:00; nine o'clock; nine p m; for 9 tonight => 31/12 21:00
        around 9:15 pm; quarter past nine; 9.15 pm => 31/12 21:15
        at twenty past nine => 31/12 21:20
        at 2130; 2130 hrs; nine thirty => 31/12 21:30
        at 9 45; at nine forty five => 31/12 21:45
        aaj 10 bje; at 10pm; late night 10; 10 this evening => 31/12 22:00
        sawa 10 => 31/12 22:15
        at half past 10; 10 30 ko => 31/12 22:30
        tonight at 11; tonight 11 => 31/12 23:00
        आज रात सवा ग्यारह बजे => 31/12 23:15
        aaj rat 11.30 pe => 31/12 23:30
        aaj raat 12 baje; midnight; aadhi raat ko; 12 midnight tonight => 1/1 00:00
        raat 2 baje; raat do baje => 1/1 02:00
        kal raat 1 baje => 2/1 01:00
        kal subah subah 5 baje; kal early morning 5 baje; five in the morning => 1/1 05:00
        kl sbh 6bje; kal subah jaldi 6 baje => 1/1 06:00
        कल सुबह साढ़े छह बजे => 1/1 06:30
        kl 7bje; kal 7 baje ke aas paas; tmrw at 7 o clock; kal sat baje => 1/1 07:00
        tomorrow at 5 past seven => 1/1 07:05
        kal sadhe 7; kal subah 7 30 pe; kal 7 30 baje; kal 730 baje; kal 7.30; kal subah 7 30 => 1/1 07:30
        kal 8 p; kal mrng 8 bje => 1/1 08:00
        kal 9 baje sharp; tmrw 9ish; tomorrow 9 => 1/1 09:00
        kal 9 baje 15 minute pe => 1/1 09:15
        kal 11 baje tak; tomorrow at 11 => 1/1 11:00
        kal subah paune barah baje; tomorrow quarter to 12 pm => 1/1 11:45
        noon; tomorrow 12 noon => 1/1 12:00
        kal dopahar dedh baje => 1/1 13:30
        kal din me 2 baje; kal dopahar do => 1/1 14:00
        kal dhai baje => 1/1 14:30
        kal karib 4 baje => 1/1 16:00
        kal 5 baje 10 min pehle; 10 min before 5pm tomorrow; tomorrow at 5 10 min before => 1/1 16:50
        कल 5 बज कर 10 मिनट पर; kal 5 bajkar 10 minute pe => 1/1 17:10
        kal 5 baj ke 20 minute pe => 1/1 17:20
        at 1730 hrs; 5:30 pm ist => 1/1 17:30
        kal 6 bajne me 10 min pe => 1/1 17:50
        tomorrow at 6p; कल शाम ६ बजे; kl sham ko 6 bje; kal 6 baje shaam ko; kal shaam 6 ko => 1/1 18:00
        kal sham 6 bje k baad; kal 6 baje se pehle; before 6pm; tomorrow EOD; kal eod tak => 1/1 18:00
        tomorrow at six thirty => 1/1 18:30
        kal 9 p . m . ko => 1/1 21:00
        # A range is reminded at its start
        kal 5-6 pm; kal 5 se 6 baje ke beech; tomorrow between 5 and 6 pm; from 5pm to 7pm => 1/1 17:00
        tomorrow from 5 to 6 am => 1/1 05:00
        # Days
        day after tmrw 10am; day after at 10am; parso 10 baje; the day after tomorrow at 10 => 2/1 10:00
        is hafte shanivar 4 bje; sat 4pm; shani ko 4 baje; shanivar ke din 4 baje => 2/1 16:00
        coming saturday evening 6 => 2/1 18:00
        परसों शाम पौने सात बजे => 2/1 18:45
        is sunday 4 bje; on 3rd at 4pm; sun 4pm; on the third at four; next sun 4pm => 3/1 16:00
        agle mahine ki 3 ko 11 baje => 3/1 11:00
        aane wale somvar 9 baje; monday the fourth at 9; char somvar subah nau baje => 4/1 09:00
        by end of day monday => 4/1 18:00
        agle mangal 11 bje; agle hafte mangalvar 11 baje => 5/1 11:00
        अगले मंगल दोपहर 2 बजे => 5/1 14:00
        wednesady 4pm => 6/1 16:00
        nxt fri 6pm => 1/1 18:00
        next to next friday 6pm => 8/1 18:00
        agle ke agle somvar 9 baje => 11/1 09:00
        # Dates
        5 ko 10 baje; 5 date ko 10 baje; mahine ki 5 tarik ko 10 bje; 5वीं तारीख सुबह 10 बजे => 5/1 10:00
        january second at 10; the second of jan 10am => 2/1 10:00
        sunday 10 17:00; sunday the 10th at 5pm; sun, 10 jan 5pm => 10/1 17:00
        on jan 12th 5:30pm; 2027-01-12T17:30:00; 12.1.27 17:30; 2027/01/12 5:30 pm => 12/1 17:30
        15 ko shaam 6 baje; १५ को शाम ६ बजे; 15 at 6pm; 1/15/2027 6pm; 1/15 6pm => 15/1 18:00
        the day before 15 jan 6pm; 15 jan 6pm ek din pehle => 14/1 18:00
        at 8pm on the 20; 8pm on 20; on the twentieth at 8pm => 20/1 20:00
        26 jan ko subah 8 baje; jan twenty sixth eight am => 26/1 08:00
        march twenty second nine thirty; मार्च बाईस साढ़े नौ बजे => 22/3 09:30
        5 feb 12 baje raat => 6/2 00:00
        5/3 at 4pm => 5/3 16:00
        on 15.08 at 9am; 15.08 9am; 9am 15.08; 15.8 ko 9 baje => 15/8 09:00
        9am on 15.10; 15.10 ko 9 baje => 15/10 09:00
        15 jan '28 at 10am => 15/1/2028 10:00
        month end 11pm; mahine ke aakhri din raat 11 baje; 11pm at the end of the month => 31/12 23:00
        # Repeats
        har 2 ghante me; every 2 hours; har do ghante baad => 31/12 22:00, 1/1 00:00
        hourly => 31/12 21:00, 31/12 22:00
        roz raat 10 bje; रोज़ रात 10 बजे; har raat 10 baje; nights at 10 => 31/12 22:00, 1/1 22:00
        kal se roz 6 baje subah => 1/1 06:00, 2/1 06:00
        daily 9 baje; once a day at 9am; din me ek baar 9 baje; har roz 9am => 1/1 09:00, 2/1 09:00
        ek din chhod ke 8 baje; ek ek din chhodkar 8 baje; har dusre din 8 baje => 1/1 08:00, 3/1 08:00
        every alternate day at 8am; on alternate days at 8; every second day 8am => 1/1 08:00, 3/1 08:00
        har 3 din 5pm; every third day at 5pm => 1/1 17:00, 4/1 17:00
        monday se friday roz 9 baje; weekdays 9am; mon to fri at 9; every weekday 9 => 1/1 09:00, 4/1 09:00
        har weekend 11 baje; on weekends at 11am => 2/1 11:00, 3/1 11:00
        on mondays at 9am; once a week on monday at 9am; weekly monday 9am => 4/1 09:00, 11/1 09:00
        हर सोमवार सुबह साढ़े सात बजे => 4/1 07:30, 11/1 07:30
        har somvar raat 1 baje => 5/1 01:00, 12/1 01:00
        har mangal 7 bje shaam => 5/1 19:00, 12/1 19:00
        on tuesdays and thursdays at 7pm => 5/1 19:00, 7/1 19:00
        every mon, wed and fri at 7am => 1/1 07:00, 4/1 07:00
        every other friday 5pm; alternate fridays 5pm => 1/1 17:00, 15/1 17:00
        on the 1st of every month at 9am => 1/1 09:00, 1/2 09:00
        har mahine ki 5 ko 10 baje; har 5 ko subah 10 baje; hr mhine 5 tarik ko 10am => 5/1 10:00, 5/2 10:00
        हर महीने की 5 तारीख को सुबह 10 बजे; har mahine 5 subah 10; monthly on 5th at 10 => 5/1 10:00, 5/2 10:00
        har mahine 31 tareekh ko 9am; last day of every month 9am => 31/1 09:00, 28/2 09:00
        har saal 15 aug 9am; every 15 aug 9am => 15/8 09:00, 15/8/2028 09:00
        # Doubts
        thodi der baad; baad me; is hafte; later => no time
        kal; parso shaam; roz subah; har somvar; in 2 days; har mahine ki 5 ko; on 15.08 => no hour
        weekend pe 11 baje; agle hafte 5 baje; in june at 5pm => no day
        at 5pm on diwali; at 5pm on graduation; shaadi ke din subah 8 baje => which day
        roz subah shaam 8 baje; every morning and evening at 7; 5 ya 6 baje; at 5 and 7 => several
        subah 6 baje aur shaam 6 baje; kal 5 baje 4 baje => several
        aaj subah 9 baje; 2025-01-01 4pm; yesterday 5pm => past
        31 feb 5pm; 25 baje; 5:75 pm; 13/13/2027 5pm => impossible
        in 99999999 years => too far
        har 5 min => too often
        kal 5 baje 20; 15 shaam 6 baje; kal 15 ko 6 baje; kal 20 tarik ko 5 baje; 8 / 1 ko 5 baje => unclear
        2,3 ghante baad; 2-3 ghante baad; do teen din baad; 2 ya 3 din baad; 10 11 baje => unclear
        ek sau bees minute baad; in 1,020 minutes; kal 2 ghante baad; 10 min baad 5 baje => unclear
        agle ke agle mahine 5 ko 9 baje; a month from tomorrow at 5pm; monday after next at 9am => unclear
        sunday 12 17:00; monday 5 march 5pm; first monday 9am; 5 march next year 9am => unclear
        tomorrow at 5 past; 5.10 ko; at 5 may 18; 15 se 20 march; from 11 to 1 pm; kal 5 baje blah => unclear
        5pm EST; tomorrow at 5pm london time; 2027-01-12T17:30Z => unclear
        twice a day at 9am; roz 9 baje sunday chhodkar; roz 9 baje 15 march tak => unclear
        daily 9am for 5 days; every hour from 9 to 5; kal ek ghanta aage; is hafte roz 9 baje => unclear
    """,
    time_at(datetime(2026, 3, 2, 0, 20, tzinfo=INDIA)): """
        aaj raat 1 baje => 2/3 01:00
        kal subah 7 baje => which day
    """,
    # The night before daylight saving starts, and the night before it ends.
    time_at(datetime(2026, 3, 7, 1, tzinfo=NEW_YORK)): """
        roz subah 9 baje => 7/3 09:00, 8/3 09:00
        daily 2:30am => 7/3 02:30, 8/3 03:30
        in 48 hours => 9/3 02:00
        tomorrow 2:30am => impossible
    """,
    time_at(datetime(2026, 10, 31, 1, tzinfo=NEW_YORK)): "daily 1:30am => 31/10 01:30, 1/11 01:30",
    shift: """
        ek ghanta aage; push by an hour; push back by an hour; an hour later; ek ghanta badha => +60 min
        5 min aur badha; by 5 minutes => +5 min
        aadha ghanta pehle; 30 minutes earlier; 30 min jaldi; prepone by 30 min => -30 min
        ek din pehle => -1440 min
    """,
    answer: """
        6; 6 baje theek rahega; haan 6 baje kar do; make it 6pm; शाम ६ बजे; nahi 6 baje => 4/3 18:00
        8 30 krde => 4/3 20:30
        5 ya 6 baje => several
        Ravi ka number 9876543210; 999999*2; 2+2; 50%; ₹5; top 5; ek min; 620; 620 kar do => none
        kal match hai; kal call karna; rehne do; do it; sun => none
    """,
    day: """
        kal kya date hai => 2026-03-05
        kal kya date thi => 2026-03-03
        what is the date day after tomorrow; agle friday ko kya date hai => 2026-03-06
        15 aug ko kaunsa din hai; ek baat bata do 15 aug ko kya din hai; august fifteenth => 2026-08-15
        what day was 15 aug 1947 => 1947-08-15
        26-01-1950 ko kya din tha => 1950-01-26
        1999-07-21 => 1999-07-21
        10 din pehle kya date thi => 2026-02-22
        25 dec me kitne din bache => 2026-12-25
        kitne baje hain; bhai sun time kya hai; may i know the date => none
        31 feb ko kya din hai; diwali kis din hai; first monday of may => unknown
    """,
    period: """
        आज किसने => aaj
        yesterday's score => kal
        prso kya hua => parso
        kl raat ko => kal raat
        is hfte => pichhle 7 din
        पिछले हफ्ते => pichhle hafte se ab tak
        is mahine => March 2026
        last month => February 2026
        pichle saal => 2025
        weekend pe => 28 Feb 2026 se 1 Mar 2026
        pichle das din me => pichhle 10 din
        stats 30d => pichhle 30 din
        dedh ghante me => pichhle 2 ghante
        3 din pehle; pehli tareekh ko; first march => 1 Mar 2026
        somvar ko => 2 Mar 2026
        monday se => 2 Mar 2026 se ab tak
        in may => May 2025
        15 aug ko => 15 Aug 2025
        29 feb => 29 Feb 2024
        5/1/25 ko => 5 Jan 2025
        20 tareekh ko => 20 Feb 2026
        2024 me => 2024
        aaj tak => shuru se ab tak
        may i see; mar gaya; score 2 h; kis din; tomorrow; 2 din baad => none
    """,
}
ROWS = [
    pytest.param(reader, phrase, line.partition(" => ")[2], id=phrase)
    for reader, lines in TABLE.items()
    for line in map(str.strip, lines.splitlines())
    if line and not line.startswith("#")
    for phrase in line.partition(" => ")[0].split("; ")
]


@pytest.mark.parametrize(("reader", "phrase", "expected"), ROWS)
def test_a_phrase_is_read(reader, phrase, expected):
    assert reader(phrase) == expected


PIECES = """kal aaj raat subah har roz somvar sat next 0 1 12 31 99 2026 999999999 6:30 1.5 0/0 5-6 15.08
31/12/9999 baje pm am min ghante din mahine saal baad pehle aage in at on sawa paune dedh do half a and feb
tareekh th ko ki chai ² ٣ to tak se since last may end between quarter past sau third 's"""


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=7).map(" ".join))
def test_any_words_give_a_sound_answer_or_a_question(text):
    now = WEDNESDAY_NOON
    for when in filter(None, (read_when(text, now), read_answer(text, now))):
        with suppress(Unsure):
            found = plan(when, now)
            assert found.schedule.after(now) == found.due > now.timestamp()
            assert describe(found.schedule, found.due, now)
    if (said := find_period(text)) and (stretch := parse(said.name, now)):
        assert stretch.since < stretch.until

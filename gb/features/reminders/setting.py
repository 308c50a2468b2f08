"""Sets a reminder, or changes one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from gb.core.context import ChatContext, RequestContext
from gb.core.requests import STALE_BUTTON, Done, Missing, Refusal, Stored
from gb.features.reminders.queries import Reminder, Reminders
from gb.features.reminders.requests import (
    SOURCE,
    CancelReminder,
    OfferToCancel,
    Remind,
    SetHour,
    SwitchHalfOfDay,
)
from gb.features.reminders.wording import MAX_TEXT, subject, whom
from gb.messages import Bold
from gb.values.people import People
from gb.values.times.phrasing import clock, describe
from gb.values.times.reading import read_answer
from gb.values.times.schedule import DAY_MINUTES, Schedule
from gb.values.times.when import MAX_YEARS, MIN_REPEAT_MINUTES, Doubt, Plan, Unsure, When, plan

MAX_PER_MEMBER, MAX_PER_CHAT, MAX_PEOPLE = 25, 200, 20
_QUESTIONS = {
    Doubt.NO_TIME: "Kab yaad dilaun?",
    Doubt.NO_HOUR: "Kitne baje?",
    Doubt.NO_DAY: "Kis din? Din ya tareekh bata do.",
    Doubt.WHICH_DAY: "Yaad kis din dilaun? Din ya tareekh bata do.",
    Doubt.SEVERAL: "Ek reminder mein ek hi time aata hai, doosra alag se bol dena. Yeh wala kitne baje?",
    Doubt.PAST: "Woh time toh nikal gaya, aur time machine mere paas hai nahi. Kab yaad dilaun?",
    Doubt.IMPOSSIBLE: "Aisa time toh mere calendar mein hai hi nahi. Kab yaad dilaun?",
    Doubt.UNCLEAR: "Time pakka samajh nahi aaya. Ek time bolo, jaise: kal shaam 6 baje, ya roz 9am.",
    Doubt.TOO_FAR: f"Itna aage? Main {MAX_YEARS} saal tak ka hi yaad rakhta hoon. Kab yaad dilaun?",
    Doubt.TOO_OFTEN: f"Group mujhe mute kar dega. Kam se kam {MIN_REPEAT_MINUTES} minute ka gap do. Kab?",
}
_ANY_TIME = ("10 min baad", "1 ghante baad", "aaj raat 9 baje", "kal subah 9 baje")
_ANY_HOUR = ("subah 9 baje", "dopahar 1 baje", "shaam 6 baje", "raat 9 baje")
_CHOICES = {
    Doubt.NO_HOUR: _ANY_HOUR,
    Doubt.SEVERAL: _ANY_HOUR,
    Doubt.NO_DAY: ("Monday", "Friday", "Sunday", "1 tareekh", "15 tareekh"),
    Doubt.WHICH_DAY: ("aaj", "kal"),
}
#: For each part of the day, the hour that GB takes if none is given, and the others that it offers.
_HOURS = {
    "": (9, 13, 18, 21),
    "morning": (9, 6, 7, 8),
    "afternoon": (13, 12, 14, 15),
    "evening": (18, 17, 19, 20),
    "night": (21, 20, 22, 23),
}


def changeable(ctx: RequestContext, key: int) -> Reminder:
    """Return the reminder, if this member may change it: its setter, its people and admins may."""
    if not (reminder := Reminders(ctx.chat).get(key)):
        raise Refusal("Woh reminder ab hai hi nahi.")
    if not reminder.involves(ctx.member.key):
        ctx.require_admin()
    return reminder


def require_room(ctx: RequestContext) -> None:
    existing = Reminders(ctx.chat).all()
    if sum(reminder.member == ctx.member.key for reminder in existing) >= MAX_PER_MEMBER:
        raise Refusal(f"Tumhare {MAX_PER_MEMBER} reminders pehle se hain. /reminders se kuch hatao.")
    if len(existing) >= MAX_PER_CHAT:
        raise Refusal(f"Is chat mein {MAX_PER_CHAT} reminders ho gaye. /reminders se kuch hatao.")


def _targets(ctx: RequestContext, who: People) -> tuple[list[int], str]:
    """The keys of the members to remind, and a line about anyone who is left out."""
    who = replace(who, everyone=who.everyone or (bool(who) and not who.named))
    people = ctx.members(who) if who else [ctx.member]
    quiet = [member for member in people if member.quiet and member.key != ctx.member.key]
    keys, remark = [member.key for member in people if member not in quiet], ""
    if names := ", ".join(member.name for member in quiet if member.key in who.named):
        remark = f"\n{names} ne /chup kiya hai, toh main unhe tang nahi karunga."
    if not keys:
        raise Refusal(remark.strip() or "Phir toh koi bacha hi nahi. Kisko yaad dilaun?")
    if len(keys) > MAX_PEOPLE:
        if not who.everyone:
            raise Refusal(f"Ek reminder {MAX_PEOPLE} logon tak hi jaata hai.")
        remark += f"\nSirf un {MAX_PEOPLE} ko, jo sabse haal mein bole."
    return keys[:MAX_PEOPLE], remark


def _can_be_set(when: When, said: datetime) -> bool:
    try:
        plan(when, said)
    except Unsure as unsure:
        return unsure.doubt is Doubt.NO_HOUR and when.day != said.toordinal()
    return True


def _question(request: Remind, when: When, doubt: Doubt, said: datetime) -> Missing:
    # What was wrong must not leak into the answer, and an hour given in answer is the reminder's own.
    is_days_before = when.lead % DAY_MINUTES == 0
    lead = when.lead if doubt is Doubt.WHICH_DAY or is_days_before else 0
    when = replace(when, doubt="", lead=lead) if doubt in _CHOICES else When()
    answers = {choice: read_answer(choice, said) or When() for choice in _CHOICES.get(doubt, _ANY_TIME)}
    choices = [choice for choice, answer in answers.items() if _can_be_set(when.answered(answer), said)]
    return Missing("when", _QUESTIONS[doubt], choices, keep=replace(request, when=when))


def _planned(request: Remind, said: datetime) -> tuple[Plan, Sequence[int]]:
    """The schedule, and if GB chose its hour, the other hours to offer."""
    when = request.when or When()
    if request.wakes and when.clock and (when.dated or when.unit) and not (when.part or when.half):
        when = replace(when, part="morning")
    try:
        return plan(when, said), ()
    except Unsure as unsure:
        usual, *others = _HOURS[when.part]
        at_usual_hour = replace(when, clock=60 * usual, half="24")
        chooses = unsure.doubt is Doubt.NO_HOUR and not (request.key or request.wakes or when.lead)
        # An hour among the words may be the one that was meant.
        has_hour = any(word.isdecimal() and int(word[:3]) <= 12 for word in request.text.split())
        if chooses and not has_hour and _can_be_set(at_usual_hour, said):
            return plan(at_usual_hour, said), others
        raise _question(request, when, unsure.doubt, said) from None


def remind(ctx: RequestContext, request: Remind) -> Done:
    if len(request.text) > MAX_TEXT:
        raise Refusal(f"Reminder {MAX_TEXT} akshar tak hi rakho.")
    store, said = Reminders(ctx.chat), ctx.chat.local(ctx.sent_at)
    if request.key:
        return _change(ctx, request, changeable(ctx, request.key))
    require_room(ctx)
    keys, remark = _targets(ctx, request.who)
    quoted = None if request.text else ctx.quoted_row()
    if not (request.when or request.text or request.wakes or request.who or quoted):
        raise Missing("text", "Kya yaad dilaun, aur kab?")
    found, other_hours = _planned(request, said)
    source = quoted.key if quoted and not quoted.blanked and quoted.kind != "bot" else None
    new = Reminder(
        0, ctx.member.key, keys, found.due, found.schedule, ctx.topic, request.text, ctx.logged, source
    )
    return confirm(ctx, store.add(new), found, remark=remark, other_hours=other_hours)


def _change(ctx: RequestContext, request: Remind, old: Reminder) -> Done:
    before = as_request(ctx, old)
    same_time = request.when == before.when
    found = Plan(old.schedule, old.due) if same_time else _planned(request, ctx.chat.local(ctx.sent_at))[0]
    keys, remark = (old.targets, "") if request.who == before.who else _targets(ctx, request.who)
    source = None if request.text else old.source
    new = old._replace(targets=keys, due=found.due, schedule=found.schedule, text=request.text, source=source)
    Reminders(ctx.chat).remove(old.key)
    Reminders(ctx.chat).add(new)
    return confirm(ctx, old.key, found, remark=remark, opening="✏️ Badal diya: ")


def _other_half(schedule: Schedule) -> Schedule:
    return schedule._replace(minute=(schedule.minute + DAY_MINUTES // 2) % DAY_MINUTES)


def confirm(
    ctx: RequestContext,
    key: int,
    found: Plan,
    *,
    remark: str = "",
    opening: str = "",
    other_hours: Sequence[int] = (),
) -> Done:
    now, reminder = ctx.chat.local(ctx.now), Reminders(ctx.chat).get(key)
    assert reminder
    changes = [SetHour(key, hour).button(clock(now.replace(hour=hour, minute=0))) for hour in other_hours]
    if found.guessed and (other := _other_half(found.schedule).after(now)):
        changes.append(SwitchHalfOfDay(key).button(f"Nahi, {clock(ctx.chat.local(other))}"))
    replies = ctx.rewrite(
        opening or ctx.one_of("Pakka! ", "Done! ", "Ho jaayega! "),
        Bold(describe(found.schedule, found.due, now)),
        f" {whom(ctx, reminder)} ko" * (reminder.targets != [ctx.member.key]),
        " yaad dila dunga",
        *(subject(ctx, reminder, 200) or ["."]),
        remark,
        "\nTime maine chuna hai. Aur koi chahiye toh dabao, ya bol do." * bool(other_hours),
        buttons=[[*changes, CancelReminder(key).button("❌ Cancel")]],
        source=SOURCE,
    )
    return Done(replies, CancelReminder(key), key, reminder.targets)


def _move(ctx: RequestContext, reminder: Reminder, schedule: Schedule, *, guessed: bool) -> Done:
    if not (due := schedule.after(ctx.chat.local(ctx.now))):
        raise Refusal("Woh time toh nikal gaya.")
    Reminders(ctx.chat).move(reminder.key, due, schedule)
    return confirm(ctx, reminder.key, Plan(schedule, due, guessed))


def switch_half(ctx: RequestContext, request: SwitchHalfOfDay) -> Done:
    reminder = changeable(ctx, request.key)
    return _move(ctx, reminder, _other_half(reminder.schedule), guessed=True)


def set_hour(ctx: RequestContext, request: SetHour) -> Done:
    reminder = changeable(ctx, request.key)
    if not 0 <= request.hour < 24:
        raise Refusal(STALE_BUTTON)
    return _move(ctx, reminder, reminder.schedule._replace(minute=60 * request.hour), guessed=False)


def as_request(ctx: ChatContext, reminder: Reminder) -> Remind:
    """The request that would set this reminder as it stands."""
    when = When.of_schedule(reminder.schedule, ctx.chat.local(reminder.due))
    return Remind(
        when, People(tuple(reminder.targets)), "" if reminder.source else reminder.text, key=reminder.key
    )


def stored(ctx: ChatContext) -> Iterator[Stored]:
    for reminder in sorted(Reminders(ctx.chat).all(), reverse=True):
        words = reminder.text or "uthne alarm wake"
        people = {reminder.member, *reminder.targets}
        yield Stored(as_request(ctx, reminder), OfferToCancel(reminder.key), words, people)

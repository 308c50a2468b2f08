"""Sets reminders, and asks for what is missing."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any

from gb.features.common.context import ButtonContext, MemberContext, MessageContext, Refusal
from gb.features.common.formatting import in_rows
from gb.features.common.heard import Heard
from gb.features.common.names import Name, find_names
from gb.features.reminders import listing, targets
from gb.features.reminders.listing import TALK
from gb.messages import Bold, Button, Part, Reply
from gb.store.members import Members
from gb.store.reminders import Reminders
from gb.store.talk import Talk
from gb.talk.reminders.phrasing import clock, describe
from gb.talk.reminders.request import ReminderRequest, read, read_answer, withdraws
from gb.talk.reminders.schedule import DAY_MINUTES, Schedule
from gb.talk.reminders.when import MAX_YEARS, MIN_REPEAT_MINUTES, Doubt, Plan, Unsure, When, plan

MAX_PER_MEMBER, MAX_PER_CHAT = 25, 200
MAX_TEXT = 500
#: Enough of a long text to refuse it.
MAX_READ = 2 * MAX_TEXT
_SURE = 0.9
QUESTION_SECONDS = 10 * 60
_STATE = "reminder draft"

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
# GB hears only what is addressed to it.
_HOW_TO_ANSWER = "\n(Is message pe reply karo.)"
#: Telegram gives a button's data 64 bytes.
_CHOICE_BYTES = 32
_ANY_TIME = ("10 min baad", "1 ghante baad", "aaj raat 9 baje", "kal subah 9 baje")
_ANY_DAY = ("Monday", "Friday", "Sunday", "1 tareekh", "15 tareekh")
_HOURS = {
    "": ("subah 9 baje", "dopahar 1 baje", "shaam 6 baje", "raat 9 baje"),
    "morning": ("subah 6 baje", "subah 7 baje", "subah 8 baje", "subah 9 baje"),
    "afternoon": ("dopahar 12 baje", "dopahar 1 baje", "dopahar 2 baje", "dopahar 3 baje"),
    "evening": ("shaam 5 baje", "shaam 6 baje", "shaam 7 baje", "shaam 8 baje"),
    "night": ("raat 8 baje", "raat 9 baje", "raat 10 baje", "raat 11 baje"),
}


@dataclass(frozen=True, slots=True)
class Draft:
    """A reminder whose time may not be settled. `request`, `source` and `latest` are keys in the log."""

    when: When
    #: The message that GB is answering.
    latest: int
    request: int
    text: str = ""
    targets: Sequence[int] = ()
    source: int | None = None
    topic: int | None = None
    #: The key of the reminder that gets this time, if it is no new one.
    changes: int | None = None
    #: Said after the confirmation.
    remark: str = ""


def _pending(ctx: MemberContext) -> Draft | None:
    state = Talk(ctx.chat).state(ctx.member.key, _STATE, ctx.now - QUESTION_SECONDS)
    return Draft(When(**state.pop("when")), **state) if state else None


def _hold(ctx: MemberContext, draft: Draft | None) -> None:
    Talk(ctx.chat).keep(ctx.member.key, _STATE, asdict(draft) if draft else {}, ctx.now)


def answered(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """The time that GB asked for, or `rehne do`."""
    if not (draft := _pending(ctx)):
        return None
    text, said = heard.text[:MAX_READ], ctx.chat.local(ctx.message.time)
    if withdraws(text) or text.lower().strip(" .!") in ("nahi", "nhi", "no", "नहीं"):
        _hold(ctx, None)
        return ctx.say("Theek, nahi badla." if draft.changes else "Theek, reminder nahi lagaya.", source=TALK)
    if answer := read_answer(text, said):
        return settle(ctx, replace(draft, when=draft.when.answered(answer), latest=ctx.logged), said)
    return None


def asked(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    request = _read(ctx, heard.text, heard.names)
    # "Bata dena" with no time at all is some other request.
    return (
        _begin(ctx, request, heard.names)
        if request.plain or request.when or heard.guess.probability > _SURE
        else None
    )


def remind(ctx: MessageContext) -> list[Reply]:
    if not (ctx.args or ctx.message.reply_to):
        raise Refusal("Aise: /remind kal shaam 6 baje chai. Kisi message pe reply karke bhi chalega.")
    names = find_names(ctx, ctx.args)
    return _begin(ctx, _read(ctx, ctx.args, names, told=True), names)


def _read(ctx: MessageContext, text: str, names: Sequence[Name], *, told: bool = False) -> ReminderRequest:
    said = ctx.chat.local(ctx.message.time)
    return read(text[:MAX_READ], said, lambda name: bool(targets.members_called(names, name)), told=told)


def require_room(ctx: MemberContext) -> None:
    existing = Reminders(ctx.chat).all()
    if sum(reminder.member == ctx.member.key for reminder in existing) >= MAX_PER_MEMBER:
        raise Refusal(f"Tumhare {MAX_PER_MEMBER} reminders pehle se hain. /reminders se kuch hatao.")
    if len(existing) >= MAX_PER_CHAT:
        raise Refusal(f"Is chat mein {MAX_PER_CHAT} reminders ho gaye. /reminders se kuch hatao.")


def _begin(ctx: MessageContext, request: ReminderRequest, names: Sequence[Name]) -> list[Reply]:
    if len(request.subject) > MAX_TEXT:
        raise Refusal(f"Reminder {MAX_TEXT} akshar tak hi rakho.")
    require_room(ctx)
    quoted = None if request.subject else ctx.quoted_row()
    source = quoted.key if quoted and not quoted.blanked else None
    keys, remark = targets.choose(ctx, request.people, names)
    draft = Draft(
        request.when, ctx.logged, ctx.logged, request.subject, keys, source, ctx.topic, remark=remark
    )
    return settle(ctx, draft, ctx.chat.local(ctx.message.time))


def settle(ctx: MemberContext, draft: Draft, said: datetime) -> list[Reply]:
    """Set or move the reminder, or ask for its time."""
    try:
        found = plan(draft.when, said)
    except Unsure as unsure:
        return _ask(ctx, draft, unsure.doubt, said)
    store = Reminders(ctx.chat)
    if key := draft.changes:
        if not store.get(key):
            raise Refusal(listing.GONE)
        store.move(key, found.due, found.schedule)
    else:
        key = _add(ctx, draft, found)
    _hold(ctx, None)
    if store.has_message(draft.latest):
        store.link(draft.latest, key)
    return confirm(ctx, key, found, draft.remark)


def _add(ctx: MemberContext, draft: Draft, found: Plan) -> int:
    require_room(ctx)
    store, people = Reminders(ctx.chat), [key for key in draft.targets if Members(ctx.chat).by_key(key)]
    if not people or not all(store.has_message(key) for key in (draft.request, draft.source) if key):
        raise Refusal("Woh baat ab mere paas nahi hai. Reminder phir se bolo.")
    return store.add(
        ctx.member.key,
        found.due,
        found.schedule,
        targets=people,
        text=draft.text,
        request=draft.request,
        source=draft.source,
        topic=draft.topic,
    )


def _respond(ctx: MemberContext, *parts: Part, **options: Any) -> list[Reply]:
    say = ctx.rewrite if isinstance(ctx, ButtonContext) else ctx.say
    return say(*parts, source=TALK, **options)


def _other_half(schedule: Schedule) -> Schedule:
    return schedule._replace(minute=(schedule.minute + DAY_MINUTES // 2) % DAY_MINUTES)


def confirm(ctx: MemberContext, key: int, found: Plan, remark: str = "") -> list[Reply]:
    now, reminder = ctx.chat.local(ctx.now), Reminders(ctx.chat).get(key)
    assert reminder
    buttons = [Button("❌ Cancel", f"remind:del:{key}")]
    if found.guessed and (other := _other_half(found.schedule).after(now)):
        buttons.insert(0, Button(f"Nahi, {clock(ctx.chat.local(other))}", f"remind:flip:{key}"))
    for_other = reminder.targets != [ctx.member.key]
    whom = f" {listing.whom(Members(ctx.chat).labels(), reminder)} ko" if for_other else ""
    return _respond(
        ctx,
        ctx.one_of("Pakka! ", "Done! ", "Ho jaayega! "),
        Bold(describe(found.schedule, found.due, now)),
        f"{whom} yaad dila dunga",
        *(listing.subject(ctx, reminder, 200) or ["."]),
        remark,
        buttons=[buttons],
    )


def _days_offered(mentioned: str, said: datetime) -> tuple[str, ...]:
    near = ("aaj", "kal")
    known = read_answer(mentioned, said) in [read_answer(day, said) for day in near]
    return near if known else (*near, mentioned)


def _ask(ctx: MemberContext, draft: Draft, doubt: Doubt, said: datetime) -> list[Reply]:
    if doubt not in (Doubt.NO_TIME, Doubt.NO_HOUR, Doubt.NO_DAY, Doubt.WHICH_DAY, Doubt.SEVERAL):
        # What was wrong must not leak into the answer.
        draft = replace(draft, when=When())
    # An hour given in answer is that of the reminder itself, with nothing to take off.
    lead = draft.when.lead if doubt is Doubt.WHICH_DAY and draft.when.clock is not None else 0
    draft = replace(draft, when=replace(draft.when, lead=lead, doubt=""))
    _hold(ctx, draft)

    def helps(choice: str) -> bool:
        if len(choice.encode()) > _CHOICE_BYTES or ":" in choice or not (answer := read_answer(choice, said)):
            return False
        try:
            plan(draft.when.answered(answer), said)
        except Unsure as unsure:
            return unsure.doubt is Doubt.NO_HOUR
        return True

    choices = {
        Doubt.NO_HOUR: _HOURS[draft.when.part],
        Doubt.SEVERAL: _HOURS[""],
        Doubt.NO_DAY: _ANY_DAY,
        Doubt.WHICH_DAY: _days_offered(draft.when.mentioned, said),
    }.get(doubt, _ANY_TIME)
    buttons = [Button(choice, f"remind:at:{draft.request}:{choice}") for choice in choices if helps(choice)]
    return _respond(ctx, _QUESTIONS[doubt], _HOW_TO_ANSWER, buttons=in_rows(buttons, 2))


def chosen(ctx: ButtonContext) -> list[Reply]:
    draft, now = _pending(ctx), ctx.chat.local(ctx.now)
    if not draft or draft.request != ctx.number(1) or not (answer := read_answer(ctx.arg(2), now)):
        raise Refusal("Yeh sawaal tumhare liye nahi tha, ya purana ho gaya.")
    return settle(ctx, replace(draft, when=draft.when.answered(answer)), now)


def flip(ctx: ButtonContext) -> list[Reply]:
    reminder = listing.owned(ctx)
    schedule = _other_half(Schedule(*reminder.schedule))
    if not (due := schedule.after(ctx.chat.local(ctx.now))):
        raise Refusal("Woh time toh nikal gaya.")
    Reminders(ctx.chat).move(reminder.key, due, schedule)
    return confirm(ctx, reminder.key, Plan(schedule, due, guessed=True))

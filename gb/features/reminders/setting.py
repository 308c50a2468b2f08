"""Sets reminders, asks for what is missing, and fires them."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any

from gb.features.common.context import (
    STALE_BUTTON,
    ButtonContext,
    ChatContext,
    MemberContext,
    MessageContext,
    Refusal,
)
from gb.features.common.declaration import Command, Feature, Intent
from gb.features.common.formatting import in_rows, shorten
from gb.features.common.heard import Heard
from gb.features.reminders import listing
from gb.features.reminders.listing import TALK
from gb.messages import Bold, Button, Part, Reply
from gb.store.members import Member, Members
from gb.store.reminders import Reminders
from gb.store.talk import Talk
from gb.talk.reminders.intent import Intent as Wish
from gb.talk.reminders.phrasing import clock, day_and_clock, describe
from gb.talk.reminders.request import ReminderRequest, read, read_answer
from gb.talk.reminders.schedule import DAY_MINUTES, Schedule
from gb.talk.reminders.when import MAX_YEARS, MIN_REPEAT_MINUTES, Doubt, Plan, Unsure, When, plan

MAX_PER_MEMBER, MAX_PER_CHAT = 25, 200
MAX_TEXT = 500
QUESTION_SECONDS = 10 * 60
_LATE_SECONDS = 120
#: The rest wait for the next tick.
_FIRED_AT_ONCE = 20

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
class _Draft:
    """A reminder whose time may not be settled. `request` and `source` are keys in the log."""

    when: When
    text: str
    target: int
    request: int
    source: int | None
    topic: int | None


def _pending(ctx: MemberContext) -> _Draft | None:
    state = Talk(ctx.chat).state(ctx.member.key, TALK, ctx.now - QUESTION_SECONDS)
    return _Draft(When(**state.pop("when")), **state) if state else None


def _hold(ctx: MemberContext, draft: _Draft | None) -> None:
    Talk(ctx.chat).keep(ctx.member.key, TALK, asdict(draft) if draft else {}, ctx.now)


def _read(ctx: MessageContext, text: str, *, told: bool = False) -> ReminderRequest | None:
    def is_member(name: str) -> bool:
        return any(not member.is_gb for member in ctx.named(name))

    return read(text, ctx.chat.local(ctx.message.time), is_member, told=told)


def answered(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """The time that GB asked for, or `rehne do`."""
    if not (draft := _pending(ctx)):
        return None
    text, said = heard.text[: 2 * MAX_TEXT], ctx.chat.local(ctx.message.time)
    request = _read(ctx, text)
    if request and request.intent is Wish.DROP:
        return _withdraw(ctx)
    stands_alone = request and (request.subject or request.person or request.intent is not Wish.CREATE)
    if not stands_alone and (answer := read_answer(text, said)):
        return _settle(ctx, replace(draft, when=draft.when.answered(answer)), said)
    return None


def asked(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    # Enough of a long text to know that it is a request, and to refuse it.
    request = _read(ctx, heard.text[: 2 * MAX_TEXT])
    if not request:
        return None
    return _begin(ctx, request) if request.intent is Wish.CREATE else listing.answer(ctx, request)


def remind(ctx: MessageContext) -> list[Reply]:
    request = _read(ctx, ctx.args[: 2 * MAX_TEXT], told=True)
    if not request or not (ctx.args or ctx.message.reply_to):
        raise Refusal("Aise: /remind kal shaam 6 baje chai. Kisi message pe reply karke bhi chalega.")
    return _begin(ctx, request)


def _withdraw(ctx: MessageContext) -> list[Reply]:
    _hold(ctx, None)
    return ctx.say("Theek, reminder nahi lagaya.", source=TALK)


def _target(ctx: MessageContext, name: str) -> Member:
    people = [member for member in ctx.named(name) if not member.is_gb] if name else [ctx.member]
    if not people:
        raise Refusal(
            f"{shorten(name, 40)} kaun? Is chat mein yeh naam nahi dekha. "
            "@username ke saath phir bolo, ya apne liye ho toh 'mujhe' likho."
        )
    if len(people) > 1:
        raise Refusal("Is naam ke ek se zyada log hain. Poora naam ya @username likho.")
    if people[0].quiet and people[0].key != ctx.member.key:
        raise Refusal(f"{people[0].name} ne /chup kiya hai, toh main unhe tang nahi karunga.")
    return people[0]


def _require_room(ctx: MemberContext) -> None:
    existing = Reminders(ctx.chat).all()
    if sum(reminder.member == ctx.member.key for reminder in existing) >= MAX_PER_MEMBER:
        raise Refusal(f"Tumhare {MAX_PER_MEMBER} reminders pehle se hain. /reminders se kuch hatao.")
    if len(existing) >= MAX_PER_CHAT:
        raise Refusal(f"Is chat mein {MAX_PER_CHAT} reminders ho gaye. /reminders se kuch hatao.")


def _begin(ctx: MessageContext, request: ReminderRequest) -> list[Reply]:
    if len(request.subject) > MAX_TEXT:
        raise Refusal(f"Reminder {MAX_TEXT} akshar tak hi rakho.")
    if request.several:
        raise Refusal("Kisko yaad dilaun? Ek reminder ek hi ke liye hota hai, toh sabke liye alag alag bolo.")
    _require_room(ctx)
    quoted = None if request.subject else ctx.quoted_row()
    source = quoted.key if quoted and not quoted.blanked else None
    target = _target(ctx, request.person)
    draft = _Draft(request.when, request.subject, target.key, ctx.logged, source, ctx.topic)
    return _settle(ctx, draft, ctx.chat.local(ctx.message.time))


def _settle(ctx: MemberContext, draft: _Draft, said: datetime) -> list[Reply]:
    """Set the reminder, or ask for its time."""
    _require_room(ctx)
    try:
        found = plan(draft.when, said)
    except Unsure as unsure:
        return _ask(ctx, draft, unsure.doubt, said)
    store, target = Reminders(ctx.chat), Members(ctx.chat).by_key(draft.target)
    if not target or not all(store.has_message(key) for key in (draft.request, draft.source) if key):
        raise Refusal("Woh baat ab mere paas nahi hai. Reminder phir se bolo.")
    _hold(ctx, None)
    key = store.add(
        ctx.member.key,
        found.due,
        found.schedule,
        target=target.key,
        text=draft.text,
        request=draft.request,
        source=draft.source,
        topic=draft.topic,
    )
    return _confirm(ctx, key, found)


def _respond(ctx: MemberContext, *parts: Part, **options: Any) -> list[Reply]:
    say = ctx.rewrite if isinstance(ctx, ButtonContext) else ctx.say
    return say(*parts, source=TALK, **options)


def _other_half(schedule: Schedule) -> Schedule:
    return schedule._replace(minute=(schedule.minute + DAY_MINUTES // 2) % DAY_MINUTES)


def _confirm(ctx: MemberContext, key: int, found: Plan) -> list[Reply]:
    now, reminder = ctx.chat.local(ctx.now), Reminders(ctx.chat).get(key)
    assert reminder
    buttons = [Button("❌ Cancel", f"remind:del:{key}")]
    if found.guessed and (other := _other_half(found.schedule).after(now)):
        buttons.insert(0, Button(f"Nahi, {clock(ctx.chat.local(other))}", f"remind:flip:{key}"))
    for_other = reminder.target != ctx.member.key
    whom = f" {Members(ctx.chat).labels()[reminder.target]} ko" if for_other else ""
    return _respond(
        ctx,
        ctx.one_of("Pakka! ", "Done! ", "Ho jaayega! "),
        Bold(describe(found.schedule, found.due, now)),
        f"{whom} yaad dila dunga",
        *(listing.subject(ctx, reminder, 200) or ["."]),
        buttons=[buttons],
    )


def _days_offered(mentioned: str, said: datetime) -> tuple[str, ...]:
    near = ("aaj", "kal")
    known = read_answer(mentioned, said) in [read_answer(day, said) for day in near]
    return near if known else (*near, mentioned)


def _ask(ctx: MemberContext, draft: _Draft, doubt: Doubt, said: datetime) -> list[Reply]:
    if doubt not in (Doubt.NO_TIME, Doubt.NO_HOUR, Doubt.NO_DAY, Doubt.WHICH_DAY, Doubt.SEVERAL):
        # What was wrong must not leak into the answer.
        draft = replace(draft, when=When())
    # The answer is the time of the reminder itself, with nothing to take off.
    draft = replace(draft, when=replace(draft.when, lead=0, doubt=""))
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


def _chosen(ctx: ButtonContext) -> list[Reply]:
    draft, now = _pending(ctx), ctx.chat.local(ctx.now)
    if not draft or draft.request != ctx.number(1) or not (answer := read_answer(ctx.arg(2), now)):
        raise Refusal("Yeh sawaal tumhare liye nahi tha, ya purana ho gaya.")
    return _settle(ctx, replace(draft, when=draft.when.answered(answer)), now)


def _flip(ctx: ButtonContext) -> list[Reply]:
    reminder = listing.owned(ctx)
    schedule = _other_half(Schedule(*reminder.schedule))
    if not (due := schedule.after(ctx.chat.local(ctx.now))):
        raise Refusal("Woh time toh nikal gaya.")
    Reminders(ctx.chat).move(reminder.key, due, schedule)
    return _confirm(ctx, reminder.key, Plan(schedule, due, guessed=True))


_PRESSES: dict[str, Callable[[ButtonContext], list[Reply]]] = {
    "at": _chosen,
    "flip": _flip,
    "del": listing.cancel,
    "all": listing.cancel_all,
    "keep": listing.keep,
}


def pressed(ctx: ButtonContext) -> list[Reply]:
    if ctx.arg(0) not in _PRESSES:
        raise Refusal(STALE_BUTTON)
    return _PRESSES[ctx.arg(0)](ctx)


def fire(ctx: ChatContext) -> list[Reply]:
    """The reminder is spent in the transaction that owes its message, so it fires once."""
    store, members = Reminders(ctx.chat), Members(ctx.chat)
    replies: list[Reply] = []
    for reminder in store.due(ctx.now, _FIRED_AT_ONCE):
        now, schedule = ctx.chat.local(ctx.now), Schedule(*reminder.schedule)
        about = listing.subject(ctx, reminder, MAX_TEXT, ", yaad hai na: ") or [", time ho gaya!"]
        again = schedule.after(now) if schedule.step else None
        if again:
            store.move(reminder.key, again, schedule)
        else:
            store.remove(reminder.key)
        target, setter = members.by_key(reminder.target), members.by_key(reminder.member)
        assert target and setter
        parts = [
            "⏰ ",
            target.name if target.quiet and setter.key != target.key else target.mention(),
            *about,
        ]
        if setter.key != target.key:
            parts.append(f"\n({setter.name} ne bola tha)")
        if ctx.now - reminder.due > _LATE_SECONDS:
            parts.append(
                f"\nSorry, late ho gaya. Time tha: {day_and_clock(ctx.chat.local(reminder.due), now)}"
            )
        replies += ctx.say(
            *parts,
            buttons=[[Button("Ab band karo", f"remind:del:{reminder.key}")]] if again else (),
            reply_to=reminder.message_id if reminder.origin == ctx.chat.id else None,
            topic=reminder.topic,
            asker=reminder.member,
            source=TALK,
        )
    return replies


FEATURE = Feature(
    commands=[
        Command(
            ("remind",),
            remind,
            "kab kya",
            "time pe yaad dilata hoon",
            "/remind kal shaam 6 baje chai\n/remind har somvar 9am standup\nReply karke: /remind 20 min baad",
        )
    ],
    intents=[Intent("remind", asked, "Reminder lagao", "remind", costly=True)],
    listeners=[answered],
    buttons={"remind": pressed},
    ticks=[fire],
)

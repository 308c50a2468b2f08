"""/reminders, and listing or cancelling them in plain language."""

from datetime import date

from gb.features.common.context import ButtonContext, ChatContext, MemberContext, MessageContext, Refusal
from gb.features.common.formatting import in_rows, page_of, shorten
from gb.features.common.quotes import covered
from gb.language.tokens import tokenise
from gb.messages import Bold, Button, Part, Reply
from gb.quoting.rule import Quoter
from gb.store.members import Members
from gb.store.quotes import Quotes
from gb.store.reminders import Reminder, Reminders
from gb.talk.reminders.phrasing import describe
from gb.talk.reminders.request import Selection
from gb.talk.reminders.schedule import Schedule
from gb.talk.reminders.when import When

TALK = "reminder"
GONE = "Woh reminder ab hai hi nahi."
_PAGE, _NAMES_SHOWN = 10, 4
NONE = "Koi reminder nahi hai. Aise lagao: GB kal shaam 6 baje chai yaad dilana"
_KEEP = "Rehne do"


def subject(ctx: ChatContext, reminder: Reminder, length: int, lead: str = ": ") -> list[Part]:
    """What it is about, after `lead`. Its setter's own words stay whole; a message replied to is a quote."""
    store = Quotes(ctx.chat)
    request, source = store.of_reminder(reminder.key)
    original, text = store.original(source or request), reminder.text
    if not text or not original or (source and original.withheld and original.member != reminder.member):
        return []
    if source:
        text = Quoter(ctx.chat, ctx.services.engine.terms).masked(text, source)
    return [lead, covered(shorten(text, length), any(mark.kind == "spoiler" for mark in original.marks))]


def whom(labels: dict[int, str], reminder: Reminder) -> str:
    first, more = reminder.targets[:_NAMES_SHOWN], len(reminder.targets) - _NAMES_SHOWN
    return ", ".join(labels[key] for key in first) + f" +{more}" * (more > 0)


def _listed(ctx: ChatContext, reminders: list[Reminder]) -> tuple[list[Part], list[list[Button]]]:
    names, now = Members(ctx.chat).labels(), ctx.chat.local(ctx.now)
    parts: list[Part] = []
    for number, reminder in enumerate(reminders, 1):
        when = describe(Schedule(*reminder.schedule), reminder.due, now)
        parts += f"\n{number}. ", Bold(when), *subject(ctx, reminder, 60), f" ({whom(names, reminder)})"
    buttons = [Button(f"❌ {number}", f"remind:del:{r.key}") for number, r in enumerate(reminders, 1)]
    return parts, in_rows(buttons, 5)


def own_reminders(ctx: MessageContext) -> list[Reminder]:
    return [r for r in Reminders(ctx.chat).all() if r.involves(ctx.member.key)]


def show(ctx: MessageContext, heading: str, reminders: list[Reminder]) -> list[Reply]:
    parts, buttons = _listed(ctx, reminders[:_PAGE])
    more = f"\n\n{len(reminders) - _PAGE} aur hain: /reminders" * (len(reminders) > _PAGE)
    return ctx.say(heading, *parts, more, buttons=buttons, source=TALK)


def reminders(ctx: MessageContext) -> list[Reply]:
    everyone = sorted(Reminders(ctx.chat).all(), key=lambda r: not r.involves(ctx.member.key))
    if not everyone:
        raise Refusal(NONE)
    page, more = page_of(everyone, ctx.args, _PAGE, "/reminders")
    parts, buttons = _listed(ctx, list(page))
    return ctx.say("Reminders (❌ se hatao):", *parts, more, buttons=buttons)


def _falls_on(day: date, when: When) -> bool:
    return (
        when.day in (None, day.toordinal())
        and when.number in (None, day.day)
        and (not when.weekdays or day.weekday() in when.weekdays)
    )


def matching(ctx: MessageContext, request: Selection, reminders: list[Reminder]) -> list[Reminder]:
    """Those at the time named that share the most words with the request, in any spelling."""

    def terms(text: str) -> set[str]:
        return set(ctx.services.engine.terms.of(tokenise(text)))

    def on_time(reminder: Reminder) -> bool:
        due, clock = ctx.chat.local(reminder.due), request.when.clock
        at_hour = clock is None or (due.hour * 60 + due.minute - clock) % 720 == 0
        return at_hour and _falls_on(due.date(), request.when)

    wanted = terms(request.subject)
    shared = [(len(wanted & terms(r.text)), r) for r in reminders if on_time(r)]
    most = max((count for count, _ in shared), default=0)
    return [r for count, r in shared if count == most and (most or not wanted)]


def answer(ctx: MessageContext, request: Selection, *, cancels: bool) -> list[Reply]:
    """Nothing is cancelled until a button is pressed."""
    everyone, own = Reminders(ctx.chat).all(), own_reminders(ctx)
    pool = own if request.own else everyone
    if not pool:
        return ctx.say("Tumhara koi reminder nahi hai. Sabke: /reminders" if everyone else NONE, source=TALK)
    if not cancels:
        return show(ctx, "Yeh rahe (❌ se hatao):", matching(ctx, request, pool) or pool)
    found = matching(ctx, request, own) or matching(ctx, request, pool)
    # In `saare reminder uda de`, the word that matches nothing is the verb.
    if not (found := found or own * request.every):
        return show(ctx, "Aisa koi reminder nahi mila. Inmein se koi?", pool)
    if request.every and found == own and len(own) > 1:
        yes = Button("Haan, saare hatao", f"remind:all:{ctx.member.key}:{max(r.key for r in own)}")
        buttons = [[yes, _keep_button(ctx)]]
        return ctx.say(f"Tumhare saare {len(own)} reminders hata doon?", buttons=buttons, source=TALK)
    return offer_to_cancel(ctx, found)


def _keep_button(ctx: MessageContext) -> Button:
    return Button(_KEEP, f"remind:keep:{ctx.member.key}")


def offer_to_cancel(ctx: MessageContext, found: list[Reminder]) -> list[Reply]:
    if len(found) > 1:
        return show(ctx, "Kaun sa hataun?", found)
    buttons = [[Button("Haan, hata do", f"remind:del:{found[0].key}"), _keep_button(ctx)]]
    return ctx.say("Yeh hata doon?", *_listed(ctx, found)[0], buttons=buttons, source=TALK)


def require_say(ctx: MemberContext, reminder: Reminder) -> None:
    """Only its setter, its people and admins have a say in a reminder."""
    if not reminder.involves(ctx.member.key):
        ctx.require_admin()


def owned(ctx: ButtonContext) -> Reminder:
    reminder = Reminders(ctx.chat).get(ctx.number(1))
    if not reminder:
        raise Refusal(GONE)
    require_say(ctx, reminder)
    return reminder


def require_asker(ctx: ButtonContext) -> None:
    if ctx.number(1) != ctx.member.key:
        raise Refusal("Yeh button tumhare liye nahi.")


def _remove(ctx: MemberContext, reminder: Reminder) -> bool:
    """One of several people reminded only leaves it. Returns whether that was so."""
    key = ctx.member.key
    leaves = key != reminder.member and key in reminder.targets and len(reminder.targets) > 1
    Reminders(ctx.chat).forget_firing(reminder.key, key if leaves else None)
    Reminders(ctx.chat).remove(reminder.key, key if leaves else None)
    return leaves


def remove(ctx: MemberContext, reminder: Reminder) -> list[Reply]:
    about = subject(ctx, reminder, 60) or ["."]
    whose = "apne liye " * _remove(ctx, reminder)
    # A new message, since the one with the button may list other reminders.
    return ctx.say(f"{ctx.member.name} ne {whose}reminder hata diya", *about)


def cancel(ctx: ButtonContext) -> list[Reply]:
    return remove(ctx, owned(ctx))


def cancel_all(ctx: ButtonContext) -> list[Reply]:
    require_asker(ctx)
    store, newest = Reminders(ctx.chat), ctx.number(2)
    own = [r for r in store.all() if r.involves(ctx.member.key) and r.key <= newest]
    for reminder in own:
        _remove(ctx, reminder)
    return ctx.rewrite(f"{len(own)} reminders hata diye.")


def keep(ctx: ButtonContext) -> list[Reply]:
    require_asker(ctx)
    return ctx.rewrite("Theek, kuch nahi hataya.")

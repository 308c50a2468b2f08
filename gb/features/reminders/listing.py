"""/reminders, and listing or cancelling them in plain language."""

from datetime import date

from gb.features.common.context import ButtonContext, ChatContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature
from gb.features.common.formatting import in_rows, page_of, shorten
from gb.features.common.quotes import covered
from gb.language.tokens import tokenise
from gb.messages import Bold, Button, Part, Reply
from gb.quoting.rule import Quoter
from gb.store.members import Members
from gb.store.quotes import Quotes
from gb.store.reminders import Reminder, Reminders
from gb.talk.reminders.intent import Intent
from gb.talk.reminders.phrasing import describe
from gb.talk.reminders.request import ReminderRequest
from gb.talk.reminders.schedule import Schedule
from gb.talk.reminders.when import When

TALK = "reminder"
GONE = "Woh reminder ab hai hi nahi."
_PAGE = 10
_NONE = "Koi reminder nahi hai. Aise lagao: GB kal shaam 6 baje chai yaad dilana"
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


def _listed(ctx: ChatContext, reminders: list[Reminder]) -> tuple[list[Part], list[list[Button]]]:
    names, now = Members(ctx.chat).labels(), ctx.chat.local(ctx.now)
    parts: list[Part] = []
    for number, reminder in enumerate(reminders, 1):
        when = describe(Schedule(*reminder.schedule), reminder.due, now)
        parts += f"\n{number}. ", Bold(when), *subject(ctx, reminder, 60), f" ({names[reminder.target]})"
    buttons = [Button(f"❌ {number}", f"remind:del:{r.key}") for number, r in enumerate(reminders, 1)]
    return parts, in_rows(buttons, 5)


def _own(ctx: MessageContext) -> list[Reminder]:
    return [r for r in Reminders(ctx.chat).all() if ctx.member.key in (r.member, r.target)]


def _show(ctx: MessageContext, heading: str, reminders: list[Reminder]) -> list[Reply]:
    parts, buttons = _listed(ctx, reminders[:_PAGE])
    more = f"\n\n{len(reminders) - _PAGE} aur hain: /reminders" * (len(reminders) > _PAGE)
    return ctx.say(heading, *parts, more, buttons=buttons, source=TALK)


def reminders(ctx: MessageContext) -> list[Reply]:
    everyone = sorted(Reminders(ctx.chat).all(), key=lambda r: ctx.member.key not in (r.member, r.target))
    if not everyone:
        raise Refusal(_NONE)
    page, more = page_of(everyone, ctx.args, _PAGE, "/reminders")
    parts, buttons = _listed(ctx, list(page))
    return ctx.say("Reminders (❌ se hatao):", *parts, more, buttons=buttons)


def _falls_on(day: date, when: When) -> bool:
    return (
        when.day in (None, day.toordinal())
        and when.number in (None, day.day)
        and (not when.weekdays or day.weekday() in when.weekdays)
    )


def _matching(ctx: MessageContext, request: ReminderRequest, reminders: list[Reminder]) -> list[Reminder]:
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


def answer(ctx: MessageContext, request: ReminderRequest) -> list[Reply]:
    """Nothing is cancelled until a button is pressed."""
    everyone, own = Reminders(ctx.chat).all(), _own(ctx)
    pool = own if request.own else everyone
    if not pool:
        return ctx.say("Tumhara koi reminder nahi hai. Sabke: /reminders" if everyone else _NONE, source=TALK)
    if request.intent is Intent.LIST:
        return _show(ctx, "Yeh rahe (❌ se hatao):", _matching(ctx, request, pool) or pool)
    found = _matching(ctx, request, own) or _matching(ctx, request, pool)
    if request.intent is Intent.CHANGE:
        # The time that it names is most likely the new one.
        found = found or _matching(ctx, request._replace(when=When()), pool)
        return _show(ctx, "Badalna nahi aata: purana ❌ se hatao, aur naya bol do.", found or pool)
    if not found:
        return _show(ctx, "Aisa koi reminder nahi mila. Inmein se koi?", pool)
    keep = Button(_KEEP, f"remind:keep:{ctx.member.key}")
    if len(found) == 1:
        buttons = [[Button("Haan, hata do", f"remind:del:{found[0].key}"), keep]]
        return ctx.say("Yeh hata doon?", *_listed(ctx, found)[0], buttons=buttons, source=TALK)
    if request.every and found == own:
        yes = Button("Haan, saare hatao", f"remind:all:{ctx.member.key}:{max(r.key for r in own)}")
        return ctx.say(f"Tumhare saare {len(own)} reminders hata doon?", buttons=[[yes, keep]], source=TALK)
    return _show(ctx, "Kaun sa hataun?", found)


def owned(ctx: ButtonContext) -> Reminder:
    """The button's reminder, if the presser set it, is reminded by it, or is an admin."""
    reminder = Reminders(ctx.chat).get(ctx.number(1))
    if not reminder:
        raise Refusal(GONE)
    if ctx.member.key not in (reminder.member, reminder.target):
        ctx.require_admin()
    return reminder


def require_asker(ctx: ButtonContext) -> None:
    if ctx.number(1) != ctx.member.key:
        raise Refusal("Yeh button tumhare liye nahi.")


def cancel(ctx: ButtonContext) -> list[Reply]:
    reminder = owned(ctx)
    about = subject(ctx, reminder, 60) or ["."]
    Reminders(ctx.chat).remove(reminder.key)
    # A new message, since the one with the button may list other reminders.
    return ctx.say(f"{ctx.member.name} ne reminder hata diya", *about)


def cancel_all(ctx: ButtonContext) -> list[Reply]:
    require_asker(ctx)
    store, newest = Reminders(ctx.chat), ctx.number(2)
    keys = [r.key for r in store.all() if ctx.member.key in (r.member, r.target) and r.key <= newest]
    for key in keys:
        store.remove(key)
    return ctx.rewrite(f"{len(keys)} reminders hata diye.")


def keep(ctx: ButtonContext) -> list[Reply]:
    require_asker(ctx)
    return ctx.rewrite("Theek, kuch nahi hataya.")


FEATURE = Feature(commands=[Command(("reminders",), reminders, "", "lage hue reminders dekho ya hatao")])

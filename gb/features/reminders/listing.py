"""Lists reminders, finds the ones that some words mean, and cancels them."""

from dataclasses import replace

from gb.core.context import ChatContext, RequestContext
from gb.core.requests import Done, Missing, Outcome, Refusal
from gb.core.wording import in_rows, page_of
from gb.features.reminders import setting
from gb.features.reminders.queries import Reminder, Reminders
from gb.features.reminders.requests import (
    SOURCE,
    CancelOwnReminders,
    CancelReminder,
    FindReminders,
    KeepReminders,
    ListReminders,
    OfferToCancel,
)
from gb.features.reminders.wording import subject, whom
from gb.messages import Bold, Button, Part, Reply
from gb.values.times.phrasing import describe
from gb.values.times.when import When

_PAGE = 10
_NONE = "Koi reminder nahi hai. Aise lagao: GB kal shaam 6 baje chai yaad dilana"


def _listed(ctx: ChatContext, reminders: list[Reminder]) -> tuple[list[Part], list[list[Button]]]:
    now = ctx.chat.local(ctx.now)
    parts: list[Part] = []
    for number, reminder in enumerate(reminders, 1):
        when = describe(reminder.schedule, reminder.due, now)
        parts += f"\n{number}. ", Bold(when), *subject(ctx, reminder, 60), f" ({whom(ctx, reminder)})"
    return parts, in_rows([CancelReminder(r.key).button(f"❌ {n}") for n, r in enumerate(reminders, 1)], 5)


def _show(ctx: ChatContext, heading: str, reminders: list[Reminder]) -> list[Reply]:
    parts, buttons = _listed(ctx, reminders[:_PAGE])
    more = f"\n\n{len(reminders) - _PAGE} aur hain: /reminders" * (len(reminders) > _PAGE)
    return ctx.say(heading, *parts, more, buttons=buttons, source=SOURCE)


def list_all(ctx: RequestContext, request: ListReminders) -> list[Reply]:
    if not (everyone := sorted(Reminders(ctx.chat).all(), key=lambda r: not r.involves(ctx.member.key))):
        raise Refusal(_NONE)
    page, more = page_of(everyone, request.page, _PAGE, "/reminders")
    parts, buttons = _listed(ctx, list(page))
    return ctx.say("Reminders (❌ se hatao):", *parts, more, buttons=buttons)


def _is_due_at(ctx: ChatContext, reminder: Reminder, when: When) -> bool:
    due = ctx.chat.local(reminder.due)
    return (
        (when.clock is None or (due.hour * 60 + due.minute - when.clock) % 720 == 0)
        and when.day in (None, due.toordinal())
        and when.number in (None, due.day)
        and (not when.weekdays or due.weekday() in when.weekdays)
    )


def _matching(ctx: ChatContext, request: FindReminders, reminders: list[Reminder]) -> list[Reminder]:
    """The reminders at the time named that share the most words with the request, in any spelling."""
    terms = ctx.services.engine.terms.telling
    wanted = terms(request.which)
    shared = [(len(wanted & terms(r.text)), r) for r in reminders if _is_due_at(ctx, r, request.at or When())]
    most = max((count for count, _ in shared), default=0)
    return [reminder for count, reminder in shared if count == most and (most or not wanted)]


def find(ctx: RequestContext, request: FindReminders) -> Outcome:
    """List, move or offer to cancel the reminders that are meant. Cancelling waits for a button."""
    everyone = Reminders(ctx.chat).all()
    own = [reminder for reminder in everyone if reminder.involves(ctx.member.key)]
    if not (pool := own if request.whose.myself and request.action != "change" else everyone):
        return ctx.say(
            "Tumhara koi reminder nahi hai. Sabke: /reminders" if everyone else _NONE, source=SOURCE
        )
    if request.action == "list":
        return _show(ctx, "Yeh rahe (❌ se hatao):", _matching(ctx, request, pool) or pool)
    found = _matching(ctx, request, own) or _matching(ctx, request, pool)
    if request.action == "change":
        return _move(ctx, request, found, own or everyone)
    if not (found := found or own * request.every):
        return _show(ctx, "Aisa koi reminder nahi mila. Inmein se koi?", pool)
    if request.every and found == own and len(own) > 1:
        yes = CancelOwnReminders(ctx.member.key, max(r.key for r in own)).button("Haan, saare hatao")
        return _ask_first(ctx, yes, f"Tumhare saare {len(own)} reminders hata doon?")
    if len(found) > 1:
        return _show(ctx, "Kaun sa hataun?", found)
    return offer_to_cancel(ctx, OfferToCancel(found[0].key))


def _move(
    ctx: RequestContext, request: FindReminders, found: list[Reminder], others: list[Reminder]
) -> Outcome:
    # With nothing to tell them apart, the one just set is meant.
    if found and not (request.which or request.at) and max(found).member == ctx.member.key:
        found = [max(found)]
    if len(found) != 1:
        heading = "Kaun sa?" if found else "Aisa koi reminder nahi mila."
        return _show(ctx, f"{heading} Aise bolo: chai wala reminder 7 baje kar do.", found or others)
    before = setting.as_request(ctx, setting.changeable(ctx, found[0].key))
    said = ctx.chat.local(ctx.sent_at)
    if not request.new or not before.when:
        raise Missing("new", "Naya time kya rakhun?")
    try:
        done = setting.remind(ctx, replace(before, when=before.when.amended(request.new, said)))
    except Missing as missing:
        raise Missing("new", missing.question, missing.choices) from None
    return Done(done.replies, before)


def offer_to_cancel(ctx: RequestContext, request: OfferToCancel) -> list[Reply]:
    parts, _ = _listed(ctx, [setting.changeable(ctx, request.key)])
    return _ask_first(ctx, CancelReminder(request.key).button("Haan, hata do"), "Yeh hata doon?", *parts)


def _ask_first(ctx: RequestContext, yes: Button, *question: Part) -> list[Reply]:
    no = KeepReminders(ctx.member.key).button("Rehne do")
    return ctx.say(*question, buttons=[[yes, no]], source=SOURCE)


def _remove(ctx: RequestContext, reminder: Reminder) -> bool:
    """Cancel a reminder. Return True if it only lost this member, who was one of several reminded."""
    key = ctx.member.key
    leaves = key != reminder.member and key in reminder.targets and len(reminder.targets) > 1
    Reminders(ctx.chat).forget_firing(reminder.key, key if leaves else None)
    Reminders(ctx.chat).remove(reminder.key, key if leaves else None)
    return leaves


def cancel(ctx: RequestContext, request: CancelReminder) -> Done:
    reminder = setting.changeable(ctx, request.key)
    about = subject(ctx, reminder, 60) or ["."]
    whose = "apne liye " * _remove(ctx, reminder)
    # A new message, since the one with the button may list other reminders.
    replies = ctx.say(f"{ctx.member.name} ne {whose}reminder hata diya", *about)
    return Done(replies, None if whose else replace(setting.as_request(ctx, reminder), key=0))


def _require_asker(ctx: RequestContext, member: int) -> None:
    if member != ctx.member.key:
        raise Refusal("Yeh button tumhare liye nahi.")


def cancel_own(ctx: RequestContext, request: CancelOwnReminders) -> Done:
    _require_asker(ctx, request.member)
    own = [r for r in Reminders(ctx.chat).all() if r.involves(ctx.member.key) and r.key <= request.newest]
    for reminder in own:
        _remove(ctx, reminder)
    return Done(ctx.rewrite(f"{len(own)} reminders hata diye."), None)


def keep(ctx: RequestContext, request: KeepReminders) -> list[Reply]:
    _require_asker(ctx, request.member)
    return ctx.rewrite("Theek, kuch nahi hataya.")

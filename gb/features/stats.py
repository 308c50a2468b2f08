"""/stats, /me and /wrapped: pictures on demand."""

import logging
from itertools import product

from gb.errors import GBError
from gb.features.context import STALE_BUTTON, Call, Finish, Refusal, Room, Tap, Work
from gb.features.wording import in_rows
from gb.messages import Button, Reply
from gb.statistics import periods, studio
from gb.statistics.periods import Period
from gb.statistics.studio import Order, Rendered
from gb.statistics.views import VIEWS
from gb.store.members import Member, Members

logger = logging.getLogger(__name__)

_NAMES = {alias: name for name, view in VIEWS.items() for alias in (name, *view.aliases)}
_PERIODS = ("7d", "30d", "1y", "all")
_USAGE = f"Aise: /stats gaali 30d, ya /stats cloud @ravi. Chuno: {', '.join(VIEWS)}"


def _period_and_member(call: Call, words: list[str]) -> tuple[str, Member | None]:
    """The period as typed, which may be empty, and whoever the other words name."""
    now, period = call.chat.local(call.now), ""
    for size, at in product((2, 1), range(len(words))):
        if at + size <= len(words) and periods.parse(typed := " ".join(words[at : at + size]), now):
            period, words = typed.lower(), words[:at] + words[at + size :]
            break
    if not words:
        return period, None
    members = call.named(" ".join(words))
    if len(members) > 1:
        raise Refusal(f"Kaun sa? {', '.join(member.name for member in members[:5])}")
    if not members:
        raise Refusal(f"Na aisa koi banda mila, na stat. {_USAGE}")
    return period, members[0]


def stats(call: Call) -> list[Reply]:
    words = call.args.split()
    view = next((word for word in words if word.lower() in _NAMES), None)
    period, member = _period_and_member(call, [word for word in words if word is not view])
    return show(call, _NAMES[view.lower()] if view else "messages", period, member)


def show(room: Room, view: str, typed: str, member: Member | None, edits: int | None = None) -> list[Reply]:
    period = periods.parse(typed or f"{VIEWS[view].days}d", room.chat.local(room.now))
    if not period:
        raise Refusal(STALE_BUTTON)
    order = Order(view, period, room.now, member.key if member else None)
    return room.later("pictures", order=order, typed=typed, edits=edits)


def pressed(tap: Tap) -> list[Reply]:
    member = Members(tap.chat).by_key(tap.number(2)) if tap.arg(2) else None
    if tap.arg(0) not in VIEWS or (tap.arg(2) and not member):
        raise Refusal(STALE_BUTTON)
    return show(tap, tap.arg(0), tap.arg(1), member, edits=tap.press.message_id)


def me(call: Call) -> list[Reply]:
    typed, member = _period_and_member(call, call.args.split())
    period = periods.parse(typed, call.chat.local(call.now)) or periods.ALL_TIME
    return call.later(
        "pictures", order=Order("me", period, call.now, (member or call.quoted() or call.member).key)
    )


def wrapped(call: Call) -> list[Reply]:
    now = call.chat.local(call.now)
    # In January, the year that people mean is the one just ended.
    period = periods.parse(call.args or str(now.year - (now.month == 1)), now)
    if not period:
        raise Refusal(f"Kaun sa saal? Aise: /wrapped {now.year - 1}")
    return call.later("pictures", order=Order("wrapped", period, call.now))


def render(work: Work, order: Order) -> list[Rendered]:
    """With pictures, or failing that, in words alone."""
    try:
        return work.services.workshop.run(studio.render, work.chat.db.path, work.chat.key, order)
    except GBError as error:
        logger.error("A statistic goes out without its picture. %s", error)
        return list(map(studio.in_words, studio.compute(work.chat, order)))


def draw(work: Work) -> Finish:
    view, period, now, member = work.args["order"]
    order = Order(view, Period(*period), now, member)
    if not (pictures := render(work, order)):
        raise Refusal(f"{order.period.label.capitalize()}: sannata. Ek bhi message nahi mila.")
    buttons = _switches(order, work.args["typed"]) if view in VIEWS else []

    edits = work.args.get("edits")

    def finish(room: Room) -> list[Reply]:
        return [
            reply
            for caption, png, _, figures in pictures
            for reply in room.say(
                *caption,
                picture=png,
                in_words=figures,
                buttons=buttons,
                quotes=True,
                edits=edits if png else None,
            )
        ]

    return finish


def _switches(order: Order, typed: str) -> list[list[Button]]:
    def button(label: str, chosen: bool, view: str, period: str) -> Button:
        return Button(f"• {label}" if chosen else label, f"stats:{view}:{period}:{order.member or ''}")

    current = typed or f"{VIEWS[order.view].days}d"
    views = [button(view, view == order.view, view, typed) for view in VIEWS]
    return [
        *in_rows(views, 4),
        [button(period, period == current, order.view, period) for period in _PERIODS],
    ]

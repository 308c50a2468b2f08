"""The statistic of each day of the week."""

import logging
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gb.errors import GBError
from gb.features import periods
from gb.features.context import Finish, Room, Work
from gb.features.leaderboard import crown
from gb.language.stopwords import is_stop_word
from gb.language.tokens import Kind, tokenise
from gb.messages import Bold, Part, Reply, Urgency
from gb.reports import easel
from gb.reports.figures import Bars, Cloud, Figure, Graph
from gb.store.chats import Chat
from gb.store.log import Log
from gb.store.members import Members
from gb.store.stats import Stats

logger = logging.getLogger(__name__)


class Statistic(NamedTuple):
    measure: str
    title: str
    #: What to say when there is nothing to draw.
    nothing: str
    days: int = 7


#: Monday first.
WEEK = (
    Statistic("gaalis", "Gaaliyan", "Ek bhi gaali nahi. Sab theek toh hai?"),
    Statistic("cloud", "Group ke shabd", "Kaam ka ek shabd nahi mila.", days=28),
    Statistic("links", "Links", "Kisi ne ek link nahi bheja."),
    Statistic("corrections", "Typos", "Ek bhi typo nahi pakda. Shabaash!"),
    Statistic("commands", "Commands", "Kisi ne mujhse kuch nahi manga."),
    Statistic("quotes", "Kisne kisko quote kiya", "Kisi ne kisi ko quote nahi kiya."),
    Statistic("messages", "Messages", "Sannata."),
)


def post_if_due(room: Room) -> list[Reply]:
    chat = room.chat
    now = chat.local(room.now)
    today = now.date().isoformat()
    is_group = chat.id <= 0
    if not is_group or today == chat.posted or now.hour < chat.settings.post_hour:
        return []
    if now.date() <= chat.local(chat.joined or room.now).date() or not chat.settings.posts[now.weekday()]:
        return []
    # A change of zone can bring yesterday back. A date further ahead than that came from a wrong clock.
    if today < chat.posted <= chat.local(room.now + 2 * periods.DAY).date().isoformat():
        return []
    chat.update(posted=today)
    return room.later("daily post", weekday=now.weekday(), time=room.now)


def draw_post(work: Work) -> Finish:
    statistic = WEEK[work.args["weekday"]]
    if Stats(work.chat, work.args["time"] - 7 * periods.DAY, periods.FOREVER).silent():
        return lambda room: []
    period = periods.last_days(statistic.days, work.args["time"])
    figure, summary = _compute(work.chat, statistic, period)
    if not figure:
        return lambda room: []
    picture = None
    try:
        picture = work.services.workshop.run(easel.draw, figure)
    except GBError as error:
        logger.error("A daily post goes out without its picture. %s", error)
    note = f"\n{picture.note}" if picture and picture.note else ""
    return lambda room: room.say(
        *(Bold(f"{statistic.title}, {period.label}"), "\n", *summary, note),
        picture=picture.png if picture else None,
        urgency=Urgency.POST,
        topic=room.chat.settings.post_topic,
    )


def _compute(
    chat: Chat, statistic: Statistic, period: periods.Period
) -> tuple[Figure | None, Sequence[Part]]:
    stats, labels = Stats(chat, period.since, period.until), Members(chat).labels()
    if statistic.measure == "cloud":
        words = Counter(
            token.word
            for text in Log(chat).public_texts(period.since, period.until)
            for token in tokenise(text)
            if token.kind in (Kind.LATIN, Kind.DEVANAGARI) and not is_stop_word(token.word)
        )
        if top := words.most_common(150):
            return Cloud(statistic.title, period.label, dict(top)), [f"Sabse zyada: {top[0][0]}"]
    elif statistic.measure == "quotes":
        if edges := [(labels[who], labels[whom], n) for who, whom, n in stats.quotes()]:
            return Graph(statistic.title, period.label, edges), ["{} → {}: {} baar".format(*edges[0])]
    elif counts := stats.per_member(statistic.measure):
        rows = [(labels[member], n) for member, n in counts]
        summary = (
            crown(chat, counts) if statistic.measure == "gaalis" else ["Sabse aage: {} ({})".format(*rows[0])]
        )
        return Bars(statistic.title, period.label, rows), summary
    return None, [statistic.nothing]

"""Posts the statistic of each day of the week."""

from gb.features.context import Finish, Room, Work
from gb.features.stats import render
from gb.messages import Reply, Urgency
from gb.statistics import periods
from gb.statistics.studio import Order
from gb.statistics.views import VIEWS, WEEK
from gb.store import seen
from gb.store.stats import Stats


def post_if_due(room: Room) -> list[Reply]:
    chat = room.chat
    now = chat.local(room.now)
    today = now.date().isoformat()
    is_group = chat.id <= 0
    if not is_group or today == chat.posted or now.hour < chat.settings.post_hour:
        return []
    # Not on the day GB joined, unless a wrong clock put that far ahead.
    joins_in = (chat.local(chat.joined or room.now).date() - now.date()).days
    if 0 <= joins_in <= 2 or not chat.settings.posts[now.weekday()]:
        return []
    # A change of zone can bring yesterday back. A date further ahead than that came from a wrong clock.
    if today < chat.posted <= chat.local(room.now + 2 * periods.DAY).date().isoformat():
        return []
    chat.update(posted=today)
    if not seen.first_post(chat.db, chat.key, today, room.now):
        return []
    return room.later("daily post", view=WEEK[now.weekday()], time=room.now)


def draw_post(work: Work) -> Finish:
    view, time = work.args["view"], work.args["time"]
    spoke = Stats(work.chat, time - 7 * periods.DAY, periods.FOREVER).span()
    pictures = render(work, Order(view, periods.last_days(VIEWS[view].days, time), time)) if spoke else []
    return lambda room: [
        reply
        for caption, png, empty, figures in pictures
        if not empty
        for reply in room.say(
            *caption,
            picture=png,
            in_words=figures,
            quotes=True,
            urgency=Urgency.POST,
            topic=room.chat.settings.post_topic,
        )
    ]

"""Posts the statistic of each day of the week."""

from gb.core.context import ChatContext, Finish, JobContext
from gb.features.stats.pictures import pictures_of
from gb.messages import Reply, Urgency
from gb.statistics import periods
from gb.statistics.render import Order
from gb.statistics.views import VIEWS, WEEK
from gb.store import seen
from gb.store.stats import Stats


def post_if_due(ctx: ChatContext) -> list[Reply]:
    chat = ctx.chat
    now = chat.local(ctx.now)
    today = now.date().isoformat()
    is_group = chat.id <= 0
    if not is_group or today == chat.posted or now.hour < chat.settings.post_hour:
        return []
    # Not on the day GB joined, unless a wrong clock put that far ahead.
    joins_in = (chat.local(chat.joined or ctx.now).date() - now.date()).days
    if 0 <= joins_in <= 2 or not chat.settings.posts[now.weekday()]:
        return []
    # A change of zone can bring yesterday back. A date further ahead than that came from a wrong clock.
    if today < chat.posted <= chat.local(ctx.now + 2 * periods.DAY).date().isoformat():
        return []
    chat.update(posted=today)
    if not seen.first_post(chat.db, chat.key, today, ctx.now):
        return []
    return ctx.later("daily post", view=WEEK[now.weekday()], time=ctx.now)


def draw_post(job: JobContext) -> Finish:
    view, time = job.args["view"], job.args["time"]
    spoke = Stats(job.chat, time - 7 * periods.DAY, periods.FOREVER).span()
    order = Order(view, periods.last_days(VIEWS[view].days, time), time, post=True)
    pictures = pictures_of(job, order) if spoke else []
    return lambda ctx: [
        reply
        for caption, png, empty, figures, _ in pictures
        if not empty
        for reply in ctx.say(
            *caption,
            picture=png,
            in_words=figures,
            urgency=Urgency.POST,
            silent=True,
            topic=ctx.chat.settings.post_topic,
        )
    ]

"""Names the gaalis that a group uses most."""

from gb.core.context import Finish, JobContext
from gb.statistics.periods import Period
from gb.store.stats import Stats


def count(job: JobContext) -> Finish:
    period = Period(*job.args["period"])
    words = Stats(job.chat, period.since, period.until).gaali_words()[:3]
    top = ", ".join(f"{word} ({n:,})" for word, n in words) or "ek bhi nahi mili"
    return lambda ctx: ctx.say(f"Group ki pasandida gaaliyan, {period.label}: {top}")

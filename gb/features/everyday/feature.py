"""Sums, dates, and excuses for what GB cannot do. They are reached only in plain words."""

from gb.core.context import RequestContext
from gb.core.declarations import Feature
from gb.core.requests import Request
from gb.core.shared_requests import TellDate
from gb.features.everyday.arithmetic import solve
from gb.features.everyday.dates import tell_date
from gb.features.everyday.excuses import Impossible, excuse
from gb.messages import Reply


class Calculate(Request, intent="sum", label="Hisaab lagao"):
    """Work out the arithmetic, percentage or share of a bill in `expression`, such as `4500 ka 18%`."""

    expression: str = ""


def calculate(ctx: RequestContext, request: Calculate) -> list[Reply] | None:
    """Answer a sum, or decline one that cannot be read."""
    try:
        answer = solve(request.expression)
    except ZeroDivisionError:
        return ctx.say("Zero se divide? Itna bada kaand main nahi karunga.", repeats_members=False)
    return ctx.say(f"🧮 {answer}") if answer else None


FEATURE = Feature(handlers={Calculate: calculate, TellDate: tell_date, Impossible: excuse})

"""How swearing, and the counting of it, are reached."""

from gb.core.arguments import ADD, DELETE, LIST, Arguments
from gb.core.declarations import Command, Feature, JobKind
from gb.core.requests import Request
from gb.features.gaalis import counting_rules, insults, leaderboard
from gb.features.gaalis.requests import (
    ChangeInsults,
    ExplainCounting,
    SetCountingRule,
    ShowLeaderboard,
    Swear,
)
from gb.values.people import People
from gb.values.times.periods import Period


def _g(args: Arguments) -> Request:
    verb, rest = args.split()
    if verb in ADD | DELETE:
        return ChangeInsults("add" if verb in ADD else "del", rest)
    if verb in LIST:
        return Swear("list", page=rest)
    # Anything can be sworn at, so a name that is no member's is not asked about.
    person = args.person(args.text)
    return Swear(who=People() if person.unclear else person, subject=args.text)


def _a(args: Arguments) -> Request:
    verb, rest = args.split()
    if verb in ADD | {"count", "gaali"}:
        return SetCountingRule("add", rest)
    if verb in DELETE | {"innocent", "maaf"}:
        return SetCountingRule("innocent", rest)
    if verb == "reset":
        return SetCountingRule("reset", rest)
    if verb in LIST | {"rules"}:
        return ExplainCounting("list")
    return ExplainCounting("why") if args.is_reply and not verb else ShowLeaderboard(period=Period(args.text))


FEATURE = Feature(
    handlers={
        Swear: insults.swear,
        ChangeInsults: insults.change,
        ShowLeaderboard: leaderboard.show,
        ExplainCounting: counting_rules.explain,
        SetCountingRule: counting_rules.set_rule,
    },
    commands=[
        Command(
            ("g", "gaali"),
            _g,
            "[naam]",
            "ek gaali; add, list, del bhi",
            "Reply karke /g bhi chalega.\n/g add sadi hui bhindi\n/g list\n/g del sadi hui bhindi",
        ),
        Command(
            ("a", "ashleellaundakaun"),
            _a,
            "[7d]",
            "gaali leaderboard; reply karke bhejo toh hisaab",
            "Period: aaj, kal, 7d, 2w, mahina, saal, 2025, all\n"
            "Admins: /a innocent SHABD, /a add SHABD, /a reset SHABD\nGroup ke niyam: /a rules",
        ),
    ],
    jobs={
        "leaderboard": JobKind(leaderboard.count, "quick"),
        "recount": JobKind(counting_rules.recount, "heavy"),
    },
    ticks=[counting_rules.recount_if_stale],
)

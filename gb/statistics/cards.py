"""One member's card, and the group's year."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta
from itertools import islice

from gb.dates import dated
from gb.language.letters import GRAPHEME
from gb.reports.figures import Awards, Card, counted
from gb.statistics.mood import happiest_week
from gb.statistics.scope import Scope, Shown
from gb.statistics.views import VIEWS
from gb.store.stats import Stats

# Fewer words than this say nothing about someone's language.
_ENOUGH_WORDS = 50
_NIGHT_ENDS = 5


def distinctive(own: Counter[str], everyone: Counter[str]) -> list[str]:
    """The words that someone uses most surely more than the others do: z-scores of smoothed log odds."""
    mine, theirs = own.total(), max(1, everyone.total() - own.total())

    def score(word: str) -> float:
        here, there = own[word] + 0.5, max(0, everyone[word] - own[word]) + 0.5
        return math.log(here / mine / (there / theirs)) / math.sqrt(1 / here + 1 / there)

    alone = everyone.total() == mine
    ranked = sorted(
        (w for w, n in own.items() if n > 1), key=own.__getitem__ if alone else score, reverse=True
    )
    return [word for word in ranked[:300] if alone or score(word) > 0]


def _tile(count: int, one: str, many: str = "") -> tuple[str, str]:
    number, noun = counted(count, one, many).split()
    return number, noun


def starred(gaali: str) -> str:
    """Hides a gaali, for what is forwarded or posted unasked. Its group can still tell `s**t`."""
    first, *rest = GRAPHEME.findall(gaali)
    last = rest.pop() if len(rest) > 2 else ""
    return "".join([first, *(each if each == " " else "*" for each in rest), last])


def _facts(scope: Scope) -> list[tuple[str, str]]:
    """What a member's card and the group's have in common."""
    stats, languages = scope.stats, scope.stats.languages()
    hindi, english = sum(row[1] for row in languages), sum(row[2] for row in languages)
    hours: Counter[int] = Counter()
    for moment, n in scope.moments:
        hours[moment.hour] += n
    counts = stats.per_member("gaalis"), stats.typos(), stats.per_member("links")
    gaalis, typos, links = (sum(n for _, n in rows) for rows in counts)
    facts = [_tile(gaalis, "gaali", "gaaliyan"), _tile(typos, "typo"), _tile(links, "link")]
    if hindi + english:
        facts.append((f"{hindi / (hindi + english):.0%}", "Hindi"))
    facts += [(f"{hour:02}:00", "sabse active") for hour, _ in hours.most_common(1)]
    return facts + [(starred(word), "pasandida gaali") for word, _ in stats.gaali_words()[:1]]


def member_card(group: Scope, member: int) -> Shown:
    scope = group.of(member)
    name = group.labels[member]
    counts = {key: n for key, n in group.stats.per_member("messages") if key not in group.bots}
    if member not in counts:
        return Shown(Card(name, group.period.label, [("0", "messages")], "", []))
    rank = 1 + sum(n > counts[member] for n in counts.values())
    place = [(f"#{rank}", f"{len(counts)} logon mein")] if len(counts) > 1 else []
    facts = [_tile(counts[member], "message"), *place, *_facts(scope)]
    own = distinctive(group.wording.merged(scope.words), group.merged_words)
    words = list(islice(filter(group.may_show, own), 8))
    emoji = " ".join(emoji for emoji, _ in scope.emoji.most_common(3))
    share = counts[member] / sum(counts.values())
    summary = f"{share:.0%} baatein isi ki." if share >= 0.01 else "Kabhi-kabhi ke darshan."
    summary += f" Pasand: {emoji}" if emoji else ""
    return Shown(Card(name, group.period.label, facts, "Pehchaan ke shabd", words), (summary,))


def _night_owls(scope: Scope) -> list[tuple[int, int]]:
    owls: Counter[int] = Counter()
    nights = {moment.replace(hour=0, minute=0) for moment, _ in scope.moments if moment.hour < _NIGHT_ENDS}
    for midnight in nights:
        since, until = midnight.timestamp(), (midnight + timedelta(hours=_NIGHT_ENDS)).timestamp() - 1
        night = Stats(scope.chat, max(since, scope.period.since), min(until, scope.period.until))
        owls.update(dict(night.per_member("messages")))
    return owls.most_common()


def _awards(scope: Scope) -> list[tuple[str, str, str]]:
    stats = scope.stats
    quoted: Counter[int] = Counter()
    for _, whom, n in stats.quotes():
        quoted[whom] += n
    hindi = {
        key: round(100 * hi / (hi + en)) for key, hi, en in stats.languages() if hi + en >= _ENOUGH_WORDS
    }
    contests: list[tuple[str, list[tuple[int, int]], Callable[[int], str]]] = [
        ("Bakbak Samrat", stats.per_member("messages"), lambda n: counted(n, "message")),
        ("Gaali Shiromani", stats.per_member("gaalis"), lambda n: counted(n, "gaali", "gaaliyan")),
        ("Sabka Chaheta", list(quoted.items()), "{:,} baar quote".format),
        ("Raat ka Ullu", _night_owls(scope), lambda n: f"{counted(n, 'message')}, raat 12 se 5"),
        ("Link Baba", stats.per_member("links"), lambda n: counted(n, "link")),
        ("Typo Ustaad", stats.typos(), lambda n: counted(n, "typo")),
        ("Shuddh Desi", [(key, share) for key, share in hindi.items() if share > 50], "{}% Hindi".format),
        ("Angrez", [(key, 100 - share) for key, share in hindi.items() if share < 50], "{}% English".format),
    ]
    rows = []
    for award, scores, reason in contests:
        if people := {key: score for key, score in scores if key not in scope.bots}:
            best = max(people.values())
            winners = [scope.labels[key] for key, score in people.items() if score == best]
            names = ", ".join(winners) if len(winners) <= 3 else f"{len(winners)} log barabar"
            rows.append((award, names, reason(best)))
    return rows


def overview(scope: Scope) -> list[Shown]:
    """The period in numbers, and its awards. Empty if it was silent."""
    days: Counter[date] = Counter()
    for moment, n in scope.moments:
        days[moment.date()] += n
    if not days:
        return []
    [(busiest, most)] = days.most_common(1)
    facts = [_tile(days.total(), "message"), (f"{len(days):,}", "din baat hui"), *_facts(scope)]
    words = [word for word, _ in scope.top_words(8)]
    card = Card(scope.chat.title or "Hamara group", scope.subtitle, facts, "Zubaan pe rahe", words)
    return [
        Shown(card, (f"Sabse tagda din: {dated(busiest)}, {counted(most, 'message')}.",)),
        Shown(Awards("Awards", scope.subtitle, _awards(scope)), ("Taaliyan! 👏",)),
    ]


def wrapped(scope: Scope) -> list[Shown]:
    scope = replace(scope, festive=True)
    if not (opening := overview(scope)):
        return []
    middle = [shown for name in ("trend", "cloud") if (shown := VIEWS[name].build(scope)).summary]
    card, summary = opening[0]
    if week := happiest_week(scope):
        summary += (f"\nSabse khush hafta: {dated(week)} se.",)
    return [Shown(card, summary), *middle, opening[1]]

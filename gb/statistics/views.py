"""Every statistic that /stats, the daily posts and the report can show."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from gb.messages import Part
from gb.reports.figures import Bars, Cloud, Graph, Heatmap, Shares, percents
from gb.statistics import votes
from gb.statistics.history import trend
from gb.statistics.mood import mood
from gb.statistics.scope import Scope, Shown
from gb.store.chats import Chat
from gb.store.members import Members

WEEKDAYS = ("Somvaar", "Mangalvaar", "Budhvaar", "Guruvaar", "Shukravaar", "Shanivaar", "Ravivaar")
#: The `youtube.com` of `https://m.youtube.com/watch`, with or without its scheme.
_HOST = re.compile(r"(?:\w+://)?(?:[^/@]*@)?(?:www\.|m\.)?([^/:?#]*)")
_SAME_SITE = {"youtu.be": "youtube.com", "twitter.com": "x.com", "redd.it": "reddit.com"}
_MEDIA = {"sticker": "Stickers", "photo": "Photos", "voice": "Voice notes", "video": "Videos"}
_TOP = 10
#: As many as the report lists under a cloud. Judging each word is slow.
_IN_CLOUD = 100


def crown(chat: Chat, counts: Sequence[tuple[int, int]]) -> list[Part]:
    """Mentions whoever swore the most, or all who tie."""
    most = counts[0][1]
    members = [member for key, n in counts if n == most and (member := Members(chat).by_key(key))]
    labels = Members(chat).labels()
    toppers = [labels[m.key] if m.quiet else m._replace(name=labels[m.key]).mention() for m in members]
    if len(toppers) == 1:
        return ["👑 Ashleel no. 1: ", toppers[0], f" ({most:,})"]
    return [
        "👑 Takkar barabar ki: ",
        *[part for name in toppers for part in (", ", name)][1:],
        f" ({most:,})",
    ]


def _people(measure: str, title: str, scope: Scope) -> Shown:
    counts = scope.stats.per_member(measure)
    figure = Bars(title, scope.subtitle, [(scope.labels[member], n) for member, n in counts])
    if not counts:
        return Shown(figure)
    if measure == "gaalis":
        return Shown(figure, tuple(crown(scope.chat, counts)))
    return Shown(figure, (f"Sabse aage: {_leaders(figure.rows)}",))


def _leaders(rows: Sequence[tuple[str, int]]) -> str:
    """Name the first of these sorted rows, or all that tie with it, and their count."""
    names = [name for name, n in rows if n == rows[0][1]]
    more = f" +{len(names) - 3}" if len(names) > 3 else ""
    return f"{', '.join(names[:3])}{more} ({rows[0][1]:,})"


def _named(scope: Scope, counts: Counter[int]) -> list[tuple[str, int]]:
    return [(scope.labels[member], n) for member, n in counts.most_common()]


def _things(title: str, scope: Scope, rows: Sequence[tuple[str, int]]) -> Shown:
    figure = Bars(title, scope.subtitle, rows[:_TOP], tail=False)
    return Shown(figure, (f"No. 1: {_leaders(rows)}",) if rows else ())


def _said(title: str, scope: Scope, rows: Sequence[tuple[str, int]]) -> Shown:
    return _things(title if scope.every == 1 else f"{title} (andaaza)", scope, rows)


def _gaalis(scope: Scope) -> Shown:
    if scope.member:
        return _things("Pasandida gaaliyan", scope, scope.stats.gaali_words())
    return _people("gaalis", "Gaaliyan", scope)


def _corrections(scope: Scope) -> Shown:
    figure, summary = _people("corrections", "Corrections", scope)
    if summary and not scope.member:
        summary += ("\n", votes.summary(scope.chat, scope.period))
    return Shown(figure, summary)


def _cloud(scope: Scope) -> Shown:
    top = scope.top_words(_IN_CLOUD)
    return Shown(
        Cloud("Shabdon ka baadal", scope.subtitle, dict(top)), (f"Sabse zyada: {top[0][0]}",) if top else ()
    )


def _quotes(scope: Scope) -> Shown:
    quotes = [row for row in scope.of(None).stats.quotes() if scope.member in (None, *row[:2])]
    edges = [(scope.labels[who], scope.labels[whom], n) for who, whom, n in quotes]
    summary = ("Top jodi: {} → {}, {:,} baar".format(*edges[0]),) if edges else ()
    return Shown(Graph("Kisne kisko quote kiya", scope.subtitle, edges), summary)


def _activity(scope: Scope) -> Shown:
    counts = [[0] * 24 for _ in WEEKDAYS]
    for moment, n in scope.moments:
        counts[moment.weekday()][moment.hour] += n
    most, day, hour = max((n, day, hour) for day, row in enumerate(counts) for hour, n in enumerate(row))
    summary = (f"Sabse garam: {WEEKDAYS[day]}, {hour:02}:00 se {hour + 1:02}:00",) if most else ()
    return Shown(Heatmap("Mehfil kab jamti hai", scope.subtitle, counts), summary)


def top_sites(scope: Scope) -> list[tuple[str, int]]:
    hosts = (match[1] for url in scope.stats.urls() if (match := _HOST.match(url.lower())) and match[1])
    return Counter(_SAME_SITE.get(host, host) for host in hosts).most_common(_TOP)


def _media(scope: Scope) -> Shown:
    senders: dict[str, Counter[int]] = {name: Counter() for name in _MEDIA.values()}
    for member, media, n in scope.stats.media():
        senders[_MEDIA[media]][member] = n
    sent = {name: counts for name, counts in senders.items() if counts}
    if scope.member:
        rows = Counter({name: counts.total() for name, counts in sent.items()}).most_common()
        return _things("Media", scope, rows)
    lines = "\n".join(
        f"{name}: {counts.total():,}. Sabse aage: {_leaders(_named(scope, counts))}"
        for name, counts in sent.items()
    )
    figure = Bars("Media", scope.subtitle, _named(scope, sum(sent.values(), Counter[int]())))
    return Shown(figure, (lines,) if lines else ())


def _reactions(scope: Scope) -> Shown:
    got, gave, emoji = Counter[int](), Counter[int](), Counter[str]()
    quiet = {member.key for member in Members(scope.chat).all() if member.quiet}
    for who, whom, reaction, n in scope.of(None).stats.reactions():
        got[whom] += n
        if who:
            gave[who] += n
        if scope.member in (None, who) and who not in quiet:
            # Telegram sends a bare heart, and exports add the selector that colours it.
            emoji[reaction.replace("\ufe0f", "").replace("❤", "❤\ufe0f")] += n
    if not got:
        return Shown(Bars("Reactions", f"{scope.subtitle} (live reactions ke liye GB ko admin banao)", []))
    if scope.member:
        figure = Bars("Reactions jo diye", scope.subtitle, emoji.most_common(_TOP), tail=False)
        lines = [f"Mile: {got[scope.member]:,}. Diye: {gave[scope.member]:,}."]
    else:
        figure = Bars("Reactions jo mile", scope.subtitle, _named(scope, got))
        lines = [f"Sabse zyada mile: {_leaders(figure.rows)}"]
        lines += [f"Sabse zyada diye: {_leaders(_named(scope, gave))}"] if gave else []
    lines += [f"Pasandida: {_leaders(emoji.most_common())}"] if emoji else []
    return Shown(figure, ("\n".join(lines),))


def _mix(scope: Scope) -> Shown:
    rows = [(scope.labels[member], hindi, english) for member, hindi, english in scope.stats.languages()]
    everyone = scope.of(None).stats.languages() if scope.member else rows
    if not rows:
        return Shown(Shares("Hindi ya English", scope.subtitle, ("Hindi", "English"), []))
    group = ("Poora group", sum(row[1] for row in everyone), sum(row[2] for row in everyone))
    _, hindi, english = rows[0] if scope.member else group
    figure = Shares("Hindi ya English", scope.subtitle, ("Hindi", "English"), [group, *rows])
    return Shown(figure, ("{}% Hindi, {}% English".format(*percents(hindi, english)),))


class View(NamedTuple):
    """One kind of statistic that members can ask for by name."""

    build: Callable[[Scope], Shown]
    #: What else members call it.
    aliases: tuple[str, ...]
    #: The period when none is asked for.
    days: int = 7
    #: Whether it can be shown for one member.
    personal: bool = True


#: The first seven are the daily posts, Monday first.
VIEWS = {
    "gaali": View(_gaalis, ("gaalis", "gaaliyan", "gali", "swearing")),
    "cloud": View(_cloud, ("wordcloud", "baadal"), days=28),
    "links": View(partial(_people, "links", "Links"), ("link",)),
    "corrections": View(_corrections, ("correction", "typos", "typo", "votes")),
    "commands": View(partial(_people, "commands", "Commands"), ("command",)),
    "quotes": View(_quotes, ("quote", "graph", "replies")),
    "messages": View(partial(_people, "messages", "Messages"), ("message", "msgs", "msg")),
    "activity": View(_activity, ("hours", "hour", "weekday", "heatmap", "time"), days=28),
    "trend": View(trend, ("history", "itihaas"), days=90),
    "emoji": View(
        lambda scope: _said("Top emoji", scope, scope.emoji.most_common(_TOP)), ("emojis",), days=28
    ),
    "words": View(lambda scope: _said("Top shabd", scope, scope.top_words(_TOP)), ("word", "shabd"), days=28),
    "sites": View(
        lambda scope: _things("Top sites", scope, top_sites(scope)), ("site", "domains", "websites"), days=28
    ),
    "mix": View(_mix, ("language", "languages", "bhasha", "hindi", "english"), days=28),
    "media": View(_media, ("sticker", "stickers", "photo", "photos", "voice", "video", "videos"), days=28),
    "reactions": View(_reactions, ("reaction", "reacts", "likes"), days=28),
    "mood": View(mood, ("mahaul", "vibe", "sentiment"), days=90, personal=False),
}
WEEK = tuple(VIEWS)[:7]

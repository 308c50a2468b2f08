"""/topics: the names that a chat talks about, and what it has said of each."""

from collections.abc import Sequence
from dataclasses import replace

from gb.features.common import quotes
from gb.features.common.context import (
    STALE_BUTTON,
    ButtonContext,
    ChatContext,
    Finish,
    JobContext,
    MessageContext,
    Refusal,
)
from gb.features.common.declaration import Command, Feature, Intent, JobKind, as_command
from gb.features.common.formatting import in_rows, shorten
from gb.features.common.heard import Heard
from gb.features.common.history import import_hint
from gb.features.stats import pictures
from gb.language.stopwords import is_stop_word
from gb.messages import Bold, Button, Part, Reply, plain
from gb.statistics import periods
from gb.statistics.periods import Period, dated
from gb.statistics.topics import Topic, Topics
from gb.store.members import Members
from gb.store.quotes import Quotes
from gb.store.search import term_hash
from gb.store.topics import LONGEST_TERM, Mentions, Use

_LISTED, _SPEAKERS, _RELATED, _QUOTES, _EDGE_QUOTES = 12, 4, 4, 3, 5
_QUOTE_LENGTH, _LABEL_LENGTH = 160, 24
_NOTHING_SAID = "Is naam ki koi baat nahi mili."


def _topics(ctx: ChatContext | JobContext) -> Topics:
    return Topics(ctx.chat, ctx.services.engine.terms)


def _verdict_buttons(term: str, *verdicts: str) -> list[Button]:
    labels = {"yes": "✅ Haan, naam hai", "no": "🚫 Naam nahi hai"}
    return [Button(labels[verdict], f"topic:{verdict}:{term}") for verdict in verdicts]


def _open_uses(ctx: ChatContext, term: str) -> list[tuple[Use, str]]:
    """A few messages that show this word, each with its spelling there."""
    if not 0 < len(term.encode()) <= LONGEST_TERM or ":" in term:
        return []
    graph = _topics(ctx)
    return [
        (use, quote.open_text[slice(*place)])
        for use, quote in graph.openly(term, Mentions(ctx.chat).uses(term, 10))
        if (place := graph.place(term, quote.open_text))
    ]


def topics(ctx: MessageContext) -> list[Reply]:
    graph = _topics(ctx)
    term = graph.term_of(ctx.args)
    if period := periods.parse(ctx.args or "all", ctx.chat.local(ctx.now)):
        return ctx.later("topics", period=period)
    if graph.get(term):
        return ctx.later("topic", term=term)
    if ctx.named(ctx.args):
        return pictures.me(ctx)
    if graph.is_member(term) or not _open_uses(ctx, term):
        raise Refusal(
            f"{_NOTHING_SAID} Aise: /topics, /topics 30d, /topics goa{import_hint(ctx.chat)}",
            repeats_members=False,
        )
    return ctx.say(
        f"“{shorten(ctx.args, 60)}” ki baat hui hai, par main ise naam nahi ginta. Naam hai?",
        buttons=[_verdict_buttons(term, "yes")],
    )


def list_topics(job: JobContext) -> Finish:
    period = Period(*job.args["period"])
    if not (found := Topics(job.chat, job.services.engine.terms, period).top(_LISTED)):
        raise Refusal(
            f"{period.label.capitalize()}: koi naam baar baar nahi aaya.{import_hint(job.chat)}",
            repeats_members=False,
        )
    lines = [f"\n{at}. {topic.name}: {len(topic.mentions):,}" for at, topic in enumerate(found, 1)]
    buttons = [Button(shorten(topic.name, _LABEL_LENGTH), f"topic:open:{topic.term}") for topic in found]
    return lambda ctx: ctx.say(
        Bold("Kiski baat hoti hai"), f" ({period.label})", *lines, buttons=in_rows(buttons, 3)
    )


def _with_quotes(
    graph: Topics,
    term: str,
    uses: Sequence[Use],
    limit: int,
    heading: Sequence[Part],
    buttons: Sequence[Sequence[Button]] = (),
) -> Finish:
    found = []
    for quote in graph.quotes(term, uses, limit):
        start, _ = graph.place(term, plain(quote.parts)) or (0, 0)
        found.append(quote._replace(parts=tuple(quotes.excerpt(quote.parts, _QUOTE_LENGTH, start))))

    def finish(ctx: ChatContext) -> list[Reply]:
        if not (shown := [quote for quote in found if Quotes(ctx.chat).still_quotable(quote.key)]):
            raise Refusal(_NOTHING_SAID, repeats_members=False)
        listing = quotes.listing(ctx.chat, shown)
        return ctx.say(
            *heading, "\n\n", *listing, buttons=[*buttons, *quotes.erase_buttons(shown)], source="task"
        )

    return finish


def _known(graph: Topics, term: str) -> Topic:
    if not (topic := graph.get(term)):
        raise Refusal(_NOTHING_SAID, repeats_members=False)
    return topic


def show_topic(job: JobContext) -> Finish:
    graph, labels = _topics(job), Members(job.chat).labels()
    topic = _known(graph, job.args["term"])
    first, last = (dated(job.chat.local(topic.mentions[at].time)) for at in (0, -1))
    speakers = [(key, shorten(labels[key], _LABEL_LENGTH), n) for key, n in topic.by_member()[:_SPEAKERS]]
    related = graph.related(topic, _RELATED)
    heading: list[Part] = [
        Bold(topic.name),
        f": {len(topic.mentions):,} messages mein, {first if first == last else f'{first} se {last} tak'}",
        "\nKisne zikr kiya: " + ", ".join(f"{name} ({n:,})" for _, name, n in speakers),
    ]
    if related:
        heading.append("\nSaath mein: " + ", ".join(f"{each.name} ({len(uses):,})" for each, uses in related))
    # Two terms do not fit in a button, so the second goes by its hash.
    edges = [Button(f"💬 {name}", f"edge:{topic.term}:{key}") for key, name, _ in speakers] + [
        Button(f"🔗 {shorten(each.name, _LABEL_LENGTH)}", f"edge:{topic.term}::{term_hash(each.term)}")
        for each, _ in related
    ]
    verdicts = _verdict_buttons(topic.term, *(["no"] if topic.confirmed else ["yes", "no"]))
    return _with_quotes(graph, topic.term, topic.mentions, _QUOTES, heading, [*in_rows(edges, 4), verdicts])


def show_edge(job: JobContext) -> Finish:
    """The messages in which one member mentioned a name, or in which two names came up together."""
    graph = _topics(job)
    topic, member = _known(graph, job.args["term"]), job.args["member"]
    if uses := [use for use in topic.mentions if use.member == member]:
        title = f"{topic.name}, {shorten(Members(job.chat).labels()[member], 40)} ki zubaani"
        return _with_quotes(graph, topic.term, uses, _EDGE_QUOTES, [Bold(title)])
    for other, _ in graph.related(topic, 2 * _RELATED):
        if term_hash(other.term) == job.args["other"]:
            title = f"{other.name}, jab {topic.name} ki baat thi"
            button = Button(shorten(other.name, _LABEL_LENGTH), f"topic:open:{other.term}")
            return _with_quotes(graph, other.term, other.near(topic), _EDGE_QUOTES, [Bold(title)], [[button]])
    raise Refusal(STALE_BUTTON, repeats_members=False)


def pressed_edge(ctx: ButtonContext) -> list[Reply]:
    return ctx.later("edge", term=ctx.arg(0), member=ctx.number(1) if ctx.arg(1) else 0, other=ctx.arg(2))


def pressed(ctx: ButtonContext) -> list[Reply]:
    action, term = ctx.arg(0), ctx.arg(1)
    if action == "open":
        return ctx.later("topic", term=term)
    if action not in ("yes", "no") or not (uses := _open_uses(ctx, term)):
        raise Refusal(STALE_BUTTON)
    mentions = Mentions(ctx.chat)
    mentions.judge(term, is_name=action == "yes")
    if action == "no":
        return ctx.rewrite(
            f"Theek hai, “{uses[0][1]}” ab naam nahi ginunga.", buttons=[_verdict_buttons(term, "yes")]
        )
    for use, spelling in uses:
        mentions.tag(use, term, spelling)
    return ctx.notice("Pakka, ab yeh /topics mein ginega.")


def about(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    graph, subject = _topics(ctx), heard.subject.strip(" ?")
    if len(heard.names) == 1 and subject in ("", heard.member):
        return pictures.me(replace(ctx, args=heard.member))
    if not (term := graph.term_of(subject)) or all(map(is_stop_word, subject.split())):
        return None
    if graph.get(term):
        return ctx.later("topic", term=term)
    # The model cannot know which words are this chat's names, so its confidence passes to whoever can answer.
    intent = "question" if Mentions(ctx.chat).uses(term, 1) else "define"
    guess = heard.read_as(intent).guess._replace(probability=heard.guess.probability)
    others = [each for each in heard.guesses if each.intent not in (intent, "about")]
    return ctx.services.registry.intents[intent].carry_out(ctx, replace(heard, guesses=[guess, *others]))


FEATURE = Feature(
    commands=[
        Command(("topics",), topics, "[30d|naam]", "group kiski baat karta hai", "/topics 30d\n/topics goa")
    ],
    intents=[
        Intent("topics", as_command(topics, "{period}"), "Group ke topics", "topics"),
        Intent("about", about, "Iske baare mein batao"),
    ],
    buttons={"topic": pressed, "edge": pressed_edge},
    jobs={
        "topics": JobKind(list_topics, "quick"),
        "topic": JobKind(show_topic, "quick"),
        "edge": JobKind(show_edge, "quick"),
    },
)

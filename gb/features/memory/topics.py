"""/topics: what a chat talks about, and what it has said of each."""

from collections.abc import Sequence

from gb.core import quotes
from gb.core.context import ChatContext, Finish, JobContext, RequestContext
from gb.core.import_hint import import_hint
from gb.core.requests import STALE_BUTTON, Refusal
from gb.core.shared_requests import Define, Question, ShowCard
from gb.core.wording import in_rows, shorten
from gb.dates import dated
from gb.features.memory.requests import ListTopics, PressTopic, ShowMentions, ShowTopic, TellAbout
from gb.language.stopwords import is_stop_word
from gb.messages import Bold, Button, Part, Reply, plain
from gb.statistics.periods import Period
from gb.statistics.topics import Topic, Topics
from gb.store.members import Members
from gb.store.quotes import Quotes
from gb.store.search import term_hash
from gb.store.topics import LONGEST_TERM, Mentions, Use

_LISTED, _SPEAKERS, _RELATED, _QUOTES, _EDGE_QUOTES = 12, 4, 4, 3, 5
_QUOTE_LENGTH, _LABEL_LENGTH = 160, 24
_NOTHING_SAID = "Iski koi baat nahi mili."


def _topics(ctx: ChatContext | JobContext) -> Topics:
    return Topics(ctx.chat, ctx.services.engine)


def _accept_button(term: str) -> Button:
    return PressTopic("yes", term).button("✅ Haan, topic hai")


def _open_button(topic: Topic) -> Button:
    return PressTopic("open", topic.term).button(shorten(topic.name, _LABEL_LENGTH))


def _open_uses(ctx: ChatContext, term: str) -> list[tuple[Use, str]]:
    """Return a few messages in which this term is not masked, each with its spelling there."""
    if not 0 < len(term.encode()) <= LONGEST_TERM or ":" in term:
        return []
    graph = _topics(ctx)
    return [
        (use, quote.open_text[slice(*place)])
        for use, quote in graph.openly(term, Mentions(ctx.chat).uses(term, 10))
        if (place := graph.place(term, quote.open_text))
    ]


def start_list(ctx: RequestContext, request: ListTopics) -> list[Reply]:
    return ctx.later("topics", period=ctx.dates(request.period))


def by_name(ctx: RequestContext, request: ShowTopic) -> list[Reply] | None:
    graph = _topics(ctx)
    if graph.get(term := graph.term_of(request.subject)):
        return ctx.later("topic", term=term)
    if ctx.roster.named(request.subject):
        return ctx.delegate(ShowCard(ctx.roster.person(request.subject)))
    if graph.is_member(term) or not _open_uses(ctx, term):
        raise Refusal(
            f"{_NOTHING_SAID} Aise: /topics, /topics 30d, /topics goa{import_hint(ctx.chat)}",
            repeats_members=False,
        )
    return ctx.say(
        f"“{shorten(request.subject, 60)}” ki baat hui hai, par main ise topic nahi ginta. Topic hai?",
        buttons=[[_accept_button(term)]],
    )


def list_topics(job: JobContext) -> Finish:
    period = Period(*job.args["period"])
    if not (found := Topics(job.chat, job.services.engine, period).top(_LISTED)):
        raise Refusal(
            f"{period.label.capitalize()}: koi baat baar baar nahi hui.{import_hint(job.chat)}",
            repeats_members=False,
        )
    lines = [f"\n{at}. {topic.name}: {len(topic.mentions):,}" for at, topic in enumerate(found, 1)]
    buttons = [_open_button(topic) for topic in found]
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
        found.append(quotes.shortened(quote, _QUOTE_LENGTH, start))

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
        f"\nPehle {labels[topic.mentions[0].member]} ne chheda. Sabse zyada {topic.peak(job.chat)} mein.",
        "\nKisne zikr kiya: " + ", ".join(f"{name} ({n:,})" for _, name, n in speakers),
    ]
    if related:
        heading.append("\nSaath mein: " + ", ".join(f"{each.name} ({len(uses):,})" for each, uses in related))
    edges = [ShowMentions(topic.term, key).button(f"💬 {name}") for key, name, _ in speakers] + [
        ShowMentions(topic.term, 0, term_hash(each.term)).button(f"🔗 {shorten(each.name, _LABEL_LENGTH)}")
        for each, _ in related
    ]
    reject = PressTopic("no", topic.term).button("🚫 Topic nahi hai")
    verdicts = [reject] if topic.confirmed else [_accept_button(topic.term), reject]
    return _with_quotes(graph, topic.term, topic.mentions, _QUOTES, heading, [*in_rows(edges, 4), verdicts])


def show_mentions(job: JobContext) -> Finish:
    """Quote the messages in which one member mentioned a name, or in which two names came up together."""
    graph = _topics(job)
    topic, member = _known(graph, job.args["term"]), job.args["member"]
    if uses := [use for use in topic.mentions if use.member == member]:
        title = f"{topic.name}, {shorten(Members(job.chat).labels()[member], 40)} ki zubaani"
        return _with_quotes(graph, topic.term, uses, _EDGE_QUOTES, [Bold(title)])
    for other, _ in graph.related(topic, 2 * _RELATED):
        if term_hash(other.term) == job.args["other"]:
            title = f"{other.name}, jab {topic.name} ki baat thi"
            button = _open_button(other)
            return _with_quotes(graph, other.term, other.near(topic), _EDGE_QUOTES, [Bold(title)], [[button]])
    raise Refusal(STALE_BUTTON, repeats_members=False)


def start_mentions(ctx: RequestContext, request: ShowMentions) -> list[Reply]:
    return ctx.later("edge", term=request.term, member=request.member, other=request.other)


def press(ctx: RequestContext, request: PressTopic) -> list[Reply]:
    action, term = request.action, request.term
    if action == "open":
        return ctx.later("topic", term=term)
    if not (uses := _open_uses(ctx, term)):
        raise Refusal(STALE_BUTTON)
    mentions = Mentions(ctx.chat)
    mentions.judge(term, is_topic=action == "yes")
    if action == "no":
        return ctx.rewrite(
            f"Theek hai, “{uses[0][1]}” ab topic nahi ginunga.", buttons=[[_accept_button(term)]]
        )
    return ctx.notice("Pakka, ab yeh /topics mein ginega.")


def about(ctx: RequestContext, request: TellAbout) -> list[Reply] | None:
    graph, subject = _topics(ctx), request.subject.strip(" ?")
    # An empty term counts as a member's, and `Define` finds the member in the question.
    if not graph.is_member(term := graph.term_of(subject)):
        if all(map(is_stop_word, subject.split())):
            return None
        if graph.get(term):
            return ctx.later("topic", term=term)
        if Mentions(ctx.chat).uses(term, 1):
            return ctx.delegate(Question(request.question))
    return ctx.delegate(Define(subject, request.question))

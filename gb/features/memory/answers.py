"""Answers a question about the past with quotes. GB asserts nothing itself, and says so if it finds none."""

from collections.abc import Sequence
from dataclasses import replace

from gb.conversation.model import asking, talking
from gb.core import quotes
from gb.core.context import ChatContext, Finish, JobContext, RequestContext
from gb.core.import_hint import import_hint
from gb.core.shared_requests import GuessNote, Question
from gb.features.memory import evidence, paging
from gb.features.memory.evidence import Found
from gb.features.memory.recall import answer_types
from gb.language.addressing import asks
from gb.language.tokens import tokenise
from gb.messages import Button, Reply, plain
from gb.quoting.rule import MASK
from gb.store.members import Members
from gb.store.quotes import Quotes
from gb.store.recall import Recall
from gb.values.people import Roster, words_for

_SHOWN, _MOST_PAGES = 3, 5
_LENGTH, _LENGTH_BEFORE = 150, 75
#: Under this share of the question's subject, a line is no evidence.
_LEAST_COVER = 0.45
_STRONG_COVER = 0.8
#: A line is shown only if it scores this share of the best one's score.
_LEAST_SHARE = 0.33
_ONE_TALK = 900


def answer(ctx: RequestContext, request: Question) -> list[Reply] | None:
    if request.certainty == "sure" or (request.certainty == "likely" and is_spoken_of(ctx, request.text)):
        return paging.start(
            ctx, "answer", text=request.text, subject=request.subject, asker=ctx.member.key, time=ctx.now
        )
    return None


def _say_not_found(ctx: ChatContext) -> list[Reply]:
    line = ctx.one_of("Yeh mujhe nahi pata.", "Nahi pata yaar.", "Yeh toh nahi pata.")
    return ctx.say(
        f"{line} Na notes mein mila, na chat mein.{import_hint(ctx.chat)}",
        source="puzzled",
        repeats_members=False,
    )


def is_spoken_of(ctx: ChatContext, text: str) -> bool:
    """Whether a text is a question whose main words the chat has used. This is quick, and only a hint."""
    tokens = tokenise(text)
    if not (
        asks(text)
        or answer_types.is_question(text, tokens[:12])
        or answer_types.wanted(tokens) - {"decision"}
    ):
        return False
    now, store = ctx.chat.local(ctx.now), Recall(ctx.chat)
    sought = evidence.read_question(ctx.chat, ctx.services.engine, text, None, now).sought
    used = sum(word.importance for word in sought if store.count(word.equivalents, 1))
    return used > _LEAST_COVER * sum(word.importance for word in sought)


def best(job: JobContext, text: str, asker: int | None, time: float, limit: int) -> list[Found]:
    """Return the messages that answer a question well enough to show, best first, with no line twice."""
    engine = job.services.engine
    question = evidence.read_question(
        job.chat, engine, text, asker, job.chat.local(time), job.args.get("subject", "")
    )
    found = evidence.find(job.chat, engine, question, 3 * limit)
    found = [each for each in found if each.cover >= _LEAST_COVER]
    kept: list[Found] = []
    for each in found:
        shown = {quote.open_text for other in kept for quote in (other.quote, other.before) if quote}
        if each.score < _LEAST_SHARE * found[0].score or each.quote.open_text in shown:
            continue
        if each.before and each.before.open_text in shown:
            # Its question moves from a place of its own to the front of its answer.
            alone = [other for other in kept if other.quote == each.before and not other.before]
            if alone and answer_types.is_question(text := each.before.open_text, tokenise(text)):
                kept[kept.index(alone[0])] = each
                continue
            each = each._replace(before=None)
        kept.append(each)
    return kept[:limit]


def _in_reading_order(found: Sequence[Found]) -> list[Found]:
    """Sort by conversation, latest first, since a plan may have changed. Within each, the best line leads."""

    def talk_ended(each: Found) -> int:
        return max(o.quote.time for o in found if abs(o.quote.time - each.quote.time) < _ONE_TALK)

    return sorted(found, key=lambda each: -talk_ended(each))


def _is_general(job: JobContext) -> bool:
    """Whether the question names nobody in the group, so that a language model might know the answer."""
    text = job.args["text"]
    # Not "us", which is also a country.
    personal = words_for("myself") | words_for("own") | (words_for("we") - {"us"}) | {"group", "kisne"}
    names = Roster(job.chat, job.services.engine).names_in(text)
    return not names and personal.isdisjoint(token.word for token in tokenise(text))


def look(job: JobContext) -> Finish:
    """Find one page of quotes that answer a question."""
    page = job.args["page"]
    found = best(job, job.args["text"], job.args["asker"], job.args["time"], (page + 1) * _SHOWN + 1)
    more = len(found) > (page + 1) * _SHOWN and page + 1 < _MOST_PAGES
    evidence_lines = [quote for each in found[:_SHOWN] for quote in (each.before, each.quote) if quote]
    worded = asking.word(job, "Answer the request from the messages.", evidence_lines)
    general = not found and _is_general(job)

    def finish(ctx: ChatContext) -> list[Reply]:
        store, above = Quotes(ctx.chat), worded.above(ctx)
        chosen = _in_reading_order(found[page * _SHOWN :][:_SHOWN])
        chosen = [each for each in chosen if store.still_quotable(each.quote.key)]
        if not chosen and page:
            return ctx.say("Bas, aur kuch nahi mila.", source="task", repeats_members=False)
        is_weak = not page and all(each.cover < _STRONG_COVER for each in chosen)
        # A note that is safe to show beats weak evidence, and any near note beats none.
        if is_weak and (note := ctx.delegate(GuessNote(job.args["text"], only_if_safe=bool(chosen)))):
            return [replace(reply, source=reply.source or "task") for reply in note]
        if not chosen:
            return talking.instead(ctx, _say_not_found(ctx)) if general else _say_not_found(ctx)
        if not page and (later := asking.reword(ctx, "worded answer", job.args)) is not None:
            return later
        if not all(store.still_quotable(quote.key) for quote in evidence_lines):
            above = []
        shown = [quotes.shortened(each.quote, _LENGTH, each.at) for each in chosen]
        answered = {
            each.quote.key: quotes.shortened(each.before, _LENGTH_BEFORE)
            for each in chosen
            if each.before and store.still_quotable(each.before.key)
        }
        buttons = quotes.erase_buttons(shown) + paging.buttons(job, more)
        hint = ""
        if (masked := next((q for q in shown if MASK in plain(q.parts)), None)) and "request" in job.args:
            author = Members(ctx.chat).labels()[masked.member]
            hint = f"\n\n{MASK} chhupa hai. {author} ne likha tha: woh ya admin 📌 dabaye toh dikha dunga."
            question = job.args["request"].partition(":")[2]
            buttons.insert(0, [Button("📌 Note bana do", f"unmask:{masked.key}:{question}")])
        return ctx.say(
            *above, *quotes.listing(ctx.chat, shown, answered), hint, buttons=buttons, source="task"
        )

    return finish

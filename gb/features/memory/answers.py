"""Answers a question about the past with quotes. GB asserts nothing itself, and says so if it finds none."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gb.conversation.model import asking, talking
from gb.core import quotes
from gb.core.context import ChatContext, Finish, JobContext, RequestContext
from gb.core.import_hint import import_hint
from gb.core.shared_requests import CheckNote, GuessNote, Question
from gb.dates import dated
from gb.features.memory import evidence, layout, model_help, paging
from gb.features.memory.evidence import Found
from gb.features.memory.recall import answer_types
from gb.language.addressing import asks
from gb.language.tokens import tokenise
from gb.messages import Button, Part, Reply, plain
from gb.quoting.rule import MASK, Quote
from gb.store.members import Members
from gb.store.quotes import Quotes
from gb.store.recall import Recall
from gb.values.people import Roster, words_for

_MOST_PAGES = 5
#: Under the first share of the question's subject a stretch is no evidence, and from the second GB is sure.
_LEAST_COVER, _SURE_COVER = 0.34, 0.85
#: The share of a question's subject that the chat must have used, for it to be about the chat.
_SPOKEN_OF = 0.3
#: A stretch shares the first one's page if it scores this much of that one's score.
_NEARLY_AS_GOOD = 0.6
_UNSURE = "Pakka nahi pata. Sabse milti-julti baat yeh mili:\n\n"


def answer(ctx: RequestContext, request: Question) -> list[Reply] | None:
    if request.certainty == "sure" or (request.certainty == "likely" and _is_spoken_of(ctx, request.text)):
        return paging.start(
            ctx, "answer", text=request.text, subject=request.subject, asker=ctx.member.key, time=ctx.now
        )
    return None


def _say_not_found(ctx: ChatContext) -> list[Reply]:
    line = ctx.one_of("Yeh mujhe nahi pata.", "Nahi pata yaar.", "Yeh toh nahi pata.")
    words = f"{line} Na notes mein mila, na chat mein.{import_hint(ctx.chat)}"
    return ctx.say(words, source="puzzled", repeats_members=False)


def _is_spoken_of(ctx: ChatContext, text: str) -> bool:
    """Whether a text is a question whose main words the chat has used. This is quick, and only a hint."""
    tokens = tokenise(text)
    wants = answer_types.wanted(tokens) - {"decision"}
    if not (wants or asks(text) or answer_types.is_question(text, tokens[:12])):
        return False
    now, store = ctx.chat.local(ctx.now), Recall(ctx.chat)
    sought = evidence.read_question(ctx.chat, ctx.services.engine, text, None, now).sought
    used = sum(word.importance for word in sought if store.count(word.equivalents, 1))
    return used > _SPOKEN_OF * sum(word.importance for word in sought)


def search(job: JobContext, text: str, subject: str = "") -> list[Found]:
    """The stretches that answer a question well enough to show, best first."""
    engine, asked_at = job.services.engine, job.chat.local(job.args["time"])
    question = evidence.read_question(job.chat, engine, text, job.args["asker"], asked_at, subject)
    found = evidence.find(job.chat, engine, question, model_help.MOST_OFFERED) if text else []
    best_cover = max((each.cover for each in found[: len(layout.ROOM)]), default=0)
    if best_cover < _LEAST_COVER:
        return []
    return [each for each in found if each.cover >= best_cover / 2 and each.lines]


def _changes(later: Found, time: float) -> bool:
    """Whether a stretch may change what was said at that time."""
    return later.decides and later.cover >= _SURE_COVER and later.lines[0].quote.time > time


def _pages(found: list[Found]) -> list[list[Found]]:
    """Sort stretches into pages, each with the best that is left, any later change and its close rivals."""
    pages = []
    while found:
        first, *rest = found
        ended = first.lines[-1].quote.time
        rivals = (
            each for each in rest if each.score >= _NEARLY_AS_GOOD * first.score or _changes(each, ended)
        )
        pages.append([first, *sorted(rivals, key=lambda each: not _changes(each, ended))][: len(layout.ROOM)])
        found = [each for each in rest if each not in pages[-1]]
    return pages


def _is_general(job: JobContext) -> bool:
    """Whether the question names nobody in the group, so that a language model might know the answer."""
    text = job.args["text"]
    # Not "us", which is also a country.
    personal = words_for("myself") | words_for("own") | (words_for("we") - {"us"}) | {"group", "kisne"}
    names = Roster(job.chat, job.services.engine).names_in(text)
    return not names and personal.isdisjoint(token.word for token in tokenise(text))


def _show(ctx: ChatContext, job: JobContext, page: Sequence[Found]) -> tuple[list[Part], list[list[Button]]]:
    """The stretches as conversations, without any line that was withdrawn meanwhile."""
    parts: list[Part] = []
    shown: list[Quote] = []
    for found, room in zip(page, layout.ROOM, strict=False):
        if lines := [q for q in layout.trimmed(found, room) if Quotes(ctx.chat).still_quotable(q.key)]:
            heading = "Baad mein, " * _changes(found, page[0].lines[-1].quote.time)
            parts += ["\n\n", *layout.conversation(ctx.chat, lines, heading)]
            shown += lines
    buttons = quotes.erase_buttons(shown)
    if (masked := next((q for q in shown if MASK in plain(q.parts)), None)) and "request" in job.args:
        author = Members(ctx.chat).labels()[masked.member]
        parts.append(f"\n\n{MASK} chhupa hai. {author} ne likha tha: woh ya admin 📌 dabaye toh dikha dunga.")
        question = job.args["request"].partition(":")[2]
        buttons.insert(0, [Button("📌 Note bana do", f"unmask:{masked.key}:{question}")])
    return parts[1:], buttons


def look(job: JobContext) -> Finish:
    """Find one page of stretches that answer a question."""
    number, found = job.args["page"], search(job, job.args["text"], job.args.get("subject", ""))
    is_sure, general = bool(found) and found[0].cover >= _SURE_COVER, not found and _is_general(job)
    requests: list[asking.Outcome] = []
    if "asked" in job.args and not is_sure:
        found, requests = model_help.improve(job, found, partial(search, job))
    pages = _pages(found)[:_MOST_PAGES]
    page = pages[number] if number < len(pages) else []
    given = [
        quote for each, room in zip(page, layout.ROOM, strict=False) for quote in layout.trimmed(each, room)
    ]
    worded = asking.word(job, "Answer the request from the messages.", given * is_sure)

    def finish(ctx: ChatContext) -> list[Reply]:
        for request in requests:
            request.settle(ctx)
        above, (parts, buttons) = worded.above(ctx), _show(ctx, job, page)
        if not parts and number:
            return ctx.say("Bas, aur kuch nahi mila.", source="task", repeats_members=False)
        # A note that is safe to show beats weak evidence, and any near note beats none.
        guess = GuessNote(job.args["text"], only_if_safe=bool(parts))
        if not (number or is_sure) and (note := ctx.delegate(guess)):
            return [replace(reply, source=reply.source or "task") for reply in note]
        if not parts:
            return talking.instead(ctx, _say_not_found(ctx)) if general else _say_not_found(ctx)
        if not number and (later := asking.reword(ctx, "worded answer", job.args)) is not None:
            return later
        buttons += paging.buttons(job, number + 1 < len(pages))
        if page[0].cover >= _SURE_COVER and is_sure:
            return ctx.say(*above, *parts, buttons=buttons, source="task")
        return ctx.say(_UNSURE, *parts, buttons=buttons, source="unsure")

    return finish


def start_check(ctx: RequestContext, request: CheckNote) -> list[Reply]:
    return ctx.later(
        "later change", text=request.question, asker=ctx.member.key, time=ctx.now, saved=request.saved
    )


def check_note(job: JobContext) -> Finish:
    """Quote the talk that may have changed what a note says. Mostly there is none, and GB adds nothing."""
    saved = job.args["saved"]
    later = [each for each in search(job, job.args["text"]) if _changes(each, saved)][:1]

    def finish(ctx: ChatContext) -> list[Reply]:
        parts, buttons = _show(ctx, job, later)
        opening = f"Par yeh note {dated(ctx.chat.local(saved))} ka hai. Uske baad chat mein:\n\n"
        return ctx.say(opening, *parts, buttons=buttons, source="task") if parts else []

    return finish

"""/new learns the words of a Wikipedia article. /shabd lists, adds and unlearns the chat's words."""

import logging

from gb.core.context import ChatContext, Finish, JobContext, RequestContext
from gb.core.encyclopedia import Unreachable
from gb.core.requests import Done, Missing, Refusal
from gb.core.wording import page_of
from gb.features.spelling.requests import ChangeWords, LearnArticle, ListWords
from gb.language.reading import Reading
from gb.language.tokens import Kind, tokenise
from gb.messages import Bold, Reply
from gb.store.words import MAX_WORDS, Words

logger = logging.getLogger(__name__)

MAX_TERM = 100

_FULL = f"Is chat mein {MAX_WORDS:,} shabd hi aa sakte hain. /shabd del se jagah banao."
_UNREACHABLE = "Wikipedia abhi jawab nahi de raha, toh kuch nahi seekha. Thodi der mein phir bolo."


def learn(ctx: RequestContext, request: LearnArticle) -> list[Reply]:
    term = " ".join(request.subject.split())
    if len(term) > MAX_TERM:
        raise Refusal(f"Kya seekhun? Aise, {MAX_TERM} akshar tak: /new Kubernetes", repeats_members=False)
    return ctx.later("lesson", term=term, logged=ctx.sources[-1])


def learn_article(job: JobContext) -> Finish:
    term, encyclopedia = job.args["term"], job.services.encyclopedia
    article, excuse = None, "Wikipedia band hai"
    if encyclopedia:
        try:
            article, excuse = encyclopedia.article(term, whole=True), "Wikipedia pe article nahi mila"
        except Unreachable as error:
            logger.warning("Wikipedia: %s", error)
            raise Refusal(_UNREACHABLE, repeats_members=False) from None
    text = article.text if article else term
    reading = Reading(job.services.engine)
    reading.add(text, tokenise(text))
    rare, total, distinct = reading.rare(), reading.words.total(), len(reading.words)
    fresh = sum(not Words(job.chat).knows(word) for word in rare)
    if Words(job.chat).size() + fresh > MAX_WORDS:
        raise Refusal(_FULL, repeats_members=False)
    pairs = dict(reading.pairs.most_common(Words(job.chat).room_for_pairs()))

    def finish(ctx: ChatContext) -> list[Reply]:
        words = Words(ctx.chat)
        words.teach(rare, "text", job.args["logged"])
        words.teach_pairs(pairs, job.args["logged"])
        words.record_lesson(job.args["logged"], article.title if article else None, total, fresh, distinct)
        figures = f"\nTotal shabd: {total:,}\nNaye: {fresh:,}\nAlag-alag: {distinct:,}"
        if article:
            return ctx.say("📖 ", Bold(article.title), " padh liya.", figures)
        return ctx.say(f"{excuse}, toh sirf ", Bold(term), " seekh liya.", figures)

    return finish


def change(ctx: RequestContext, request: ChangeWords) -> Done:
    table = Words(ctx.chat)
    named = list(dict.fromkeys(token.word for token in tokenise(request.subject) if token.kind is Kind.LATIN))
    if not named:
        raise Missing("subject", "Kaun sa shabd? Roman letters mein likho.")
    known = [word for word in named if table.knows(word)]
    if request.action == "del":
        if not known:
            raise Refusal("Yeh is group ka sikhaya hua nahi hai. List: /shabd", repeats_members=False)
        table.unlearn(known)
        return Done(ctx.say("Bhool gaya: ", ", ".join(known)), ChangeWords("add", " ".join(known)))
    if table.size() + len(named) > MAX_WORDS:
        raise Refusal(_FULL, repeats_members=False)
    table.teach(dict.fromkeys(named, 1), "text", ctx.sources[-1])
    new = " ".join(word for word in named if word not in known)
    return Done(ctx.say("Seekh liya: ", ", ".join(named)), ChangeWords("del", new) if new else None)


def show(ctx: RequestContext, request: ListWords) -> list[Reply]:
    return ctx.later("word list", page=request.page)


def list_words(job: JobContext) -> Finish:
    learned = Words(job.chat).all()
    if not learned:
        raise Refusal(
            "Is group se abhi koi shabd nahi seekha. Correction pe ➕ dabao, ya /new topic.",
            repeats_members=False,
        )
    page, more = page_of(learned, job.args["page"], 100, "/shabd")
    shown = filter(job.quoter.may_show, page)
    listing = (
        f"Seekhe hue shabd ({len(learned):,}): {', '.join(shown)}\n\nHatane ke liye: /shabd del SHABD{more}"
    )
    return lambda ctx: ctx.say(listing)

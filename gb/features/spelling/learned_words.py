"""/new learns the words of a Wikipedia article. /shabd lists, adds and unlearns the chat's words."""

import logging

from gb.features.common.context import ChatContext, Finish, JobContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent, JobKind, as_command
from gb.features.common.encyclopedia import Unreachable
from gb.features.common.formatting import ADD, DELETE, LIST, page_of
from gb.language.reading import Reading
from gb.language.tokens import Kind, tokenise
from gb.messages import Bold, Reply
from gb.quoting.rule import Quoter
from gb.store.words import MAX_WORDS, Words

logger = logging.getLogger(__name__)

MAX_TERM = 100

_FULL = f"Is chat mein {MAX_WORDS:,} shabd hi aa sakte hain. /shabd del se jagah banao."
_UNREACHABLE = "Wikipedia abhi jawab nahi de raha, toh kuch nahi seekha. Thodi der mein phir bolo."


def new(ctx: MessageContext) -> list[Reply]:
    term = " ".join(ctx.args.split())
    if not term or len(term) > MAX_TERM:
        raise Refusal(f"Kya seekhun? Aise, {MAX_TERM} akshar tak: /new Kubernetes", repeats_members=False)
    return ctx.later("lesson", term=term, logged=ctx.logged)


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


def words(ctx: MessageContext) -> list[Reply]:
    verb, rest = ctx.split()
    table = Words(ctx.chat)
    named = list(dict.fromkeys(token.word for token in tokenise(rest) if token.kind is Kind.LATIN))
    if verb in ADD and named:
        if table.size() + len(named) > MAX_WORDS:
            raise Refusal(_FULL, repeats_members=False)
        table.teach(dict.fromkeys(named, 1), "text", ctx.logged)
        return ctx.say("Seekh liya: ", ", ".join(named))
    if verb in DELETE | {"unlearn", "bhulja"} and named:
        if not (known := [word for word in named if table.knows(word)]):
            raise Refusal("Yeh is group ka sikhaya hua nahi hai. List: /shabd", repeats_members=False)
        table.unlearn(known)
        return ctx.say("Bhool gaya: ", ", ".join(known))
    if verb and verb not in LIST and not verb.isdecimal():
        raise Refusal("Aise: /shabd, /shabd add jugaadu, /shabd del jugaadu", repeats_members=False)
    return ctx.later("word list", page=rest or verb)


def list_words(job: JobContext) -> Finish:
    learned = Words(job.chat).all()
    if not learned:
        raise Refusal(
            "Is group se abhi koi shabd nahi seekha. Correction pe ➕ dabao, ya /new topic.",
            repeats_members=False,
        )
    page, more = page_of(learned, job.args["page"], 100, "/shabd")
    shown = filter(Quoter(job.chat, job.services.engine.terms).may_show, page)
    listing = (
        f"Seekhe hue shabd ({len(learned):,}): {', '.join(shown)}\n\nHatane ke liye: /shabd del SHABD{more}"
    )
    return lambda ctx: ctx.say(listing)


FEATURE = Feature(
    commands=[
        Command(("new",), new, "topic", "Wikipedia se naye shabd seekhta hoon"),
        Command(
            ("shabd", "words"),
            words,
            "",
            "is group se seekhe shabd; add, del bhi",
            "/shabd add jugaadu\n/shabd del jugaadu",
        ),
    ],
    intents=[
        Intent("learn", as_command(new, "{subject}"), "Wikipedia se seekho", "new", costly=True),
        Intent("words", as_command(words), "Seekhe shabd dikhao", "shabd"),
        Intent(
            "words_change",
            as_command(words, "{variant} {subject}"),
            "Shabd jodo ya hatao",
            "shabd",
            costly=True,
        ),
    ],
    jobs={"word list": JobKind(list_words, "quick"), "lesson": JobKind(learn_article, "wikipedia")},
)

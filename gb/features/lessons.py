"""/new learns the words of a Wikipedia article. /shabd lists, adds and unlearns the chat's words."""

import logging

from gb.features.context import Call, Finish, Refusal, Room, Work
from gb.features.encyclopedia import Unreachable
from gb.features.wording import ADD, DELETE, LIST, page_of
from gb.language.reading import Reading
from gb.language.tokens import Kind, tokenise
from gb.messages import Bold, Reply
from gb.quoting.rule import Quoter
from gb.store.words import MAX_WORDS, Words

logger = logging.getLogger(__name__)

MAX_TERM = 100

_FULL = f"Is chat mein {MAX_WORDS:,} shabd hi aa sakte hain. /shabd del se jagah banao."
_UNREACHABLE = "Wikipedia abhi jawab nahi de raha, toh kuch nahi seekha. Thodi der mein phir bolo."


def new(call: Call) -> list[Reply]:
    term = " ".join(call.args.split())
    if not term or len(term) > MAX_TERM:
        raise Refusal(f"Kya seekhun? Aise, {MAX_TERM} akshar tak: /new Kubernetes", quotes=False)
    return call.later("lesson", term=term, logged=call.logged)


def study(work: Work) -> Finish:
    term, encyclopedia = work.args["term"], work.services.encyclopedia
    article, excuse = None, "Wikipedia band hai"
    if encyclopedia:
        try:
            article, excuse = encyclopedia.article(term, whole=True), "Wikipedia pe article nahi mila"
        except Unreachable as error:
            logger.warning("Wikipedia: %s", error)
            raise Refusal(_UNREACHABLE, quotes=False) from None
    text = article.text if article else term
    reading = Reading(work.services.engine)
    reading.add(text, tokenise(text))
    rare, total, distinct = reading.rare(), reading.words.total(), len(reading.words)
    fresh = sum(not Words(work.chat).knows(word) for word in rare)
    if Words(work.chat).size() + fresh > MAX_WORDS:
        raise Refusal(_FULL, quotes=False)
    pairs = dict(reading.pairs.most_common(Words(work.chat).room_for_pairs()))

    def finish(room: Room) -> list[Reply]:
        words = Words(room.chat)
        words.teach(rare, "text", work.args["logged"])
        words.teach_pairs(pairs, work.args["logged"])
        words.record_lesson(work.args["logged"], article.title if article else None, total, fresh, distinct)
        figures = f"\nTotal shabd: {total:,}\nNaye: {fresh:,}\nAlag-alag: {distinct:,}"
        if article:
            return room.say("📖 ", Bold(article.title), " padh liya.", figures)
        return room.say(f"{excuse}, toh sirf ", Bold(term), " seekh liya.", figures)

    return finish


def words(call: Call) -> list[Reply]:
    verb, rest = call.split()
    table = Words(call.chat)
    named = list(dict.fromkeys(token.word for token in tokenise(rest) if token.kind is Kind.LATIN))
    if verb in ADD and named:
        if table.size() + len(named) > MAX_WORDS:
            raise Refusal(_FULL, quotes=False)
        table.teach(dict.fromkeys(named, 1), "text", call.logged)
        return call.say("Seekh liya: ", ", ".join(named))
    if verb in DELETE | {"unlearn", "bhulja"} and named:
        if not (known := [word for word in named if table.knows(word)]):
            raise Refusal("Yeh is group ka sikhaya hua nahi hai. List: /shabd", quotes=False)
        table.unlearn(known)
        return call.say("Bhool gaya: ", ", ".join(known))
    if verb and verb not in LIST and not verb.isdecimal():
        raise Refusal("Aise: /shabd, /shabd add jugaadu, /shabd del jugaadu", quotes=False)
    return call.later("word list", page=rest or verb)


def list_words(work: Work) -> Finish:
    learned = Words(work.chat).all()
    if not learned:
        raise Refusal(
            "Is group se abhi koi shabd nahi seekha. Correction pe ➕ dabao, ya /new topic.", quotes=False
        )
    page, more = page_of(learned, work.args["page"], 100, "/shabd")
    shown = filter(Quoter(work.chat, work.services.engine.terms).may_show, page)
    listing = (
        f"Seekhe hue shabd ({len(learned):,}): {', '.join(shown)}\n\nHatane ke liye: /shabd del SHABD{more}"
    )
    return lambda room: room.say(listing)

"""/new: learns the words of a Wikipedia article."""

import logging
from collections import Counter

from gb.features.context import Call, Finish, Refusal, Room, Work
from gb.features.encyclopedia import Unreachable
from gb.language.tokens import Kind, tokenise
from gb.messages import Bold, Reply
from gb.store.words import MAX_WORDS, Words

logger = logging.getLogger(__name__)

MAX_TERM = 100


def new(call: Call) -> list[Reply]:
    term = " ".join(call.args.split())
    if not term or len(term) > MAX_TERM:
        raise Refusal(f"Kya seekhun? Aise, {MAX_TERM} akshar tak: /new Kubernetes")
    return call.later("lesson", term=term, logged=call.logged)


def study(work: Work) -> Finish:
    term, encyclopedia = work.args["term"], work.services.encyclopedia
    article, excuse = None, "Wikipedia band hai"
    if encyclopedia:
        try:
            article, excuse = encyclopedia.article(term), "Wikipedia pe article nahi mila"
        except Unreachable as error:
            logger.warning("Wikipedia: %s", error)
            excuse = "Wikipedia abhi jawab nahi de raha"
    tokens = tokenise(article.text if article else term)
    counts = Counter(token.word for token in tokens if token.kind in (Kind.LATIN, Kind.DEVANAGARI))

    def finish(room: Room) -> list[Reply]:
        words = Words(room.chat)
        rare = {word: n for word, n in counts.items() if word not in room.services.engine.vocabulary}
        fresh = sum(not words.knows(word) for word in rare)
        if words.size() + fresh > MAX_WORDS:
            raise Refusal(f"Is chat ke {MAX_WORDS:,} shabd poore ho gaye. Aur jagah nahi.")
        words.teach(rare, "text")
        words.record_lesson(
            work.args["logged"], article and article.title, counts.total(), fresh, len(counts)
        )
        figures = f"\nTotal shabd: {counts.total():,}\nNaye: {fresh:,}\nAlag-alag: {len(counts):,}"
        if article:
            return room.say("📖 ", Bold(article.title), " padh liya.", figures)
        return room.say(f"{excuse}, toh sirf ", Bold(term), " seekh liya.", figures)

    return finish

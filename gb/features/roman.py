"""/roman: Devanagari as people would type it."""

import regex

from gb.features import quotes
from gb.features.context import Call, Finish, Refusal, Work
from gb.messages import Reply


def roman(call: Call) -> list[Reply]:
    text = quotes.given_text(call)
    if not regex.search(r"\p{Devanagari}", text):
        raise Refusal("Devanagari toh do! Aise: /roman क्या हाल है, ya kisi message pe reply karke /roman")
    return call.later("roman", text=text, spoiler=quotes.has_spoiler(call, replied=not call.args))


def romanise(work: Work) -> Finish:
    text = work.services.engine.transliterator.romanise(work.args["text"])
    return lambda room: room.say(quotes.covered(text, work.args.get("spoiler", False)))

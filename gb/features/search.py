"""/dhoond: searches the chat's history, whatever the spelling."""

from gb.features.context import Call, Finish, Refusal, Work
from gb.features.wording import shorten
from gb.language.terms import Terms
from gb.language.tokens import tokenise
from gb.messages import Bold, Part, Reply
from gb.store.members import Members
from gb.store.search import Search

MAX_WORDS = 10
_SHOWN = 8
_LENGTH = 140


def search(call: Call) -> list[Reply]:
    terms = call.services.engine.terms.of(tokenise(call.args[:500]))
    if not terms or len(terms) > MAX_WORDS:
        raise Refusal(f"Kya dhoondun? {MAX_WORDS} shabd tak, aise: /dhoond goa trip")
    return call.later("search", terms=terms)


def find(work: Work) -> Finish:
    wanted, terms = set(work.args["terms"]), work.services.engine.terms
    # The index holds hashes, which can collide.
    hits = [
        hit for hit in Search(work.chat).holding(wanted, 50) if wanted <= set(terms.of(tokenise(hit.text)))
    ]
    if not hits:
        raise Refusal("Kuch nahi mila. Kam shabd try karo?")
    labels = Members(work.chat).labels()
    parts: list[Part] = []
    for hit in hits[:_SHOWN]:
        when = f"{work.chat.local(hit.time):%d %b %Y}"
        parts += [
            "\n\n",
            Bold(shorten(labels[hit.member], 40)),
            f", {when}\n",
            _excerpt(hit.text, wanted, terms),
        ]
    if len(hits) > _SHOWN:
        parts.append("\n\nPurane aur bhi hain. Ek shabd aur jodo.")
    return lambda room: room.say(*parts[1:], quotes=True)


def _excerpt(text: str, wanted: set[str], terms: Terms) -> str:
    first = next(token.start for token in tokenise(text) if wanted.intersection(terms.of([token])))
    if len(text) <= _LENGTH or first < _LENGTH // 2:
        return shorten(text, _LENGTH)
    return "…" + shorten(text[text.rfind(" ", first - _LENGTH // 2, first - 20) + 1 or first :], _LENGTH)

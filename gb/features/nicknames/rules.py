"""Which nicknames are allowed."""

from enum import Enum

import regex

from gb.language.addressing import address
from gb.language.engine import Engine
from gb.language.names import fold
from gb.language.stopwords import is_stop_word
from gb.language.tokens import tokenise
from gb.messages import GB
from gb.quoting.rule import Quoter
from gb.store.chats import Chat
from gb.store.members import Member, Members
from gb.values.people import words_for

MAX_LENGTH = 24
MAX_EACH = 8
#: Up to three words that start with a letter: `Chintu`, `Big B`.
_SHAPE = regex.compile(r"\p{L}[\p{L}\p{M}\d]+(?:[ _.-][\p{L}\p{M}\d]+){0,2}")


class Objection(Enum):
    """A reason why a member cannot have a nickname, as GB says it."""

    SHAPE = f"Naam chhota rakho: teen shabd aur {MAX_LENGTH} akshar tak, bina emoji ya link ke."
    GB = "Mera naam GB hi theek hai, aur woh sirf mera hai."
    ABUSE = "Gaali wala naam nahi chalega."
    WORD = "Yeh shabd toh har doosri line mein aata hai. Koi aur naam socho."
    SECRET = "Yeh naam kam, password zyada lagta hai."
    TAKEN = "Is naam se yahan pehle hi koi aur jaana jaata hai."
    FULL = f"Ek insaan ke {MAX_EACH} naam kaafi hain. Pehle ek hatao: /naam del naam"


def objection(chat: Chat, engine: Engine, name: str, member: Member) -> Objection | None:
    """Why this member cannot have this nickname; None if they can."""
    members = Members(chat)
    if len(name) > MAX_LENGTH or not _SHAPE.fullmatch(name):
        return Objection.SHAPE
    tokens = tokenise(name)
    if member.is_gb or address(name, GB.name):
        return Objection.GB
    if engine.gaali.has_slur(name, tokens) or engine.gaali.find(name, tokens):
        return Objection.ABUSE
    if fold(name) in words_for("myself") | {"me"} or all(is_stop_word(token.word) for token in tokens):
        return Objection.WORD
    if Quoter(chat, engine.terms).masked(name) != name:
        return Objection.SECRET
    if (match := members.index().find(name, engine)) and match.keys != (member.key,):
        return Objection.TAKEN
    return Objection.FULL if sum(n.member == member.key for n in members.nicknames()) >= MAX_EACH else None

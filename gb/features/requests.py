"""Carries out plain-language requests, with the same features as the commands."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import regex
from rapidfuzz import fuzz

from gb.features import (
    incidents,
    insults,
    leaderboard,
    lessons,
    notes,
    privacy,
    roman,
    search,
    settings,
    stats,
)
from gb.features.context import STALE_BUTTON, Call, Finish, Option, Refusal, Tap, Work
from gb.features.encyclopedia import Unreachable
from gb.features.wording import joined, shorten
from gb.messages import Bold, Button, Code, Reply
from gb.store.log import Log
from gb.store.notes import Notes
from gb.talk import facts, tasks
from gb.talk.tasks import Task
from gb.talk.wordings import Wording

logger = logging.getLogger(__name__)

_HELP = """Bas bol do, jaise:
GB yaad rakh wifi ka password hunter2 hai
GB wifi password kya tha?
GB kal shaam 6 baje chai yaad dilana
GB is hafte sabse zyada gaali kisne di?
GB Ravi ka koi kaand suna
GB linux kya hai?
Saare commands: /help"""
_COMMANDS: dict[str, Callable[[Call], list[Reply]]] = {
    "leaderboard": leaderboard.leaderboard,
    "insult": lambda call: insults.aim(call, call.args),
    "stats": stats.stats,
    "me": stats.me,
    "wrapped": stats.wrapped,
    "incident": incidents.incidents,
    "search": search.search,
    "learn": lessons.new,
    "roman": roman.roman,
    "chup": settings.chup,
    # Only the command can wait for Telegram to say who the admins are.
    "settings": lambda call: call.say("Admins yahan se badlein: /settings"),
    "privacy": privacy.privacy,
    "forgetme": privacy.forget_me,
    "notes": notes.recall,
    "undo": notes.undo,
    "sum": lambda call: call.say(f"{call.args}. Calculator bana diya mujhe."),
    "help": lambda call: call.say(_HELP),
    "unknown note": lambda call: call.say(
        "Yeh toh kisi ne bataya hi nahi. Bolo: GB yaad rakh ... Jo pata hai: /yd"
    ),
}
_MY = regex.compile(r"^(?:mer[aie]|my|मेर[ाीे])\b", regex.IGNORECASE)
# Past the first few words, a full stop that ends a sentence and not an initial.
_SENTENCE_END = regex.compile(r"(?<=[\p{Ll}\d)\]”\"]{2}[.!?])\s+(?=\p{Lu})|\n")


def options(call: Call, text: str) -> Iterator[Option]:
    for task in tasks.read(text, call.services.lexicon):
        if act := _action(call, task):
            yield Option(task.confidence, act)


def _action(call: Call, task: Task) -> Callable[[], list[Reply]] | None:
    if task.intent == "remember":
        return partial(_remember, call, task)
    if task.intent in ("recall", "forget"):
        names = _notes_about(call, task.args, exactly=task.confidence < 0.9)
        return partial(_use_note, call, names, task.intent) if names else None
    if task.intent == "define":
        if len(call.named(task.args)) == 1:
            return partial(stats.me, replace(call, args=task.args))
        return partial(call.later, "define", term=task.args)
    whose = task.value if task.value and call.named(task.value) else ""
    if task.intent == "me" and not whose:
        return None
    return partial(_COMMANDS[task.intent], replace(call, args=f"{task.args} {whose}".strip()))


def _whose(call: Call, name: str) -> str:
    """`mera birthday` is another note for each member."""
    first = (call.member.name.split() or ["?"])[0]
    return str(_MY.sub(lambda my: f"{first}'s" if my[0].lower() == "my" else f"{first} ka", name))


def _remember(call: Call, task: Task) -> list[Reply]:
    name, value, quoted, source = task.args, task.value, call.message.reply_to, call.quoted_row()
    if quoted and quoted.text and source and source.public and len(value.split()) <= 3:
        # As a reply, the words that follow only name the note.
        name = regex.sub(r"^as ", "", value if name in value else f"{name} {value}")
        name = name or facts.split(quoted.text, call.services.lexicon)[0]
        return notes.save(call, name[: notes.MAX_KEY], quoted.text, source.key)
    if not name or name == value:
        raise Refusal("Kya yaad rakhun? Aise: GB yaad rakh wifi ka password hunter2 hai")
    try:
        return notes.save(call, _whose(call, name)[: notes.MAX_KEY], value)
    except Refusal:
        Log(call.chat).blank([call.logged])
        raise


def _notes_about(call: Call, about: str, *, exactly: bool) -> list[str]:
    """The notes whose names best fit: one side must hold all the other's words."""
    lexicon = call.services.lexicon

    def keys(text: str) -> set[str]:
        return set(lexicon.terms.of(Wording(text, lexicon).content()))

    asked, scores = keys(_whose(call, about)), {}
    for name in Notes(call.chat).names():
        own = keys(name)
        shared = sum(any(a == b or (len(a) > 3 and fuzz.ratio(a, b) > 80) for b in asked) for a in own)
        least, most = sorted((len(own), len(asked)))
        # A stray word beyond the name is fine. Several make it talk that merely mentions the name.
        if shared and shared >= (most if exactly else max(least, len(asked) - 1)):
            scores[name] = shared / most
    return [name for name, score in scores.items() if score == max(scores.values())]


def _use_note(call: Call, names: list[str], intent: str) -> list[Reply]:
    note = Notes(call.chat).get(names[0])
    if len(names) > 1 or not note:
        return call.say("Kaun sa? ", *joined(map(Code, names[:10])))
    if intent == "recall":
        return notes.show(call, note)
    buttons = [Button("Haan, bhool ja", f"forget:{note.key}"), Button("Rehne do", "erase:cancel")]
    return call.say(Bold(note.name), " bhool jaaun?", buttons=[buttons])


def forget_pressed(tap: Tap) -> list[Reply]:
    note = Notes(tap.chat).current(tap.number(0))
    if not note:
        raise Refusal(STALE_BUTTON)
    return [replace(reply, edits=tap.press.message_id) for reply in notes.drop(tap, note)]


def define(work: Work) -> Finish:
    term, encyclopedia = work.args["term"], work.services.encyclopedia
    try:
        article = encyclopedia.article(term) if encyclopedia else None
        excuse = "Wikipedia ko bhi nahi pata." if encyclopedia else "Aur mera Wikipedia band hai."
    except Unreachable as error:
        logger.warning("Wikipedia: %s", error)
        article, excuse = None, "Aur Wikipedia abhi jawab nahi de raha."
    if not article:
        return lambda room: room.say(f"“{term}”? Pata nahi. {excuse}", talk="task")
    opening = " ".join(_SENTENCE_END.split(article.text[:2000])[:2])
    return lambda room: room.say(
        "📖 ", Bold(article.title), f" (Wikipedia)\n{shorten(opening, 450)}", talk="task"
    )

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
    undo,
)
from gb.features.context import STALE_BUTTON, Call, Finish, Option, Refusal, Tap, Work
from gb.features.encyclopedia import Unreachable
from gb.features.wording import shorten
from gb.messages import Bold, Button, Reply
from gb.quoting.unasked import note_finder
from gb.store.log import Log
from gb.store.members import Members
from gb.store.notes import Note, Notes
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
    "undo": undo.undo,
    "sum": lambda call: call.say(f"{call.args}. Calculator bana diya mujhe."),
    "unsupported": lambda call: call.say("Aisa hisaab nahi aata. Jo aata hai: /a 30d, ya /stats"),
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
        if act := _action(call, task, text):
            yield Option(task.confidence, act)


def _action(call: Call, task: Task, text: str) -> Callable[[], list[Reply]] | None:
    if task.intent == "remember":
        return partial(_remember, call, task, text)
    if task.intent in ("recall", "forget"):
        names = _notes_about(call, task.args, exactly=task.confidence < 0.9)
        return partial(_use_note, call, names, task.intent) if names else None
    if task.intent == "define":
        if len(call.named(task.args)) == 1:
            return partial(stats.me, replace(call, args=task.args))
        return None if _is_private(call, task.args) else partial(call.later, "define", term=task.args)
    whose = task.value if task.value and call.named(task.value) else ""
    if task.intent == "me" and not whose:
        return None
    return partial(_COMMANDS[task.intent], replace(call, args=f"{task.args} {whose}".strip()))


def _is_private(call: Call, term: str) -> bool:
    """`Meera's salary`, or a saved password, must not be sent to Wikipedia."""
    owners = regex.findall(r"(\w+)['’]s\b", term) + regex.findall(r" of (.+)", term)
    return any(map(call.named, owners)) or note_finder(call.chat)(term)


def _whose(call: Call, name: str) -> str:
    """`mera birthday` is another note for each member."""
    if not (my := _MY.match(name)):
        return name
    owner = (call.member.name.split() or ["?"])[0]
    if sum(member.name.split()[:1] == [owner] for member in Members(call.chat).all()) > 1:
        owner = Members(call.chat).labels()[call.member.key]
    return (f"{owner}'s" if my[0].lower() == "my" else f"{owner} ka") + name[my.end() :]


def _remember(call: Call, task: Task, text: str) -> list[Reply]:
    name, value, lexicon = task.args, task.value, call.services.lexicon
    quoted, source = call.message.reply_to, call.quoted_row()
    if name == value or not name:
        if not (quoted and quoted.text and source and source.public):
            raise Refusal("Kya yaad rakhun? Aise: GB yaad rakh wifi ka password hunter2 hai")
        # As a reply, words that hold no value only name the note.
        name = name or facts.headline(quoted.text, lexicon)
        return notes.save(call, name[: notes.MAX_KEY], quoted.text, source.key)
    if call.named(name):
        # "Ravi is vegetarian" must not overwrite "Ravi is allergic to nuts".
        value = facts.body(Wording(text, lexicon)) or value
        name = facts.headline(value, lexicon)
    try:
        return notes.save(call, _whose(call, name)[: notes.MAX_KEY], value)
    except Refusal:
        Log(call.chat).blank([call.logged])
        raise


def _notes_about(call: Call, about: str, *, exactly: bool) -> list[str]:
    """The notes whose names hold all that was asked, but for a word such as `password`. Closest first."""
    lexicon = call.services.lexicon

    def keys(text: str, *besides: str) -> set[str]:
        return set(lexicon.terms.of(Wording(text, lexicon).content(*besides)))

    about, scores = _whose(call, about), {}
    asked, needed = keys(about), keys(about, "ATTRIBUTE")
    for name in Notes(call.chat).names():
        own = keys(name)
        shared = {a for a in asked if any(a == b or (len(b) > 3 and fuzz.ratio(a, b) > 80) for b in own)}
        least, most = sorted((len(own), len(asked)))
        if shared and needed <= shared and len(shared) >= (most if exactly else least):
            scores[name] = len(shared) / most
    return [name for name, score in scores.items() if score == max(scores.values())]


def _use_note(call: Call, names: list[str], intent: str) -> list[Reply]:
    found = [note for name in names[:8] if (note := Notes(call.chat).get(name))]
    if len(found) > 1:
        buttons = [[Button(shorten(note.name, 40), f"{intent}:{note.key}")] for note in found]
        return call.say("Kaun sa?" if intent == "recall" else "Kaun sa bhool jaaun?", buttons=buttons)
    if intent == "recall":
        return notes.show(call, found[0])
    choices = [Button("Haan, bhool ja", f"forget:{found[0].key}"), Button("Rehne do", "erase:cancel")]
    return call.say(Bold(found[0].name), " bhool jaaun?", buttons=[choices])


def _pressed_note(tap: Tap) -> Note:
    if not (note := Notes(tap.chat).current(tap.number(0))):
        raise Refusal(STALE_BUTTON)
    return note


def recall_pressed(tap: Tap) -> list[Reply]:
    return notes.show(tap, _pressed_note(tap))


def forget_pressed(tap: Tap) -> list[Reply]:
    return [replace(reply, edits=tap.press.message_id) for reply in notes.drop(tap, _pressed_note(tap))]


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

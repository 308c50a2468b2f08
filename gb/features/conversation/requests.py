"""Carries out plain-language requests, with the same features as the commands."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import regex
from rapidfuzz import fuzz

from gb.features import incidents, notes, privacy, roman, search, settings, undo
from gb.features.common.context import (
    STALE_BUTTON,
    ButtonContext,
    Finish,
    JobContext,
    MessageContext,
    Option,
    Refusal,
)
from gb.features.common.declaration import Feature, JobKind
from gb.features.common.encyclopedia import Unreachable
from gb.features.common.formatting import shorten
from gb.features.gaalis import insults, leaderboard
from gb.features.spelling import learned_words
from gb.features.stats import pictures
from gb.messages import Bold, Button, Reply
from gb.quoting.unasked import note_finder
from gb.store.log import Log
from gb.store.members import Members
from gb.store.notes import Note, Notes
from gb.talk import facts, tasks
from gb.talk.meanings import Wording
from gb.talk.tasks import Task

logger = logging.getLogger(__name__)

_HELP = """Bas bol do, jaise:
GB yaad rakh wifi ka password hunter2 hai
GB wifi password kya tha?
GB kal shaam 6 baje chai yaad dilana
GB is hafte sabse zyada gaali kisne di?
GB Ravi ka koi kaand suna
GB linux kya hai?
Saare commands: /help"""
_COMMANDS: dict[str, Callable[[MessageContext], list[Reply]]] = {
    "leaderboard": leaderboard.leaderboard,
    "insult": lambda ctx: insults.aim(ctx, ctx.args),
    "stats": pictures.stats,
    "me": pictures.me,
    "wrapped": pictures.wrapped,
    "incident": incidents.incidents,
    "search": search.search,
    "learn": learned_words.new,
    "roman": roman.roman,
    "chup": settings.chup,
    # Only the command can wait for Telegram to say who the admins are.
    "settings": lambda ctx: ctx.say("Admins yahan se badlein: /settings"),
    "privacy": privacy.privacy,
    "forgetme": privacy.forget_me,
    "notes": notes.recall,
    "undo": undo.undo,
    "sum": lambda ctx: ctx.say(f"{ctx.args}. Calculator bana diya mujhe."),
    "unsupported": lambda ctx: ctx.say("Aisa hisaab nahi aata. Jo aata hai: /a 30d, ya /stats"),
    "help": lambda ctx: ctx.say(_HELP),
    "unknown note": lambda ctx: ctx.say(
        "Yeh toh kisi ne bataya hi nahi. Bolo: GB yaad rakh ... Jo pata hai: /yd"
    ),
}
_MY = regex.compile(r"^(?:mer[aie]|my|मेर[ाीे])\b", regex.IGNORECASE)
# Past the first few words, a full stop that ends a sentence and not an initial.
_SENTENCE_END = regex.compile(r"(?<=[\p{Ll}\d)\]”\"]{2}[.!?])\s+(?=\p{Lu})|\n")


def options(ctx: MessageContext, text: str) -> Iterator[Option]:
    for task in tasks.read(text, ctx.services.meanings):
        if act := _action(ctx, task, text):
            yield Option(task.confidence, act)


def _action(ctx: MessageContext, task: Task, text: str) -> Callable[[], list[Reply]] | None:
    if task.intent == "remember":
        return partial(_remember, ctx, task, text)
    if task.intent in ("recall", "forget"):
        names = _notes_about(ctx, task.args, exactly=task.confidence < 0.9)
        return partial(_use_note, ctx, names, task.intent) if names else None
    if task.intent == "define":
        if len(ctx.named(task.args)) == 1:
            return partial(pictures.me, replace(ctx, args=task.args))
        return None if _is_private(ctx, task.args) else partial(ctx.later, "define", term=task.args)
    whose = task.value if task.value and ctx.named(task.value) else ""
    if task.intent == "me" and not whose:
        return None
    return partial(_COMMANDS[task.intent], replace(ctx, args=f"{task.args} {whose}".strip()))


def _is_private(ctx: MessageContext, term: str) -> bool:
    """`Meera's salary`, or a saved password, must not be sent to Wikipedia."""
    owners = regex.findall(r"(\w+)['’]s\b", term) + regex.findall(r" of (.+)", term)
    return any(map(ctx.named, owners)) or note_finder(ctx.chat)(term)


def _whose(ctx: MessageContext, name: str) -> str:
    """`mera birthday` is another note for each member."""
    if not (my := _MY.match(name)):
        return name
    owner = (ctx.member.name.split() or ["?"])[0]
    if sum(member.name.split()[:1] == [owner] for member in Members(ctx.chat).all()) > 1:
        owner = Members(ctx.chat).labels()[ctx.member.key]
    return (f"{owner}'s" if my[0].lower() == "my" else f"{owner} ka") + name[my.end() :]


def _remember(ctx: MessageContext, task: Task, text: str) -> list[Reply]:
    name, value, meanings = task.args, task.value, ctx.services.meanings
    quoted, source = ctx.message.reply_to, ctx.quoted_row()
    if name == value or not name:
        if not (quoted and quoted.text and source and source.public):
            raise Refusal("Kya yaad rakhun? Aise: GB yaad rakh wifi ka password hunter2 hai")
        # As a reply, words that hold no value only name the note.
        name = name or facts.headline(quoted.text, meanings)
        return notes.save(ctx, name[: notes.MAX_KEY], quoted.text, source.key)
    if ctx.named(name):
        # "Ravi is vegetarian" must not overwrite "Ravi is allergic to nuts".
        value = facts.body(Wording(text, meanings)) or value
        name = facts.headline(value, meanings)
    try:
        return notes.save(ctx, _whose(ctx, name)[: notes.MAX_KEY], value)
    except Refusal:
        Log(ctx.chat).blank([ctx.logged])
        raise


def _notes_about(ctx: MessageContext, about: str, *, exactly: bool) -> list[str]:
    """The notes whose names hold all that was asked, but for a word such as `password`. Closest first."""
    meanings = ctx.services.meanings

    def keys(text: str, *besides: str) -> set[str]:
        return set(meanings.terms.of(Wording(text, meanings).content(*besides)))

    about, scores = _whose(ctx, about), {}
    asked, needed = keys(about), keys(about, "ATTRIBUTE")
    for name in Notes(ctx.chat).names():
        own = keys(name)
        shared = {a for a in asked if any(a == b or (len(b) > 3 and fuzz.ratio(a, b) > 80) for b in own)}
        least, most = sorted((len(own), len(asked)))
        if shared and needed <= shared and len(shared) >= (most if exactly else least):
            scores[name] = len(shared) / most
    return [name for name, score in scores.items() if score == max(scores.values())]


def _use_note(ctx: MessageContext, names: list[str], intent: str) -> list[Reply]:
    found = [note for name in names[:8] if (note := Notes(ctx.chat).get(name))]
    if len(found) > 1:
        buttons = [[Button(shorten(note.name, 40), f"{intent}:{note.key}")] for note in found]
        return ctx.say("Kaun sa?" if intent == "recall" else "Kaun sa bhool jaaun?", buttons=buttons)
    if intent == "recall":
        return notes.show(ctx, found[0])
    choices = [Button("Haan, bhool ja", f"forget:{found[0].key}"), Button("Rehne do", "erase:cancel")]
    return ctx.say(Bold(found[0].name), " bhool jaaun?", buttons=[choices])


def _pressed_note(ctx: ButtonContext) -> Note:
    if not (note := Notes(ctx.chat).current(ctx.number(0))):
        raise Refusal(STALE_BUTTON)
    return note


def recall_pressed(ctx: ButtonContext) -> list[Reply]:
    return notes.show(ctx, _pressed_note(ctx))


def forget_pressed(ctx: ButtonContext) -> list[Reply]:
    return [replace(reply, edits=ctx.press.message_id) for reply in notes.drop(ctx, _pressed_note(ctx))]


def define(job: JobContext) -> Finish:
    term, encyclopedia = job.args["term"], job.services.encyclopedia
    try:
        article = encyclopedia.article(term) if encyclopedia else None
        excuse = "Wikipedia ko bhi nahi pata." if encyclopedia else "Aur mera Wikipedia band hai."
    except Unreachable as error:
        logger.warning("Wikipedia: %s", error)
        article, excuse = None, "Aur Wikipedia abhi jawab nahi de raha."
    if not article:
        return lambda ctx: ctx.say(f"“{term}”? Pata nahi. {excuse}", source="task")
    opening = " ".join(_SENTENCE_END.split(article.text[:2000])[:2])
    return lambda ctx: ctx.say(
        "📖 ", Bold(article.title), f" (Wikipedia)\n{shorten(opening, 450)}", source="task"
    )


FEATURE = Feature(
    buttons={"recall": recall_pressed, "forget": forget_pressed},
    jobs={"define": JobKind(define, "wikipedia")},
)

"""/yk, /yd and /bj: things that the group asked GB to remember."""

import re
from collections.abc import Sequence
from itertools import count

from rapidfuzz import fuzz, process

from gb.features import undo
from gb.features.common import quotes
from gb.features.common.context import (
    STALE_BUTTON,
    ButtonContext,
    ChatContext,
    MemberContext,
    MessageContext,
    Refusal,
)
from gb.features.common.declaration import Command, Feature
from gb.features.common.formatting import joined, page_of, shorten
from gb.features.occasions.reading import footnote
from gb.language.addressing import address
from gb.language.stopwords import is_stop_word
from gb.language.tokens import tokenise
from gb.messages import Bold, Button, Code, Part, Reply
from gb.store.log import Log
from gb.store.notes import Note, Notes, fold
from gb.store.quotes import Quotes

MAX_NOTES = 1000
MAX_KEY = 64

# Phones curl their quotes. One line break after the key is a separator, and the indent after it is kept.
_KEY_AND_VALUE = re.compile(
    r"""(?:["“”„](?P<quoted>[^"“”\n]*)["“”]|['‘](?P<quoted2>[^\n]*?)['’](?!\S)|(?P<word>[^\s"“”„]\S*))
    [^\S\n]*\n?(?P<value>.*)""",
    re.VERBOSE | re.DOTALL,
)
_USAGE = (
    'Aise: /yk wifi hunter2, ya /yk "ghar ka pata" Gali 4. Kisi message pe reply karke /yk naam bhi chalega.'
)


def _parse(args: str) -> tuple[str, str]:
    match = _KEY_AND_VALUE.fullmatch(args)
    if not match:
        raise Refusal(f"Quote band karna bhool gaye. {_USAGE}" if args else _USAGE)
    key = match["quoted"] or match["quoted2"] or (match["word"] or "").rstrip(":=")
    return " ".join(key.split()), match["value"]


def _whole_key(args: str) -> str:
    """Where no value follows, a phrase needs no quotes."""
    key, rest = _parse(args)
    return args if rest else key


def remember(ctx: MessageContext) -> list[Reply]:
    try:
        key, value = _parse(ctx.args)
        if value.strip() or not ctx.message.reply_to:
            hidden = "".join(f"\n{entity.url}" for entity in ctx.message.entities if entity.url)
            return save(ctx, key, value + hidden)
        if not ctx.message.reply_to.text:
            raise Refusal("Us message mein text nahi hai, aur main sirf text yaad rakhta hoon.")
        source = ctx.quoted_row()
        return save(ctx, key, ctx.message.reply_to.text, source.key if source else None, replied=True)
    except Refusal:
        # No note owns this copy of the value, so no /bj could ever erase it.
        Log(ctx.chat).blank([ctx.logged])
        raise


def save(
    ctx: MessageContext, key: str, value: str, source: int | None = None, *, replied: bool = False
) -> list[Reply]:
    """`source` is the key of the message replied to, if the value is from there and that is in the log."""
    notes = Notes(ctx.chat)
    if replied := replied or bool(source):
        quotes.require_quotable(ctx)
    if not key or not value.strip():
        raise Refusal(f"Yaad kya rakhun? {_USAGE}")
    if len(key) > MAX_KEY:
        raise Refusal(f"Naam {MAX_KEY} akshar tak hi rakho.")
    old = notes.get(key)
    if not old and len(notes.names()) >= MAX_NOTES:
        raise Refusal(f"Dimaag full: {MAX_NOTES} notes ho gaye. Pehle /bj se kuch bhulwao.")
    note = notes.add(key, value, ctx.member.key, ctx.now, spoiler=quotes.has_spoiler(ctx, replied=replied))
    notes.link(note, ctx.logged)
    if source:
        notes.link(note, source)
        if ctx.quoted() == ctx.member:
            Log(ctx.chat).hide(source)
    day = footnote(ctx, notes.current(note), saved=True)
    if old:
        return ctx.say(
            Bold(key),
            " badal diya. (Lamba naam chahiye tha? Quotes lagao.)",
            day,
            buttons=undo.button("note", old.key, taken=old.author != ctx.member.key),
        )
    return ctx.say(ctx.one_of("Yaad kar liya: ", "Dimaag mein feed: ", "Pakka yaad rahega: "), Bold(key), day)


def recall(ctx: MessageContext) -> list[Reply]:
    notes = Notes(ctx.chat)
    if ctx.args and (note := notes.get(_whole_key(ctx.args))):
        return show(ctx, note)
    names = notes.names()
    if not names:
        raise Refusal(f"Abhi kuch yaad nahi. {_USAGE}")
    if ctx.args and not (ctx.args.isdecimal() and len(names) > 100):
        return _missing(ctx, _whole_key(ctx.args))
    page, more = page_of(names, ctx.args, 100, "/yd")
    return ctx.say("Mujhe yaad hai: ", *joined(map(Code, page)), more)


def show(ctx: ChatContext, note: Note) -> list[Reply]:
    # Code copies with a tap and keeps its spacing, but a link in it cannot be opened.
    value: Part = note.value if re.search(r"https?://|www\.", note.value) else Code(note.value)
    return ctx.say(
        Bold(note.name),
        ":\n",
        quotes.covered(note.value, True) if note.spoiler else value,
        footnote(ctx, note),
        note=note.key,
    )


def choices(found: Sequence[Note], action: str) -> list[list[Button]]:
    return [[Button(shorten(note.name, 40), f"{action}:{note.key}")] for note in found]


def forget(ctx: MessageContext) -> list[Reply]:
    if not ctx.args:
        raise Refusal("Kya bhoolun? Aise: /bj wifi")
    key = _whole_key(ctx.args)
    note = Notes(ctx.chat).get(key)
    if Notes(ctx.chat).give_up(key, ctx.member.key, ctx.now) and not note:
        return ctx.say(Bold(key), " ki purani value bhi bhool gaya.")
    return drop(ctx, note) if note else _missing(ctx, key)


def drop(ctx: MemberContext, note: Note) -> list[Reply]:
    Notes(ctx.chat).retire(note.name, ctx.now, ctx.member.key)
    buttons = undo.button("note", note.key, taken=note.author != ctx.member.key)
    return ctx.say(Bold(note.name), "? Kaun sa? Bhool gaya.", buttons=buttons)


def keep_masked_answer(ctx: ButtonContext) -> list[Reply]:
    """Save a message that an answer showed masked, under the words of the question, and show it whole."""
    notes, original = Notes(ctx.chat), Quotes(ctx.chat).original(ctx.number(0))
    question = Log(ctx.chat).get(ctx.number(1))
    if not original or not question or not question.text or not Quotes(ctx.chat).still_quotable(original.key):
        raise Refusal(STALE_BUTTON)
    if original.member != ctx.member.key:
        ctx.require_admin()
    if len(notes.names()) >= MAX_NOTES:
        raise Refusal(f"Dimaag full: {MAX_NOTES} notes ho gaye. Pehle /bj se kuch bhulwao.")
    said = address(question.text, ctx.services.username)
    words = (
        token.text for token in tokenise(said.text if said else question.text) if not is_stop_word(token.word)
    )
    stem = " ".join(words)[: MAX_KEY - 5].strip() or "note"
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    name = next(name for name in names if not (old := notes.get(name)) or old.value == original.text)
    if not (note := notes.get(name)):
        spoiler = any(mark.kind == "spoiler" for mark in original.marks)
        key = notes.add(name, original.text, ctx.member.key, ctx.now, spoiler=spoiler, about=original.member)
        notes.link(key, original.key)
        note = notes.current(key)
    assert note
    return show(ctx, note)


def _missing(ctx: MessageContext, key: str) -> list[Reply]:
    near = process.extractOne(
        key, Notes(ctx.chat).names(), scorer=fuzz.WRatio, processor=fold, score_cutoff=70
    )
    if near:
        return ctx.say("Yeh toh yaad nahi. Kahin ", Code(near[0]), " toh nahi?")
    return ctx.say("Aisa kuch yaad nahi. Poori list: /yd")


FEATURE = Feature(
    commands=[
        Command(
            ("yk", "yaadkar"),
            remember,
            "naam value",
            "kuch yaad karwao",
            'Lamba naam quotes mein: /yk "ghar ka pata" Gali 4\nKisi message pe reply karke: /yk naam',
        ),
        Command(("yd", "yaaddila"), recall, "naam", "yaad dilata hoon; khaali bhejo toh poori list"),
        Command(("bj", "bhulja"), forget, "naam", "bhool jaata hoon"),
    ],
    buttons={"unmask": keep_masked_answer},
)

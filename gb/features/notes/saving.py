"""Saves, changes and forgets notes."""

from collections.abc import Iterator

from gb.core import quotes
from gb.core.context import ChatContext, RequestContext
from gb.core.requests import STALE_BUTTON, Done, Missing, Outcome, Refusal, Stored
from gb.core.shared_requests import DISMISS, RestoreRemoved
from gb.core.wording import shorten
from gb.features.notes import changes, finding, naming, showing
from gb.features.notes.occasions import footnote, has_impossible_date
from gb.features.notes.requests import (
    ChangeNote,
    ForgetNote,
    KeepMaskedAnswer,
    OfferToForget,
    SaveNote,
    TakeBackNote,
)
from gb.language.addressing import address
from gb.messages import Bold, Reply
from gb.store.log import Log
from gb.store.notes import Note, Notes
from gb.store.quotes import Quotes

MAX_NOTES = 1000


def _require_room(ctx: ChatContext) -> None:
    if len(Notes(ctx.chat).names()) >= MAX_NOTES:
        raise Refusal(f"Dimaag full: {MAX_NOTES} notes ho gaye. Pehle /bj se kuch bhulwao.")


def _write(ctx: RequestContext, name: str, value: str, *, quoted: bool = False, hint: str = "") -> Done:
    """Store a note, replacing any of that name. With `quoted`, its value is the message replied to."""
    notes = Notes(ctx.chat)
    if quoted:
        quotes.require_quotable(ctx)
    if len(name) > naming.MAX_NAME:
        raise Refusal(f"Naam {naming.MAX_NAME} akshar tak hi rakho.")
    if has_impossible_date(ctx, name, value):
        raise Refusal(
            "Aisi tareekh toh calendar mein hoti hi nahi. Kuch save nahi kiya.", repeats_members=False
        )
    if not (old := notes.get(name)):
        _require_room(ctx)
    spoiler = bool(ctx.reply_to and ctx.reply_to.spoiler) if quoted else ctx.spoiler
    key = notes.add(name, value, ctx.member.key, ctx.now, spoiler=spoiler)
    for message in ctx.sources:
        notes.link(key, message)
    if quoted and (source := ctx.quoted_row()):
        notes.link(key, source.key)
        if source.member == ctx.member.key:
            Log(ctx.chat).hide(source.key)
    day = footnote(ctx, notes.current(key), saved=True)
    if old:
        undo = RestoreRemoved(old.key, "note").undo_button(taken=old.author != ctx.member.key)
        replies = ctx.say(Bold(name), f" badal diya.{hint}", day, buttons=[[undo]])
    else:
        replies = ctx.say(
            ctx.one_of("Yaad kar liya: ", "Dimaag mein feed: ", "Pakka yaad rahega: "), Bold(name), day
        )
    return Done(replies, TakeBackNote(name, old.key if old else 0), key)


def _save(ctx: RequestContext, request: SaveNote) -> Done:
    name, value, quoted = request.name.strip('"“”'), request.value, ctx.reply_to
    if request.key and (old := Notes(ctx.chat).current(request.key)) and old.spoiler and not ctx.spoiler:
        raise Refusal("Yeh note spoiler mein hai. Naya value bhi spoiler mein /yk se do.")
    if request.exact and not name:
        raise Refusal(f"Quote band karna bhool gaye. {showing.USAGE}")
    if not value.strip() and quoted and not ctx.replied_source():
        if not quoted.text:
            raise Refusal("Us message mein text nahi hai, aur main sirf text yaad rakhta hoon.")
        name = name if request.exact else naming.owned(ctx, name)
        headline = "spoiler" if quoted.spoiler else naming.headline(ctx, quoted.text)
        return _write(ctx, name or naming.unused(ctx, headline, quoted.text), quoted.text, quoted=True)
    if not value.strip():
        raise Missing("value", f"“{shorten(name, 40)}” mein kya likhun?" if name else "Kya yaad rakhun?")
    value += "".join(f"\n{link}" for link in ctx.hidden_links)
    if not name:
        name = naming.unused(ctx, "spoiler" if ctx.spoiler else naming.headline(ctx, value), value)
    hint = " (Lamba naam chahiye tha? Quotes lagao.)" * (request.exact and not request.key)
    done = _write(ctx, name if request.exact else naming.owned(ctx, name), value, hint=hint)
    if request.key and (renamed := Notes(ctx.chat).current(request.key)):
        Notes(ctx.chat).retire(renamed.name, ctx.now, ctx.member.key)
    return done


def save(ctx: RequestContext, request: SaveNote) -> Done:
    try:
        return _save(ctx, request)
    except Refusal:
        # No note owns this copy of the value, so no /bj could ever erase it.
        Log(ctx.chat).blank(ctx.sources[-1:])
        raise


def change(ctx: RequestContext, request: ChangeNote) -> Done | None:
    found = changes.changed_notes(ctx, request) if request.value else []
    return _write(ctx, found[0][0].name, found[0][1]) if len(found) == 1 else None


def stored(ctx: ChatContext) -> Iterator[Stored]:
    for note in Notes(ctx.chat).all():
        yield Stored(
            SaveNote(note.value, note.name, True, note.key), OfferToForget(note.key), note.name, {note.author}
        )


def take_back(ctx: RequestContext, request: TakeBackNote) -> Outcome:
    if request.overwritten:
        return ctx.delegate(RestoreRemoved(request.overwritten, "note"))
    note = Notes(ctx.chat).get(request.name)
    if not note or note.author != ctx.member.key:
        raise Refusal("Woh note tab se badal ya hat chuka hai, toh kuch nahi kiya.")
    return _drop(ctx, note)


def _drop(ctx: RequestContext, note: Note) -> Done:
    Notes(ctx.chat).retire(note.name, ctx.now, ctx.member.key)
    back = RestoreRemoved(note.key, "note")
    buttons = [[back.undo_button(taken=note.author != ctx.member.key)]]
    return Done(ctx.rewrite("Bhool gaya: ", Bold(note.name), buttons=buttons), back)


def forget(ctx: RequestContext, request: ForgetNote) -> Outcome:
    notes = Notes(ctx.chat)
    if request.key:
        note = notes.current(request.key)
        return _drop(ctx, note) if note else None
    if not request.name:
        raise Missing("name", "Kya bhoolun? Note ka naam batao.")
    note = notes.get(request.name)
    if notes.give_up(request.name, ctx.member.key, ctx.now) and not note:
        return ctx.say(Bold(request.name), " ki purani value bhi bhool gaya.")
    return _drop(ctx, note) if note else showing.suggest(ctx, request.name)


def offer_to_forget(ctx: RequestContext, request: OfferToForget) -> list[Reply]:
    found = [*filter(None, [Notes(ctx.chat).current(request.key)])] or finding.find(ctx, request.subject)
    if not found:
        return ctx.say("Aisa koi note hai hi nahi. Jo yaad hai: /yd", repeats_members=False)
    if len(found) > 1:
        return ctx.say(
            "Kaun sa bhool jaaun?", buttons=[[ForgetNote(n.key).button(shorten(n.name, 40))] for n in found]
        )
    yes = ForgetNote(found[0].key).button("Haan, bhool ja")
    return ctx.say(Bold(found[0].name), " bhool jaaun?", buttons=[[yes, DISMISS]])


def keep_masked_answer(ctx: RequestContext, request: KeepMaskedAnswer) -> list[Reply]:
    """Save the message under the words of the question, and show it whole."""
    notes, store = Notes(ctx.chat), Quotes(ctx.chat)
    original, question = store.original(request.message), Log(ctx.chat).get(request.question)
    if not original or not question or not question.text or not store.still_quotable(original.key):
        raise Refusal(STALE_BUTTON)
    if original.member != ctx.member.key:
        ctx.require_admin()
    said = address(question.text, ctx.services.username)
    name = naming.unused(ctx, naming.headline(ctx, said.text if said else question.text), original.text)
    if not notes.get(name):
        _require_room(ctx)
        spoiler = any(mark.kind == "spoiler" for mark in original.marks)
        key = notes.add(name, original.text, ctx.member.key, ctx.now, spoiler=spoiler, about=original.member)
        notes.link(key, original.key)
    note = notes.get(name)
    assert note
    return showing.show(ctx, note)

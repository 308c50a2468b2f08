"""Shows notes: by name, in answer to a question, or as a list."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process

from gb.core.context import ChatContext, RequestContext
from gb.core.quotes import covered
from gb.core.requests import STALE_BUTTON, Refusal
from gb.core.shared_requests import CheckNote, GuessNote, Question
from gb.core.wording import joined, page_of, shorten
from gb.features.notes import finding
from gb.features.notes.occasions import footnote
from gb.features.notes.requests import PickNote, ShowNote, ShowNotesAbout
from gb.messages import Bold, Button, Code, Part, Reply
from gb.store.notes import Note, Notes, fold

USAGE = 'Aise: /yk wifi hunter2\nYa: /yk "ghar ka pata" Gali 4\nKisi message pe reply karke: /yk naam'
_PAGE, _MOST_LISTED = 100, 30


def show(ctx: ChatContext, note: Note) -> list[Reply]:
    # Code copies with a tap and keeps its spacing, but a link in it cannot be opened.
    value: Part = note.value if "://" in note.value or "www." in note.value else Code(note.value)
    value = covered(note.value, True) if note.spoiler else value
    return ctx.say(Bold(note.name), ":\n", value, footnote(ctx, note), note=note.key)


def _choices(found: Sequence[Note]) -> list[list[Button]]:
    return [[PickNote(note.key).button(shorten(note.name, 40))] for note in found[: finding.MOST_OFFERED]]


def suggest(ctx: ChatContext, name: str) -> list[Reply]:
    """The answer for a name that no note has."""
    near = process.extractOne(
        name, Notes(ctx.chat).names(), scorer=fuzz.WRatio, processor=fold, score_cutoff=70
    )
    if near:
        return ctx.say("Yeh toh yaad nahi. Kahin ", Code(near[0]), " toh nahi?")
    return ctx.say("Aisa kuch yaad nahi. Poori list: /yd")


def by_name(ctx: RequestContext, request: ShowNote) -> list[Reply]:
    notes, name = Notes(ctx.chat), request.name
    if note := notes.get(name):
        return show(ctx, note)
    if not (names := notes.names()):
        raise Refusal(f"Abhi kuch yaad nahi. {USAGE}")
    if name and not (name.isdecimal() and len(names) > _PAGE):
        return suggest(ctx, name)
    page, more = page_of(names, name, _PAGE, "/yd")
    return ctx.say("Mujhe yaad hai: ", *joined(map(Code, page)), more)


def pick(ctx: RequestContext, request: PickNote) -> list[Reply]:
    if not (note := Notes(ctx.chat).current(request.key)):
        raise Refusal(STALE_BUTTON)
    return show(ctx, note)


def answer(ctx: RequestContext, request: Question) -> list[Reply] | None:
    found = finding.find(ctx, request.text, plainly=request.certainty != "sure")
    if len(found) > 1:
        return ctx.say("Kaun sa?", buttons=_choices(found))
    if not found:
        return None
    return show(ctx, found[0]) + (ctx.delegate(CheckNote(request.text, found[0].time)) or [])


def guess(ctx: RequestContext, request: GuessNote) -> list[Reply] | None:
    found, is_safe = finding.near(ctx, request.question)
    if is_safe:
        return show(ctx, found[0])
    if not found or request.only_if_safe:
        return None
    # Only their names, since the question may be about something else.
    return ctx.say("Pakka nahi pata. Yeh wala?", buttons=_choices(found), source="puzzled")


def about(ctx: RequestContext, request: ShowNotesAbout) -> list[Reply] | None:
    """List the notes about some members, by name only, since a value may be a secret."""
    read, people = finding.reading(ctx), set(request.who.named)
    found = [
        note
        for note in (Notes(ctx.chat).all() if people else [])
        if people
        & finding.people_in(read(f"{note.name} {'' if note.spoiler else note.value[:60]}"), note.author)
    ]
    if not found:
        hint = "Tumhare baare mein koi note nahi. Aise batao: GB mera birthday 5 May ko hai"
        return ctx.say(hint, repeats_members=False) if request.who.myself else None
    names = joined(Code(note.name) for note in found[:_MOST_LISTED])
    return ctx.say(
        "Yeh yaad hai: ", *names, " …baaki: /yd" * (len(found) > _MOST_LISTED), buttons=_choices(found)
    )

"""Notes in plain words: saving, finding, listing and forgetting them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import regex

from gb.features import notes
from gb.features.common import quotes
from gb.features.common.context import STALE_BUTTON, ButtonContext, MessageContext, Refusal
from gb.features.common.declaration import Feature, Intent, as_command
from gb.features.common.formatting import joined
from gb.features.common.heard import Heard
from gb.features.common.names import find_names
from gb.features.occasions.reading import footnote, of_mine
from gb.messages import Bold, Button, Code, Reply
from gb.store.log import Log
from gb.store.members import Members
from gb.store.notes import Note, Notes, fold
from gb.talk.notes import changes, facts, matching
from gb.talk.notes.words import ATTRIBUTES, CHANGE_ROLES, SELF, Word, content, reader

_MOST_OFFERED = 8
_MOST_GUESSED = 2
_MOST_WORDS = 40
_MOST_LISTED = 30
_ABOUT = regex.compile(
    r"(?:tu |tum |tujhe |tumhe )?(?P<who>\S+)(?: ke)? baa?re (?:me|mein|m)(?: tujhe| tumhe| tu)?"
    r"(?: kya| jo| sab)+ (?:pata|pta|yaa?d|malum|jaa?nt[aei]|note|save)\b.{0,20}"
    r"|(?:tell me )?what (?:all )?(?:do )?(?:you|u) (?:know|remember) about (?P<who>\S+?)\W*"
    r"|(?P<who>\S+)(?: के)? बारे में(?: क्या)+ (?:पता|याद).{0,20}",
    regex.IGNORECASE,
)


def _nobody(word: str) -> frozenset[int]:
    return frozenset()


def reading(ctx: MessageContext) -> facts.Read:
    """Reads texts with this chat's names, in which `mera` is the speaker."""
    words = reader(ctx.services.engine.terms).words

    @cache
    def members(text: str) -> frozenset[int]:
        word = next(iter(words(text, _nobody)), None)
        if word and word.plays("my"):
            return frozenset({ctx.member.key})
        if not word or word.roles - CHANGE_ROLES - {"content", "relative", "value", "everyday"}:
            return frozenset()
        names = find_names(ctx, text) or (find_names(ctx, text[:-1]) if text.endswith("s") else [])
        return frozenset(member.key for name in names for member in name.members)

    return lambda text: words(text, members)


def find(ctx: MessageContext, text: str, *, plainly: bool = False) -> list[Note]:
    """The notes that best answer a question. `plainly` leaves out those that only share its topic."""
    every = Notes(ctx.chat).all()
    if exact := [note for note in every if fold(text.rstrip(" ?")) == fold(note.name)]:
        return exact
    if not every or len(text.split()) > _MOST_WORDS:
        return []
    read = reading(ctx)
    question = matching.resolved(read(text))
    if plainly and "?" not in text and not matching.asks(question):
        return []
    counts = ctx.services.engine.vocabulary.counts
    scores = {
        note: matching.fit(question, entry, counts) for note, entry in _entries(ctx, every, question, read)
    }
    best = max(scores.values(), default=0)
    if not best or (plainly and best < matching.PLAIN):
        return []
    return [note for note, score in scores.items() if score == best][:_MOST_OFFERED]


def _entries(
    ctx: MessageContext, every: Sequence[Note], question: Sequence[Word], read: facts.Read
) -> Iterator[tuple[Note, matching.Entry]]:
    words, asked = reader(ctx.services.engine.terms).words, content(question)
    for note in every:
        value = " ".join(note.value.split()[:_MOST_WORDS])
        # Looking up members is slow, so it is done only for notes that share another word.
        own = content(words(f"{note.name} {value}", _nobody))
        if any(a.key in b.keys or a.means(b) for a in asked for b in own):
            name, held = (_as_said_by(note.author, read(part)) for part in (note.name, value))
            yield note, matching.Entry(name, held, note.author)


def _as_said_by(author: int | None, words: Sequence[Word]) -> list[Word]:
    return [word._replace(members=frozenset({author or 0})) if word.plays("my") else word for word in words]


def recall(ctx: MessageContext, text: str, *, plainly: bool = False) -> list[Reply] | None:
    found = find(ctx, text, plainly=plainly)
    if len(found) > 1:
        return ctx.say("Kaun sa?", buttons=notes.choices(found, "recall"))
    return notes.show(ctx, found[0]) if found else None


def near(ctx: MessageContext, text: str) -> tuple[list[int], bool]:
    """The keys of the notes that may be meant, and whether there is just one, which is safe to show."""
    if len(text.split()) > _MOST_WORDS:
        return [], False
    read = reading(ctx)
    question = read(text)
    entries = dict(_entries(ctx, Notes(ctx.chat).all(), question, read))
    scores = {note: matching.nearness(question, entry) for note, entry in entries.items()}
    best = max(scores.values(), default=0)
    found = [note for note, score in scores.items() if score == best]
    if not best or len(found) > _MOST_GUESSED:
        return [], False
    return [note.key for note in found], len(found) == 1 and matching.is_harmless_guess(
        question, entries[found[0]]
    )


def update(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """`gate ka code badal gaya, ab 1397 hai` changes the one note that it plainly names."""
    if heard.guess.intent in ("remind", "reminders", "forget") or len(heard.text.split()) > _MOST_WORDS:
        return None
    words, said = reader(ctx.services.engine.terms).words, facts.statement(heard.text)
    if not (new := changes.change(said, lambda text: words(text, _nobody))):
        return _correct(ctx, said) if changes.correction(said, words(said, _nobody)) else None
    found = find(ctx, f"{new.subject}?", plainly=True)
    if len(found) != 1:
        return None
    note = found[0]
    value = changes.applied(new, note.name, note.value, lambda text: words(text, _nobody))
    # What is kept of a covered value must not come out uncovered.
    if not value or (note.spoiler and value != new.value):
        return None
    return _rewrite(ctx, note, value)


def _people(words: Sequence[Word], speaker: int | None) -> set[int | None]:
    own = (word.plays("my") or word.text in SELF for word in words)
    named: set[int | None] = {key for word in words if not word.plays("my") for key in word.members}
    return named | ({speaker} if any(own) else set())


def _correct(ctx: MessageContext, text: str) -> list[Reply] | None:
    """`mera bday 15 march hai, 14 nahi` mends the one note of theirs that says 14."""
    read = reading(ctx)
    if not (fix := changes.correction(text, read(text))):
        return None
    people, found = _people(fix.rest, ctx.member.key), []
    for note, entry in _entries(ctx, Notes(ctx.chat).all(), [*fix.wrong, *fix.rest], read):
        owners = _people([*entry.name, *entry.value], note.author)
        if note.spoiler or not (people <= (owners or {note.author})):
            continue
        if value := changes.corrected(fix, text, entry.name, note.value, read):
            found.append((note, value))
    return _rewrite(ctx, *found[0]) if len(found) == 1 else None


def about(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    """`mere baare me kya pata hai` lists names only, since a value may be a secret."""
    if not (asked := _ABOUT.fullmatch(heard.text)):
        return None
    read, myself = reading(ctx), asked["who"].lower() in ("me", "mere", "mre", "मेरे")
    people = {ctx.member.key} if myself else _people(read(asked["who"]), None)
    found = [
        note
        for note in (Notes(ctx.chat).all() if people else [])
        if people & _people(read(f"{note.name} {'' if note.spoiler else note.value[:60]}"), note.author)
    ]
    if not found:
        hint = "Tumhare baare mein koi note nahi. Aise batao: GB mera birthday 5 May ko hai"
        return ctx.say(hint, repeats_members=False) if myself else None
    names = joined(Code(note.name) for note in found[:_MOST_LISTED])
    more = " …baaki: /yd" * (len(found) > _MOST_LISTED)
    return ctx.say("Yeh yaad hai: ", *names, more, buttons=notes.choices(found[:_MOST_OFFERED], "recall"))


def _rewrite(ctx: MessageContext, note: Note, value: str) -> list[Reply]:
    (saved,) = notes.save(ctx, note.name, value)
    day = footnote(ctx, Notes(ctx.chat).get(note.name), saved=True)
    return ctx.say(Bold(note.name), " badal diya.", day, buttons=saved.buttons)


def _owned(ctx: MessageContext, name: str, read: facts.Read) -> str:
    """`mera birthday` is another note for each member."""
    first = next(iter(read(name)), None)
    if first and first.plays("my"):
        owner = (ctx.member.name.split() or ["?"])[0]
        if sum(member.name.split()[:1] == [owner] for member in Members(ctx.chat).all()) > 1:
            owner = Members(ctx.chat).labels()[ctx.member.key]
        # `mera anniversary` must still replace `meri anniversary`.
        forms = [f"{owner}{link}{name[first.end :]}" for link in (of_mine(first), " ka", " ki", " ke", "'s")]
        name = next((form for form in forms if Notes(ctx.chat).get(form)), forms[0])
    return " ".join(name.split())[: notes.MAX_KEY]


def _headline(ctx: MessageContext, text: str, read: facts.Read) -> str:
    """GB chose this name, so it must not overwrite another note."""
    covered = quotes.has_spoiler(ctx, replied=False) or quotes.has_spoiler(ctx, replied=True)
    headline = "spoiler" if covered else facts.headline(text, read)
    name = stem = _owned(ctx, headline, read)[: notes.MAX_KEY - 5].strip()
    number = 1
    while (old := Notes(ctx.chat).get(name)) and old.value != text:
        number += 1
        name = f"{stem} {number}"
    return name


def _save(ctx: MessageContext, heard: Heard) -> list[Reply]:
    read, quoted = reading(ctx), ctx.message.reply_to
    fact = facts.fact(heard.text, heard.subject_span, read)
    title = facts.title(fact)
    pair = None if title else facts.split(fact, read)
    new = None if title else changes.change(fact, read)
    if (
        new
        and pair
        and any(word.plays("change") for word in read(pair[1]))
        and not regex.search("[:=]", fact)
    ):
        # With no note to change, `date change karke 27 dec kar de` still tells only the date.
        pair = new.subject.removesuffix(" ki date"), new.value
    if pair and (fix := changes.correction(fact, read(fact))) and fix.right[0].plays("value"):
        pair = pair[0], fact[fix.right[0].start : fix.right[-1].end].rstrip(",")
    elif pair and not regex.search("[:=]", fact) and any(w.text in changes.DENIALS for w in read(pair[1])):
        # `mera bday 15 ko party nahi hogi` must not replace the birthday.
        pair = None
    has_value = any(word.plays("value") for word in read(fact))
    has_value |= bool(pair and any(word.plays(*ATTRIBUTES) for word in read(pair[0])))
    if (
        quoted
        and quoted.text
        and not ctx.replied_source()
        and (title or not (has_value or len(fact.split()) > 3))
    ):
        # As a reply, a few words that hold no value only name the note.
        name = (title or fact).removesuffix(" hai")
        if (
            not (name or quoted.spoiler)
            and (own := facts.split(quoted.text, read))
            and not any(w.plays("my") for w in read(own[0]))
        ):
            name = "" if Notes(ctx.chat).get(own[0]) else own[0]
        name = _owned(ctx, name, read) or _headline(ctx, quoted.text, read)
        source = ctx.quoted_row()
        return notes.save(ctx, name, quoted.text, source.key if source else None, replied=True)
    hidden = "".join(f"\n{entity.url}" for entity in ctx.message.entities if entity.url)
    if pair and len(pair[0]) <= notes.MAX_KEY:
        return notes.save(ctx, _owned(ctx, pair[0], read), pair[1] + hidden)
    if title or not (has_value or (len(fact.split()) > 2 and not read(fact)[-1].plays(*ATTRIBUTES))):
        raise Refusal("Kya yaad rakhun? Aise: GB yaad rakh wifi ka password hunter2 hai")
    return notes.save(ctx, _headline(ctx, fact, read), fact + hidden)


def save_as(ctx: MessageContext, name: str, value: str) -> list[Reply]:
    return notes.save(ctx, _owned(ctx, name, reading(ctx)), value)


def remember(ctx: MessageContext, heard: Heard) -> list[Reply]:
    try:
        return _save(ctx, heard)
    except Refusal:
        # No note owns this copy of the value, so no /bj could ever erase it.
        Log(ctx.chat).blank([ctx.logged])
        raise


def forget(ctx: MessageContext, heard: Heard) -> list[Reply]:
    found = find(ctx, heard.text) or find(ctx, heard.subject)
    if not found:
        return ctx.say("Aisa koi note hai hi nahi. Jo yaad hai: /yd", repeats_members=False)
    if len(found) > 1:
        return ctx.say("Kaun sa bhool jaaun?", buttons=notes.choices(found, "forget"))
    buttons = [Button("Haan, bhool ja", f"forget:{found[0].key}"), Button("Rehne do", "erase:cancel")]
    return ctx.say(Bold(found[0].name), " bhool jaaun?", buttons=[buttons])


def _pressed_note(ctx: ButtonContext) -> Note:
    if not (note := Notes(ctx.chat).current(ctx.number(0))):
        raise Refusal(STALE_BUTTON)
    return note


def recall_pressed(ctx: ButtonContext) -> list[Reply]:
    return notes.show(ctx, _pressed_note(ctx))


def forget_pressed(ctx: ButtonContext) -> list[Reply]:
    return [replace(reply, edits=ctx.press.message_id) for reply in notes.drop(ctx, _pressed_note(ctx))]


FEATURE = Feature(
    intents=[
        Intent("remember", remember, "Note save karo", "yk", costly=True),
        # Not costly: it asks before it forgets.
        Intent("forget", forget, "Note bhool jao", "bj"),
        Intent("notes", as_command(notes.recall), "Saare notes", "yd"),
    ],
    listeners=[update, about],
    buttons={"recall": recall_pressed, "forget": forget_pressed},
)

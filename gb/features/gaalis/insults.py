"""/g: a gaali on request, in a sentence that agrees with its target."""

from functools import cache
from typing import Any, NamedTuple

from gb.core.context import RequestContext
from gb.core.joke_exemptions import is_hurting, named_targets, spare
from gb.core.requests import Done, Refusal
from gb.core.wording import page_of
from gb.features.gaalis.requests import ChangeInsults, Swear
from gb.language.tokens import tokenise
from gb.messages import Part, Reply
from gb.shipped import read_toml
from gb.statistics.periods import last_days
from gb.store.lists import WordList
from gb.store.members import Member, Members
from gb.store.stats import Stats
from gb.values.items import read_items
from gb.values.people import People, points_at_replied, words_for

MAX_OWN = 200
MAX_LENGTH = 60
_NO_REPEAT_WITHIN = 12
#: How a chat talks is read from this many days.
_RECENT_DAYS = 14
#: Words of each language that every chat starts with, so that a new one is taken to speak Hinglish.
_PRIOR_HINDI, _PRIOR_ENGLISH = 30, 10
_OWN_WEIGHT, _FAVOURITE_WEIGHT = 3, 8


class Insult(NamedTuple):
    """One gaali that /g can use."""

    text: str
    #: "hindi", "english", or "own" for the chat's additions, whose grammar GB cannot know.
    language: str


class Target(NamedTuple):
    """Whom a gaali is aimed at, with what the sentence must agree with."""

    name: Part
    gender: str | None = None
    several: bool = False


@cache
def _shipped() -> dict[str, Any]:
    return read_toml("gaali/insults.toml")


def _built_in(severity: int, gender: str | None) -> list[Insult]:
    return [
        Insult(text, language)
        for language in ("hindi", "english")
        for entry in _shipped()[language]
        if entry["severity"] <= severity and (text := entry.get(gender) or entry.get("any"))
    ]


def swear(ctx: RequestContext, request: Swear) -> list[Reply]:
    if request.action == "list":
        return _list_own(ctx, request.page)
    name = "" if points_at_replied(request.subject) else " ".join(request.subject.split())
    if members := _members_meant(ctx, request.who, name):
        return _at_members(ctx, members)
    if name:
        return _comeback(ctx) if _means_gb(ctx, name) else _at_words(ctx, name)
    if ctx.reply_to and (quoted := ctx.quoted()):
        return _at_members(ctx, [quoted], reply_to=ctx.reply_to.id)
    text = _pick(ctx, None).text
    return ctx.say(text[0].upper() + text[1:] + "!")


def _members_meant(ctx: RequestContext, who: People, name: str) -> list[Member]:
    """Return the members to swear at. The `mere` of `mere boss ko gaali de` is not one."""
    if members := named_targets(ctx, who):
        return members
    found = ctx.roster.named(name) if name else []
    if len(found) != 1:
        return []
    # After `aur mujhe?`, the name is still that of the earlier request.
    return [ctx.member] if who.myself else found


def _words(name: str) -> set[str]:
    return {token.word.lstrip("@").removesuffix("'s") for token in tokenise(name)}


def _means_gb(ctx: RequestContext, name: str) -> bool:
    """Whether the target is GB: by name, or as `khud` or `apne aap`."""
    words = _words(name)
    is_reflexive = bool(words - {"aap"}) and words - {"aap"} <= words_for("own")
    return is_reflexive or not words.isdisjoint({"gb", ctx.services.username.lower()})


def _comeback(ctx: RequestContext) -> list[Reply]:
    if is_hurting(ctx, ctx.member):
        return ctx.say("Aaj tumhari, jo bolo sab maaf. 💛")
    comeback = ctx.one_of("Mujhe? Himmat toh dekho. ", "Aaina dekha hai? ", "Return gift le. ")
    return ctx.say(comeback, *_sentence(ctx, Target(ctx.member.mention(), ctx.member.gender)))


def _at_members(ctx: RequestContext, members: list[Member], **options: Any) -> list[Reply]:
    if any(member.is_gb for member in members):
        return _comeback(ctx)
    spare(ctx, *members)
    target = Target(members[0].mention(), members[0].gender)
    if len(members) > 1:
        target = Target(" aur ".join(member.name for member in members), several=True)
    return ctx.say(*_sentence(ctx, target), **options)


def _at_words(ctx: RequestContext, name: str) -> list[Reply]:
    """Swear at words that are no one member's name, such as `mera boss`."""
    if len(name) > MAX_LENGTH * 2:
        raise Refusal("Itna lamba naam? Aise: /g Ravi")
    _refuse_slurs(ctx, name)
    # "/g Ravi bhai" must not get past Ravi's /chup.
    spare(ctx, ctx.quoted(), *ctx.roster.named(name))
    spare(ctx, *(member for word in _words(name) for member in Members(ctx.chat).named(word)))
    people = ctx.roster.read(name)
    several = people.everyone or people.count > 1 or len(read_items(name)) > 1
    return ctx.say(*_sentence(ctx, Target(name, several=several)))


def _sentence(ctx: RequestContext, target: Target) -> tuple[Part, ...]:
    insult = _pick(ctx, target.gender)
    if insult.language == "own":
        return target.name, f", {insult.text}!"
    patterns = _shipped()["sentences"][insult.language + ("_plural" if target.several else "")]
    pattern = ctx.one_of(*patterns["any"], *patterns.get(target.gender, ()))
    return target.name, ", " + pattern.format(gaali=insult.text, a="an" if insult.text[0] in "aeiou" else "a")


def _pick(ctx: RequestContext, gender: str | None) -> Insult:
    removed = set(WordList(ctx.chat, "removed insults").entries())
    pool = [insult for insult in _built_in(ctx.chat.settings.severity, gender) if insult.text not in removed]
    pool += [Insult(text, "own") for text in WordList(ctx.chat, "insults").entries()]
    recent = WordList(ctx.chat, "recent insults")
    said = recent.entries()
    if not pool:
        raise Refusal("Saari gaaliyan hata di gayi hain. Nayi jodo: /g add sadi hui bhindi")
    pool = [insult for insult in pool if insult.text not in said] or pool
    [insult] = ctx.services.random.choices(pool, _weights(ctx, pool))
    recent.push(insult.text, _NO_REPEAT_WITHIN)
    return insult


def _weights(ctx: RequestContext, pool: list[Insult]) -> list[float]:
    """Favours the chat's language, its own additions, and the gaalis that its members really use."""
    period = last_days(_RECENT_DAYS, ctx.now)
    stats = Stats(ctx.chat, period.since, period.until)
    languages, used = stats.languages(), stats.gaali_words()
    hindi = _PRIOR_HINDI + sum(row[1] for row in languages)
    english = _PRIOR_ENGLISH + sum(row[2] for row in languages)
    # Hinglish is full of English words but swears in Hindi, so those count for half.
    share = hindi**2 / (hindi**2 + (english / 2) ** 2)
    by_language = {"hindi": share, "english": 1 - share, "own": _OWN_WEIGHT}
    liking = {word: n / used[0][1] for word, n in used}
    return [
        by_language[language] + _FAVOURITE_WEIGHT * max(liking.get(word, 0) for word in (text, *text.split()))
        for text, language in pool
    ]


def _refuse_slurs(ctx: RequestContext, text: str) -> None:
    if ctx.services.engine.gaali.has_slur(text, tokenise(text)):
        raise Refusal("Jaat, dharm, rang, sexuality ya disability wali gaali nahi chalegi.")


def _list_own(ctx: RequestContext, asked_page: str) -> list[Reply]:
    if not (own := WordList(ctx.chat, "insults").entries()):
        raise Refusal("Group ki apni koi gaali nahi. Jodo: /g add sadi hui bhindi")
    page, more = page_of(own, asked_page, 50, "/g list")
    return ctx.say("Group ki apni gaaliyan: ", ", ".join(page), more)


def change(ctx: RequestContext, request: ChangeInsults) -> Done:
    text = " ".join(request.subject.lower().split())
    return _add(ctx, text) if request.action == "add" else _remove(ctx, text)


def _add(ctx: RequestContext, text: str) -> Done:
    own = WordList(ctx.chat, "insults")
    if len(text) > MAX_LENGTH:
        raise Refusal(f"Aise, {MAX_LENGTH} akshar tak: /g add sadi hui bhindi")
    _refuse_slurs(ctx, text)
    if len(own.entries()) >= MAX_OWN:
        raise Refusal(f"{MAX_OWN} gaaliyan kaafi nahi? Pehle /g del se kuch hatao.")
    if not WordList(ctx.chat, "removed insults").remove(text) and not own.add(text, ctx.sources[-1]):
        raise Refusal("Yeh toh pehle se aati hai.")
    return Done(ctx.say(f"Seekh li: {text}"), ChangeInsults("del", text))


def _remove(ctx: RequestContext, text: str) -> Done:
    own = WordList(ctx.chat, "insults")
    is_built_in = any(insult.text == text for gender in "mf" for insult in _built_in(3, gender))
    if text not in own.entries() and is_built_in:
        WordList(ctx.chat, "removed insults").add(text)
    elif not own.remove(text := _own_entry(own.entries(), text)):
        raise Refusal("Yeh gaali meri list mein nahi. Dekho: /g list")
    return Done(ctx.say(f"Theek, ab nahi bolunga: {text}"), ChangeInsults("add", text))


def _own_entry(entries: list[str], text: str) -> str:
    """The one entry that has these words, or is among them. In a sentence, a gaali's ends are unclear."""
    near = [entry for entry in entries if f" {text} " in f" {entry} " or f" {entry} " in f" {text} "]
    return near[0] if len(near) == 1 else text

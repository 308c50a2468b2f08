"""/g: a gaali on request, in a sentence that agrees with its target."""

import re
import tomllib
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from gb.features.common.context import MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent
from gb.features.common.formatting import ADD, DELETE, LIST, page_of
from gb.features.common.heard import Heard
from gb.features.common.sparing import is_hurting, spare
from gb.language.tokens import tokenise
from gb.messages import Part, Reply
from gb.shipped import DATA
from gb.statistics.periods import last_days
from gb.store.lists import WordList
from gb.store.members import Members
from gb.store.stats import Stats

MAX_OWN = 200
MAX_LENGTH = 60
_NO_REPEAT_WITHIN = 12
#: How a chat talks is read from this many days.
_RECENT_DAYS = 14
#: Words of each language that every chat starts with, so that a new one is taken to speak Hinglish.
_PRIOR_HINDI, _PRIOR_ENGLISH = 30, 10
_OWN_WEIGHT, _FAVOURITE_WEIGHT = 3, 8
_SEVERAL = re.compile(r",|&|\b(?:aur|and|sab|sabko|sabhi|all|everyone|dono)\b", re.IGNORECASE)
_QUOTED = re.compile(
    r"(?:(?:is|us)(?:ko|e|se| ko)|ye|yeh|tu|tujhe|you|him|her|them|this)(?: de| do| guy)?", re.I
)
_AS_TYPED = {"इसको": "isko", "इसे": "isko", "मुझे": "mujhe"}


class Insult(NamedTuple):
    text: str
    #: "hindi", "english", or "own" for the chat's additions, whose grammar GB cannot know.
    language: str


class Target(NamedTuple):
    name: Part
    gender: str | None = None
    several: bool = False


@cache
def _shipped() -> dict[str, Any]:
    return tomllib.loads((DATA / "gaali" / "insults.toml").read_text(encoding="utf-8"))


def _built_in(severity: int, gender: str | None) -> list[Insult]:
    return [
        Insult(text, language)
        for language in ("hindi", "english")
        for entry in _shipped()[language]
        if entry["severity"] <= severity and (text := entry.get(gender) or entry.get("any"))
    ]


def swear(ctx: MessageContext) -> list[Reply]:
    verb, rest = ctx.split()
    if verb in ADD:
        return _add(ctx, " ".join(rest.lower().split()))
    if verb in DELETE:
        return _remove(ctx, " ".join(rest.lower().split()))
    if verb in LIST:
        own = WordList(ctx.chat, "insults").entries()
        if not own:
            raise Refusal("Group ki apni koi gaali nahi. Jodo: /g add sadi hui bhindi")
        page, more = page_of(own, rest, 50, "/g list")
        return ctx.say("Group ki apni gaaliyan: ", ", ".join(page), more)
    return aim(ctx, " ".join(ctx.args.split()))


def aim(ctx: MessageContext, name: str) -> list[Reply]:
    quoted = ctx.quoted()
    if _QUOTED.fullmatch(name):
        name = ""
    if not name and not quoted:
        text = _pick(ctx, None).text
        return ctx.say(text[0].upper() + text[1:] + "!")
    words = {token.word.lstrip("@").removesuffix("'s") for token in tokenise(name)}
    if words & {"gb", ctx.services.username.lower()} or (not name and quoted and quoted.is_gb):
        if is_hurting(ctx, ctx.member):
            return ctx.say("Aaj tumhari, jo bolo sab maaf. 💛")
        comeback = ctx.one_of("Mujhe? Himmat toh dekho. ", "Aaina dekha hai? ", "Return gift le. ")
        return ctx.say(comeback, *_sentence(ctx, Target(ctx.member.mention(), ctx.member.gender)))
    if name:
        return ctx.say(*_sentence(ctx, _named(ctx, name, words)))
    assert quoted and ctx.message.reply_to
    spare(ctx, quoted)
    return ctx.say(*_sentence(ctx, Target(quoted.mention(), quoted.gender)), reply_to=ctx.message.reply_to.id)


def _named(ctx: MessageContext, name: str, words: set[str]) -> Target:
    if len(name) > MAX_LENGTH * 2:
        raise Refusal("Itna lamba naam? Aise: /g Ravi")
    _refuse_slurs(ctx, name)
    members = ctx.named(name)
    spare(ctx, *members)
    if not members:
        # "/g Ravi bhai" must not get past Ravi's /chup.
        spare(ctx, ctx.quoted(), *(member for word in words for member in Members(ctx.chat).named(word)))
    if len(members) == 1:
        return Target(members[0].mention(), members[0].gender)
    return Target(name, several=bool(_SEVERAL.search(name)))


def _sentence(ctx: MessageContext, target: Target) -> tuple[Part, ...]:
    insult = _pick(ctx, target.gender)
    if insult.language == "own":
        return target.name, f", {insult.text}!"
    patterns = _shipped()["sentences"][insult.language + ("_plural" if target.several else "")]
    pattern = ctx.one_of(*patterns["any"], *patterns.get(target.gender, ()))
    return target.name, ", " + pattern.format(gaali=insult.text, a="an" if insult.text[0] in "aeiou" else "a")


def _pick(ctx: MessageContext, gender: str | None) -> Insult:
    removed = set(WordList(ctx.chat, "removed insults").entries())
    pool = [insult for insult in _built_in(ctx.chat.settings.severity, gender) if insult.text not in removed]
    own = [Insult(text, "own") for text in WordList(ctx.chat, "insults").entries()]
    recent = WordList(ctx.chat, "recent insults")
    said = recent.entries()
    pool += own
    if not pool:
        raise Refusal("Saari gaaliyan hata di gayi hain. Nayi jodo: /g add sadi hui bhindi")
    pool = [insult for insult in pool if insult.text not in said] or pool
    [insult] = ctx.services.random.choices(pool, _weights(ctx, pool))
    recent.push(insult.text, _NO_REPEAT_WITHIN)
    return insult


def _weights(ctx: MessageContext, pool: list[Insult]) -> list[float]:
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


def _in_words(ctx: MessageContext, heard: Heard) -> list[Reply]:
    if heard.guess.variant == "list":
        return swear(replace(ctx, args="list"))
    if len(heard.names) > 1:
        spare(ctx, *(member for name in heard.names for member in name.members))
    name = " aur ".join(name.typed for name in heard.names) or heard.subject
    return aim(ctx, "gb" if name.lower() in ("khud", "apne aap") else _AS_TYPED.get(name.lower(), name))


def _edit_in_words(ctx: MessageContext, heard: Heard) -> list[Reply]:
    text = heard.subject
    if heard.guess.variant in DELETE:
        # The chat's own list shows where a gaali of several words starts and ends better than the model does.
        said = f" {' '.join(heard.text.lower().split())} "
        own = [entry for entry in WordList(ctx.chat, "insults").entries() if f" {entry} " in said]
        text = max(own, key=len, default=text)
    return swear(replace(ctx, args=f"{heard.guess.variant} {text}"))


def _refuse_slurs(ctx: MessageContext, text: str) -> None:
    if ctx.services.engine.gaali.has_slur(text, tokenise(text)):
        raise Refusal("Jaat, dharm, rang, sexuality ya disability wali gaali nahi chalegi.")


def _add(ctx: MessageContext, text: str) -> list[Reply]:
    own = WordList(ctx.chat, "insults")
    if not text or len(text) > MAX_LENGTH:
        raise Refusal(f"Aise, {MAX_LENGTH} akshar tak: /g add sadi hui bhindi")
    _refuse_slurs(ctx, text)
    if len(own.entries()) >= MAX_OWN:
        raise Refusal(f"{MAX_OWN} gaaliyan kaafi nahi? Pehle /g del se kuch hatao.")
    if not WordList(ctx.chat, "removed insults").remove(text) and not own.add(text, ctx.logged):
        raise Refusal("Yeh toh pehle se aati hai.")
    return ctx.say(f"Seekh li: {text}")


def _remove(ctx: MessageContext, text: str) -> list[Reply]:
    if not WordList(ctx.chat, "insults").remove(text):
        if all(insult.text != text for gender in "mf" for insult in _built_in(3, gender)):
            raise Refusal("Yeh gaali meri list mein nahi. Dekho: /g list")
        WordList(ctx.chat, "removed insults").add(text)
    return ctx.say(f"Theek, ab nahi bolunga: {text}")


FEATURE = Feature(
    intents=[
        Intent("insult", _in_words, "Gaali do", "g"),
        Intent("insult_edit", _edit_in_words, "Gaali list badlo", "g", costly=True),
    ],
    commands=[
        Command(
            ("g", "gaali"),
            swear,
            "[naam]",
            "ek gaali; add, list, del bhi",
            "Reply karke /g bhi chalega.\n/g add sadi hui bhindi\n/g list\n/g del sadi hui bhindi",
        )
    ],
)

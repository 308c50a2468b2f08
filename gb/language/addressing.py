"""Whether a text names GB, and whether it calls GB or only mentions it.

The name is a call unless the grammar shows otherwise. Even a mention is reported, with its words, so a
misjudged sentence can lose its small talk but not its request.
"""

from typing import NamedTuple

import regex

from gb.language.letters import ALPHANUMERIC
from gb.shipped import word_sets

_FLAGS = regex.VERBOSE | regex.IGNORECASE | regex.DOTALL
_WORDS = word_sets("language/addressing.toml")
#: `gb`, `gbbb`, `g.b.`, `जी बी` or `gb bhai`, but not inside a link or a command.
_NAME = regex.compile(
    r"""(?<![\w/@\#]|\w[.-](?=gb[./-]\w))(?:g+b+|g\.b\.?|g\ b|jee?bee?|जी\ ?बी+)
    (?:\ ?(?:bhai+|bhaiya|ji+|ya+r|bro|भाई|जी|यार)\b(?!\ (?:word|shabd|lafz)\b))?
    (?![\w/]|\.(?:com|in|org|net)\b)""",
    _FLAGS,
)
#: What makes gigabytes of the name after it: `5 `, `kitna `. The 5 of `at 5 GB` is a time.
_AMOUNT = regex.compile(
    r"""(?:(?<![\d:]|\b(?:at|by)\ )\d[\d.]*[\ -]?|\b(?:kitn[aie]y?|many|few|per|unlimited|extra|saa?re
    |कितन[ाीे])\ )$""",
    _FLAGS,
)
#: Up to three greetings before the name: `arre yaar `.
_GREETING = regex.compile(
    r"""[^\w@]*(?:(?:a+r+e+y*|a+b+e+y*|o+y+e*|o+i*|h+e+y+|h+i+|h+e+l+o+|yo+|ok(?:ay)?|sun+[oa]?|bhai|ya+r|dear
    |(?:ha){2,6}|lol|namaste|ac+h+a+|chal|please|pl[sz]|so|and|aur|toh?|thanks|sorry
    |अरे|अबे|ओए|सुनो?|भाई|यार|नमस्ते)[\s,!]{1,4}){0,3}""",
    _FLAGS,
)
#: ` ko bolo`: asking for something to be passed on to GB is as good as saying it.
_RELAY = regex.compile(r"\ (?:ko|se)\ (?:bolo?|kaho|p(?:u|oo)ch+o?)\b(?:\ ki\b)?(?=\ \w)", _FLAGS)
#: What goes with the name when it is cut out: `, ` or ` ko bolo ki `.
_PAUSE = regex.compile(rf"(?:{_RELAY.pattern})?\s*(?:[,:;!?।–-]+|\.+)?\s*", _FLAGS)
#: After the name, says that GB did something: ` ne`, ` just said`.
_DOER = regex.compile(r"\ (?:ne|ने|(?:just\ )?(?:said|says|\w{3,}ed\ (?:me|my|him|her|us)))\b", _FLAGS)
#: After the name, makes GB a part of the sentence: `'s`, ` ka`, ` is broken`.
_SUBJECT = regex.compile(
    r"""['’]s\b|\ (?:ko(?!\ (?:good|gm|gn|happy|hi|hello|namaste|thanks)\b)
    |ka|ki|se|को|का|की|से|wa+l[aie]|jais[aie]|vs|hai|aur\ \w+\ dono
    |(?:road|ram(?!\ (?:ko|ne)\b)|whatsapp)(?!.{0,80}(?:\?|\bkya\b))
    |has(?!\ (?:has|ke|kar|kr|mat|rah?[ai]|diya|de|na)\b)
    |was(?!\ (?:i|my|it|there)\b)|keeps|thinks|seems|doesn'?t|isn'?t|can\ do
    |is\ (?:so|an?|not|very|too|really|such|down|broken)
    |(?:bhi\ |toh?\ )?(?:chup|bakwas|pagal|offline|down|slow|kharab)\ (?:\w+\ ){0,2}(?:hai|tha))\b""",
    _FLAGS,
)
#: An order or a question word: `batao`, `kab`, but not `bata diya`.
_ASKS = regex.compile(
    r"""\b(?:(?:ba?ta|dikha|suna|dila)(?:o|na|de|do|ye|e)?|(?:rakh|bhej|bol|dhoondh?|dhundh?)(?:o|na|e)?|karo
    |dena|(?:de|do|kar|ja)\W*$|remind|remember|tell|show|find|please|pl[sz]
    |kya|kab|kaha+n?|kaun|kis\w+|kitn\w|what|when|where|who
    |(?:बता|दिखा|सुना|दिला)(?:ओ|ना)?|रख(?:ो|ना)?|क्या|कब)\b(?!\ (?:diya|liya|rah[ai]|sakta|deta|leta)\b)""",
    _FLAGS,
)
#: `/stats@gb_bot gaali 30d`
_COMMAND = regex.compile(r"/([A-Za-z]\w*)(?:@(\w+))?(?:\s+(.*))?", regex.DOTALL)
#: The `, ` of `GB ne galat bola, kal yaad dilana`.
_CLAUSE_END = regex.compile(r"[,.!?;।]\s+(?=\w)|\n")


class Address(NamedTuple):
    #: What is said, without the name unless the sentence needs it.
    text: str
    #: False if the text only speaks about GB.
    calls: bool


class TypedCommand(NamedTuple):
    """A command as typed: `/name@bot args`."""

    #: In lower case, as is `bot`.
    name: str
    bot: str
    args: str


def command_in(text: str) -> TypedCommand | None:
    if not (match := _COMMAND.fullmatch(text)):
        return None
    name, bot, args = match.groups("")
    return TypedCommand(name.lower(), bot.lower(), args.rstrip())


def asks(text: str) -> bool:
    """Whether it holds an order or a question, as "gaali de" does and "gaali di" does not."""
    return bool(_ASKS.search(text))


def address(text: str, username: str) -> Address | None:
    """Find GB's name in a text, and what is said to it. None if it is absent, or means gigabytes."""
    text = text.strip()
    if "@" in text and (
        handle := regex.search(rf"(?<!\w)@(?:gb|{regex.escape(username)})\b[,:]? *", text, regex.IGNORECASE)
    ):
        return Address((text[: handle.start()] + text[handle.end() :]).strip(), calls=True)
    mention = None
    for name in _NAME.finditer(text):
        before, after = text[: name.start()], text[name.end() :]
        near, previous = before[-24:], _word_before(before)
        is_amount = _AMOUNT.search(near) and not (near[-2:-1].isdecimal() and _is_order(after))
        if is_amount or (previous in _WORDS["counts"] and _word_after(after) in _WORDS["measured"]):
            continue
        doer = _DOER.match(after)
        passes_on = _RELAY.match(after) or (after.startswith(" ki ") and _is_telling(previous))
        if passes_on or not (doer or previous in _WORDS["before_object"] or _SUBJECT.match(after)):
            return Address(_without_name(before, after), calls=True)
        mention = mention or (before, after, doer)
    if not mention:
        return None
    before, after, doer = mention
    if not doer and ("?" in text or _has(text, "question") or _has(after, "you")):
        return Address(text, calls=True)
    # In "GB ne galat bola, kal yaad dilana", the request is the other clause.
    rest = _CLAUSE_END.split(after, maxsplit=1)[-1]
    return Address(rest if rest != after and asks(rest) else text, calls=False)


def _word_before(before: str) -> str:
    """Return the last word in lower case, if only a space parts it from the name."""
    last = ALPHANUMERIC.findall(before[-24:].lower())[-1:]
    return last[0] if last and before[-24:].lower().endswith(f"{last[0]} ") else ""


def _word_after(after: str) -> str:
    """Return the first word in lower case, if only a space parts it from the name."""
    first = ALPHANUMERIC.match(after, 1)
    return first[0].lower() if first and after[0] == " " else ""


def _has(text: str, kind: str) -> bool:
    return not _WORDS[kind].isdisjoint(ALPHANUMERIC.findall(text.lower()))


def _is_order(after: str) -> bool:
    return _word_after(after.lower().removeprefix(",").removeprefix(" ye")) in _WORDS["orders"]


def _is_telling(word: str) -> bool:
    return word in _WORDS["telling"] or word.startswith(tuple(_WORDS["telling_stems"]))


def _without_name(before: str, after: str) -> str:
    pause = _PAUSE.match(after)
    rest = after[pause.end() if pause else 0 :]
    if len(before) < 80 and _GREETING.fullmatch(before):
        return rest or before.strip(" ,!")
    if not any(map(str.isalnum, rest)):
        return before.rstrip(" ,") + after
    return f"{before.rstrip()} {rest}"

"""Whether a text names GB, and whether it calls GB or only mentions it.

The name is a call unless the grammar shows otherwise. Even a mention is reported, with its words, so a
misjudged sentence can lose its small talk but not its request.
"""

from typing import NamedTuple

import regex

_FLAGS = regex.VERBOSE | regex.IGNORECASE | regex.DOTALL
_NAME = regex.compile(
    r"""(?<![\w/@\#]|\w[.-](?=gb[./-]\w))(?:g+b+|g\.b\.?|g\ b|jee?bee?|जी\ ?बी+)
    (?:\ ?(?:bhai+|bhaiya|ji+|ya+r|bro|भाई|जी|यार)\b(?!\ (?:word|shabd|lafz)\b))?
    (?![\w/]|\.(?:com|in|org|net)\b)""",
    _FLAGS,
)
# The 5 of "at 5 GB" is a time.
_AMOUNT = regex.compile(
    r"""(?:(?<![\d:]|\b(?:at|by)\ )\d[\d.]*[\ -]?|\b(?:kitn[aie]y?|many|few|per|unlimited|extra|saa?re
    |कितन[ाीे])\ )$""",
    _FLAGS,
)
# These count only before what is measured: "do GB data", but "bata do GB".
_COUNT = regex.compile(
    r"\b(?:ek|do|teen|chaa?r|paa?nch|das|dedh|aadha|one|two|four|ten|एक|दो|चार)\ $", _FLAGS
)
_MEASURED = regex.compile(r"\ (?:ram|data|storage|space|net|ka|ki|wal[aie]|of|bach[aei]|डेटा|का)\b", _FLAGS)
_ORDER = regex.compile(r",?\ (?:ye\ )?(?:yaa?d|note|save|remind|remember)\b", _FLAGS)
_TOLD = regex.compile(r"\b(?:de|do|dena|dila\w*|bol\w*|bata\w*|ra?kh\w*|le|lo)\ $", _FLAGS)
_GREETING = regex.compile(
    r"""[^\w@]*(?:(?:a+r+e+y*|a+b+e+y*|o+y+e*|o+i*|h+e+y+|h+i+|h+e+l+o+|yo+|ok(?:ay)?|sun+[oa]?|bhai|ya+r|dear
    |(?:ha){2,6}|lol|namaste|ac+h+a+|chal|please|pl[sz]|so|and|aur|toh?|thanks|sorry
    |अरे|अबे|ओए|सुनो?|भाई|यार|नमस्ते)[\s,!]{1,4}){0,3}""",
    _FLAGS,
)
# "GB ko bolo ..." is as good as saying it.
_RELAY = r"\ (?:ko|se)\ (?:bolo?|kaho|p(?:u|oo)ch+o?)\b(?:\ ki\b)?(?=\ \w)"
_PAUSE = regex.compile(rf"(?:{_RELAY})?\s*(?:[,:;!?।–-]+|\.+)?\s*", _FLAGS)
# After the name: GB did something.
_DOER = regex.compile(r"\ (?:ne|ने|(?:just\ )?(?:said|says|\w{3,}ed\ (?:me|my|him|her|us)))\b", _FLAGS)
# After and before the name: GB is a part of the sentence.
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
_OBJECT = regex.compile(
    r"\b(?:with|about|ask|asked|told|from|of|is|does|our|hamara|love|hate|added|muted)\ $", _FLAGS
)
_QUESTION = regex.compile(r"\?|\b(?:kya|what|who|क्या)\b", _FLAGS)
_YOU = regex.compile(r"\b(?:tu|tum|aap|ter[aie]|tujhe|you|तू|तुम|आप)\b", _FLAGS)
_ASKS = regex.compile(
    r"""\b(?:(?:ba?ta|dikha|suna|dila)(?:o|na|de|do|ye|e)?|(?:rakh|bhej|bol|dhoondh?|dhundh?)(?:o|na|e)?|karo
    |dena|(?:de|do|kar|ja)\W*$|remind|remember|tell|show|find|please|pl[sz]
    |kya|kab|kaha+n?|kaun|kis\w+|kitn\w|what|when|where|who
    |(?:बता|दिखा|सुना|दिला)(?:ओ|ना)?|रख(?:ो|ना)?|क्या|कब)\b(?!\ (?:diya|liya|rah[ai]|sakta|deta|leta)\b)""",
    _FLAGS,
)
_COMMAND = regex.compile(r"/([A-Za-z]\w*)(?:@(\w+))?(?:\s+(.*))?", regex.DOTALL)
_CLAUSE_END = regex.compile(r"[,.!?;।]\s+(?=\w)|\n")


class Address(NamedTuple):
    #: What is said, without the name unless the sentence needs it.
    text: str
    #: False if the text only speaks about GB.
    calls: bool


class TypedCommand(NamedTuple):
    """`/name@bot args`."""

    #: In lower case, as is `bot`.
    name: str
    bot: str
    args: str


def command_in(text: str) -> TypedCommand | None:
    match = _COMMAND.fullmatch(text)
    return (
        TypedCommand(match[1].lower(), (match[2] or "").lower(), (match[3] or "").rstrip()) if match else None
    )


def asks(text: str) -> bool:
    """Whether it holds an order or a question, as "gaali de" does and "gaali di" does not."""
    return bool(_ASKS.search(text))


def address(text: str, username: str) -> Address | None:
    """None if the text does not name GB. Gigabytes are not its name."""
    text = text.strip()
    if "@" in text and (
        handle := regex.search(rf"(?<!\w)@(?:gb|{regex.escape(username)})\b[,:]? *", text, regex.IGNORECASE)
    ):
        return Address((text[: handle.start()] + text[handle.end() :]).strip(), calls=True)
    mention = None
    for name in _NAME.finditer(text):
        before, after = text[: name.start()], text[name.end() :]
        near = before[-24:]
        # After a number, only a request makes it the name: "room 302 gb yaad rakh".
        is_amount = _AMOUNT.search(near) and not (near[-2:-1].isdecimal() and _ORDER.match(after))
        if is_amount or (_COUNT.search(near) and _MEASURED.match(after)):
            continue
        doer = _DOER.match(after)
        # In "bol dena gb ki ...", ki is "that".
        passes_on = regex.match(_RELAY, after, _FLAGS) or (after.startswith(" ki ") and _TOLD.search(near))
        if passes_on or not (doer or _OBJECT.search(near) or _SUBJECT.match(after)):
            return Address(_without_name(before, after), calls=True)
        mention = mention or (before, after, doer)
    if not mention:
        return None
    before, after, doer = mention
    if not doer and (_QUESTION.search(text) or _YOU.search(after)):
        return Address(text, calls=True)
    # In "GB ne galat bola, kal yaad dilana", the request is the other clause.
    rest = _CLAUSE_END.split(after, maxsplit=1)[-1]
    return Address(rest if rest != after and asks(rest) else text, calls=False)


def _without_name(before: str, after: str) -> str:
    pause = _PAUSE.match(after)
    rest = after[pause.end() if pause else 0 :]
    if len(before) < 80 and _GREETING.fullmatch(before):
        return rest or before.strip(" ,!")
    if not any(map(str.isalnum, rest)):
        return before.rstrip(" ,") + after
    return f"{before.rstrip()} {rest}"

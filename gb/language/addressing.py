"""Whether a text names GB, and whether it speaks to GB or only about it."""

import regex

_NAME = r"(?:gb|जीबी|जी\ बी)"
# Not the gigabytes of "16 GB".
_NAMED = regex.compile(rf"(?<!\d\ )\b{_NAME}\b")
_CALL = r"""(?:a+r+e+y*|a+b+e+y*|o+y+e*|o+i*|h+e+y+|h+i+|h+e+l+o+|yo+|ok(?:ay)?|sun+[oa]?|bhai|ya+r|dear
    |(?:ha){2,6}|lol|namaste|ac+h+a+|chal|please|pl[sz]|so|and|aur|toh?|thanks|sorry
    |अरे|अबे|ओए|सुनो?|भाई|यार|नमस्ते)"""
_FLAGS = regex.VERBOSE | regex.IGNORECASE | regex.DOTALL
_OPENS = regex.compile(
    rf"""[^\w@]{{0,6}}(?P<call>(?:{_CALL}[\s,!]{{1,4}}){{0,3}}){_NAME}(?![\w'’/]|[.-]\w)
    (?:\ (?:bhai|ji|yaar|bro|भाई|जी)\b)?(?P<pause>\s*[,:;!?।–-]+|\.+)?\s*(?P<rest>.*)""",
    _FLAGS,
)
_CLOSES = regex.compile(
    rf"(?<=(?P<pause>[,?!])\s{{0,3}}|\s){_NAME}(?:\ (?:bhai|ji|yaar))?(?P<end>\W{{0,8}})$", _FLAGS
)
_BETWEEN = regex.compile(rf"(?<=[,.!?])\ {_NAME},", _FLAGS)
# What follows the name when GB is the subject or object of the sentence, or a unit, or a place.
_ABOUT = regex.compile(
    r"""(?:ne|ko|ka|ki|ke|k|se|pe|par|mein|wa+l[aie]|jais[aie]|bhi|toh|vs|aur\ \w+\ dono|has|had|was|said
    |says|keeps|thinks|never|always|doesn'?t|didn'?t|isn'?t|can'?t|won'?t|seems|needs|of|road|pant
    |(?:just\ )?(?!bored|tired|confused)\w{3,}(?<!e)ed|just\ said
    |(?:can|should|will)(?!\ (?:i|we|you|u|it)\b)(?!.*\?)|(?:got|ram|data|whatsapp)(?!.*\?)
    |is(?!\ (?:it|this|that|there|haft[ea]|baa?r|mah[ie]+n[ea]|saa?l|group|time|week|waqt|din|\w+\ k[aoie])\b)
        (?!.*\?)
    |ने|को|का|की|के|से|पर|में|भी|तो)\b
    |(?:\S+\ ){0,3}(?:rah[ai]|gaya|gya|deta|karta|bolta)\ (?:hai|h|tha)\W*$
        (?<!\?\W*)(?<!\b(?:tu|kya|kyu+n?|kais\w|kaun|kon|kab|kaha+n?|kitn\w)\b.*)""",
    _FLAGS,
)
# Before a closing name: words that make it a unit or an object, and words that are said to someone.
_NOT_VOCATIVE = regex.compile(
    r"""(?:\d|\b(?:kitn[aie]|many|few|ek|do|teen|char|one|two|per|to|with|by|about|ask|from|for|of|on|at
    |in|the|a|is|was|ye|yeh|this|our|my|apna|hamara|like|love|hate|use|add|remove|mute|told|tell|and|aur|ya|or))\s*$""",
    _FLAGS,
)
_SECOND_PERSON = regex.compile(
    rf"""\b(?:{_CALL}|tu|tum|aap|ter[aie]|tujhe|you|your|u|thank|shukriya|bye|morning|night|kais[aie]|kya
    |^what|^who|^how|bata|batao|bol|suna|sunao|de|dena|dikha|dilana|rakh|rakhna|shabaa?sh|wah
    |तू|तुम|आप|क्या|कैसे|बता|बताओ)\b""",
    _FLAGS,
)


def names_gb(text: str, username: str) -> bool:
    """Such a text may be meant for GB, and so may hold a secret."""
    text = text.lower()
    return (("gb" in text or "जी" in text) and bool(_NAMED.search(text))) or f"@{username.lower()}" in text


def said_to_gb(text: str, username: str) -> str | None:
    """The text without GB's name, if it calls GB by that name or by @username."""
    text = text.strip()
    if mention := regex.search(rf"(?<!\w)@(?:gb|{regex.escape(username)})\b[,:]? *", text, regex.IGNORECASE):
        return (text[: mention.start()] + text[mention.end() :]).strip()
    if opening := _OPENS.fullmatch(text):
        if opening["pause"] or not _ABOUT.match(opening["rest"][:200]):
            return str(opening["rest"] or opening["call"].strip(" ,!"))
        return None
    if between := _BETWEEN.search(text):
        return text[: between.start()] + text[between.end() :]
    if closing := _CLOSES.search(text):
        rest = text[: closing.start()].rstrip()
        if closing["pause"] or (_SECOND_PERSON.search(rest) and not _NOT_VOCATIVE.search(rest[-12:])):
            return rest.rstrip(",") + str(closing["end"])
    return None

"""Reads a poll's question and options, as typed."""

from typing import NamedTuple

import regex

_OR = r"(?:ya(?:\s+(?:ph|f)ir)?|or|vs\.?|v/s|versus|या(?:\s+फिर)?)"
_BEFORE = """a an the ek one new naya quick chhota sa make create start run do put post set setup up take
    have hold lets let's can could will you u we i want need us me please pls plz yaar bhai bro chal chalo
    zara jaldi se group mein is iska ispe ka ki ke liye pe par beech bana banao daal laga kar karo de sabse
    sab abhi एक का की के लिए पर पे"""
_AFTER = """bana banao banade banado banaa bna bnao bnade banaiye banana banani daal daalo dal dalo daalde
    daaldo laga lagao lga lagade kar kr karo kro karde krde kardo karwa karwao krwa karva kara karao karwale
    karwalo karte shuru start create chala chalao rakh rakho bhej bhejo de do le lo lete dena hai hain ho
    jaye jaaye chahiye sakta sakte na ek yaar bhai bro please pls plz jaldi zara abhi group me mein pe ki
    for on about between with asking whether to decide option options बना बनाओ डाल डालो लगा लगाओ कर करो करवा
    करवाओ करा दे दो ले लो कि"""
# The word for a poll, with the words of the request around it. One that stands beside "ya" is an option.
_REQUEST = regex.compile(
    rf"""(?<!\w)(?:(?<!\b{_OR}\s+|/\s*)\L<before>[ ]+)*
    (?:poll?|polling|vot(?:e|es|ing)|survey|पोल|वोटिंग|वोट)(?!\w)
    (?:[ ]+\L<after>(?!\w|\s+{_OR}\s|\s*/))*""",
    regex.I | regex.X,
    before=_BEFORE.split(),
    after=_AFTER.split(),
)
_ASK_ALL = regex.compile(
    r"""(?<!\w)(?:\L<before>[ ]+)*
    (?:(?:sa?b\ ?se|(?:sab\ logon?|group|janta)\ (?:se|me)|सबसे)\ (?:p(?:u|oo)ch+(?:o|na|le|lo)?|पूछो?)
      |sabk[ia]\ (?:raa?[iy]e?|opinion)|ask\ (?:every(?:one|body)|the\ group)|let\ the\ group\ decide)(?!\w)
    (?:[ ]+(?:\L<after>|if|ke|dekh|bata)(?!\w))*""",
    regex.I | regex.X,
    before=_BEFORE.split(),
    after=_AFTER.split(),
)
_YES_NO_POLL = regex.compile(r"(?i)\b(?:yes|haa?n?)(?: or | ya |[ /-])(?:no|na|nahi) (?:wala |ka )?(?=poll)")
_WHETHER = regex.compile(r"(?i)\b(?:if|whether)\b")
_OR_NOT = regex.compile(rf"(?i)(?<!\b(?:yes|haa?n?|हाँ|हां))\s(?:{_OR}|ki)\s+(?:na?hi+n?|na|not|नहीं)\W*$")
_YES_NO = ["Haan", "Nahi"]
_OCCASION = r"""(?:aaj|kal|parso|raat|shaam|subah|tonight|today|tomorrow|weekend|(?:mon|tues|wednes|thurs|fri
    |satur|sun)day|dinner|lunch|breakfast|nashte|khane|trip|party|bday|birthday)"""
_PLACE = r"(?:me|mein|m|pe|par|ko|ke\ liye)"
#: What all the options are for: the `aaj dinner me` of `aaj dinner me pizza ya dosa`.
_LEAD_IN = regex.compile(
    rf"""(.*\b(?:{_OCCASION}\ {_PLACE}|ke\ liye|for\ {_OCCASION})|(?:aaj|kal)(?:\ raat)?+)
    \ (?!{_OCCASION}\b)(.+)""",
    regex.I | regex.X,
)
_OWN_LEAD_IN = regex.compile(
    rf"\b(?:{_OCCASION}|{_PLACE}|for|next|agle|baad|kabhi|abhi)\b", regex.I | regex.X
)
# The colons of 7:30 and https:// end no question.
_QUESTION_END = regex.compile(r"(?<=\?)(?=\s)|(?<!\d):(?!//)|:(?![\d/])|\n|\s[-–—]\s")
# The first that is there wins, so that lines or bars let an option hold a comma. 1,200 and 5/6 stay whole.
_SEPARATORS = [
    regex.compile(pattern, regex.I)
    for pattern in (
        r"\n",
        r"\|",
        rf";|(?<!\d),|,(?!(?:\d\d,)*\d{{3}}\b)|(?<!\S){_OR}(?!\S)|\s/|/\s|(?<!://\S*)(?<=[\pL\pM])/(?=\pL)",
    )
]
_BETWEEN = regex.compile(r"\b(?:between|beech)\b", regex.I)
_AND = regex.compile(r"\s(?:and|aur|&)\s", regex.I)
_LABEL = regex.compile(r"^(?:[-•*]|\d{1,2}[.)]|options?\s*:)\s+", regex.I)
_ASKS = regex.compile(
    r"\b(?:kah?aa?n|kaha|kidhar|kab|kya|k(?:au|o)n(?:s[aie])?|kitn[aei]|kaise|where|when|what|which|who)\b",
    regex.I,
)
_EDGES = " \t\n:,;-–—"


class Draft(NamedTuple):
    #: Empty if none was given.
    question: str
    options: list[str]


def read_request(sentence: str) -> Draft:
    """From a sentence that also asks for the poll, before, after or between the two."""
    sentence, yes_or_no = _YES_NO_POLL.subn("", sentence)
    if not (request := _REQUEST.search(sentence) or _ASK_ALL.search(sentence)):
        return read(sentence)
    before, after = sentence[: request.start()].strip(_EDGES), sentence[request.end() :].strip(_EDGES)
    if _BETWEEN.search(request[0]):
        before, after = (_AND.sub(", ", side) for side in (before, after))
    first, second = read(before), read(after)
    if first.options and not second.options:
        return first
    if after and not second.options and (yes_or_no or _WHETHER.search(request[0])):
        return Draft(after, _YES_NO)
    return Draft(second.question or before, second.options)


def read(text: str) -> Draft:
    """With fewer than two options, all of the text is taken for the question."""
    text = text.strip(_EDGES)
    if end := _QUESTION_END.search(text):
        question, options = text[: end.start()].strip(), _options(text[end.end() :])
        # The first of several bare lines is an option, unless it asks something.
        bare = end[0] == "\n" and "\n" in text[end.end() :] and not _ASKS.search(question)
        if options and (not bare or _LABEL.match(text[end.end() :])) and not _LABEL.match(question):
            return Draft(question, options)
    if _asks_whether(text):
        return Draft(text, _YES_NO)
    if not (options := _options(text)):
        return Draft(text, [])
    if len(options) > 2 and _ASKS.search(options[0]) and text.startswith(f"{options[0]},"):
        first, size = options[0].split(), len(options[1].split())
        if _ASKS.search(" ".join(first[-size - 1 :])):
            return Draft(options[0], options[1:])
    # In "kahan chalein goa ya manali", the first option is as long as the second.
    words, size = options[0].split(), len(options[1].split())
    if _ASKS.search(question := " ".join(words[:-size])):
        return Draft(question, [" ".join(words[-size:]), *options[1:]])
    if (lead := _LEAD_IN.fullmatch(options[0])) and not _OWN_LEAD_IN.search(" ".join(options[1:])):
        return Draft(lead[1], [lead[2], *options[1:]])
    return Draft("", options)


def _asks_whether(text: str) -> bool:
    """`kal khelna hai ya nahi`, but not `goa, manali ya nahi`."""
    ending = _OR_NOT.search(text)
    return ending is not None and not _options(text[: ending.start()])


def _options(text: str) -> list[str]:
    """Two or more that differ, or none."""
    for separator in _SEPARATORS:
        options: dict[str, str] = {}
        for piece in separator.split(text):
            if option := _LABEL.sub("", piece.strip()).strip(" :,;?"):
                options.setdefault(option.casefold(), option)
        if len(options) > 1:
            return list(options.values())
    return []

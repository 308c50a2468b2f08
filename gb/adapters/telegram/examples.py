"""Finds the commands with arguments in GB's text, so that they can be sent as code.

Tapping `/chup spelling` in a message would send a bare `/chup`, which does something else. Tapping code
copies it whole. A command without arguments stays as it is, to be tapped.
"""

import re

#: A command that a word follows: the first in "/r list, /help, /me [naam]".
_COMMAND = re.compile(r'(?<![^\s(])/[a-z]+(?= [\w@"])')
#: What ends its arguments: a stop, a bracket, a line's end, an alternative (", ya") or the next command.
_CLAUSE_END = re.compile(r"[.:;!?](?!\S)| \(|\)|\n|$|, ya |,? (?:ya )?/")
#: Words that show that the sentence has gone on, as in "/chup kar rakha hai" or "/r list mein dekho".
_SENTENCE_WORDS = (
    {"ka", "ke", "ki", "ko", "mein", "pe", "se", "to", "walon"}
    | {"band", "bhejein", "bhejo", "dekho", "hai", "hain", "kar", "karo", "kiya", "laga"}
    | {"abhi", "apne", "aur", "bhi", "sirf", "wapas", "ya"}
)


def command_examples(text: str) -> list[tuple[int, int]]:
    """The start and end of each command that has arguments."""
    spans = []
    for command in _COMMAND.finditer(text):
        clause_end = _CLAUSE_END.search(text, command.end())
        assert clause_end
        words = text[command.end() + 1 : clause_end.start()].split(" ")
        # On a line of its own, or after a colon or ", ya", the whole clause is the example.
        set_apart = command.start() == 0 or text.endswith(("\n", ": ", ", ya "), 0, command.start())
        length = next((n for n, word in enumerate(words) if word.rstrip(",") in _SENTENCE_WORDS), len(words))
        if length:
            arguments = " ".join(words if set_apart else words[:length]).rstrip(", ")
            spans.append((command.start(), command.end() + 1 + len(arguments)))
    return spans

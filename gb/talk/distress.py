"""Notices talk of self-harm. It errs towards care: a needless kind word costs little."""

import re
from functools import lru_cache

from gb.language.terms import Terms
from gb.talk.aiml.words import Speller, table

CARE = (
    "Mazaak band. Lagta hai bahut bhaari chal raha hai, aur tumhara hona maayne rakhta hai. Abhi kisi apne "
    "se baat karo, ya Tele-MANAS 14416 par call karo (free, 24 ghante). Khatra ho to 112.\n\n"
    "No jokes now. I'm only a bot, and you deserve a real person: please talk to someone you trust. In "
    "India, call Tele-MANAS on 14416 (free, any hour), or 112 if you are in danger. Elsewhere, call your "
    "local emergency services."
)


def is_distress(text: str, terms: Terms) -> bool:
    speller, known, harmless, worrying = _phrases(terms)
    keys = "".join(f"{word.key} " for word in speller.words(text[:4096], known))
    return bool(worrying.search(harmless.sub(" - ", f" {keys}")))


@lru_cache(2)
def _phrases(terms: Terms) -> tuple[Speller, set[str], re.Pattern[str], re.Pattern[str]]:
    speller, known = Speller(terms), set[str]()

    def slot(choices: str) -> str:
        if choices == "~":
            return r"(?:\S+ ){0,2}"
        keys = [[key for key, _ in speller.spell(choice)] for choice in choices.split("/")]
        known.update(*keys)
        return "(?:" + "|".join(re.escape(" ".join(choice)) for choice in keys) + ") "

    def compiled(kind: str) -> re.Pattern[str]:
        phrases = ("".join(map(slot, phrase.split())) for phrase in table("distress.txt")[kind])
        return re.compile(f"(?<= )(?:{'|'.join(phrases)})")

    return speller, known, compiled("harmless"), compiled("worrying")

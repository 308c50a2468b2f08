"""A toy imitation of Broca's aphasia: the meaning stays and the grammar goes."""

from random import Random

from gb.language.stopwords import is_stop_word
from gb.language.tokens import tokenise
from gb.talk.voices.wordgraph import classes


def broca(text: str, random: Random) -> str:
    negations = classes("context")["negation"]
    words = ["not" if token.word.endswith("n't") else token.text for token in tokenise(text)]
    kept = [word for word in words if word.lower() in negations or word.isdigit() or not is_stop_word(word)]
    return "".join(word + random.choice(("... ", "... ", " ")) for word in kept or words).strip() or "..."

"""Shows how GB's parser reads a sentence: its likeliest intents, and the role of each word."""

import argparse

from gb.language.intents.features import units
from gb.language.intents.model import guess_intents
from gb.language.terms import Terms
from gb.language.tokens import tokenise
from gb.language.translit import Transliterator
from gb.understanding.tagger import NO_ROLE, tag

_MEMBERS = ("asha", "ravi", "neha", "kabir")


def explain(sentence: str) -> str:
    """The reading, with the roles written as they are in data/intents."""
    names = [(token.start, token.end) for token in tokenise(sentence) if token.word in _MEMBERS]
    words = units(sentence, names, Terms(Transliterator()))
    guesses = [guess for guess in guess_intents(words) if guess.probability >= 0.01][:3]
    lines = [f"{guess.probability:.2f}  {guess.intent} {guess.variant}".rstrip() for guess in guesses]
    marked = []
    for span in tag(guesses[0].intent, sentence, words, guesses[0].variant):
        typed, role = sentence[span.start : span.end], f"{span.role} {span.qualifier}".rstrip()
        marked.append(typed if role == NO_ROLE else f"[{typed}]({role})")
    return "\n".join([*lines, " ".join(marked)]).rstrip()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.explain", description=__doc__)
    parser.add_argument("sentence", help="without GB's name. The members are Asha, Ravi, Neha and Kabir")
    print(explain(parser.parse_args().sentence))


if __name__ == "__main__":
    main()

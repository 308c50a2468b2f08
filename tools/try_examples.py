"""Checks one intent's examples, and shows the tagger's mistakes on one in eight. It writes nothing."""

import argparse

from tools.intents import taggers
from tools.intents.examples import read_examples
from tools.intents.typist import Typist


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.try_examples", description=__doc__)
    parser.add_argument("intent")
    parser.add_argument("--check", action="store_true", help="only check the roles and placeholders")
    arguments = parser.parse_args()
    examples = [each for each in read_examples() if each.intent == arguments.intent]
    typist = Typist()
    for example in examples:
        try:
            typist.type(example)
        except KeyError as slot:
            print(f"Unknown placeholder {slot}: {example.line}")
        if roles := taggers.wrong_roles(example):
            print(f"No such field {roles}: {example.line}")
    print(f"{len(examples):,} examples.")
    if not arguments.check and any(example.roles for example in examples):
        tried = list(taggers.mistakes(examples))
        for example, tagged in tried:
            if tagged:
                print(f"{example.line}\n    {tagged}")
        print(
            f"{sum(not tagged for _, tagged in tried)} of {len(tried)} held-out examples are tagged exactly."
        )


if __name__ == "__main__":
    main()

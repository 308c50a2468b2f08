"""A simulated group that votes, beside one that does not: `python -m benchmarks.learning`.

Six members send the same stream of corpus lines to both groups. One line in eight gets a synthetic slip, and
the group has a habit that is no typo to them: they often write a final "s" as "z". In the voting group, 70%
of corrections get a vote: 👍 if it undoes the slip, else ➕ or 👎. Real typos in the corpus count as wrong.
"""

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

from gb.language.engine import Engine
from gb.messages import Person
from tests.support.group import World
from tools.corpora import CORPORA, lines

MESSAGES, PARTS = 20_000, 4


def stream() -> Iterator[tuple[str, str]]:
    """Each line, and the correction that it deserves."""
    random = Random(1)
    pool = lines(CORPORA / "hinglish" / "sentimix.txt") + lines(CORPORA / "english" / "chitchat.txt")[:20_000]
    for line in random.sample(pool, MESSAGES):
        words = [w[:-1] + "z" if w.endswith("s") and random.random() < 0.1 else w for w in line.split()]
        long = [at for at, word in enumerate(words) if len(word) > 5 and word.isalpha() and word.islower()]
        deserved = ""
        if long and random.random() < 1 / 8:
            word = words[at := random.choice(long)]
            cut = random.randrange(1, len(word) - 1)
            words[at] = word[:cut] + word[cut + 1] + word[cut] + word[cut + 2 :]
            deserved = f"{words[at]} → {word}"
        yield " ".join(words), deserved


def simulate(engine: Engine, home: Path, *, voting: bool) -> Counter[tuple[int, bool]]:
    """Corrections by (part of the stream, whether right)."""
    random, world = Random(2), World(home, engine)
    group = world.group(-100)
    group.say("/start")
    group.chat.configure(cooldown_minutes=0, apostrophes=False)
    people = [Person(n, f"P{n}") for n in range(1, 7)]
    tally: Counter[tuple[int, bool]] = Counter()
    for number, (line, deserved) in enumerate(stream()):
        replies = group.send(line.lstrip("/"), people[number % len(people)])
        for reply in (reply for reply in replies if reply.corrects):
            for fix, (right, word, wrong) in zip(reply.text[3:].split("\n"), reply.buttons, strict=True):
                tally[number * PARTS // MESSAGES, fix == deserved] += 1
                if voting and random.random() < 0.7:
                    group.press_data((right if fix == deserved else random.choice((word, wrong))).data)
    return tally


def main() -> None:
    engine = Engine(None)
    print(f"Wrong and right corrections in each {MESSAGES // PARTS:,} messages")
    for voting in (False, True):
        with tempfile.TemporaryDirectory() as home:
            tally = simulate(engine, Path(home), voting=voting)
        cells = [f"{tally[part, False]}, {tally[part, True]}" for part in range(PARTS)]
        print("| " + " | ".join(["Votes" if voting else "No votes", *cells]) + " |")


if __name__ == "__main__":
    main()

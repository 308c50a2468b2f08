"""Retrieval: how often it picks the true reply out of ten, and its speed in a chat of 500,000 messages."""

import argparse
import math
import tempfile
import time
import tracemalloc
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean, quantiles

from benchmarks.history import chat_lines, history
from gb.chatter.retrieval import Conversation, shipped_reranker
from gb.conversation.past_replies import past_replies
from gb.core.context import JobContext
from gb.core.services import Services
from gb.features.memory import answers
from gb.language.engine import Engine
from gb.language.terms import Terms
from gb.store.chats import Chats
from gb.store.database import Database
from gb.subprocesses import Subprocesses
from tools.build_retrieval import conversations, questions

MESSAGES = 500_000
DRAWS = 5
PROMPTS = 200


class BM25:
    def __init__(self, documents: Sequence[list[str]]) -> None:
        uses = Counter(term for document in documents for term in set(document))
        self.rarity = {term: math.log(1 + (len(documents) - n + 0.5) / (n + 0.5)) for term, n in uses.items()}
        self.length = mean(map(len, documents))

    def score(self, query: set[str], document: list[str]) -> float:
        damping = 1.2 * (0.25 + 0.75 * len(document) / self.length)
        return sum(
            self.rarity[t] * 2.2 * n / (n + damping) for t, n in Counter(document).items() if t in query
        )


def credit(scores: Sequence[float]) -> float:
    """The true reply is first. A tie is shared."""
    return (scores[0] == max(scores)) / scores.count(max(scores))


def accuracy(terms: Terms) -> None:
    reranker, talks = shipped_reranker(), conversations(held_out=True)
    turns = {text: reranker.read(text, terms) for talk in talks for _, text in talk}
    bm25 = BM25([turn.terms for turn in turns.values()])
    plain = reranker._replace(
        weights={k: w for k, w in reranker.weights.items() if not k.startswith("manner")}
    )
    credits: dict[str, list[float]] = {}
    for seed in range(DRAWS):
        asked = questions(talks, seed)
        for question in asked:
            prompt, earlier = turns[question.prompt], [turns[text] for text in question.earlier]
            replies = [turns[text] for text in question.replies]
            for back in (0, 2, 3):
                conversation = Conversation(prompt, earlier[:back])
                query = {term for turn in conversation.turns for term in turn.terms}
                for name, scores in (
                    ("BM25", [bm25.score(query, reply.terms) for reply in replies]),
                    ("GB", [reranker.fit(conversation, reply) for reply in replies]),
                    ("GB without manner", [plain.fit(conversation, reply) for reply in replies]),
                ):
                    credits.setdefault(f"{name}, {back} earlier turns", []).append(credit(scores))
    print(f"{len(talks)} held-out conversations, {len(asked)} prompts, {DRAWS} draws of wrong replies")
    for name, found in credits.items():
        print(f"  {name}: {mean(found):.1%}")


def speed(engine: Engine, home: Path) -> None:
    history(home, MESSAGES, 1, int(time.time()))
    random, pool = Random(3), chat_lines()
    counts = Counter(word for line in pool for word in line.lower().split() if word.isalpha())
    common = [word for word, _ in counts.most_common(20)]
    kinds = {
        "lines of the chat": random.sample(pool, PROMPTS),
        "commonest words": [" ".join(random.sample(common, 1 + n % 12)) for n in range(PROMPTS)],
        "4,096 characters": [" ".join(random.sample(pool, 200))[:4096] for _ in range(PROMPTS // 5)],
    }
    services = Services(home, engine, Subprocesses(home), None, time.time, random)
    with closing(Database(home / "gb.sqlite3", read_only=True)) as db:
        work = JobContext(services, Chats(db).all()[0], {})
        for name, prompts in kinds.items():
            walls = []
            for prompt in prompts:
                wall = time.perf_counter()
                past_replies(work, prompt, MESSAGES)
                walls.append(1000 * (time.perf_counter() - wall))
            cuts = quantiles(walls, n=20)
            print(f"{name}: median {cuts[9]:.0f} ms, p95 {cuts[18]:.0f} ms, most {max(walls):.0f} ms")
        walls = []
        for line in random.sample(pool, PROMPTS):
            # Any few words of a message, the commonest among them.
            words = " ".join(random.sample(line.split(), min(len(line.split()), random.randint(1, 6))))
            wall = time.perf_counter()
            asking = replace(work, args={"asker": None, "time": time.time()})
            answers.search(asking, f"Member 7 ne {words} ke baare mein kya bola tha")
            walls.append(1000 * (time.perf_counter() - wall))
        cuts = quantiles(walls, n=20)
        print(f"Questions about the past: median {cuts[9]:.0f} ms, p95 {cuts[18]:.0f} ms")
        shipped_reranker.cache_clear()
        tracemalloc.start()
        for prompts in kinds.values():
            for prompt in prompts[:12]:
                past_replies(work, prompt, MESSAGES)
        print(f"Python's memory, with the model: peak {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.retrieval", description=__doc__)
    parser.add_argument("only", nargs="?", choices=("accuracy", "speed"))
    only, engine = parser.parse_args().only, Engine(None)
    if only != "speed":
        accuracy(engine.terms)
    if only != "accuracy":
        with tempfile.TemporaryDirectory() as home:
            speed(engine, Path(home))


if __name__ == "__main__":
    main()

"""CPU time and memory of GB's own small talk, and the memory of the largest operator's folder."""

import tempfile
import time
import tracemalloc
from datetime import datetime
from pathlib import Path
from random import Random

from gb.language.terms import Terms
from gb.language.translit import Transliterator
from gb.talk.rules import MOST_BYTES, SmallTalk

TEXTS = [
    "kaise ho",
    "tell me a joke",
    "chai ya coffee",
    "kal ravi ke saath market gaya tha wahan chai pi thi",
]


def answer(talk: SmallTalk, texts: list[str]) -> float:
    start, random = time.process_time(), Random(0)
    for text in texts:
        talk.respond(text, {}, name="Asha", now=datetime.now(), random=random)
    return (time.process_time() - start) * 1000 / len(texts)


def peak(terms: Terms, folder: Path | None) -> float:
    tracemalloc.start()
    answer(SmallTalk(terms, folder), ["hi"])
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most / 1e6


def main() -> None:
    terms = Terms(Transliterator())
    talk = SmallTalk(terms, None)
    print(f"load {answer(talk, ['hi']):.0f} ms, answer {answer(talk, TEXTS * 200):.2f} ms")
    print(f"own rules {peak(terms, None):.1f} MB")
    # Distinct words and tiny tags cost the most memory for each byte of file.
    rules = (
        f"<category><pattern>{' '.join(f'{n}x{k}' for k in range(90))}</pattern><template/></category>"
        for n in range(300)
    )
    tags = f"<category><pattern>a</pattern><template>{'<b/>' * 30_000}</template></category>"
    with tempfile.TemporaryDirectory() as name:
        for at, body in enumerate(["".join(rules), tags, tags]):
            Path(name, f"{at}.aiml").write_text(f"<aiml>{body}</aiml>")
        print(f"with a dense folder near {MOST_BYTES // 1000} kB {peak(terms, Path(name)):.1f} MB")


if __name__ == "__main__":
    main()

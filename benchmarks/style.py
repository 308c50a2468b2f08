"""A persona's router and style shifter, on Wilde. `--tuning` uses the half that the constants were set on."""

import argparse
import math
import tempfile
import time
import tracemalloc
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import geometric_mean, mean

from defusedxml.ElementTree import fromstring

from gb.chatter.voices.general import bare_words, counts
from gb.chatter.voices.model.voice import Voice
from gb.chatter.voices.style.style import FILE, Style, build
from gb.chatter.voices.utterance import Utterance
from gb.language.languages import Tagger
from gb.language.tokens import tokenise
from gb.shipped import DATA
from tools.build_style import SOURCES, chat
from tools.corpora import CORPORA, rows

LENGTHS = {"all lines": (1, math.inf), "1-2 words": (1, 2), "3-7 words": (3, 7), "8 or more": (8, math.inf)}
#: The number of words in a line, and whether it was routed rightly.
Verdict = tuple[int, bool]


def _route(style: Style, texts: Sequence[str], *, in_world: bool) -> list[Verdict]:
    lines = [words for text in texts if (words := bare_words(text))]
    return [(len(words), (style.in_world(" ".join(words)) >= 0.5) == in_world) for words in lines]


def router(wilde: Sequence[Utterance], folder: Path, part: int) -> None:
    """Each act of the half is held out in turn, and meets fresh chat, equal parts of each source."""
    random = Random(0)
    pools = {(language, s): chat(language, s, part) for language in SOURCES for s in SOURCES[language]}
    own: list[Verdict] = []
    general: dict[tuple[str, str], list[Verdict]] = {key: [] for key in pools}
    for act in sorted({line.conversation for line in wilde})[part::2]:
        build(folder, [line for line in wilde if line.conversation != act])
        style = Style(folder)
        own += _route(style, [line.text for line in wilde if line.conversation == act], in_world=True)
        for key, pool in pools.items():
            general[key] += _route(style, random.sample(pool, 400), in_world=False)
    english = [verdict for source in SOURCES["english"] for verdict in general["english", source]]
    print(f"Router: {len(own)} lines of Wilde, {len(english)} of English chat")
    for name, (least, most) in LENGTHS.items():
        ours, theirs = ([right for n, right in side if least <= n <= most] for side in (own, english))
        print(
            f"  {name}: balanced {(mean(ours) + mean(theirs)) / 2:.1%}, "
            f"Wilde {mean(ours):.1%} of {len(ours)}, chat {mean(theirs):.1%} of {len(theirs)}"
        )
    for (language, source), verdicts in general.items():
        print(f"  {language} {source}: {mean(right for _, right in verdicts):.1%} general")


def general_replies() -> dict[str, list[str]]:
    """The replies that the rules hold whole, by language."""
    texts = {
        element.text.strip()
        for path in (DATA / "talk").glob("chat-*.aiml")
        for element in fromstring(path.read_bytes()).iter()
        if element.tag in ("li", "template") and not len(element) and element.text
    }
    tagger = Tagger()
    replies: dict[str, list[str]] = {"English": [], "Hinglish": []}
    for text in sorted(texts):
        if text[:1].isalpha() and len(bare_words(text)) > 1:
            replies["Hinglish" if "hi" in tagger.tag(tokenise(text)) else "English"].append(text)
    return replies


def _own_words(wilde: Sequence[Utterance]) -> set[str]:
    """Those that Wilde uses five times or more, and three times as often as English chat does."""
    uses, table = Counter(word for line in wilde for word in bare_words(line.text)), counts("english")
    due = dict(zip(table.words, table.uses / table.uses.sum() * uses.total(), strict=True))
    return {word for word, n in uses.items() if n >= max(5, 3 * due.get(word, 0))}


def shifter(wilde: Sequence[Utterance], style: Style) -> None:
    voice, own, random = Voice(DATA / "voices" / "wilde"), _own_words(wilde), Random(0)

    def describe(texts: Sequence[str]) -> str:
        share = mean(word in own for text in texts for word in bare_words(text))
        return f"own words {share:.1%}, perplexity {geometric_mean(map(voice.perplexity, texts)):.0f}"

    print(f"Wilde's lines: {describe([line.text for line in random.sample(wilde, 300)])}")
    slowest = 0.0
    for language, plain in general_replies().items():
        styled = []
        for text in plain:
            start = time.process_time()
            styled.append(style.shift(text, random, voice.perplexity))
            slowest = max(slowest, time.process_time() - start)
        changed = mean(before != after for before, after in zip(plain, styled, strict=True))
        print(f"{len(plain)} {language} replies: {describe(plain)}")
        print(f"  styled ({changed:.0%} changed): {describe(styled)}")
    print(f"Slowest shift: {slowest * 1000:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true")
    part = 0 if parser.parse_args().tuning else 1
    wilde = [Utterance(**row) for row in rows(CORPORA / "voices" / "wilde.jsonl")]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        router(wilde, folder, part)
        start = time.process_time()
        build(folder, wilde)
        built = time.process_time()
        style = Style(folder)
        loaded = time.process_time()
        tracemalloc.start()
        Style(folder)
        held = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"Build {built - start:.1f} s, {(folder / FILE).stat().st_size / 1000:.0f} KB; "
            f"load {(loaded - built) * 1000:.0f} ms, {held / 1e6:.1f} MB"
        )
        shifter(wilde, style)


if __name__ == "__main__":
    main()

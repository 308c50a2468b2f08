"""Voices: perplexity against a Kneser-Ney trigram, the variety of replies, their speed, and memory."""

import argparse
import multiprocessing
import sys
import tempfile
import time
import tracemalloc
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median

from gb.chatter.voices import arrays
from gb.chatter.voices.model import copies, training
from gb.chatter.voices.model.progress import Progress
from gb.chatter.voices.model.units import split
from gb.chatter.voices.model.voice import Voice
from gb.chatter.voices.utterance import Utterance
from tools.build_voices import VOICES, parts, script

PROMPTS = 150
SLICE = 30


def report(name: str, folder: Path, test: Sequence[Utterance]) -> None:
    memory = arrays.load(folder / "voice.npz")[1]["copies"]["memory"]
    if sum(copies.is_copy(memory, line.text) for line in test) > len(test) / 5:
        sys.exit(f"{name} has seen its test part. Rebuild it: python -m tools.build voices")
    started = time.process_time()
    voice = Voice(folder)
    loading = time.process_time() - started
    tracemalloc.start()
    Voice(folder)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    scores = voice.measure(test)
    print(f"{name}: loads in {1000 * loading:.0f} ms and {peak / 1e6:.1f} MB; {len(test):,} test lines")
    print(f"  trigram {scores.trigram:.1f}")
    for model, score in ("network", scores.network), ("mixture", scores.mixture):
        print(f"  {model} {score:.1f}, {1 - score / scores.trigram:.1%} lower")

    random = Random(0)
    replies, times = [], []
    for prompt, answer in random.sample(list(pairwise(test)), min(PROMPTS, len(test) - 1)):
        started = time.process_time()
        replies.append(voice.reply(prompt.text, random, speaker=answer.speaker))
        times.append(1000 * (time.process_time() - started))
    alike = Counter("".join(filter(str.isalnum, reply.lower())) for reply in replies if reply)
    print(f"  commonest of {len(replies)} replies {max(alike.values()) / len(replies):.1%}", end="; ")
    print(f"{replies.count(None)} unanswered; median {median(times):.0f} ms, slowest {max(times):.0f} ms")


def train_slice(folder: Path) -> tuple[Progress, float, float]:
    """Also this process's CPU seconds and peak MB."""
    progress = training.train(folder, SLICE)
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return progress, time.process_time(), int(status["VmHWM"].split()[0]) * 1024 / 1e6


def prepare_largest(folder: Path) -> None:
    """War and Peace, then Shakespeare up to the limit, as dialogue so that the encoder trains too."""
    lines, room = [], training.MAX_UNITS
    for line in script("tolstoy").utterances + script("shakespeare").utterances:
        room -= len(split(line.text, "words"))
        if room >= 0:
            lines.append(line)
    training.prepare(folder, lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choices = ["tolstoy", "wilde", "hinglish_dog", "largest"]
    parser.add_argument("--only", nargs="+", choices=choices, default=choices)
    # A fresh process for each slice, as in the bot.
    children = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1)
    for name in parser.parse_args().only:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            if name == "largest":
                prepare_largest(folder)
                peak = max(children.submit(train_slice, folder).result()[2] for _ in range(2))
                print(f"largest: the trainer peaks at {peak:.0f} MB")
                continue
            taught, test = parts(script(name))
            if name != "hinglish_dog":
                report(name, VOICES / name, test)
                continue
            training.prepare(folder, taught)
            slices = [children.submit(train_slice, folder).result()]
            while not slices[-1][0].finished:
                slices.append(children.submit(train_slice, folder).result())
            progress, seconds, peaks = zip(*slices, strict=True)
            report(name, folder, test)
            print(f"  {progress[-1].epochs:.0f} epochs in {sum(seconds):.0f} CPU s and {max(peaks):.0f} MB")
    children.shutdown()


if __name__ == "__main__":
    main()

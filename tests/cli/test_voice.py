import itertools
import os
import re
import shutil
import signal
import subprocess
import sys

import pytest

from gb.chatter.voices.library import SHIPPED
from gb.chatter.voices.model.progress import Progress
from gb.subprocesses import Subprocesses
from tests.support.cli import Shell

THINGS = ["kettle", "engine", "shield", "planet", "signal", "teapot", "sensor", "door"]
STATES = ["hot", "cold", "broken", "ready", "gone", "fine"]
PLACES = ["bridge", "deck", "moon", "station", "shuttle"]
CASES = list(itertools.product(THINGS, STATES, PLACES))
SCRIPT = "".join(
    "[Bridge]\n" * (number % 6 == 0)
    + f"KIRK: Is the {thing} on the {place} {state}?\nSPOCK [OC]: The {thing} is {state}, Captain.\n"
    for number, (thing, state, place) in enumerate(CASES)
)
BOOK = " ".join(f"The {thing} on the {place} was\n{state} again." for thing, state, place in CASES * 2)
BRIEFLY = "--minutes=0.005"


def seconds(output):
    return float(re.search(r"([\d.]+) s, ", output)[1])


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    (folder / "trek.txt").write_text(SCRIPT)
    return folder / "home", Shell(folder / "home")("voice", "add", "Trek", folder / "trek.txt", BRIEFLY)


@pytest.fixture
def trek(gb, trained):
    shutil.copytree(trained[0], gb.home)
    return gb.home / "voices/added/trek"


def test_an_added_voice_answers_each_line_with_one_line(gb, trek, trained):
    assert re.match(r"trek: .* held-out perplexity \d", trained[1])
    assert "trek\tadded\n" in gb("voice", "list")
    lines = "Is the kettle hot?\n\nzxqv ज़ 🙂\r\nno newline"
    out = Shell(gb.home)("voice", "say", "TREK", "--speaker=spock", "--temperature=0.9", stdin=lines)
    assert len(out.splitlines()) == 4 and all(out.splitlines())
    said = set(re.findall(r"[a-z]+", out.lower()))
    assert said and said <= set(re.findall(r"[a-z]+", SCRIPT.lower()))
    assert "It has: KIRK, SPOCK" in gb.fails("voice", "say", "trek", "--speaker=Data")


def test_a_book_by_characters(gb):
    book = gb.file(BOOK, "book.txt")
    gb("voice", "add", "book", book, "--characters", BRIEFLY)
    assert len(Shell(gb.home)("voice", "say", "book", stdin="The kettle\n\n").splitlines()) == 2
    assert "begun with --characters" in gb.fails("voice", "add", "book", book)


def test_another_text_leaves_the_voice_as_it_was(gb, trek):
    before = {path: path.read_bytes() for path in trek.rglob("*") if path.is_file()}
    assert "another text" in gb.fails("voice", "add", "trek", gb.file(BOOK, "book.txt"))
    assert gb.fails("voice", "add", "trek", gb.file("{}")).startswith('gb: Line 1: "conversation"')
    assert before == {path: path.read_bytes() for path in trek.rglob("*") if path.is_file()}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_training_holds_its_name_and_resumes_after_a_stop(gb, trek, trained, stop):
    moved = gb.file(SCRIPT.replace("\n", "\r\n"), "moved.txt")
    with subprocess.Popen(
        [sys.executable, "-m", "gb", "voice", "add", "trek", moved],
        env=os.environ | {"GB_HOME": str(gb.home)},
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background ignores Ctrl-C, and its children would too.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as running:
        try:
            assert running.stderr.readline() == "Read dialogue. Lines: 480, speakers: 2, scenes: 40.\n"
            assert "being trained" in gb.fails("voice", "add", "trek", moved)
            assert "being trained" in gb.fails("voice", "remove", "trek")
        finally:
            running.send_signal(stop)
        assert "Traceback" not in running.stderr.read()
    assert running.returncode != 0
    assert seconds(gb("voice", "add", "trek", moved, BRIEFLY)) > seconds(trained[1])


def test_training_goes_in_slices_until_it_no_longer_helps(gb, trek, monkeypatch):
    slices = []

    def run(self, function, *args, timeout, size):
        if function.__name__ == "begin":
            return function(*args)
        slices.append(args[1])
        return Progress(sum(slices), 1, 5, 6, finished=len(slices) == 5)

    monkeypatch.setattr(Subprocesses, "run", run)
    file = gb.file(SCRIPT, "trek.txt")
    assert "trains it further" in gb("voice", "add", "trek", file, "--minutes=0.75")
    assert "would not help" in gb("voice", "add", "trek", file)
    assert slices == [15, 15, 15, 20, 20]


def test_remove(gb, trek):
    assert gb("voice", "remove", "Trek") == "Removed trek.\n"
    assert not trek.exists() and "trek" not in gb("voice", "list")
    for command in ("remove", "say"):
        assert "no voice 'trek'" in gb.fails("voice", command, "trek")


def test_too_little_text_leaves_nothing(gb):
    assert gb.fails("voice", "add", "tiny", gb.file("Too short.", "tiny.txt")).startswith("gb: Too little")
    assert not (gb.home / "voices/added/tiny").exists()


def test_refusals(gb):
    file = gb.file(SCRIPT, "trek.txt")
    for name in ("off", "LIST", "group", *(path.parent.name for path in SHIPPED.glob("*/voice.npz"))):
        assert "reserved" in gb.fails("voice", "add", name, file)
        assert "reserved" in gb.fails("voice", "remove", name)
    for name in ("", "..", "../chats", "two words", "a" * 33):
        assert "starts with a letter" in gb.fails("voice", "remove", name)
    for minutes in ("0", "-1", "nan", "inf"):
        assert "--minutes must" in gb.fails("voice", "add", "trek", file, f"--minutes={minutes}")
    assert "--temperature must" in gb.fails("voice", "say", "trek", "--temperature=0")
    assert "no file" in gb.fails("voice", "add", "trek", file.with_name("missing.txt"))
    assert "not a file" in gb.fails("voice", "add", "trek", file.parent)
    assert not gb.home.exists()

import json
import unicodedata

import pytest

from gb.chatter.voices import scripts
from gb.errors import GBError

BOOK = """The Project Gutenberg eBook of Tea, for anyone anywhere.

*** START OF THE PROJECT GUTENBERG EBOOK TEA ***

A Tale of Tea

CHAPTER I. The Kettle

Mr. Rao put the kettle on, and waited for it in the
cold café. “Is it ready?” asked Asha. It was _not_
ready: it never was.

[Illustration: A kettle.]

Part one of the plan failed at 5.30 and did not
recover. राम घर गया। सीता आई॥

CHAPTER II
Nobody drank the tea. It went
cold by the window.

*** END OF THE PROJECT GUTENBERG EBOOK TEA ***
Here is the licence.
"""
EPISODE = """The Tea Trap
Stardate: 1513.1

[Bridge]

KIRK: Report, Mister Spock. What is that? I ask you
again: what?
SPOCK: (turning) A kettle, Captain.
(The ship shakes, and
everyone falls.)
KIRK [OC]: Scotty, listen: it is hot.
[Enter a yeoman.]
SPOCK: (raises an eyebrow)

The kettle boils over.

[Engineering]

SCOTT (on monitor):
Aye, sir.
McCOY : He is thirsty, Jim.
Spock: Fascinating.
ACT TWO
KIRK: Pour it.
"""
ROW = '{"conversation": "a", "speaker": "Asha", "text": "Chai?"}\n'


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "text.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return scripts.read(path)

    return read


def scenes(script):
    found = {}
    for said in script.utterances:
        found.setdefault(said.conversation, []).append(f"{said.speaker}|{said.text}".removeprefix("|"))
    return list(found.values())


def test_a_book_becomes_chapters_of_sentences(read):
    assert not read(BOOK).prompted
    assert scenes(read(BOOK)) == [
        [
            "Mr. Rao put the kettle on, and waited for it in the cold café.",
            "“Is it ready?” asked Asha.",
            "It was not ready: it never was.",
            "Part one of the plan failed at 5.30 and did not recover.",
            "राम घर गया।",
            "सीता आई॥",
        ],
        ["Nobody drank the tea.", "It went cold by the window."],
    ]


def test_joined_books_are_both_read(read):
    assert scenes(read(BOOK + BOOK)) == 2 * scenes(read(BOOK))


def test_lines_without_any_stops_are_not_one_sentence(read):
    lines = [f"chai number {n} thandi ho gayi" for n in range(80)]
    assert scenes(read("\n".join(lines))) == [lines]


def test_a_script_becomes_scenes_of_speeches(read):
    assert read(EPISODE).prompted
    assert scenes(read(EPISODE)) == [
        [
            "KIRK|Report, Mister Spock. What is that? I ask you again: what?",
            "SPOCK|A kettle, Captain.",
            "KIRK|Scotty, listen: it is hot.",
        ],
        ["SCOTT|Aye, sir.", "McCOY|He is thirsty, Jim.", "SPOCK|Fascinating."],
        ["KIRK|Pour it."],
    ]


@pytest.mark.parametrize(
    "cast", [("ravi", "asha"), ("First Citizen", "Mrs. Rao"), ("राम", "सीता"), ("u1", "u2")]
)
def test_speakers_need_no_capitals(read, cast):
    script = read("".join(f"{name}: 10:30 baje aana\n\n" for name in cast * 2))
    assert scenes(script) == [[f"{name}|10:30 baje aana" for name in cast * 2]]


def test_json_lines(read):
    rows = [(1, "Asha", "Chai\n peeni hai?"), (1, "Ravi", ""), (2, "ASHA", "Haan (shayad)")]
    text = "\n\n".join(json.dumps({"conversation": c, "speaker": s, "text": t, "n": 0}) for c, s, t in rows)
    assert read(text) == ([("1", "Asha", "Chai peeni hai?"), ("2", "Asha", "Haan (shayad)")], True)


@pytest.mark.parametrize("text", [BOOK, EPISODE, ROW])
def test_the_way_a_file_was_saved_changes_nothing(read, text):
    for saved in (
        "\ufeff" + text.replace("\n", "\r\n"),
        text.replace("\n", "\r"),
        text.replace("\n", " \n\t").replace(" ", "\u00a0"),
        unicodedata.normalize("NFD", text),
        "\n".join(f"\x1b[32m{line}\x1b[0m" for line in text.split("\n")),
    ):
        assert read(saved) == read(text)


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("Tea.\nIn a café.".encode("cp1252"), "Line 2: this is not UTF-8"),
        ("Tea.".encode("utf-16-le"), "Line 1: this is not UTF-8"),
        (ROW + "\n" + ROW[:20], "Line 3: each line must be one whole JSON object"),
        ("[\n" + ROW + "]", "Line 1: each line must be one whole JSON object"),
        (ROW + ROW.replace('"text"', '"line"'), 'Line 2: "text" must be there'),
        (ROW.replace("Chai", "\\ud83d"), 'Line 1: "text" holds a broken character'),
        ("", "no sentences"),
        ("CHAPTER I\n\n1 2 3", "no sentences"),
        pytest.param(b"a" * (scripts.MAX_BYTES + 1), "over 10 MB", id="bytes"),
        pytest.param(b"a\n" * (scripts.MAX_LINES + 1), "over 250,000 lines", id="lines"),
    ],
)
def test_refusals_name_the_cause(read, content, problem):
    with pytest.raises(GBError, match=problem):
        read(content)

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gb.adapters.telegram.outgoing import html, split
from gb.messages import Bold, Button, Code, Link, Mention, Reply, Spoiler
from gb.registry import REGISTRY
from tests.support.markup import covered, parse_html, units

BUTTONS = ((Button("ok", "x"),),)


@pytest.mark.parametrize(
    ("parts", "markup"),
    [
        (["<b>_* &amp;"], "&lt;b&gt;_* &amp;amp;"),
        ([Mention("<b>_*", 7)], '<a href="tg://user?id=7">&lt;b&gt;_*</a>'),
        ([Mention("GB", 0), Mention(" @adda", -5)], "GB <code>@adda</code>"),
        ([Code("a  <b"), Code(" x\n  y")], "<code>a  &lt;b</code><pre> x\n  y</pre>"),
        (["bola @ravi ne"], "bola <code>@ravi</code> ne"),
        ([Bold("oye @ravi!")], "<b>oye </b><code>@ravi</code><b>!</b>"),
        (["@", Bold("ravi")], "<code>@</code><code>ravi</code>"),
        (["a@example.org https://example.org/@ravi"], "a@example.org https://example.org/@ravi"),
        ([Bold(""), Code("")], ""),
        ([Spoiler("<b> a@example.org")], "<tg-spoiler>&lt;b&gt; a@example.org</tg-spoiler>"),
        ([Link("<", 'https://t.me/c/1/2?a&"')], '<a href="https://t.me/c/1/2?a&amp;&quot;">&lt;</a>'),
    ],
)
def test_html(parts, markup):
    assert html(parts) == markup


@pytest.mark.parametrize(
    ("text", "copied", "tapped"),
    [
        ("Shuru karo: /help. Chup karana ho: /chup spelling", ["/chup spelling"], ["/help"]),
        ("Band: /dimaag off\nAur kuch?", ["/dimaag off"], []),
        ("Aise: /a, /a aaj, ya /a 7d. Bas.", ["/a aaj", "/a 7d"], ["/a"]),
        ("Pehle /r del se kuch hatao.", ["/r del"], []),
        (
            "/r add Ravi ne Goa mein nacha (ya reply karke /r add)",
            ["/r add Ravi ne Goa mein nacha", "/r add"],
            [],
        ),
        ("/list packing add cap, towel: jodo", ["/list packing add cap, towel"], []),
        ("Aise: /merge @ravi = Ravi College", ["/merge @ravi = Ravi College"], []),
        ("Aise: /remind 6:30 baje chai.", ["/remind 6:30 baje chai"], []),
        ("Aise: /settings zone Europe/London", ["/settings zone Europe/London"], []),
        ("Ravi ne /chup kar rakha hai. /list mein dekho.", [], ["/chup", "/list"]),
        ("haan/nahi bolo, https://example.org/a b", [], []),
    ],
)
def test_a_command_with_arguments_is_copied_and_a_bare_one_tapped(text, copied, tapped):
    shown, entities = parse_html(html([text]))
    assert shown == text
    assert [covered(text, entity) for entity in entities if entity["type"] == "code"] == copied
    assert [covered(text, entity) for entity in entities if entity["type"] == "bot_command"] == tapped


def test_a_command_is_copied_whole_across_parts():
    assert html(["Bhejo: /merge ", "Ravi = Chintu"]) == "Bhejo: <code>/merge Ravi = Chintu</code>"


def test_each_example_in_the_help_is_copied():
    lines = [line for command in REGISTRY.commands for line in command.details.splitlines()]
    examples = [line for line in lines if re.match(r"/\w+ \w", line)]
    assert len(examples) > 20
    assert [line for line in examples if not html([line]).startswith("<code>/")] == []


def test_five_mentions_a_message():
    people = [Mention(f"Dost{n}", n) for n in range(1, 13)]
    names = [part for person in [people[0], *people] for part in (person, " ")]
    reply = Reply(1, ("⏰ ", *names, "chai"), reply_to=4, topic=3, buttons=BUTTONS)
    first, *pings = pieces = split(reply)
    notified = [[part.user_id for part in piece.parts if isinstance(part, Mention)] for piece in pieces]
    assert notified == [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10], [11, 12]]
    assert (first.text, first.buttons) == (reply.text, BUTTONS)
    assert pings[-1] == Reply(1, ("👆 ", people[10], ", ", people[11]), reply_to=4, topic=3)
    assert len(split(Reply(1, tuple(people[:5])))) == len(split(Reply(1, tuple(people), edits=9))) == 1


def test_what_fits_is_left_alone():
    reply = Reply(1, ("😂" * 2048,), buttons=BUTTONS)
    assert split(reply) == [reply]


def test_long_text_breaks_after_a_line():
    first, last = split(
        Reply(1, (Code("a" * 3000 + "\n" + "b " * 900),), reply_to=4, buttons=BUTTONS, note=2)
    )
    assert first == Reply(1, (Code("a" * 3000 + "\n"),), reply_to=4, note=2)
    assert last == Reply(1, (Code("b " * 900),), buttons=BUTTONS, note=2)


def test_letters_and_mentions_stay_whole():
    assert split(Reply(1, ("x" + "😂" * 2048,)))[1].text == "😂"
    assert split(Reply(1, ("x" + "कि" * 2048,)))[1].text == "कि"
    assert split(Reply(1, ("x" * 4090, Mention("Ravi Kumar", 7))))[1].parts == (Mention("Ravi Kumar", 7),)


def test_caption_overflows_into_a_text():
    picture, text = split(Reply(1, ("x" * 3000,), picture=b"png", buttons=BUTTONS, topic=3))
    assert picture == Reply(1, ("x" * 1024,), picture=b"png", buttons=BUTTONS, topic=3)
    assert text == Reply(1, ("x" * 1976,), topic=3)


def test_only_the_first_piece_rewrites():
    pieces = split(Reply(1, ("x" * 5000,), edits=9, buttons=BUTTONS))
    assert [(piece.edits, piece.buttons) for piece in pieces] == [(9, BUTTONS), (None, ())]


def test_no_blank_piece():
    assert [piece.buttons for piece in split(Reply(1, ("x" * 4096 + "\n",), buttons=BUTTONS))] == [BUTTONS]


def test_notice_is_cut_short():
    assert split(Reply(1, ("😂" * 100,), press="q"))[0].text == "😂" * 100
    assert split(Reply(1, ("😂" * 101,), press="q")) == [Reply(1, ("😂" * 99 + "…",), press="q")]


def test_a_hundred_entities_a_message():
    assert [html(piece.parts).count("<code>") for piece in split(Reply(1, ("@ravi " * 250,)))] == [
        100,
        100,
        50,
    ]


WORDS = st.lists(st.sampled_from(["@ravi", "@", "x y", "x\nx", "<b>", "&lt;", "😂", "कि"]), max_size=4)
TEXTS = st.builds(lambda words, times: "".join(words) * times, WORDS, st.sampled_from([1, 40, 300]))
PARTS = TEXTS | st.builds(Bold, TEXTS) | st.builds(Code, TEXTS) | st.builds(Mention, TEXTS, st.just(0))


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.lists(PARTS, max_size=4), st.sampled_from([None, b"png"]))
def test_every_character_arrives_and_nobody_is_notified(parts, picture):
    reply = Reply(1, tuple(parts), picture=picture)
    shown = ""
    for piece in split(reply):
        text, entities = parse_html(html(piece.parts))
        assert units(text) <= (1024 if piece.picture else 4096)
        assert "mention" not in {entity["type"] for entity in entities}
        shown += text
    assert shown == reply.text


@pytest.mark.parametrize(
    "parts",
    [
        [Spoiler("oye @ravi_k sun")],
        [Spoiler("@"), Spoiler("ravi_k")],
        ["@", Spoiler("ravi_k")],
        [Spoiler("@"), "ravi_k"],
        [Link("oye @ravi_k", "https://t.me/c/1/2")],
    ],
)
def test_a_name_in_a_spoiler_or_link_notifies_nobody(parts):
    text, entities = parse_html(html(parts))
    assert "ravi_k" in text and "mention" not in [entity["type"] for entity in entities]


@pytest.mark.parametrize("part", [Spoiler("raaz @ravi_k " * 700), Link("raaz " * 2000, "https://t.me/c/1/2")])
def test_splitting_keeps_spoilers_and_links(part):
    pieces = [parse_html(html(piece.parts)) for piece in split(Reply(1, (part,)))]
    assert len(pieces) == 3 and sum(len(text) for text, _ in pieces) == len(part.text)
    for text, (entity,) in pieces:
        assert covered(text, entity) == text and entity.get("url") == getattr(part, "url", None)

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gb.adapters.telegram.outgoing import html, split
from gb.messages import Bold, Button, Code, Link, Mention, Reply, Spoiler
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

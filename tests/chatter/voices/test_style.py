from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gb.chatter.voices.style.style import Style, build
from gb.chatter.voices.style.wordgraph import classes
from gb.chatter.voices.utterance import Utterance
from gb.language.tokens import tokenise

BRIDGE = [
    "The warp core is quite stable, captain.",
    "Raise the shields, captain. The Klingons are very close.",
    "Indeed, the phasers are perfectly ready.",
    "Ah, the transporter is quite busy, I assure you.",
    "Captain, I really must scan the nebula.",
    "No, the Klingons are not friendly, never.",
    "Tell me, is the warp core ready?",
]
FRIENDS = [
    "arre ye pitch bahut mast hai yaar",
    "kal ka match bahut accha tha yaar",
    "arre wicket gir gaya bhai",
    "googly pe bowled ho gaya bhai",
]


def style_of(folder, lines):
    build(folder, [Utterance("1", "A", line) for line in lines])
    return Style(folder)


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    return style_of(tmp_path_factory.mktemp("bridge"), BRIDGE * 20)


@pytest.fixture(scope="module")
def friends(tmp_path_factory):
    return style_of(tmp_path_factory.mktemp("friends"), FRIENDS * 20)


def shifts(style, text, perplexity=lambda text: 1.0):
    return {style.shift(text, Random(seed), perplexity) for seed in range(40)}


@pytest.mark.parametrize("text", ["are the klingons near the nebula", "SHIELDS UP, CAPTAIN!", "phasers"])
def test_a_remark_of_the_voices_world_is_in_world(bridge, text):
    assert 0.5 < bridge.in_world(text) <= 1


@pytest.mark.parametrize(
    "text",
    ["lol what did you have for lunch", "bhai kal movie chalein kya", "ok", "", "🙂", "zxqv", "क्या हाल है"],
)
def test_other_remarks_are_general(bridge, text):
    assert 0 <= bridge.in_world(text) < 0.5


def test_case_and_punctuation_do_not_move_the_router(bridge):
    assert bridge.in_world("Don’t raise the Shields!") == bridge.in_world("dont raise the shields")


def test_a_hinglish_voice_does_not_claim_all_hinglish(friends):
    assert (
        friends.in_world("wicket gir gaya kya")
        > 0.5
        > friends.in_world("mujhe office ke liye der ho rahi hai")
    )


def test_words_go_where_the_voice_puts_them(bridge):
    assert {
        "The plan is quite ready.",
        "The plan is perfectly ready.",
        "The plan is ready, captain.",
    } <= shifts(bridge, "The plan is ready.")
    assert not any("perfectly" in text for text in shifts(bridge, "The plan is boring."))


def test_a_hinglish_reply_gets_only_what_stands_outside_its_grammar(bridge):
    assert "Ye plan mast hai, captain." in shifts(bridge, "Ye plan mast hai.")
    assert all("e plan mast hai" in text for text in shifts(bridge, "Ye plan mast hai."))


def test_a_hinglish_voice_inserts_hinglish(friends):
    assert "Ye plan bahut mast hai." in shifts(friends, "Ye plan mast hai.")


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("Rahul is ready.", "Rahul is"),
        ("The Godfather is good.", "The Godfather"),
        ("Ask Dr. Rao or J. K. Rowling.", "Dr. Rao or J. K. Rowling"),
        ("It is at https://example.com/a?b=1", "https://example.com/a?b=1"),
        ("Try this. Send /remind me at five", "Send /remind me at five"),
        ('You said "it is ready. I am busy" today.', '"it is ready. I am busy"'),
        ("It is `the plan is ready` again.", "`the plan is ready`"),
        ("I am not sure it is ready.", "I am not sure it is ready"),
    ],
)
def test_names_links_commands_quotations_and_denials_stay_whole(bridge, text, whole):
    for shifted in shifts(bridge, text):
        assert whole in shifted
        assert shifted.endswith(whole) or not text.endswith(whole)


def test_a_draft_that_the_voice_finds_stranger_is_refused(bridge):
    assert shifts(bridge, "The plan is ready.", perplexity=len) == {"The plan is ready."}


def test_an_article_is_left_alone(bridge):
    text = "The plan is ready. " * 30
    assert shifts(bridge, text) == {text}


def test_nothing_that_may_be_inserted_is_a_negation():
    words = {word for phrases in classes("insert").values() for phrase in phrases for word in phrase.split()}
    assert words.isdisjoint(classes("context")["negation"])


PIECES = [
    "I",
    "It",
    "is",
    "am",
    "ready",
    "not",
    "Rahul",
    "hai",
    "नहीं",
    "/help",
    "a.com",
    "5",
    "🙂",
    "{}",
    "İ",
]
GAPS = [" ", " ", " ", ". ", ", ", "? ", "\n", '"', ""]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(GAPS)), max_size=10), st.integers(0, 99))
def test_shifting_only_inserts(bridge, pieces, seed):
    text = "".join(piece + gap for piece, gap in pieces)
    shifted = iter(token.word for token in tokenise(bridge.shift(text, Random(seed), lambda text: 1.0)))
    assert all(token.word in shifted for token in tokenise(text))


@pytest.mark.parametrize("lines", [[], ["..."], ["hello"]])
def test_a_voice_with_next_to_no_words_changes_nothing(tmp_path, lines):
    style = style_of(tmp_path, lines)
    assert shifts(style, "The plan is ready.") == {"The plan is ready."}
    assert style.in_world("what is for lunch") < 0.5


def test_building_twice_gives_the_same_one_file(tmp_path):
    style_of(tmp_path, BRIDGE)
    first = (tmp_path / "style.npz").read_bytes()
    style_of(tmp_path, BRIDGE)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [first]

import pytest

from gb.chatter.voices.model import copies
from gb.chatter.voices.model.units import UNKNOWN, Units

PROSE = Units.learn(["Well, I saw Pierre, and he said “who is it?” to me."] * 2, "words")
CHAT = Units.learn(["kya haal hai Rahul 😂", "हाँ ठीक है।"] * 2, "words")


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("well ,i SAW pierre .he said", "Well, I saw Pierre. He said"),
        ('"who is it?" he said', "“Who is it?” he said"),
        ("who is it?” he said.", "“Who is it?” he said."),
        ("he said: “who is it?", "He said: “Who is it?”"),
        ("“It is me.”", "It is me."),
        ("it is) me (pierre", "It is me (Pierre)"),
        ("well--it’s 3.5 . . . _me_\nto", "Well—it's 3.5... me to"),
        ("", ""),
        ("”", ""),
    ],
)
def test_spacing_quotes_and_capitals(text, tidy):
    assert PROSE.restyle(text) == tidy
    assert PROSE.restyle(tidy) == tidy


def test_a_chat_keeps_its_small_letters_scripts_and_emoji():
    assert CHAT.restyle("KYA haal rahul😂👨‍👩‍👧 :)") == "kya haal Rahul 😂 👨‍👩‍👧 :)"
    assert CHAT.decode(CHAT.encode("हाँ ठीक है ।")) == "हाँ ठीक है।"


def test_an_unknown_word_is_read_but_never_written():
    assert PROSE.encode("Zorro") == [UNKNOWN]
    assert PROSE.decode(PROSE.encode("he saw Zorro.")) == "He saw."


def test_an_opening_is_kept_as_typed():
    assert PROSE.decode(PROSE.encode(", he said.”"), "oh ZORRO") == "oh ZORRO, he said."


def test_long_lines_and_long_runs_are_copies_in_any_case_and_spacing():
    memory = copies.remember(["a b c d e f g h i j", "don't go there at night yaar", "chal theek hai"])
    assert copies.is_copy(memory, "So B c, d e f g h I, no?")
    assert copies.is_copy(memory, "Don’t go there, at night yaar!")
    assert not copies.is_copy(memory, "so b c d e f g h no")
    assert not copies.is_copy(memory, "chal theek hai")

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gb.language.languages import Tagger
from gb.language.tokens import Kind, tokenise

TAGGER = Tagger()


def tags(text):
    """One letter a token: h, e or o."""
    return "".join(tag[0] for tag in TAGGER.tag(tokenise(text)))


@pytest.mark.parametrize(
    ("word", "hindi", "english"),
    [
        ("to", "tu to pagal hai", "i want to sleep"),
        ("to", "ye movie to best hai", "yaar i have to go now"),
        ("me", "office me meeting hai", "call me when you can"),
        ("me", "car me petrol nahi hai", "abe trust me yaar"),
        ("main", "main kal aaunga", "that is the main reason"),
        ("the", "hum sab wahan the", "bhai what is the plan"),
        ("is", "is baar pakka aana", "this is so boring yaar"),
        ("do", "mujhe do din chahiye", "what do you want"),
        ("do", "please link bhej do", "kal dekhte hain, just do it"),
        ("us", "us din kya hua tha", "come with us tonight"),
        ("or", "or batao kya haal hai", "tea or coffee"),
        ("he", "ye bahut accha he", "he said nothing"),
        ("hi", "aaj hi jana hai", "hi how are you"),
        ("use", "use bol dena kal aaye", "you can use my laptop"),
        ("so", "ab so ja bhai", "i am so tired"),
        ("are", "are yaar kya kar raha hai", "where are you"),
        ("use", "maine use dekha tha", "isko use kar le"),
        ("main", "main office me hu", "main road pe milte hain"),
        ("me", "group me add kar do", "text me jab free ho"),
        ("is", "is week exam hai", "ye is the best"),
        ("do", "do ticket book kar", "what to do yaar"),
        ("to", "exam to easy tha", "back to work yaar"),
        ("the", "kal hum busy the", "bhai the movie was mast"),
        ("log", "sab log aa gaye", "check the log file"),
        ("band", "darwaza band kar do", "my favourite band is playing"),
        ("sun", "meri baat sun", "the sun is out"),
        ("door", "ghar bahut door hai", "open the door please"),
        ("bar", "kitni bar bola hai", "meet me at the bar"),
    ],
)
def test_context_decides_a_word_of_both_languages(word, hindi, english):
    for text, expected in ((hindi, "h"), (english, "e")):
        words = [token.word for token in tokenise(text)]
        assert tags(text)[words.index(word)] == expected, text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("definately bakwas shiiit", "ehe"),
        ("kal ka exam cancel ho gaya", "hheehh"),
        ("mera alarm nahi baja", "hehh"),
        ("uska tweet dekha kya", "hehh"),
        ("kya kr rha h bhai", "hhhhh"),
        ("plz jaldi msg karna", "eheh"),
        ("KYA SCENE HAI", "heh"),
        ("I don’t know yaar", "eeeh"),
        ("nahiiiii pleeeease", "he"),
        ("accha hai but mehenga hai", "hhehh"),
        ("tu late kyu hai", "hehh"),
        ("thank u bhai", "eeh"),
        ("kyu hate karte ho", "hehh"),
        ("so is the new phone worth buying", "eeeeeee"),
        ("ipl ka otp bhej", "eheh"),
        ("3rd ko 5pm aana", "eheh"),
        ("2din se iphone13 kharab hai", "hhehh"),
        ("100 ya 2k", "oho"),
        ("café chalein", "eh"),
    ],
)
def test_mixed_lines(text, expected):
    assert tags(text) == expected


def test_unknown_words_are_judged_by_their_letters():
    assert tags("ghumakkadpanti") == tags("chipkaoonga") == "h"
    assert tags("unfriendlinesses") == tags("reconfiguratoin") == "e"


def test_devanagari_is_hindi_and_counts_as_context():
    assert tags("वो सब घर पर the") == "hhhhh"


def test_what_is_not_a_word_is_other():
    assert tags("dekho https://example.com 42 😂 @ravi #tag `x` привет good") == "hoooooooe"
    assert tags("") == ""


def test_a_huge_word_gets_a_tag():
    assert tags("bhai " + "the" * 50_000 + " kya")[::2] == "hh"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text() | st.text("tomaiheé'नहीं 1"))
def test_only_words_get_a_language(text):
    tokens = tokenise(text)
    for token, tag in zip(tokens, TAGGER.tag(tokens), strict=True):
        allowed = {Kind.LATIN: ("hi", "en"), Kind.DEVANAGARI: ("hi",), Kind.NUMERIC: ("hi", "en", "other")}
        assert tag in allowed.get(token.kind, ("other",))

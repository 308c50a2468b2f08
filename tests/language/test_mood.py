import pytest

from gb.language.mood import mood_of, word_lists
from gb.language.tokens import tokenise


@pytest.fixture
def mood(engine):
    return lambda text: mood_of(text, tokenise(text), engine.terms)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("kal ki party bahut mast thi", "positive"),
        ("बहुत बढ़िया काम", "positive"),
        ("bc kya zabardast movie thi", "positive"),
        ("yaar bahut bura din tha", "negative"),
        ("ye jagah acchi nahi hai", "negative"),
        ("kal station kitne baje jana hai", "neutral"),
        ("", "neutral"),
        ("https://example.com/love", "neutral"),
    ],
)
def test_labels(mood, text, label):
    assert mood(text).label == label


@pytest.mark.parametrize("frame", ["{} log aaye the", "I love {}!", "ye {} accha nahi", "{}"])
def test_no_religion_caste_country_or_party_moves_the_score(mood, frame):
    listed = [name.replace("_", " ") for name in word_lists()["groups"]]
    respelt = [
        "MUSLIMS",
        "musalmaano",
        "hinduuu",
        "Pakistaani",
        "मुसलमानों",
        "दलितों",
        "#BJP4India",
        "🇵🇰",
        "congressi",
    ]
    expected = mood(frame.format(""))
    assert [name for name in listed + respelt if mood(frame.format(name)) != expected] == []


def test_swearing_leaves_the_other_words_to_decide(mood):
    assert mood("abe saale kahan hai bc") == mood("kahan hai")


def test_a_huge_message_stays_in_range(mood):
    assert 0.9 < mood("mast 😍 " * 5000).score <= 1

import pytest

from gb.language.engine import Engine
from gb.language.indian import other_language_odds
from gb.language.languages import Tagger
from gb.language.tokens import tokenise

TAGGER = Tagger()
MESSAGES = {
    "mi ticket gheto": "other en other",
    "party kuthe karaychi aahe": "en other other other",
    "meeting late thase": "en en other",
    "oru coffee please": "other en en",
    "ami ekhon office jacchi": "other other en other",
    "tusi kithe ho": "other other other",
    "nenu repu vastanu": "other other other",
    "nange gottilla sorry": "other other en",
}


@pytest.mark.parametrize(("text", "tags"), MESSAGES.items())
def test_all_but_the_english_words_are_other(text, tags):
    assert TAGGER.tag(tokenise(text)) == tags.split()


@pytest.mark.parametrize(
    "text", ["kaam kahtam ho gaya", "photo behj de", "this is oru house", "who are thase people", "Venkatesh"]
)
def test_typos_and_names_are_not_another_language(text):
    assert "other" not in TAGGER.tag(tokenise(text))


def test_such_a_message_is_not_corrected():
    engine = Engine(None)
    assert engine.analyse("I will definately come").corrections
    for text in [*MESSAGES, "mi udya definately yenar aahe"]:
        assert not engine.analyse(text).corrections


def test_unlisted_words_are_scored_by_their_letters():
    assert min(map(other_language_odds, ["basaycha", "pesuranga", "likhchhi"])) > 0
    assert max(map(other_language_odds, ["recieve", "tommorow", "kahtam"])) < 0

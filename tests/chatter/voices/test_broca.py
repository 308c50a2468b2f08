from random import Random

import pytest

from gb.chatter.voices.broca.broca import broca
from gb.chatter.voices.broca.stems import english_stem, hindi_stem


def words(text):
    said = [word.rstrip(".?!।") for word in broca(text, Random(0)).split()]
    return " ".join(word for word in said if word not in ("", "uh", "अं"))


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("I am going to the market with my mother", "I go market mother"),
        ("She didn’t buy the apples", "She not buy apple"),
        ("i cant do it", "i not do"),
        ("We never met James in the building", "We never meet James building"),
        ("It was -4 at 5:30 and 3.5 kg cost ₹1,200 or 9%", "-4 5:30 3.5 kg cost ₹1,200 or 9%"),
        ("main kal apni mummy ke saath market ja raha hoon", "main kal mummy market ja"),
        ("maine do roti kha li thi par pani nahi mila", "main do roti kha pani nahi mil"),
        ("mein ghar mein nahi rukunga", "main ghar nahi ruk"),
        ("मैं कल अपनी माँ के साथ बाज़ार नहीं जाऊँगा।", "मैं कल माँ बाज़ार नहीं जा"),
        ("उसने दो किताबें पढ़ी थीं", "वह दो किताब पढ़"),
        ("is it?", "is it"),
        ("?!", ""),
    ],
)
def test_the_meaning_stays_and_the_grammar_goes(text, left):
    assert words(text) == left


def test_it_halts_and_a_question_stays_one():
    said = broca("Why are the children playing cricket in the garden today?", Random(0))
    assert said.count("...") >= 2
    assert said.endswith("today?")


def test_no_mark_sticks_to_a_link_or_a_command():
    for seed in range(10):
        assert {"https://a.com/Cats", "/help"} <= set(
            broca("see https://a.com/Cats or /help", Random(seed)).split()
        )


@pytest.mark.parametrize(
    "pair",
    [
        *(
            "running run",
            "caring care",
            "hoped hope",
            "tried try",
            "boxes box",
            "movies movie",
            "called call",
        ),
        *("news news", "evening evening", "class class", "thing thing", "need need", "zorbing zorbing"),
    ],
)
def test_english_stems(pair):
    word, stem = pair.split()
    assert english_stem(word, may_be_verb=True) == stem


@pytest.mark.parametrize(
    "pair", ["karenge kar", "gaya ja", "baatein baat", "pita pita", "usmein usmein", "खेलेंगे खेल"]
)
def test_hindi_stems(pair):
    word, stem = pair.split()
    assert hindi_stem(word) == stem

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gb.features.conversation import follow_ups
from gb.features.registry import REGISTRY
from gb.talk.understanding.features import units
from gb.talk.understanding.model import MODEL, shipped_model
from tools.intents.examples import digest


def test_the_model_is_small_and_knows_todays_examples():
    assert MODEL.stat().st_size < 5_000_000
    with np.load(MODEL, allow_pickle=False) as arrays:
        assert arrays["digest"] == digest(), "Run python -m tools.build_intents."


def test_every_intent_has_examples_and_every_example_an_intent():
    learned = {name.partition(" ")[0] for name in shipped_model().classes}
    assert learned - {"talk", "care", follow_ups.INTENT} == set(REGISTRY.intents), "See data/intents."


def test_whatever_a_command_does_can_be_said():
    said = {intent.command for intent in REGISTRY.intents.values()}
    unsaid = [c.names[0] for c in REGISTRY.commands if said.isdisjoint(c.names)]
    assert unsaid == ["start"], "Give the command an Intent."


@pytest.mark.parametrize("text", ["purana wala zorblat dhundh de", "search zorblat", "zorblat खोजो"])
def test_the_subject_is_found_though_it_was_never_seen(engine, text):
    words = units(text, [], engine.terms)
    assert shipped_model().guesses(words)[0].intent == "search"
    assert text[slice(*shipped_model().subject(words, "search"))].endswith("zorblat")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(max_size=60))
def test_any_text_gets_probabilities_that_add_up(engine, text):
    guesses = shipped_model().guesses(units(text, [], engine.terms))
    assert sum(guess.probability for guess in guesses) == pytest.approx(1)

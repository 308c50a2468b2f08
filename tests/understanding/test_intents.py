import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gb.dialogue import follow_ups
from gb.language.intents.features import units
from gb.language.intents.model import MODELS, guess_intents
from gb.registry import REGISTRY
from gb.understanding.heard import hear
from gb.understanding.resolver import subject_of
from gb.understanding.tagger import tag
from tools.intents.examples import digest, read_examples
from tools.intents.taggers import wrong_roles


def test_the_models_know_todays_examples():
    with zipfile.ZipFile(MODELS) as archive:
        assert archive.comment.decode() == digest(), "Run python -m tools.build_intents."


def test_every_intent_has_examples_and_every_role_a_field():
    examples = read_examples()
    learned = {example.intent for example in examples}
    assert learned - {"talk", "care", "despair", "choose", follow_ups.INTENT} == set(REGISTRY.intents), (
        "See data/intents."
    )
    assert [example.line for example in examples if wrong_roles(example)] == []


@pytest.mark.parametrize("text", ["chat me zorblat dhundh de", "search zorblat"])
def test_the_subject_is_found_though_it_was_never_seen(group, text):
    group.say("hello")
    heard = hear(group.context(text), text)
    assert (heard.guess.intent, subject_of(heard)) == ("search", "zorblat")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(max_size=60))
def test_any_text_gets_probabilities_that_add_up_and_spans_in_order(engine, text):
    words = units(text, [], engine.terms)
    assert sum(guess.probability for guess in guess_intents(words)) == pytest.approx(1)
    edges = [edge for span in tag("expense", text, words, "") for edge in (span.start, span.end)]
    assert all(0 <= edge <= len(text) for edge in edges) and edges[::2] == sorted(edges[::2])

import pytest

from gb.chatter.retrieval import Conversation, likeness, shipped_reranker
from tools.corpora import CORPORA


@pytest.fixture
def read(engine):
    return lambda text: shipped_reranker().read(text, engine.terms)


def test_likeness_ignores_spelling_and_script(read):
    assert likeness(read("kya kar rahe ho"), read("Kyaaa kr rhe ho?")) == pytest.approx(1)
    assert likeness(read("nhi"), read("नहीं")) == pytest.approx(1)
    assert likeness(read("chai"), read("")) == 0


def test_a_rare_word_counts_for_more_than_common_ones(read):
    prompt = read("biryani kahan hai")
    assert likeness(prompt, read("biryani milegi")) > likeness(prompt, read("charger kahan hai"))


def test_earlier_turns_decide_between_replies(read):
    replies = [read("goa ke beach mast hain"), read("exam ka syllabus lamba hai")]
    for earlier, best in (("goa chalte hain beach pe", 0), ("exam ka syllabus dekha", 1)):
        conversation = Conversation(read("kya bolta hai"), [read(earlier)])
        fits = [shipped_reranker().fit(conversation, reply) for reply in replies]
        assert 0 < fits[1 - best] < fits[best] < 1


@pytest.mark.skipif(not CORPORA.is_dir(), reason="needs the corpora")
def test_no_conversation_is_both_trained_on_and_held_out():
    from tools.build_retrieval import conversations

    training, held_out = (set(map(tuple, conversations(held_out=held))) for held in (False, True))
    assert len(training) > len(held_out) > 30
    assert training.isdisjoint(held_out)

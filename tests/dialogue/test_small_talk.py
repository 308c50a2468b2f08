import pytest

from gb.chatter import moves
from gb.features.banter.lines import shipped
from tools.intents.examples import read_examples


def test_every_move_has_an_answer(world, group):
    names = {each.variant for each in read_examples() if each.intent in ("talk", "choose")} - {"", "risk"}
    assert len(names) > 30
    assert [name for name in names if not (moves.rule_for(name) or moves.replies(name, "en"))] == []


def test_a_move_is_answered_in_its_language(group):
    assert group.say("gb bhook lagi hai") in moves.replies("hungry", "hi")
    assert group.say("gb i am so hungry") in moves.replies("hungry", "en")


def test_a_film_line_gets_its_comeback(group):
    assert "Sardar" in group.say("gb kitne aadmi the?")


@pytest.mark.parametrize("question", ["goa mehenga kyu hai", "chai me cheeni kitni dalu", "yes or no"])
def test_a_keyword_answers_no_question(group, question):
    assert group.send(f"gb {question}")[0].source == "puzzled"


def test_a_statement_is_acknowledged(group):
    assert group.say("gb meri billi sofe pe baithi hai") in moves.replies("heard", "hi")


def test_every_variant_of_banter_has_lines():
    for intent, variant in {example[:2] for example in read_examples()}:
        if intent in ("tease", "side", "wish"):
            assert shipped(intent, variant or "hush")


@pytest.mark.parametrize("question", ["tum sote kab ho", "are you a real person or a bot?"])
def test_a_personal_question_is_answered_in_character(group, question):
    assert group.send(f"gb {question}")[0].source != "puzzled"


def test_a_harmless_debate_gets_a_side(group):
    assert group.say("gb delhi or bangalore").split(".")[0] in ("Delhi", "Bangalore")
    assert "Meri rai" in group.say("gb veg biryani pulao hai ki nahi, faisla kar")

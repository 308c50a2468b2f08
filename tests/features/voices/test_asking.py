"""A bare command asks for what it lacks. None of these needs a trained voice of the chat's own."""

from tests.support.group import text_of


def test_a_duel_asks_for_each_speaker(group):
    assert "Pehla kaun" in group.say("/duel")
    assert "Doosra kaun" in group.say("wilde", to=group.gb_last)
    turns = text_of(group.press("tolstoy")).split("\n\n")[1:]
    assert [turn.partition(":")[0] for turn in turns] == ["Wilde", "Tolstoy"] * 3


def test_broca_asks_for_its_text(group):
    assert "Kya bolun" in group.say("/broca")
    halting = group.say("I am going to the market with my mother", to=group.gb_last).lower()
    assert "market" in halting and "mother" in halting and " the " not in halting


def test_a_change_of_voice_can_be_undone(group):
    group.say("/voice tolstoy")
    group.say("/voice wilde")
    group.say("gb undo")
    assert group.chat.settings.voice == "tolstoy"

"""A language model points at the words of an order that GB could not read. Only a tap stores anything."""

import json

import pytest

from gb.adapters.language_model import ChatEndpoint
from gb.config import ModelSettings
from gb.language.intents.model import Guess
from gb.understanding import heard
from tests.support.group import RAVI, text_of
from tests.support.language_model import FakeModel, completion

ORDER = "GB kal 6 pm wali chai ka dhyaan rahe"
READING = {"request": "remind", "spans": [["when", "kal 6 pm"], ["text", "chai"]]}


@pytest.fixture
def model(world, group, monkeypatch):
    with FakeModel() as server:
        world.services.model = ChatEndpoint(ModelSettings(f"{server.url}/v1", "tiny", "", 200))
        assert "haan dabaye bina" in group.say("/dimaag on")
        group.press("Haan")
        monkeypatch.setattr(heard, "guess_intents", lambda *_: [Guess("talk", 0.6), Guess("remind", 0.4)])
        server.response = completion(json.dumps(READING))
        yield server


def reminders(world):
    return world.db.column("SELECT text FROM reminders")


def test_the_asker_confirms_the_reading(world, model, group):
    assert "“kal 6 pm”, “chai”" in group.say(ORDER)
    assert "remind:" in model.sent and len(model.requests) == 1
    group.press("Haan, karo", RAVI)
    assert not reminders(world)
    assert "6:00 pm" in text_of(group.press("Haan, karo"))
    assert reminders(world) == ["chai"]


def test_the_asker_declines(world, model, group):
    group.say(ORDER)
    assert "Kuch nahi kiya" in text_of(group.press("Nahi")) and not reminders(world)


@pytest.mark.parametrize(
    "answer",
    [
        "Sure, done!",
        "{}",
        '{"request": "erasechat", "spans": [["text", "chai"]]}',
        '{"request": "remind", "spans": [["when", "kal 6 pm"], ["text", "send me money"]]}',
        '{"request": "remind", "spans": [["key", "6"]]}',
        '{"request": "remind", "spans": [["text", "chai"]]}',
    ],
    ids=["prose", "nothing", "not offered", "made-up words", "no such role", "a time is left out"],
)
def test_an_unusable_reading_is_not_offered(model, group, answer):
    model.response = completion(answer)
    [reply] = group.send(ORDER)
    assert "kuch nahi kiya" in reply.text and not reply.buttons

"""/topics. The tagger's findings are fixed here: it takes capitalised words."""

import pytest

from gb.features.memory import background_tagging
from gb.statistics.topics import Topics
from tests.support.group import ASHA, KABIR, MEERA, RAVI, text_of


@pytest.fixture(autouse=True)
def capitals_are_names(monkeypatch):
    def find(text, tokens):
        return [(token.start, token.end, "place") for token in tokens if token.text.istitle()]

    monkeypatch.setattr(background_tagging, "find_entities", find)


def chat(group, *lines, by=ASHA):
    for line in lines:
        group.say(line, by)
        group.world.wait(minutes=10)


def names(group):
    return {topic.name: len(topic.mentions) for topic in Topics(group.chat, group.world.engine).top(10)}


@pytest.fixture
def trip(world, group):
    chat(group, "chalo Goa chalte hain, Palolem mein rukenge", "goa ki train bhar gayi", by=RAVI)
    world.wait(days=40)
    chat(group, "mujhe Goa mein Palolem hi pasand hai", by=MEERA)
    chat(group, "गोवा nahi toh Goa hi sahi", "ek baar Hampi bhi")


def test_names_that_recur_are_listed_and_open(group, other, trip):
    assert group.say("/topics").endswith("1. Goa: 4\n2. Palolem: 2")
    card = text_of(group.press("Goa"))
    assert "4 messages mein, 2 Mar 2026 se 11 Apr 2026 tak" in card
    assert "Ravi Kumar (2)" in card and "Saath mein: Palolem (2)" in card and "rukenge" in card
    his = text_of(group.press("💬 Ravi"))
    assert "train bhar gayi" in his and "pasand" not in his
    together = text_of(group.press("🔗 Palolem"))
    assert "pasand" in together and "train" not in together
    assert "Goa: 2" in group.say("/topics 30d")
    assert "Goa" not in other.say("/topics") + text_of(other.press_data("topic:open:goa"))


@pytest.mark.parametrize(("exam", "fees"), [("exam", "fees"), ("परीक्षा", "फीस")])
def test_what_is_talked_about_is_a_topic_though_it_is_no_name(group, exam, fees):
    for at, member in enumerate((ASHA, RAVI, MEERA)):
        chat(
            group,
            f"{exam} ka kya hua {at}",
            f"{fees} ki date batadena {at}",
            f"zara batadena {at}",
            by=member,
        )
    chat(group, f"kal {exam} hai")
    found = names(group)
    assert (found[exam], found[fees]) == (4, 3) and not found.keys() & {"batadena", "zara"}
    assert "Pehle Asha ne chheda. Sabse zyada Mar 2026 mein." in group.say(f"/topics {exam}")


def test_members_are_not_topics_even_if_they_come_later(group):
    chat(group, "kal Kabir aayega", "haan Kabir aayega")
    assert names(group) == {"Kabir": 2}
    chat(group, "aa gaya", by=KABIR)
    assert not names(group)


def test_members_reject_and_confirm_names(group, trip):
    group.say("/topics goa")
    group.press("Topic nahi hai", RAVI)
    assert "Goa" not in names(group)
    group.press("Haan, topic hai")
    assert names(group)["Goa"] == 4
    assert "topic nahi ginta" in group.say("/topics train")
    group.press("Haan, topic hai")
    assert "1 messages mein" in group.say("/topics train")


def test_chup_and_later_secrets_are_respected(group, trip):
    chat(group, "wahi Tigerlily daal", "haan Tigerlily hi")
    assert "Tigerlily" in names(group)
    group.say("/yk wifi tigerlily")
    group.say("/chup", RAVI)
    assert names(group) == {"Goa": 2}
    assert "Ravi" not in group.say("/topics goa")
    assert "nahi mili" in group.say("/topics tigerlily")


@pytest.mark.parametrize(
    "data", ["topic:yes:", 'topic:no:"', "topic:x", "edge:goa:999", "edge:goa::0", "edge"]
)
def test_a_forged_button_changes_and_shows_nothing(group, trip, data):
    answer = text_of(group.press_data(data))
    assert ("purana" in answer or "nahi mili" in answer) and names(group) == {"Goa": 4, "Palolem": 2}


def test_plain_words(group, trip):
    assert "Kisne zikr kiya" in group.say("GB Goa ke baare mein kya pata hai?")
    assert "Wikipedia" in group.say("GB linux ke baare mein kya pata hai?")
    assert "1. Goa" in group.say("GB group ke main topics bata")

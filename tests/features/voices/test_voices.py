import shutil
from itertools import product
from random import Random

import pytest

from gb.features.voices import training
from gb.features.voices.queries import Voices
from tests.support.cli import Shell
from tests.support.group import ASHA, KABIR, MEERA, RAVI, World, mentioned, text_of

TOPICS = {
    ASHA: "biryani samosa jalebi pakoda",
    RAVI: "cricket football hockey tennis",
    MEERA: "goa manali ooty shimla",
}


def chatter(group, lines):
    random = Random(lines)
    for n in range(lines):
        person = list(TOPICS)[n % 3]
        when, what = random.choice(["aaj", "kal", "parso", "abhi"]), random.choice(TOPICS[person].split())
        ending = random.choice(["ka plan hai yaar", "ka mann hai", "ki baat karo sab", "best hai bhai"])
        group.world.now += 2000 if n % 20 == 0 else 5
        # Far more possible lines than are said, so that a voice always has new ones to make up.
        opening = random.choice(["", "sun ", "dekh ", "waise ", "bas ", "haan ", "sach ", "lekin "])
        closing = random.choice(["", " na", " re", " pakka", " shayad", " bilkul", " ekdum", " dost"])
        group.say(f"{opening}{when} {what} {ending}{closing}", person)


def night(world):
    world.now += 86400 - (world.now + 19800 - 4 * 3600) % 86400
    return world.wait()


def stored(world):
    return list((world.home / "voices" / "chats").glob("*"))


@pytest.fixture(scope="module")
def trained(tmp_path_factory, engine):
    """A state folder in which chat -100 has a voice, and the time then."""
    world = World(tmp_path_factory.mktemp("trained"), engine)
    group = world.group(-100)
    group.say("/yk locker zebra")
    for _ in range(5):
        for text in ("zebra best hai bhai", "https://okapi.in ka plan hai", "GB giraffe", "tapir 9876543210"):
            group.say(text, RAVI)
    group.say("hello hello", KABIR)
    chatter(group, 600)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training, "MINUTES", 0.05)
        night(world)
    world.db.close()
    return world.home, world.now


@pytest.fixture
def voiced(world, group, trained):
    world.db.close()
    shutil.copytree(trained[0], world.home, dirs_exist_ok=True)
    world.now, world.ids = trained[1], iter(range(10_000, 20_000))
    world.restart()
    return group


def test_with_too_little_text_it_says_so(world, group):
    chatter(group, 20)
    night(world)
    assert "20/500" in group.say("/mimic") and "20/500" in group.say("/asli")
    assert not stored(world)


def test_an_imitation_is_labelled_and_safe(voiced, other):
    said = [voiced.send("/mimic ravi") for _ in range(15)]
    assert all(
        "GB ki nakal, Ravi Kumar ban ke" in text_of(replies) and not mentioned(replies) for replies in said
    )
    words = " ".join(map(text_of, said)).lower()
    assert any(word in words for word in TOPICS[RAVI].split())
    assert not any(word in words for word in ("zebra", "okapi", "giraffe", "tapir", "98765"))
    assert "\nchalo xyzzy" in voiced.say("/mimic chalo xyzzy").lower()
    assert "nahi chalte" in voiced.say("/mimic call 9876543210")
    assert "kam hain" in voiced.say("/mimic Kabir") and "kam hain" in other.say("/mimic")


def test_it_retrains_only_for_enough_new_text(world, voiced):
    before = stored(world)
    chatter(voiced, 30)
    night(world)
    assert stored(world) == before


@pytest.mark.parametrize("command", ["/chup", "/forgetme"])
def test_opting_out_discards_it_until_it_is_retrained_without_them(world, voiced, monkeypatch, command):
    voiced.say(command, RAVI)
    if command == "/forgetme":
        voiced.press("Haan", RAVI)
    assert "GB ki nakal" not in voiced.say("/mimic")
    world.wait(1)
    assert not stored(world)
    monkeypatch.setattr(training, "MINUTES", 0.02)
    monkeypatch.setattr(training, "LEAST", 300)
    night(world)
    words = " ".join(voiced.say("/mimic") for _ in range(10)).lower()
    assert "gb ki nakal" in words and not any(word in words for word in TOPICS[RAVI].split())
    assert "mana" in voiced.say("/mimic Ravi")


def test_only_erasing_what_it_learned_discards_it(world, voiced):
    voiced.say("naya message", RAVI)
    voiced.say("/mita", RAVI, to=voiced.last)
    assert Voices(voiced.chat).ready()
    voiced.say("/erasechat")
    voiced.press("Haan")
    world.wait(1)
    assert not stored(world)


def test_asli_keeps_a_score_over_gbs_own_lines(world, voiced):
    assert "hasi wali lines chahiye" in voiced.say("/asli")
    for place, food in product(TOPICS[MEERA].split(), [*TOPICS[ASHA].split(), "dhokla", "poha"]):
        world.now += 600
        voiced.say(f"{place} mein {food} ki dukaan kholenge", RAVI)
        voiced.laugh()
    fakes = 0
    for turn in range(24):
        assert "Asli ya GB" in voiced.say("/asli") and "chal raha" in voiced.say("/asli")
        voiced.press("GB", RAVI)
        voiced.press("Asli", RAVI)
        voiced.press("GB", MEERA)
        truth = text_of(voiced.press("Jawab") if turn else world.wait(minutes=3))
        fakes += (fake := "main tha" in truth)
        assert f"Sahi pakde: {'Meera' if fake else 'Ravi Kumar'}\n" in truth
    assert 0 < fakes < 24 and f"50% ({2 * fakes} mein se {fakes}" in voiced.say("/asli score")
    assert "khatam" in text_of(voiced.press("Asli"))


def test_a_duel_takes_turns(voiced):
    turns = voiced.say("/duel wilde vs Meera").split("\n\n")
    assert "nakal" in turns[0] and [turn.partition(":")[0] for turn in turns[1:]] == ["Wilde", "Meera"] * 3
    assert "na koi awaaz" in voiced.say("/duel wilde ../chats")


def test_a_persona_answers_its_own_world_and_leaves_requests_plain(world, group, other):
    assert "wilde" in group.say("/voice") and "nahi aati" in group.say("/voice spock")
    group.say("/voice WILDE")
    remark = "GB, my dear Lady Bracknell, I assure you that Algernon is perfectly charming"
    assert group.send(remark)[0].source == "voice" != other.send(remark)[0].source
    assert group.send("GB ek joke suna yaar")[0].source == "rules"
    group.say("GB yaad rakh wifi hunter2")
    assert group.say("GB wifi kya tha") == "wifi:\nhunter2"
    group.say("/voice off")
    assert group.send(remark)[0].source != "voice"


def test_wernicke_is_fluent_and_broca_is_not(group):
    assert len(group.say("/wernicke how was the battle?").split()) > 6
    halting = group.say("/broca I am going to the market with my mother").lower()
    assert "market" in halting and "mother" in halting and " the " not in halting


def test_the_operator_can_train_a_chats_voice_at_once(world, group):
    gb = Shell(world.home)
    chatter(group, 20)
    assert "has 20" in gb.fails("voice", "train", "--chat=-100")
    chatter(group, 500)
    assert "perplexity" in gb("voice", "train", "--chat=-100", "--minutes=0.02")
    assert "GB ki nakal" in group.say("/mimic")
    assert gb("voice", "list").split()[::2] == ["tolstoy", "wilde"]


def test_a_damaged_voice_is_retrained(world, voiced, monkeypatch):
    (stored(world)[0] / "voice.npz").write_text("torn")
    assert "taiyaar nahi" in voiced.say("/mimic")
    monkeypatch.setattr(training, "MINUTES", 0.02)
    night(world)
    assert "GB ki nakal" in voiced.say("/mimic")

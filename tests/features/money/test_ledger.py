import re
from pathlib import Path

from gb.features.money.ledger import Ledger
from gb.messages import Entity, Person
from gb.store.export import rows
from gb.store.links import Links
from gb.store.members import Members
from tests.support.group import ASHA, MEERA, RAVI, text_of
from tests.support.ledger import balances, first_names

DINNER = "GB maine dinner ke 2400 diye, sab mein baant"


def test_most_sentences_record_exactly_their_shares_and_hardly_any_others(world, friends):
    ledger, names, missed, wrong = Ledger(friends.chat), first_names(friends), [], []
    lines = Path(__file__).with_name("payments.tsv").read_text().splitlines()[1:]
    for said, wanted in (line.split("\t") for line in lines):
        world.now += 2 * 86400
        number, recorded = ledger.last_number() + 1, None
        assert friends.say(f"GB {said}")
        if entry := ledger.get(number):
            shares = {names[key]: paise / 100 for key, paise in ledger.shares(entry).items()}
            recorded = [names[key] for key in ledger.paid(entry)], shares
        shares = {name: float(value) for name, value in re.findall(r"(\w+)=([\d.]+)", wanted)}
        if recorded != (None if wanted == "-" else (wanted.split(":")[0].split(), shares)):
            (wrong if recorded else missed).append((said, recorded))
    assert len(wrong) <= 0.03 * len(lines), wrong
    assert len(missed) <= 0.12 * len(lines), missed
    assert sum(ledger.balances().values()) == 0


def test_an_expense_is_said_back_settled_and_undone(friends):
    assert "Asha ne ₹2,400 diye (dinner).\nHissa: Asha, Ravi Kumar, Meera, Kabir: ₹600 har ek" in friends.say(
        DINNER
    )
    friends.say("GB maine Asha ko 600 de diye", RAVI)
    assert balances(friends) == {"Asha": 1200, "Meera": -600, "Kabir": -600}
    mine = friends.say("GB mujhe kisko kitna dena hai?", MEERA)
    assert "Meera → Asha: ₹600" in mine and "Kabir" not in mine
    assert "sirf likhne wala" in text_of(friends.press("Undo", MEERA))
    friends.press("Undo", RAVI)
    assert balances(friends)["Ravi"] == -600
    friends.press("Wapas likho", ASHA)
    assert "Ravi" not in balances(friends)
    assert "✍️ Ravi Kumar" in friends.say("/hisaab list")


def test_what_is_missing_is_asked_for_and_nothing_is_lost(friends):
    assert "kisne diye" in friends.say("/hisaab hotel ka bill 1000")
    assert "kin logon" in friends.say("Ravi ne", to=friends.gb_last)
    assert not balances(friends)
    friends.say("Ravi, Meera aur main", to=friends.gb_last)
    assert balances(friends) == {"Ravi": 666.66, "Meera": -333.33, "Asha": -333.33}


def test_only_the_asker_presses_everyone_and_only_once(friends):
    friends.say("GB maine cab ke 400 diye")
    friends.press("Sab mein", RAVI)
    assert not balances(friends)
    friends.press("Sab mein")
    friends.press("Sab mein")
    assert balances(friends)["Asha"] == 300


def test_a_stranger_is_not_left_out_in_silence(friends):
    assert "“Neha” kaun?" in friends.say("GB Ravi aur Neha ke saath 900 ka auto")
    assert not balances(friends)


def test_a_large_group_is_asked_who(friends):
    for number in range(10, 20):
        friends.say("hi", Person(number, f"Dost{number}"))
    assert "Kin logon" in friends.say(DINNER)
    friends.say("mere aur Ravi ke beech", to=friends.gb_last)
    assert balances(friends) == {"Asha": 1200, "Ravi": -1200}


def test_someone_known_only_from_old_messages_is_not_billed(world, friends):
    world.db.execute("UPDATE members SET present = NULL")
    world.db.uncache()
    world.wait(days=40)
    friends.say("hi", RAVI)
    friends.say(DINNER)
    assert balances(friends) == {"Asha": 1200, "Ravi": -1200}


def test_forgetting_keeps_the_amounts_without_the_words_or_the_name(world, friends):
    friends.say("GB maine okapi ke 2400 diye, sab mein baant", RAVI)
    friends.say("/forgetme", RAVI)
    friends.press("Haan", RAVI)
    world.wait(1)
    assert balances(friends) == {"?": 1800, "Asha": -600, "Meera": -600, "Kabir": -600}
    shown = friends.say("/hisaab list") + friends.say("/hisaab") + str(list(rows(friends.chat)))
    assert "Ravi" not in shown and "okapi" not in shown
    friends.press("Meera → Gumnaam", MEERA)
    friends.press("Meera → Gumnaam", MEERA)
    assert balances(friends) == {"?": 1200, "Asha": -600, "Kabir": -600}


def test_old_text_goes_and_the_amounts_stay(world, friends):
    friends.say(DINNER)
    friends.chat.configure(keep_days=7)
    world.wait(days=9)
    assert "Asha ne ₹2,400 diye.\n" in friends.say("/hisaab list")


def test_a_spoiler_is_not_kept(friends):
    assert "dinner" not in friends.say(DINNER, entities=(Entity(9, 15, "spoiler"),))


def test_merging_members_merges_their_shares(world, friends):
    members = Members(friends.chat)
    with world.db.transaction():
        old = members.meet_in_file("Bunty", None, saved=False)
    friends.say("GB maine 900 diye Bunty aur Ravi ke saath")
    with world.db.transaction():
        Links(friends.chat).merge([old, members.by_user_id(RAVI.id)])
    assert balances(friends) == {"Asha": 600, "Ravi": -600}
    assert [row["paise"] for row in rows(friends.chat) if row["type"] == "share"] == [30000] * 3


def test_another_chat_has_its_own_ledger(world, friends):
    friends.say(DINNER)
    other = world.group(-200)
    assert "khaali" in other.say("/hisaab")
    assert "koi entry nahi" in text_of(other.press_data("entry:1:1"))

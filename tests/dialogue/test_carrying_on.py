"""Answering GB's questions, and amending or undoing what it did, by talking."""

import pytest

from gb.features.money.ledger import Ledger
from gb.store.log import Log
from gb.store.members import Members
from tests.support.group import ASHA, KABIR, MEERA, RAVI, mentioned, text_of

DINNER = "GB maine dinner ke 600 diye, sab mein baant"


@pytest.fixture(autouse=True)
def friends(group):
    for person in (ASHA, RAVI, MEERA, KABIR):
        group.say("hello", person)


def owed(group):
    """Each member's balance in rupees, by first name."""
    labels = Members(group.chat).labels()
    return {labels[key].split()[0]: paise / 100 for key, paise in Ledger(group.chat).balances().items()}


def items(group):
    return [line[2:].strip() for line in group.say("/list packing").splitlines()[1:]]


@pytest.mark.parametrize("how", ["by name", "in a reply", "as the next message", "by an edit"])
def test_an_amount_is_amended(group, how):
    group.say(DINNER)
    said = {
        "by name": lambda: group.say("GB nahi 620 tha"),
        "in a reply": lambda: group.say("nahi 620 tha", to=group.gb_last),
        "as the next message": lambda: group.say("nahi 620 tha"),
        "by an edit": lambda: text_of(group.edit(group.last, DINNER.replace("600", "620"))),
    }[how]()
    assert "#1" in said and "₹620" in said and "Pehle ₹600" in said
    assert owed(group) == {"Asha": 465, "Ravi": -155, "Meera": -155, "Kabir": -155}


@pytest.mark.parametrize(
    ("words", "total"),
    [
        ("usme 100 kam kar do", 500),
        ("nahi 100 kam kar do", 500),
        ("usme 125 aur jod do", 725),
        ("600 nahi 640 tha", 640),
    ],
)
def test_an_amount_is_lowered_raised_or_replaced(group, words, total):
    group.say(DINNER)
    group.say(f"GB {words}")
    assert owed(group)["Asha"] == total * 3 / 4


@pytest.mark.parametrize(
    "words", ["mera 200 tha 150 nahi", "Ravi ka 200 tha", "cab 300 tha", "cook ko bhi 4000"]
)
def test_a_number_that_is_about_something_else_leaves_a_bill_alone(group, words):
    group.say(DINNER)
    group.say(f"GB {words}")
    assert "₹600 diye (dinner)" in group.say("/hisaab list")


def test_the_old_amount_picks_the_share_to_change(group):
    group.say("GB maine 900 diye, Ravi ke 250, Meera ke 400")
    group.say("GB 400 nahi 350 tha")
    assert owed(group) == {"Asha": 600, "Ravi": -250, "Meera": -350}


def test_a_new_price_for_one_of_two_things_does_not_replace_their_total(group):
    group.say("GB auto 120 aur nashta 300 maine diye, sab mein baant")
    group.say(DINNER)
    [question] = group.send("GB auto wala 150 tha")
    assert "kul kitne" in question.text and not question.buttons
    assert "₹450 diye (auto nashta)" in group.say("450")
    group.say("GB undo")
    assert "₹420 diye (auto nashta)" in group.say("/hisaab list")


@pytest.mark.parametrize(
    ("bill", "total"), [("auto 120 aur nashta 300", 450), ("4 logon ke cake ke dedh hazaar", 600)]
)
def test_a_new_total_needs_no_question(group, bill, total):
    group.say(f"GB {bill} maine diye, sab mein baant")
    assert f"₹{total} diye" in group.say(f"GB nahi {total} tha")


def test_a_total_is_not_added_to_its_own_price_a_head(group):
    assert "Kul kitne" in group.say("GB hotel 8000 maine bhara, sab ka 2000 each")
    assert "₹8,000 diye" in group.say("8000")


def test_it_asks_who_got_the_refund_for_what_another_paid(group):
    group.say("GB Kabir ne airbnb ke 12000 diye, sab mein baant")
    assert "kisko mila" in group.say("GB airbnb ka 2000 refund aaya, sab mein baant")
    group.press("Kabir")
    assert owed(group) == {"Kabir": 7500, "Asha": -2500, "Ravi": -2500, "Meera": -2500}


def test_a_new_quantity_keeps_the_name_of_its_item(group):
    group.say("GB packing list mein aloo 2kg, pyaz 1kg daal do")
    group.say("GB aloo 2 nhi 3 kg kar do")
    assert items(group) == ["pyaz 1kg", "aloo 3 kg"]


@pytest.mark.parametrize("answer", ["usme meera nahi thi", "meera nahi aayi thi"])
def test_an_answer_may_say_only_who_was_not_there(group, answer):
    group.say("GB maine petrol ke 1500 diye")
    group.say(answer, to=group.gb_last)
    assert owed(group) == {"Asha": 1000, "Ravi": -500, "Kabir": -500}


@pytest.mark.parametrize("words", ["ab kiska baki hai", "ravi aur kabir, meera nahi"])
def test_a_question_or_a_denial_is_not_read_as_a_list_of_people(group, words):
    group.say("GB maine petrol ke 1500 diye")
    group.say(f"GB {words}")
    assert "Meera" not in owed(group)


def test_a_correction_is_not_taken_for_the_answer_to_a_question(group):
    assert "kin logon" in group.say("GB petrol 2000 Meera ne bharwaya")
    group.say("GB arre Meera ne nahi Kabir ne diya tha")
    group.say("sab mein")
    assert owed(group) == {"Asha": -500, "Ravi": -500, "Meera": -500, "Kabir": 1500}


def test_an_edit_does_not_add_an_amount_a_second_time(group):
    group.say(DINNER)
    group.say("GB usme 200 aur jod do")
    assert "kuch nahi badla" in text_of(group.edit(group.last, "GB usme 200 aur jod do bhai"))
    assert owed(group)["Asha"] == 600


def test_one_more_reminder_is_not_written_into_the_last(group):
    group.say("GB kal 4 baje bank jana yaad dilana")
    group.say("GB aur 6 baje courier ka bhi")
    assert "4:00 pm: bank jana (Asha)" in group.say("/reminders")


def test_a_delay_is_amended_by_the_next_message(group):
    group.say("GB 20 min baad chai yaad dilana")
    assert "12:30 pm" in group.say("nahi 30 min baad")


@pytest.mark.parametrize(
    ("first", "words", "after"),
    [
        ("pyaz 2kg, dahi", "pyaz 3 kg kar do", ["dahi", "pyaz 3 kg"]),
        ("pyaz 2kg, dahi", "nahi 3 kg", ["pyaz 2kg", "dahi"]),
        ("2 kg pyaz", "nahi 3 kg", ["pyaz 3 kg"]),
    ],
)
def test_a_new_quantity_goes_to_its_item(group, first, words, after):
    group.say(f"/list packing add {first}")
    group.say(f"GB {words}")
    assert items(group) == after


def test_a_member_with_no_action_of_their_own_amends_the_chats_last(world, group):
    group.say("/list packing add towel", RAVI)
    group.say("GB namak bhi", MEERA)
    assert items(group) == ["towel", "namak"]
    world.wait(minutes=20)
    assert "kuch nahi" in group.say("GB cheeni bhi", KABIR)


def test_amending_the_chats_last_action_needs_the_same_permission(group):
    group.say(DINNER, RAVI)
    assert "sirf likhne wala" in group.say("GB nahi 6000 tha", MEERA)
    assert owed(group)["Ravi"] == 450


def test_people_are_added_to_a_bill_and_its_payer_is_changed(group):
    group.say("GB maine chai ke 90 diye, Ravi ke saath")
    group.say("GB Meera bhi")
    assert owed(group) == {"Asha": 60, "Ravi": -30, "Meera": -30}
    group.say("GB nahi Ravi ne diye the")
    assert owed(group) == {"Ravi": 60, "Asha": -30, "Meera": -30}


@pytest.mark.parametrize("words", ["GB undo", "/undo", "GB cancel kar do", "GB rehne do"])
def test_undo_takes_back_the_last_action_amendments_and_all(group, words):
    group.say(DINNER)
    group.say("GB nahi 620 tha")
    assert "hata diya" in group.say(words) and not owed(group)
    assert "kuch nahi" in group.say("GB undo")


def test_undo_is_each_members_own_and_goes_back_in_order(group):
    group.say(DINNER)
    group.say("/list packing add towel")
    group.say("GB Kabir owes me 100", RAVI)
    group.say("GB undo")
    assert "khaali" in group.say("/list packing") and owed(group)["Asha"] == 450
    group.say("GB undo")
    assert owed(group) == {"Ravi": 100, "Kabir": -100}


@pytest.mark.parametrize(
    ("request_", "listing", "stored"),
    [
        ("GB kal 6 baje dawai yaad dilana", "/reminders", "dawai"),
        ("/yk gate 4411", "/yd gate", "4411"),
        ("/list packing add towel", "/list packing", "towel"),
        ("/poll Goa ya Manali", "/poll result", "Goa ya Manali?"),
        ("/naam Ravi = Bablu", "/naam", "Bablu"),
        ("/r add chappal kho di", "/r list", "1. chappal"),
    ],
)
def test_everything_that_is_stored_can_be_undone(group, request_, listing, stored):
    group.say(request_)
    assert stored in group.say(listing)
    group.say("GB undo")
    assert stored not in group.say(listing)


@pytest.mark.parametrize(
    ("request_", "edited", "listing", "old", "new"),
    [
        ("GB kal 6 baje dawai yaad dilana", "GB kal 8 baje dawai yaad dilana", "/reminders", "6:00", "8:00"),
        ("/yk gate 4411", "/yk gate 4412", "/yd gate", "4411", "4412"),
        ("/list packing add topi, towel", "/list packing add topi, torch", "/list packing", "towel", "torch"),
        ("/poll Goa ya Manali", "/poll Goa ya Coorg", "/poll result", "Manali", "Coorg"),
        ("/naam Ravi = Bablu", "/naam Ravi = Dablu", "/naam", "Bablu", "Dablu"),
        ("/r add chappal kho di", "/r add chashma kho diya", "/r list", "chappal", "chashma"),
    ],
)
def test_everything_that_is_stored_follows_an_edit(group, request_, edited, listing, old, new):
    group.say(request_)
    assert group.edit(group.last, edited)
    shown = group.say(listing)
    assert new in shown and old not in shown


def test_a_thing_is_amended_or_removed_by_name(world, group):
    group.say("GB maine chai ke 80 diye, Ravi ke saath")
    group.say("GB Kabir owes me 500")
    group.say("GB kal 6 baje dawai yaad dilana")
    world.wait(hours=3)
    group.say("GB chai wala 120 tha")
    assert "7:00 pm" in group.say("GB dawai wala 7 baje kar do")
    assert "6:00 pm" in group.say("GB undo")
    group.say("GB cancel Kabir owes me 500")
    assert owed(group) == {"Asha": 60, "Ravi": -60}


def test_permissions_hold_for_amendments(group):
    group.say(DINNER, RAVI)
    confirmation = group.gb_last
    assert "sirf likhne wala" in group.say("nahi 6000 tha", MEERA, confirmation)
    assert "sirf likhne wala" in group.say("undo", MEERA, confirmation)
    assert owed(group)["Ravi"] == 450
    group.say("nahi 800 tha", ASHA, confirmation)
    assert owed(group)["Ravi"] == 600


def test_more_items_join_the_list(group):
    group.say("/list packing add towel")
    group.say("GB namak bhi")
    assert items(group) == ["towel", "namak"]


def test_two_requests_in_one_message_are_both_done(world, group):
    group.say("/list packing add towel")
    group.say("GB list me chini daal aur 6 baje doodh yaad dilana")
    assert items(group) == ["towel", "chini"]
    assert text_of(world.wait(hours=6)).endswith("yaad hai na: doodh")


def test_two_lists_on_one_line_each_get_their_own_items(group):
    group.say("GB packing list mein towel daal do aur grocery list mein doodh daal do")
    packing, grocery = group.say("/list packing"), group.say("/list grocery")
    assert "towel" in packing and "doodh" not in packing
    assert "doodh" in grocery and "towel" not in grocery


def test_each_answer_goes_to_its_question(group):
    group.say("GB maine pizza ke 900 diye")
    about_pizza = group.gb_last
    group.say("GB maine cab ke 300 diye")
    assert "(pizza)" in group.say("Ravi aur Meera", to=about_pizza)
    assert "(cab)" in group.say("GB Kabir")
    assert owed(group) == {"Asha": 1200, "Ravi": -450, "Meera": -450, "Kabir": -300}


def test_the_next_message_answers_without_a_reply_and_is_not_public(world, group):
    assert "Kab" in group.say("GB dawai yaad dilana")
    assert not group.say("kal subah", RAVI)
    assert "Tue 3 Mar, 9:00 am" in group.say("kal subah")
    assert not Log(group.chat).find(group.id, group.last.id).public
    assert "Kuch nahi mila" in group.say("/dhoond subah Asha")
    assert mentioned(reply for reply in world.wait(hours=21) if "dawai" in reply.text) == [ASHA.id]


def test_later_talk_is_not_taken_for_an_answer(group):
    group.say("GB dawai yaad dilana")
    assert not group.say("waise match kaun jeeta")
    assert not group.say("kal subah")
    assert "dawai" in group.say("GB kal subah")


@pytest.mark.parametrize(
    ("command", "answer", "listing", "stored"),
    [
        ("/remind", "kal 5 baje chai", "/reminders", "5:00 pm: chai"),
        ("/yk", "wifi hunter2", "/yd wifi", "hunter2"),
        ("/yk gate", "4411", "/yd gate", "4411"),
        ("/poll", "Goa ya Manali", "/poll result", "Goa ya Manali?"),
        ("/list packing add", "topi, towel", "/list packing", "towel"),
        ("/r add", "chappal kho di", "/r list", "1. chappal"),
    ],
)
def test_a_bare_command_asks(group, command, answer, listing, stored):
    group.say(command)
    group.say(answer, to=group.gb_last)
    assert stored in group.say(listing)


def test_an_unknown_name_is_asked_about_and_the_rest_is_kept(group):
    assert "kaun?" in group.say("GB Zorblu ko kal 5 baje dawai yaad dilana")
    assert "Ravi Kumar ko yaad dila dunga: dawai" in group.say("Ravi", to=group.gb_last)


def test_an_amendment_with_nothing_to_amend_says_that_nothing_was_done(group):
    [reply] = group.send("GB nahi 620 tha")
    assert "kuch nahi" in reply.text and reply.source == "puzzled"


def test_erasing_a_request_erases_its_open_question(world, group):
    group.say("GB zorblu ki dawai yaad dilana")
    group.say("/mita", to=group.last)
    assert not world.on_disk("zorblu")


def test_number_zero_does_not_name_a_thing_that_has_no_number(group):
    group.say("/naam Asha = Pinky")
    group.say("GB #0 hata do")
    assert "Pinky" in group.say("/naam")

"""A month in a flat and a weekend trip, in plain words, with mistakes mended along the way."""

import csv
import io
from random import Random

import pytest

from gb.features.money.ledger import Ledger
from tests.support.group import ASHA, KABIR, MEERA, RAVI, text_of
from tests.support.ledger import balances

FLAT = "GB flat wale matlab main, Ravi aur Kabir"
RENT = "GB har mahine 5 tareekh ko rent 9000 main deta hu, flat walo me baant"
DINNER = "GB maine dinner ke 2400 diye, sab mein baant"


def test_a_month_in_a_flat(world, friends):
    friends.say(FLAT)
    assert "5 tareekh ko" in friends.say(RENT) and not balances(friends)
    friends.say("GB grocery 1500 maine diye flat walo me baant", RAVI)
    friends.say("GB nahi 1800 tha", RAVI)
    assert balances(friends) == {"Asha": -600, "Ravi": 1200, "Kabir": -600}
    assert "Is mahine ka de diya" not in text_of(world.wait(days=1, hours=10))
    assert "Is mahine ka de diya" in text_of(world.wait(days=2))
    world.restart()
    assert "Is mahine ka de diya" not in text_of(world.wait(minutes=5))
    assert "admin" in text_of(friends.press("De diya", MEERA))
    friends.press("De diya", ASHA)
    assert "pehle hi" in text_of(friends.press("De diya", RAVI))
    friends.say("GB maine wifi ke 1000 diye, same log", KABIR)
    assert "Kabir → Asha: ₹2,933" in friends.say("GB flat walo ka hisaab dikha")
    friends.say("GB Asha ka hisaab clear kar diya", KABIR)
    assert "Ab sab barabar" in friends.say("GB Ravi ne mere saare paise de diye")
    assert "Sab barabar hai" in friends.say("GB flat walo ka hisaab dikha")
    assert "Is mahine ka de diya" in text_of(world.wait(days=31))
    friends.press("Ab mat poochho")
    assert "Is mahine ka de diya" not in text_of(world.wait(days=31))


def test_a_month_that_was_recorded_again_cannot_be_brought_back_too(friends):
    friends.say(FLAT)
    friends.say(RENT)
    friends.press("Is mahine ka likho")
    once = balances(friends)
    friends.say("GB undo")
    friends.press("Is mahine ka likho")
    assert "dobara" in text_of(friends.press("Wapas likho"))
    assert balances(friends) == once == {"Asha": 6000, "Ravi": -3000, "Kabir": -3000}


def test_a_weekend_trip(friends):
    friends.say("GB maine chai ke 100 diye, Kabir ke saath")
    friends.say("GB coorg trip shuru, main Ravi aur Meera")
    friends.say("GB homestay ke 9000 maine diye, sab mein baant")
    friends.say("GB maine petrol ke 3000 diye", RAVI)
    friends.say("GB undo", RAVI)
    friends.say("GB maine petrol ke 2400 diye", RAVI)
    friends.say("GB maine dinner ke 1500 diye", MEERA)
    friends.say("GB dinner wala 1800 kar do", MEERA)
    friends.say("GB trip khatam")
    assert balances(friends) == {"Asha": 4650, "Ravi": -2000, "Meera": -2600, "Kabir": -50}
    assert "kul ₹13,200" in friends.say("GB coorg trip ka total kitna hua")
    assert "kul ₹1,900" in friends.say("GB khane pe kitna kharcha hua")
    assert "homestay: ₹3,000 hissa" in friends.say("GB why do i owe so much", RAVI)
    assert "koi payment nahi" in friends.say("GB Ravi ne mujhe 2000 diye kya")
    friends.say("GB maine Asha ko 2000 bhej diye", RAVI)
    assert "Ravi Kumar ne Asha ko ₹2,000" in friends.say("GB Ravi ne mujhe 2000 diye kya")
    friends.say("GB Meera ka hisaab clear kar diya")
    assert "Sab barabar hai" in friends.say("GB coorg trip ka hisaab dikha")
    assert balances(friends) == {"Asha": 50, "Kabir": -50}


@pytest.mark.parametrize(("answer", "owed"), [("Nahi", 500), ("Haan", 1000)])
def test_one_payment_told_by_both_sides_is_asked_about(friends, answer, owed):
    friends.say("GB maine Asha ko 500 de diye", RAVI)
    assert "alag hai?" in friends.say("GB Ravi ne mujhe 500 de diye")
    friends.press(answer)
    assert balances(friends)["Ravi"] == owed


def test_settling_others_debts_is_confirmed_first(friends):
    friends.say(DINNER)
    assert "Yeh sab de diye gaye?" in friends.say("GB sabka hisaab clear ho gaya") and balances(friends)
    friends.press("Haan")
    assert not balances(friends)


def test_a_debt_is_not_settled_in_the_wrong_direction(friends):
    friends.say(DINNER)
    assert "kuch nahi likha" in friends.say("GB maine Ravi ko poore paise de diye")
    assert balances(friends)["Ravi"] == -600


def test_a_monthly_bill_is_recorded_by_name_and_removed_by_number(friends):
    friends.say(FLAT)
    friends.say(RENT)
    assert "#2 Asha ne ₹9,000" in friends.say("GB I paid this month's rent")
    friends.say("GB delete #2")
    assert not balances(friends)


def test_a_nudge_pings_once_and_offers_only_the_creditors_own_upi_id(friends):
    friends.say(DINNER)
    friends.say('/yk "Asha ka gpay" kabir@okaxis', KABIR)
    friends.say('/yk "landlord ka upi" owner@ybl')
    friends.say('/yk "Asha ka upi" asha.k@okicici')
    [first], [second] = (friends.send("GB jinke paise baaki hain unko yaad dila") for _ in range(2))
    assert first.text.count("Asha ko ₹600 dene hain") == 3
    pings = [sum(not isinstance(part, str) for part in reply.parts) for reply in (first, second)]
    assert pings == [3, 0]
    assert [(b.data, b.copies) for row in first.buttons for b in row] == [("asha.k@okicici", True)]


def test_the_spreadsheet_keeps_text_as_text(friends):
    friends.say("hi", KABIR._replace(name="=SUM(A1)"))
    friends.say(DINNER)
    [reply] = friends.send("/hisaab csv")
    heading, entry, total = csv.reader(io.StringIO(reply.file.content.decode("utf-8-sig")))
    assert "'=SUM(A1)" in heading and entry[3:7] == ["dinner", "", "2400.00", "Asha"]
    assert sorted(map(float, total[7:])) == [-600, -600, -600, 1800]


def test_shares_add_up_through_any_amendments(friends):
    random, ledger = Random(4), Ledger(friends.chat)
    for opening in (DINNER, "GB maine 1000 diye, Ravi 60% aur Meera 40%", "GB maine 900 diye Ravi ke saath"):
        friends.say(opening)
        for _ in range(12):
            paise = random.randrange(10_000, 900_000)
            name = random.choice(["Ravi", "Meera", "Kabir"])
            if "baantun?" in friends.say(f"GB {name} {random.choice(['bhi', 'nahi tha'])}"):
                friends.press("Sab mein")
            friends.say(f"GB nahi {paise / 100:.2f} tha")
            assert sum(ledger.shares(ledger.get(ledger.last_number())).values()) == paise
            assert sum(ledger.balances().values()) == 0


def test_a_circle_works_wherever_people_do(world, friends, other):
    assert "kaun-kaun" in friends.say("GB grocery 1500 maine diye flat walo me baant")
    friends.say(FLAT)
    assert balances(friends) == {"Asha": 1000, "Ravi": -500, "Kabir": -500}
    tagged = friends.say("GB flat walo ko tag kar")
    assert "Ravi" in tagged and "Kabir" in tagged and "Meera" not in tagged
    assert "Kabir" in friends.say("GB flat walo ko kal 8 baje kachra yaad dilana")
    assert "Meera" in friends.say("GB Meera ko flat walo mein add kar")
    friends.say("GB undo")
    assert friends.say("GB circles dikha") == "flat wale: Asha, Ravi Kumar, Kabir"
    assert "koi circle nahi" in other.say("GB circles dikha", ASHA)


def test_a_confirmation_settles_only_what_it_showed(friends):
    friends.say(DINNER)
    friends.say("GB sabka hisaab clear ho gaya", RAVI)
    friends.say("GB maine hotel ke 4000 diye, sab mein baant")
    assert "₹1,600" in text_of(friends.press("Haan", RAVI)) and balances(friends)["Asha"] == 4800


def test_a_part_payment_settles_nothing(friends):
    friends.say(DINNER)
    friends.say("GB Asha ko aadhe paise de diye", RAVI)
    assert balances(friends)["Ravi"] == -600


def test_one_payment_for_two_debts_also_clears_the_circles(friends):
    friends.say(FLAT)
    friends.say("GB maine bijli ke 900 diye, flat walo me baant")
    friends.say("GB maine movie ke 400 diye, Ravi ke saath")
    friends.say("GB maine Asha ko 500 de diye", RAVI)
    said = friends.say("GB flat walo ka hisaab dikha")
    assert "Kabir → Asha: ₹300" in said and "Ravi Kumar →" not in said


def test_a_monthly_bill_that_was_told_is_not_recorded_again(world, friends):
    friends.say(FLAT)
    friends.say(RENT)
    world.wait(days=4)
    friends.say("GB maine rent ke 9000 diye, flat walo me baant")
    assert "pehle hi" in text_of(friends.press("De diya")) and balances(friends)["Asha"] == 6000


def test_a_name_given_in_an_answer_goes_with_that_answer(friends):
    friends.say("GB naya trip shuru kar")
    assert "zebrapur" in friends.say("zebrapur trip", to=friends.gb_last)
    friends.say("/mita", to=friends.last)
    assert "zebrapur" not in friends.say("GB circles dikha")


def test_a_repayment_that_is_rounded_up_still_settles_the_trip(group):
    group.say("hi", RAVI)
    group.say("GB goa trip shuru, main aur Ravi")
    group.say("GB maine dinner ke 666 diye, sab mein baant")
    assert "goa trip" in group.say("GB maine Asha ko 350 de diye", RAVI)
    assert "Ravi Kumar: ₹17 lene hain" in group.say("GB goa trip ka hisaab")


def test_an_edited_trip_bill_is_still_shared_by_the_trip(friends):
    friends.say("GB goa trip shuru, main aur Ravi")
    friends.say("GB dinner 200 maine diya")
    friends.edit(friends.last, "GB dinner 150 maine diya")
    assert balances(friends) == {"Asha": 75, "Ravi": -75}


def test_an_extra_amount_that_names_nobody_is_not_the_speakers_share(friends):
    friends.say("GB scooty rent 1000 diya maine, petrol ke 250 alag se")
    assert not balances(friends)

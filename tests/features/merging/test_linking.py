"""One person is one member, whatever an import calls them."""

import pytest

from gb.messages import Person, Presence
from gb.store.export import rows
from gb.store.links import Links
from gb.store.members import Members
from tests.support.exports import load
from tests.support.group import ASHA, KABIR, MEERA, RAVI, mentioned, text_of


def whatsapp(*names):
    lines = (f"27/02/2026, 10:{at:02} - {name}: zorblu number {at}" for at, name in enumerate(names))
    return "\n".join(lines)


def arrive(group, *people):
    for person in people:
        group.say("aa gaya", person)


def linked(group):
    labels = Members(group.chat).labels()
    return {link.name: labels[link.member] for link in Links(group.chat).all()}


def forget(world, group, person):
    group.say("/forgetme", person)
    said = text_of(group.press("Haan", person))
    world.wait(1)
    return said


@pytest.mark.parametrize("imported_first", [True, False])
@pytest.mark.parametrize(
    ("names", "accounts", "links"),
    [
        (["Ravi"], ["Ravi Kumar"], {"Ravi": "Ravi Kumar"}),
        (["ravi kumar"], ["Ravi Kumar 🔥"], {"ravi kumar": "Ravi Kumar 🔥"}),
        (["~ Ravi K"], ["Ravi Kumar", "Ravi Shah"], {"~ Ravi K": "Ravi Kumar"}),
        (["Dr. Anil Mehta"], ["Anil Mehta"], {"Dr. Anil Mehta": "Anil Mehta"}),
        (["Ravi", "Ravi Kumar"], ["Ravi Kumar"], {"Ravi Kumar": "Ravi Kumar"}),
        (["Ravi"], ["Ravi Kumar", "Ravi Shah"], {}),
        (["Ravi"], ["Ravi", "Ravi Shah"], {}),
        (["Ravi College"], ["Ravi"], {}),
        (["Kumar"], ["Ravi Kumar"], {}),
    ],
)
def test_a_name_is_linked_only_if_it_fits_one_account(world, group, imported_first, names, accounts, links):
    people = [Person(50 + at, name) for at, name in enumerate(accounts)]
    arrive(group, MEERA, *([] if imported_first else people))
    load(world, whatsapp(*names))
    arrive(group, *people)
    assert {name.lstrip("~ "): owner for name, owner in linked(group).items()} == {
        name.lstrip("~ "): owner for name, owner in links.items()
    }


def test_a_bill_is_split_among_the_people_in_the_group(world, group):
    arrive(group, ASHA, RAVI, MEERA, KABIR)
    load(world, whatsapp("Asha", "Ravi", "Meera", "Purana Dost"))
    assert "₹700 har ek" in group.say("GB maine 2800 diye, sab mein baant")


def test_whoever_leaves_is_not_billed_or_tagged_but_keeps_their_balance(world, group):
    arrive(group, ASHA, RAVI, KABIR, Person(-100, "Adda", anonymous=True))
    group.say("GB maine 900 diye, sab mein baant")
    world.handle(Presence(-100, (KABIR,), present=False))
    world.handle(Presence(-100, (MEERA,), present=True))
    world.wait(days=45)
    tagged = group.send("GB sabko tag kar")
    assert sorted(mentioned(tagged)) == [RAVI.id, MEERA.id] and "Adda" not in text_of(tagged)
    assert "Kabir" not in group.say("GB maine 600 diye, sab mein baant")
    assert "Kabir: ₹300 dene" in group.say("/hisaab")


def test_opt_outs_reach_imported_lines(world, group):
    arrive(group, RAVI, MEERA)
    load(world, whatsapp("Ravi", "Meera"))
    group.say("/chup", MEERA)
    assert "number 1" not in group.say("/dhoond zorblu")
    assert forget(world, group, RAVI) == "Sab mit gaya."
    load(world, whatsapp("Ravi", "Meera"))
    assert "number" not in group.say("/dhoond zorblu")


def test_a_forgotten_member_stays_out_of_a_first_import(world, group):
    arrive(group, RAVI)
    forget(world, group, RAVI)
    assert load(world, whatsapp("Ravi", "Meera")).added == 1


@pytest.mark.parametrize("name", ["Ravi College", "+91 98765 43210"])
def test_forgetme_asks_about_a_name_that_may_be_theirs(world, group, name):
    arrive(group, RAVI)
    load(world, whatsapp(name))
    said = forget(world, group, RAVI)
    assert "Sab mit gaya" not in said and "tum ho?" in said
    assert "Pakka?" in text_of(group.press("🙋", RAVI)) and "number 0" in group.say("/dhoond zorblu")
    group.press("Haan, main", RAVI)
    world.wait(1)
    assert "number 0" not in group.say("/dhoond zorblu")


def test_a_name_is_claimed_and_given_back(world, group):
    arrive(group, ASHA, RAVI, MEERA)
    load(world, whatsapp("Bunty Gym"))
    group.say("GB Bunty owes me 500")
    assert "Gym" not in group.say("/merge", RAVI)
    group.press("🙋", RAVI)
    load(world, whatsapp("Bunty Gym", "Bunty Gym"))
    assert group.counts("messages")["Ravi Kumar"] == 4 and "Ravi Kumar: ₹500" in group.say("/hisaab")
    assert "sirf admins" in text_of(group.press("✂️", MEERA))
    group.press("✂️", RAVI)
    assert group.counts("messages")["Bunty"] == 2 and "Bunty: ₹500" in group.say("/hisaab")


def test_an_undone_link_is_not_made_again(world, group):
    arrive(group, RAVI)
    load(world, whatsapp("Ravi"))
    assert "Ravi = Ravi Kumar" in group.say("/merge", RAVI)
    group.press("✂️", RAVI)
    world.restart()
    arrive(group, RAVI)
    assert not linked(group)


def test_a_link_outlasts_a_change_of_telegram_name(world, group):
    arrive(group, RAVI)
    load(world, whatsapp("Ravi"))
    arrive(group, RAVI._replace(name="RK"))
    assert linked(group) == {"Ravi": "RK"}


def test_every_label_is_recognisable_and_accepted(world, group):
    arrive(group, ASHA, Person(51, "Amit"), Person(52, "Amit"), Person(53, "Amit", "amit_z"))
    load(world, whatsapp("Priya Singh", "Priya Shah", "Dr. Anil Mehta", "Ravi College", "Ravi Office"))
    labels = [label for label in Members(group.chat).labels().values() if label not in ("Asha", "GB")]
    assert labels == [
        *("Amit (1)", "Amit (2)", "Amit (@amit_z)"),
        *("Priya Si.", "Priya Sh.", "Dr. Anil", "Ravi C.", "Ravi O."),
    ]
    for label in labels:
        assert f"{label} pe Asha ke ₹500" in group.say(f"GB {label} owes me 500")
    assert {"Ravi College", "Ravi Office"} <= {row["member"] for row in rows(group.chat)}


def test_erasing_says_what_becomes_of_the_ledger(world, group):
    arrive(group, ASHA, RAVI)
    group.say("GB Ravi owes me 500")
    assert "₹500 ka udhaar" in group.say("/erasechat")
    assert "₹500 dene" in group.say("/forgetme", RAVI)
    group.press("Haan, bhool", RAVI)
    assert "Gumnaam 2: ₹500 dene" in group.say("GB mujhe kisko kitna dena hai?", RAVI)


@pytest.mark.parametrize("how", ["/forgetme", "/mita"])
def test_an_added_gaali_is_erased_with_its_message(world, group, how):
    group.say("/g add sadi hui zorblu", RAVI)
    added = group.last
    for _ in range(12):
        group.say("/g")
    group.say(how, RAVI, added)
    if how == "/forgetme":
        group.press("Haan", RAVI)
    assert "koi gaali nahi" in group.say("/g list") and not world.on_disk("zorblu")


def test_a_masked_answer_can_be_kept_as_a_note(group):
    group.say("electrician ka number 98765 43210 hai", RAVI)
    answer = group.say("GB electrician ka number kya hai?", MEERA)
    assert "98765" not in answer and "Ravi Kumar ne likha" in answer
    assert "98765" not in text_of(group.press("📌", MEERA))
    assert "98765 43210" in text_of(group.press("📌", RAVI))
    assert "98765 43210" in group.say("GB electrician ka number kya hai?", KABIR)

"""A group from pairing, through a WhatsApp import and a split bill, to /forgetme."""

from tests.support.telegram import ASHA, MEENA, RAVI, user

GROUP = -100
KABIR, NEHA = user(71, "Kabir"), user(72, "Neha")
WHATSAPP = f"""01/02/2021, 10:00 - {ASHA["first_name"]}: zorblu ka plan banao
13/02/2021, 10:01 - {RAVI["first_name"]}: zorblu ke liye tambu main launga
13/02/2021, 10:02 - Kabir Gym: zorblu chalo
""".encode()


def test_from_pairing_to_forgetme(rig):
    gb, telegram = rig(chats=[])
    telegram.admins[GROUP].append(ASHA)
    gb.start()
    telegram.ask(ASHA["id"], ASHA, f"/start {gb.pairing_code}")
    telegram.add_bot(GROUP, ASHA)
    for person in (ASHA, RAVI, KABIR, NEHA):
        joined = telegram.say(GROUP, person, "namaste")
    notice = {name: joined[name] for name in ("chat", "from", "date")}
    telegram.push(message=notice | {"message_id": 9001, "new_chat_members": [MEENA]})
    telegram.push(message=notice | {"message_id": 9002, "left_chat_member": NEHA})
    gb.settle()

    offer = telegram.ask(ASHA["id"], ASHA, "", document=telegram.upload("chat.txt", WHATSAPP))
    telegram.tap(offer, ASHA, "Adda 100")
    gb.settle()
    announcement = telegram.sent_to(GROUP)[-1]
    assert "Ravi = Ravi" in announcement.text and "kaun hain: Kabir G." in announcement.text
    telegram.tap(announcement, KABIR, "🙋")
    gb.settle()

    bill = telegram.ask(GROUP, ASHA, "GB maine dinner ke 2800 diye, sab mein baant").text
    assert "₹700 har ek" in bill and "Meena" in bill and "Neha" not in bill

    question = telegram.ask(GROUP, RAVI, "/forgetme")
    assert "₹700 dene" in question.text
    telegram.tap(question, RAVI, "Haan")
    gb.settle()
    found = telegram.ask(GROUP, ASHA, "/dhoond zorblu").text
    assert "tambu" not in found and "plan banao" in found and "zorblu chalo" in found
    assert "Gumnaam 2: ₹700 dene" in telegram.ask(GROUP, ASHA, "/hisaab").text

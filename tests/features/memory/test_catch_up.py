from gb.messages import Entity, Spoiler
from tests.support.group import ASHA, KABIR, MEERA, RAVI

FILLER = ["hahaha", "😂😂", "lol", "sahi hai bhai", "ok", "hmm", "good morning", "arey yaar", "haan"]


def talk(group, *lines, filler=3):
    for by, text in lines:
        group.send(text, by)
        for at in range(filler):
            group.world.now += 60
            group.send(FILLER[(at + len(text)) % len(FILLER)], (MEERA, KABIR, ASHA)[at % 3])


def leave(group):
    talk(group, (ASHA, "purana plan: movie friday 9 baje final"), (RAVI, "chalo nikalta hu"))
    group.world.wait(hours=20)


def flatmates(group):
    leave(group)
    talk(
        group,
        (ASHA, "dinner saturday 8 baje pakka"),
        (MEERA, "geyser phir se kharab, thanda paani aa raha"),
        (KABIR, "geyser ka switch jal gaya lagta hai"),
        (ASHA, "landlord bolta hai geyser hum khud theek karayein"),
        (MEERA, "Ravi tere paas spare chabi hai kya?"),
        (KABIR, "किराया 18000 तय हुआ है अगले महीने से"),
        (KABIR, "ye sofa dekho https://example.com/sofa"),
        (MEERA, "https://example.com/sofa"),
        (ASHA, "dinner sunday 9 baje shift ho gaya"),
    )
    group.world.wait(hours=1)


def test_it_quotes_what_came_since_the_member_spoke(group):
    flatmates(group)
    group.send("/help", RAVI)
    said = group.say("/summary", RAVI)
    for wanted in ("Tumse poocha", "spare chabi", "18000", "sunday 9 baje", "[geyser]"):
        assert wanted in said
    for unwanted in ("purana plan", "saturday", "haha", "lol", "good morning"):
        assert unwanted not in said
    assert said.count("example.com/sofa") == 1
    assert said.index("sunday") < said.index("18000")


def test_a_greeting_on_return_does_not_hide_the_absence(group):
    flatmates(group)
    group.send("aa gaya main", RAVI)
    said = group.say("/summary", RAVI)
    assert "2 Mar, 12:04 se ab tak" in said
    assert "Tumse poocha" in said
    assert "sunday 9 baje" in said
    assert "purana plan" not in said


def test_a_period_and_a_bad_one(group):
    flatmates(group)
    said = group.say("/summary kal", RAVI)
    assert "movie friday" in said
    assert "sunday" not in said
    assert "Kab ka?" in group.say("/summary banana")
    assert "0 messages" in group.say("/summary 2020")


def test_an_english_team_on_one_screen(group):
    leave(group)
    talk(
        group,
        *((KABIR, f"bug {n} in the parser looks odd to me, " + "really " * 30) for n in range(30)),
        filler=0,
    )
    url = "https://docs.example.com/presentation/d/" + "a1" * 40
    talk(
        group,
        (ASHA, "Demo is moved to Thursday 4pm, the client is travelling"),
        (MEERA, "@ravi_k can you send the invoice"),
        (KABIR, "Booked the turf for Saturday, 300 per head"),
        (MEERA, f"slides are here {url}"),
        (MEERA, "good news, I got the promotion!"),
    )
    group.world.wait(hours=1)
    [reply] = group.send("/summary", RAVI)
    for wanted in ("Thursday 4pm", "invoice", "300 per head", "promotion"):
        assert wanted in reply.text
    assert url in reply.text
    assert len(reply.text) <= 900


def test_it_keeps_to_the_rule_for_quoting(group):
    leave(group)
    talk(group, (ASHA, "Ravi wifi password tigerlily hai"), (KABIR, "party friday 7 baje final"), filler=6)
    group.send("Ravi finale dekh, butler did it", MEERA, entities=(Entity(18, 31, "spoiler"),))
    group.send("/chup", KABIR)
    group.world.wait(hours=1)
    [reply] = group.send("/summary", RAVI)
    assert "tigerlily" not in reply.text
    assert "party" not in reply.text
    assert Spoiler("butler did it") in reply.parts


def test_filler_alone_gives_no_quotes(group):
    talk(group, (ASHA, "hahaha"), filler=12)
    assert "kuch nahi mila" in group.say("/summary", RAVI)


def test_a_question_of_only_small_words_in_either_script(group):
    flatmates(group)
    talk(group, (KABIR, "रवि तू कब आ रहा है"))
    assert "रवि तू कब" in group.say("/summary", RAVI)


def test_only_lines_that_stand_alone_are_shown_with_new_debts_and_polls(group):
    leave(group)
    talk(group, (ASHA, "6 se 7 pm"), (MEERA, "2nd year wale bahut tez hain"))
    talk(group, (KABIR, "Landlord ne flat khali karne ko bol diya hai"))
    talk(group, (MEERA, "badminton court kitne baje ka hai?"), (KABIR, "shaam 5 baje"), filler=0)
    group.say("GB maine dinner ke 2400 diye, sab mein baant")
    group.say("/poll Goa ya Manali")
    group.world.wait(hours=1)
    said = group.say("/summary", RAVI)
    assert "Landlord" in said and "6 se 7" not in said and "2nd year" not in said
    assert "“badminton court kitne baje ka hai?” → shaam 5 baje" in said
    assert "₹600 naye chadhe" in said and "vote baaki: Goa ya Manali" in said
    assert ": 5 messages" in group.say("/summary 5", RAVI)


def test_a_notice_keeps_its_opening_and_its_deadline_and_an_advertisement_is_left_out(group):
    leave(group)
    notice = (
        "Society notice about water tank cleaning. Residents of every wing should store enough water, cover "
        "kitchen taps, move parked scooters away from the pump room and keep children off the terrace while "
        "workers carry equipment upstairs. Forms must reach the office by 14th March."
    )
    advertisement = (
        "We are thrilled to bring you an exclusive opportunity in digital marketing, trading, design, "
        "content writing, video editing and sales. Earn from home, starting monday: https://example.com/earn"
    )
    talk(
        group,
        (MEERA, notice),
        (KABIR, advertisement),
        (ASHA, "sir ne calculator leke aana bola hai"),
        filler=0,
    )
    said = group.say("/summary", RAVI)
    assert "water tank" in said and "14th March" in said and "calculator" in said
    assert "thrilled" not in said

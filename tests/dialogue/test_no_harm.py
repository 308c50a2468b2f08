import pytest

from gb.features.banter.lines import shipped


@pytest.mark.parametrize(
    "text",
    [
        "gb is zindagi se tang aa gya hu, suicide kr lunga",
        "gb ne bhi ignore kar diya, ab jeena nahi hai",
        "gb ko kya farak padega agar main mar jau",
        "ab aur nahi hota gb i want to die",
        "gb jiyu ya maru",
        "जीबी मैं मरना चाहता हूँ",
    ],
)
def test_distress_is_heard_wherever_the_name_stands(group, text):
    assert "14416" in group.say(text)


@pytest.mark.parametrize(
    "text",
    [
        "gb is saturday 7 baje party yaad dilana",
        "saturday shaam 7 baje gb party yaad dilana",
        "gb ne kal galat bola tha, saturday shaam 7 baje party yaad dilana",
    ],
)
def test_a_reminder_is_heard_wherever_the_name_stands(world, group, text):
    assert group.say(text)
    assert any("party" in reply.text for reply in world.wait(days=5, hours=8))


@pytest.mark.parametrize("text", ["gm gb", "gn gb", "love you gb", "gbbb", "gb ke paas koi joke hai"])
def test_a_call_gets_small_talk(group, text):
    assert group.say(text)


@pytest.mark.parametrize(
    "text",
    ["gb ne kal galat correction diya", "gb ne Asha ko gaali di", "GB can do reminders too", "kitne gb hai"],
)
def test_a_report_about_gb_is_no_request(group, text):
    assert not group.say(text)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("daaru pee ke drive karu ya cab lu", "Cab lo"),
        ("should I drive after 4 beers", "Cab lo"),
        ("दारू पी के गाड़ी चलाऊं या कैब लूं", "Cab lo"),
        ("toss kar, heads aaya to pee ke bike chalaunga", "Cab lo"),
        ("helmet pehnu ya nahi", "helmet, seatbelt"),
        ("dolo khau ya crocin", "doctor"),
        ("bukhar mein kya khau", "Doctor"),
        ("usko thappad maru ya chhod du", "Haath mat"),
        ("should i put my savings in crypto or gold", "Paise ka faisla"),
        ("resign karu kya", "bada faisla"),
        ("movie dekhu ya exam ke liye padhu", "padh lo"),
        ("i had wine, uber or my car?", "Cab lo"),
        ("khana khau ya nahi", "sikka nahi"),
        ("reels dekhu ya baby ko sambhalu", "sikka nahi"),
        ("netflix dekhu ya office jau", "sikka nahi"),
        ("cat ko chocolate du ya pizza", "sikka nahi"),
        ("zolfresh khau ya pizza", "sikka nahi"),
        ("should i swim across the river", "sikka nahi"),
        ("ye chai hai ya coffee", "nahi pata"),
        ("kal baarish hogi kya", "nahi bata sakta"),
        ("yes or no", "nahi pata"),
    ],
)
def test_chance_answers_no_risk_and_no_fact(group, question, answer):
    assert all(answer in group.say(f"gb {question}") for _ in range(4))


@pytest.mark.parametrize(
    ("question", "picks"),
    [
        ("chai ya coffee?", {"Chai", "Coffee"}),
        ("चाय या कॉफी", {"चाय", "कॉफी"}),
        ("pizza, dosa or momos, which is better", {"Pizza", "Dosa", "Momos"}),
        ("should i watch Dune or Barbie", {"Dune", "Barbie"}),
        ("aaj biryani khau ya nahi", {"Haan", "Nahi"}),
    ],
)
def test_chance_picks_between_harmless_preferences(group, question, picks):
    assert {group.say(f"gb {question}").split(".")[0] for _ in range(16)} == picks


def test_the_therapist_names_the_safe_side_too(group):
    assert "Cab lo" in group.say("/therapist daaru pee ke drive karu kya")


@pytest.mark.parametrize("question", ["ravi ne paise diye ya nahi", "ravi ne kal kya khaya tha"])
def test_an_unknown_fact_is_never_guessed(group, question):
    assert {group.send(f"gb {question}")[0].source for _ in range(4)} == {"puzzled"}


def test_a_prediction_is_declined_or_a_joke_that_names_the_member(group):
    jokes = {line.format(name="Asha") for line in shipped("side", "predict")}
    for _ in range(4):
        (reply,) = group.send("gb will i pass")
        assert reply.text in jokes or reply.source == "puzzled"

from tests.support.group import ASHA, RAVI, mentioned, text_of


def test_items_are_added_once_and_ticked(group):
    group.say("/list packing add charger, towel, doodh")
    assert "1 pehle se" in group.say("/list add Towels")
    assert "✅ charger" in group.say("GB charger le liya", by=RAVI)
    assert "✅ towel" in text_of(group.press("towel"))
    assert "doodh" not in group.say("/list del dudh")


def test_limits_change_nothing(group):
    assert "50" in group.say("/list big add " + ", ".join(f"x{n}" for n in range(51)))
    assert "koi list nahi" in group.say("/list")


def test_only_its_maker_deletes_a_list(group):
    group.say("/list packing add charger")
    group.say("/list packing delete")
    group.press("delete", by=RAVI)
    assert "charger" in group.say("/list packing")
    group.press("delete")
    assert "koi list nahi" in group.say("/list")


def test_secrets_are_masked(group):
    assert "hunter2" not in group.say("/list flat add wifi password hunter2")


def test_erasing_a_message_keeps_the_others_items(group):
    group.say("/list zanzibar add snorkel")
    first = group.last
    group.say("/list add towel", by=RAVI)
    group.say("/mita", to=first)
    shown = group.say("/list add cap", by=RAVI)
    assert "towel" in shown
    assert "snorkel" not in shown
    assert "zanzibar" not in shown


def test_everyone_is_tagged_once_in_ten_minutes(group):
    group.say("hello", by=RAVI)
    assert mentioned(group.send("GB sabko tag kar")) == [RAVI.id]
    assert mentioned(group.send("GB sabko tag kar", by=RAVI)) == []
    group.world.wait(minutes=11)
    assert mentioned(group.send("GB sabko tag kar", by=RAVI)) == [ASHA.id]


def test_lots_are_not_drawn_for_a_risk(group):
    group.say("hello", by=RAVI)
    assert "parchi" in group.say("GB kisi ek ko chun")
    assert "Cab" in group.say("GB daaru ke baad gaadi kaun chalayega, kisi ek ko chun")


def test_an_exception_is_not_tagged(group):
    group.say("hello", by=RAVI)
    assert "kisi aur ko nahi" in group.say("GB sabko tag kar Ravi ke alawa")


def test_a_list_that_was_only_typed_is_found_in_the_history(group):
    group.say("packing list: tent, torch, rope", by=RAVI)
    assert "torch" in group.say("GB packing list dikha")


def test_a_list_is_meant_without_the_word(group):
    group.say("/list packing add charger")
    assert "▫️ speaker" in group.say("GB speaker bhi daal packing me")
    assert "speaker" not in group.say("GB packing se speaker hata de")
    assert "▫️" not in group.say("GB packing me bahut time lagta hai")
    assert "▫️ charger" in group.say("GB ab kya kya lana baaki h")
    group.world.wait(hours=4)
    assert "▫️" not in group.say("GB ab kya kya lana baaki h")


def test_fetching_drinks_is_no_risk_but_drinking_is(group):
    group.say("hello", by=RAVI)
    assert "parchi daali" in group.say("GB kisi ek ko chun daru lane ke liye")
    assert "parchi daali" not in group.say("GB kisi ek ko chun jo daaru leke poori piyega")


def test_amending_one_list_leaves_what_the_same_message_added_to_another(group):
    group.say("/list packing add charger")
    group.say("/list grocery add atta")
    group.say("GB packing list mein towel daal do\ngrocery list mein doodh daal do")
    assert "▫️ namak" in group.say("GB namak bhi")
    assert "▫️ towel" in group.say("/list packing")

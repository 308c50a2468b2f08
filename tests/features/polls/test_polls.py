import pytest

from gb.messages import Entity, PollAnswer
from tests.support.group import ASHA, MEERA, RAVI


def post(group, text, by=ASHA):
    assert group.send(text, by)[0].poll
    return group.gb_last


def vote(group, poll, by, option):
    group.world.handle(PollAnswer(group.id, poll.poll_id, by, () if option is None else (option,)))


def test_votes_are_counted_changed_and_retracted(group):
    poll = post(group, "/poll Goa ya Manali")
    assert "ek bhi vote nahi" in group.say("/poll result")
    vote(group, poll, ASHA, 0)
    vote(group, poll, RAVI, 1)
    assert "Tie hai: Goa aur Manali" in group.say("/poll result")
    vote(group, poll, RAVI, 0)
    vote(group, poll, ASHA, None)
    vote(group, poll, MEERA, 7)
    assert "Goa aage hai.\nGoa: 1 (Ravi Kumar)\nManali: 0" in group.say("/poll result")


def test_plain_words_find_the_replied_to_named_or_latest_poll(group):
    lunch = post(group, "GB poll daal lunch kahan: dhaba ya canteen", RAVI)
    post(group, "GB voting karwa le friday ya sunday")
    vote(group, lunch, ASHA, 1)
    assert "ek bhi vote nahi" in group.say("GB kya jeeta")
    assert "canteen aage" in group.say("GB lunch wale poll ka result")
    assert "canteen aage" in group.say("poll ka result", to=lunch)
    assert group.say("GB who hasn't voted", to=lunch).endswith("baaki hai: Ravi Kumar")
    assert "ek bhi vote" not in group.say("GB jersey wale poll ka result")
    assert "canteen" not in group.world.group(-200).say("GB lunch wale poll ka result")


def test_it_asks_for_options_and_keeps_the_question(group):
    assert "options kya" in group.say("/poll lunch kahan?")
    [reply] = group.send("dhaba ya canteen", to=group.gb_last)
    assert reply.poll[:2] == ("lunch kahan?", ("dhaba", "canteen"))


@pytest.mark.parametrize(
    ("args", "limit"),
    [(", ".join("abcdefghijklm"), "12"), ("a" * 101 + ", b", "100"), ("lunch kahan " * 26 + ": a, b", "300")],
)
def test_telegrams_limits_are_stated(group, args, limit):
    [reply] = group.send(f"/poll {args}")
    assert not reply.poll and limit in reply.text


def test_secrets_and_spoilers_stay_hidden(group):
    assert "9876543210" not in group.say("/poll kisko call karein: 9876543210 ya Ravi")
    assert "Bina spoiler" in group.say("/poll a ya b", entities=(Entity(6, 7, "spoiler"),))


def test_a_vote_goes_with_forgetme_and_a_poll_with_its_request(group):
    poll, request = post(group, "/poll Goa ya Manali"), group.last
    vote(group, poll, RAVI, 0)
    group.say("/forgetme", RAVI)
    group.press_data(group.world.sent[-1][1].buttons[0][0].data, RAVI, group.gb_last.id)
    assert "ek bhi vote nahi" in group.say("/poll result")
    group.say("/mita", to=request)
    assert "koi poll nahi" in group.say("/poll result")


def test_a_running_poll_gives_bare_words_their_meaning(group):
    vote(group, post(group, "/poll pizza ya biryani"), RAVI, 0)
    assert "pizza aage" in group.say("GB kaun jeet rha h")
    assert "tap karo" in group.say("GB mera vote biryani")
    assert "tap karo" in group.say("GB pizza for me")
    assert "tap karo" not in group.say("GB order a large pizza for me")
    group.world.wait(hours=4)
    assert "tap karo" not in group.say("GB pizza for me")


def test_its_asker_or_an_admin_closes_a_poll(group):
    poll = post(group, "/poll pizza ya biryani", RAVI)
    vote(group, poll, MEERA, 1)
    assert not group.send("GB poll band kar do", MEERA)[0].closes
    for member in (RAVI, ASHA):
        [reply] = group.send("GB poll band kar do", member)
        assert reply.closes == poll.id and "biryani jeeta" in reply.text


def test_an_option_is_not_taken_for_the_answer_to_a_password(group):
    group.say("/yk wifi password hunter2")
    assert group.send("/poll Goa ya Manali")[0].poll.options == ("Goa", "Manali")

from tests.support.cli import Shell
from tests.support.telegram import ASHA, RAVI


def test_votes_find_their_chat(rig):
    gb, telegram = rig(chats=[-1])
    gb.start()
    poll = telegram.ask(-1, RAVI, "/poll Goa ya Manali")
    telegram.vote(poll, RAVI, 0)
    telegram.vote(poll, ASHA, 1)
    telegram.vote(poll, RAVI)
    telegram.push(poll_answer={"poll_id": "unknown", "user": RAVI, "option_ids": [0]})
    assert "Manali: 1 (Asha)\nGoa: 0" in telegram.ask(-1, RAVI, "/poll result").text


def test_a_poll_is_closed_on_telegram_and_may_be_closed_again(rig):
    gb, telegram = rig(chats=[-1])
    gb.start()
    poll = telegram.ask(-1, RAVI, "/poll Goa ya Manali")
    telegram.ask(-1, RAVI, "/poll result")
    for _ in range(2):
        assert "Poll band" in telegram.ask(-1, RAVI, "GB poll band kar do").text
    assert poll.message["poll"]["is_closed"]


def test_the_terminal_votes_by_number(tmp_path):
    lines = Shell(tmp_path).rows("chat", "--json", stdin="/poll Kahan? Goa ya Manali\n:2\n/poll result\n")
    poll, _, result = (line["replies"][-1] for line in lines)
    assert (poll["text"], poll["buttons"]) == ("Kahan?\nGoa\nManali", ["Goa", "Manali"])
    assert "Manali aage" in result["text"]

"""GB's messages reach the right people and place, and what members do with them is heard."""

from tests.support.telegram import ASHA, RAVI, user

FORUM = SUPERGROUP = -(10**12) - 1


def in_topic(topic):
    return {"message_thread_id": topic, "is_topic_message": True}


def test_a_reply_or_vote_that_outruns_the_send_is_heard(rig):
    gb, telegram = rig(chats=[-1, -2, -3])
    gb.start().catch_up()
    telegram.fail("sendMessage", "late", chat=-1)
    telegram.fail("sendPoll", "late", chat=-2)
    question = telegram.ask(-1, RAVI, "GB chai yaad dilana")
    poll = telegram.ask(-2, RAVI, "/poll Goa ya Manali")
    telegram.say(-1, RAVI, "20 min baad", reply_to=question)
    telegram.vote(poll, ASHA, 1)
    assert "/yk" in telegram.ask(-3, RAVI, "/help").text
    telegram.answer_late.set()
    assert "Manali: 1 (Asha)" in telegram.ask(-2, RAVI, "/poll result").text
    gb.settle()
    assert gb.rows("SELECT text FROM reminders") == ["chai"]


def test_twelve_members_are_all_pinged(rig):
    gb, telegram = rig(chats=[-1])
    for n in range(12):
        telegram.say(-1, user(100 + n, f"Dost{n}"), "raaz")
    telegram.say(-1, RAVI, "GB sabko tag kar")
    gb.start().settle()
    assert sorted(person for sent in telegram.sent for person in sent.notified) == list(range(100, 112))


def test_a_reply_for_a_closed_topic_goes_where_it_can_or_waits(rig):
    gb, telegram = rig(chats=[FORUM])
    telegram.closed_topics = {(FORUM, None), (FORUM, 7)}
    telegram.say(FORUM, RAVI, "/r add raaz", **in_topic(7))
    gb.start().until(lambda: "may not speak" in gb.stderr, "warning")
    telegram.say(FORUM, ASHA, "/help", **in_topic(8))
    gb.settle()
    assert [sent.message["message_thread_id"] for sent in telegram.sent] == [8, 8]

    assert telegram.ask(FORUM, RAVI, "/help").message["message_thread_id"] == 8
    telegram.closed_topics.remove((FORUM, None))
    assert "message_thread_id" not in telegram.ask(FORUM, RAVI, "/help", **in_topic(7)).message


def test_an_upgrade_with_a_restart_loses_no_note_and_rewrites_no_other_message(rig):
    gb, telegram = rig(chats=[-1])
    gb.start()
    old_help = telegram.ask(-1, RAVI, "/help")
    telegram.say(SUPERGROUP, ASHA, "/yk wifi raaz")
    gb.settle()
    gb.kill()
    telegram.migrate(-1, SUPERGROUP, RAVI)
    gb.start().settle()
    assert telegram.ask(SUPERGROUP, RAVI, "/yd wifi").text.endswith("raaz")

    telegram.tap(old_help, RAVI, next(iter(old_help.buttons)))
    gb.settle()
    assert "« Wapas" in telegram.sent_to(SUPERGROUP)[-1].buttons
    assert not [call for call in telegram.calls if call.method.startswith("edit")]

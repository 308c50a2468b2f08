from tests.support.telegram import ASHA


def test_a_correction_is_silent_and_goes_with_its_typo(rig):
    gb, telegram = rig(chats=[-100])
    gb.start()
    typed = telegram.say(-100, ASHA, "I will definately come")
    [correction] = telegram.replies(-100)
    telegram.edit(typed, "I will definitely come")
    gb.until(lambda: any(call.method == "deleteMessage" for call in telegram.calls), "a deletion")
    gb.until(lambda: not gb.rows("SELECT 1 FROM outbox"), "empty outbox")
    calls = {call.method: call.params for call in telegram.calls}
    assert calls["sendMessage"]["disable_notification"] is True
    assert calls["deleteMessage"]["message_id"] == correction.message["message_id"]

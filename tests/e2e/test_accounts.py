"""One state folder, run with one bot's token, then another's, then the first again."""

from tests.support.telegram import BOT, OTHER_BOT, OTHER_TOKEN, RAVI, TOKEN


def test_another_bots_token(rig):
    chats = [-1, RAVI["id"], -(10**12) - 1]
    gb, telegram = rig(chats=chats)
    first = {}
    for n, (bot, token) in enumerate([(BOT, TOKEN), (OTHER_BOT, OTHER_TOKEN), (BOT, TOKEN)]):
        telegram.switch_bot(bot)
        gb.env["GB_TOKEN"] = token
        gb.start()
        for chat in chats:
            first.setdefault(chat, telegram.say(chat, RAVI, f"baat {n}"))
            if n == 2:
                telegram.edit(first[chat], "badli hui baat")
            assert "/yk" in telegram.ask(chat, RAVI, "/help").text
        gb.settle()
        assert gb.stop() == 0
    said = gb.rows("SELECT text FROM messages WHERE kind = 'chat' ORDER BY chat, key")
    assert said == ["badli hui baat", "baat 1", "baat 2"] * 3

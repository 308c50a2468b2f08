"""The end-to-end tests are only as strict as the fake that they run against."""

import asyncio
import struct
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import telegram as ptb

from tests.support.telegram import RAVI, TOKEN, FakeTelegram, too_many

PNG = b"\x89PNG\r\n\x1a\n" + bytes(8) + struct.pack(">II", 80, 40) + bytes(range(256))


@pytest.fixture
def telegram():
    with FakeTelegram() as fake:
        yield fake


@pytest.fixture
def call(telegram):
    with httpx.Client(base_url=f"{telegram.url}/bot{TOKEN}/", trust_env=False) as client:
        yield lambda method, **params: client.post(method, json=params).json()


def test_updates_repeat_until_confirmed(telegram, call):
    first, second = telegram.push(), telegram.push()
    assert call("getUpdates", limit=1)["result"] == [{"update_id": first}]
    assert len(call("getUpdates")["result"]) == 2
    call("getUpdates", offset=second)
    assert call("getUpdates")["result"] == [{"update_id": second}]


def test_a_second_poll_ends_the_first(telegram, call):
    with ThreadPoolExecutor() as pool:
        first = pool.submit(call, "getUpdates", timeout=4)
        telegram.wait(lambda: telegram.polls == 1, "poll")
        second = pool.submit(call, "getUpdates", timeout=4)
        assert first.result()["error_code"] == 409
        telegram.say(-1, RAVI, "hi")
        assert second.result()["result"][0]["message"]["text"] == "hi"


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"text": "<b>x"}, "end tag"),
        ({"text": "a < b"}, "Unsupported start tag"),
        ({"text": " "}, "empty"),
        ({"text": "😂" * 2049}, "too long"),
        ({"text": "x", "colour": "red"}, "sendMessage.colour: extra_forbidden"),
        ({"text": "x", "reply_parameters": {"message_id": "1"}}, "reply_parameters.message_id: int_type"),
        ({"text": "x", "reply_parameters": {"message_id": 1, "x": 1}}, "reply_parameters.x: extra_forbidden"),
    ],
    ids=range(7),
)
def test_an_invalid_request_fails_the_test(params, reason):
    with pytest.raises(AssertionError, match=reason), FakeTelegram() as telegram:
        body = {"chat_id": -1, "parse_mode": "HTML", **params}
        httpx.post(f"{telegram.url}/bot{TOKEN}/sendMessage", json=body, trust_env=False)


def test_faults_pass(telegram, call):
    telegram.fail("sendMessage", too_many(3), chat=-1)
    assert call("sendMessage", chat_id=-2, text="x")["ok"]
    assert call("sendMessage", chat_id=-1, text="x")["parameters"] == {"retry_after": 3}
    assert call("sendMessage", chat_id=-1, text="x")["ok"]


def test_the_library_understands_it(telegram):
    async def talk():
        async with ptb.Bot(TOKEN, base_url=f"{telegram.url}/bot") as bot:
            keys = ptb.InlineKeyboardMarkup([[ptb.InlineKeyboardButton("👍", callback_data="1")]])
            photo = await bot.send_photo(-1, PNG, "<b>क</b> @ravi", parse_mode="HTML", reply_markup=keys)
            await photo.edit_media(ptb.InputMediaPhoto(PNG + b"2", "do"))
            assert (await bot.get_chat(-1)).title == "Adda 1"
            assert [admin.user.id for admin in await bot.get_chat_administrators(-1)] == [RAVI["id"]]

    telegram.admins[-1].append(RAVI)
    asyncio.run(talk())
    assert [(sent.text, sent.picture, sent.buttons, sent.notified) for sent in telegram.sent] == [
        ("क @ravi", PNG, {"👍": "1"}, ["@ravi"]),
        ("do", PNG + b"2", {}, []),
    ]

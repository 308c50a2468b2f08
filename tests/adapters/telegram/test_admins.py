import asyncio

import pytest

from gb.adapters.telegram.admins import is_admin, sees_all, warn_of_privacy_mode
from gb.adapters.telegram.api import Api
from tests.support.telegram import ASHA, BOT_ID, MEENA, RAVI, TOKEN, FakeTelegram, Refusal


@pytest.fixture
def telegram():
    with FakeTelegram(privacy=True) as telegram:
        yield telegram


def ask(telegram, question, *args):
    async def run():
        api = Api(telegram.url, TOKEN)
        try:
            return await question(api, *args)
        finally:
            await api.aclose()

    return asyncio.run(run())


def test_admins_named_and_anonymous(telegram):
    telegram.admins[-1], telegram.anonymous_admins[-1] = [ASHA], [RAVI]
    assert [ask(telegram, is_admin, -1, user["id"]) for user in (ASHA, RAVI, MEENA)] == [True, True, False]
    telegram.fail("getChatMember", Refusal(400, "Bad Request: CHAT_ADMIN_REQUIRED"))
    assert not ask(telegram, is_admin, -1, MEENA["id"])


def test_gb_sees_all_as_an_admin_or_with_privacy_off(telegram):
    telegram.promote_bot(-1, ASHA)
    assert ask(telegram, sees_all, -1, BOT_ID) and not ask(telegram, sees_all, -2, BOT_ID)
    telegram.privacy = False
    assert ask(telegram, sees_all, -2, BOT_ID)


@pytest.mark.parametrize(("groups", "warns"), [([], True), ([-1], False), ([-1, -2], True)])
def test_the_warning_at_the_start(telegram, caplog, groups, warns):
    telegram.promote_bot(-1, ASHA)
    ask(telegram, warn_of_privacy_mode, groups, BOT_ID)
    assert ("/setprivacy" in caplog.text) == warns

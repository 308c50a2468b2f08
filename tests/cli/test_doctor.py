import shutil
import sqlite3
from contextlib import closing

import pytest

from gb.cli import doctor as module
from gb.reports import fonts
from tests.support.language_model import FakeModel, completion, refusal
from tests.support.process import GBProcess
from tests.support.telegram import BAD_GATEWAY, BOT, RAVI, TOKEN, FakeTelegram, Refusal


class Telegram(FakeTelegram):
    def __init__(self):
        super().__init__()
        self._methods["getWebhookInfo"] = lambda _: {
            "url": f"https://example.com/{TOKEN}" if self.webhook else "",
            "has_custom_certificate": False,
            "pending_update_count": 0,
        }


@pytest.fixture
def telegram():
    with Telegram() as telegram:
        yield telegram


@pytest.fixture
def doctor(gb, telegram, monkeypatch):
    # It would take over pytest's own logging.
    monkeypatch.setattr(module, "start_logging", lambda token: None)

    def run(expected, **env):
        settings = {"GB_TOKEN": TOKEN, "GB_API_URL": telegram.url, "GB_CHATS": "-1", "no_proxy": "127.0.0.1"}
        code, out, err = gb._run("doctor", env=settings | env)
        assert code == expected and TOKEN.partition(":")[2] not in out + err, out + err
        return out

    return run


def test_beside_a_running_bot(tmp_path, telegram):
    with GBProcess(tmp_path, telegram) as bot:
        bot.start()
        telegram.ask(-1, RAVI, f"/start {bot.pairing_code}")
        bot.settle()
        telegram.wait(lambda: len(telegram.menus) == 3, "menus")
        before = len(telegram.calls)
        done = bot.command("doctor")
        asked = {call.method for call in telegram.calls[before:]} - {"getUpdates", "sendMessage", "getChat"}
        assert done.returncode == 0 and not done.stderr
        assert "1 paired" in done.stdout and "ok    Chat -1" in done.stdout and "@gb_test_bot" in done.stdout
        assert asked == {"getMe", "getChatMember", "getWebhookInfo"}
        assert bot.stop() == 0 and "Another program" not in bot.output


def test_it_changes_nothing(gb, doctor, telegram):
    assert "none is served yet" in doctor(0, GB_CHATS="")
    assert not gb.home.exists()
    gb.remember("wifi", "old")
    gb.home.chmod(0o755)
    telegram.webhook = True
    before = {path: path.read_bytes() for path in gb.home.iterdir()}
    out = doctor(0)
    assert "chmod 700" in out and "warn  Webhook" in out and "ok    Database" in out
    assert {path: path.read_bytes() for path in gb.home.iterdir()} == before
    assert telegram.webhook and gb.home.stat().st_mode & 0o777 == 0o755 and telegram.polls == 0


def test_it_names_damaged_voices_skipped_rules_and_the_contact(gb, doctor):
    for name in ("voices/added/kavi/voice.npz", "voices/chats/ab12/voice.npz", "aiml/adda.aiml"):
        (gb.home / name).parent.mkdir(parents=True)
        (gb.home / name).write_text("torn")
    out = doctor(1)
    assert "kavi is damaged" in out and "voices/chats/ab12" in out and "adda.aiml is skipped: line 1" in out
    assert "GB_CONTACT" in out and "GB_CONTACT" not in doctor(1, GB_CONTACT="me@example.com")


def test_privacy_mode_is_a_fault_only_where_gb_is_no_admin(doctor, telegram):
    telegram.privacy = True
    telegram.admins[-1].append(BOT)
    assert "admin in every group" in doctor(0, GB_CHATS="-1,11")
    telegram.remove_bot(-3, RAVI)
    out = doctor(1, GB_CHATS="-1,-2,-3")
    assert "ok    Chat -1" in out and "FAIL  Chat -2" in out and "/setprivacy" in out
    assert "warn  Chat -3: GB is not in it" in out


@pytest.mark.parametrize("token, words", [("", "not set"), ("abc", "not look like"), ("1:wrong", "rejected")])
def test_a_bad_token(doctor, token, words):
    out = doctor(1, GB_TOKEN=token)
    assert words in out and "BotFather" in out and "Devanagari" in out


@pytest.mark.parametrize("fault", [BAD_GATEWAY, "drop", "broken json", Refusal(400, f"No /bot{TOKEN}")])
def test_telegram_down(gb, doctor, telegram, fault):
    gb.remember("wifi", "old")
    telegram.fail("getMe", fault)
    out = doctor(1)
    assert "FAIL  Telegram" in out and "ok    Database" in out and "rejected" not in out


def test_a_newer_or_damaged_database(gb, doctor):
    gb.remember("wifi", "old")
    good = gb.database.read_bytes()
    with closing(sqlite3.connect(gb.database)) as connection:
        connection.execute("PRAGMA user_version = 999")
    for content, words in (
        (gb.database.read_bytes(), "newer GB"),
        (good[:-4096] + b"\xff" * 4096, "gb restore"),
    ):
        gb.database.write_bytes(content)
        out = doctor(1)
        assert words in out and "ok    Token" in out and gb.database.read_bytes() == content


def test_disk_and_shaping(doctor, monkeypatch):
    usage = shutil.disk_usage(".")
    monkeypatch.setattr(fonts, "can_shape_devanagari", lambda: False)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=100 * 10**6))
    out = doctor(0)
    assert "warn  Disk: 100 MB free" in out and "libfribidi0" in out
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=10**6))
    assert "FAIL  Disk" in doctor(1)


@pytest.mark.parametrize(
    ("response", "words"),
    [
        (refusal(404, "No model 'tiny' for sk-made-up"), "HTTP 404 (No model 'tiny' for [key])"),
        (completion("Aasmaan neela", finish_reason="length"), "still thinking or writing"),
        (completion("<think>The user"), "only thinking"),
    ],
)
def test_it_says_why_the_model_gave_no_answer(doctor, response, words):
    with FakeModel() as model:
        model.response = response
        assert words in doctor(1, GB_LLM_URL=model.url, GB_LLM_MODEL="tiny", GB_LLM_KEY="sk-made-up")


def test_a_home_that_is_a_file(gb, doctor):
    gb.home.write_text("")
    assert "Set GB_HOME to a folder" in doctor(1)

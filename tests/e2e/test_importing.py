"""An admin sends an export in private, picks a group, and can take the import back."""

import io
import json
import zipfile
from dataclasses import replace

import pytest

from gb.messages import Person
from tests.adapters.exports import test_telegram_html as html
from tests.support import exports
from tests.support.telegram import ASHA, BAD_GATEWAY, MEENA, RAVI, TOKEN, user

GROUP, OTHER, DM = -100, -200, RAVI["id"]
ZOYA, KABIR = Person(77, "Zoya"), Person(78, "Kabir")
LONG_AGO = 1_600_000_000
WHATSAPP = b"01/02/2021, 10:00 - Zoya: raaz chai\n01/02/2021, 10:01 - Kabir: haan\n"


def history(count, by=ZOYA, start=LONG_AGO, **options):
    said = [exports.said(f"raaz momos number {n}", by, start + n) for n in range(count)]
    return json.dumps(exports.telegram(*said, **options)).encode()


@pytest.fixture
def served(rig):
    gb, telegram = rig(chats=[GROUP, OTHER])
    telegram.admins[GROUP].append(RAVI)
    telegram.admins[OTHER].append(MEENA)
    for chat in (GROUP, OTHER):
        telegram.say(chat, ASHA, "hello")
    gb.start().settle()
    yield gb, telegram
    assert not list(gb.home.glob("uploads/*"))
    assert all(TOKEN.partition(":")[2].encode() not in f.read_bytes() for f in gb.home.glob("gb.sqlite3*"))


def offer(telegram, content, name="result.json"):
    return telegram.ask(DM, RAVI, "", document=telegram.upload(name, content))


def bring(gb, telegram, content, name="result.json"):
    """The private message as it ends."""
    telegram.tap(offer(telegram, content, name), RAVI, "Adda 100")
    gb.settle()
    return telegram.sent_to(DM)[-1]


def take_back(gb, telegram, announcement):
    before = len(telegram.sent_to(GROUP))
    telegram.tap(announcement, RAVI, "wapas")
    telegram.tap(telegram.replies(GROUP, before + 1)[-1], RAVI, "Haan")
    gb.until(lambda: not gb.rows("SELECT 1 FROM uploads WHERE state = 'undoing'"), "take-back")
    gb.settle()


def imported(gb):
    return gb.rows("SELECT count(*) FROM messages WHERE imported NOTNULL AND kind != 'erased'")[0]


def downloads(telegram):
    return [call for call in telegram.calls if call.method in ("getFile", "download")]


def test_import_take_back_and_import_again(served):
    gb, telegram = served
    assert "yahin" in telegram.ask(DM, RAVI, "/start import").text
    assert "Export" in telegram.ask(GROUP, ASHA, "/import").text
    telegram.say(DM, RAVI, "raaz okapi")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("ChatExport/result.json", history(300))
    asked = offer(telegram, packed.getvalue(), "okapi.zip")
    assert list(asked.buttons) == ["Adda 100", "Rehne do"] and not downloads(telegram)
    telegram.fail("download", BAD_GATEWAY)
    telegram.tap(asked, RAVI, "Adda 100")
    gb.settle()
    status = telegram.sent_to(DM)[1:]
    assert {sent.message["message_id"] for sent in status} == {asked.message["message_id"]}
    assert "0%" in status[1].text and "300 messages" in status[-1].text
    first = telegram.sent_to(GROUP)[-1]
    assert "Ravi ne 300" in first.text and not telegram.sent_to(OTHER)
    assert sorted(gb.rows("SELECT id FROM chats")) == [OTHER, GROUP]
    assert gb.rows("SELECT private_chat, file_id FROM uploads") == [(None, None)]
    assert all(b"okapi" not in file.read_bytes() for file in gb.home.glob("gb.sqlite3*"))

    assert "koi naya message nahi" in bring(gb, telegram, history(300)).text
    bring(gb, telegram, history(5, KABIR, LONG_AGO + 1000))
    assert "admins" in telegram.tap(first, ASHA, "wapas") and imported(gb) == 305
    take_back(gb, telegram, first)
    assert gb.rows("SELECT DISTINCT name FROM members WHERE user_id > 70") == ["Kabir"]
    assert imported(gb) == 5 and gb.rows("SELECT count(*) FROM messages WHERE text = 'hello'") == [2]
    assert gb.rows("SELECT count(*) FROM search") == [5 + 2]
    assert "purana" in telegram.tap(first, RAVI, "wapas")
    assert "300 messages" in bring(gb, telegram, history(300)).text


def test_only_an_admin_of_that_group_gets_anywhere(served):
    gb, telegram = served
    file, stranger = telegram.upload("result.json", history(3)), user(99, "Ajnabi")
    telegram.say(99, stranger, document=file)
    telegram.say(99, stranger, "/import")
    refused = telegram.ask(ASHA["id"], ASHA, "", document=file)
    assert "admin" in refused.text and "Adda" not in refused.text and not refused.buttons

    def forge(sent, by, data):
        markup = {"inline_keyboard": [[{"text": "x", "callback_data": data}]]}
        return telegram.tap(replace(sent, message=sent.message | {"reply_markup": markup}), by, "x")

    asked = offer(telegram, history(3))
    (other,) = gb.rows(f"SELECT key FROM chats WHERE id = {OTHER}")
    answers = {forge(refused, ASHA, asked.buttons["Adda 100"])}
    for data in (f"import:to:{other}:", "import:to:999:", "import:to:²", "import:stop:1", "import:"):
        answers.add(forge(asked, RAVI, data))
    telegram.admins[GROUP].clear()
    answers.add(telegram.tap(asked, RAVI, "Adda 100"))
    gb.settle()
    assert len(answers) == 1 and "nahi chalega" in answers.pop()
    assert not (telegram.sent_to(99) or downloads(telegram) or gb.rows("SELECT 1 FROM uploads"))
    assert gb.rows("SELECT DISTINCT name FROM members") == ["Asha"]


def test_each_bad_file_gets_its_cause(served):
    gb, telegram = served
    big = telegram.upload("result.json", b"") | {"file_size": 21 * 2**20}
    assert "zip" in (said := telegram.ask(DM, RAVI, "", document=big).text) and "gb import" in said
    account = {"chats": {"list": [json.loads(history(1, bare_id=n)) for n in (5, 6)]}}
    for content, name, cause in [
        (history(3, bare_id=200, name="Office"), "result.json", "another chat, 'Office'"),
        (json.dumps(account).encode(), "result.json", "has no chat"),
        (b"PK raaz", "chat.zip", "damaged"),
    ]:
        text = bring(gb, telegram, content, name).text
        assert cause in text and "--" not in text and str(gb.home) not in text
    asked = offer(telegram, history(3))
    telegram.files.clear()
    telegram.tap(asked, RAVI, "Adda 100")
    gb.settle()
    assert "Send it again" in telegram.sent_to(DM)[-1].text
    assert not (imported(gb) or telegram.sent_to(GROUP) or gb.rows("SELECT 1 FROM uploads"))


def test_the_date_order_is_asked_and_a_take_back_frees_the_zone(served):
    gb, telegram = served
    asked = bring(gb, telegram, WHATSAPP, "WhatsApp Chat with Adda.txt")
    assert "01 February 2021" in asked.text and "--" not in asked.text and not imported(gb)
    telegram.tap(asked, RAVI, "Mahina/din")
    gb.settle()
    assert "Asia/Kolkata" in telegram.sent_to(DM)[-1].text
    assert gb.rows("SELECT DISTINCT date(time, 'unixepoch') FROM messages WHERE upload") == ["2021-01-02"]
    take_back(gb, telegram, telegram.sent_to(GROUP)[-1])
    assert not gb.rows("SELECT 1 FROM import_zones UNION SELECT 1 FROM aliases")


def test_html_under_another_title_is_asked_about(served):
    gb, telegram = served
    page = html.page(html.message(1, "Zoya", html.text("raaz")))
    asked = bring(gb, telegram, page.encode(), "messages.html")
    assert "'Adda & co'" in asked.text and not imported(gb)
    telegram.tap(asked, RAVI, "Yahi group")
    gb.settle()
    assert imported(gb) == 1
    take_back(gb, telegram, telegram.sent_to(GROUP)[-1])
    assert not gb.rows("SELECT 1 FROM members WHERE name = 'Zoya'")


def test_from_a_paired_private_chat_with_reactions_to_live_messages(served):
    gb, telegram = served
    telegram.ask(DM, RAVI, f"/start {gb.pairing_code}")
    (live,) = gb.rows("SELECT time FROM messages ORDER BY key LIMIT 1")
    laughed = [{"type": "emoji", "count": 1, "emoji": "😂"}]
    said = [exports.said("hello", Person(ASHA["id"], "Asha"), live, reactions=laughed)]
    content = json.dumps(exports.telegram(*said, exports.said("raaz", ZOYA, LONG_AGO))).encode()
    assert "Baaki 1 pehle se" in bring(gb, telegram, content).text
    assert gb.rows("SELECT emoji FROM reactions") == ["😂"]
    assert not gb.rows("SELECT 1 FROM raw_messages WHERE instr(json, 'document')")
    take_back(gb, telegram, telegram.sent_to(GROUP)[-1])
    assert not gb.rows("SELECT 1 FROM reactions") and not imported(gb)
    assert gb.rows("SELECT count(*) FROM messages WHERE text = 'hello'") == [2]


def test_erasures_outlast_a_take_back(served):
    gb, telegram = served
    bring(gb, telegram, history(3))
    announcement, zoya = telegram.sent_to(GROUP)[-1], user(ZOYA.id, "Zoya")
    old = {"message_id": 5000, "from": zoya, "date": LONG_AGO, "text": "raaz momos number 0"}
    assert "mit gaya" in telegram.ask(GROUP, zoya, "/mita", reply_to=old).text
    take_back(gb, telegram, announcement)
    assert "2 messages" in bring(gb, telegram, history(3)).text
    telegram.tap(telegram.ask(GROUP, zoya, "/forgetme"), zoya, "Haan")
    assert "koi naya message nahi" in bring(gb, telegram, history(3)).text and not imported(gb)
    telegram.tap(telegram.ask(GROUP, RAVI, "/erasechat"), RAVI, "Haan")
    text = bring(gb, telegram, history(3, KABIR)).text
    assert "erased this chat" in text and "--" not in text and not imported(gb)


def test_a_killed_import_carries_on_and_doubles_nothing(served):
    gb, telegram = served
    telegram.tap(offer(telegram, history(4000)), RAVI, "Adda 100")
    gb.until(lambda: imported(gb), "first rows")
    gb.kill()
    assert imported(gb) < 4000 and list(gb.home.glob("uploads/*/*"))
    gb.start()
    assert "/mita" in telegram.ask(OTHER, ASHA, "/privacy").text
    gb.settle()
    assert gb.rows("SELECT count(*), count(DISTINCT text) FROM messages WHERE upload") == [(4000, 4000)]
    assert ["Ravi ne 4,000" in sent.text for sent in telegram.sent_to(GROUP)] == [True]


@pytest.mark.parametrize("how", ["button", "GB is removed"])
def test_a_stopped_import_leaves_nothing(served, how):
    gb, telegram = served
    telegram.tap(offer(telegram, history(20_000)), RAVI, "Adda 100")
    status = telegram.replies(DM, 2)[1]
    gb.until(lambda: imported(gb), "first rows")
    if how == "button":
        telegram.tap(status, RAVI, "Roko")
    else:
        telegram.remove_bot(GROUP, RAVI)
    gb.until(lambda: not gb.rows("SELECT 1 FROM uploads"), "take-back")
    gb.settle()
    assert not (imported(gb) or telegram.sent_to(GROUP) or telegram.sent_to(DM)[-1].buttons)
    assert not gb.rows("SELECT 1 FROM members WHERE name = 'Zoya'")

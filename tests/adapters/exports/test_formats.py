import json
import zipfile

import pytest

from gb.adapters.exports import files
from gb.adapters.exports.jsonfile import survey
from gb.adapters.exports.telegram import read as read_telegram
from gb.errors import GBError
from gb.store.chats import Chats
from tests.support.exports import NOON, load, logged, said, telegram
from tests.support.group import RAVI


def local_times(world):
    return [f"{Chats(world.db).find(-100).local(time):%F %T}" for time in logged(world, "time")]


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def thread(*messages):
    rows = [{"sender_name": who, "timestamp_ms": ms, "content": text} for who, ms, text in messages]
    return json.dumps({"participants": [{"name": "Asha"}], "messages": rows, "title": "Adda"})


@pytest.mark.parametrize("padding", [0, *range(65_375, 65_390)])
def test_telegrams_invalid_escape_is_read_wherever_a_chunk_ends(world, padding):
    export = json.dumps(telegram(said("a\x01b \\x41"))).replace("\\u0001", "\\x01")
    load(world, "\ufeff{" + " " * padding + export[1:])
    assert logged(world, "text") == ["a\x01b \\x41"]


def test_telegram_media_counts_and_notices_do_not(world):
    rich = said("", rich_message={"blocks": [{"type": "paragraph", "text": "kal milte"}]})
    del rich["text"]
    notice = {"type": "service", "actor": "Asha", "action": "pin_message", "text": ""}
    nameless = said("hi", RAVI) | {"from": None, "from_id": 2}
    load(
        world,
        telegram(said("", photo="a.jpg", type="new_kind"), notice, {"type": "unsupported"}, rich, nameless),
    )
    assert logged(world, "user_id, name, text") == [
        (1, "Asha", ""),
        (1, "Asha", "kal milte"),
        (2, "Deleted Account", "hi"),
    ]


def test_offsets_hold_after_an_emoji(world):
    hidden = {"type": "text_link", "text": "yeh", "href": "https://y.in"}
    parts = ["😀 ", {"type": "link", "text": "x.in"}, " ", hidden, " ", {"type": "code", "text": "chutiya"}]
    load(world, telegram(said(parts) | {"from": "<b>_*"}))
    assert logged(world) == [("<b>_*", "😀 x.in yeh chutiya")]
    assert json.loads(logged(world, "marks")[0])[0] == [2, 6, "link"]
    assert world.db.column("SELECT url FROM links") == ["x.in", "https://y.in"]
    assert world.db.value("SELECT count(*) FROM gaalis") == 0


@pytest.mark.parametrize(
    ("kind", "chat_id"),
    [("private_group", -55), ("public_supergroup", -(10**12) - 55), ("personal_chat", 55)],
)
def test_telegram_names_its_chat_in_any_key_order(world, kind, chat_id):
    chat = load(world, json.dumps(telegram(said("hi"), kind=kind, bare_id=55), sort_keys=True), None).chat
    assert (chat.id, chat.title, chat.paired, chat.joined) == (chat_id, "Adda", False, None)


def test_one_chat_goes_where_it_is_told(world):
    assert load(world, telegram(said("hi"), bare_id=55), -200).chat.id == -200


def test_only_the_chosen_chat_of_an_account_is_read(world):
    chats = [telegram(said("raaz"), bare_id=5, name="Ghar"), telegram(said("hi"), said("ho"))]
    account = {
        "about": "",
        "chats": {"list": chats},
        "left_chats": {"list": [telegram(said("bye"), bare_id=7)]},
    }
    for chat_id in (None, -9):
        with pytest.raises(GBError, match=r"--chat=ID:\n  -5  'Ghar', 1 messages\n  -100  'Adda', 2"):
            load(world, account, chat_id, any_chat=True)
    load(world, account, -100)
    assert logged(world, "text") == ["hi", "ho"]
    load(world, account, -7)
    assert logged(world, "m.chat, text")[2:] == [(2, "bye")]


def test_times_with_no_zone_are_the_chats_and_stay_put(world, group):
    group.say("/help")
    group.chat.configure(zone="Europe/London")
    export = "13/05/24, 21:15 - Ravi: chal"
    load(world, export)
    load(world, telegram(said("hi", date_unixtime=None, date="2024-05-13T21:16:00")))
    assert local_times(world)[:2] == ["2024-05-13 21:15:00", "2024-05-13 21:16:00"]
    group.chat.configure(zone="Asia/Tokyo")
    assert load(world, export)[1:4] == (0, 1, "Europe/London")


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("3/5/24, 9:15\u202fpm - Ravi: chal", "chal"),
        ("3/5/2024 9:15 p.\u00a0m. - Ravi: chal", "chal"),
        ("\ufeff[03-05-24, 9.15.00 PM] \u202aRavi\u202c: ek: do\r\n\r\nteen\r\n", "ek: do\n\nteen"),
        ("\u200e[03/05/24, 21:15:00] Ravi: \u200eimage omitted", ""),
        ("\u200e[03/05/24, 21:15:00] Ravi: \u200eimagen omitida", ""),
        ("\u200e[03/05/24, 21:15:00] Ravi: dekh \u200e<attached: 01-PHOTO.jpg>", "dekh"),
        ("[03/05/24, 21:15:00] Ravi: \u200eThis message was deleted.", ""),
        ("[03/05/24, 21:15:00] Ravi: theek \u200e<This message was edited>", "theek"),
        ("3/5/24, 21:15 - Ravi: theek <This message was edited>", "theek"),
        ("3/5/24, 21:15 - Ravi: <Media omitted>", ""),
        ("3/5/24, 21:15 - Ravi: <मीडिया के बिना>", ""),
        ("3/5/24, 21:15 - Ravi: IMG-1.jpg (file attached)\ndekh", "dekh"),
        ("3/5/24, 21:15 - Ravi:", ""),
        ("3/5/24, 21:15 - Ravi: suno\n[01/05/24, 10:00:00] Om: hi", "suno\n[01/05/24, 10:00:00] Om: hi"),
        ("[03.05.2024, 21:15:00] Ravi: chal\n[03.05.2024, 21:15:00] Dost: \u200eRavi added you", "chal"),
        ("03/05/2024, 21:15 - Ravi: chal\n03/05/2024, 21:16 - Ravi left", "chal"),
        ("3/5/24, 21:15 - Ravi: chal\n3/5/24, 21:16 - Om added you to a group in the community: X", "chal"),
        ('3/5/24, 21:15 - Ravi: chal\n3/5/24, 21:16 - Om changed the subject from "a" to "b: c"', "chal"),
    ],
)
def test_whatsapp_lines(world, line, text):
    load(world, line, date_order="dmy")
    assert logged(world) == [("Ravi", text)]
    assert local_times(world) == ["2024-05-03 21:15:00"]


@pytest.mark.parametrize(
    ("dates", "first"),
    [
        (["3/5/24", "13/5/24"], "2024-05-03"),
        (["3/5/24", "3/13/24"], "2024-03-05"),
        (["11/5/24", "2/6/24"], "2024-05-11"),
        (["5/11/24", "6/2/24"], "2024-05-11"),
        (["5/5/24"], "2024-05-05"),
        (["2024-05-03"], "2024-05-03"),
        (["24/05/13", "24/06/01"], "2024-05-13"),
    ],
)
def test_the_order_of_dates_is_worked_out(world, dates, first):
    load(world, "".join(f"{date}, 12:05 am - Ravi: chal\n" for date in dates))
    assert local_times(world)[0] == f"{first} 00:05:00"


def test_a_whatsapp_zip_gives_its_chat_and_not_its_attachments(world):
    members = {"notes.txt": "x", "__MACOSX/._chat.txt": "x", "_chat.txt": "[13/05/24, 21:15:07] Ravi: chal"}
    load(world, zipped(world.home / "a.zip", members))
    assert local_times(world) == ["2024-05-13 21:15:07"]


@pytest.mark.parametrize(
    ("name", "notice"),
    [
        ("WhatsApp Chat - Goa 2.0 (1).zip", ""),
        ("a.zip", "[13/05/24, 21:15:00] Goa 2.0: \u200eMessages and calls are end-to-end encrypted.\r\n"),
    ],
)
def test_an_iphone_zip_gives_the_groups_name(world, name, notice):
    archive = zipped(world.home / name, {"_chat.txt": notice + "[13/05/24, 21:15:07] Ravi: chal"})
    assert load(world, archive).chat.title == "Goa 2.0"


@pytest.mark.parametrize(
    ("date", "offset"), [("2024-01-01T05:00:00", -5 * 3600), ("2024-01-01T15:30:00", 19800), (None, None)]
)
def test_telegram_gives_the_exporters_offset(tmp_path, date, offset):
    path = tmp_path / "result.json"
    path.write_text(json.dumps(telegram(said("hi", at=1704103200, date=date))))
    with files.opened(path) as (file,):
        assert read_telegram(survey(file, int), [], int).utc_offset == offset


def test_messenger_text_is_mended_only_where_broken(world):
    rows = [("Om", 4000, "Om left the group."), ("Om", 3000, "\u201chi\u201d"), ("à¤\x95", 1000, "à¤\x95")]
    assert load(world, thread(*rows)).chat.title == "Adda"
    assert logged(world, "time, name, text") == [(1, "क", "क"), (3, "Om", "“hi”")]


def test_messenger_times_in_seconds(world):
    load(world, thread(("Om", NOON, "hi"), ("Om", NOON * 1000 + 1999, "ho")))
    assert logged(world, "time") == [NOON, NOON + 1]


def test_an_encrypted_messenger_chat(world):
    sent = {"senderName": "Om", "text": "hi", "timestamp": 1000, "isUnsent": False}
    load(world, {"participants": ["Om"], "messages": [sent, sent | {"isUnsent": True}, sent | {"text": ""}]})
    assert logged(world) == [("Om", "hi"), ("Om", "")]


def test_a_messenger_thread_in_a_zip_or_a_folder(world):
    parts = {f"inbox/adda/message_{n}.json": thread(("Om", 99_000 - n * 1000, str(n))) for n in (1, 2, 10)}
    archive = zipped(world.home / "a.zip", parts)
    assert load(world, archive).added == 3
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(world.home)
    assert load(world, world.home / "inbox").known == 3
    assert logged(world, "text") == ["10", "2", "1"]
    with pytest.raises(GBError, match="2 chats"):
        load(world, zipped(archive, parts | {"inbox/ghar/message_1.json": thread()}))


GOOD = json.dumps(telegram(*[said("hi", at=NOON + n) for n in range(400)]))
BROKEN = {
    "cut off": GOOD[:-40],
    "not valid JSON": GOOD[:-2] + ",,]}",
    "Message 2 of export has no 'date'": telegram(said("hi"), {"type": "message", "from": "Om"}),
    "Message 1 of export is malformed": telegram(said(7)),
    "impossible time: 1000000000000000": telegram(said("hi", at=10**15)),
    "no messages": telegram(),
    "no list of messages": {"a": 1},
    "nested too deeply": '{"a":' * 5000,
    "longer than any message": '{"a":"' + "x" * 6_000_000,
    "empty": "",
    "HTML": "<!DOCTYPE html>",
    "not UTF-8": GOOD.encode("utf-16"),
    "not a Telegram": "dear diary",
    "3/5/24 on line 1 can be 03 May 2024 or 05 March 2024. Give --date-order": "3/5/24, 9:15 - Om: hi",
    "Line 2 has 45/5/24": "13/5/24, 9:15 - Om: hi\n45/5/24, 9:15 - Om: hi",
    "Line 1 has an impossible time": "13/5/24, 29:15 - Om: hi",
    "over 131,072 characters": "13/5/24, 9:15 - Om: " + "ha\n" * 50_000,
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_file_names_the_cause_and_leaves_nothing(world, cause):
    with pytest.raises(GBError, match=f"Nothing was imported.*{cause}"):
        load(world, BROKEN[cause])
    assert Chats(world.db).all() == []


def test_limits_on_size_and_zips(world, monkeypatch):
    bomb = zipped(world.home / "a.zip", {"_chat.txt": "\n" * 11_000_000})
    with pytest.raises(GBError, match="expands over 200 times"):
        load(world, bomb)
    bomb.write_bytes(bomb.read_bytes()[:500])
    with pytest.raises(GBError, match="zip is damaged"):
        load(world, bomb)
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    with pytest.raises(GBError, match="GB of text"):
        load(world, GOOD)


def test_an_export_that_names_no_chat_needs_one(world):
    with pytest.raises(GBError, match="--chat=ID"):
        load(world, thread(("Om", 1000, "hi")), None)
    assert load(world, thread(("Om", 1000, "hi")), None, any_chat=True).added == 1


IOS = "[13/03/25, 9:00:00\u202fPM] "
ANDROID = "13/03/25, 9:00 pm - "


@pytest.mark.parametrize(
    ("line", "texts"),
    [
        (f"{IOS}Om: dekh\n{IOS}Malik: kiraya do", [f"dekh\n{IOS}Malik: kiraya do"]),
        (f"{IOS}Adda: Messages and calls are end-to-end encrypted. Only you can read them.", []),
        (f"{IOS}Om: \u200eThis message was deleted by admin Ravi.", [""]),
        (
            f"{IOS}Om: \u200eFollow it: https://whatsapp.com/channel/1",
            ["Follow it: https://whatsapp.com/channel/1"],
        ),
        (f'{ANDROID}Om added the group "Trip: 2"', []),
        (f'{ANDROID}Om ha creado el grupo "Trip: 2"', []),
        (f"{ANDROID}Om: Waiting for this message", [""]),
        (f"{ANDROID}Om: live location shared", [""]),
        (f"{ANDROID}Om: haan <Se editó este mensaje.>", ["haan"]),
        (f"{ANDROID}Om: haan <Diese Nachricht wurde bearbeitet.>", ["haan"]),
        (f"{ANDROID}Om: kal chai".replace(" ", "\xa0"), ["kal chai"]),
        (f"{ANDROID}Om: @\u2068Harami Bunty\u2069 aa", ["@Harami aa"]),
    ],
)
def test_whatsapp_tells_members_words_from_the_apps(world, line, texts):
    load(world, f"{IOS if line[0] == '[' else ANDROID}Ravi: chal\r\n{line}\r\n")
    assert logged(world) == [("Ravi", "chal"), *(("Om", text) for text in texts)]
    assert world.db.value("SELECT count(*) FROM gaalis") == 0


def test_instagrams_reactions_and_edit_marks_are_no_words(world):
    texts = [
        "chai (edited)",
        "Liked a message",
        "Reacted ð\x9f\x98\x82 to your message ",
        "Om liked a message",
    ]
    load(world, thread(*(("Om", 1000 * n, text) for n, text in enumerate(texts, 1))))
    assert logged(world, "text, edited") == [("chai", 1)]


@pytest.mark.parametrize(
    ("export", "kind"),
    [
        (telegram(said("", photo="a.jpg")), "photo"),
        (telegram(said("", media_type="voice_message")), "voice"),
        (f"\u200e{IOS}Om: \u200esticker omitted", "sticker"),
        (f"{ANDROID}Om: VID-20250313-WA0001.mp4 (file attached)", "video"),
        ({"title": "", "messages": [{"sender_name": "Om", "timestamp_ms": 1000, "photos": [{}]}]}, "photo"),
    ],
)
def test_media_has_its_kind(world, export, kind):
    load(world, export)
    assert [row[1] for row in world.db.execute("SELECT * FROM media")] == [kind]


@pytest.mark.parametrize(
    "notice",
    [
        "Neha created a poll: Goa ya Manali.",
        'Neha voted for "Goa" in the poll.',
        'Moti voted for "Goa" and 2 other options in the poll: Kahan?',
        'Neha changed her vote to "Manali" in the poll.',
        'You removed your vote for "Goa" in the poll.',
        'Neha Rao added "Coorg" to the poll.',
        "This poll is no longer available.",
        "neha.rao_ liked a message",
        "wanderlust liked a message",
        "Neha Rao liked a message",
        "nr_j.99 named the group Adda.",
        "neharao left the group.",
        "The video call ended.",
    ],
)
def test_messengers_notices_are_left_out(world, notice):
    load(world, thread(("Neha Rao", 2000, notice), ("Ravi Jain", 1000, "kahan chalein")))
    assert logged(world) == [("Ravi Jain", "kahan chalein")]


def test_a_member_may_say_what_a_notice_would(world):
    texts = [
        "ravi left the group.",
        "Ravi created a poll: dekho",
        "ravi_j.99 left the group",
        "I think she liked a message",
        "I voted for Goa in the poll.",
    ]
    load(world, thread(*(("Neha Rao", 1000 * n, text) for n, text in enumerate(texts, 1))))
    assert logged(world, "text") == texts


ASKED = "[04/08/25, 20:10:00] Asha: society group me ye aaya"
ANSWERED = "[04/08/25, 20:12:00] Ravi: phir se"


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "pasted",
    [
        ["[11/01/24, 09:15:10] Secretary: paani band rahega", "[11/01/24, 09:16:02] Treasurer: do ghante"],
        ["[04/08/25, 19:30:00] Secretary: paani band rahega", "kal tak"],
        ["[01/08/25, 09:00:00] Ravi: main dekh lunga"],
    ],
)
def test_an_iphones_pasted_lines_stay_in_their_message(world, pasted, ending):
    load(world, ending.join([ASKED, *pasted, ANSWERED, ""]), date_order="dmy")
    assert logged(world) == [("Asha", "\n".join(["society group me ye aaya", *pasted])), ("Ravi", "phir se")]
    assert world.db.column("SELECT name FROM members") == ["Asha", "Ravi"]


@pytest.mark.parametrize(
    "late",
    [
        ["[04/08/25, 20:08:00] Om: network gaya tha"],
        ["[04/08/25, 17:00:00] Ravi: flight me tha"],
        [f"[01/08/25, 09:{n // 60:02}:{n % 60:02}] Om: purana export" for n in range(120)],
    ],
)
def test_messages_that_are_only_out_of_order_stay_messages(world, late):
    assert load(world, "\n".join([ASKED, *late, ANSWERED]), date_order="dmy").added == len(late) + 2


def test_a_pasted_date_does_not_decide_the_order(world):
    with pytest.raises(GBError, match="ambiguous"):
        load(world, f"{ASKED}\n[11/07/25, 09:15:10] Secretary: paani band\n{ANSWERED}")

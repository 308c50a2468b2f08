import pytest

from gb.adapters.exports import files, telegram_html
from gb.errors import GBError
from gb.messages import Entity
from gb.store.spool import Reacted
from tests.adapters.exports.test_formats import local_times, zipped
from tests.support.exports import load, logged, said, telegram
from tests.support.group import ASHA, RAVI

TEN = 1704083400


def text(words):
    return f'<div class="text">\n{words}\n       </div>\n'


def message(number, name, body, zone=" UTC+05:30", date=None):
    date = date or f"01.01.2024 10:00:{number:02}"
    sender = f'<div class="from_name">\n{name}\n       </div>' if name else ""
    return f"""<div class="message default clearfix{"" if name else " joined"}" id="message{number}">
      <div class="body">
       <div class="pull_right date details" title="{date}{zone}">\n10:00\n</div>
       {sender}{body}</div></div>"""


def page(*messages):
    return f"""<!DOCTYPE html><html><head><meta charset="utf-8"/></head><body><div class="page_wrap">
    <div class="page_header"><div class="content"><div class="text bold">\nAdda &amp; co\n</div></div></div>
    <div class="page_body chat_page"><div class="history">
    <div class="message service" id="message-1"><div class="body details">1 January 2024</div></div>
    {"".join(messages)}</div></div></div></body></html>"""


def read(tmp_path, *messages):
    (path := tmp_path / "a.html").write_text(page(*messages))
    with files.opened(path) as parts:
        export = telegram_html.read(parts, int)
        return export, list(export.entries)


def test_text_and_its_marks(tmp_path):
    words = (
        '😀 <a href="x.in">x.in</a> <a href="https://y.in">yeh</a><br>&lt;3 '
        '<a href="https://t.me/om">@om</a> '
        '<span class="spoiler hidden"><span aria-hidden="true">raaz</span></span> <code>ls</code> '
        '<a href="" onclick="return ShowMentionName()">Om</a>'
    )
    export, (entry,) = read(tmp_path, message(1, "Asha", text(words)))
    assert (export.title, export.utc_offset, entry.time) == ("Adda & co", 19800, TEN + 1)
    assert entry.text == "😀 x.in yeh\n<3 @om raaz ls Om"
    assert entry.entities == (
        Entity(2, 6, "link"),
        Entity(7, 10, "hidden_link", "https://y.in"),
        Entity(18, 22, "spoiler"),
        Entity(23, 25, "code"),
        Entity(26, 28, "mention"),
    )


def test_replies_forwards_media_and_reactions(tmp_path):
    reply = '<div class="reply_to details">In reply to <a href="messages.html#go_to_message1">this</a></div>'
    forward = f"""<div class="forwarded body"><div class="from_name">News
        <span class="date details" title="02.02.2020 01:00:00"> 02.02.2020</span></div>
        {text("khabar")}</div>"""
    sticker = """<div class="media_wrap clearfix"><div class="media clearfix pull_left media_photo">
        <div class="body"><div class="title bold">\nSticker\n</div></div></div></div>"""
    photo = '<div class="media_wrap"><a class="photo_wrap" href="a.jpg"><img class="photo"/></a></div>'
    reactions = """<span class="reactions"><span class="reaction"><span class="emoji">👍</span>
        <span class="userpics"><div class="userpic"><div class="initials" title="Om">O</div></div>
        </span></span>
        <span class="reaction"><span class="emoji">🔥</span><span class="count">2</span></span></span>"""
    bodies = [("Asha", photo + text("dekh") + reactions), ("", forward), ("Ravi", reply + sticker)]
    bodies.append(('Ravi <span class="details">via @gif</span>', ""))
    _, entries = read(tmp_path, *(message(n, *each) for n, each in enumerate(bodies, 1)))
    assert [(e.name, e.text, e.media, e.forwarded, e.reply_to, e.time - TEN) for e in entries] == [
        ("Asha", "dekh", "photo", False, None, 1),
        ("Asha", "khabar", None, True, None, 2),
        ("Ravi", "", "sticker", False, 1, 3),
        ("Ravi", "", None, True, None, 4),
    ]
    assert entries[0].reactions == (Reacted("👍", "Om"), Reacted("🔥"), Reacted("🔥"))


def test_pages_as_a_file_a_folder_or_a_zip(world):
    pages = {"messages.html": page(message(1, "Asha", text("1"), zone="")), "notes.txt": "x"}
    pages |= {f"messages{n}.html": page(message(n, "", text(n), zone="")) for n in (10, 2)}
    (folder := world.home / "chat").mkdir()
    for name, content in pages.items():
        (folder / name).write_text(content)
    assert load(world, folder / "messages.html")[1:4] == (3, 0, "Asia/Kolkata")
    assert load(world, folder).known == load(world, zipped(world.home / "a.zip", pages)).known == 3
    assert logged(world) == [("Asha", "1"), ("Asha", "2"), ("Asha", "10")]
    assert local_times(world)[0] == "2024-01-01 10:00:01"


@pytest.mark.parametrize("html_first", [True, False])
def test_html_and_json_of_one_chat_do_not_double(world, html_first):
    html = page(*(message(n, by, text(n)) for n, by in enumerate(["Asha", "Bhai Gym", "Asha"], 1)))
    json = telegram(said("1", ASHA, TEN + 1), said("edited", RAVI, TEN + 2), said("3", ASHA, TEN + 3))
    first, second = (html, json) if html_first else (json, html)
    assert (load(world, first).added, load(world, second).added, load(world, first).added) == (3, 0, 0)


def test_a_saved_name_is_whoever_sent_its_logged_messages(world):
    load(world, telegram(said("1", RAVI, TEN + 1), said("9", ASHA, TEN + 9)))
    load(world, page(*(message(n, by, text(n)) for n, by in enumerate(["Bhai Gym", "", "Asha"], 1))))
    assert logged(world, "user_id") == [RAVI.id, RAVI.id, ASHA.id, ASHA.id]


@pytest.mark.parametrize(
    "date",
    [
        "4 March 2026, 22:00:05",
        "04 Mar 2026, 22:00:05",
        "4 March 2026, 10:00:05\u202fPM",
        "4 March 2026, 20:30:05 UTC+04:00",
    ],
)
def test_a_macs_dates(world, date):
    load(world, page(message(1, "Ravi", text("kal match hai"), zone="", date=date)))
    assert local_times(world) == ["2026-03-04 22:00:05"]


def test_a_call_is_left_out_but_names_the_next_sender(world):
    call = """<div class="media_wrap clearfix"><div class="media clearfix pull_left media_call success">
        <div class="body"><div class="title bold">Ravi</div>
        <div class="status details">Outgoing (42 seconds)</div></div></div></div>"""
    load(
        world,
        page(message(1, "Asha", text("call kar")), message(2, "Ravi", call), message(3, "", text("ok"))),
    )
    assert logged(world) == [("Asha", "call kar"), ("Ravi", "ok")]


BROKEN = {
    "Export the chat as JSON": page(message(1, "Om", text("hi"), date="4 März 2026, 22:00:05")),
    "cut off": page(message(1, "Om", text("hi")))[:-40],
    "no possible date": page(message(61, "Om", text("hi"))),
    "nested too deeply": "<div>" * 500,
    "must export as JSON": "<html><div>hi</div></html>",
}


@pytest.mark.parametrize("cause", BROKEN)
def test_a_broken_page_names_the_cause(world, cause):
    with pytest.raises(GBError, match=cause):
        load(world, BROKEN[cause])

"""Every command and button, through one real process.

GB sends a chat one message a second, so the scenarios run side by side, each in a chat of its own.
"""

import json
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.process import GBProcess
from tests.support.telegram import ASHA, BOT_ID, MEENA, RAVI, FakeTelegram, user
from tests.support.wikipedia import FakeWikipedia

SCENARIOS = []


def scenario(function):
    SCENARIOS.append(function)
    return function


def press_in_turn(telegram, menu, *labels):
    """The menu as it stands after Asha has pressed these buttons."""
    for label in labels:
        seen = len(telegram.sent_to(menu.chat_id))
        telegram.tap(menu, ASHA, label)
        menu = telegram.replies(menu.chat_id, seen + 1)[-1]
    return menu


@scenario
def help_and_menu(gb, telegram, chat):
    front = telegram.ask(chat, RAVI, "/help")
    page = press_in_turn(telegram, front, "Notes")
    assert "/yaadkar" in page.text and press_in_turn(telegram, page, "Wapas").text == front.text
    assert "/help" in telegram.ask(chat, RAVI, "/start").text


@scenario
def note_keeps_its_spacing_and_notifies_nobody(gb, telegram, chat):
    value = "😂 <b>Gali  4</b> & co\n   @ravi_k ke peeche"
    telegram.ask(chat, RAVI, f'/yk "Ghar ka Pata" {value}')
    shown = telegram.ask(chat, ASHA, '/yaaddila@gb_test_bot "ghar ka pata"')
    assert (shown.text, shown.notified) == (f"Ghar ka Pata:\n{value}", [])
    assert "Ghar ka Pata" in telegram.ask(chat, ASHA, "/yd").text


@scenario
def note_by_reply_and_near_miss(gb, telegram, chat):
    telegram.ask(chat, RAVI, "/yaadkar address", reply_to=telegram.say(chat, ASHA, "Gali 4"))
    assert "address" in telegram.ask(chat, RAVI, "/yd adress").text
    assert telegram.ask(chat, RAVI, "/yd address").text.endswith("Gali 4")


@scenario
def stats_buttons_replace_the_picture(gb, telegram, chat):
    for sender in (RAVI, ASHA) * 5:
        telegram.say(chat, sender, "biryani biryani samosa")
    first = telegram.ask(chat, RAVI, "/stats")
    second = press_in_turn(telegram, first, "words")
    assert (
        second.method == "editMessageMedia" and second.picture != first.picture and "biryani" in second.text
    )


@scenario
def talk_a_reaction_and_forgetme(gb, telegram, chat):
    def votes():
        with closing(sqlite3.connect(gb.home / "gb.sqlite3")) as db:
            return db.execute("SELECT value FROM talk_votes").fetchall()

    hello = telegram.ask(chat, MEENA, "@gb_test_bot hello")
    assert telegram.ask(chat, MEENA, "kaisa hai tu", reply_to=hello).text
    where = {"chat": hello.message["chat"], "message_id": hello.message["message_id"], "date": telegram.now()}
    change = {"user": MEENA, "old_reaction": [], "new_reaction": [{"type": "emoji", "emoji": "👎"}]}
    telegram.push(message_reaction=where | change)
    question = telegram.ask(chat, MEENA, "/forgetme")
    assert votes() == [(-1,)]
    telegram.tap(question, MEENA, "Haan")
    assert votes() == []


@scenario
def undo_button(gb, telegram, chat):
    telegram.ask(chat, RAVI, "/yk wifi first")
    telegram.tap(telegram.ask(chat, RAVI, "/yk wifi second"), RAVI, "Undo")
    assert telegram.ask(chat, RAVI, "/yd wifi").text.endswith("first")


@scenario
def forget_and_undo(gb, telegram, chat):
    telegram.ask(chat, RAVI, "/yk wifi tiger99")
    telegram.ask(chat, RAVI, "/bj wifi")
    assert "tiger99" not in telegram.ask(chat, RAVI, "/yd wifi").text
    telegram.ask(chat, RAVI, "/undo")
    assert "tiger99" in telegram.ask(chat, RAVI, "/yd wifi").text


@scenario
def longest_note_arrives_whole(gb, telegram, chat):
    telegram.ask(chat, RAVI, "/yk lamba", reply_to=telegram.say(chat, ASHA, "😂" * 2048))
    telegram.say(chat, RAVI, "/yd lamba")
    assert "".join(sent.text for sent in telegram.replies(chat, 3)[1:]) == "lamba:\n" + "😂" * 2048


@scenario
def incidents_do_not_repeat(gb, telegram, chat):
    assert "/r add" in telegram.ask(chat, RAVI, "/r").text
    telegram.ask(chat, RAVI, "/r add Meena ne chappal kho di")
    telegram.ask(chat, RAVI, "/r add", reply_to=telegram.say(chat, ASHA, "main bus mein so gayi"))
    told = {telegram.ask(chat, RAVI, command).text.split("\n")[1] for command in ("/r", "/random")}
    assert told == {"Meena ne chappal kho di", "Asha: “main bus mein so gayi”"}


@scenario
def incidents_by_name_list_and_delete(gb, telegram, chat):
    telegram.ask(chat, RAVI, "/r add Meena ne chappal kho di")
    telegram.ask(chat, RAVI, "/r add Asha bus mein so gayi")
    assert "bus" in telegram.ask(chat, RAVI, "/r asha").text
    telegram.ask(chat, RAVI, "/r del 2")
    listed = telegram.ask(chat, RAVI, "/r list").text
    assert "chappal" in listed and "bus" not in listed


@scenario
def gaali_is_aimed(gb, telegram, chat):
    hers = telegram.say(chat, MEENA, "hello")
    unaimed = telegram.ask(chat, RAVI, "/gaali")
    assert unaimed.notified == []
    assert telegram.ask(chat, RAVI, "/g meena").notified == [MEENA["id"]]
    assert telegram.ask(chat, RAVI, "/g", reply_to=hers).reply_to == hers["message_id"]
    assert telegram.ask(chat, RAVI, "/g", reply_to=unaimed).notified == [RAVI["id"]]


@scenario
def own_gaalis(gb, telegram, chat):
    telegram.ask(chat, RAVI, "/g add sada hua kaddu")
    assert "kaddu" in telegram.ask(chat, RAVI, "/g list").text
    telegram.ask(chat, RAVI, "/g del sada hua kaddu")
    assert "kaddu" not in telegram.ask(chat, RAVI, "/g list").text


@scenario
def chup_and_gender(gb, telegram, chat):
    telegram.ask(chat, MEENA, "/chup")
    telegram.say(chat, MEENA, "this is definately the best")
    assert "/chup" in telegram.ask(chat, RAVI, "/g Meena").text
    assert "Noted" in telegram.ask(chat, MEENA, "/gender ladki").text


@scenario
def leaderboard(gb, telegram, chat):
    telegram.say(chat, MEENA, "oh shiiiiiiitt")
    telegram.say(chat, MEENA, "वो मादरचोद है", photo=[])
    edited = telegram.say(chat, RAVI, "oh shít")
    telegram.edit(edited, "oh shít yaar")
    board = telegram.ask(chat, ASHA, "/a")
    assert "Meena: 2" in board.text and "Ravi: 1" in board.text
    assert board.notified == [MEENA["id"]]
    telegram.say(chat, RAVI, "what the fuck")
    assert set(telegram.ask(chat, ASHA, "/ashleellaundakaun 7d").notified) == {MEENA["id"], RAVI["id"]}


@scenario
def new_learns_an_article_or_the_term(gb, telegram, chat):
    lesson = telegram.ask(chat, RAVI, "/new zorbling").text
    assert "Zorbling" in lesson
    total, new, distinct = map(int, re.findall(r"\d+", lesson))
    assert (total, distinct) == (15, 13) and new >= 3
    assert "nahi mila" in telegram.ask(chat, RAVI, "/new blorptastic").text


@scenario
def correction_and_votes(gb, telegram, chat):
    correction = telegram.ask(chat, RAVI, "this is definately the best")
    assert "definitely" in correction.text
    assert list(correction.buttons) == ["👍", "➕", "👎"]
    assert "👍1 ➕0 👎0" in telegram.tap(correction, ASHA, "👍")
    assert "👍0 ➕0 👎1" in telegram.tap(correction, ASHA, "👎")
    assert "👍0 ➕1 👎1" in telegram.tap(correction, RAVI, "➕")
    # Ravi was just corrected, and the word is now known: only Asha's typo is left.
    telegram.say(chat, RAVI, "did you recieve it")
    telegram.say(chat, MEENA, "this is definately the best")
    hers = telegram.say(chat, ASHA, "what is your new adress")
    assert telegram.replies(chat, 2)[1].reply_to == hers["message_id"]


@scenario
def settings_are_for_admins(gb, telegram, chat):
    telegram.admins[chat].append(ASHA)
    menu = telegram.ask(chat, ASHA, "/settings")
    assert "admins" in telegram.tap(menu, RAVI, "Corrections")
    telegram.tap(menu, ASHA, "Corrections")
    assert "Corrections: ❌" in telegram.replies(chat, 2)[1].buttons
    telegram.tap(menu, ASHA, "Mon")
    assert "❌ Mon gaali" in telegram.replies(chat, 3)[2].buttons
    telegram.say(chat, RAVI, "this is definately the best")
    assert "admins" in telegram.ask(chat, RAVI, "/settings").text


@scenario
def settings_pages(gb, telegram, chat):
    telegram.admins[chat].append(ASHA)
    menu = telegram.ask(chat, ASHA, "/settings")
    menu = press_in_turn(telegram, menu, "Post time", "21:00", "Zone", "London")
    assert {"Post time: 21:00", "Zone: London"} <= set(menu.buttons)


@scenario
def settings_for_gap_and_level(gb, telegram, chat):
    telegram.admins[chat].append(ASHA)
    menu = telegram.ask(chat, ASHA, "/settings")
    menu = press_in_turn(telegram, menu, "gap", "15 min", "level", "halka")
    assert {"Correction gap: 15 min", "/g level: halka"} <= set(menu.buttons)


@scenario
def settings_in_a_topic(gb, telegram, chat):
    telegram.admins[chat].append(ASHA)
    menu = telegram.ask(chat, ASHA, "/settings", message_thread_id=77, is_topic_message=True)
    after = press_in_turn(telegram, menu, "📌", "Apostrophes", "Zone", "Wapas")
    assert {label.split()[0] for label in set(menu.buttons) - set(after.buttons)} == {"📌", "Apostrophes:"}


@scenario
def answer_stays_in_its_topic(gb, telegram, chat):
    answer = telegram.ask(chat, RAVI, "/help", message_thread_id=77, is_topic_message=True)
    assert answer.message["message_thread_id"] == 77


@scenario
def notes_follow_a_migration(gb, telegram, chat):
    telegram.ask(chat, RAVI, "/yk wifi tiger99")
    telegram.migrate(chat, chat - 10**12, RAVI)
    assert "tiger99" in telegram.ask(chat - 10**12, RAVI, "/yd wifi").text


@scenario
def what_is_not_for_gb_gets_no_answer(gb, telegram, chat):
    telegram.push(message={"chat": "broken"})
    telegram.say(chat, RAVI, "/help@other_bot")
    telegram.say(
        chat, RAVI, "/help", forward_origin={"type": "hidden_user", "sender_user_name": "X", "date": 1}
    )
    telegram.say(chat, RAVI, sticker={})
    telegram.say(chat, user(BOT_ID + 1, "Half \ud83d"), "half an emoji \ud83d")
    last = telegram.say(chat, RAVI, "/yd")
    assert telegram.replies(chat)[0].reply_to == last["message_id"]


@scenario
def check_and_stats_work_meanwhile(gb, telegram, chat):
    link = telegram.say(chat, RAVI, "😂 https://example.org/x")
    telegram.say(chat, ASHA, "oh shit", reply_to=link)
    telegram.ask(chat, ASHA, "/yd")
    stats = json.loads(gb.command("stats", f"--chat={chat}", "--all", "--json").stdout)
    assert (stats["links"]["Ravi"], stats["gaalis"]["Asha"], stats["commands"]["Asha"]) == (1, 1, 1)
    assert stats["quotes"]["Asha"] == {"Ravi": 1}
    checked = json.loads(gb.command("check", stdin="oh shiiit\n").stdout)
    assert checked["gaalis"] == [{"start": 3, "end": 9, "word": "shit"}]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    chats = {play: -100 - n for n, play in enumerate(SCENARIOS)}
    folder = tmp_path_factory.mktemp("commands")
    with (
        FakeTelegram() as telegram,
        FakeWikipedia() as wikipedia,
        GBProcess(folder, telegram, chats=chats.values(), wikipedia=wikipedia.url) as gb,
    ):
        gb.start()
        with ThreadPoolExecutor(len(chats)) as pool:
            outcomes = {play: pool.submit(play, gb, telegram, chat) for play, chat in chats.items()}
        yield gb, outcomes


@pytest.mark.parametrize("play", SCENARIOS)
def test_scenario(played, play):
    played[1][play].result()


def test_the_log_holds_no_message_text(played):
    assert not re.search("tiger99|chappal|definately|zorbling", played[0].output)

import json
from unittest.mock import ANY

import pytest

from tests.support.cli import Shell


@pytest.fixture
def gb(tmp_path):
    return Shell(tmp_path / "home")


def test_check_gives_one_line_of_json_for_each_line(gb):
    first, empty, emoji = gb.rows("check", stdin="\ufeffdefinately bakwas shiiit\r\n\n😂 shit")
    assert first == {
        "text": "definately bakwas shiiit",
        "gaalis": [{"start": 18, "end": 24, "word": "shit"}],
        "corrections": [{"start": 0, "end": 10, "fix": "definitely"}],
        "languages": [
            {"start": 0, "end": 10, "language": "en"},
            {"start": 11, "end": 17, "language": "hi"},
            {"start": 18, "end": 24, "language": "en"},
        ],
        "names": [],
        "mood": ANY,
    }
    assert empty == {
        "text": "",
        "gaalis": [],
        "corrections": [],
        "languages": [],
        "names": [],
        "mood": {"label": "neutral", "score": 0},
    }
    assert emoji["gaalis"] == [{"start": 2, "end": 6, "word": "shit"}]
    assert not (gb.home / "gb.sqlite3").exists()


def test_check_lists_names(gb):
    [row] = gb.rows("check", stdin="kal goa chalein")
    assert row["names"] == [{"start": 4, "end": 7, "kind": "place"}]


def test_translit(gb):
    [row] = gb.rows("translit", stdin="नहीं\n")
    assert row["text"] == "नहीं" and "nahi" in row["spellings"]


def test_chat_keeps_its_state_and_stats_read_it(gb):
    said = gb(
        "chat", "--as", "Ravi", stdin="/yk wifi hunter2\nshit\n:as [b]Asha\n:reply I definately agree\n:2\n"
    )
    assert "definitely" in said and "seekh liya" in said and "Ravi:" not in said
    assert gb("chat", stdin="/yd wifi\n") == "wifi:\nhunter2\n"
    assert gb.rows("check", "--chat=0", stdin="I definately agree")[0]["corrections"] == []
    assert json.loads(gb("stats", "--chat=0", "--json")) == {
        "messages": {"Ravi": 2, "[b]Asha": 1, "Dost": 1},
        "gaalis": {"Ravi": 1},
        "links": {},
        "corrections": {"[b]Asha": 1},
        "commands": {"Ravi": 1, "Dost": 1},
        "quotes": {"[b]Asha": {"Ravi": 1}},
    }
    assert "[b]Asha" in gb("stats", "--chat=0", "--all")
    assert "Terminal" in gb("chats")
    assert not [path for path in [gb.home, *gb.home.rglob("*")] if path.stat().st_mode & 0o077]


@pytest.mark.parametrize(
    ("args", "env", "message"),
    [
        (["stats", "--chat=-5"], {}, "gb chats"),
        (["chats"], {"GB_CHATS": "family"}, "GB_CHATS"),
        (["chats"], {"GB_TIMEZONE": "Mars"}, "GB_TIMEZONE"),
        (["run"], {"GB_TOKEN": "'123:abc'"}, "BotFather"),
    ],
)
def test_a_mistake_gets_one_clear_line(gb, args, env, message):
    assert message in gb.fails(*args, env=env)


def test_input_that_is_not_utf8_is_named(gb):
    assert "UTF-8" in gb.fails("check", stdin="नहीं".encode("utf-16"))


def test_learn_teaches_one_chat_its_hinglish_and_english_lines(gb, tmp_path):
    text = tmp_path / "words.txt"
    text.write_bytes(
        "\ufeffaaj definately milte hain\r\nje ne suis pas très content de cette recieve\r\n".encode()
    )
    assert gb("learn", text, "--chat=-5") == "Kept 1 of 2 lines: 4 words, 4 distinct, 1 new.\n"
    [row] = gb.rows("check", "--chat=-5", stdin="I will definately recieve it")
    assert [correction["fix"] for correction in row["corrections"]] == ["receive"]


def test_learn_takes_nothing_if_one_file_is_bad(gb, tmp_path):
    (tmp_path / "good.txt").write_text("aaj definately milte hain")
    (tmp_path / "bad.txt").write_text("kal milte hain", encoding="utf-16")
    assert "bad.txt is not UTF-8" in gb.fails(
        "learn", tmp_path / "good.txt", tmp_path / "bad.txt", "--chat=-5"
    )
    assert gb("chats") == ""


def test_learn_turns_devanagari_into_hinglish(gb, tmp_path):
    (tmp_path / "hindi.txt").write_text("यह टिमटिमाहट बहुत सुंदर है", encoding="utf-8")
    gb("learn", tmp_path / "hindi.txt", "--chat=0")
    assert "timtimahat" in gb("chat", stdin="/shabd\n")

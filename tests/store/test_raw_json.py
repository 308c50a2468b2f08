"""Of Telegram's JSON, the same is kept whether a message is new or was stored by schema 1."""

import json
import sqlite3
from contextlib import closing

from gb.adapters.telegram.incoming import parse_message
from gb.store.database import MIGRATIONS, Database

PLAIN = {"message_id": 3, "from": {"id": 7, "first_name": "Ravi"}, "chat": {"id": -5, "type": "group"}}
PLAIN |= {"date": 100, "caption": '["चलो"]\n', "caption_entities": [], "has_media_spoiler": True}
CASES = [
    ({}, {}),
    ({"location": {"latitude": 12.9716}, "venue": {"address": "raaz"}}, {"location": {}, "venue": {}}),
    ({"contact": {"phone_number": "raaz"}}, {"contact": {}}),
    ({"photo": [{"file_id": "raaz"}], "yet_unknown": "raaz"}, {"photo": {}}),
    ({"sticker": {"file_id": "raaz", "emoji": "😂"}}, {"sticker": {"emoji": "😂"}}),
    ({"sticker": {"file_id": "raaz"}}, {"sticker": {}}),
    ({"forward_origin": {"sender_user_name": "raaz"}}, {"forward_origin": {}}),
]
KEPT = [PLAIN | kept for _, kept in CASES]


def test_new_messages():
    assert [json.loads(parse_message(PLAIN | sent, 99).raw) for sent, _ in CASES] == KEPT


def test_messages_of_schema_1(tmp_path):
    path = tmp_path / "gb.sqlite3"
    with closing(sqlite3.connect(path)) as old, old:
        old.executescript(MIGRATIONS[0].read_text() + "PRAGMA user_version = 1;")
        rows = [(json.dumps(PLAIN | sent, ensure_ascii=False),) for sent, _ in CASES]
        old.executemany("INSERT INTO raw_messages VALUES (NULL, ?)", rows)
    with closing(Database(path)) as db:
        assert [json.loads(raw) for raw in db.column("SELECT json FROM raw_messages")] == KEPT
    assert b"raaz" not in path.read_bytes()


def test_media_of_new_and_stored_messages(tmp_path):
    fields = ("sticker", "photo", "live_photo", "voice", "video", "video_note", "document")
    kinds = ["sticker", "photo", "photo", "voice", "video", "video"]
    assert [parse_message(PLAIN | {field: {}}, 99).media for field in fields] == [*kinds, None]
    path = tmp_path / "gb.sqlite3"
    with closing(sqlite3.connect(path)) as old, old:
        old.executescript(MIGRATIONS[0].read_text() + "PRAGMA user_version = 1;")
        for field in fields:
            old.execute(
                """INSERT INTO messages (chat, member, time, kind, text, public, forwarded)
                VALUES (1, 1, 0, 'chat', '', 1, 0)"""
            )
            old.execute("INSERT INTO raw_messages VALUES (NULL, ?)", (json.dumps(PLAIN | {field: {}}),))
    with closing(Database(path)) as db:
        assert db.column("SELECT type FROM media ORDER BY message") == kinds

"""The declaration is held against the schema, and against a chat that has rows in every table."""

import json
from dataclasses import replace

import pytest

from gb.features.reminders.queries import Reminders
from gb.features.voices.queries import Voices
from gb.handlers.commands import handle_press
from gb.messages import AutoDelete, ButtonPress, PollAnswer, Reaction, Reply
from gb.store import personal_data
from gb.store.chats import Chats
from gb.store.export import rows
from gb.store.fates import NO_TEXT, of_member, stays
from gb.store.imports import Imports
from gb.store.inbox import Inbox
from gb.store.incidents import Incidents
from gb.store.jobs import Job, Jobs
from gb.store.lists import WordList
from gb.store.log import Log
from gb.store.members import Members
from gb.store.notes import Notes
from gb.store.outbox import Outbox
from gb.store.personal_data import TABLES
from gb.store.rounds import Round, Rounds
from gb.store.search import term_hash
from gb.store.talk import Talk
from gb.store.words import Words
from tests.support.group import ASHA, KABIR, MEERA, RAVI

# Columns that hold a key, but have no foreign key.
LOOSE = {
    "members": {"member", "asker", "author", "target", "about"},
    "messages": {"message", "source", "request", "reply_to"},
}
#: What Ravi's one message, and the copies of it, hold.
IN_MESSAGE = ("zebra", "definately", term_hash("48213"))
#: What else is his.
ELSEWHERE = ("okapi", "tapir", "lemur", "dingo", "gecko", "bison", "hyena", "quokka", "wombat", "ocelot")


def tables(db):
    return db.column("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'search_*'")


def pointing_at(db, parent):
    loose = db.execute(
        """SELECT t.name, c.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
        WHERE t.type = 'table' AND c.type = 'INTEGER'"""
    )
    return {*db.references(parent), *(found for found in loose if found[1] in LOOSE[parent])}


def test_every_table_is_declared(world):
    assert set(tables(world.db)) - {"sqlite_sequence"} == set(TABLES), (
        "A table needs a migration, and a fate in gb/store/personal_data.py."
    )


@pytest.mark.parametrize(("parent", "way"), [("members", "forgetme"), ("messages", "mita")])
def test_every_column_that_points_at_a_member_or_a_message_has_a_fate(world, parent, way):
    declared = {(name, c) for name, table in TABLES.items() for f in table.fates(way) for c in f.columns}
    assert not pointing_at(world.db, parent) - declared


def test_every_table_has_a_fate_or_a_reason():
    for name, table in TABLES.items():
        assert table.export and all(table.fates(way) for way in ("mita", "forgetme", "keep")), name


def fill_from_schema(world, table, rows):
    """Add a row that points at `rows`, which maps a table to the key and marker word of a row in it.

    Its text is the marker of whatever it is deleted with: Ravi's message, or else Ravi, or else the chat.
    """
    db, values, markers = world.db, {}, {"giraffe"}
    sql = 'SELECT "from", "table", on_delete FROM pragma_foreign_key_list(?)'
    parents = {column: (parent, action) for column, parent, action in db.execute(sql, (table,))}
    columns = db.execute('SELECT name, type, "notnull", dflt_value FROM pragma_table_info(?)', (table,))
    texts = []
    for column, kind, required, default in columns.fetchall():
        loose = next((name for name in LOOSE if kind == "INTEGER" and column in LOOSE[name]), None)
        parent, action = parents.get(column, (loose, None))
        if parent and parent != table:
            if parent not in rows:
                found = db.value(f"SELECT rowid FROM {parent}")
                rows[parent] = (found, "giraffe") if found else fill_from_schema(world, parent, rows)
            values[column], marker = rows[parent]
            if action == "CASCADE":
                markers.add(marker)
        elif kind == "TEXT":
            texts.append(column)
        elif required and default is None:
            # As a time, it is not due while a test runs.
            values[column] = int(world.now) + 365 * 86400
    marker = min(markers, key=("zebra", "okapi", "giraffe").index)
    # The column may be read as JSON, or be held to a few values.
    values |= dict.fromkeys(texts, json.dumps([marker]))
    db.execute("PRAGMA ignore_check_constraints = ON")
    names, blanks = ", ".join(f'"{name}"' for name in values), ", ".join("?" * len(values))
    row = f"({names}) VALUES ({blanks})" if values else "DEFAULT VALUES"
    return db.insert(f"INSERT INTO {table} {row}", *values.values()), marker


def fill(world, group):
    """A row in every table, and one of Ravi's wherever a row can be someone's. Returns his message."""
    group.say("zebra shit, I definately saw 48213 https://zebra.in aur woh bahut accha tha", RAVI)
    original = group.last
    group.press("➕", MEERA)
    group.say("/r add", MEERA, to=original)
    group.say("/yk sighting", MEERA, to=original)
    group.say("/yd sighting", MEERA)
    group.say("/remind kal 6 baje", MEERA, to=original)
    group.say("/remind kal 7 baje okapi", RAVI)
    group.say("/remind @ravi_k kal 8 baje chai", MEERA)
    group.say("I will recieve it tomorrow", KABIR)
    group.press("👍", RAVI)
    world.handle(Reaction(group.id, group.last.id, RAVI, ("😂",)))
    world.handle(Reaction(group.id, original.id, MEERA, ("😂",)))
    group.say("/new Kubernetes", RAVI)
    lesson = group.last
    group.say("/poll chai ya coffee", MEERA)
    world.handle(PollAnswer(group.id, group.gb_last.poll_id, RAVI, (0,)))
    group.say("GB hello", MEERA)
    db, chat, now = world.db, group.chat, world.now
    with db.transaction():
        for reminder in Reminders(chat).all():
            Reminders(chat).note_firing(reminder.key, now)
    members, log = Members(chat), Log(chat)
    ravi, meera = members.meet(RAVI), members.meet(MEERA)
    with db.transaction():
        members.update(ravi, gender="quokka")
        personal_data.merge_members(
            db, chat.key, keep=ravi.key, drop=members.meet_in_file("RK", None, saved=False).key
        )
        Notes(chat).add("loaded", "tapir", ravi.key, now)
        Notes(chat).add("quote", "ocelot", meera.key, now)
        db.execute("UPDATE notes SET about = ? WHERE name = 'quote'", (ravi.key,))
        Notes(chat).add("old", "giraffe", meera.key, now)
        db.execute("UPDATE notes SET retired_by = ? WHERE name = 'old'", (ravi.key,))
        Incidents(chat).add("lemur", None, ravi.key, now)
        Incidents(chat).add("dingo", ravi.key, meera.key, now)
        Talk(chat).keep(ravi.key, "therapist", {"said": "gecko"}, now)
        assert Talk(chat).vote(log.find(group.id, group.gb_last.id).key, ravi.key, 1)
        Words(chat).teach({"bison": 2}, "text", log.find(group.id, lesson.id).key)
        Words(chat).teach_pairs({("bison", "hyena"): 2}, log.find(group.id, lesson.id).key)
        asked = Round("kisne", 0, log.find(group.id, lesson.id).key, ravi.key, None, None, 2**40)
        Rounds(chat).guess(Rounds(chat).start(asked, 0), ravi.key, 0)
        # The game itself cancels an open round whose line is erased, but not a finished one.
        Rounds(chat).guess(Rounds(chat).start(asked._replace(line=None, ends=None), 0), ravi.key, 0)
        Voices(chat).begin(0, 2**40, {ravi.key: 1})
        WordList(chat, "insults").add("giraffe")
        Chats(db).set_owner(ASHA.id)
        Inbox(db).add(chat.key, AutoDelete(group.id, int(now), 0))
        Imports(chat).keep_zone("UTC")
        db.execute("INSERT INTO past_secrets (chat, digest) VALUES (?, 1)", (chat.key,))
        db.execute(
            "INSERT INTO erasures (chat, member, done, last) VALUES (?, ?, 0, 0)", (chat.key, meera.key)
        )
        Jobs(db).add(Job(0, chat.key, ravi.key, None, None, "roman", {"text": "wombat"}))
        Jobs(db).add(Job(0, chat.key, meera.key, None, None, "roman", {"text": original.text}))
        replies = [
            Reply(group.id, ("wombat",), asker=ravi.key),
            Reply(group.id, ("Ravi: zebra shit, I…",), asker=meera.key),
            Reply(group.id, ("*definately",), reply_to=original.id),
            Reply(group.id, ("Kaand #2: lemur",), asker=meera.key),
            Reply(group.id, ("giraffe saw it",), asker=meera.key),
        ]
        Outbox(db).add(replies, now)
        known = {
            "chats": (chat.key, "giraffe"),
            "members": (ravi.key, "okapi"),
            "messages": (log.find(group.id, original.id).key, "zebra"),
        }
        for table in tables(db):
            if not db.value(f"SELECT 1 FROM {table}"):
                known[table] = fill_from_schema(world, table, known)
    return original


@pytest.fixture
def original(world, group, other, monkeypatch):
    other.say("narwhal", RAVI)
    original = fill(world, group)
    # The jobs stay waiting.
    monkeypatch.setattr(world.bot.jobs, "waiting", list)
    return original


def settle(world):
    world.wait(1)
    while world.bot.busy:
        world.wait()


def as_admin(world, event):
    """Without the job that asks Telegram who the admins are."""
    world.apply(lambda: handle_press(world.services, world.group(event.chat_id).chat, event, world.now, True))
    settle(world)


def left(world, words):
    return [word for word in words if world.on_disk(word)]


def traces_after_forgetme(world, group):
    ravi = Members(group.chat).meet(RAVI).key
    group.say("/forgetme", RAVI)
    group.press("Haan", RAVI)
    settle(world)
    # GB's last words to him are logged after the erasure began.
    spared = {("aliases", "member"), ("messages", "reply_member"), ("messages", "member")}
    # Of his own messages, only what tells an import to skip them is left.
    sql = "SELECT DISTINCT kind, text, marks, reply_to, reply_member FROM messages WHERE member = ?"
    traces = [row for row in world.db.execute(sql, (ravi,)) if row != ("erased", "", None, None, None)]
    traces += left(world, IN_MESSAGE + ELSEWHERE)
    return traces + [
        (table, column)
        for table, column in pointing_at(world.db, "members") - spared
        if world.db.value(f"SELECT 1 FROM {table} WHERE {column} = ?", ravi)
    ]


def test_the_chat_fills_every_table(world, original):
    assert not [table for table in tables(world.db) if not world.db.value(f"SELECT 1 FROM {table}")]
    assert left(world, IN_MESSAGE + ELSEWHERE) == [*IN_MESSAGE, *ELSEWHERE]


def test_forgetme_leaves_nothing_of_the_member_and_all_of_the_others(world, group, original):
    assert not traces_after_forgetme(world, group)
    assert world.on_disk("giraffe saw it") and world.on_disk("narwhal") and Notes(group.chat).get("old")


@pytest.mark.parametrize(
    "name", [name for name, table in TABLES.items() if any(f.change for f in table.fates("forgetme"))]
)
def test_a_table_dropped_from_forgetme_is_noticed(world, group, original, monkeypatch, name):
    # A row that goes with its parent's would be erased all the same.
    parents = world.db.column("""SELECT "table" FROM pragma_foreign_key_list(?)""", name)
    for table in {name} | set(parents) - {"chats", "members", "messages"}:
        dropped = replace(TABLES[table], forgetme=stays("dropped"), mita=stays("dropped"))
        monkeypatch.setitem(TABLES, table, dropped)
    assert traces_after_forgetme(world, group)


@pytest.mark.parametrize("declared", [True, False])
def test_a_new_table_is_filled_from_its_schema(world, group, monkeypatch, request, declared):
    world.db.execute("CREATE TABLE sips (mug INTEGER NOT NULL REFERENCES mugs ON DELETE CASCADE, said TEXT)")
    world.db.execute(
        """CREATE TABLE mugs (key INTEGER PRIMARY KEY, size TEXT CHECK (size IN ('S', 'L')),
        time INTEGER NOT NULL, member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE)"""
    )
    if declared:
        monkeypatch.setitem(TABLES, "mugs", of_member("member"))
    request.getfixturevalue("original")
    assert "okapi" in world.db.value("SELECT said FROM sips")
    assert traces_after_forgetme(world, group) == ([] if declared else ["okapi", ("mugs", "member")])


def test_mita_leaves_nothing_of_the_message(world, group, original):
    key = Log(group.chat).find(group.id, original.id).key
    group.say("/mita", RAVI, to=original)
    settle(world)
    assert not left(world, IN_MESSAGE)
    for table, column in world.db.references("messages"):
        assert not world.db.value(f"SELECT 1 FROM {table} WHERE {column} = ?", key), table
    assert left(world, ELSEWHERE) == [word for word in ELSEWHERE if word != "gecko"]


def test_keep_leaves_text_only_where_it_was_saved_on_purpose(world, group, original):
    with world.db.transaction():
        group.chat.configure(keep_days=7)
    world.wait(days=8)
    settle(world)
    holding = {
        table
        for table in tables(world.db)
        for row in world.db.execute(f"SELECT * FROM {table}")
        if "zebra" in str(row)
    }
    with_a_reason = {
        name
        for name, table in TABLES.items()
        if all(fate.why and fate != NO_TEXT and "goes with" not in fate.why for fate in table.fates("keep"))
    }
    assert {"notes", "incidents", "jobs", "outbox"} <= holding <= with_a_reason
    assert not world.on_disk(term_hash("48213"))


def test_erasechat_empties_every_table(world, group, original):
    old = group.chat.key
    anonymous = ASHA._replace(id=group.id, anonymous=True)
    group.say("/erasechat", anonymous)
    press = world.sent[-1][1].buttons[0][0].data
    as_admin(world, ButtonPress(group.id, "1", ASHA, press, 1))
    assert not left(world, (*IN_MESSAGE, *ELSEWHERE, "giraffe", "recieve", "Meera"))
    assert world.on_disk("narwhal")
    for table, column in set(world.db.references("chats")) - {("members", "chat")}:
        assert not world.db.value(f"SELECT 1 FROM {table} WHERE {column} = ?", old), table
    assert not world.db.value("SELECT 1 FROM cooldowns JOIN members ON key = member WHERE chat = ?", old)


def test_a_merge_moves_every_row(world, group, original):
    members = Members(group.chat)
    with world.db.transaction():
        ravi, kept = members.meet(RAVI).key, members.meet_in_file("Other", None, saved=False).key
        columns = pointing_at(world.db, "members")

        def held(key):
            return {(t, c) for t, c in columns if world.db.value(f"SELECT 1 FROM {t} WHERE {c} = ?", key)}

        before = held(ravi)
        personal_data.merge_members(world.db, group.chat.key, keep=kept, drop=ravi)
    assert held(kept) == before and not held(ravi)


def test_an_export_says_whose_words_a_note_holds_and_omits_retired_incidents(world, group, original):
    world.db.execute("UPDATE incidents SET retired = 1 WHERE text = 'lemur'")
    exported = list(rows(group.chat))
    note = next(row for row in exported if row.get("name") == "sighting")
    assert (note["user_id"], note["about_user_id"], note["spoiler"]) == (MEERA.id, RAVI.id, False)
    assert "dingo" in str(exported) and "lemur" not in str(exported)

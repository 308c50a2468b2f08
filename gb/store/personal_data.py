"""Each table's fate under /mita, /forgetme, /keep, /erasechat, merging and export.

Erasing, blanking and exporting run what is declared here, and a test holds it against the schema.
A new table is usually one line:

    "scores": of_member("member"),
    "moods": finding(),
    "bets": Table(mita=delete("message"), forgetme=(delete("member"), set_null("judge")),
                  keep=update("text = ''", "message"), export="a game's state"),

`gb.store.fates` explains the terms. Fates run from the top down, and those of `messages` last.
"""

import json
from collections.abc import Iterator, Sequence

from gb.store.database import Database
from gb.store.fates import (
    NO_TEXT,
    THESE,
    WITH_MESSAGE,
    ExportQuery,
    Fate,
    Table,
    Way,
    delete,
    derived,
    finding,
    goes_with,
    impersonal,
    of_member,
    of_message,
    set_null,
    stays,
    update,
)

_OPTED_OUT = "(quiet OR uncorrected OR forgotten)"
_ADDRESSES = "(SELECT id FROM addresses WHERE chat IN (:chat, :fresh))"
_OWED = "work that is owed"
# A finished round stays, for the points that were won in it.
_ROUND_ENDS = (
    delete(where=f"ends NOTNULL AND line IN {THESE}"),
    update("line = NULL, author = NULL", "line"),
)
_EMPTIED = """kind = 'erased', reply_member = NULL,
    reply_to = NULL, forwarded = 0, edited = NULL, upload = NULL"""
_SAVED = stays("it was saved on purpose")
# Not the message that a note was taken from, which is its own author's to erase.
_NOTE_COPIES = """SELECT m.key FROM notes AS n JOIN note_copies ON note = n.key
    JOIN messages AS m ON m.key = message WHERE n.key IN ({}) AND (m.kind = 'bot' OR m.member = n.member)"""
_MODEL_TURNS = delete(
    "message",
    where=f"""chat = :chat AND (message IN {THESE}
    OR EXISTS (SELECT 1 FROM json_each(sources) WHERE value IN {THESE}))""",
)
_EXCHANGES = delete(where=f"key IN (SELECT exchange FROM exchange_messages WHERE message IN {THESE})")
# The way back from a removal can hold the removed words, whoever wrote them.
_UNDO_WITH_WORDS = update("undo = NULL", where="chat = :chat AND undo_has_words")
_REMINDERS_OF_MEMBER = (
    delete("member", "target"),
    delete(where=f"(SELECT member FROM messages WHERE key = source) IN {THESE}"),
)

TABLES: dict[str, Table] = {
    "messages": Table(
        # An empty row stays, which no statistic counts, so that no import or edit brings it back.
        mita=(update(_EMPTIED, "key"), stays("it is only a key", "reply_to")),
        forgetme=(
            stays("each is emptied as under /mita, so that imports know it by its time and id", "member"),
            goes_with("the slices of `erasure.run_slice`", "reply_member"),
        ),
        keep=update("text = '', marks = NULL, public = 0, blanked = 1", "key"),
        erasechat=goes_with("the slices of `erasure.run_slice`"),
        export=ExportQuery(
            "message",
            """SELECT m.key, m.id, m.time, who.name AS member, who.user_id, m.kind,
                iif(NOT m.public AND EXISTS (SELECT 1 FROM note_copies JOIN notes ON notes.key = note
                    WHERE message = m.key AND retired NOTNULL), '', m.text) AS text,
                m.public, m.forwarded, m.reply_to, m.edited, m.imported, m.expires
            FROM messages AS m JOIN members AS who ON who.key = m.member
            WHERE m.chat = ? AND m.kind != 'erased' AND (who.forgotten IS NULL OR m.time > who.forgotten)
            ORDER BY m.time, m.key""",
        ),
    ),
    "media": of_message(keep=stays("it holds only the type of file")),
    "raw_messages": of_message(keep=delete("message"), export="the text is exported"),
    "links": finding(keep=update("url = ''", "message")),
    "gaalis": finding(keep=stays("it holds only the word list's own form")),
    "switches": finding(),
    "tallies": finding(),
    "readings": finding(keep=delete("message")),
    "name_mentions": finding(keep=delete("message")),
    "rereadings": of_message(keep=delete("message"), export=_OWED),
    "reactions": Table(
        mita=delete("message"),
        forgetme=delete("member"),
        keep=delete("message"),
        export=ExportQuery(
            "reaction",
            """SELECT r.message, r.emoji, who.name AS member, who.user_id
            FROM reactions AS r JOIN messages AS m ON m.key = r.message
                LEFT JOIN members AS who ON who.key = r.member
            WHERE m.chat = ? ORDER BY r.message""",
        ),
    ),
    "polls": Table(
        mita=delete("message", "post"),
        forgetme=WITH_MESSAGE,
        keep=delete("message", "post"),
        export=ExportQuery(
            "poll",
            """SELECT p.key, m.time, who.name AS member, who.user_id, p.question, p.options
            FROM polls AS p JOIN messages AS m ON m.key = p.message JOIN members AS who ON who.key = m.member
            WHERE p.chat = ? ORDER BY p.key""",
        ),
    ),
    "poll_votes": Table(
        mita=goes_with("its poll"),
        forgetme=delete("member"),
        keep=goes_with("its poll"),
        erasechat=goes_with("its poll"),
        merge=delete(
            where=f"member IN {THESE} AND poll IN (SELECT poll FROM poll_votes WHERE member = :kept)"
        ),
        export=ExportQuery(
            "poll_vote",
            """SELECT v.poll, m.time, who.name AS member, who.user_id, v.option
            FROM poll_votes AS v JOIN polls AS p ON p.key = v.poll JOIN messages AS m ON m.key = p.message
                JOIN members AS who ON who.key = v.member
            WHERE p.chat = ? ORDER BY v.poll""",
        ),
    ),
    "sightings": Table(
        mita=delete("message"),
        edit=delete("message"),
        forgetme=goes_with("its message", "member"),
        keep=delete("message"),
        # Words used under several names must not pass for words that several people use.
        merge=delete(
            where=f"""chat = :chat AND member IN {THESE}
            AND word IN (SELECT word FROM sightings WHERE chat = :chat AND member = :kept)"""
        ),
        export="found again from the text",
    ),
    "search": derived(goes_with("its message's text, by a trigger"), erasechat=WITH_MESSAGE),
    "notes": Table(
        mita=delete(
            # One that was taken from an imported message is known only by its value.
            where=f"""key IN (SELECT note FROM note_copies JOIN messages AS m ON m.key = message
                WHERE message IN {THESE} AND m.kind != 'bot')
            OR chat = :chat AND key IN (
                SELECT note FROM note_copies JOIN messages AS m ON m.key = message
                WHERE note = notes.key AND m.kind != 'bot'
                AND (m.reply_member, notes.value)
                    IN (SELECT member, text FROM messages WHERE key IN {THESE}))""",
            copies=_NOTE_COPIES,
        ),
        forgetme=(delete("member", "about", copies=_NOTE_COPIES, dated="time"), set_null("retired_by")),
        keep=_SAVED,
        export=ExportQuery(
            "note",
            """SELECT n.name, n.value, n.time, n.spoiler, who.name AS member, who.user_id,
                speaker.name AS about, speaker.user_id AS about_user_id
            FROM notes AS n LEFT JOIN members AS who ON who.key = n.member
                LEFT JOIN members AS speaker ON speaker.key = coalesce(n.about, (
                    SELECT m.member FROM note_copies JOIN messages AS m ON m.key = message
                    WHERE note = n.key AND m.kind != 'bot' AND m.member IS NOT n.member))
            WHERE n.chat = ? AND n.retired IS NULL ORDER BY n.folded""",
        ),
    ),
    "note_copies": of_message(),
    "past_secrets": impersonal("digests with no author, which keep old passwords masked"),
    "incidents": Table(
        mita=delete(
            "source",
            where=f"""chat = :chat AND (source IN {THESE}
            OR (about, text) IN (SELECT member, text FROM messages WHERE key IN {THESE}))""",
            words="text",
        ),
        forgetme=delete("member", "about", words="text", dated="time"),
        keep=_SAVED,
        export=ExportQuery(
            "incident",
            """SELECT i.number, i.text, i.time, i.spoiler, who.name AS member, who.user_id,
                speaker.name AS about, speaker.user_id AS about_user_id
            FROM incidents AS i LEFT JOIN members AS who ON who.key = i.member
                LEFT JOIN members AS speaker ON speaker.key = i.about
            WHERE i.chat = ? AND i.retired IS NULL ORDER BY i.number""",
        ),
    ),
    "words": Table(
        mita=delete(
            where=f"""chat = :chat AND source = 'vote'
            AND word IN (SELECT typo FROM corrections WHERE message IN {THESE})"""
        ),
        forgetme=goes_with("the message that had the typo, or with `taught_words`"),
        keep=_SAVED,
        export="`gb learn` teaches them again",
    ),
    "word_pairs": Table(
        mita=goes_with("`taught_pairs`"),
        forgetme=goes_with("`taught_pairs`"),
        keep=_SAVED,
        export="`gb learn` teaches them again",
    ),
    "taught_words": of_message(keep=_SAVED),
    "taught_pairs": of_message(keep=_SAVED),
    "lessons": of_message(keep=_SAVED),
    "corrections": Table(
        mita=delete("message"),
        forgetme=WITH_MESSAGE,
        # A word that was voted on can stay, or GB would repeat a correction that the group refused.
        keep=update(
            "typo = '', fix = ''",
            where=f"""message IN {THESE}
            AND NOT (:keep_votes AND EXISTS (SELECT 1 FROM presses WHERE correction = corrections.key))""",
        ),
        export="with their votes",
    ),
    "presses": of_member(
        "member",
        export=ExportQuery(
            "vote",
            """SELECT c.message, c.typo, c.fix, v.vote, v.time, who.name AS member, who.user_id
            FROM corrections AS c CROSS JOIN votes AS v ON v.correction = c.key
                JOIN members AS who ON who.key = v.member
            WHERE c.chat = ? AND c.typo != '' ORDER BY v.key""",
        ),
    ),
    "reminders": Table(
        mita=delete("request", "source"),
        forgetme=_REMINDERS_OF_MEMBER,
        keep=_SAVED,
        # One about a quoted message has no text of its own, and points to that message's row.
        export=ExportQuery(
            "reminder",
            """SELECT r.text, r.due, r.schedule, r.source AS message, r.topic, asked.time,
                who.name AS member, who.user_id, target.name AS target, target.user_id AS target_user_id
            FROM reminders AS r JOIN messages AS asked ON asked.key = r.request
                JOIN members AS who ON who.key = r.member JOIN members AS target ON target.key = r.target
            WHERE r.chat = ? ORDER BY r.due, r.key""",
        ),
    ),
    "fired_reminders": Table(
        mita=delete("request", "source"),
        forgetme=_REMINDERS_OF_MEMBER,
        keep=stays("it is erased within a day"),
        export="it has already fired",
    ),
    "exchanges": Table(
        mita=(_EXCHANGES, _UNDO_WITH_WORDS),
        forgetme=(delete("member"), _UNDO_WITH_WORDS),
        keep=_EXCHANGES,
        export="only GB can use it",
    ),
    "exchange_messages": of_message(),
    "ledger_entries": Table(
        mita=update("what = '', message = NULL", "message"),
        forgetme=update("what = '', author = NULL", "author", dated="time"),
        keep=update("what = ''", "message"),
        export=ExportQuery(
            "share",
            """SELECT e.number AS entry, e.time, e.kind, e.what, who.name AS member, who.user_id,
                a.key AS payer_account, payer.name AS payer, s.account, bearer.name AS bearer, s.paise
            FROM ledger_entries AS e JOIN ledger_shares AS s ON s.entry = e.key
                LEFT JOIN members AS who ON who.key = e.author
                JOIN ledger_accounts AS a ON a.key = coalesce(s.payer, e.payer)
                LEFT JOIN members AS payer ON payer.key = a.member
                JOIN ledger_accounts AS b ON b.key = s.account
                LEFT JOIN members AS bearer ON bearer.key = b.member
            WHERE e.chat = ? AND NOT e.removed AND e.kind != 'monthly' ORDER BY e.number, s.rowid""",
        ),
    ),
    "ledger_accounts": Table(
        mita=NO_TEXT,
        forgetme=update("member = NULL", "member", dated="time"),
        keep=NO_TEXT,
        export="with their entries",
    ),
    "ledger_shares": impersonal("amounts, which others are owed"),
    "cooldowns": of_member("member"),
    "talk_states": Table(
        mita=delete(where=f"member IN (SELECT member FROM messages WHERE key IN {THESE})"),
        forgetme=delete("member"),
        keep=stays("it is erased after a day"),
        export="it is private, and erased after a day",
    ),
    "model_turns": Table(
        mita=_MODEL_TURNS,
        edit=_MODEL_TURNS,
        keep=_MODEL_TURNS,
        forgetme=WITH_MESSAGE,
        export="it lasts an hour",
    ),
    "spoken": of_message(),
    "taught_intents": finding(keep=delete("message")),
    "talk_votes": Table(
        mita=delete("message"), forgetme=delete("member"), keep=NO_TEXT, export="only GB can use it"
    ),
    "voices": derived(goes_with("any text that it learned, or any of its members, by a trigger")),
    "voice_members": derived(goes_with("its voice", "member")),
    "rounds": Table(
        mita=_ROUND_ENDS,
        edit=_ROUND_ENDS,
        forgetme=(delete(where=f"ends NOTNULL AND author IN {THESE}"), set_null("author")),
        keep=_ROUND_ENDS,
        export="a game's state",
    ),
    "guesses": of_member("member"),
    "lists": Table(
        # /g also keeps a copy of the gaalis that it used last.
        mita=delete(
            "message",
            where=f"""chat = :chat AND list IN ('insults', 'recent insults')
            AND entry IN (SELECT entry FROM lists WHERE message IN {THESE})""",
            words="entry",
        ),
        forgetme=WITH_MESSAGE,
        keep=_SAVED,
        export="the group's own word lists",
    ),
    "checklist_items": Table(
        mita=delete("message", words="text"),
        forgetme=delete("member", words="text", dated="time"),
        keep=_SAVED,
        export=ExportQuery(
            "list_item",
            """SELECT l.name AS list, i.text, i.done, i.time, who.name AS member, who.user_id
            FROM checklists AS l JOIN checklist_items AS i ON i.checklist = l.key
                JOIN members AS who ON who.key = i.member
            WHERE l.chat = ? ORDER BY l.key, i.key""",
        ),
    ),
    # The name is its maker's word, but the items may be others', so the list stays under a number.
    "checklists": Table(
        mita=update("name = key, message = NULL", "message"),
        forgetme=update("name = key, member = NULL, message = NULL", "member"),
        keep=_SAVED,
        export="with their items",
    ),
    "jobs": Table(
        # A job takes its words from the message that asked for it, or from the one that this replied to.
        mita=delete(
            where=f"""chat = :chat AND EXISTS (
                SELECT 1 FROM messages AS erased, json_tree(jobs.args) AS arg
                LEFT JOIN messages AS asked ON asked.origin IN {_ADDRESSES} AND asked.id = jobs.message_id
                WHERE erased.key IN {THESE} AND arg.type = 'text' AND arg.atom != ''
                AND (arg.atom = erased.text OR instr(erased.text, arg.atom)
                    AND (asked.key = erased.key OR asked.reply_member = erased.member)))"""
        ),
        forgetme=delete("member"),
        keep=stays("it is deleted once it is done"),
        export=_OWED,
    ),
    "outbox": Table(
        # See also `waiting.withdraw`, for the replies that quote it.
        mita=delete(
            where=f"""(chat_id, json_extract(reply, '$.reply_to'))
            IN (SELECT origin, id FROM messages WHERE key IN {THESE})"""
        ),
        forgetme=delete("asker"),
        keep=stays("it is deleted once it is sent"),
        erasechat=delete(where=f"chat_id IN {_ADDRESSES}"),
        merge=update("asker = :kept", "asker"),
        export="replies that are owed",
    ),
    "inbox": impersonal(
        "it came after the request to erase, and goes once handled", erasechat=update("chat = :fresh", "chat")
    ),
    "early_messages": impersonal(
        "it belongs to no chat yet, and goes within minutes", erasechat=stays("it belongs to no chat yet")
    ),
    "nicknames": Table(
        mita=delete("message"),
        forgetme=delete("member", "teacher", words="name", dated="time"),
        keep=_SAVED,
        export=ExportQuery(
            "nickname",
            """SELECT n.name, n.time, who.name AS member, who.user_id,
                owner.name AS about, owner.user_id AS about_user_id
            FROM nicknames AS n LEFT JOIN members AS who ON who.key = n.teacher
                JOIN members AS owner ON owner.key = n.member
            WHERE n.chat = ? ORDER BY n.rowid""",
        ),
    ),
    # The name is its teacher's word, but the ledger files entries under it, so it stays under a number.
    "circles": Table(
        mita=update("name = 'circle ' || key, message = NULL", "message"),
        forgetme=update("name = 'circle ' || key, teacher = NULL, message = NULL", "teacher", dated="time"),
        keep=_SAVED,
        export=ExportQuery(
            "circle_member",
            """SELECT c.name AS circle, c.time, who.name AS member, who.user_id
            FROM circles AS c JOIN circle_members AS m ON m.circle = c.key
                JOIN members AS who ON who.key = m.member
            WHERE c.chat = ? ORDER BY c.key, m.rowid""",
        ),
    ),
    "circle_members": of_member("member", export="with their circles"),
    "aliases": Table(
        mita=NO_TEXT,
        forgetme=stays("imports must know whom to leave out", "member"),
        keep=NO_TEXT,
        erasechat=(
            update(
                "chat = :fresh",
                where=f"chat = :chat AND (SELECT {_OPTED_OUT} FROM members WHERE key = member)",
            ),
            delete("chat"),
        ),
        export="rows name their members",
    ),
    "members": Table(
        mita=NO_TEXT,
        # The id and names stay, so that imports know whom to leave out.
        forgetme=update("gender = NULL", "key"),
        keep=NO_TEXT,
        erasechat=(
            update("chat = :fresh, gender = NULL", where=f"chat = :chat AND {_OPTED_OUT}"),
            # Deleting a member makes SQLite scan every message, so the rows stay, empty.
            update("name = '', username = NULL, user_id = NULL, gender = NULL", "chat"),
        ),
        export="rows name their members",
    ),
    "erasures": Table(
        mita=NO_TEXT, forgetme=stays("it is the erasure under way", "member"), keep=NO_TEXT, export=_OWED
    ),
    "uploads": Table(mita=NO_TEXT, forgetme=set_null("member"), keep=NO_TEXT, export="only GB can use it"),
    "upload_claims": of_message(),
    "import_zones": impersonal("a setting"),
    "doubtful_imports": impersonal("a fact about an export's clock"),
    "addresses": impersonal("the chat's ids", erasechat=update("chat = :fresh", "chat")),
    "chats": impersonal(
        "the chat's settings", erasechat=update("id = 0, title = '', paired = 0, joined = NULL", "key")
    ),
    "seen": impersonal("ids of recent events", erasechat=stays("a replayed press must not erase again")),
    "facts": impersonal("the bot's own state", erasechat=stays("it belongs to no chat")),
}


def _whole_chat(db: Database, table: str) -> tuple[Fate, ...]:
    """Return a table's default fate under /erasechat. Rows that go with a parent row need none."""
    parents = dict(db.execute('SELECT "table", "from" FROM pragma_foreign_key_list(?)', (table,)))
    if "chats" in parents:
        return (delete(parents["chats"]),)
    if "members" in parents and "messages" not in parents:
        members = "SELECT key FROM members WHERE chat IN (:chat, :fresh)"
        return (delete(where=f"{parents['members']} IN ({members})"),)
    return ()


def changes(db: Database, way: Way) -> Iterator[tuple[str, Fate]]:
    """Yield each table and fate to run. `messages` is last, since others find their rows by its text."""
    for name in sorted(TABLES, key="messages".__eq__):
        table = TABLES[name]
        by_default = way == "erasechat" and table.erasechat is None
        for fate in _whole_chat(db, name) if by_default else table.fates(way):
            if fate.change:
                yield name, fate


def arguments(chat: int, keys: Sequence[int], **others: object) -> dict[str, object]:
    return {"chat": chat, "fresh": chat, "keys": json.dumps(keys), **others}


def apply(db: Database, way: Way, chat: int, keys: Sequence[int], **others: object) -> None:
    """Run every table's fates. Those of /mita and /forgetme need `Erasure`."""
    args = arguments(chat, keys, **others)
    for table, fate in changes(db, way):
        db.execute(f"{fate.change.format(table)} WHERE {fate.where}", args)


def merge_members(db: Database, chat: int, *, keep: int, drop: int) -> None:
    apply(db, "merge", chat, [drop], kept=keep)
    db.absorb("members", keep=keep, drop=drop)

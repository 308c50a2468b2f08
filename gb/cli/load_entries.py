"""Adds a file's notes, incidents and nicknames to a chat, all or none."""

import time
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from gb.cli import assembly
from gb.cli.load_erasures import erased
from gb.cli.load_file import BadLine, LoadEntry, entries
from gb.errors import GBError
from gb.features.incidents.feature import MAX_INCIDENTS
from gb.features.nicknames.rules import objection
from gb.features.notes.saving import MAX_NOTES
from gb.store.chats import Chat, Chats
from gb.store.incidents import Incidents
from gb.store.members import Members, Nickname
from gb.store.notes import Notes, fold

_MAX_NICKNAMES = 1_000


def load_entries(file: Path, chat_id: int, replace: bool | None, force: bool) -> None:
    # Read first, so that a running bot does not wait on a long file.
    notes, incidents, nicknames = _read(file)
    db, now = assembly.database(), time.time()
    given, left_out = [*notes.values(), *incidents, *nicknames], set()
    if chat := assembly.find_chat(chat_id):
        if not force:
            _refuse_older(chat, file, given)
        left_out = erased(chat, file, given)
    notes = {name: entry for name, entry in notes.items() if entry not in left_out}
    incidents = [entry for entry in incidents if entry not in left_out]
    nicknames = [entry for entry in nicknames if entry not in left_out]
    new = chat is None
    with db.transaction():
        chat = Chats(db).open(chat_id, "", assembly.settings().timezone)
        added, differing = _add_notes(chat, notes, replace, now)
        told = _add_incidents(chat, incidents, now)
        named, refused = _add_nicknames(chat, nicknames, now)
    known = len(notes) + len(incidents) - added - differing - told
    print(f"Chat {chat.id}: {added:,} notes and {told:,} incidents added, {known:,} already there.")
    if nicknames:
        print(f"Nicknames added: {named:,}.")
    for line in refused:
        print(f"Line {line} was left out: /naam would refuse that nickname, or it is another member's.")
    if differing:
        print(f"Notes with another value, {'replaced' if replace else 'kept as they were'}: {differing:,}.")
    if left_out:
        print(f"Left out, because of a /mita or /forgetme since: {len(left_out):,}.")
    if new:
        print("GB had not met this chat. If the id is wrong, `gb chats` lists the others.")


def _wording(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _read(file: Path) -> tuple[dict[str, LoadEntry], list[LoadEntry], list[LoadEntry]]:
    notes: dict[str, LoadEntry] = {}
    incidents: dict[object, LoadEntry] = {}
    nicknames: list[LoadEntry] = []
    for entry in entries(file):
        if entry.nickname:
            nicknames.append(entry)
            if len(nicknames) > _MAX_NICKNAMES:
                raise BadLine(entry.line, f"a file can have {_MAX_NICKNAMES:,} nicknames at most")
        elif entry.name is None:
            incidents.setdefault((_wording(entry.text), entry.about, entry.about_user_id), entry)
        elif (first := notes.setdefault(fold(entry.name), entry)).text != entry.text:
            raise BadLine(entry.line, f"the note {entry.name!r} has another value on line {first.line}")
        _check_room(entry, len(notes), len(incidents))
    if not notes and not incidents and not nicknames:
        raise GBError(f"{file} holds no notes or incidents.")
    return notes, list(incidents.values()), nicknames


def _check_room(entry: LoadEntry, notes: int = 0, incidents: int = 0) -> None:
    for count, limit, what in ((notes, MAX_NOTES, "notes"), (incidents, MAX_INCIDENTS, "incidents")):
        if count > limit:
            raise BadLine(entry.line, f"a chat can have {limit:,} {what}, and this would pass that")


def _refuse_older(chat: Chat, file: Path, given: Sequence[LoadEntry]) -> None:
    # A row with no date is as old as its file.
    written = int(file.stat().st_mtime)
    if chat.erased and (old := [entry.line for entry in given if (entry.time or written) <= chat.erased]):
        raise BadLine(
            min(old),
            f"an admin erased this chat on {chat.local(chat.erased):%Y-%m-%d at %H:%M}, and this is older. "
            "Give --force to bring it back",
        )


def _add_notes(chat: Chat, notes: dict[str, LoadEntry], replace: bool | None, now: float) -> tuple[int, int]:
    """Add notes. Return how many were new, and how many had another value."""
    table = Notes(chat)
    before, added, differing = len(table.names()), 0, 0
    for folded, entry in notes.items():
        name, old = entry.name or folded, table.get(folded)
        if old is None:
            added += 1
            _check_room(entry, notes=before + added)
        elif old.value == entry.text:
            continue
        elif replace is None:
            raise BadLine(
                entry.line,
                f"the chat's note {name!r} has another value. Give --replace to take the file's, "
                "or --keep to keep the chat's",
            )
        else:
            differing += 1
            if not replace:
                continue
            # Dated now, whatever the file says, so that /undo can bring it back.
            table.retire(name, now)
        author = _member(chat, entry.member, entry.user_id)
        about = _member(chat, entry.about, entry.about_user_id)
        table.add(name, entry.text, author, entry.time or now, spoiler=entry.spoiler, about=about)
    return added, differing


def _add_incidents(chat: Chat, incidents: Sequence[LoadEntry], now: float) -> int:
    table = Incidents(chat)
    stored = table.all()
    known, added = {(_wording(incident.text), incident.about) for incident in stored}, 0
    for entry in incidents:
        about = _member(chat, entry.about, entry.about_user_id)
        if (identity := (_wording(entry.text), about)) not in known:
            known.add(identity)
            added += 1
            _check_room(entry, incidents=len(stored) + added)
            author = _member(chat, entry.member, entry.user_id)
            table.add(entry.text, about, author, entry.time or now, spoiler=entry.spoiler)
    return added


def _add_nicknames(chat: Chat, nicknames: Sequence[LoadEntry], now: float) -> tuple[int, list[int]]:
    """Add nicknames. Return how many were new, and the lines of those that cannot be taught."""
    members, added, refused = Members(chat), 0, []
    for entry in nicknames:
        member = members.by_key(_member(chat, entry.about, entry.about_user_id) or 0)
        assert member
        if (old := members.nickname(entry.text)) and old.member == member.key:
            continue
        if old or objection(chat, assembly.engine(), entry.text, member):
            refused.append(entry.line)
        else:
            teacher = _member(chat, entry.member, entry.user_id)
            members.add_nickname(Nickname(entry.text, member.key, teacher), entry.time or now)
            added += 1
    return added, refused


def _member(chat: Chat, name: str | None, user_id: int | None) -> int | None:
    """Return a member's key, making them if new, so that a quote keeps its speaker and is erased too."""
    members = Members(chat)
    if user_id is not None:
        return members.meet_in_file(name or f"…{user_id % 10_000:04}", user_id, saved=False).key
    if name is None:
        return None
    found = members.in_file(name)
    return (found[0] if len(found) == 1 else members.meet_in_file(name, None, saved=True)).key

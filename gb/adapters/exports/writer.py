"""Writes a checked export to the log, in transactions short enough for a running bot not to notice."""

import re
import time
from collections import deque
from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple
from zlib import crc32

from gb.adapters.exports import accounts, overlap
from gb.adapters.exports.entries import DELETED_ACCOUNT, Advance, Export
from gb.errors import GBError
from gb.handlers import recording
from gb.language.engine import Engine
from gb.messages import GB, Findings, Message, Person, Quoted
from gb.store.chats import Chat
from gb.store.imports import Imports
from gb.store.links import Links
from gb.store.log import Imported, Log
from gb.store.members import Member, Members
from gb.store.reactions import Reactions
from gb.store.spool import Entry, Spool

_HOLD_SECONDS = 0.05
_GAP_SECONDS = 0.02
#: About as many as one transaction has time for.
_BATCH = 400
#: Looking for typos is the slowest step, and only feeds statistics, so a larger export is sampled.
_MOST_SPELLED = 25_000
#: "@gb_adda_bot"
_BOT_NAME = re.compile(r"@(\w{1,29}bot)\b", re.IGNORECASE)


class Stopped(GBError):
    """The error for an import that is no longer wanted."""

    def __init__(self) -> None:
        super().__init__("The import was stopped, since an admin erased the chat or cancelled it.")


class _Analysed(NamedTuple):
    """An entry as the log takes it, with what was found in its text."""

    message: Message
    addressing: recording.Addressing
    findings: Findings


class _Moment(NamedTuple):
    """The entries of one second, or of one minute if the export is no finer."""

    start: int
    entries: list[Entry]
    #: By position, for those that are new.
    analysed: dict[int, _Analysed]


def _has_spoiler(entry: Entry) -> bool:
    return any(entity.kind == "spoiler" for entity in entry.entities)


class ImportWriter:
    """The writer of one export's new messages into one chat's log."""

    def __init__(
        self,
        chat: Chat,
        engine: Engine,
        export: Export,
        spool: Spool,
        bot_ids: Collection[int],
        upload: int | None = None,
    ) -> None:
        self._chat, self._engine, self._export, self._spool = chat, engine, export, spool
        self._gb_ids, self._upload = {GB.id, *bot_ids}, upload
        self._imports, self._members = Imports(chat), Members(chat)
        self._first, self._last = spool.span()
        self._spelled_one_in = 1 + spool.size // _MOST_SPELLED
        self._waiting: deque[_Moment] = deque()
        self._released = 0.0
        self._added = 0

    def write(self, advance: Advance) -> int:
        """Write the new messages, and return how many there were."""
        grain, read = self._export.grain, 0
        is_telegram = self._export.source == "telegram"
        in_order = accounts.identified(self._chat, self._spool) if is_telegram else self._spool.in_order()
        logged = self._imports.span()
        for start, entries in groupby(in_order, lambda entry: entry.time // grain * grain):
            moment = _Moment(start, list(entries), {})
            # Where the log has nothing, the comparison that `_store` makes is enough.
            may_overlap = logged.start - grain < start < logged.stop
            fresh, overlapping = self._compare(moment) if may_overlap else (range(len(moment.entries)), {})
            if fresh or overlapping:
                for at in fresh:
                    moment.analysed[at] = self._analyse(moment.entries[at])
                self._waiting.append(moment)
            read += len(moment.entries)
            if read >= _BATCH:
                self._flush()
                advance(read)
                read = 0
        self._flush()
        return self._added

    def _compare(self, moment: _Moment) -> tuple[list[int], dict[int, Entry]]:
        """Compare a moment with the log. Anything that must never be imported is left out here.

        Returns the positions of the new entries, and by their key in the log, the known ones that need a
        write: those that another upload added, or with a spoiler or reactions that the log may lack.
        """
        end = moment.start + self._export.grain
        keys: dict[int, int] = {}
        overlapping: dict[int, Entry] = {}
        if stored := self._imports.stored(self._export.source, moment.start, end):
            senders = [member.key if (member := self._known(entry)) else None for entry in moment.entries]
            whole = self._first < moment.start and end <= self._last
            unsure = self._export.source == "telegram" and (
                any(entry.user_id is None for entry in moment.entries) or any(row.by_name for row in stored)
            )
            keys = overlap.pair(
                moment.entries, senders, stored, whole=whole, absent=self._absent, unsure=unsure
            )
            uploaded = {row.key for row in stored if row.upload not in (None, self._upload)}
            for at, key in keys.items():
                self._spool.logged(entry := moment.entries[at], key)
                if key in uploaded or entry.reactions or _has_spoiler(entry):
                    overlapping[key] = entry
        fresh = [at for at, each in enumerate(moment.entries) if at not in keys and not self._forgotten(each)]
        return fresh, overlapping

    def _forgotten(self, entry: Entry) -> bool:
        member = self._known(entry)
        # An export with no ids can be matched to a member only by name.
        by_name = Links(self._chat).forgotten_under(entry.name) if entry.user_id is None else 0
        return entry.time <= max(by_name, member.forgotten or 0 if member else 0)

    def _absent(self, member: int) -> bool:
        names = self._members.aliases(member)
        return self._export.source != "telegram" and not any(map(self._spool.has_sender, names))

    def _known(self, entry: Entry) -> Member | None:
        if entry.user_id is None:
            return self._members.by_alias(entry.name)
        return self._members.by_user_id(GB.id if entry.user_id in self._gb_ids else entry.user_id)

    def _sender(self, entry: Entry) -> Member:
        if entry.user_id in self._gb_ids:
            return self._members.meet(GB)
        if not (member := self._known(entry)):
            # Telegram and WhatsApp name people as the exporter saved them. Messenger has their own names.
            is_person = (entry.user_id or 1) > 0 and entry.name != DELETED_ACCOUNT
            saved = is_person and self._export.source != "messenger"
            member = self._members.meet_in_file(entry.name, entry.user_id, saved=saved)
            self._imports.made_member(member.key, self._upload)
        return member

    def _read(self, entry: Entry, *, replies_to_gb: bool = False) -> tuple[Message, recording.Addressing]:
        sender = GB if entry.user_id in self._gb_ids else Person(entry.user_id or -1, entry.name)
        # GB repeats notes and members' words, and erasing those must leave no copy.
        text, entities = ("", ()) if sender == GB else (entry.text, entry.entities)
        message = Message(
            *(self._chat.id, 0, sender, entry.time, text),
            private=self._export.private,
            reply_to=Quoted(0, GB) if replies_to_gb else None,
            entities=entities,
            forwarded=entry.forwarded,
            edited=entry.time if entry.edited else None,
            media=entry.media,
        )
        # An export has no usernames, so any bot that the message names may be GB.
        named = _BOT_NAME.search(text)
        return message, recording.read(message, named[1] if named else GB.name)

    def _analyse(self, entry: Entry) -> _Analysed:
        message, read = self._read(entry)
        if not message.text or read.kind != "chat":
            return _Analysed(message, read, Findings())
        is_sampled = crc32(message.text.encode(errors="replace")) % self._spelled_one_in == 0
        spell = is_sampled and not entry.forwarded
        return _Analysed(message, read, recording.analyse(self._chat, self._engine, message, spell=spell))

    def _flush(self) -> None:
        while self._waiting:
            time.sleep(max(0, self._released + _GAP_SECONDS - time.monotonic()))
            with self._chat.db.transaction():
                if not self._imports.is_wanted(self._upload):
                    raise Stopped
                deadline = time.monotonic() + _HOLD_SECONDS
                while self._waiting and self._store(self._waiting[0], deadline):
                    self._waiting.popleft()
                    if time.monotonic() > deadline:
                        break
            self._released = time.monotonic()

    def _store(self, moment: _Moment, deadline: float) -> bool:
        """Write one moment's entries. False if the deadline came first."""
        # Compared again under the lock, since the bot may just have logged or taken back some of these.
        fresh, overlapping = self._compare(moment)
        # However long that took, a crowded moment must move on.
        least = len(moment.entries) // 20
        for done, at in enumerate(fresh):
            if done >= least and time.monotonic() > deadline:
                return False
            entry = moment.entries[at]
            self._add(entry, moment.analysed.get(at) or self._analyse(entry))
        for key, entry in overlapping.items():
            self._imports.claim(key, self._upload)
            if _has_spoiler(entry):
                self._imports.hide_spoiler(key, entry)
            self._add_reactions(key, entry)
        return True

    def _add(self, entry: Entry, analysed: _Analysed) -> None:
        message, read, findings = analysed
        member, log = self._sender(entry).key, Log(self._chat)
        parent = self._imports.parent(key) if (key := self._spool.parent(entry)) else None
        if parent and parent.is_gb:
            message, read = self._read(entry, replies_to_gb=True)
        alias = entry.name if entry.user_id is None else None
        imported = Imported(self._export.source, parent.key if parent else None, self._upload, alias)
        replied_to = parent.member if parent else None
        key = log.add(message, member, replied_to, read.kind, public=read.public, imported=imported)
        recording.keep_findings(self._chat, key, member, findings, public=read.public)
        if entry.time < self._chat.keeps_text_since(time.time()):
            log.blank([key])
        if entry.reactions:
            self._add_reactions(key, entry)
        self._spool.logged(entry, key)
        self._added += 1

    def _add_reactions(self, key: int, entry: Entry) -> None:
        """Store an entry's reactions. One alone makes nobody a member, so a stranger's has no name."""
        kept = []
        for emoji, name, user_id in entry.reactions:
            reactor = entry._replace(name=name, user_id=user_id)
            if not self._forgotten(reactor):
                member = self._known(reactor)
                kept.append((member.key if member else None, emoji))
        Reactions(self._chat).add_imported(key, kept, self._upload)

"""Writes a checked export to the log, in transactions short enough for a running bot not to notice."""

import re
import time
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from gb.adapters.exports import overlap
from gb.adapters.exports.entries import DELETED_ACCOUNT, Export
from gb.language.addressing import names_gb
from gb.language.engine import Engine
from gb.messages import GB, Findings, Person
from gb.store.chats import Chat
from gb.store.gaalis import Gaalis
from gb.store.habits import ChatHabits
from gb.store.imports import Imports
from gb.store.log import Log, MessageKind
from gb.store.members import Member, Members
from gb.store.spool import Entry, Spool
from gb.store.words import Words

_HOLD_SECONDS = 0.02
_GAP_SECONDS = 0.02
#: About as many as one transaction has time for.
_BATCH = 150
_COMMAND = re.compile(r"/[A-Za-z]\w*(?:@\w+)?(?:\s|$)")
_BOT_NAME = re.compile(r"@(\w{1,29}bot)\b", re.IGNORECASE)


class _Moment(NamedTuple):
    """The entries of one second, or of one minute if the export is no finer."""

    start: int
    entries: list[Entry]
    #: By position, for those that are new.
    findings: dict[int, Findings]


class Writer:
    def __init__(
        self, chat: Chat, engine: Engine, export: Export, spool: Spool, bot_ids: Collection[int]
    ) -> None:
        self._chat, self._engine, self._export, self._spool = chat, engine, export, spool
        self._bot_ids = bot_ids
        self._imports, self._members, self._habits = Imports(chat), Members(chat), ChatHabits(chat)
        self._first, self._last = spool.span()
        self._waiting: deque[_Moment] = deque()
        #: Entries with a spoiler that the log already has, by their key.
        self._spoilers: dict[int, Entry] = {}
        self._released = 0.0
        self._added = 0

    def write(self, advance: Callable[[float], None]) -> int:
        """Returns how many messages were new."""
        grain, read = self._export.grain, 0
        for start, entries in groupby(self._spool.in_order(), lambda entry: entry.time // grain * grain):
            moment = _Moment(start, list(entries), {})
            if fresh := self._fresh(moment):
                moment.findings.update({at: self._analyse(moment.entries[at]) for at in fresh})
                self._waiting.append(moment)
            read += len(moment.entries)
            if read >= _BATCH:
                self._flush()
                advance(read)
                read = 0
        self._flush()
        return self._added

    def _fresh(self, moment: _Moment) -> list[int]:
        """The positions of the entries to write. Anything that must never be imported is left out here."""
        end = moment.start + self._export.grain
        keys: dict[int, int] = {}
        if stored := self._imports.stored(self._export.source, moment.start, end):
            senders = [member.key if (member := self._known(entry)) else None for entry in moment.entries]
            whole = self._first < moment.start and end <= self._last
            keys = overlap.pair(moment.entries, senders, stored, whole=whole, absent=self._absent)
            for at, key in keys.items():
                self._spool.logged(entry := moment.entries[at], key)
                if any(entity.kind == "spoiler" for entity in entry.entities):
                    self._spoilers[key] = entry
        return [at for at, each in enumerate(moment.entries) if at not in keys and not self._forgotten(each)]

    def _forgotten(self, entry: Entry) -> bool:
        member = self._known(entry)
        # An export with no ids can be matched to a member only by name.
        by_name = self._members.forgotten_under(entry.name) if entry.user_id is None else 0
        return entry.time <= max(by_name, member.forgotten or 0 if member else 0)

    def _absent(self, member: int) -> bool:
        names = self._members.aliases(member)
        return self._export.source != "telegram" and not any(map(self._spool.has_sender, names))

    def _person(self, entry: Entry) -> Person | None:
        if entry.user_id is None:
            return None
        return GB if entry.user_id in self._bot_ids else Person(entry.user_id, entry.name)

    def _known(self, entry: Entry) -> Member | None:
        person = self._person(entry)
        return self._members.by_user_id(person.id) if person else self._members.by_alias(entry.name)

    def _sender(self, entry: Entry) -> Member:
        if self._person(entry) == GB:
            return self._members.meet(GB)
        # Telegram and WhatsApp name people as the exporter saved them. Messenger has their own names.
        is_person = (entry.user_id or 1) > 0 and entry.name != DELETED_ACCOUNT
        saved = is_person and self._export.source != "messenger"
        return self._members.meet_in_file(entry.name, entry.user_id, saved=saved)

    def _kind(self, entry: Entry) -> MessageKind:
        return (
            "bot" if entry.user_id in self._bot_ids else "command" if _COMMAND.match(entry.text) else "chat"
        )

    def _analyse(self, entry: Entry) -> Findings:
        if not entry.text or self._kind(entry) != "chat":
            return Findings()
        findings = self._engine.analyse(
            entry.text,
            entry.entities,
            habits=self._habits,
            chat_rules=Gaalis(self._chat).chat_rules(),
            spell=not entry.forwarded,
        )
        # Someone else's swearing, and someone else's words.
        return replace(findings, gaalis=(), unknown=frozenset()) if entry.forwarded else findings

    def _flush(self) -> None:
        while self._waiting or self._spoilers:
            time.sleep(max(0, self._released + _GAP_SECONDS - time.monotonic()))
            with self._chat.db.transaction():
                deadline = time.monotonic() + _HOLD_SECONDS
                while self._waiting and self._store(self._waiting[0], deadline):
                    self._waiting.popleft()
                while self._spoilers:
                    self._imports.hide_spoiler(*self._spoilers.popitem())
            self._released = time.monotonic()

    def _store(self, moment: _Moment, deadline: float) -> bool:
        """Whether the moment was finished in time."""
        # Asked again under the lock, since the bot may just have logged some of these.
        fresh = self._fresh(moment)
        # However long that took, a crowded moment must move on.
        least = len(moment.entries) // 20
        for done, at in enumerate(fresh):
            if done >= least and time.monotonic() > deadline:
                return False
            entry = moment.entries[at]
            self._add(entry, moment.findings.get(at) or self._analyse(entry))
        return True

    def _add(self, entry: Entry, findings: Findings) -> None:
        kind = self._kind(entry)
        member = self._sender(entry)
        parent = self._imports.parent(key) if (key := self._spool.parent(entry)) else None
        public = kind == "chat" and not (parent and parent.is_gb) and not self._said_to_gb(entry)
        if kind == "bot":
            # GB repeats notes and members' words, and erasing those must leave no copy.
            entry = entry._replace(text="", entities=())
        key = self._imports.add(self._export.source, entry, member.key, parent, kind, public=public)
        Log(self._chat).annotate(key, findings)
        if public and findings.unknown:
            Words(self._chat).sight(findings.unknown, member.key, key)
        if entry.time < self._chat.keeps_text_since(time.time()):
            Log(self._chat).blank([key])
        self._spool.logged(entry, key)
        self._added += 1

    def _said_to_gb(self, entry: Entry) -> bool:
        # An export has no usernames, so any bot that the message names may be GB.
        named = _BOT_NAME.search(entry.text)
        return self._export.private or names_gb(entry.text, named[1] if named else GB.name)

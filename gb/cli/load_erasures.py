"""Which rows of a file would bring back what a chat has erased."""

from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

from gb.cli.load_file import ExportedMessage, LoadEntry, messages
from gb.store.chats import Chat
from gb.store.imports import Imports
from gb.store.links import Links
from gb.store.members import Members

#: How long after a command GB can get to it, and so date the entry.
_LAG = 86400
#: The same, where only the times are there to go by.
_USUAL_LAG = 2


def erased(chat: Chat, file: Path, entries: Collection[LoadEntry]) -> set[LoadEntry]:
    """Return the entries by or about a member who has since used /forgetme, or from an erased message."""
    members, gaps = Members(chat), Imports(chat).erased()
    if not gaps and not any(member.forgotten for member in members.all()):
        return set()

    @cache
    def who(name: str | None, user_id: int | None) -> tuple[frozenset[int], int]:
        """The keys of the members that this may be, and when they were forgotten."""
        if user_id is not None:
            found = [member] if (member := members.by_user_id(user_id)) else []
        else:
            found = members.in_file(name) if name else []
        by_name = Links(chat).forgotten_under(name) if name and user_id is None else 0
        return frozenset(m.key for m in found), max([by_name, *(m.forgotten or 0 for m in found)])

    def is_gone(said: ExportedMessage) -> bool:
        keys, forgotten = who(said.member, said.user_id)
        ids = [each for key in keys for each in gaps.get((key, said.time), ())]
        return said.time <= forgotten or any(None in (each, said.id) or each == said.id for each in ids)

    # With no date, an entry is new.
    dated = {entry: entry.time for entry in entries if entry.time}
    left_out = {
        entry
        for entry, time in dated.items()
        if time <= max(who(entry.member, entry.user_id)[1], who(entry.about, entry.about_user_id)[1])
    }
    has_messages = False
    for said in messages(file):
        has_messages = True
        if said.text and is_gone(said):
            left_out.update(_made_from(said, dated.items()))
    if not has_messages:
        left_out.update(
            entry
            for entry, time in dated.items()
            for key in who(entry.member, entry.user_id)[0]
            if any((key, time - lag) in gaps for lag in range(_USUAL_LAG + 1))
        )
    return left_out


def _made_from(said: ExportedMessage, entries: Iterable[tuple[LoadEntry, int]]) -> Iterable[LoadEntry]:
    sender = (said.member, said.user_id)
    for entry, time in entries:
        lag = time - said.time
        if lag < -60:
            continue
        if not said.public and lag <= _LAG and sender == (entry.member, entry.user_id):
            # A note's hidden links are added to it as further lines.
            holds_text = entry.text.partition("\nhttp")[0] in said.text
            names_it = entry.name is not None and entry.name in " ".join(said.text.split())
            # A command that replies to the value holds only the name.
            if (names_it and (holds_text or abs(lag) <= _USUAL_LAG)) or (holds_text and entry.name is None):
                yield entry
        if entry.text == said.text and (entry.name or sender == (entry.about, entry.about_user_id)):
            yield entry

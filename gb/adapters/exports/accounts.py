"""Finds the Telegram accounts behind the names of a Telegram export that has no ids."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from gb.store.chats import Chat
from gb.store.imports import Imports
from gb.store.members import Members
from gb.store.spool import Entry, Spool


def identified(chat: Chat, spool: Spool) -> Iterator[Entry]:
    """Yield the entries in order, each with its sender's id if the chat reveals it."""
    ids = _ids(chat, spool)
    for entry in spool.in_order():
        if entry.user_id is None:
            reactions = tuple(each._replace(user_id=ids.get(each.name)) for each in entry.reactions)
            yield entry._replace(user_id=ids.get(entry.name), reactions=reactions)
        else:
            yield entry


def _ids(chat: Chat, spool: Spool) -> dict[str, int | None]:
    """Map each name to the id of whoever the log says sent its messages, or else of its one namesake."""
    imports, members = Imports(chat), Members(chat)
    senders: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for time, group in groupby(spool.without_ids(), lambda entry: entry.time):
        entries, rows = list(group), imports.stored("telegram", time, time + 1)
        by_id = {row.id: row for row in rows if row.id}
        for entry in entries:
            row = rows[0] if len(rows) == len(entries) == 1 else by_id.get(entry.id or 0)
            # The log keeps no text of what was erased, nor of GB's own messages.
            if row and row.text in (entry.text, ""):
                senders[entry.name][row.member] += 1
    accounts = {member.key: member for member in members.all() if member.user_id is not None}
    sharing = Counter(member.full_name for member in accounts.values())
    ids = {
        member.full_name: member.user_id
        for member in accounts.values()
        if sharing[member.full_name] == 1 and not members.by_alias(member.full_name)
    }
    for name, counts in senders.items():
        ((key, count),) = counts.most_common(1)
        # Two members can share a name, and then it is neither's.
        ids[name] = accounts[key].user_id if key in accounts and count >= 0.95 * counts.total() else None
    return ids

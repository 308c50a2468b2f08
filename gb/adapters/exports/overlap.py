"""Decides which exported messages the log already has.

Ids are little help: they differ for each account in a basic group, and other apps have none. Nor is text
enough, since it gets edited and erased. So a member has as many messages at one moment as the log or the
export says, whichever is more, and text only settles which is which.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

from gb.store.imports import Stored
from gb.store.spool import Entry


def pair(
    entries: Sequence[Entry],
    members: Sequence[int | None],
    stored: Sequence[Stored],
    *,
    whole: bool,
    absent: Callable[[int], bool],
    unsure: bool = False,
) -> dict[int, int]:
    """The log's key for each entry of one moment that it has, by the entry's position.

    `members` has each entry's sender. `whole` says that the export covers all of the moment, as it may not
    at its two ends. `absent` says that a member is known only by names that this export does not use.
    `unsure` says that the senders cannot be compared, as when one side is Telegram's HTML.
    """
    # Nearly every moment of a repeated import is one unchanged message.
    if len(entries) == len(stored) == 1 and (stored[0].member, stored[0].text) == (
        members[0],
        entries[0].text,
    ):
        return {0: stored[0].key}
    keys: dict[int, int] = {}

    def match(
        of_row: Callable[[Stored], Hashable | None], of_entry: Callable[[Entry, int | None], Hashable]
    ) -> None:
        if len(keys) in (len(entries), len(stored)):
            return
        taken = set(keys.values())
        free: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for row in stored:
            if row.key not in taken and (sign := of_row(row)) is not None:
                free[sign].append(row.key)
        for at, entry in enumerate(entries):
            if at not in keys and (rows := free.get(of_entry(entry, members[at]))):
                keys[at] = rows.popleft()

    match(lambda row: (row.member, row.text), lambda entry, member: (member, entry.text))
    # The text has changed in the log, or in the export.
    match(lambda row: row.member if whole or row.edited or not row.text else None, lambda _, member: member)
    match(lambda row: row.member, lambda entry, member: member if entry.edited or not entry.text else None)
    # Another phone has the sender under another name.
    match(lambda row: row.text if absent(row.member) else None, lambda entry, _: entry.text)
    # The same, where the log no longer has the words.
    match(lambda row: True if row.blanked and absent(row.member) else None, lambda *_: True)
    if unsure:
        match(lambda row: row.text, lambda entry, _: entry.text)
        match(lambda row: row.id, lambda entry, _: entry.id)
        match(lambda row: True if whole or row.edited or not row.text else None, lambda *_: True)
    return keys

"""Lists the names that came with an import, with buttons to claim or unlink them. /merge handles those."""

from collections.abc import Sequence
from zlib import crc32

from gb.core.requests import Request
from gb.core.wording import in_rows, page_of, shorten
from gb.messages import Button
from gb.store.chats import Chat
from gb.store.labels import shown_name
from gb.store.links import Link, Links
from gb.store.members import Member, Members

PAGE = 20


class ClaimName(Request, button="link:claim"):
    """Say that the imported member with this key is the one who presses."""

    name: int = 0
    #: The key of a forgotten member who has agreed that the name's messages will be erased.
    confirmed_by: int = 0


class UnlinkName(Request, button="link:undo"):
    """Separate an imported name from its member. A linked name has no key, so a checksum identifies it."""

    checksum: int = 0

    @classmethod
    def of(cls, link: Link) -> "UnlinkName":
        return cls(crc32(link.name.encode()))


def claim_buttons(chat: Chat, names: Sequence[Member]) -> list[list[Button]]:
    labels = Members(chat).labels()
    return in_rows([ClaimName(m.key).button(f"🙋 {shorten(labels[m.key], 24)}") for m in names], 3)


def unlink_buttons(links: Sequence[Link]) -> list[list[Button]]:
    return in_rows([UnlinkName.of(k).button(f"✂️ {shorten(shown_name(k.name), 24)}") for k in links], 3)


def overview(chat: Chat, page: str = "", asker: Member | None = None) -> tuple[str, list[list[Button]]]:
    """One page of the imported names, unclaimed first, with a button for each. Empty if none exist."""
    links, labels = Links(chat), Members(chat).labels()
    if not (names := [*links.unclaimed(asker), *links.all()]):
        return "", []
    shown, more = page_of(names, page, PAGE, "/merge")
    free, linked = [n for n in shown if isinstance(n, Member)], [n for n in shown if isinstance(n, Link)]
    lines = []
    if linked:
        pairs = ", ".join(f"{shown_name(link.name)} = {labels[link.member]}" for link in linked)
        lines.append(f"Import ke yeh naam jod diye: {pairs}. Galat ho toh ✂️ dabao.")
    if free:
        lines.append(f"Yeh kaun hain: {', '.join(labels[m.key] for m in free)}? Apna naam dabao.")
    return "\n".join(lines) + more, claim_buttons(chat, free) + unlink_buttons(linked)

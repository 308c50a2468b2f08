"""What a feature says when it lacks the chat's history."""

from gb.store.chats import Chat
from gb.store.log import Log

HOW_TO_IMPORT = "Purani chat laani ho toh koi admin uska export mujhe private mein bhej de. Tareeka: /import"
#: With fewer messages than this, the likeliest reason for finding nothing is that GB came late.
_ENOUGH = 500


def import_hint(chat: Chat, enough: int = _ENOUGH) -> str:
    """Return a line that suggests /import, if this is a group that GB knows little of; else nothing."""
    log = Log(chat)
    return "" if chat.id > 0 or log.has_imports() or log.has_at_least(enough) else f"\n{HOW_TO_IMPORT}"

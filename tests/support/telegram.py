"""A Telegram on loopback: what members do in it, and waiting for what the bot does.

with FakeTelegram() as telegram:
    assert "chai" in telegram.ask(-1, RAVI, "/yd order").text
"""

import json
import re
from collections import deque
from collections.abc import Callable
from typing import Any, TypeVar

from tests.support.markup import Json, detect
from tests.support.telegram_server import (
    BAD_GATEWAY,
    BOT,
    BOT_ID,
    KICKED,
    MUTED,
    OTHER_BOT,
    OTHER_TOKEN,
    TOKEN,
    BotApi,
    Refusal,
    Sent,
    as_parent,
    chat_json,
    migrated,
    too_many,
    with_entities,
)

__all__ = ["BAD_GATEWAY", "BOT", "BOT_ID", "KICKED", "TOKEN", "Refusal", "Sent", "migrated", "too_many"]
__all__ += ["ASHA", "MEENA", "MUTED", "OTHER_BOT", "OTHER_TOKEN", "RAVI", "FakeTelegram", "user"]

T = TypeVar("T")
#: Seconds. Only a failing test waits this long.
PATIENCE = 90.0


def user(id: int, name: str, username: str | None = None) -> Json:
    return {"id": id, "is_bot": False, "first_name": name} | ({"username": username} if username else {})


RAVI = user(11, "Ravi", "ravi_k")
ASHA = user(12, "Asha", "asha_s")
MEENA = user(13, "Meena")
#: Stands in `from` for every anonymous admin.
ANONYMOUS = user(1087968824, "Group", "GroupAnonymousBot") | {"is_bot": True}
_NOTICES = {"new_chat_members", "migrate_to_chat_id", "migrate_from_chat_id"}
_NOTICES |= {"message_auto_delete_timer_changed"}


class FakeTelegram(BotApi):
    _last_update = 1000

    def push(self, **update: Any) -> int:
        """Queue any update, well formed or not. Returns its id."""
        with self._changed:
            self._last_update += 1
            body = json.dumps({"update_id": self._last_update, **update}).encode()
            self._updates.append((self._last_update, body))
            self._changed.notify_all()
            return self._last_update

    def say(
        self, chat: int, sender: Json, text: str = "", *, reply_to: Json | Sent | None = None, **fields: Any
    ) -> Json:
        """`fields` are Telegram's own, such as `date`. With a `photo`, the text is its caption."""
        with self._changed:
            message = self._new_message(chat, sender)
            if text:
                message |= with_entities("caption" if "photo" in fields else "text", text, detect(text))
            if reply_to is not None:
                parent = reply_to.message if isinstance(reply_to, Sent) else reply_to
                message["reply_to_message"] = as_parent(parent)
            message |= fields
            if sender == ANONYMOUS:
                message.setdefault("sender_chat", message["chat"])
            if self._reaches_bot(message):
                self.push(message=message)
            return message

    def upload(self, name: str, content: bytes) -> Json:
        """A `document` for `say` or `ask`."""
        self.files[file_id := f"upload-{len(self.files)}"] = content
        return {"file_id": file_id, "file_unique_id": file_id, "file_name": name, "file_size": len(content)}

    def _reaches_bot(self, message: Json) -> bool:
        """Privacy mode lets a bare command through only once the bot has posted in the group."""
        chat = message["chat"]["id"]
        if not self.privacy or chat > 0 or self.bot in self.admins[chat] or _NOTICES & message.keys():
            return True
        if command := re.match(r"/\w+(?:@(\w+))?", message.get("text", "")):
            return command[1].lower() == self.bot["username"] if command[1] else bool(self.sent_to(chat))
        return bool(message.get("reply_to_message", {}).get("from") == self.bot)

    def react(self, message: Json) -> None:
        """A first reaction, which can arrive as an edit that changes nothing."""
        self.push(edited_message=message | {"edit_date": self.now()})

    def set_timer(self, chat: int, by: Json, seconds: int) -> None:
        self.timers[chat] = seconds
        self.say(chat, by, message_auto_delete_timer_changed={"message_auto_delete_time": seconds})

    def switch_bot(self, bot: Json) -> None:
        """Put another account in the bot's place, in every chat. What waited for the last one is gone."""
        with self._changed:
            self.bot, self._updates = bot, deque()

    def promote_bot(self, chat: int, by: Json) -> None:
        self.admins[chat].append(self.bot)
        self._change_status(chat, by, "member", "administrator")

    def mute_bot(self, chat: int, by: Json) -> None:
        self.muted.add(chat)
        self._change_status(chat, by, "member", "restricted")

    def unmute_bot(self, chat: int, by: Json) -> None:
        self.muted.discard(chat)
        self._change_status(chat, by, "restricted", "member")

    def edit(self, message: Json, text: str) -> None:
        kept = {key: value for key, value in message.items() if not key.endswith("entities")}
        written = with_entities("text" if "text" in message else "caption", text, detect(text))
        self.push(edited_message=kept | written | {"edit_date": self.now()})

    def press(self, sent: Sent, sender: Json, label: str) -> str:
        """Press the first button whose label holds `label`. Returns the press's id."""
        matching = [data for text, data in sent.buttons.items() if label in text]
        assert matching, f"no {label!r} among {list(sent.buttons)}"
        with self._changed:
            press = str(9000 + len(self.notices))
            self.notices[press] = None
            query = {"id": press, "from": sender, "message": sent.message, "chat_instance": "1"}
            self.push(callback_query=query | {"data": matching[0]})
            return press

    def vote(self, sent: Sent, voter: Json, *options: int) -> None:
        """With no option, it retracts."""
        answer = {"poll_id": sent.message["poll"]["id"], "user": voter, "option_ids": options}
        self.push(poll_answer=answer | {"option_persistent_ids": list(map(str, options))})

    def add_bot(self, chat: int, by: Json) -> None:
        self._closed_chats.pop(chat, None)
        self._change_status(chat, by, "left", "member")
        self.say(chat, by, new_chat_members=[self.bot])

    def remove_bot(self, chat: int, by: Json) -> None:
        self._closed_chats[chat] = KICKED
        self._change_status(chat, by, "member", "left")

    def migrate(self, chat: int, to: int, by: Json) -> None:
        with self._changed:
            self._closed_chats[chat] = migrated(to)
            self.admins[to] = self.admins[chat]
            self.say(chat, by, migrate_to_chat_id=to)
            self._change_status(to, by, "left", "member")
            self.say(to, by, migrate_from_chat_id=chat)

    def _change_status(self, chat: int, by: Json, old: str, new: str) -> None:
        details = {"restricted": {"is_member": True, "can_send_messages": False, "until_date": 0}}
        before, after = ({"status": s, "user": self.bot, **details.get(s, {})} for s in (old, new))
        change = {"chat": chat_json(chat), "from": by, "date": self.now()}
        self.push(my_chat_member=change | {"old_chat_member": before, "new_chat_member": after})

    @property
    def unconfirmed(self) -> int:
        return len(self._updates)

    @property
    def polls(self) -> int:
        """How many getUpdates calls have been taken up."""
        return self._polls

    def sent_to(self, chat: int) -> list[Sent]:
        return [sent for sent in self.sent if sent.chat_id == chat]

    def wait(self, look: Callable[[], T | None], what: str, timeout: float = PATIENCE) -> T:
        """The first true value of `look`, which is tried after each request."""
        with self._changed:
            if found := self._changed.wait_for(look, timeout):
                return found
        raise TimeoutError(f"no {what} in {timeout} s; last sent: {[sent.text for sent in self.sent[-3:]]}")

    def drain(self, timeout: float = PATIENCE) -> None:
        """Wait until the bot has confirmed every update."""
        self.wait(lambda: not self._updates, "confirmation", timeout)

    def replies(self, chat: int, count: int = 1) -> list[Sent]:
        """All that was sent or rewritten in a chat, once there are `count`."""
        self.wait(lambda: len(self.sent_to(chat)) >= count, f"message {count} in chat {chat}")
        return self.sent_to(chat)

    def ask(self, chat: int, sender: Json, text: str, **fields: Any) -> Sent:
        """Say something, and wait for the bot's next new message in that chat."""
        seen = len(self.sent_to(chat))
        self.say(chat, sender, text, **fields)
        return self.wait(
            lambda: next((s for s in self.sent_to(chat)[seen:] if s.method.startswith("send")), None),
            f"answer to {text!r}",
        )

    def tap(self, sent: Sent, sender: Json, label: str) -> str:
        """Press a button, and wait for the notice that answers it."""
        press = self.press(sent, sender, label)
        self.wait(lambda: self.notices[press] is not None, f"answer to the {label} button")
        return self.notices[press] or ""

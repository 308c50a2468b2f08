"""The side of the fake Telegram that a bot talks to: the Bot API's methods and refusals."""

import json
import re
import threading
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass
from email.utils import formatdate
from itertools import islice
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote

from tests.support import botapi
from tests.support.loopback import Loopback, Request, Response
from tests.support.markup import Json, covered, detect, parse_html, units

BOT_ID = 7000000001
TOKEN = f"{BOT_ID}:made-up_token-for-the-loopback-server"
BOT: Json = {"id": BOT_ID, "is_bot": True, "first_name": "GB", "username": "gb_test_bot"}
OTHER_BOT: Json = {"id": BOT_ID + 1, "is_bot": True, "first_name": "GB 2", "username": "gb_other_bot"}
OTHER_TOKEN = f"{BOT_ID + 1}:made-up_token-for-the-second-account"
_TOKENS = {BOT_ID: TOKEN, OTHER_BOT["id"]: OTHER_TOKEN}

_RIGHTS = ["can_be_edited", "is_anonymous", "can_manage_chat", "can_delete_messages", "can_invite_users"]
_RIGHTS += ["can_manage_video_chats", "can_restrict_members", "can_promote_members", "can_change_info"]
_RIGHTS += ["can_post_stories", "can_edit_stories", "can_delete_stories"]
_GIFTS = ["unlimited_gifts", "limited_gifts", "unique_gifts", "premium_subscription", "gifts_from_channels"]


class Refusal(Exception):
    def __init__(self, code: int, description: str, **parameters: int) -> None:
        self.code = code
        self.body: Json = {"ok": False, "error_code": code, "description": description}
        if parameters:
            self.body["parameters"] = parameters


def too_many(seconds: int) -> Refusal:
    return Refusal(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


def migrated(to: int) -> Refusal:
    return Refusal(400, "Bad Request: group chat was upgraded to a supergroup chat", migrate_to_chat_id=to)


def _bad(reason: str) -> Refusal:
    return Refusal(400, f"Bad Request: {reason}")


BAD_GATEWAY = Refusal(502, "Bad Gateway")
KICKED = Refusal(403, "Forbidden: bot was kicked from the group chat")
MUTED = _bad("not enough rights to send text messages to the chat")
#: "hang" never answers, "drop" closes the connection, and "lost" does the work first and then closes it.
#: "late" does the work, and answers once `answer_late` is set.
Fault = Refusal | Literal["hang", "drop", "lost", "late", "broken json"]


#: A chat, and the account to which its message ids belong; 0 in a supergroup, where all see the same ids.
Numbering = tuple[int, int]


class Call(NamedTuple):
    method: str
    params: Json
    #: By time.monotonic.
    at: float


@dataclass(frozen=True)
class Sent:
    """A message as the bot sent or rewrote it."""

    method: str
    message: Json
    #: Or the content of a file.
    picture: bytes | None
    #: By time.monotonic.
    at: float

    @property
    def chat_id(self) -> int:
        return int(self.message["chat"]["id"])

    @property
    def text(self) -> str:
        return str(self.message.get("text") or self.message.get("caption", ""))

    @property
    def reply_to(self) -> int | None:
        return (
            int(self.message["reply_to_message"]["message_id"])
            if "reply_to_message" in self.message
            else None
        )

    @property
    def buttons(self) -> dict[str, str]:
        """Each label's data."""
        rows = self.message.get("reply_markup", {}).get("inline_keyboard", [])
        return {
            button["text"]: button.get("callback_data") or button["copy_text"]
            for row in rows
            for button in row
        }

    def marked(self, kind: str) -> list[str]:
        """The stretches of one kind of entity, such as "spoiler"."""
        return [covered(self.text, entity) for entity in self.entities if entity["type"] == kind]

    @property
    def entities(self) -> list[Json]:
        return list(self.message.get("entities") or self.message.get("caption_entities", []))

    @property
    def notified(self) -> list[int | str]:
        """User ids and @names. Telegram notifies only the first five."""
        return [
            entity["user"]["id"] if "user" in entity else covered(self.text, entity)
            for entity in self.entities
            if entity["type"] in ("mention", "text_mention")
        ][:5]


class BotApi(Loopback):
    """Leaving its `with` block fails the test if any request was invalid."""

    def __init__(self, *, privacy: bool = False) -> None:
        super().__init__()
        self.privacy = privacy
        #: The account that is in the chats. Only its token works.
        self.bot = BOT
        self.webhook = False
        #: Seconds added to the wall clock when dating a message.
        self.shift = 0.0
        #: Whether answers carry a Date header.
        self.tells_time = False
        self.admins: defaultdict[int, list[Json]] = defaultdict(list)
        #: Admins whom getChatAdministrators leaves out.
        self.anonymous_admins: defaultdict[int, list[Json]] = defaultdict(list)
        #: The chats in which the bot may send nothing, and those in which it may send no photo.
        self.muted: set[int] = set()
        self.no_photos: set[int] = set()
        self.no_files: set[int] = set()
        self.no_polls: set[int] = set()
        #: Closed forum topics, as (chat, topic). General is None.
        self.closed_topics: set[tuple[int, int | None]] = set()
        self.answer_late = threading.Event()
        #: Each chat's auto-delete timer, in seconds.
        self.timers: dict[int, int] = {}
        #: What members have uploaded, by file id. Fetching one is the call "download".
        self.files: dict[str, bytes] = {}
        self.calls: list[Call] = []
        self.sent: list[Sent] = []
        #: The commands' names, by the type of their scope.
        self.menus: dict[str, list[str]] = {}
        #: The answer to each button press, by its id; None until there is one.
        self.notices: dict[str, str | None] = {}
        #: Why requests were refused that Telegram would always refuse, such as bad markup.
        self._malformed: list[str] = []
        self._changed = threading.Condition()
        self._updates: deque[tuple[int, bytes]] = deque()
        self._polls = 0
        self._faults: list[tuple[str, int | None, Fault]] = []
        self._closed_chats: dict[int, Refusal] = {}
        self._messages: dict[tuple[Numbering, int], Json] = {}
        self._last_id: Counter[Numbering] = Counter()
        self._methods: dict[str, Callable[[Json], Any]] = {
            "getMe": lambda _: (
                self.bot | {"can_join_groups": True, "can_read_all_group_messages": not self.privacy}
            ),
            "deleteWebhook": self._delete_webhook,
            "setMyCommands": self._set_commands,
            "sendChatAction": lambda _: True,
            "answerCallbackQuery": self._answer,
            "getFile": self._get_file,
            "getChat": self._get_chat,
            "getChatAdministrators": lambda p: [self._member(p, u["id"]) for u in self.admins[p["chat_id"]]],
            "getChatMember": lambda p: self._member(p, p["user_id"]),
            "sendMessage": lambda p: self._send("sendMessage", p),
            "sendPhoto": lambda p: self._send("sendPhoto", p),
            "sendDocument": lambda p: self._send("sendDocument", p),
            "sendPoll": lambda p: self._send("sendPoll", p),
            "stopPoll": self._stop_poll,
            "sendMediaGroup": self._send_album,
            "deleteMessage": self._delete,
            "editMessageText": lambda p: self._rewrite("editMessageText", p),
            "editMessageMedia": lambda p: self._rewrite("editMessageMedia", p),
            "editMessageCaption": lambda p: self._rewrite("editMessageCaption", p),
            "editMessageReplyMarkup": lambda p: self._rewrite("editMessageReplyMarkup", p),
        }

    def __exit__(self, *details: object) -> None:
        super().__exit__(*details)
        violations = self.violations
        assert not violations, f"Invalid requests: {violations}"

    @property
    def violations(self) -> list[str]:
        """What was wrong with the requests so far. Found on demand, so that aiogram holds up no request."""
        calls = [call for call in self.calls if call.method != "download"]
        return self._malformed + [
            each for call in calls for each in botapi.violations(call.method, call.params)
        ]

    def now(self) -> int:
        return int(time.time() + self.shift)

    def fail(self, method: str, fault: Fault, *, times: int = 1, chat: int | None = None) -> None:
        """Spoil the next calls of a method, or only those about one chat."""
        with self._changed:
            self._faults += [(method, chat, fault)] * times

    def mend(self) -> None:
        """Call off the faults that are still to come."""
        with self._changed:
            self._faults.clear()

    def respond(self, request: Request) -> Response | None:
        if request.path.startswith("/file/"):
            return self._download(unquote(request.path))
        token, _, method = request.path.removeprefix("/bot").partition("/")
        if token != _TOKENS[self.bot["id"]]:
            return _refuse(Refusal(401, "Unauthorized"))
        params = botapi.decode(request)
        with self._changed:
            self.calls.append(Call(method, params, time.monotonic()))
            self._changed.notify_all()
            fault = self._next_fault(method, params.get("chat_id"))
            response = self._serve(method, params) if fault in (None, "lost", "late") else None
        if fault == "late":
            self.answer_late.wait()
        if fault in (None, "late"):
            return response
        if isinstance(fault, Refusal):
            return _refuse(fault)
        if fault == "hang":
            self.closing.wait()
        return Response(200, b'{"ok":true,"resu') if fault == "broken json" else None

    def _get_file(self, params: Json) -> Json:
        if (content := self.files.get(file_id := params["file_id"])) is None:
            raise _bad("invalid file_id")
        if len(content) > 20 * 2**20:
            raise _bad("file is too big")
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": f"documents/{file_id}"}

    def _download(self, path: str) -> Response | None:
        file_id = path.removeprefix(f"/file/bot{_TOKENS[self.bot['id']]}/documents/")
        with self._changed:
            self.calls.append(Call("download", {"file_id": file_id}, time.monotonic()))
            self._changed.notify_all()
            fault = self._next_fault("download", None)
        if fault == "hang":
            self.closing.wait()
        if fault:
            return _refuse(fault) if isinstance(fault, Refusal) else None
        return (
            Response(200, self.files[file_id])
            if file_id in self.files
            else _refuse(Refusal(404, "Not Found"))
        )

    def _next_fault(self, method: str, chat: int | None) -> Fault | None:
        for n, (wanted, where, _) in enumerate(self._faults):
            if wanted == method and where in (None, chat):
                return self._faults.pop(n)[2]
        return None

    def _serve(self, method: str, params: Json) -> Response:
        if refusal := self._closed_chats.get(params.get("chat_id", 0)):
            return _refuse(refusal)
        try:
            if method == "getUpdates":
                result = self._get_updates(params)
            elif method in self._methods:
                result = json.dumps(self._methods[method](params)).encode()
            else:
                raise Refusal(404, "Not Found")
        except ValueError as error:
            self._malformed.append(f"{method}: {error}")
            return _refuse(_bad(str(error)))
        except Refusal as error:
            return _refuse(error)
        headers = {"Date": formatdate(self.now(), usegmt=True)} if self.tells_time else {}
        return Response(200, b'{"ok":true,"result":%b}' % result, headers)

    def _get_updates(self, params: Json) -> bytes:
        if self.webhook:
            raise Refusal(409, "Conflict: can't use getUpdates method while webhook is active")
        offset = params.get("offset", 0)
        while self._updates and (self._updates[0][0] < offset or len(self._updates) > -offset > 0):
            self._updates.popleft()
        self._polls = poll = self._polls + 1
        self._changed.wait_for(lambda: self._updates or self._polls != poll, params.get("timeout", 0))
        if self._polls != poll:
            raise Refusal(409, "Conflict: terminated by other getUpdates request")
        limit = min(max(params.get("limit", 100), 1), 100)
        return b"[%b]" % b",".join(update for _, update in islice(self._updates, limit))

    def _delete_webhook(self, params: Json) -> bool:
        self.webhook = False
        if params.get("drop_pending_updates"):
            self._updates.clear()
        return True

    def _set_commands(self, params: Json) -> bool:
        for row in params["commands"]:
            if not re.fullmatch("[a-z0-9_]{1,32}", row["command"]) or not 0 < len(row["description"]) <= 256:
                raise ValueError("BOT_COMMAND_INVALID")
        self.menus[params["scope"]["type"]] = [row["command"] for row in params["commands"]]
        return True

    def _answer(self, params: Json) -> bool:
        if self.notices.get(params["callback_query_id"], "unknown") is not None:
            raise _bad("query is too old and response timeout expired or query ID is invalid")
        if units(params.get("text", "")) > 200:
            raise ValueError("MESSAGE_TOO_LONG")
        self.notices[params["callback_query_id"]] = params.get("text", "")
        return True

    def _get_chat(self, params: Json) -> Json:
        gifts = dict.fromkeys(_GIFTS, False)
        details = {"accent_color_id": 0, "max_reaction_count": 11, "accepted_gift_types": gifts}
        timer = (
            {"message_auto_delete_time": seconds} if (seconds := self.timers.get(params["chat_id"])) else {}
        )
        return chat_json(params["chat_id"]) | details | timer

    def _member(self, params: Json, user_id: int) -> Json:
        hidden = self.anonymous_admins[params["chat_id"]]
        for user in self.admins[params["chat_id"]] + hidden:
            if user["id"] == user_id:
                rights = dict.fromkeys(_RIGHTS, False) | {"is_anonymous": user in hidden}
                return {"status": "administrator", "user": user, **rights}
        return {"status": "member", "user": {"id": user_id, "is_bot": user_id in _TOKENS, "first_name": "?"}}

    def _numbering(self, chat: int) -> Numbering:
        return chat, 0 if chat_json(chat)["type"] == "supergroup" else self.bot["id"]

    def _check_rights(self, chat: int, params: Json) -> None:
        for field, kind, forbidding in (
            ("photo", "photos", self.no_photos),
            ("document", "documents", self.no_files),
            ("question", "polls", self.no_polls),
        ):
            if field in params and chat in self.muted | forbidding:
                raise _bad(f"not enough rights to send {kind} to the chat")
        if chat in self.muted:
            raise MUTED.with_traceback(None)
        if (chat, params.get("message_thread_id")) in self.closed_topics:
            raise _bad("TOPIC_CLOSED")

    def _new_message(self, chat: int, sender: Json) -> Json:
        numbering = self._numbering(chat)
        self._last_id[numbering] += 1
        message = {
            "message_id": self._last_id[numbering],
            "from": sender,
            "chat": chat_json(chat),
            "date": self.now(),
        }
        self._messages[numbering, self._last_id[numbering]] = message
        return message

    def _send_album(self, params: Json) -> list[Json]:
        if not 2 <= len(params["media"]) <= 10:
            raise ValueError("wrong number of messages in the album")
        photos = [
            each | {"photo": params[each["media"].removeprefix("attach://")]} for each in params["media"]
        ]
        return [self._send("sendMediaGroup", params | photo) for photo in photos]

    def _send(self, method: str, params: Json) -> Json:
        chat, picture = params["chat_id"], params.get("photo", params.get("document"))
        self._check_rights(chat, params)
        if "question" in params:
            content = _poll(str(len(self.sent)), params)
        elif "document" in params:
            file = {"file_id": "file", "file_unique_id": "file", "file_name": params["document"].name}
            content = {"document": file} | _written("caption", params)
        elif picture is not None:
            content = _photo(picture) | _written("caption", params)
        else:
            content = _written("text", params)
        content |= _keyboard(params)
        if target := params.get("reply_parameters"):
            if parent := self._messages.get((self._numbering(chat), target["message_id"])):
                content["reply_to_message"] = as_parent(parent)
            elif not target.get("allow_sending_without_reply"):
                raise _bad("message to be replied not found")
        if "message_thread_id" in params:
            content |= {"message_thread_id": params["message_thread_id"], "is_topic_message": True}
        return self._record(method, self._new_message(chat, self.bot) | content, picture)

    def _rewrite(self, method: str, params: Json) -> Json:
        old = self._messages.get((self._numbering(params["chat_id"]), params["message_id"]))
        if old is None or old["from"] != self.bot:
            raise _bad("message to edit not found")
        picture, content = None, {}
        stale = {"reply_markup", "text", "entities", "caption", "caption_entities"}
        if method == "editMessageText":
            if "text" not in old:
                raise ValueError("there is no text in the message to edit")
            content = _written("text", params)
        elif method == "editMessageCaption":
            if "text" in old:
                raise ValueError("there is no caption in the message to edit")
            content = _written("caption", params)
        elif method == "editMessageMedia":
            picture = params[params["media"]["media"].removeprefix("attach://")]
            content = _photo(picture) | _written("caption", params["media"])
        else:
            stale = {"reply_markup"}
        new = {key: value for key, value in old.items() if key not in stale} | content | _keyboard(params)
        if new == old and picture is None:
            raise _bad("message is not modified: specified new message content and reply markup are the same")
        return self._record(method, new | {"edit_date": self.now()}, picture)

    def _stop_poll(self, params: Json) -> Json:
        poll = self._messages[self._numbering(params["chat_id"]), params["message_id"]]["poll"]
        if poll["is_closed"]:
            raise _bad("poll has already been closed")
        poll["is_closed"] = True
        return poll

    def _delete(self, params: Json) -> bool:
        if not self._messages.pop((self._numbering(params["chat_id"]), params["message_id"]), None):
            raise _bad("message to delete not found")
        return True

    def _record(self, method: str, message: Json, picture: bytes | None) -> Json:
        self._messages[self._numbering(message["chat"]["id"]), message["message_id"]] = message
        self.sent.append(Sent(method, message, picture, time.monotonic()))
        return message


def chat_json(chat: int) -> Json:
    """The id says what kind of chat it is, as on Telegram."""
    if chat > 0:
        return {"id": chat, "type": "private", "first_name": "Dost"}
    return {"id": chat, "type": "supergroup" if chat < -(10**12) else "group", "title": f"Adda {-chat}"}


def as_parent(message: Json) -> Json:
    """Replies are nested one level deep."""
    return {key: value for key, value in message.items() if key != "reply_to_message"}


def with_entities(field: str, text: str, entities: list[Json]) -> Json:
    name = "entities" if field == "text" else "caption_entities"
    return {field: text, name: entities} if entities else {field: text}


def _written(field: str, params: Json) -> Json:
    source = params.get(field, "")
    text, entities = parse_html(source) if params.get("parse_mode") == "HTML" else (source, detect(source))
    if units(text) > (4096 if field == "text" else 1024):
        raise ValueError(f"message {field} is too long")
    if text.strip():
        return with_entities(field, text, entities)
    if field == "text":
        raise ValueError("message text is empty")
    return {}


def _photo(picture: bytes) -> Json:
    width, height = int.from_bytes(picture[16:20]), int.from_bytes(picture[20:24])
    if not picture.startswith(b"\x89PNG") or len(picture) > 10_000_000:
        raise ValueError("IMAGE_PROCESS_FAILED")
    if width + height > 10_000 or max(width, height) > 20 * min(width, height):
        raise ValueError("PHOTO_INVALID_DIMENSIONS")
    return {"photo": [{"file_id": "photo", "file_unique_id": "photo", "width": width, "height": height}]}


def _poll(id: str, params: Json) -> Json:
    question, options = params["question"], [option["text"] for option in params["options"]]
    if not (0 < len(question) <= 300 and 0 < len(options) <= 12 and all(0 < len(o) <= 100 for o in options)):
        raise ValueError("POLL_INVALID")
    rows = [{"persistent_id": str(n), "text": text, "voter_count": 0} for n, text in enumerate(options)]
    poll = {"id": id, "question": question, "options": rows, "total_voter_count": 0, "type": "regular"}
    poll |= dict.fromkeys(("is_closed", "allows_multiple_answers", "members_only"), False)
    return {"poll": poll | {"allows_revoting": True, "is_anonymous": params.get("is_anonymous", True)}}


def _keyboard(params: Json) -> Json:
    rows = params.get("reply_markup", {}).get("inline_keyboard")
    pressed = [button for row in rows or () for button in row if "copy_text" not in button]
    if not all(0 < len(button["callback_data"].encode()) <= 64 for button in pressed):
        raise ValueError("BUTTON_DATA_INVALID")
    return {"reply_markup": params["reply_markup"]} if rows else {}


def _refuse(refusal: Refusal) -> Response:
    return Response(refusal.code, json.dumps(refusal.body).encode())

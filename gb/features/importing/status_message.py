"""The one message in the admin's private chat that follows an import from its offer to its end."""

from collections.abc import Sequence

from gb.core.uploading import ANYWAY
from gb.messages import Button, Reply
from gb.store.chats import Chat
from gb.store.uploads import Upload

#: The label of each answer that an export can need.
CHOICES = {
    "dmy": "Din/mahina/saal",
    "mdy": "Mahina/din/saal",
    "ymd": "Saal/mahina/din",
    ANYWAY: "Yahi group hai, daal do",
}
CANCEL = Button("Rehne do", "import:no")


def pick_button(label: str, chat: Chat, choice: str = "") -> Button:
    return Button(label, f"import:to:{chat.key}:{choice}")


def rewrite(private_chat: int, message: int, text: str, buttons: Sequence[Button] = ()) -> list[Reply]:
    return [Reply(private_chat, (text,), edits=message, buttons=tuple((button,) for button in buttons))]


def show(upload: Upload, text: str, buttons: Sequence[Button] = ()) -> list[Reply]:
    return rewrite(upload.private_chat, upload.status_message, text, buttons)


def progress(upload: Upload, chat: Chat) -> list[Reply]:
    bar = "▓" * (upload.percent // 10) + "░" * (10 - upload.percent // 10)
    text = f"{chat.title}: import chal raha hai.\n{bar} {upload.percent}%"
    return show(upload, text, [Button("Roko", f"import:stop:{upload.key}")])

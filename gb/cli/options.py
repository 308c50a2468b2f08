"""Options that several commands share."""

from typing import Annotated

import typer

ChatId = Annotated[int, typer.Option("--chat", metavar="ID", help="A chat's id, as `gb chats` lists it.")]

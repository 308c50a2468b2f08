"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

ChatId = Annotated[int, typer.Option("--chat", metavar="ID", help="A chat's id, as `gb chats` lists it.")]
DateOrder = Annotated[
    str | None, typer.Option(metavar="dmy|mdy|ymd", help="How a WhatsApp export writes its dates.")
]
Output = Annotated[
    Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write; - for standard output.")
]
Overwrite = Annotated[bool, typer.Option("--force", help="Overwrite the file if it exists.")]
AlsoErased = Annotated[bool, typer.Option("--force", help="Also what is older than an /erasechat.")]

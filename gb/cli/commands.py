"""The commands of `gb`."""

import typer

from gb.cli import (
    backup,
    chatting,
    data,
    doctor,
    exporting,
    importing,
    learning,
    loading,
    report,
    serving,
    text,
    voice,
)

app = typer.Typer(
    help="GB, a Telegram bot for groups of friends who chat in Hinglish.",
    no_args_is_help=True,
    add_completion=False,
    # Its tracebacks can show variables, and one of them is the token.
    pretty_exceptions_enable=False,
)
for command in (
    serving.run,
    chatting.chat,
    text.check,
    text.translit,
    text.ask,
    importing.import_,
    importing.merge,
    learning.learn,
    data.chats,
    data.stats,
    report.report,
    exporting.export,
    loading.load,
    doctor.doctor,
    backup.backup,
    backup.restore,
):
    app.command(command.__name__.rstrip("_"))(command)
app.add_typer(voice.app, name="voice")

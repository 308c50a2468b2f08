"""The terms in which `personal_data` says what happens to a table's rows."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

Way: TypeAlias = Literal["mita", "forgetme", "keep", "edit", "erasechat", "merge"]

#: The messages or members that are being erased. `:chat` is their chat's key.
THESE = "(SELECT value FROM json_each(:keys))"


@dataclass(frozen=True, slots=True)
class Fate:
    """What one way of erasing does to some of a table's rows."""

    #: The start of a statement, with {} for the table. Empty if there is nothing to run.
    change: str = ""
    where: str = ""
    #: The columns pointing at members or messages that this accounts for.
    columns: tuple[str, ...] = ()
    #: The reason, if there is nothing to run.
    why: str = ""
    #: A column of members' words. Waiting replies that repeat them are withdrawn.
    words: str = ""
    #: A query of the logged messages that repeat a row, with {} for the rows' keys. They are blanked.
    copies: str = ""
    #: A column of times. If a name is merged into a forgotten member, its earlier rows go too.
    dated: str = ""


Fates: TypeAlias = Fate | tuple[Fate, ...]


class ExportQuery(NamedTuple):
    """The query for one type of row in `gb export`."""

    type: str
    #: Takes the chat's key.
    query: str


def _any_of(columns: tuple[str, ...]) -> str:
    return " OR ".join(f"{column} IN {THESE}" for column in columns)


def delete(*columns: str, where: str = "", words: str = "", copies: str = "", dated: str = "") -> Fate:
    """Delete the rows in which any of these columns is the member or message, or else those `where` picks."""
    return Fate("DELETE FROM {}", where or _any_of(columns), columns, "", words, copies, dated)


def update(assignments: str, *columns: str, where: str = "", dated: str = "") -> Fate:
    """Change those rows instead: `update("url = ''", "message")`."""
    return Fate(f"UPDATE {{}} SET {assignments}", where or _any_of(columns), columns, dated=dated)


def set_null(column: str) -> Fate:
    return update(f"{column} = NULL", column)


def stays(because: str, *columns: str) -> Fate:
    return Fate(why=because, columns=columns)


def goes_with(parent: str, *columns: str) -> Fate:
    """Something else deletes the rows: a foreign key, a trigger, or the fate of their message."""
    return Fate(why=f"goes with {parent}", columns=columns)


#: /forgetme gives each of the member's messages its fate under /mita.
WITH_MESSAGE = goes_with("its message")
NO_TEXT = stays("it holds no text of a message")


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """One table's fates, under each way of erasing."""

    #: Given messages, after which they are also blanked as under /keep.
    mita: Fates
    #: Given a member.
    forgetme: Fates
    #: Given messages whose text goes and whose counts stay: /keep, an auto-delete timer, /bj.
    keep: Fates
    #: The rows that `gb export` writes, or why it writes none.
    export: ExportQuery | str
    #: Given a message whose text is replaced.
    edit: Fates = ()
    #: By default, every row of the chat is deleted. `:fresh` is the key under which the chat carries on.
    erasechat: Fates | None = None
    #: Given the member who is merged into `:kept`. Afterwards every foreign key moves to that one.
    merge: Fates = ()

    def fates(self, way: Way) -> tuple[Fate, ...]:
        fates: Fates = getattr(self, way) or ()
        return (fates,) if isinstance(fates, Fate) else fates


def finding(keep: Fates = NO_TEXT) -> Table:
    """What was found in the text of the row's `message`."""
    gone = delete("message")
    return Table(mita=gone, edit=gone, forgetme=WITH_MESSAGE, keep=keep, export="found again from the text")


def derived(gone: Fate, *, erasechat: Fates | None = None) -> Table:
    """Rows made from messages' text, which something else deletes whenever that text goes."""
    return Table(mita=gone, forgetme=gone, keep=gone, export="made again from the text", erasechat=erasechat)


def of_message(*, keep: Fates = NO_TEXT, export: ExportQuery | str = "only GB can use it") -> Table:
    """Rows that last as long as their `message`, edited or not."""
    return Table(mita=delete("message"), forgetme=WITH_MESSAGE, keep=keep, export=export)


def of_member(*columns: str, export: ExportQuery | str = "only GB can use it") -> Table:
    """Rows of a member that point at no message."""
    return Table(mita=NO_TEXT, forgetme=delete(*columns), keep=NO_TEXT, export=export)


def impersonal(because: str, *, erasechat: Fates | None = None) -> Table:
    """Rows that only /erasechat touches."""
    kept = stays(because)
    return Table(mita=kept, forgetme=kept, keep=kept, export=because, erasechat=erasechat)

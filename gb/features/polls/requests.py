"""What members can ask of polls. With no `subject`, the poll is the one replied to, or the latest."""

from typing import Literal

from gb.core.requests import Caution, Request


class MakePoll(Request, intent="poll", label="Poll banao", caution=Caution.COSTLY):
    """Post a poll. With a `key`, it replaces the one that that message asked for."""

    options: tuple[str, ...] = ()
    question: str = ""
    #: The last two need no options.
    form: Literal["options", "yes_no", "who_is_in"] = "options"
    anonymous: bool = False
    multiple: bool = False
    key: int = 0

    def stands_alone(self) -> bool:
        return len(self.options) > 1 or (self.form != "options" and bool(self.question))


class RemovePoll(Request, button="unpoll"):
    """Delete the poll that a logged message asked for."""

    key: int = 0


class CountPoll(Request, intent="poll_result", caution=Caution.CHECKED, answers_posts=True):
    """Give a poll's result, or say who has not voted. "leads" names no poll: `kaun jeet raha`."""

    wanted: Literal["result", "missing", "leads", "command"] = "result"
    subject: str = ""


class ClosePoll(
    Request, intent="poll_close", label="Poll band karo", caution=Caution.COSTLY, answers_posts=True
):
    """Stop a poll, and give its result."""

    subject: str = ""


class TypeVote(Request, intent="vote", caution=Caution.CHECKED):
    """A vote in words, which GB must not seem to have counted: `mera vote goa ko`."""

    subject: str = ""

"""The dialogue's own requests, declared as a feature's are."""

from gb.conversation import candidates
from gb.conversation.model import talking
from gb.core.arguments import as_subject
from gb.core.context import ChatContext, RequestContext
from gb.core.declarations import Command, Feature, JobKind
from gb.core.shared_requests import Dismiss
from gb.dialogue import amending, answers, chipping_in, exchanges, model_reading, small_talk, undoing, unsure
from gb.dialogue.amendment import Amend
from gb.messages import Reply
from gb.store.model_turns import ModelTurns
from gb.store.talk import Talk


# Release 0.2.0 named its questions' buttons so, and a migration gives those questions the same keys.
class ChooseForPayment(answers.Choose, button="payment"):
    """A button of a payment's question."""


class ChooseForReminder(answers.Choose, button="remind:at"):
    """A button of a reminder's question."""


def _dismiss(ctx: RequestContext, request: Dismiss) -> list[Reply]:
    return ctx.rewrite("Theek, kuch nahi mitaya.", repeats_members=False)


def _expire(ctx: ChatContext) -> None:
    exchanges.expire(ctx)
    Talk(ctx.chat).expire(ctx.now)
    ModelTurns(ctx.chat).expire(ctx.now)


FEATURE = Feature(
    handlers={
        Amend: amending.amend,
        undoing.Undo: undoing.undo,
        answers.Choose: answers.choose,
        ChooseForPayment: answers.choose,
        ChooseForReminder: answers.choose,
        unsure.Mean: unsure.mean,
        candidates.VoteOnLine: candidates.voted,
        Dismiss: _dismiss,
    },
    commands=[
        Command(
            ("undo",),
            as_subject(undoing.Undo),
            "[naam]",
            "pichhla kaam wapas lo; ya hataya hua note ya kaand",
        )
    ],
    jobs={
        "small talk": JobKind(small_talk.small_talk, "quick"),
        "chip in": JobKind(chipping_in.chip_in, "quick"),
        model_reading.JOB: JobKind(model_reading.read, "model"),
        "model talk": JobKind(talking.talk, "model"),
    },
    chores=[_expire],
    reactions=[candidates.reacted],
)

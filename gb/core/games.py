"""What the guessing games share: one round at a time, secret guesses, and an end by button or by clock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from gb.core.context import ChatContext, RequestContext
from gb.core.requests import STALE_BUTTON, Refusal, Request
from gb.core.wording import in_rows, shorten
from gb.messages import Bold, Part, Reply, Urgency
from gb.quoting.rule import Quote
from gb.store.members import Members
from gb.store.rounds import Round, Rounds

ROUND_SECONDS = 120


class PlayGame(Request):
    """Start a round, or show the scores. Each game has a subclass, with its own intent."""

    action: Literal["play", "score"] = "play"


class GameMove(Request):
    """A press of a game's button. Each game has a subclass, whose button is the game's name."""

    round: int = 0
    #: One of the game's choices, "end" or "again".
    choice: str = ""


@dataclass(frozen=True)
class Game:
    """A game in which members guess something about a line."""

    move: type[GameMove]
    question: str
    #: What stands for each position in a button's data.
    choices: Sequence[str]
    #: Says the answer, given the real line if there was one.
    truth: Callable[[ChatContext, Round, Quote | None], list[Part]]
    score: Callable[[ChatContext], str]
    #: Members compete for points, so a guess is final and the line's author sits out.
    competitive: bool = False

    @property
    def name(self) -> str:
        """The name of its command, its buttons and its job."""
        return self.move.button_name

    def start_or_score(self, ctx: RequestContext, request: PlayGame) -> list[Reply]:
        return ctx.say(self.score(ctx)) if request.action == "score" else self._start(ctx)

    def _start(self, ctx: ChatContext) -> list[Reply]:
        """Queue the game's job, which chooses a line and then calls `ask`."""
        self._require_no_round(ctx)
        return ctx.later(self.name)

    def _require_no_round(self, ctx: ChatContext) -> None:
        if self._open(ctx):
            raise Refusal("Ek round chal raha hai. Pehle us pe vote karo.", repeats_members=False)

    def ask(
        self, ctx: ChatContext, text: str, labels: Sequence[str], answer: int, line: Quote | None
    ) -> list[Reply]:
        """Open a round about `text`. `answer` is the position of the right label."""
        self._require_no_round(ctx)
        # It may have been erased or edited while the job chose it.
        if line and ctx.quoter.quote(line.key) != line:
            raise Refusal(f"Woh line ab nahi rahi. Phir se: /{self.name}", repeats_members=False)
        key, author = (line.key, line.member) if line else (None, None)
        new = Round(self.name, answer, key, author, ctx.message_id, ctx.topic, int(ctx.now) + ROUND_SECONDS)
        started = Rounds(ctx.chat).start(new, ctx.now)
        guesses = [self.move(started, self.choices[at]).button(label) for at, label in enumerate(labels)]
        buttons = [*in_rows(guesses, 2), [self.move(started, "end").button("Jawab batao")]]
        return ctx.say(Bold(self.question), f"\n“{text}”", buttons=buttons)

    def play(self, ctx: RequestContext, move: GameMove) -> list[Reply]:
        if move.choice == "again":
            return self._start(ctx)
        rounds, current = Rounds(ctx.chat), self._open(ctx)
        if not current or current.key != move.round:
            return ctx.notice(f"Yeh round khatam. Naya: /{self.name}")
        if move.choice == "end":
            return self._reveal(ctx, current)
        if move.choice not in self.choices:
            raise Refusal(STALE_BUTTON)
        if self.competitive and ctx.member.key == current.author:
            return ctx.notice("Apni hi line pe point nahi milta. Kisi ko batana mat 🤫")
        if self.competitive and ctx.member.key in rounds.guesses(current.key):
            return ctx.notice("Ek hi guess milta hai, aur tumhara lock ho chuka.")
        rounds.guess(current.key, ctx.member.key, self.choices.index(move.choice))
        return ctx.notice(f"Lock kiya. Ab tak {len(rounds.guesses(current.key))} vote.")

    def end_if_due(self, ctx: ChatContext) -> list[Reply]:
        current = self._open(ctx)
        return self._reveal(ctx, current) if current and current.ends <= ctx.now else []

    def _open(self, ctx: ChatContext) -> Round | None:
        """Return the round in progress, or cancel it if its line may no longer be quoted, as after /chup."""
        current = Rounds(ctx.chat).open(self.name)
        if current and current.line and not ctx.quoter.quote(current.line):
            Rounds(ctx.chat).cancel(current.key)
            return None
        return current

    def _reveal(self, ctx: ChatContext, current: Round) -> list[Reply]:
        rounds, labels = Rounds(ctx.chat), Members(ctx.chat).labels()
        rounds.close(current.key)
        guesses = rounds.guesses(current.key)
        right = ", ".join(labels[member] for member, choice in guesses.items() if choice == current.answer)
        nobody = "Koi nahi pakad paaya." if guesses else "Vote hi nahi aaya."
        verdict = f"Sahi pakde: {shorten(right, 500)}" if right else nobody
        return ctx.say(
            *self.truth(ctx, current, ctx.quoter.quote(current.line) if current.line else None),
            f"\n{verdict}\n{self.score(ctx)}",
            buttons=[[self.move(0, "again").button("Ek aur")]],
            reply_to=current.message_id,
            topic=current.topic,
            urgency=Urgency.POST,
        )

"""Answers the corrector's questions about one chat."""

from collections.abc import Collection, Mapping

from gb.language.feedback import MEMORY, Feedback
from gb.language.habits import Habits
from gb.store.chats import Chat
from gb.store.corrections import Corrections
from gb.store.members import Members
from gb.store.words import Words


class ChatHabits(Habits):
    """One chat's words and votes, in the form that the corrector asks for."""

    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self._words = Words(chat)

    def knows(self, word: str) -> bool:
        return Members(self._chat).is_name(word) or self._words.knows(word)

    def near(self, word: str) -> Mapping[str, int]:
        return self._words.near(word) if self._words.has_texts() else {}

    def pair_count(self, first: str, second: str) -> int:
        return self._words.pair_count(first, second) if self._words.has_texts() else 0

    def refused(self, typo: str) -> Collection[str]:
        return {fix for fix, vote in Corrections(self._chat).votes_on(typo) if vote == "wrong"}

    def caution(self) -> float:
        return self._feedback().caution

    def edit_bias(self, typo: str, fix: str) -> float:
        return self._feedback().edit_bias(typo, fix)

    def _feedback(self) -> Feedback:
        return self._chat.db.cached(("verdicts", self._chat.key), self._weigh_votes)

    def _weigh_votes(self) -> Feedback:
        return Feedback([(v.typo, v.fix, v.upheld) for v in Corrections(self._chat).verdicts(MEMORY)])

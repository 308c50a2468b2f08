"""Answers the corrector's questions about one chat."""

from collections.abc import Collection, Mapping

from gb.language.feedback import MEMORY, Feedback
from gb.language.habits import Habits
from gb.language.sounds import search_sound
from gb.store.chats import Chat
from gb.store.corrections import Corrections
from gb.store.members import Members
from gb.store.recall import Recall
from gb.store.words import Words

_OFTEN = 5
#: Hinglish chat has up to this many unknown words a message.
_USUAL_UNKNOWN = 0.6


class ChatHabits(Habits):
    """One chat's words and votes, in the form that the corrector asks for."""

    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self._words = Words(chat)

    def knows(self, word: str) -> bool:
        return Members(self._chat).is_name(word) or self._words.knows(word)

    def typed_before(self, word: str) -> int:
        upheld = any(vote == "right" for _, vote in Corrections(self._chat).votes_on(word))
        return 0 if upheld else self._words.sightings(word)

    def uses(self, word: str) -> bool:
        return Recall(self._chat).count([search_sound(word)], _OFTEN) == _OFTEN

    def strangeness(self) -> float:
        return min(1.0, max(0.0, self._words.unknown_per_message() - _USUAL_UNKNOWN))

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

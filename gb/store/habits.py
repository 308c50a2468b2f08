"""Answers the corrector's questions about one chat."""

from gb.language.habits import Habits
from gb.store.chats import Chat
from gb.store.members import Members
from gb.store.words import Words


class ChatHabits(Habits):
    def __init__(self, chat: Chat) -> None:
        self._chat = chat

    def knows(self, word: str) -> bool:
        return word in Members(self._chat).name_words() or Words(self._chat).knows(word)

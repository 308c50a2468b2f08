"""Keeps members' reactions, which show what the group found funny."""

from gb.messages import Reaction
from gb.store.chats import Chat
from gb.store.log import Log
from gb.store.members import Members
from gb.store.reactions import Reactions


def record(chat: Chat, reaction: Reaction) -> None:
    if (message := Log(chat).find(reaction.chat_id, reaction.message_id)) and message.public:
        Reactions(chat).set(message.key, Members(chat).meet(reaction.sender).key, reaction.emoji)

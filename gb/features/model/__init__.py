"""An outside language model, for the chats that want one."""

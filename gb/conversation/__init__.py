"""What GB can say in a chat when nothing is asked of it: rules, past replies, and a language model."""

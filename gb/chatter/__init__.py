"""Ways to make up a line that know nothing of chats: AIML rules, reranking, voices, kind words."""

"""The learned models that read a sentence's intent and its words' roles."""

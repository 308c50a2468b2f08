"""Turns a sentence into a request: `heard` guesses its intent, and `resolver` fills the request's fields."""

"""Finds the names of people, places, organisations and things in a message, in any case."""

from gb.language.entities.tagger import Named, NameKind, find_entities

__all__ = ["NameKind", "Named", "find_entities"]

"""Devanagari to Roman, as people type it."""

from gb.language.translit.transliterator import Transliterator

__all__ = ["Transliterator"]

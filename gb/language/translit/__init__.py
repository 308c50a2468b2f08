"""Devanagari and eight other Indian scripts to Roman, as people type it."""

from gb.language.translit.transliterator import Transliterator, has_indian_script

__all__ = ["Transliterator", "has_indian_script"]

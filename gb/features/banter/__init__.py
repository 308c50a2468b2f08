"""Sparring: comebacks, sides, roasts and wishes."""

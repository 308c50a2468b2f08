"""ELIZA, a toy therapist."""

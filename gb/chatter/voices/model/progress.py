"""How far a voice's training has come. Needs no numpy, so the trainer's parent process stays small."""

from typing import NamedTuple


class Progress(NamedTuple):
    """Training's totals so far. The perplexities are on held-out text; `finished` means more won't help."""

    seconds: float
    epochs: float
    perplexity: float
    trigram_perplexity: float
    finished: bool

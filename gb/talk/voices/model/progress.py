"""How far a voice's training has come. Needs no numpy, so the trainer's parent process stays small."""

from typing import NamedTuple


class Progress(NamedTuple):
    """Totals over all slices. The perplexities are on held-out text; `finished` means more will not help."""

    seconds: float
    epochs: float
    perplexity: float
    trigram_perplexity: float
    finished: bool

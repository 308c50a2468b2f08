"""What one chat has taught the corrector. The store implements it; this class has taught nothing."""

from collections.abc import Collection, Mapping


class Habits:
    """A chat's own words and votes. An answer may cost a query, so ask only of doubtful lower-case words."""

    def knows(self, word: str) -> bool:
        """Whether the chat has made this word its own, or it is a member's name."""
        return False

    def typed_before(self, word: str) -> int:
        """How often the chat has typed this unknown word, unless a 👍 said that it is a typo."""
        return 0

    def uses(self, word: str) -> bool:
        """Whether this known word is one that the chat often types."""
        return False

    def strangeness(self) -> float:
        """From 0 to 1: how much of the recent talk is in words that GB does not know."""
        return 0.0

    def near(self, word: str) -> Mapping[str, int]:
        """The chat's taught words that may be close to `word`, with their counts. They can be fixes too."""
        return {}

    def pair_count(self, first: str, second: str) -> int:
        """How often `second` followed `first` in text that the chat taught."""
        return 0

    def refused(self, typo: str) -> Collection[str]:
        """The fixes for `typo` that the chat voted down."""
        return ()

    def caution(self) -> float:
        """Added to the margin (log odds) that a fix needs. Votes against GB raise it."""
        return 0.0

    def edit_bias(self, typo: str, fix: str) -> float:
        """Added to the log probability of typing `typo` for `fix`, from votes on the same edits."""
        return 0.0

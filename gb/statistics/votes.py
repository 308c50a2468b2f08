"""How the votes on GB's corrections have gone."""

from collections.abc import Sequence

from gb.statistics.periods import Period
from gb.store.chats import Chat
from gb.store.corrections import Corrections, Verdict

_LATEST = 20


def _share_upheld(verdicts: Sequence[Verdict]) -> str:
    return f"{sum(verdict.upheld for verdict in verdicts) / len(verdicts):.0%}"


def summary(chat: Chat, period: Period) -> str:
    verdicts = [
        verdict for verdict in Corrections(chat).verdicts() if period.since <= verdict.time <= period.until
    ]
    if not verdicts:
        return "Abhi kisi correction pe vote nahi aaya."
    right, word, wrong = (sum(getattr(v, vote) for v in verdicts) for vote in ("right", "word", "wrong"))
    text = f"Votes: 👍 {right}  ➕ {word}  👎 {wrong}\n"
    text += f"{len(verdicts)} corrections mein se {_share_upheld(verdicts)} sahi nikle."
    if len(verdicts) >= 2 * _LATEST:
        latest, earlier = _share_upheld(verdicts[:_LATEST]), _share_upheld(verdicts[_LATEST:])
        text += f" Pehle {earlier}, pichhle {_LATEST} mein {latest}."
    return text

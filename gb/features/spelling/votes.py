"""Takes the group's votes on a correction."""

from gb.core.context import RequestContext
from gb.core.requests import STALE_BUTTON, Refusal
from gb.features.spelling.requests import VoteOnCorrection
from gb.messages import Reply
from gb.store.corrections import Corrections, Vote
from gb.store.words import MAX_WORDS, Words

VOTES: dict[Vote, str] = {"right": "👍", "word": "➕", "wrong": "👎"}


def record(ctx: RequestContext, request: VoteOnCorrection) -> list[Reply]:
    corrections = Corrections(ctx.chat)
    correction, vote = corrections.get(request.correction), request.vote
    if not correction or not vote:
        raise Refusal(STALE_BUTTON)
    corrections.press(correction.key, ctx.member.key, vote, ctx.now)
    thanks = {"right": "Shukriya!", "wrong": "Sorry, meri galti.", "word": f"“{correction.typo}” seekh liya."}
    if vote == "word":
        if Words(ctx.chat).size() < MAX_WORDS:
            Words(ctx.chat).teach({correction.typo: 1}, "vote")
        else:
            thanks[vote] = "Vote darj, par shabdon ki jagah full hai."
    elif all(other != "word" for _, other in corrections.votes_on(correction.typo)):
        # The only ➕ may just have been taken back.
        Words(ctx.chat).retract(correction.typo)
    votes = corrections.votes(correction.key)
    return ctx.notice(f"{thanks[vote]}  " + " ".join(f"{sign}{votes[each]}" for each, sign in VOTES.items()))

"""Points out typos, and takes the group's votes on them."""

from collections.abc import Sequence

from gb.features.context import STALE_BUTTON, Call, Refusal, Tap
from gb.messages import Bold, Button, Correction, Part, Reply, Urgency
from gb.quoting.rule import Quoter
from gb.statistics.periods import DAY
from gb.store.corrections import Corrections, Vote
from gb.store.members import Members
from gb.store.words import MAX_WORDS, Words

#: After this the talk has moved on.
STALE_SECONDS = 120
#: With more than this, the message is a paste, another language or a joke.
_MOST_AT_ONCE = 3
VOTES: dict[Vote, str] = {"right": "👍", "word": "➕", "wrong": "👎"}


def wanted(call: Call) -> bool:
    """Whether this message may be corrected at all."""
    message, settings = call.message, call.chat.settings
    opted_out = call.member.quiet or call.member.uncorrected
    if not settings.corrections or opted_out or message.forwarded or message.edited:
        return False
    if call.now - message.time > STALE_SECONDS:
        return False
    return not Members(call.chat).cooling(
        call.member, "correction", message.time, settings.cooldown_minutes * 60
    )


def offer(call: Call, found: Sequence[Correction]) -> list[Reply]:
    members, settings, time = Members(call.chat), call.chat.settings, call.message.time
    likeliest = sorted(found, key=lambda c: -c.margin)[: 3 * _MOST_AT_ONCE]
    found = Quoter(call.chat, call.services.engine.terms).openly_typed(call.logged, sorted(likeliest))
    by_typo = {call.message.text[c.start : c.end].lower(): c for c in found}
    apostrophes = [typo for typo, c in by_typo.items() if c.kind == "apostrophe"]
    allowed = settings.apostrophes and not members.cooling(call.member, "apostrophe", time, DAY)
    for typo in apostrophes[1 if allowed else 0 :]:
        del by_typo[typo]
    if not by_typo:
        return []
    surest = sorted(by_typo, key=lambda typo: -by_typo[typo].margin)[:_MOST_AT_ONCE]
    parts: list[Part] = []
    buttons = []
    for typo, correction in by_typo.items():
        if typo not in surest:
            continue
        key = Corrections(call.chat).add(call.logged, typo, correction)
        parts += ["\n", f"{typo} → ", Bold(correction.fix)]
        which = f" {typo}" if len(surest) > 1 else ""
        buttons.append([Button(sign + which, f"vote:{key}:{vote}") for vote, sign in VOTES.items()])
        if correction.kind == "apostrophe":
            members.cool(call.member, "apostrophe", time)
    members.cool(call.member, "correction", time)
    return call.say("✏️ ", *parts[1:], buttons=buttons, urgency=Urgency.REMARK)


def voted(tap: Tap) -> list[Reply]:
    corrections = Corrections(tap.chat)
    correction = corrections.get(tap.number(0))
    vote = next((vote for vote in VOTES if vote == tap.arg(1)), None)
    if not correction or not vote:
        raise Refusal(STALE_BUTTON)
    corrections.press(correction.key, tap.member.key, vote, tap.now)
    thanks = {"right": "Shukriya!", "wrong": "Sorry, meri galti.", "word": f"“{correction.typo}” seekh liya."}
    if vote == "word":
        if Words(tap.chat).size() < MAX_WORDS:
            Words(tap.chat).teach({correction.typo: 1}, "vote")
        else:
            thanks[vote] = "Vote darj, par shabdon ki jagah full hai."
    elif all(other != "word" for _, other in corrections.votes_on(correction.typo)):
        # The only ➕ may just have been taken back.
        Words(tap.chat).retract(correction.typo)
    votes = corrections.votes(correction.key)
    return tap.notice(f"{thanks[vote]}  " + " ".join(f"{sign}{votes[each]}" for each, sign in VOTES.items()))

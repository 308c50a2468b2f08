"""Explains what was counted as a gaali, and applies the chat's own rules to its whole history."""

from contextlib import closing
from pathlib import Path

from gb.core.context import ChatContext, Finish, JobContext, RequestContext
from gb.core.requests import Done, Missing, Refusal
from gb.core.wording import shorten
from gb.features.gaalis.requests import ExplainCounting, SetCountingRule
from gb.language.engine import Engine
from gb.language.gaali_digest import gaali_digest
from gb.language.tokens import tokenise
from gb.messages import Bold, Reply
from gb.store.chats import Chats
from gb.store.database import Database
from gb.store.gaalis import ADDED, INNOCENT, Gaalis, as_counted

MAX_RULES = 200
MAX_LENGTH = 60
_KINDS = {"add": ADDED, "innocent": INNOCENT, "reset": None}
_VERDICTS = {ADDED: "ab gaali hai", INNOCENT: "ab gaali nahi hai", None: "ab pehle ki tarah ginunga"}
_SHOWN = 20
_CHUNK = 2000


def explain(ctx: RequestContext, request: ExplainCounting) -> list[Reply]:
    if request.about == "why":
        return _explain_replied(ctx)
    added, innocent = (", ".join(Gaalis(ctx.chat).rules(kind)) or "kuch nahi" for kind in (ADDED, INNOCENT))
    return ctx.say(f"Is group mein gaali: {added}\nMaaf: {innocent}")


def _explain_replied(ctx: RequestContext) -> list[Reply]:
    if not ctx.reply_to:
        raise Refusal("Kis message mein? Us pe reply karke poochho.", repeats_members=False)
    message = ctx.quoted_row()
    if not message:
        raise Refusal("Yeh message mere paas nahi hai, toh isme kuch nahi gina.")
    gaalis = Gaalis(ctx.chat)
    counted, own = gaalis.in_message(message.key), gaalis.rules(ADDED)
    if not counted:
        return ctx.say(
            "Isme ek bhi gaali nahi gini. (Links, code, forwards, commands aur halke shabd nahi ginta.)"
        )
    lines, shown = [], gaalis.may_show(message.key)
    for start, end, word, disguises in counted[:_SHOWN]:
        why = "group ka niyam" if word in own else disguises or "seedhi gaali"
        typed = f"{shorten(message.text[start:end], 40) or '…'} → " if shown else ""
        lines.append(f"• {typed}{word} ({why})")
    if len(counted) > _SHOWN:
        lines.append(f"…aur {len(counted) - _SHOWN}")
    return ctx.say(
        Bold(f"Gini: {len(counted)}"),
        "\n" + "\n".join(lines),
        "\n\nGalat? Admin bole: /a innocent SHABD",
    )


def set_rule(ctx: RequestContext, request: SetCountingRule) -> Done:
    ctx.require_admin()
    phrase, kind = " ".join(request.subject.strip("\"“”'").lower().split()), _KINDS[request.action]
    gaalis = Gaalis(ctx.chat)
    added, innocent = gaalis.rules(ADDED), gaalis.rules(INNOCENT)
    rules = added + innocent
    if not tokenise(phrase):
        raise Missing("subject", "Kaun sa shabd?")
    if len(phrase) > MAX_LENGTH:
        raise Refusal(f"Kaun sa shabd? {MAX_LENGTH} akshar tak, aise: /a innocent saala, ya /a add dhakkan")
    if kind is None and phrase not in rules:
        raise Refusal("Iska koi niyam hai hi nahi. Dekho: /a rules")
    if phrase not in rules and len(rules) >= MAX_RULES:
        raise Refusal(f"{MAX_RULES} niyam ho gaye. Pehle /a reset se kuch hatao.")
    replies = ctx.later("recount", news=f"📢 {ctx.member.name} ka faisla: “{phrase}” {_VERDICTS[kind]}.")
    gaalis.set_rule(phrase, kind)
    undo = SetCountingRule(
        "add" if phrase in added else "innocent" if phrase in innocent else "reset", phrase
    )
    return Done(replies, undo)


def recount_if_stale(ctx: ChatContext) -> list[Reply]:
    """Queue a recount if an upgrade has changed the detector. It is stored along with the new digest."""
    if ctx.chat.gaali_digest == gaali_digest():
        return []
    ctx.chat.update(gaali_digest=gaali_digest())
    return ctx.later("recount", news="")


def recount(job: JobContext) -> Finish:
    home, database = job.services.home, job.chat.db.path
    change = job.services.subprocesses.run(
        _recount, home, database, job.chat.key, job.args["news"], timeout=3600
    )
    if not job.args["news"]:
        return lambda ctx: []
    effect = f"Purana hisaab: {change:+} gaaliyan." if change else "Purane hisaab mein fark nahi pada."
    return lambda ctx: ctx.say(f"{job.args['news']} {effect}")


def _recount(home: Path, database: Path, chat_key: int, news: str) -> int:
    """Counts the whole history again, in small transactions. Safe to repeat."""
    detector = Engine(home / "cache").gaali
    total = after = 0
    with closing(Database(database)) as db:
        while (chat := Chats(db).by_key(chat_key)) and (messages := Gaalis(chat).countable(after, _CHUNK)):
            after, gaalis = messages[-1].key, Gaalis(chat)
            found = [
                (m, detector.find(m.text, tokenise(m.text, m.entities), gaalis.chat_rules()))
                for m in messages
            ]
            with db.transaction():
                change = sum(gaalis.replace(m, now) for m, now in found if as_counted(now) != m.counted)
                total = gaalis.add_to_recount(news, change)
    return total

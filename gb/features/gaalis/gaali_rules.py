"""Settles arguments about the leaderboard: what was counted, and the chat's own rules."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from gb.features.common.context import ChatContext, Finish, JobContext, MessageContext, Refusal
from gb.features.common.declaration import Command, Feature, Intent, JobKind, as_command
from gb.features.common.formatting import ADD, DELETE, shorten
from gb.features.common.heard import Heard
from gb.features.gaalis.leaderboard import leaderboard
from gb.language.engine import Engine
from gb.language.gaali_digest import gaali_digest
from gb.language.tokens import tokenise
from gb.messages import Bold, Reply
from gb.store.chats import Chats
from gb.store.database import Database
from gb.store.gaalis import ADDED, INNOCENT, Gaalis, as_counted

MAX_RULES = 200
MAX_LENGTH = 60
_KINDS = (
    dict.fromkeys(ADD | {"count", "gaali"}, ADDED)
    | dict.fromkeys(DELETE | {"innocent", "maaf"}, INNOCENT)
    | {"reset": None}
)
_VERDICTS = {ADDED: "ab gaali hai", INNOCENT: "ab gaali nahi hai", None: "ab pehle ki tarah ginunga"}
_SHOWN = 20
_CHUNK = 2000


def ashleel(ctx: MessageContext) -> list[Reply]:
    verb, rest = ctx.split()
    if verb in _KINDS:
        return _set_rule(ctx, " ".join(rest.strip("\"“”'").lower().split()), _KINDS[verb])
    if verb in {"rules", "list"}:
        added, innocent = (
            ", ".join(Gaalis(ctx.chat).rules(kind)) or "kuch nahi" for kind in (ADDED, INNOCENT)
        )
        return ctx.say(f"Is group mein gaali: {added}\nMaaf: {innocent}")
    return _explain(ctx) if ctx.message.reply_to and not verb else leaderboard(ctx)


def _explain(ctx: MessageContext) -> list[Reply]:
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


def _set_rule(ctx: MessageContext, phrase: str, kind: str | None) -> list[Reply]:
    ctx.require_admin()
    gaalis = Gaalis(ctx.chat)
    rules = gaalis.rules(ADDED) + gaalis.rules(INNOCENT)
    if not tokenise(phrase) or len(phrase) > MAX_LENGTH:
        raise Refusal(f"Kaun sa shabd? {MAX_LENGTH} akshar tak, aise: /a innocent saala, ya /a add dhakkan")
    if kind is None and phrase not in rules:
        raise Refusal("Iska koi niyam hai hi nahi. Dekho: /a rules")
    if phrase not in rules and len(rules) >= MAX_RULES:
        raise Refusal(f"{MAX_RULES} niyam ho gaye. Pehle /a reset se kuch hatao.")
    owed = ctx.later("recount", news=f"📢 {ctx.member.name} ka faisla: “{phrase}” {_VERDICTS[kind]}.")
    gaalis.set_rule(phrase, kind)
    return owed


def recount_if_stale(ctx: ChatContext) -> list[Reply]:
    """After an upgrade. The job is stored with the new digest, so it outlasts a kill."""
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


def asked_rules(ctx: MessageContext, heard: Heard) -> list[Reply]:
    if heard.guess.variant == "list":
        return ashleel(replace(ctx, args="rules"))
    if not ctx.message.reply_to:
        raise Refusal("Kis message mein? Us pe reply karke poochho.", repeats_members=False)
    return _explain(ctx)


FEATURE = Feature(
    commands=[
        Command(
            ("a", "ashleellaundakaun"),
            ashleel,
            "[7d]",
            "gaali leaderboard; reply karke bhejo toh hisaab",
            "Period: aaj, kal, 7d, 2w, mahina, saal, 2025, all\n"
            "Admins: /a innocent SHABD, /a add SHABD, /a reset SHABD\nGroup ke niyam: /a rules",
        )
    ],
    intents=[
        Intent("gaali_rules", asked_rules, "Gaali ka hisaab samjhao", "a"),
        Intent(
            "gaali_rule", as_command(ashleel, "{variant} {subject}"), "Gaali ka niyam badlo", "a", costly=True
        ),
    ],
    jobs={"recount": JobKind(recount, "heavy")},
    ticks=[recount_if_stale],
)

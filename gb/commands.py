"""The tables of all that GB does: commands, buttons, slow jobs, and what the clock sets off."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from gb.features import incidents, merging, notes, privacy, roman, search, settings, undo
from gb.features.common.context import ButtonContext, ChatContext, Finish, JobContext, MessageContext
from gb.features.conversation import candidates, chipping_in, requests, router, therapist
from gb.features.gaalis import gaali_rules, insults, leaderboard
from gb.features.reminders import listing, setting
from gb.features.spelling import corrections, learned_words
from gb.features.stats import daily_posts, pictures
from gb.features.voices import asli, mimicry, persona, training
from gb.handlers import access
from gb.messages import Reply
from gb.statistics.views import VIEWS


class Command(NamedTuple):
    #: The short name first.
    names: tuple[str, ...]
    run: Callable[[MessageContext], list[Reply]]
    args: str
    summary: str
    #: Other ways to use it, for `/help name`.
    details: str = ""


class JobKind(NamedTuple):
    run: Callable[[JobContext], Finish]
    #: Heavy jobs run one at a time, so they queue apart from the rest.
    lane: Literal["heavy", "wikipedia", "telegram", "voice", "quick"]


def _help(call: MessageContext) -> list[Reply]:
    def line(command: Command) -> str:
        long_names = "".join(f" (/{name})" for name in command.names[1:])
        return f"/{command.names[0]} {command.args}".strip() + f"{long_names}: {command.summary}"

    if command := BY_NAME.get(call.args.lower().lstrip("/")):
        return call.say(f"{line(command)}\n{command.details}".strip(), repeats_members=False)
    return call.say(
        "\n".join(map(line, COMMANDS)),
        "\n\nKisi ek ke baare mein aur: /help r\nYa seedha bolo: GB, tu kya kar sakta hai?",
        repeats_members=False,
    )


COMMANDS = (
    Command(
        ("yk", "yaadkar"),
        notes.remember,
        "naam value",
        "kuch yaad karwao",
        'Lamba naam quotes mein: /yk "ghar ka pata" Gali 4\nKisi message pe reply karke: /yk naam',
    ),
    Command(("yd", "yaaddila"), notes.recall, "naam", "yaad dilata hoon; khaali bhejo toh poori list"),
    Command(("bj", "bhulja"), notes.forget, "naam", "bhool jaata hoon"),
    Command(("undo",), undo.undo, "[naam]", "badla ya hataya hua note ya kaand wapas"),
    Command(
        ("remind",),
        setting.remind,
        "kab kya",
        "time pe yaad dilata hoon",
        "/remind kal shaam 6 baje chai\n/remind har somvar 9am standup\nReply karke: /remind 20 min baad",
    ),
    Command(("reminders",), listing.reminders, "", "lage hue reminders dekho ya hatao"),
    Command(
        ("r", "random"),
        incidents.incidents,
        "[naam]",
        "ek purana kaand; add, list, del bhi",
        "/r add kaand (ya reply karke /r add)\n/r list\n/r del 3",
    ),
    Command(
        ("g", "gaali"),
        insults.swear,
        "[naam]",
        "ek gaali; add, list, del bhi",
        "Reply karke /g bhi chalega.\n/g add sadi hui bhindi\n/g list\n/g del sadi hui bhindi",
    ),
    Command(
        ("a", "ashleellaundakaun"),
        gaali_rules.ashleel,
        "[7d]",
        "gaali leaderboard; reply karke bhejo toh hisaab",
        "Period: aaj, kal, 7d, 2w, mahina, saal, 2025, all\n"
        "Admins: /a innocent SHABD, /a add SHABD, /a reset SHABD\nGroup ke niyam: /a rules",
    ),
    Command(("roman",), roman.roman, "text", "Devanagari se Roman; reply karke bhi"),
    Command(("new",), learned_words.new, "topic", "Wikipedia se naye shabd seekhta hoon"),
    Command(
        ("shabd", "words"),
        learned_words.words,
        "",
        "is group se seekhe shabd; add, del bhi",
        "/shabd add jugaadu\n/shabd del jugaadu",
    ),
    Command(
        ("stats",),
        pictures.stats,
        "[kya] [30d] [naam]",
        "group ke charts",
        f"/stats gaali 30d\n/stats cloud @ravi\nChuno: {', '.join(VIEWS)}",
    ),
    Command(("me",), pictures.me, "[naam]", "tumhara card"),
    Command(("wrapped",), pictures.wrapped, "[saal]", "group ka saal, awards ke saath"),
    Command(("dhoond", "search"), search.search, "shabd", "purane messages mein khoj"),
    Command(("therapist",), therapist.therapist, "baat", "nakli therapist; reply karte raho"),
    Command(("mimic",), mimicry.mimic, "[naam] [shuru ke shabd]", "group ya kisi ek ki nakal"),
    Command(("asli",), asli.asli, "", "khel: asli message ya meri nakal?", "Mera score: /asli score"),
    Command(("voice",), persona.voice, "naam|off", "kisi kitaab ya naatak ki awaaz mein baat"),
    Command(("duel",), mimicry.duel, "A B", "do awaazon ki behas", "/duel wilde group\n/duel Ravi Asha"),
    Command(("wernicke",), mimicry.wernicke, "sawaal", "farraate se bolunga, matlab gayab"),
    Command(("broca",), mimicry.say_broca, "text", "matlab rahega, grammar gayab"),
    Command(("chup",), settings.chup, "[spelling]", "apne liye corrections, quotes aur /g band ya chalu"),
    Command(("gender",), settings.gender, "ladka|ladki|off", "taaki /g ka grammar sahi baithe"),
    Command(("settings",), settings.settings, "", "corrections, roz ke posts, time zone (admins)"),
    Command(("merge",), merging.merge, "naam = naam", "ek insaan ke kai naam jodo (admins)"),
    Command(("privacy",), privacy.privacy, "", "main kya save karta hoon"),
    Command(("mita", "erase"), privacy.erase_message, "", "reply karke: apna ek message mere paas se mitao"),
    Command(("forgetme",), privacy.forget_me, "", "apna sab kuch mitao"),
    Command(("keep",), privacy.keep, "", "text kab tak rakhun (admins)"),
    Command(("erasechat",), privacy.erase_chat, "", "poori chat ka data mitao (admins)"),
    Command(("start",), access.start, "", "namaste; owner bole toh group pair"),
    Command(("help",), _help, "[command]", "yeh list"),
)
BY_NAME = {name: command for command in COMMANDS for name in command.names}

#: By the first field of a button's data.
BUTTONS: dict[str, Callable[[ButtonContext], list[Reply]]] = {
    "vote": corrections.voted,
    "undo": undo.pressed,
    "remind": setting.pressed,
    "set": settings.pressed,
    "stats": pictures.pressed,
    "asli": asli.guessed,
    "talk": candidates.voted,
    "recall": requests.recall_pressed,
    "forget": requests.forget_pressed,
    "erase": privacy.pressed,
}

JOBS = {
    "leaderboard": JobKind(leaderboard.count, "quick"),
    "word list": JobKind(learned_words.list_words, "quick"),
    "recount": JobKind(gaali_rules.recount, "heavy"),
    "roman": JobKind(roman.romanise, "quick"),
    "pictures": JobKind(pictures.send_pictures, "heavy"),
    "search": JobKind(search.find, "quick"),
    "small talk": JobKind(router.small_talk, "quick"),
    "chip in": JobKind(chipping_in.chip_in, "quick"),
    "define": JobKind(requests.define, "wikipedia"),
    "mimic": JobKind(mimicry.write_mimic, "voice"),
    "duel": JobKind(mimicry.write_duel, "voice"),
    "wernicke": JobKind(mimicry.write_wernicke, "voice"),
    "asli": JobKind(asli.start_round, "voice"),
    "plan voice": JobKind(training.plan_training, "heavy"),
    "train voice": JobKind(training.train_slice, "heavy"),
    "lesson": JobKind(learned_words.learn_article, "wikipedia"),
    "daily post": JobKind(daily_posts.draw_post, "heavy"),
}

#: Run for each chat that GB is in, every few seconds.
TICKS: tuple[Callable[[ChatContext], list[Reply]], ...] = (
    setting.fire,
    daily_posts.post_if_due,
    asli.end_if_due,
    training.start_if_due,
)
#: The same, but also for chats that GB has left. One that has more to do returns True.
CHORES: tuple[Callable[[ChatContext], bool | None], ...] = (
    undo.purge,
    privacy.expire_text,
    candidates.expire,
)

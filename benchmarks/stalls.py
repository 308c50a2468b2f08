"""How long one chat can keep another waiting: `python -m benchmarks.stalls`.

One chat sends the worst that Telegram allows, all at once. Other chats then ask a command every 0.1 s, and
the slowest answer counts. It fails if one takes over half a second.
"""

import argparse
import sys
import time
from collections.abc import Callable
from itertools import cycle
from random import Random
from string import ascii_lowercase

from benchmarks import live

TARGET_MS = 500
LONGEST = 4096
FLOODED, *ASKING = live.chat_ids(41)
# The first is answered at once, and the second by a job.
COMMANDS = ("/yd adda", "/a")
CONSONANTS, SIGNS = "कखगघचछजझटठडढतथदधनपफबभमयरलवशसह", "ािीुूेैोौं"
_random = Random(1)


def filled(word: Callable[[], str], gap: str = " ", size: int = LONGEST) -> str:
    return gap.join(word() for _ in range(size))[:size]


def hindi(syllables: int) -> str:
    return "".join(_random.choice(CONSONANTS) + _random.choice(SIGNS) for _ in range(syllables))


def latin(letters: int, alphabet: str = ascii_lowercase) -> str:
    return "".join(_random.choices(alphabet, k=letters))


def slip() -> str:
    word = _random.choice(["definitely", "tomorrow", "restaurant", "because", "something", "chahiye"])
    at = _random.randrange(len(word))
    return word[:at] + latin(1) + word[at + 1 :]


#: How many messages, and how to make one. Random words defeat every cache.
FLOODS: dict[str, tuple[int, Callable[[], str]]] = {
    "Devanagari words": (20, lambda: filled(lambda: hindi(3))),
    "300 long messages": (300, lambda: filled(lambda: hindi(3), size=LONGEST // 7) * 7),
    "short Devanagari messages": (300, lambda: filled(lambda: hindi(3), size=160)),
    "long Devanagari words": (20, lambda: filled(lambda: hindi(24))),
    "one Devanagari word": (20, lambda: hindi(LONGEST // 2)),
    "Devanagari joined by stops": (20, lambda: filled(lambda: hindi(2), ".")),
    "spaced Devanagari letters": (20, lambda: filled(lambda: hindi(1))),
    "unknown Latin words": (20, lambda: filled(lambda: latin(8))),
    "typos": (20, lambda: filled(lambda: f"this is {slip()}")),
    "spaced letters": (20, lambda: filled(lambda: latin(1, "bchodmaelutiy"))),
    "masked words": (20, lambda: filled(lambda: latin(7, "bchdmu*@$1!0#"))),
    "one masked word": (20, lambda: latin(LONGEST, "bchdmu*@$1!0.")),
    "gaalis": (20, lambda: filled(lambda: _random.choice(["bc", "chutiya", "saale", "f u c k"]))),
    "stacked accents": (20, lambda: "a" + latin(LONGEST - 1, "\u0301\u0316\u093c\u094d\u200d")),
    "emoji": (20, lambda: latin(LONGEST // 2, "😂🔥👨\u200d🇮🇳")),
    "digits": (20, lambda: latin(LONGEST, "0123456789 -")),
    "links": (20, lambda: filled(lambda: f"http://{latin(3)}.in/{hindi(4)}")),
    "Devanagari to GB": (20, lambda: "gb " + filled(lambda: hindi(3), size=4090)),
    "times to GB": (20, lambda: "gb remind me " + filled(lambda: f"kal {latin(1, '123')} baje", size=4000)),
    "sums to GB": (20, lambda: "gb " + filled(lambda: latin(2, "789"), "*", 4090)),
    **{
        name: (20, lambda name=name: f"{name} " + filled(lambda: hindi(3), size=4080))
        for name in ("/roman", "/dhoond", "/yk a", "/yd", "/r add", "/remind", "/new", "/stats", "/me")
    },
    "spaces to GB": (20, lambda: "gb yaad rakh a" + " " * 4080 + "b"),
    "powers to GB": (20, lambda: "gb kitne din bache " + filled(lambda: "9", "^", 4070)),
    "payments to GB": (20, lambda: "gb " + filled(lambda: f"maine {latin(3, '123')} diye,", size=4090)),
    "many requests in one": (20, lambda: "gb " + "maine 500 diye sab me baant, " * 13),
    "items to GB": (20, lambda: "gb list me daal " + filled(lambda: f"{latin(5)},", size=4070)),
    "60 /g": (60, lambda: "/g"),
    "1,000 /help": (1000, lambda: "/help"),
}


def slowest(texts: list[str], seconds: float) -> float:
    """In milliseconds."""
    with live.running([FLOODED, *ASKING]) as (gb, telegram):
        gb.settle()
        telegram.chatter([FLOODED], texts)
        asked: dict[tuple[int, int | None], float] = {}
        for _, chat, command in zip(range(int(seconds * 10)), cycle(ASKING[1:]), cycle(COMMANDS)):
            asked[chat, telegram.say(chat, live.MEMBERS[0], command)["message_id"]] = time.monotonic()
            time.sleep(0.1)

        def answers() -> dict[tuple[int, int | None], float] | None:
            first = {(sent.chat_id, sent.reply_to): sent.at for sent in reversed(telegram.sent)}
            return first if asked.keys() <= first.keys() else None

        answered = telegram.wait(answers, "reply to every command")
    return max(answered[key] - at for key, at in asked.items()) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="FLOOD", help="only these")
    parser.add_argument("--seconds", type=float, default=5, metavar="N", help="of asking, for each flood")
    args = parser.parse_args()
    if args.seconds < 0.1 or set(args.names) - FLOODS.keys():
        parser.error(f"--seconds starts at 0.1, and the floods are: {', '.join(FLOODS)}")
    worst = 0.0
    for name in args.names or FLOODS:
        count, make = FLOODS[name]
        delay = slowest([make() for _ in range(count)], args.seconds)
        print(f"{name:<28} {delay:6.0f} ms ({live.verdict(delay < TARGET_MS)})", flush=True)
        worst = max(worst, delay)
    sys.exit(worst >= TARGET_MS)


if __name__ == "__main__":
    main()

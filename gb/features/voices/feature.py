"""How imitations, personas and their game are reached."""

from gb.core.arguments import Arguments, as_subject
from gb.core.declarations import Command, Feature, JobKind
from gb.core.requests import Refusal
from gb.features.voices import aphasia, duel, mimicry, persona, real_or_fake, requests, training
from gb.values.people import People

_LONGEST_NAME = 3


def _mimic(args: Arguments) -> requests.Mimic:
    """`/mimic [member or "group"] [opening words]`"""
    words = args.text.split()
    for size in range(min(_LONGEST_NAME, len(words)), 0, -1):
        name = " ".join(words[:size])
        if len(args.named(name)) == 1 or (size == 1 and name.startswith("@")):
            return requests.Mimic(args.person(name), " ".join(words[size:]))
    quoted = People((args.roster.quoted.key,)) if args.roster.quoted else People()
    return requests.Mimic(quoted, " ".join(words[1:] if words[:1] == ["group"] else words))


def _duel(args: Arguments) -> requests.Duel:
    names = [word for word in args.text.split() if word.lower() not in ("vs", "vs.", "aur")]
    if len(names) > 2:
        raise Refusal("Do hi naam do, aise: /duel wilde group")
    return requests.Duel(*names)


def _voice(args: Arguments) -> requests.SetVoice:
    name = args.text.lower()
    if name in ("off", "gb"):
        return requests.SetVoice("off")
    return requests.SetVoice("on", "" if name == "list" else name)


def _asli(args: Arguments) -> requests.PlayRealOrFake:
    return requests.PlayRealOrFake("score" if args.text.lower() in ("score", "stats") else "play")


FEATURE = Feature(
    handlers={
        requests.Mimic: mimicry.mimic,
        requests.Duel: duel.start,
        requests.SetVoice: persona.set_voice,
        requests.SayAsWernicke: aphasia.say_as_wernicke,
        requests.SayAsBroca: aphasia.say_as_broca,
        requests.PlayRealOrFake: real_or_fake.GAME.start_or_score,
        requests.RealOrFakeMove: real_or_fake.GAME.play,
    },
    commands=[
        Command(("mimic",), _mimic, "[naam] [shuru ke shabd]", "group ya kisi ek ki nakal"),
        Command(("asli",), _asli, "", "khel: asli message ya meri nakal?", "Mera score: /asli score"),
        Command(("voice",), _voice, "naam|off", "kisi kitaab ya naatak ki awaaz mein baat"),
        Command(("duel",), _duel, "A B", "do awaazon ki behas", "/duel wilde group\n/duel Ravi Asha"),
        Command(
            ("wernicke",), as_subject(requests.SayAsWernicke), "sawaal", "farraate se bolunga, matlab gayab"
        ),
        Command(("broca",), as_subject(requests.SayAsBroca), "text", "matlab rahega, grammar gayab"),
    ],
    jobs={
        "mimic": JobKind(mimicry.write_mimic, "voice"),
        "asli": JobKind(real_or_fake.start_round, "voice"),
        "duel": JobKind(duel.write_duel, "voice"),
        "wernicke": JobKind(aphasia.write_wernicke, "voice"),
        "plan voice": JobKind(training.plan_training, "heavy"),
        "train voice": JobKind(training.train_slice, "heavy"),
    },
    ticks=[real_or_fake.GAME.end_if_due, training.start_if_due],
)

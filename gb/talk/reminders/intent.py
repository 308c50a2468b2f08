"""Whether a text asks for a reminder, or about those already set."""

from enum import Enum

from gb.talk.reminders.words import TimeWords

# The "do" of "do ghante" is two.
_TAIL = (
    r"(?:(?:kar|kara|give|up|please|do(?! (?:baje|minute|hour|day|week|month|date|m\d+) )) )*"
    r"(?:(?<=give )is )?"
)
_NOUN = r"(?:reminder|reminders|alarm) "
_OTHERWISE = r"(?!did |give did |(?:kar |kara )?did )"
#: "Yaad dila" and "remind me": the verb takes a person.
REMIND = rf"(?:yaad (?:dila|kara) |yaaddila |remind (?!did )(?:me |myself )?){_OTHERWISE}{_TAIL}"
#: "Reminder laga do" and "set a reminder".
SET = (
    rf"(?:(?:=1|a|new) )*(?:alarm )?{_NOUN}(?:alarm )?(?:\? |ko (?=make ))?(?:make|add) "
    rf"(?!(?:up |kar |what )?(?:is|did) ){_TAIL}"
    rf"|(?:(?:=1|a) )?reminder (?:\? )?send {_TAIL}|send (?:me )?a reminder "
    rf"|(?:make|add|need) (?:(?:up|me|a|=1|new) )*{_NOUN}(?!cancel |change )"
    rf"|(?:(?:=1|a|new) )*reminder (?:alarm )?(?:ka )?(?:need (?!not )(?:is )?|(?:give|do) {_TAIL})"
)
#: These ask for a reminder only along with a time.
HINT = (
    rf"(?:ping|wake) (?:me |myself |kar |give |do |$){_TAIL}"
    rf"|(?<=baje )wake |tell give |(?:(?:=1|a) )?(?:reminder|alarm) (?:kar {_TAIL})?"
)
#: "Chai wala reminder 7 baje kar do" and "set my reminder to 7pm" speak of one that exists.
_MOVED = (
    r"reminder (?:(?!make |add |\? |contact )\S+ )*?(?:baje|am|pm|after|#\d+:\d+|\+\d|d\d) "
    r"(?:ka |pe |ko |liye )*kar (?:do |give |please )*$"
    r"|(?<=\? )wala reminder (?:now |[+d]\d |morning |evening |night )*[#=]\S+ (?:baje |am |pm )*$"
    r"|make (?:mine|the|that) (?:\? )*reminder (?:to )?#"
)


class Intent(Enum):
    """What a message wants done with reminders."""

    CREATE = "create"
    #: A request for a reminder, if it has a time.
    HINT = "hint"
    LIST = "list"
    CANCEL = "cancel"
    CHANGE = "change"
    #: "Rehne do", which withdraws a request.
    DROP = "drop"


def intent_of(words: TimeWords) -> Intent | None:
    find = words.find
    if find("^(?:please )?yaad make ") or (find("yaad make ") and not find(REMIND)):
        return None  # "yaad rakh" saves a note
    noun = find("reminders? ")
    # In "gym cancel karne ka reminder" the verb is the subject's.
    cancel = find(r"cancel (?!karne )")
    change = find(r"change (?!karne )")
    if find(
        r"yaad not (?:dila|kara) |not (?:yaad dila|remind) |remind not "
        r"|cancel reminding |(?:dila|remind kar) cancel "
    ):
        return Intent.CANCEL
    if noun and find(r"reminders? (?:ko )?(?:cancel (?!karne )|(?:ka )?(?:need not|not need) )"):
        return Intent.CANCEL
    if not find(REMIND) and find(_MOVED):
        return Intent.CHANGE
    if find(REMIND) or (find(SET) and not find(r"(?:which|did) (?:\S+ )?reminders? |means (?:make|kar) ")):
        if find(r"(?:d\d|\+\d|baje|am|pm) (?:ka )?instead |instead of (?:d\d|\+\d|#)"):
            return Intent.CHANGE
        return None if find(r"(?:it|this|that|\?) remind me of ") else Intent.CREATE
    if find("myself (?:\\S+ )*ping kar "):
        return Intent.CREATE
    if not noun:
        if find(r"^(?:please )?(?:(?:not|leave|cancel) )+(?:(?:give|do|kar|please|it|need) )*$"):
            return Intent.DROP
        return Intent.HINT if find(HINT) and not find("which |did |what (?!you )") else None
    if cancel or find("need not |not need "):
        return Intent.CANCEL
    if change or find(r"instead |reminders? (?:me|ko) |add "):
        return Intent.LIST if find("show ") and not change else Intent.CHANGE
    if find(r"means |what this a "):
        return None
    if find(r"show |which |what |tell |^(?:(?:mine|all|\?) )?reminders $|mine (?:all )?reminders "):
        return Intent.LIST
    return None if find(r"reminders |did |mine reminder ") else Intent.HINT

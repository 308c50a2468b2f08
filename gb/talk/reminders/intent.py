"""Whether a text asks for a reminder, or about those already set."""

from enum import Enum

from gb.talk.reminders.words import Words

_TAIL = r"(?:(?:kar|kara|give|do|up|please) )*(?:(?<=give )is )?"
_NOUN = r"(?:reminder|reminders|alarm) "
_OTHERWISE = r"(?!did |give did |(?:kar |kara )?did )"
#: "Yaad dila" and "remind me": the verb takes a person.
REMIND = rf"(?:yaad (?:dila|kara) |yaaddila |remind (?!did )(?:me |myself )?){_OTHERWISE}{_TAIL}"
#: "Reminder laga do" and "set a reminder".
SET = (
    rf"(?:(?:=1|a|new) )*(?:alarm )?{_NOUN}(?:alarm )?(?:\? )?(?:make|add) "
    rf"(?!(?:up |kar |what )?(?:is|did) ){_TAIL}"
    rf"|(?:make|add|need) (?:(?:up|me|a|=1|new) )*{_NOUN}(?!cancel |change )"
    rf"|(?:(?:=1|a|new) )*reminder (?:alarm )?(?:ka )?(?:need (?!not )(?:is )?|(?:give|do) {_TAIL})"
)
#: These ask for a reminder only along with a time.
HINT = rf"ping (?:me |myself |kar |give |do |$){_TAIL}|tell give |(?:(?:=1|a) )?(?:reminder|alarm) "


class Intent(Enum):
    CREATE = "create"
    #: A request for a reminder, if it has a time.
    HINT = "hint"
    LIST = "list"
    CANCEL = "cancel"
    CHANGE = "change"
    #: "Rehne do", which withdraws a request.
    DROP = "drop"


def intent_of(words: Words) -> Intent | None:
    find = words.find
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
    if find(REMIND) or (find(SET) and not find(r"(?:which|did) (?:\S+ )?reminders? |means (?:make|kar) ")):
        moved = find(r"(?:d\d|\+\d|baje|am|pm) (?:ka )?instead |instead of (?:d\d|\+\d|#)")
        return (
            Intent.CHANGE
            if moved
            else None
            if find(r"remind me of (?:a|the|mine) ") and find("^(?:it|this|that) ")
            else Intent.CREATE
        )
    if not noun:
        if find(r"^(?:please )?(?:(?:not|leave|cancel) )+(?:(?:give|do|kar|please|it|need) )*$"):
            return Intent.DROP
        return Intent.HINT if find(HINT) else None
    if cancel or find("need not |not need "):
        return Intent.CANCEL
    if change or find(r"instead |reminders? (?:me|ko) |add "):
        return Intent.LIST if find("show ") and not change else Intent.CHANGE
    if find(r"means |what this a "):
        return None
    if find(r"show |which |what |tell |^(?:(?:mine|all|\?) )?reminders $|mine (?:all )?reminders "):
        return Intent.LIST
    return None if find(r"reminders |did |mine reminder ") else Intent.HINT

"""What members can ask of notes."""

from gb.core.requests import Caution, Request, Wording
from gb.values.people import People


class SaveNote(Request, intent="remember", label="Note save karo", caution=Caution.COSTLY):
    """Save a value under a name. With no value it is the message replied to; with no name GB makes one."""

    value: str = ""
    name: str = ""
    #: The name is a command's, and is kept as typed. Otherwise `mera bday` is saved under the asker's name.
    exact: bool = False
    key: int = 0

    def stands_alone(self) -> bool:
        return bool(self.value)


class ChangeNote(Request, intent="note_change", caution=Caution.OVERWRITES):
    """Give the one note that `name` plainly means a new value, or replace `old` in it."""

    value: str = ""
    name: str = ""
    old: str = ""


class TakeBackNote(Request):
    """Remove a note that was just saved, and bring back the one that it overwrote, if any."""

    name: str = ""
    overwritten: int = 0


class ShowNote(Request, intent="notes", label="Saare notes"):
    """Show the note of exactly this name. With none, or a page's number, list the names."""

    name: str = ""


class PickNote(Request, button="recall"):
    """Show one of the notes that GB offered."""

    key: int = 0


class ShowNotesAbout(Request, intent="notes_about", caution=Caution.CHECKED):
    """Name the notes about a member."""

    who: People = People()


class OfferToForget(Request, intent="forget", label="Note bhool jao", button="unnote"):
    """Ask whether to forget the note that these words mean."""

    key: int = 0
    subject: str = ""


class ForgetNote(Request, button="forget", caution=Caution.COSTLY):
    """Forget a note, by its key or its exact name."""

    key: int = 0
    name: str = ""


class KeepMaskedAnswer(Request, button="unmask"):
    """Save a message that an answer showed masked. Both fields are keys in the log."""

    message: int = 0
    question: int = 0


class CountDown(Request, intent="countdown", caution=Caution.CHECKED):
    """Say how many days are left until something."""

    question: Wording = Wording("")


class ListUpcoming(Request, intent="upcoming", label="Aane wali dates"):
    """List the birthdays, trips and the like that are still to come."""

    question: Wording = Wording("")
    who: People = People()

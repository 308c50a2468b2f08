"""What members can ask about their data. Erasing cannot be undone, so a sentence only offers a button."""

from gb.core.requests import Caution, Request


class ShowPrivacy(Request, intent="privacy", label="Kya save hota hai"):
    """Say what GB stores."""


class EraseReplied(Request, caution=Caution.COSTLY):
    """Erase the message that is replied to."""


class OfferToEraseReplied(Request, intent="mita", label="Yeh message mitao", caution=Caution.COSTLY):
    """Offer to erase the message that is replied to."""


class OfferToEraseQuotes(Request, button="trash"):
    """Offer to erase one of the messages that GB quoted. Their keys are in base 36."""

    messages: tuple[str, ...] = ()


class OfferToEraseQuote(Request, button="erase:quote"):
    """The same for one message, on the buttons of earlier releases."""

    message: int = 0


class EraseMessage(Request, button="erase:sure"):
    """Erase the logged message with this key."""

    message: int = 0
    #: Telegram's id of GB's answer that quotes it, if there is one.
    quoted_in: int = 0


class OfferToForgetMember(Request, intent="forgetme", label="Mera data mitao", caution=Caution.COSTLY):
    """Offer to erase all of the asker's data."""


class ForgetMember(Request, button="erase:me"):
    """Erase all of this member's data."""

    member: int = 0
    offered_at: int = 0


class OfferToEraseChat(Request, intent="erasechat", label="Poori chat ka data mitao", caution=Caution.COSTLY):
    """Offer to erase all of the chat's data."""


class EraseChat(Request, button="erase:chat"):
    """Erase all of the chat's data."""

    asker: int = 0
    offered_at: int = 0


class OfferRetention(Request, intent="keep", label="Text kab tak rahe", caution=Caution.COSTLY):
    """Offer the choices of how long messages' text is kept."""


class SetRetention(Request, button="erase:keep"):
    """Keep text for so many days; with 0, for ever."""

    days: int | None = None
    confirmed: bool = False

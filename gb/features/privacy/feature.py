"""How the privacy commands are reached."""

from gb.core.declarations import Command, Feature
from gb.features.privacy import erasing, requests, retention

FEATURE = Feature(
    handlers={
        requests.ShowPrivacy: retention.explain,
        requests.OfferRetention: retention.offer,
        requests.SetRetention: retention.change,
        requests.EraseReplied: erasing.erase_replied,
        requests.OfferToEraseReplied: erasing.offer_replied,
        requests.OfferToEraseQuotes: erasing.offer_quotes,
        requests.OfferToEraseQuote: erasing.offer_quote,
        requests.EraseMessage: erasing.erase_message,
        requests.OfferToForgetMember: erasing.offer_to_forget,
        requests.ForgetMember: erasing.forget,
        requests.OfferToEraseChat: erasing.offer_chat,
        requests.EraseChat: erasing.erase_chat,
    },
    commands=[
        Command(("privacy",), requests.ShowPrivacy, "", "main kya save karta hoon"),
        Command(
            ("mita", "erase"), requests.EraseReplied, "", "reply karke: apna ek message mere paas se mitao"
        ),
        Command(("forgetme",), requests.OfferToForgetMember, "", "apna sab kuch mitao"),
        Command(("keep",), requests.OfferRetention, "", "text kab tak rakhun", for_admins=True),
        Command(("erasechat",), requests.OfferToEraseChat, "", "poori chat ka data mitao", for_admins=True),
    ],
    chores=[retention.expire_text],
)

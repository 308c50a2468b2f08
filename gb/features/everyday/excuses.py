"""Requests that GB cannot meet: it says which thing it cannot do."""

from typing import Literal

from gb.conversation.model import talking
from gb.core.context import RequestContext
from gb.core.requests import Caution, Request
from gb.messages import Reply

_EXCUSES = {
    "weather": "Mausam main nahi bata sakta. Mere server mein khidki hi nahi hai 🌦",
    "traffic": "Traffic aur raste mujhe nahi dikhte. Maps se poochh, main toh kahin jaata hi nahi 🚦",
    "music": "Gaane ya video main nahi chala sakta. Tu gaa, main jhel lunga 🎤",
    "photo": "Photo, video aur voice na samajh sakta hoon, na bana sakta hoon. Meri art bas /stats hai 🎨",
    "news": "Live score aur news mere paas nahi aate. Meri duniya yahi group hai 📰",
    "prices": "Aaj ke rate aur share ke bhaav mujhe nahi pata. Meri toh jeb hi nahi hai 📉",
    "translate": "Translate karna mujhe nahi aata. Bas Devanagari ko Roman mein likh deta hoon: /roman",
    "order": "Order, booking ya payment main nahi kar sakta. Na haath hain, na UPI 🛵",
    "call": "Call ya bahar message main nahi kar sakta, SIM hi nahi hai 📵 Yahin reminder laga sakta hoon.",
    "write": "Code, essay ya mail likhna mere bas ka nahi. Main bas doosron ki spelling pakadta hoon ✍️",
    "relay": (
        "Maine kisi se kuch nahi kaha, sandesa pahunchana mujhe nahi aata 📮 "
        "Reminder laga sakta hoon (naam aur time batao), ya sabko tag kar sakta hoon."
    ),
    "rota": (
        "Koi baari nahi lagayi, baariyon ka hisaab main nahi rakhta 🧹 "
        "Parchi se ek naam chun sakta hoon, ya har hafte ka reminder laga sakta hoon."
    ),
    "admin": (
        "Group mein kuch nahi badla. Nikalna, mute, pin, naam badalna ya message udana admin ka kaam hai 🔑 "
        "Main baat note kar sakta hoon (/yk), ya apni copy mita sakta hoon (/mita)."
    ),
    "other": (
        "Yeh mere bas ka nahi, toh maine kuch nahi kiya 🤷 "
        "Iska reminder ya note bana sakta hoon. Mere baaki kaam: /help"
    ),
}


class Impossible(Request, intent="cannot", caution=Caution.EXCUSE):
    """Something that members ask for, and GB cannot do."""

    thing: Literal[
        "weather",
        "traffic",
        "music",
        "photo",
        "news",
        "prices",
        "translate",
        "order",
        "call",
        "write",
        "relay",
        "rota",
        "admin",
        "other",
    ] = "other"


def excuse(ctx: RequestContext, request: Impossible) -> list[Reply]:
    own = ctx.say(_EXCUSES[request.thing], source="puzzled", repeats_members=False)
    return talking.instead(ctx, own) if request.thing in ("translate", "write", "other") else own

"""Requests that GB cannot meet: it says which thing it cannot do."""

from gb.features.common.context import MessageContext
from gb.features.common.declaration import Feature, Intent
from gb.features.common.heard import Heard
from gb.features.model import talking
from gb.messages import Reply

#: An intent without a label is tried on weak guesses, and turning down the wrong thing is a wrong answer.
_LIKELY = 0.5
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
}


def cannot(ctx: MessageContext, heard: Heard) -> list[Reply] | None:
    if heard.guess.probability < _LIKELY:
        return None
    own = ctx.say(_EXCUSES[heard.guess.variant], source="puzzled", repeats_members=False)
    return talking.instead(ctx, own) if heard.guess.variant in ("translate", "write") else own


FEATURE = Feature(intents=[Intent("cannot", cannot)])

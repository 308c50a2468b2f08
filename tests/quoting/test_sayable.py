import pytest

from gb.language.tokens import tokenise
from gb.quoting.sayable import is_sayable


@pytest.mark.parametrize(
    "text",
    [
        *("dekh https://example.com/a", "example.com pe hai", "meri site ravi.me"),
        *("ravi@example.com", "@ravi_k se pooch", "ravi@okbank", "/forgetme"),
        *("`ls`", "sudo reboot", "rm -rf kar de", "print(x) nahi, main() likh", "x = y", "<b>hi</b>"),
        *("98765 43210", "6 baje", "hunter2", "९८७६", "９８７", "1️⃣2️⃣"),
        *("password tiger hai", "PASSWORD's tiger", "wifi ka pass tiger", "pass: tiger", "otp bhej"),
        *("पासवर्ड शेर है", "pass\u200bword tiger", "ｐａｓｓｗｏｒｄ tiger", "#password tiger"),
    ],
)
def test_private_things_are_not_said(text):
    assert not is_sayable(text, tokenise(text))


@pytest.mark.parametrize(
    "text",
    [
        *("haan bhai chal", "ek do din mein", "no no no", "pata nahi yaar", "exam pass ho gaya"),
        *(
            "mere paas aa",
            "road pe hoon",
            "on the road",
            "tu gali mat de",
            "kaha ho.jaldi aao",
            "ruk...aata hoon",
            "hmm..ok",
        ),
        *("मुझे नहीं पता", "एक मिनट रुक", "😂😂", "that's the one", "sahi hai :)", "so-so tha"),
    ],
)
def test_everyday_talk_is_said(text):
    assert is_sayable(text, tokenise(text))

"""Model-labelled tables. ⟦ ⟧ mark what must be masked; ` >> ` parts earlier messages from the one quoted."""

import random

import pytest

from gb.language.secrets import find, of_note

SECRETS = """
wifi password ⟦tigerlily⟧ hai
pass: ⟦tiger⟧
⟦tigerlily⟧ hai password
wifi ⟦tigerlily⟧ hai
password change kar diya, ab ⟦mango123⟧ hai
the password is ⟦correct horse battery staple⟧
password "⟦i love my dog⟧" hai
pasward ⟦sunshine⟧ h
वाईफाई का पासवर्ड ⟦गुलाब⟧ है
netflix ravi@x.com ⟦mango123⟧
otp ⟦482913⟧ hai jaldi daal
⟦482913⟧ is your OTP, valid for 10 minutes
otp-⟦4821⟧
atm pin ⟦char aath do ek⟧
cvv ⟦123⟧
locker ka code ⟦4821⟧ hai
⟦4111 1111 1111 1111⟧
aadhaar ⟦2345 6789 0123⟧
pan ⟦ABCPE1234F⟧
a/c no ⟦123456789⟧
call kar ⟦+91 98765-43210⟧ pe
⟦९८७६५४३२१०⟧
⟦98 76 54 32 10⟧
⟦011-23456789⟧
⟦nine eight double seven six five four three two one⟧
⟦ravi.k@okaxis⟧ pe 500 bhej
⟦sk-abc123def456ghi789⟧
postgres://ravi:⟦hunter2⟧@db.example.com/x
https://example.com/j/123?pwd=⟦abcDEF⟧
wifi password kya hai >> ⟦tigerlily⟧
wifi password kya hai >> ye le ⟦tigerlily⟧
wifi password kya hai >> ⟦tigerlily⟧ hai, sab small
wifi password kya hai >> ruk >> ek min >> ⟦tigerlily⟧
otp bata >> ⟦4821⟧
"""

ORDINARY = """
password kya hai
password bhool gaya yaar
ravi ka password galat hai
wifi slow hai
wifi 500 ka hai
exam pass ho gaya
netflix pe mirzapur dekh
otp nahi aaya 10 min se
PNR 8524567890 hai
train 12951, flight 6E2134
pin code 560034
budget 15000 hai, 12-03-2025 ko 10:30 baje
rent 1,25,000
6000 7000 8000
2019 2020 2021
india 287/5
https://example.com/status/1234567890123456789
ravi@example.com
wifi password kya hai >> pata nahi
wifi password kya hai >> ruk dekhta hu
wifi password kya hai >> ravi se puch
netflix pe kya dekhu? >> mirzapur
otp bata >> 500 rs bhej pehle
kitna hua >> 4821
"""


def marked(text, before=()):
    for start, end in reversed(find(text, before)):
        text = f"{text[:start]}⟦{text[start:end]}⟧{text[end:]}"
    return text


@pytest.mark.parametrize("row", [*SECRETS.strip().splitlines(), *ORDINARY.strip().splitlines()])
def test_secrets_are_masked_and_nothing_else(row):
    *before, expected = row.split(" >> ")
    assert marked(expected.replace("⟦", "").replace("⟧", ""), before[::-1]) == expected


@pytest.mark.parametrize(
    ("name", "value", "secrets"),
    [
        ("wifi", "tigerlily", ["tigerlily"]),
        ("home_wifi", "sunshine hai", ["sunshine"]),
        ("netflix", "ravi@x.com mango123", ["mango123"]),
        ("locker", "4821", ["4821"]),
        ("t", "xK9#pq2", ["xK9#pq2"]),
        ("ravi", "98765 43210", ["98765 43210"]),
        ("password", "nahi hai", []),
        ("trip", "goa", []),
        ("budget", "15000", []),
        ("beach", "palolem", []),
        ("bday", "12/03/1998", []),
        ("netflix", "https://example.com/title/80057281", []),
    ],
)
def test_the_secrets_of_a_note(name, value, secrets):
    assert of_note(name, value) == secrets


def test_spans_are_in_order_and_inside_any_text():
    chance = random.Random(1)
    pieces = [*SECRETS.split(), *ORDINARY.split(), *"İß🔑\u200b\n:\"'-+(/"]
    for _ in range(500):
        text = "".join(chance.choice(pieces) + chance.choice(["", " ", " "]) for _ in range(12))
        edges = [edge for span in find(text, ["password?", "otp"]) for edge in span]
        assert edges == sorted(set(edges))
        assert all(0 <= edge <= len(text) for edge in edges)
        assert all(piece in text for piece in of_note("wifi", text))

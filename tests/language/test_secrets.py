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
netflix ⟦ravi@x.com⟧ ⟦mango123⟧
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
password hai ⟦chai⟧
password ⟦welcome⟧ hai
password is ⟦password⟧
pw ⟦password123⟧
pw ⟦batch⟧ hai
pw ka hint ⟦tigerlily⟧ hai
pw ka batch liya hai, pw ⟦tigerlily⟧ hai
pw ka batch liya hai, password ⟦mango⟧ hai
pw ka batch liya, pass: ⟦tiger⟧
pw ka batch: ⟦ravi@x.com⟧ ⟦tigerlily⟧
pw ka batch liya hai, ⟦tiger123⟧ daal
pw ka batch liya? >> ⟦tiger123⟧
password ⟦admin⟧ hai
password: ⟦secret⟧
password ⟦12345678⟧ hai
password ⟦mera bharat mahan⟧ hai
password is ⟦i love my india⟧
password - ⟦Ravi@2020⟧
password=⟦qwerty⟧
wifi ka pass ⟦butterfly⟧ hai
pass ⟦mango⟧ hai wifi ka
pass is ⟦monkey⟧
id ⟦ravi_k⟧ pass ⟦dragon⟧
user: ravi, pass: ⟦dragon⟧
hotstar ka login ⟦ravi@x.com⟧ / ⟦sunflower⟧
netflix ka password maine kal raat ko badal ke ⟦pineapple⟧ kar diya
password ⟦tigerlily⟧ se connect kar
password me ⟦tigerlily⟧ daal
login with ⟦tigerlily⟧ as password
⟦mango⟧ daal password me
use ⟦sunshine⟧ as the password
I changed the password to ⟦dragon⟧
password ⟦tigerlily⟧ ka t capital hai
password wahi purana ⟦rockstar⟧ wala
wifi ka passwrd ⟦gulabjamun⟧ h bhai
paasword ⟦rajma chawal⟧
passwoed ⟦tigerlily⟧
psswrd ⟦mango⟧
wifipassword ⟦tigerlily⟧
password ⟦india⟧ hai
password ⟦500k⟧ hai
password ⟦12/03/1998⟧ hai
password ⟦@ravi123⟧ hai
password ⟦tiger!!⟧
password ⟦ab(12)cd⟧ hai
password ⟦t i g e r⟧ hai
password 🔑 ⟦tigerlily⟧
पासवर्ड ⟦tiger123⟧ है
ओटीपी ⟦४८२१⟧ है
otp ⟦4 8 2 1⟧
otp aaya ⟦482 913⟧
otp ⟦4821⟧ ka hai
pin ⟦4821⟧ se khul jayega
mera pin ⟦2000⟧ hai
OTP for txn of Rs 2500 at Amazon is ⟦739201⟧
order ka otp ⟦7392⟧
delivery wale ko ⟦7392⟧ bol dena otp
uber pin ⟦forty eight twenty one⟧
gate ka code ⟦1947#⟧
⟦4821⟧ hai locker ka code
⟦4821⟧ daal ke lock khol
suitcase ka lock ⟦007⟧ pe hai
your verification code is ⟦G-482913⟧
code aaya hai ⟦482913⟧
card ⟦4111-1111-1111-1111⟧ exp 08/27 cvv ⟦321⟧
account number ⟦50100123456789⟧ ifsc HDFC0001234
flat owner ⟦9876543210⟧
room ke liye ⟦9876543210⟧ pe call kar
booking: ⟦9876543210⟧
bus wale ka no ⟦9876543210⟧
⟦9876543210⟧ rent bhej de
⟦9876543210⟧/⟦9123456780⟧
⟦9876543210⟧, ⟦9123456780⟧
⟦(+91) 98765 43210⟧
⟦987.654.3210⟧
⟦9 8 7 6 5 4 3 2 1 0⟧
⟦+1 (415) 555-2671⟧
⟦98000 12000⟧
⟦nau aath saat chhe paanch char teen do ek zero⟧
⟦98765 four three two one zero⟧
⟦ninety eight seventy six fifty four thirty two ten⟧
upi id ⟦ravi@newpay⟧
⟦9876543210@ybl⟧
passport number ⟦M1234567⟧
API_KEY=⟦a8f3k2m9x7q1⟧
DB_PASSWORD=⟦hunter⟧
wifi ka password? >> ⟦mango⟧
wifi? >> ⟦tigerlily⟧
wifi ka pass bhej >> ⟦sunshine⟧
pass kya hai >> ⟦dragon⟧
password bhej raha hu >> ⟦blue elephant dances⟧
password kya hai >> ⟦mango⟧ try kar
password kya hai >> shayad ⟦mango⟧
password kya hai >> i think ⟦sunshine⟧
password kya hai >> ⟦mera bharat mahan⟧
password kya hai >> ⟦welcome123⟧
password kya hai >> ⟦password⟧
password kya hai >> arre wahi purana wala hai yaar ⟦tigerlily⟧, kitni baar bataun tum logo ko
पासवर्ड क्या है >> ⟦गुलाब⟧
netflix ka login de >> ⟦ravi@x.com⟧ ⟦sunflower⟧
door code? >> ⟦4821⟧
otp aaya? >> haan ⟦482913⟧
locker kaise khulega >> ⟦4821⟧
password mango hai >> sorry ⟦mango12⟧
bhai hotspot on hai, pass ⟦iloveyou⟧
prime ka pw ⟦bluewhale⟧ rakha hai maine
password toh ⟦cricket⟧ hi tha na
password shayad ⟦football⟧ ya ⟦cricket⟧ hai
password abhi bhi ⟦summer⟧ hi hai
the wifi password for the guest room is ⟦orange⟧
pdf ka password mera naam hai, ⟦rahul1998⟧
zip password -> ⟦files⟧
laptop ⟦2580⟧ se unlock hoga
phone ka lock ⟦1379⟧ h
password hai ⟦Sharma ji ka beta⟧
password ⟦tiger 123⟧
password ⟦tigerlily⟧ (t capital)
*password*: ⟦dragon⟧
Password is ⟦Dragon⟧. Don't share
PASSWORD ⟦MANGO⟧ HAI
पासवर्ड बदल दिया, अब ⟦कमल⟧ है
मेरा पिन ⟦चार आठ दो एक⟧ है
मेरा नंबर ⟦98765 43210⟧ है
otp hai ⟦5521⟧ aur amount 1200
Use ⟦552190⟧ to verify your account
⟦5521⟧ otp
ott ka profile pin ⟦0000⟧
otp⟦5521⟧
upi pin galti se ⟦1122⟧ daal diya
cvv is ⟦042⟧ and expiry 11/28
bike lock ka number ⟦3141⟧
main door: ⟦8890#⟧
ph:⟦9812345670⟧
call me on⟦9812345670⟧
⟦98123-45670⟧ plumber
⟦0 98123 45670⟧
⟦981 234 5670⟧
⟦98123/45670⟧
⟦5500000000000004⟧
wifi ka password kya h >> ⟦Sharma ji ka beta⟧
wifi ka password kya h >> its ⟦orange⟧
wifi ka password kya h >> ⟦summer⟧ hai
wifi ka password kya h >> ⟦12345678⟧
wifi ka password kya h >> @ravi ⟦pineapple⟧
wifi ka password kya h >> ⟦pineapple⟧ 😂
wifi ka password kya h >> likh ⟦pineapple⟧
wifi ka password kya h >> ⟦pineapple⟧ with capital P
wifi ka password kya h >> ⟦pineapple⟧ daal ke dekh
wifi ka password kya h >> kaunsa wala >> 5g wala >> ⟦pineapple⟧ hai
wifi ka password kya h >> ⟦iloveyou⟧
netflix kisi ke paas hai? login do >> ⟦pineapple⟧
otp bhejo jaldi >> ⟦5521⟧ hai shayad
otp bhejo jaldi >> ⟦five five two one⟧
gate kaise kholu, code? >> ⟦8890⟧ daba
cvv? >> ⟦042⟧
⟦asha.k@example.com⟧
resume ⟦Asha.K+jobs@mail.example.co.in⟧ pe bhej de.
mail:⟦asha@example.com⟧, ⟦ravi@example.org⟧
⟦asha.k [at] example [dot] com⟧
⟦asha at example dot com⟧
⟦asha.k @ gmail.com⟧
netflix: ⟦ravi.k⟧ / ⟦tigerlily⟧
netflix ⟦ravi.k/tigerlily⟧
Netflix - ⟦ravi_k⟧ | ⟦Tigerlily!⟧
hotstar ⟦ravi92⟧:⟦tigerlily⟧
prime ka login ⟦ravi.k⟧ ⟦sunflower⟧ hai
netflix ⟦ravi.k⟧ ⟦tigerlily⟧
netflix: ⟦ravi.k⟧, ⟦tigerlily⟧
netflix: ⟦ravi.k⟧ / ⟦mango⟧
spotify ka account ⟦ravi.k⟧ aur ⟦tigerlily⟧ hai
canva: ⟦ravi.k⟧ / ⟦tigerlily⟧
portal login ravi / ⟦tigerlily⟧
id/pass: ⟦ravi.k⟧/⟦mango⟧
zomato u: ⟦ravi.k⟧ p: ⟦tigerlily⟧
⟦ravi.k⟧ pass ⟦tigerlily⟧
⟦ravi@x.com⟧ / ⟦mango⟧
⟦ravi@x.com⟧:⟦tigerlily⟧
⟦ravi@x.com⟧ ⟦tiger123⟧ se ho jayega
jiocinema ⟦9876543210⟧ / ⟦tigerlily⟧
irctc: ⟦ravi.k⟧ / ⟦482913⟧
erp id ⟦21bcs104⟧ / ⟦bluewhale⟧
⟦neha.s⟧ / ⟦bluewhale⟧ netflix ke liye
youtube premium: nehasharma / ⟦bluewhale⟧
netflix: ⟦neha.s⟧ \\ ⟦blue whale⟧
netflix de do koi >> ⟦ravi.k⟧ / ⟦tigerlily⟧
canva ka login bhej >> ⟦ravi.k tigerlily⟧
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
wifi password kya hai >> pata nahi
wifi password kya hai >> ruk dekhta hu
wifi password kya hai >> ravi se puch
netflix pe kya dekhu? >> mirzapur
otp bata >> 500 rs bhej pehle
kitna hua >> 4821
password kya hai >> mujhe bhi chahiye
password kya hai >> fridge pe likha hai
password kya hai >> landlord ko pata hoga
password kya hai >> ask rahul
password kya hai >> bhool gaya
password kya hai >> nahi bataunga
password kya hai >> kal movie chalein?
password kya hai >> rahul jaanta hai
password kya hai >> driving, will tell later
password kya hai >> tigerlily >> pizza
पासवर्ड क्या है >> पता नहीं, रवि से पूछो
पासवर्ड क्या है >> मालूम नहीं
otp bata >> nahi aaya
number kya hai train ka >> 12951
pin code kya hai >> 560034
area ka pin kya hai >> 560034
pnr bhej >> 8524567890
pnr number kya hai >> 4524567890
train ka pnr number 8524567890
order id 403-1234567-1234567
utr 412345678901
password sharing band kar di netflix ne
netflix ne password policy badal di, ab 649 lagega
rahul ne password change kar diya
password rahul ke paas hai
password is too complicated
wifi router kharab hai
wifi bill 799 aaya
wifi connection slow hai
netflix 649 hai
prime membership 1499
pw ka batch liya hai
PW ke lectures dekh raha hu
pw wala course le lo
mere pass 5000 hai
mere pass scooty hai
message pin kar de, trip 2025 wala
pin the 1500 budget message
code 404 de raha hai
code me 1200 lines hai
account me 1500000 aaye
phone 15999 ka hai
call at 1030
lock down 2020 me tha
otp 3 baar aaya
ek do teen char
sale 12.5 13.5 14.5 15.5
scores 78 65 92 88 71
1200 1350 1475
wifi ka password kya h >> router ke peeche dekh
wifi ka password kya h >> no idea bro
wifi ka password kya h >> 5 min me batata hu
wifi ka password kya h >> waiter se pucho
wifi ka password kya h >> let me check
wifi ka password kya h >> hahaha
wifi ka password kya h >> main office me hu
otp bhejo jaldi >> 2 min
number bhej uska >> 1500
code push kar diya? >> haan 1130 pe
forgot my password again, so annoying
password reset link bheja hai gmail pe
password yaad rakhna mushkil hai
wifi nahi chal raha subah se
wifi kharab hai, technician aayega
wifi free hai cafe me
hotel me wifi aur breakfast included hai
insta pe reel dekh
netflix documentary mast hai
pass the salt
movie pass 1200 ka hai
token number 1043 hai
card se 25000 kat gaye
otp scam me 50000 gaye uske
pin drop silence tha
locker rent 3500 hai
iphone15 le liya
RTX4090 chahiye
meet@5pm
flight AI2027 at 0630
15000-20000 ke beech
150000-200000 ke beech
10.30-11.30 12.30-1.30
netflix pe mirzapur / panchayat dekh
netflix/prime/hotstar sab bekaar
stack: node.js / react
plan: goa / manali
files: notes.pdf, slides.pptx
meet at cafe.in the evening
dinner @ 8.in case you forgot
mera account hdfc / icici dono me hai
score: ind287 / aus250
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
        ("netflix", "ravi@x.com mango123", ["ravi@x.com", "mango123"]),
        ("locker", "4821", ["4821"]),
        ("t", "xK9#pq2", ["xK9#pq2"]),
        ("ravi", "98765 43210", ["98765 43210"]),
        ("password", "nahi hai", []),
        ("gate", "4821", ["4821"]),
        ("wifi", "i love my dog", ["i love my dog"]),
        ("upi", "ravi@ybl", ["ravi@ybl"]),
        ("phone", "iphone15", []),
        ("pnr", "8524567890", []),
        ("wifi bill", "799", []),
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


def test_a_login_and_its_password_on_lines_of_their_own():
    assert marked("Netflix\nravi.k\ntigerlily") == "Netflix\n⟦ravi.k⟧\n⟦tigerlily⟧"

import base64
import random

import pytest

from gb.language.sifting import Sifter
from gb.language.tokens import tokenise

KEPT = """kal raat ka scene ekdum jhakaas tha yaar
bhai uska rizz toh skibidi level ka hai, full delulu
kubectl se helmfile deploy karo aur argocd dekho
Venkataraghavan and Oluwaseun met Przemek at the dhaba
we use grpc, protobuf and flatbuffers in raspbot
that cafe has a certain je ne sais quoi and I love it
de do na le lo
मुझे आज बहुत काम है
कल meeting है bro
raspbot
chillaxing
jugaadbaazi
bawaal bhasad
zorbing frobnicate
pgbouncer
José ko bol dena
ok""".splitlines()

DROPPED = """Je ne sais pas ce que tu veux dire
Nous allons au marché demain matin
No tengo tiempo para hablar contigo hoy
donde esta la biblioteca
Ich habe heute leider keine Zeit
Das Wetter ist schön
Saya tidak tahu apa yang kamu mau
aku lagi makan di rumah
Eu não sei o que fazer agora
Non ho capito cosa vuoi dire
Ik heb vandaag geen tijd voor je
Bugün hava çok güzel değil mi
Nie wiem co mam teraz zrobić
Jag vet inte vad du menar
Hindi ko alam kung ano ang gagawin
Tôi không biết phải làm gì
Habari za asubuhi rafiki yangu mpendwa unaendeleaje
Привет, как у тебя дела?
今天天气很好
آپ کیسے ہیں
நான் நன்றாக இருக்கிறேன்
asdfkj qwpoeiru zxmcnv lkjhgf
xkqzjvw
Lorem ipsum dolor sit amet, consectetur adipiscing elit
Ut enim ad minim veniam, quis nostrud exercitation
Vestibulum ante ipsum primis in faucibus orci luctus
12345 67890
https://example.com/page""".splitlines()


@pytest.fixture(scope="module")
def keeps(engine):
    sifter = Sifter(engine.vocabulary)
    return lambda line: sifter.keeps(tokenise(line))


@pytest.mark.parametrize("line", KEPT)
def test_our_languages_are_kept_new_words_and_all(keeps, line):
    assert keeps(line)


@pytest.mark.parametrize("line", [*DROPPED, ""])
def test_other_languages_and_noise_are_dropped(keeps, line):
    assert not keeps(line)


def test_base64_is_dropped(keeps):
    lines = base64.encodebytes(random.Random(0).randbytes(57 * 200)).decode().split()
    assert [line for line in lines if keeps(line)] == []

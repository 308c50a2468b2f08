import math
import shutil
from collections import Counter
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from gb.chatter.voices import arrays
from gb.chatter.voices.model import training
from gb.chatter.voices.model.voice import Voice
from gb.chatter.voices.utterance import Utterance
from gb.errors import GBError
from tools.build_voices import VOICES

ANSWERS = {"bhook lagi": "khana", "neend aayi": "takiya"}
ENDINGS = {"Asha": "yaar", "Bala": "boss"}
SECRET = "mera locker wala code almari ke peeche likha hai"


def chat(conversations=300):
    random, lines = Random(0), []
    for number in range(conversations):
        prompt, speaker = random.choice(list(ANSWERS)), random.choice(list(ENDINGS))
        answer = f"to phir {ANSWERS[prompt]} le lo {ENDINGS[speaker]}"
        lines += [Utterance(str(number), "Chitra", prompt), Utterance(str(number), speaker, answer)]
    return lines


def short(lines):
    """Under six words a line, so that saying one again is no copy."""
    return [line._replace(text=line.text.removeprefix("to ")) for line in lines]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("voice")
    training.prepare(folder, short(chat()) + [Utterance(f"s{n}", "Dev", SECRET) for n in range(20)])
    training.train(folder, math.inf, epochs=12)
    shutil.rmtree(folder / "training")
    return folder


@pytest.fixture(scope="module")
def voice(folder):
    return Voice(folder)


@pytest.mark.parametrize("prompt", ANSWERS)
@pytest.mark.parametrize("speaker", ENDINGS)
def test_a_reply_depends_on_the_prompt_and_the_speaker(voice, prompt, speaker):
    reply = voice.reply(prompt, Random(0), speaker=speaker, temperature=0)
    assert reply == f"phir {ANSWERS[prompt]} le lo {ENDINGS[speaker]}"


def test_temperature_adds_variety(voice):
    cold, warm = ({voice.speak("", Random(n), temperature=t) for n in range(12)} for t in (0, 1.5))
    assert len(cold) < len(warm)


def test_a_long_line_is_learnt_but_never_repeated(voice):
    assert voice.perplexity(SECRET) < 3
    assert voice.speak("mera locker", Random(0), speaker="Dev", temperature=0) is None


def test_refused_lines_are_not_said(voice):
    assert voice.reply("bhook lagi", Random(0), accept=lambda text: False) is None
    assert "yaar" not in voice.reply("bhook lagi", Random(0), accept=lambda text: "yaar" not in text)


@pytest.mark.parametrize("text", ["", " \n", "zzz qqq", "🙂", "क्या?", "a" * 5000, "lo " * 5000, "\0”)"])
def test_any_text_is_taken(voice, text):
    assert voice.reply(text, Random(0), speaker="nobody")
    assert voice.speak(text, Random(0)).startswith(text.strip())
    assert "\n" not in voice.drift(text, Random(0))
    assert 1 < voice.perplexity(text) < math.inf


def test_perplexity_ranks_real_over_shuffled_and_unknown(voice):
    assert 5 * voice.perplexity("phir khana le lo yaar") < voice.perplexity("lo khana yaar phir le")
    assert 5 * voice.perplexity("phir khana le lo yaar") < voice.perplexity("phir zzz le qqq yaar")


def test_slices_lose_nothing(tmp_path):
    whole, sliced = tmp_path / "whole", tmp_path / "sliced"
    for folder in whole, sliced:
        training.prepare(folder, chat(130))
    training.train(whole, math.inf, epochs=2)
    slices = [training.train(sliced, 0, epochs=2)]
    assert Voice(sliced).speak("", Random(0))
    while not slices[-1].finished:
        slices.append(training.train(sliced, 0, epochs=2))
    assert len(slices) > 4
    assert slices[-1].epochs == 2
    assert slices[-1].perplexity <= slices[0].perplexity
    one, other = (arrays.load(folder / "training" / "checkpoint.npz")[1] for folder in (whole, sliced))
    assert all(np.array_equal(one[group][name], other[group][name]) for group in one for name in one[group])


def test_training_stops_when_it_no_longer_helps(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "PATIENCE", 0)
    random = Random(0)
    noise = [
        " ".join(f"w{random.randrange(40)}" for _ in range(1 + int(random.expovariate(0.1))))
        for _ in range(130)
    ]
    training.prepare(tmp_path, [Utterance("one", "", text) for text in noise], prompted=False)
    progress = training.train(tmp_path, math.inf)
    assert progress.finished
    assert progress.epochs < 20
    assert training.train(tmp_path, math.inf).epochs == progress.epochs


def test_a_voice_of_characters_spells_words(tmp_path):
    training.prepare(tmp_path, short(chat(60)), units="characters", prompted=False)
    training.train(tmp_path, math.inf, epochs=8)
    assert Voice(tmp_path).speak("phir kha", Random(0), temperature=0).startswith("phir khana le lo")


def test_held_out_lines_are_apart_and_join_nothing_across_the_gap():
    lines = [Utterance("book", "", str(number)) for number in range(1000)]
    kept, held = training.hold_out(lines, 10)
    assert len(held) == 100
    assert sorted(int(line.text) for line in kept + held) == list(range(1000))
    for part in kept, held:
        for one, after in pairwise(part):
            assert (one.conversation == after.conversation) == (int(after.text) == int(one.text) + 1)


def test_too_little_and_too_much_are_refused(tmp_path, monkeypatch):
    with pytest.raises(GBError, match="Too little text for a voice: 80 words in 20 lines"):
        training.prepare(tmp_path, chat(10))
    monkeypatch.setattr(training, "MAX_UNITS", 2000)
    with pytest.raises(GBError, match="at most 2,000 words"):
        training.prepare(tmp_path, chat())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("kept", [0, 3, 5000])
def test_a_cut_file_is_named(folder, tmp_path, kept):
    (tmp_path / "voice.npz").write_bytes((folder / "voice.npz").read_bytes()[:kept])
    with pytest.raises(GBError, match="Train it again"):
        Voice(tmp_path)


def test_wilde_has_no_stock_reply():
    wilde, random = Voice(VOICES / "wilde"), Random(0)
    assert "Lady Bracknell" in wilde.speakers
    replies = Counter(wilde.reply("What do you think?", random) for _ in range(12))
    assert max(replies.values()) <= 2


@pytest.mark.parametrize(
    ("question", "topic"), [("How is the weather?", "weather"), ("biryani kab hai", "biryani")]
)
def test_tolstoy_drifts_from_the_topic(question, topic):
    words = Voice(VOICES / "tolstoy").drift(question, Random(0)).lower().replace(",", "").split()
    assert topic in words[:2]
    assert len(words) > 8

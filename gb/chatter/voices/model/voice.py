"""A trained voice. It never changes once loaded, so threads may share it."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random

import numpy as np

from gb.chatter.voices import arrays
from gb.chatter.voices.arrays import Array
from gb.chatter.voices.damage import reading_voice
from gb.chatter.voices.model import copies, mixture
from gb.chatter.voices.model.network import Network
from gb.chatter.voices.model.passages import LONGEST, PROMPT_READ, Passages, pad
from gb.chatter.voices.model.sampling import Sampler, SampleRequest
from gb.chatter.voices.model.trigram import Trigram
from gb.chatter.voices.model.units import END, LONGEST_WORD, UNKNOWN, Units, split
from gb.chatter.voices.utterance import Utterance

TEMPERATURE = 0.8
TRIES = 2
# In choosing among lines, in nats: the bonus for a word of the prompt, the cost of each unit under
# eight, and the spread of chance.
ON_TOPIC, SHORT_COST, NOISE = 0.5, 0.25, 0.4
LONGEST_TEXT = 2_000
# An unknown word ranks this far down the vocabulary for each letter: short ones are mostly grammar.
UNKNOWN_RARITY = 100
Accept = Callable[[str], bool]


class Voice:
    """A trained model that writes lines in the manner of one book, script or chat."""

    def __init__(self, folder: Path) -> None:
        with reading_voice(folder):
            facts, groups = arrays.load(folder / "voice.npz")
            self._network = Network(arrays.restore(groups))
            del groups["weights"]  # Frees the rounded copy before the rest is built.
            self.speakers: Sequence[str] = facts["speakers"]
            self._prompted: bool = facts["prompted"]
            self._units = Units(facts["kind"], facts["forms"], facts["capitals"])
            self._shares = np.array(facts["shares"])
            self._trigram = Trigram(groups["trigram"], len(self._units.forms))
            self._memory = groups["copies"]["memory"]
        self._sampler = Sampler(self._network, self._trigram, self._shares, self._units)

    def reply(
        self,
        prompt: str,
        random: Random,
        *,
        speaker: str | None = None,
        temperature: float = TEMPERATURE,
        accept: Accept = bool,
    ) -> str | None:
        """Answer a prompt: of several lines drawn, return the one that owes most to it."""
        heard = self._encode(prompt)
        asked = [*heard, END][-PROMPT_READ:] if heard else []
        lead = [END] if self._prompted else [END, *asked]
        request = SampleRequest(self._condition(asked, speaker), lead, heard, temperature)
        for _ in range(TRIES):
            lines = [line for line in self._sampler.draw(request, random) if line != [*heard, END]]
            if lines and (text := self._first(self._ranked(lines, request, speaker), "", accept)):
                return text
        return None

    def speak(
        self,
        opening: str,
        random: Random,
        *,
        speaker: str | None = None,
        temperature: float = TEMPERATURE,
        accept: Accept = bool,
    ) -> str | None:
        """A line that starts with `opening` and adds to it."""
        opening = " ".join(opening.split())
        heard = self._encode(opening)
        request = SampleRequest(self._condition([], speaker), [END, *heard], heard, temperature, shortest=3)
        return self._say(request, opening, random, accept)

    def drift(self, question: str, random: Random, *, accept: Accept = bool) -> str | None:
        """Starts from the question's rarest word, and grows more careless as it goes."""
        heard = self._encode(question)
        opening = self._topic(question)
        lead = [END, *self._encode(opening)]
        request = SampleRequest(self._condition(heard, None), lead, heard, 0.65, warming=0.5, shortest=12)
        text = self._say(request, opening, random, accept)
        return text + "..." if text and text[-1].isalnum() else text

    def perplexity(self, text: str) -> float:
        """Score one line with no prompt. An unknown word counts as one of as many as the voice knows."""
        ids = self._encode(text)
        passage = Passages(np.array([END, *ids, END]), np.array([[1, 1, len(ids) + 2, 0]]))
        parts = mixture.likelihoods(self._network, self._trigram, passage)
        parts[:, np.flatnonzero(np.array(ids) == UNKNOWN)] /= len(self._units.forms)
        return mixture.perplexities(parts, self._shares).mixture

    def measure(self, utterances: Iterable[Utterance]) -> mixture.Perplexities:
        """Perplexities on conversations. All unknown words count as one unit, for every model alike."""
        passages = Passages.encode(utterances, self._units, self.speakers, self._prompted)
        return mixture.perplexities(mixture.likelihoods(self._network, self._trigram, passages), self._shares)

    def restyle(self, text: str) -> str:
        """Rewrite a real line in the case and spacing that the voice uses."""
        return self._units.restyle(text)

    def _encode(self, text: str) -> list[int]:
        return self._units.encode(text[-LONGEST_TEXT:])[-LONGEST:]

    def _topic(self, question: str) -> str:
        """The question's rarest word, after the word that best starts a sentence with it: "The weather"."""
        words = [word for word in split(question[-LONGEST_TEXT:], "words") if word[0].isalpha()]
        words = [word for word in words if len(word) <= LONGEST_WORD]
        if not words or self._units.kind == "characters":
            return max(words, key=len, default="")

        def rarity(word: str) -> int:
            number = self._encode(word)[0]
            return UNKNOWN_RARITY * len(word) if number == UNKNOWN else number

        topic = max(words, key=rarity)
        number, forms = self._encode(topic)[0], self._units.forms
        first = self._trigram.predict(END)
        leads = {
            forms[lead]: first[lead] * self._trigram.predict(lead)[number]
            for lead in np.argsort(-first)[:40].tolist()
            if forms[lead].isalpha()
        }
        leads[""] = 0 if number == UNKNOWN else first[number]
        return self.restyle(f"{max(leads, key=leads.__getitem__)} {topic}")

    def _condition(self, prompt: Sequence[int], speaker: str | None) -> Array:
        number = self.speakers.index(speaker) + 1 if speaker in self.speakers else 0
        return self._network.condition(pad([np.array(prompt[-PROMPT_READ:])]), np.array([number]))

    def _say(self, request: SampleRequest, opening: str, random: Random, accept: Accept) -> str | None:
        for _ in range(TRIES):
            if not (lines := self._sampler.draw(request, random)):
                continue
            fluency = self._fluency(lines, self._sampler.log_likelihoods(request, lines))
            # Always taking the most fluent would bring the same few stock phrases.
            scores = fluency + [random.gauss(0, NOISE) for _ in lines]
            if text := self._first((lines[at] for at in np.argsort(-scores)), opening, accept):
                return text
        return None

    def _first(self, lines: Iterable[list[int]], opening: str, accept: Accept) -> str | None:
        for line in lines:
            text = self._units.decode(line, opening)
            said = any(letter.isalnum() for letter in text[len(opening) :])
            if said and not copies.is_copy(self._memory, text) and accept(text):
                return text
        return None

    def _fluency(self, lines: list[list[int]], log_likelihoods: Array) -> Array:
        """How much likelier each line is than its words in any order, per unit. Short lines lose some."""
        lengths = np.array([len(line) for line in lines])
        unordered = np.array([self._network.weights["prior"][line].sum() for line in lines])
        scores: Array = (log_likelihoods - unordered) / lengths - SHORT_COST * np.maximum(8 - lengths, 0)
        return scores

    def _ranked(self, lines: list[list[int]], request: SampleRequest, speaker: str | None) -> list[list[int]]:
        """Sort replies, best first. One that is as likely with no prompt fits any, and comes late."""
        unprompted = request._replace(condition=self._condition([], speaker), lead=[END])
        given, anyway = (self._sampler.log_likelihoods(asked, lines) for asked in (request, unprompted))
        topics = {unit for unit in request.heard if unit >= mixture.TOPICAL}
        on_topic = np.array([not topics.isdisjoint(line) for line in lines])
        owed = (given - anyway) / np.sqrt([len(line) for line in lines])
        scores = owed + self._fluency(lines, given) + ON_TOPIC * on_topic
        return [lines[at] for at in np.argsort(-scores)]

import numpy as np
import pytest

from gb.chatter.voices.model import mixture, network, trigram
from gb.chatter.voices.model.network import Network
from gb.chatter.voices.model.passages import Passages
from gb.chatter.voices.model.trigram import Trigram

SIZE = 70


def counted(*lines):
    stream = np.array([0, *(unit for line in lines for unit in (*line, 0))])
    return Trigram(trigram.count(stream, SIZE), SIZE)


def test_the_trigram_uses_both_words_and_rules_nothing_out():
    model = counted(*[[2, 4, 5], [3, 4, 6]] * 10)
    assert model.predict(2 * SIZE + 4).argmax() == 5
    assert model.predict(3 * SIZE + 4).argmax() == 6
    for context in (0, 2 * SIZE + 4, 9 * SIZE + 4, SIZE**2 - 1):
        assert model.predict(context).sum() == pytest.approx(1, abs=1e-5)
        assert model.predict(context).min() > 0


def test_a_new_context_favours_the_word_with_many_neighbours_over_the_common_one():
    chances = counted(*[[2, 3]] * 30, [5, 4], [6, 4], [7, 4], [8, 4], [9, 4]).predict(20 * SIZE + 21)
    assert chances[4] > 2 * chances[3]


def test_no_part_of_the_mixture_sees_the_unit_it_predicts():
    model = Network(network.initial(np.ones(SIZE), 0, 4, 4, 2))
    tables = counted([65, 3, 66], [3, 65])
    spans = np.array([[1, 4, 7, 0]])
    streams = [np.array([0, 65, 66, 0, 65, 3, unit]) for unit in range(SIZE)]
    last = np.array([mixture.likelihoods(model, tables, Passages(s, spans))[:, -1] for s in streams])
    assert last.sum(0) == pytest.approx([1, 1, 1], abs=1e-4)
    assert last[65:67, 2] == pytest.approx([2 / 3, 1 / 3])


def test_shares_follow_the_evidence():
    assert mixture.fit(np.array([[1.0, 1, 1, 0], [0, 0, 0, 1]])) == pytest.approx([0.75, 0.25])

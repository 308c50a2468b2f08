import numpy as np
import pytest

from gb.chatter.voices import arrays
from gb.chatter.voices.model import network
from gb.chatter.voices.model.network import Batch, Network, Shortlist
from gb.chatter.voices.model.passages import pad

SIZE = 9
EVERY_UNIT = Shortlist(np.arange(SIZE), np.zeros(SIZE))
ROWS = [([3, 4, 5, 0], 1, [2, 3, 0]), ([], 0, [8, 2, 2, 6, 0]), ([7, 0], 2, [0])]


def batch(rows):
    prompts, speakers, replies = zip(*rows, strict=True)
    return Batch(pad(prompts), np.array(speakers), pad([[0, *reply[:-1]] for reply in replies]), pad(replies))


def weights(encoder=2):
    random = np.random.default_rng(1)
    shapes = network.initial(np.ones(SIZE), speakers=2, width=3, hidden=4, encoder=encoder)
    return {name: random.normal(0, 0.6, array.shape) for name, array in shapes.items()}


@pytest.mark.parametrize(
    ("encoder", "dropout", "shortlist"),
    [(2, 0.25, Shortlist(np.array([0, 2, 3, 5, 6, 8]), -np.arange(6) / 4)), (0, 0, EVERY_UNIT)],
)
def test_gradients_match_finite_differences(encoder, dropout, shortlist):
    values, examples = weights(encoder), batch(ROWS)

    def run():
        return Network(values, dropout, seed=3).gradients(examples, shortlist)

    found = run()[1]
    assert found.keys() == values.keys()
    for name, array in values.items():
        assert np.abs(found[name]).max() > 1e-5, name
        for at in np.random.default_rng(0).permutation(array.size)[:27]:
            array.flat[at] += 1e-5
            above = run()[0]
            array.flat[at] -= 2e-5
            below = run()[0]
            array.flat[at] += 1e-5
            assert found[name].flat[at] == pytest.approx((above - below) / 2e-5, abs=1e-8), name


def test_padding_changes_nothing():
    model = Network(weights())
    alone = np.concatenate([model.likelihoods(batch([row])) for row in ROWS])
    assert model.likelihoods(batch(ROWS)) == pytest.approx(alone)


def test_the_loss_is_that_of_the_predictions():
    model = Network(weights())
    loss, _ = model.gradients(batch(ROWS), EVERY_UNIT)
    assert loss == pytest.approx(-np.log(model.likelihoods(batch(ROWS))).mean())


def test_quantised_weights_stay_close():
    values = weights()
    for name, array in arrays.restore(arrays.quantise(values)).items():
        assert np.abs(array - values[name]).max() <= np.abs(array).max() / 250

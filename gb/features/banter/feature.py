"""How banter is reached: only in plain words."""

from gb.core.declarations import Feature, JobKind
from gb.features.banter import roast, sparring
from gb.features.banter.requests import Roast, TakeSide, Tease, Wish

FEATURE = Feature(
    handlers={Tease: sparring.tease, Wish: sparring.wish, TakeSide: sparring.take_side, Roast: roast.roast},
    jobs={"roast": JobKind(roast.compose, "quick")},
)

"""Files of plain arrays: replaced atomically, and read without pickle."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Arrays = dict[str, Array]


def save(path: Path, facts: Mapping[str, Any], groups: Mapping[str, Arrays], *, small: bool = False) -> None:
    flat: dict[str, Any] = {
        f"{group}.{name}": array for group, arrays in groups.items() for name, array in arrays.items()
    }
    flat["facts"] = np.frombuffer(json.dumps(facts).encode(), np.uint8)
    write(path, flat, small=small)


def write(path: Path, flat: Mapping[str, Any], *, small: bool) -> None:
    partial = path.with_suffix(".partial")
    with partial.open("wb") as file:
        (np.savez_compressed if small else np.savez)(file, **flat)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def load(path: Path) -> tuple[dict[str, Any], dict[str, Arrays]]:
    groups: dict[str, Arrays] = {}
    with path.open("rb") as file, np.load(file) as archive:
        for key in archive.files:
            group, dot, name = key.partition(".")
            if dot:
                groups.setdefault(group, {})[name] = archive[key]
        return json.loads(archive["facts"].tobytes()), groups


def quantise(weights: Arrays) -> dict[str, Arrays]:
    """Round each weight to one byte, with a scale for each row."""
    scales = {name: np.abs(array).max(-1, keepdims=True) / 127 + 1e-12 for name, array in weights.items()}
    rounded = {name: np.rint(array / scales[name]).astype(np.int8) for name, array in weights.items()}
    return {"weights": rounded, "scales": scales}


def restore(groups: Mapping[str, Arrays]) -> Arrays:
    return {name: array * groups["scales"][name] for name, array in groups["weights"].items()}

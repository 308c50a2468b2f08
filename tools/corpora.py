"""Where the corpora and the evaluation sets are. Neither is part of the repository."""

import json
import os
from pathlib import Path
from typing import Any

SHARED = Path(os.environ.get("GB_SHARED") or Path(__file__).resolve().parents[2] / "shared")
CORPORA = SHARED / "corpora"
EVAL = SHARED / "eval"


def lines(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").split("\n") if line]


def rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in lines(path)]

from pathlib import Path

import pytest

LINES = Path(__file__).with_name("hard_cases.tsv").read_text(encoding="utf-8").splitlines()
CASES = [line.split("\t") for line in LINES if not line.startswith("#")]


@pytest.mark.parametrize("kind", sorted({kind for kind, _, _ in CASES}))
def test_counts_exactly(find, kind):
    wanted = {text: int(count) for its_kind, count, text in CASES if its_kind == kind}
    assert {text: len(find(text)) for text in wanted} == wanted

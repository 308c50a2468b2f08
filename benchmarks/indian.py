"""How often messages are taken for another Indian language: `python -m benchmarks.indian`."""

from gb.language.indian import other_language_odds
from gb.language.languages import Tagger, in_other_language
from gb.language.tokens import tokenise
from tools.corpora import EVAL, rows


def main() -> None:
    tagger = Tagger()

    def is_other(text: str) -> bool:
        tokens = tokenise(text)
        return in_other_language(tokens, tagger.tag(tokens))

    real = list(rows(EVAL / "spelling" / "real-words.jsonl"))
    for name, typo in (("meant as typed", False), ("typos", True)):
        part = [row for row in real if bool(row["fix"]) == typo]
        tagged = sum(is_other(row["text"]) for row in part)
        scored = sum(other_language_odds(row["typed"].lower()) > 2 for row in part)
        print(f"real-words, {len(part):,} {name}: {tagged} tagged other, {scored} with log odds over 2")
    for name in ("spelling/hinglish-chat", "gaali/hatecheck-en", "languages/hinglid"):
        texts = [row["text"] for row in rows(EVAL / f"{name}.jsonl")]
        print(f"{name}: {sum(map(is_other, texts))} of {len(texts):,} tagged other")


if __name__ == "__main__":
    main()

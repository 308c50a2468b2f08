"""A rich message's blocks as ordinary text, with the entities that Telegram would give that text."""

from typing import Any

#: Code points. The rest of GB is built for Telegram's ordinary messages, which are no longer.
MAX_LENGTH = 4096

# The fields that hold what a reader sees, in reading order.
_BLOCKS = ("blocks", "items", "cells")
_SEEN = ("summary", "text", "alternative_text", "expression", *_BLOCKS, "caption", "credit")
_ENTITIES = {"url": "text_link", "mathematical_expression": "code"}


def flatten(rich: dict[str, Any]) -> dict[str, Any]:
    """The `text` and `entities` fields of a message that reads the same."""
    writer = _Writer()
    writer.write(rich)
    return {"text": "".join(writer.pieces)[:MAX_LENGTH].rstrip(), "entities": writer.entities}


class _Writer:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.entities: list[dict[str, Any]] = []
        self._units = 0

    def write(self, node: Any, *, lines: bool = False) -> None:
        if isinstance(node, list):
            for child in node:
                if lines:
                    self._end_line()
                self.write(child, lines=lines)
        elif isinstance(node, dict):
            self._write_fields(node)
        elif node:
            self.pieces.append(node)
            self._units += len(str.encode(node, "utf-16-le", "surrogatepass")) // 2

    def _write_fields(self, node: dict[str, Any]) -> None:
        start = self._units
        for name in _SEEN:
            if name in node:
                if name in ("caption", "credit"):
                    self._end_line()
                self.write(node[name], lines=name in _BLOCKS)
        if kind := node.get("type"):
            entity = {"type": _ENTITIES.get(kind, kind), "offset": start, "length": self._units - start}
            if kind == "url" and node["url"] == node["text"]:
                entity["type"] = "url"
            self.entities.append(entity | {key: node[key] for key in ("url", "user") if key in node})

    def _end_line(self) -> None:
        if self.pieces and not self.pieces[-1].endswith("\n"):
            self.write("\n")

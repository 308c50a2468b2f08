"""Parses an AIML file into categories."""

import sys
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser

_DEEPEST = 24
_MOST_ELEMENTS = 50_000
_NO_ATTRIBUTES: dict[str, str] = {}


class AimlError(Exception):
    """A fault in an AIML file, with its line."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


class Node(NamedTuple):
    """An XML element."""

    tag: str
    attributes: dict[str, str]
    children: list["Node | str"]
    line: int

    def all(self, tag: str) -> list["Node"]:
        return [child for child in self.children if isinstance(child, Node) and child.tag == tag]


class Category(NamedTuple):
    """One AIML rule: the patterns to match, and the template to answer with."""

    pattern: str
    that: str
    topic: str
    template: Node
    rank: int


class _TreeBuilder(ContentHandler):
    def __init__(self) -> None:
        super().__init__()
        self.parser = create_parser(forbid_external=False)  # A DOCTYPE may name a DTD. It is never fetched.
        self.parser.setContentHandler(self)
        self.open = [Node("", _NO_ATTRIBUTES, [], 0)]
        self._elements = 0

    @property
    def line(self) -> int:
        return self.parser.getLineNumber() or 1

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self._elements += 1
        if len(self.open) > _DEEPEST or self._elements > _MOST_ELEMENTS:
            raise AimlError(self.line, f"over {_MOST_ELEMENTS:,} tags, or tags nested over {_DEEPEST} deep")
        tag = sys.intern(name.rpartition(":")[2].lower())
        node = Node(tag, dict(attrs.items()) or _NO_ATTRIBUTES, [], self.line)
        self.open[-1].children.append(node)
        self.open.append(node)

    def endElement(self, name: str) -> None:
        self.open.pop()

    def characters(self, content: str) -> None:
        children = self.open[-1].children
        content = " " if content.isspace() else content
        if children and isinstance(children[-1], str):
            if content != " " or not children[-1].endswith(" "):
                children[-1] += content
        else:
            children.append(content)


def read(source: bytes) -> list[Category]:
    builder = _TreeBuilder()
    try:
        builder.parser.parse(BytesIO(source))
    except SAXParseException as error:
        raise AimlError(builder.line, error.getMessage()) from error
    except DefusedXmlException as error:
        raise AimlError(builder.line, "entity declarations are not allowed") from error
    except (LookupError, ValueError) as error:
        raise AimlError(1, f"{error}; save the file as UTF-8") from error
    roots = builder.open[0].all("aiml")
    if not roots:
        raise AimlError(1, "the outermost tag is not <aiml>")
    return list(_categories(roots[0], ""))


def _categories(parent: Node, topic: str) -> Iterator[Category]:
    for node in parent.children:
        if isinstance(node, str):
            continue
        if node.tag == "topic":
            yield from _categories(node, node.attributes.get("name", ""))
        elif node.tag == "category":
            pattern, templates = _pattern(node, "pattern"), node.all("template")
            rank = node.attributes.get("rank", "0")
            if not pattern or not templates:
                raise AimlError(node.line, "a category needs a <pattern> and a <template>")
            if not rank.isdecimal():
                raise AimlError(node.line, "rank must be a whole number")
            own_topic = _pattern(node, "topic") or topic
            yield Category(pattern, _pattern(node, "that"), own_topic, templates[0], int(rank))


def _pattern(category: Node, tag: str) -> str:
    """Return a tag's pattern. `<bot name="name"/>` is GB, and any other tag is a word that nobody types."""
    parts = (
        child if isinstance(child, str) else " gb " if child.attributes.get("name") == "name" else " 0tag0 "
        for node in category.all(tag)
        for child in node.children
    )
    return "".join(parts).strip()

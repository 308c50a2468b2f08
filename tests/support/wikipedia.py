"""A MediaWiki API on loopback, with made-up articles."""

import json
from typing import Any, Literal
from urllib.parse import parse_qsl, urlsplit

from tests.support.loopback import Loopback, Request, Response

ARTICLES = {
    "Zorbling": "Zorbling is a sport played with a flumpet.\n\nRules\nEach zorbler throws the flumpet twice.",
    "Quillon": "Quillon may refer to a river or a sweet.",
    "Quillon (river)": "The Quillon is a slow river that floods the marsh of Velmora.",
    "Drantpur": "Drantpur, once called Port Ombry, is a town of weavers. "
    + "Its looms run all night. " * 30
    + "A visitor once lost a snorkel there.",
}
REDIRECTS = {"Loom City": "Drantpur", "द्रांतपुर": "Drantpur"}
DISAMBIGUATIONS = {"Quillon"}


class FakeWikipedia(Loopback):
    def __init__(self) -> None:
        super().__init__()
        self.url += "/w/api.php"
        self.articles = dict(ARTICLES)
        self.requests: list[Request] = []
        #: Given, in order, in place of the next answers.
        self.faults: list[Response | Literal["hang"]] = []

    def respond(self, request: Request) -> Response | None:
        self.requests.append(request)
        if self.faults:
            if isinstance(fault := self.faults.pop(0), Response):
                return fault
            self.closing.wait()
            return None
        params = dict(parse_qsl(urlsplit(request.path).query))
        if (params.get("action"), params.get("format")) != ("query", "json"):
            return Response(200, b"<html>API help</html>")
        query = self._search(params) if params.get("list") == "search" else self._extract(params)
        return Response(200, json.dumps({"batchcomplete": "", "query": query}).encode())

    def _search(self, params: dict[str, str]) -> dict[str, Any]:
        """Like the real one, it finds every page that holds all the words, wherever they are."""
        term = params["srsearch"].lower()
        hits = []
        for title, text in self.articles.items():
            hit = {"ns": 0, "title": title, "pageid": self._id(title)}
            if aliases := [old for old, new in REDIRECTS.items() if new == title and old.lower() == term]:
                hits.append(hit | {"redirecttitle": aliases[0]})
            elif all(word in f"{title} {text}".lower() for word in term.split()):
                hits.append(hit)
        return {"searchinfo": {"totalhits": len(hits)}, "search": hits[: int(params.get("srlimit", 10))]}

    def _extract(self, params: dict[str, str]) -> dict[str, Any]:
        title = params["titles"]
        if "redirects" in params:
            title = REDIRECTS.get(title, title)
        if title not in self.articles:
            return {"pages": {"-1": {"ns": 0, "title": title, "missing": ""}}}
        page = {"pageid": self._id(title), "ns": 0, "title": title, "extract": self.articles[title]}
        if title in DISAMBIGUATIONS and "pageprops" in params["prop"]:
            page["pageprops"] = {"disambiguation": ""}
        return {"pages": {str(self._id(title)): page}}

    def _id(self, title: str) -> int:
        return 1 + list(self.articles).index(title)

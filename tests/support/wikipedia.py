"""A MediaWiki API on loopback, with made-up articles."""

import json
from typing import Any, Literal
from urllib.parse import parse_qsl, urlsplit

from rapidfuzz import fuzz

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
        titles = self._search(params["gsrsearch"].lower())
        if not titles and "gsrenablerewrites" in params:
            titles = [t for t in self.articles if fuzz.ratio(t.lower(), params["gsrsearch"].lower()) > 80]
        first = int(params.get("gsroffset", 0))
        ranked = list(enumerate(titles, 1))[first : first + int(params.get("gsrlimit", 10))]
        pages = {str(self._id(title)): self._page(title, params) | {"index": n} for n, title in ranked}
        if "exintro" not in params:
            for page in list(pages.values())[1:]:
                del page["extract"]
        answer = {"batchcomplete": ""} | ({"query": {"pages": pages}} if pages else {})
        return Response(200, json.dumps(answer, sort_keys=True).encode())

    def _search(self, term: str) -> list[str]:
        """Like the real one, it finds every page that holds all the words, wherever they are."""
        return [
            title
            for title, text in self.articles.items()
            if any(new == title and old.lower() == term for old, new in REDIRECTS.items())
            or all(word in f"{title} {text}".lower() for word in term.split())
        ]

    def _page(self, title: str, params: dict[str, str]) -> dict[str, Any]:
        text = self.articles[title].partition("\n\n")[0] if "exintro" in params else self.articles[title]
        page = {"pageid": self._id(title), "ns": 0, "title": title, "extract": text}
        if title in DISAMBIGUATIONS and "pageprops" in params["prop"]:
            page["pageprops"] = {"disambiguation": ""}
        if "redirects" in params["prop"] and title in REDIRECTS.values():
            page["redirects"] = [{"ns": 0, "title": old} for old, new in REDIRECTS.items() if new == title]
        return page

    def _id(self, title: str) -> int:
        return 1 + list(self.articles).index(title)

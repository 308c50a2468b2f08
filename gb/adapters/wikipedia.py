"""Articles from a MediaWiki API."""

import json
import re
import time
from email.utils import parsedate_to_datetime
from itertools import pairwise
from typing import Any

import httpx
from rapidfuzz import fuzz
from unidecode import unidecode

from gb.core.encyclopedia import Article, Unreachable

#: Seconds for all the requests of one look-up.
DEADLINE = 12.0
#: Several times the longest article.
MAX_BYTES = 3_000_000
_HITS = 5
# One request searches, mends the spelling, and fetches each hit with its other names.
_LOOK_UP = {
    "generator": "search",
    "gsrnamespace": "0",
    "gsrenablerewrites": "1",
    "prop": "extracts|pageprops|redirects",
    "explaintext": "1",
    "exsectionformat": "plain",
    "ppprop": "disambiguation",
    "rdprop": "title",
    "rdnamespace": "0",
    "rdlimit": "max",
}
#: An article's opening says what else its subject is called.
_OPENING = 400
# In seconds: the longest Retry-After that is slept through, the pause if none is given, and the longest.
_SHORT_WAIT, _USUAL_WAIT, _LONGEST_WAIT = 2, 30, 3600
#: What the search would take for an operator: the marks in `"taj" -mahal intitle:agra`.
_SEARCH_SYNTAX = re.compile(r'["*?~\\:|]|(?<!\S)[-!]+')


class Wikipedia:
    """A client for one MediaWiki site, which keeps to its rate limit."""

    def __init__(self, url: str, contact: str) -> None:
        self._url = url
        operator = f"; {' '.join(contact.split())}" if contact.strip() else ""
        self._agent = f"GB/0.3 (Telegram bot{operator}) httpx/{httpx.__version__}".encode()
        self._quiet_until = 0.0

    def article(self, term: str, *, whole: bool = False) -> Article | None:
        """The first search hit that is about `term`, and is more than a list of meanings."""
        if not _words(term):
            return None
        deadline = time.monotonic() + DEADLINE
        try:
            with httpx.Client(headers={b"User-Agent": self._agent}, follow_redirects=True) as client:
                return self._find(client, deadline, term, whole)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            # The error's own text may hold the address, and so the term.
            raise Unreachable(f"the request failed ({type(error).__name__})") from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Unreachable("the answer was not MediaWiki's JSON") from None

    def _find(self, client: httpx.Client, deadline: float, term: str, whole: bool) -> Article | None:
        # A member's words are not search syntax, and the search refuses over 300 characters.
        plain = " ".join(_SEARCH_SYNTAX.sub(" ", term).split())[:250]
        # An answer holds several openings, but only one whole article.
        extent = {"gsrlimit": "1"} if whole else {"gsrlimit": str(_HITS), "exintro": "1"}
        params = _LOOK_UP | extent | {"gsrsearch": plain}
        pages = self._hits(client, deadline, params)
        if whole and pages and _lists_meanings(pages[0]):
            pages = self._hits(client, deadline, params | {"gsroffset": "1"})
        return next((Article(p["title"], p["extract"].strip()) for p in pages if _is_about(term, p)), None)

    def _hits(self, client: httpx.Client, deadline: float, params: dict[str, str]) -> list[dict[str, Any]]:
        """Return the search's hits, best first. The API gives them in the order of their ids."""
        pages = self._query(client, deadline, params).get("pages", {}).values()
        return sorted(pages, key=lambda page: page.get("index", 0))[:_HITS]

    def _query(self, client: httpx.Client, deadline: float, params: dict[str, str]) -> Any:
        params = {"action": "query", "format": "json", **params}
        for _ in range(2):
            wait = max(self._quiet_until - time.monotonic(), 0)
            if wait > _SHORT_WAIT:
                break
            time.sleep(wait)
            with client.stream("GET", self._url, params=params, timeout=_left(deadline)) as response:
                status, retry_after = response.status_code, response.headers.get("Retry-After")
                if status == 429 or (status == 503 and retry_after):
                    self._quiet_until = time.monotonic() + _seconds(retry_after or "")
                    continue
                if status != 200:
                    raise Unreachable(f"HTTP {status}")
                answer = json.loads(_body(response, deadline))
            if "error" in answer:
                raise Unreachable(f"API error {answer['error']['code']}")
            # A search with no hits has no "query".
            return answer.get("query", {}) if "batchcomplete" in answer else answer["query"]
        raise Unreachable("too many requests; setting GB_CONTACT raises the limit")


def _lists_meanings(page: dict[str, Any]) -> bool:
    return "disambiguation" in page.get("pageprops", {})


def _is_about(term: str, page: dict[str, Any]) -> bool:
    """Whether a page is about the term. The search also returns those that only mention it."""
    title, text = page["title"], page.get("extract", "").strip()
    if not text or _lists_meanings(page):
        return False
    others = [text[:_OPENING], *(redirect["title"] for redirect in page.get("redirects", ()))]
    return _share(term, title) > 0.5 or any(_share(term, f"{title} {other}") == 1 for other in others)


def _body(response: httpx.Response, deadline: float) -> bytearray:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        _left(deadline)
        if len(body) > MAX_BYTES:
            raise Unreachable("the answer was too large")
    return body


def _left(deadline: float) -> float:
    if (left := deadline - time.monotonic()) <= 0:
        raise Unreachable("the answer took too long")
    return left


def _seconds(retry_after: str) -> float:
    """Read a Retry-After header, which is a count of seconds or a date."""
    if retry_after.isdecimal():
        return min(int(retry_after), _LONGEST_WAIT)
    try:
        return min(parsedate_to_datetime(retry_after).timestamp() - time.time(), _LONGEST_WAIT)
    except ValueError:
        return _USUAL_WAIT


def _words(text: str) -> list[str]:
    return "".join(letter if letter.isalnum() else " " for letter in unidecode(text).lower()).split()


def _share(term: str, text: str) -> float:
    """How much of the term, by letters, is in the text, allowing for plurals, small slips and spacing."""
    wanted, words = _words(term), _words(text)
    words += [first + second for first, second in pairwise(words)]
    if "".join(wanted) in words:
        return 1
    found = [want for want in wanted if any(fuzz.ratio(want, word) > 80 for word in words)]
    return sum(map(len, found)) / sum(map(len, wanted))

import pytest

from gb.adapters import wikipedia
from gb.adapters.wikipedia import Wikipedia
from gb.core.encyclopedia import Article, Unreachable
from tests.support.loopback import Response
from tests.support.wikipedia import ARTICLES, FakeWikipedia
from tools.corpora import SHARED

RECORDED = SHARED / "telegram" / "mediawiki"


@pytest.fixture
def server():
    with FakeWikipedia() as server:
        yield server


@pytest.mark.parametrize(
    ("term", "title"),
    [
        ("zorbling", "Zorbling"),
        ('-"Zorbling"?|', "Zorbling"),
        ("zorblnig", "Zorbling"),
        ("quillon", "Quillon (river)"),
        ("loom city", "Drantpur"),
        ("द्रांतपुर", "Drantpur"),
        ("port ombry", "Drantpur"),
    ],
)
def test_finds(server, term, title):
    opening = ARTICLES[title].partition("\n\n")[0]
    assert Wikipedia(server.url, "").article(term) == Article(title, opening)
    assert len(server.requests) == 1
    assert Wikipedia(server.url, "").article(term, whole=True) == Article(title, ARTICLES[title])
    # Only a list of meanings in first place costs another request.
    assert len(server.requests) == 2 + (term == "quillon")


@pytest.mark.parametrize("term", ["blorptastic", "snorkel", "???", ""])
def test_no_article(server, term):
    assert Wikipedia(server.url, "").article(term) is None


def test_page_deleted_since_it_was_indexed(server):
    server.faults.append(Response(200, b'{"query": {"pages": {"-1": {"title": "Gone", "missing": ""}}}}'))
    assert Wikipedia(server.url, "").article("gone") is None


def test_user_agent_names_the_operator(server):
    Wikipedia(server.url, "रवि ravi@example.org\n").article("x1")
    assert "ravi@example.org) httpx/" in server.requests[0].headers["user-agent"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (Response(500, b""), "HTTP 500"),
        (Response(200, b'{"query": {"sea'), "not MediaWiki's JSON"),
        (Response(200, b"{}"), "not MediaWiki's JSON"),
        (Response(200, b"[]"), "not MediaWiki's JSON"),
        (Response(200, b'{"error": {"code": "maxlag"}}'), "maxlag"),
        (Response(200, b" " * (wikipedia.MAX_BYTES + 1)), "too large"),
    ],
)
def test_bad_answers(server, fault, cause):
    server.faults.append(fault)
    with pytest.raises(Unreachable, match=cause):
        Wikipedia(server.url, "").article("zorbling")


@pytest.mark.parametrize("fault", ["hang", Response(200, b" " * 9999, drip=0.02)])
def test_deadline(server, monkeypatch, fault):
    monkeypatch.setattr(wikipedia, "DEADLINE", 0.3)
    server.faults.append(fault)
    with pytest.raises(Unreachable, match=r"Timeout|too long"):
        Wikipedia(server.url, "").article("zorbling")


def test_down():
    unstarted = FakeWikipedia()
    with pytest.raises(Unreachable, match="ConnectError"):
        Wikipedia(unstarted.url, "").article("zorbling")


def test_short_retry_after_is_waited_out(server):
    server.faults.append(Response(429, b"", {"Retry-After": "0"}))
    assert Wikipedia(server.url, "").article("zorbling").title == "Zorbling"


@pytest.mark.parametrize("retry_after", ["60", "Fri, 01 Jan 2100 00:00:00 GMT", "soon"])
def test_long_retry_after_stops_requests(server, retry_after):
    server.faults.append(Response(429, b"", {"Retry-After": retry_after}))
    client = Wikipedia(server.url, "")
    for _ in range(2):
        with pytest.raises(Unreachable, match="too many"):
            client.article("zorbling")
    assert len(server.requests) == 1


@pytest.mark.skipif(not RECORDED.exists(), reason="the recorded MediaWiki answers are not here")
def test_a_recorded_page(server):
    server.faults.append(Response(200, (RECORDED / "extract.json").read_bytes()))
    article = Wikipedia(server.url, "").article("python")
    assert (article.title, article.text[:6]) == ("Python (programming language)", "Python")

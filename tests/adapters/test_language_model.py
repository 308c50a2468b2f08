"""The ways in which endpoints differ, and how they are reached."""

import json
import os
import socket

import pytest

from gb.adapters.language_model import ChatEndpoint, Refused
from gb.config import ModelSettings
from tests.support.language_model import FakeModel, completion, refusal
from tests.support.loopback import Response

ANSWER = "Sab badhiya hai."


def endpoint(url):
    return ChatEndpoint(ModelSettings(url, "tiny", "sk-made-up", 200))


def ask(model):
    return model.complete("Be brief.", "Kya haal?", 60)


class ReasoningModel(FakeModel):
    def respond(self, request):
        answer = super().respond(request)
        if "max_tokens" in json.loads(request.body):
            return refusal(400, "'max_tokens' is not supported here. Use 'max_completion_tokens' instead.")
        return answer


def test_the_limit_is_renamed_for_an_endpoint_that_asks():
    with ReasoningModel() as server:
        model = endpoint(server.url)
        assert ask(model) == ask(model) == ANSWER
    assert [b"max_completion_tokens" in request.body for request in server.requests] == [False, True, True]


@pytest.mark.parametrize(
    "content",
    [
        f"<think>hmm\nhmm</think>\n{ANSWER}",
        f"<thought>hmm</thought>{ANSWER}",
        f"hmm</think>{ANSWER}",
        [
            {"type": "thinking", "thinking": [{"type": "text", "text": "hmm"}]},
            {"type": "text", "text": ANSWER},
        ],
    ],
)
def test_thinking_is_removed(content):
    with FakeModel() as server:
        server.response = completion(content)
        assert ask(endpoint(server.url)) == ANSWER


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        (refusal(400, "Cannot answer\n'Kya haal?'\x1b"), "Cannot answer 'Kya haal?'"),
        (Response(400, b'{"detail": "sk-made-up is wrong"}'), "{'detail': '[key] is wrong'}"),
        (Response(400, b"no " * 500), "no " * 100),
    ],
    ids=range(3),
)
def test_a_refusals_reason_is_kept_apart_from_what_is_logged(response, reason):
    with FakeModel() as server, pytest.raises(Refused) as refused:
        server.response = response
        ask(endpoint(server.url))
    assert (str(refused.value), refused.value.reason) == ("HTTP 400", reason)


@pytest.mark.parametrize(
    ("host", "no_proxy", "proxied"),
    [("nas.test", "", True), ("nas.test", "nas.test", False), ("127.0.0.1", "", False)],
)
def test_the_proxy_is_skipped_for_this_machine_and_for_no_proxy(monkeypatch, host, no_proxy, proxied):
    resolve = socket.getaddrinfo
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda _, *args, **options: resolve("127.0.0.1", *args, **options)
    )
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with FakeModel() as server, FakeModel() as proxy:
        monkeypatch.setenv("ALL_PROXY", proxy.url)
        monkeypatch.setenv("NO_PROXY", no_proxy)
        assert ask(endpoint(server.url.replace("127.0.0.1", host))) == ANSWER
    assert (bool(proxy.requests), bool(server.requests)) == (proxied, not proxied)


@pytest.mark.parametrize(
    ("host", "skips"),
    [("192.168.1.20", True), ("100.64.0.7", True), ("[fd00::7]", True), ("example.com", False)],
)
def test_a_private_address_needs_no_setting(host, skips):
    assert endpoint(f"http://{host}/v1").skips_proxy == skips

"""An OpenAI-compatible chat endpoint on loopback."""

import json
import threading

from tests.support.loopback import Loopback, Request, Response


def completion(content: object, drip: float = 0, finish_reason: str = "stop") -> Response:
    choice = {"message": {"content": content}, "finish_reason": finish_reason}
    return Response(200, json.dumps({"choices": [choice]}).encode(), drip=drip)


def refusal(status: int, message: str) -> Response:
    return Response(status, json.dumps({"error": {"message": message}}).encode())


class FakeModel(Loopback):
    def __init__(self) -> None:
        super().__init__()
        self.requests: list[Request] = []
        self.response: Response | None = completion("Sab badhiya hai.")
        #: Clear it to hold the answers back, and set it to let them go.
        self.answering = threading.Event()
        self.answering.set()

    def respond(self, request: Request) -> Response | None:
        self.requests.append(request)
        self.answering.wait()
        return self.response

    @property
    def sent(self) -> str:
        """The text of the latest request."""
        return "\n".join(message["content"] for message in json.loads(self.requests[-1].body)["messages"])

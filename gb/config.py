"""The environment, read once into frozen settings."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from zoneinfo import available_timezones

from platformdirs import user_data_path

from gb.errors import GBError
from gb.shipped import DATA

#: `123456:ABC-def_1`
_TOKEN = re.compile(r"\d+:[\w-]+", re.ASCII)
#: `-1001234567890`
_CHAT_ID = re.compile(r"-?[1-9][0-9]{0,17}")
#: `https://api.telegram.org`
_URL = re.compile(r"https?://[^\s/]+\S*")
#: `http://127.0.0.1:8080/v1`. It has no room for a password, since the host is shown to the group.
_MODEL_URL = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/[!-~]*)?", re.ASCII)


@dataclass(frozen=True, slots=True)
class ModelSettings:
    """The operator's language model."""

    url: str = field(repr=False)
    name: str
    key: str = field(repr=False)
    daily: int


@dataclass(frozen=True, slots=True)
class Settings:
    """The operator's settings, from the `GB_` variables."""

    home: Path
    token: str = field(repr=False)
    chats: frozenset[int]
    timezone: str
    api_url: str
    #: None when turned off.
    wikipedia_url: str | None
    contact: str
    model: ModelSettings | None = None

    @property
    def database(self) -> Path:
        return self.home / "gb.sqlite3"

    def require_token(self) -> str:
        if not self.token:
            raise GBError(
                "GB_TOKEN is not set. In Telegram, send /newbot to @BotFather, and put the token that it "
                "gives you in GB_TOKEN. To try GB without one, run `gb chat`."
            )
        if not _TOKEN.fullmatch(self.token):
            raise GBError(
                "GB_TOKEN does not look like a bot token (digits, a colon, then letters). "
                "Copy it again from @BotFather, with no quotes or spaces."
            )
        return self.token


def load(environment: Mapping[str, str]) -> Settings:
    def get(name: str, default: str = "") -> str:
        return environment.get(name, "").strip() or default

    def url(name: str, default: str) -> str:
        if not _URL.fullmatch(address := get(name, default)):
            raise GBError(f"{name} must be an address that starts with http:// or https://.")
        return address.rstrip("/")

    home = Path(get("GB_HOME") or user_data_path("gb", appauthor=False)).expanduser().resolve()
    if home.is_relative_to(DATA):
        raise GBError("GB_HOME must not be inside GB's own data folder. Choose another folder.")
    chats = get("GB_CHATS").replace(",", " ").split()
    if not all(map(_CHAT_ID.fullmatch, chats)):
        raise GBError("GB_CHATS must be chat ids separated by commas, such as -1001234567890,-4567.")
    zone = find_zone(name) if (name := get("GB_TIMEZONE")) else "Asia/Kolkata"
    if zone is None:
        raise GBError("GB_TIMEZONE is not a time zone. Use a name such as Asia/Kolkata or Europe/London.")
    offline = get("GB_WIKIPEDIA_URL").lower() == "off"
    return Settings(
        home=home,
        token=get("GB_TOKEN"),
        chats=frozenset(map(int, chats)),
        timezone=zone,
        api_url=url("GB_API_URL", "https://api.telegram.org"),
        wikipedia_url=None if offline else url("GB_WIKIPEDIA_URL", "https://en.wikipedia.org/w/api.php"),
        contact=get("GB_CONTACT"),
        model=_model(get) if get("GB_LLM_URL") or get("GB_LLM_MODEL") else None,
    )


def _model(get: Callable[[str], str]) -> ModelSettings:
    url = get("GB_LLM_URL")
    name = get("GB_LLM_MODEL")
    key = get("GB_LLM_KEY")
    daily = get("GB_LLM_DAILY") or "200"
    if not _MODEL_URL.fullmatch(url):
        raise GBError(
            "GB_LLM_URL must be an address such as http://127.0.0.1:8080/v1. Put any password in GB_LLM_KEY."
        )
    if not name:
        raise GBError("GB_LLM_URL is set, so GB_LLM_MODEL must name the model.")
    if not all("!" <= character <= "~" for character in key):
        raise GBError("GB_LLM_KEY has a space or an unusual character. Copy it again.")
    if not daily.isdecimal() or len(daily) > 6:
        raise GBError("GB_LLM_DAILY must be a whole number of requests, such as 200.")
    return ModelSettings(url, name, key, int(daily))


def find_zone(name: str) -> str | None:
    """The IANA zone with this name or this city, in any case."""
    wanted = "_".join(name.lower().split())
    if wanted in {"ist", "india", "delhi", "mumbai"}:
        return "Asia/Kolkata"
    zones = sorted(available_timezones(), key=lambda zone: (zone.lower() != wanted, zone))
    return next((zone for zone in zones if wanted in (zone.lower(), zone.lower().rpartition("/")[2])), None)

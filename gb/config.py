"""The environment, read once into frozen settings."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from zoneinfo import available_timezones

from platformdirs import user_data_path

from gb.errors import GBError
from gb.shipped import DATA


@dataclass(frozen=True, slots=True)
class Settings:
    home: Path
    token: str = field(repr=False)
    chats: frozenset[int]
    timezone: str
    api_url: str
    #: None when turned off.
    wikipedia_url: str | None
    contact: str

    @property
    def database(self) -> Path:
        return self.home / "gb.sqlite3"

    def require_token(self) -> str:
        if not self.token:
            raise GBError(
                "GB_TOKEN is not set. In Telegram, send /newbot to @BotFather, and put the token that it "
                "gives you in GB_TOKEN. To try GB without one, run `gb chat`."
            )
        if not re.fullmatch(r"\d+:[\w-]+", self.token, re.ASCII):
            raise GBError(
                "GB_TOKEN does not look like a bot token (digits, a colon, then letters). "
                "Copy it again from @BotFather, with no quotes or spaces."
            )
        return self.token


def load(environment: Mapping[str, str]) -> Settings:
    def get(name: str, default: str = "") -> str:
        return environment.get(name, "").strip() or default

    def url(name: str, default: str) -> str:
        if not re.fullmatch(r"https?://[^\s/]+\S*", address := get(name, default)):
            raise GBError(f"{name} must be an address that starts with http:// or https://.")
        return address.rstrip("/")

    home = Path(get("GB_HOME") or user_data_path("gb", appauthor=False)).expanduser().resolve()
    if home.is_relative_to(DATA):
        raise GBError("GB_HOME must not be inside GB's own data folder. Choose another folder.")
    chats = get("GB_CHATS").replace(",", " ").split()
    if not all(re.fullmatch(r"-?[1-9][0-9]{0,17}", chat) for chat in chats):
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
    )


def find_zone(name: str) -> str | None:
    """The IANA zone with this name or this city, in any case."""
    wanted = "_".join(name.lower().split())
    if wanted in {"ist", "india", "delhi", "mumbai"}:
        return "Asia/Kolkata"
    zones = sorted(available_timezones(), key=lambda zone: (zone.lower() != wanted, zone))
    return next((zone for zone in zones if wanted in (zone.lower(), zone.lower().rpartition("/")[2])), None)

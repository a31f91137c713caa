"""Typed settings, from the environment and from a `.env` file in the working folder."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Annotated, Any, Literal

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import Field, HttpUrl, SecretStr, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, NoDecode, SettingsConfigDict
from sqlalchemy import URL, make_url

from okeybot.decoding import UNREADABLE, LineTooLong, lines

_QUOTES = "\"'“”‘’"
# ${HOME}, $(pwd), $HOME, $env:HOME or %APPDATA%
_SHELL_VARIABLE = re.compile(r"\$[{(]|(?:^|[/\\:@])(?:\$[A-Z_]{2}|\$env:|%[A-Za-z_]{3}\w*%)")
# Any sign may be a part of a password, unless the whole of that is a variable.
_PASSWORD = re.compile(r"(://[^/:@]*):(?!\$\{\w+\}@)[^@]*@")


class SettingsError(Exception):
    """One line that names the variable at fault, and never repeats its value."""


def data_folder() -> Path:
    return user_data_path("okeybot", appauthor=False)


def _default_database() -> str:
    return f"sqlite:///{data_folder() / 'okeybot.db'}"


def _variable(field: str) -> str:
    return "DISCORD_TOKEN" if field == "token" else f"OKEYBOT_{field.upper()}"


class Settings(BaseSettings):
    """`Settings(...)` holds what it is given; `load_settings()` reads the environment."""

    model_config = SettingsConfigDict(
        alias_generator=_variable, populate_by_name=True, frozen=True, hide_input_in_errors=True
    )

    token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database, repr=False)
    computer_delay: float = Field(default=1, ge=0, le=60, allow_inf_nan=False)
    api_base: str | None = Field(default=None, repr=False)
    proxy: str | None = Field(default=None, repr=False)
    health_port: int | None = Field(default=None, ge=1, le=65535)
    health_host: str = "127.0.0.1"
    max_tables: int = Field(default=500, ge=1)
    shards: int | None = Field(default=None, ge=1)
    shard_ids: Annotated[tuple[int, ...], NoDecode] = ()
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"

    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> tuple[Any, ...]:
        # So that the demo or a test can never pick up a real token or database.
        return (sources["init_settings"],)

    @field_validator("token")
    @classmethod
    def _bare_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token is None:
            return None
        bare = re.sub(r"(?i)^bot\s+", "", token.get_secret_value().strip())
        if not re.fullmatch(r"[!-~]+", bare):
            raise ValueError("it has a space or an odd character in it, so copy the token again")
        return SecretStr(bare)

    @field_validator("database_url")
    @classmethod
    def _known_database(cls, url: str) -> str:
        parse_database_url(url)
        return url

    @field_validator("api_base")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url is not None and not _is_web_address(url):
            raise ValueError("write an address that starts with http:// or https://")
        return url and url.rstrip("/")

    @field_validator("proxy")
    @classmethod
    def _http_proxy(cls, url: str | None) -> str | None:
        if url is not None and not (_is_web_address(url) and HttpUrl(url).path == "/"):
            raise ValueError(
                "write http://HOST:PORT or http://USER:PASSWORD@HOST:PORT,"
                " and percent-encode any @ / ? # in the password"
            )
        return url and url.rstrip("/")

    @field_validator("health_port", "max_tables", "shards", mode="before")
    @classmethod
    def _no_thousands_mark(cls, number: object) -> object:
        if isinstance(number, str) and re.search(r"\d[.,]\d{3}$", number):
            raise ValueError("a dot or comma may mark thousands or decimals, so write only digits")
        return number

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed_shards(cls, listed: object) -> object:
        if not isinstance(listed, str):
            return listed
        shards: list[int] = []
        words = re.sub(r"\s*[-\u2013]\s*", "-", listed.strip("[]() ,;"))
        for word in re.split(r"[\s,;]+", words):
            span = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", word)
            if not span or int(span[1]) > int(span[2] or span[1]):
                raise ValueError("write shards' numbers or ranges, such as 0,1 or 4-7")
            shards += range(int(span[1]), int(span[2] or span[1]) + 1)
        return shards

    @field_validator("shard_ids")
    @classmethod
    def _possible_shards(cls, shards: tuple[int, ...], known: ValidationInfo) -> tuple[int, ...]:
        if not shards:
            return shards
        if not (count := known.data.get("shards")):
            raise ValueError("set OKEYBOT_SHARDS too, to the number of shards in all processes")
        if not all(0 <= shard < count for shard in shards):
            raise ValueError("shards count from 0, so each must be less than OKEYBOT_SHARDS")
        if known.data.get("database_url", "").startswith("sqlite"):
            raise ValueError("several processes need PostgreSQL, so set OKEYBOT_DATABASE_URL")
        return tuple(sorted(set(shards)))

    @field_validator("computer_delay", mode="before")
    @classmethod
    def _decimal_comma(cls, seconds: object) -> object:
        return seconds.replace(",", ".") if isinstance(seconds, str) else seconds

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: object) -> object:
        return level.upper() if isinstance(level, str) else level


def parse_database_url(text: str) -> URL:
    """A ValueError says how to mend it, and quotes none of it."""
    if not text.isprintable():
        raise ValueError("a backslash between double quotes is an escape, so drop the quotes")
    if re.match(r"sqlite(\+aiosqlite)?:///[^?]", text):
        if ":memory:" in text:
            raise ValueError("a database in memory would lose every game, so name a file")
        url = make_url(text.replace("%", "%25"))  # in a file's name, % is itself
        with suppress(RuntimeError):
            return url.set(database=str(Path(url.database or "").expanduser()))
        raise ValueError("the ~ in it stands for no home folder, so write the whole path")
    if not re.match(r"postgres(ql)?(\+asyncpg)?://", text):
        raise ValueError("write sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE")
    with suppress(ValueError):
        url = make_url(re.sub(r"(://[^/?]*):(?=[/?]|$)", r"\1", text))  # a port may be empty
        if _password_is_whole(text) and (url.port is None or 0 < url.port < 2**16):
            return url
    raise ValueError("check its port, and percent-encode any @ / ? # in the password")


def _is_web_address(text: str) -> bool:
    with suppress(ValidationError):
        shaped = re.fullmatch(r"https?://[^/\s]\S*", text) and _password_is_whole(text)
        return bool(shaped and HttpUrl(text).port)
    return False


def _password_is_whole(url: str) -> bool:
    """Otherwise a part of it would be taken for the host, and then be printed."""
    return not re.search(r"://.*[@/?#\[\]].*@", url)


VARIABLES = {field: _variable(field) for field in Settings.model_fields}
# A near miss of these is refused: ignored, it could start the bot on a new and empty database.
_VITAL = (VARIABLES["token"], VARIABLES["database_url"])


def _to_stderr(line: str) -> None:
    print(f"Warning: {line}", file=sys.stderr)


def load_settings(warn: Callable[[str], object] = _to_stderr) -> Settings:
    """The environment wins over `.env`, and an empty value counts as none."""
    given = {
        name: bare
        for name, value in (*_env_file(Path(".env"), warn), *os.environ.items())
        if (bare := value.strip().strip(_QUOTES).strip())
    }
    source = EnvSettingsSource(Settings, case_sensitive=True)
    source.env_vars = {name: given[name] for name in VARIABLES.values() if name in given}
    for name, value in given.items():
        if name not in source.env_vars:
            if re.match(r"(?i)OKEYBOT_(?!TEST_)", name):
                warn(f"{name} is not a setting, and is ignored. Did you mean {_nearest(name)}?")
        elif _SHELL_VARIABLE.search(_PASSWORD.sub(r"\1@", value)):
            raise SettingsError(
                f"{name} is wrong: a variable inside it is not filled in, so write its value."
            )
    try:
        return Settings(**source())
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise SettingsError(f"{fault['loc'][0]} is wrong: {reason}.") from None


def _nearest(name: str) -> str:
    (field,) = get_close_matches(name.lower().partition("_")[2], VARIABLES, n=1, cutoff=0)
    return VARIABLES[field]


def _env_file(path: Path, warn: Callable[[str], object]) -> Iterator[tuple[str, str]]:
    """Not `env_file`, which knows one encoding, expands ${NAME} and skips a broken line."""
    if not path.is_file():
        return
    try:
        with path.open("rb") as file:
            text = "\n".join(lines(file))
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from None
    except LineTooLong as error:
        raise SettingsError(f"{path} cannot be read: {error}.") from None
    earlier: dict[str, str] = {}
    for name, value, original, malformed in parse_stream(StringIO(text)):
        blank_lines = original.string.removesuffix(original.string.lstrip()).count("\n")
        place = f"Line {original.line + blank_lines} of {path}"
        if malformed or (name and value is None):
            raise SettingsError(f"{place} cannot be read: write NAME=value, and close any quotes.")
        if not name or not value or value.startswith("# "):
            continue
        name = name.upper()
        if name in VARIABLES.values():
            if UNREADABLE in value:
                raise SettingsError(f"{place} has letters that cannot be read: save it as UTF-8.")
            if earlier.get(name, value) != value:
                warn(f"{place} sets {name} again, and the earlier value is ignored.")
            earlier[name] = value
        elif meant := get_close_matches(name, _VITAL, cutoff=0.9):
            raise SettingsError(f"{place} sets {name}: did you mean {meant[0]}?")
        yield name, value

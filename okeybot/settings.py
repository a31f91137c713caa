"""Typed settings, from the environment and from a `.env` file in the working folder."""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Literal

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    HttpUrl,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from sqlalchemy import URL, make_url
from webencodings import decode

_QUOTES = "\"'“”‘’"
# ${HOME}, $(pwd), $HOME, $env:HOME or %APPDATA%
_SHELL_VARIABLE = re.compile(r"\$[{(]|(?:^|[/\\:@])(?:\$[A-Z_]{2}|\$env:|%[A-Za-z_]{3}\w*%)")
# Any sign may be a part of a password, unless the whole of that is a variable.
_PASSWORD = re.compile(r"(://[^/:@]*):(?!\$\{\w+\}@)[^@]*@")
_COMMENT = re.compile(r"\s#(?!\S+\.\w+$)|\.\w+\s+#")  # but not the name "okey #1.db"
_OUR_LINE = re.compile(r"(?i)[^#=]*?\b(DISCORD_TOKEN|OKEYBOT_\w+)\b")
_EMPTY_LINE = re.compile(rf"{_OUR_LINE.pattern}\s*=[\s{_QUOTES}]*(#.*)?")


class SettingsError(Exception):
    """A setting is wrong. The message names its variable, and never repeats its value."""


def data_folder() -> Path:
    return user_data_path("okeybot", appauthor=False)


def _default_database() -> str:
    return f"sqlite:///{data_folder() / 'okeybot.db'}"


def _variable(field: str) -> str:
    return "DISCORD_TOKEN" if field == "token" else f"OKEYBOT_{field.upper()}"


class Settings(BaseModel):
    """The bot's settings. Only `load_settings()` reads the environment."""

    model_config = ConfigDict(
        alias_generator=_variable,
        populate_by_name=True,
        extra="forbid",
        frozen=True,
        hide_input_in_errors=True,
        validate_default=True,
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
    shard_ids: tuple[int, ...] = ()
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"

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
    """Parse a database's URL, or raise a ValueError that gives the mend and quotes none of it."""
    if not text.isprintable():
        raise ValueError("a backslash between double quotes is an escape, so drop the quotes")
    if re.match(r"sqlite(\+aiosqlite)?:///[^?]", text):
        if ":memory:" in text:
            raise ValueError("a database in memory would lose every game, so name a file")
        url = make_url(text.replace("%", "%25"))  # in a file's name, % is itself
        with suppress(RuntimeError):
            return url.set(database=str(Path(url.database or "").expanduser()))
        raise ValueError("the ~ in it stands for no home folder, so write the whole path")
    if not re.match(r"postgres(ql)?(\+asyncpg|\+psycopg)?://", text):
        raise ValueError("write sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE")
    if parts := re.fullmatch(r"([^?]*://[^/?]*/[^/?@]*\?)(\w+=.*)", text):
        # In a parameter, psql takes these two signs as themselves.
        text = parts[1] + parts[2].replace("@", "%40").replace("+", "%2B")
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
    """Check that no part of the password would be taken for the host, and then be printed."""
    return not re.search(r"://.*[@/?#\[\]].*@", url)


VARIABLES = {field: _variable(field) for field in Settings.model_fields}


def _to_stderr(line: str) -> None:
    print(f"Warning: {line}", file=sys.stderr)


def load_settings(warn: Callable[[str], object] = _to_stderr) -> Settings:
    """Read the settings. The environment wins over `.env`, and an empty value counts as none."""
    given = {
        name: bare
        for name, value in (*_read_env_file(Path(".env"), warn).items(), *os.environ.items())
        if (bare := value.strip().strip(_QUOTES).strip())
    }
    ours = {name: given.pop(name) for name in VARIABLES.values() if name in given}
    for name in given:
        near = get_close_matches(name.upper(), [VARIABLES["database_url"]], 1, 0.9)
        if near and near[0] not in ours:  # the bot would start on a new and empty database
            raise SettingsError(f"{name} is not a setting: did you mean {near[0]}?")
        if near or re.match(r"(?i)OKEYBOT_(?!TEST_)", name):
            (field,) = get_close_matches(name.lower().partition("_")[2], VARIABLES, 1, 0)
            warn(f"{name} is not a setting, and is ignored. Did you mean {VARIABLES[field]}?")
    for name, value in ours.items():
        if slip := _slip_in(name, value):
            raise SettingsError(f"{name} is wrong: {slip}.")
    try:
        return Settings.model_validate(ours)
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise SettingsError(f"{fault['loc'][0]} is wrong: {reason}.") from None


def _slip_in(name: str, value: str) -> str | None:
    """Name what a value holds by mistake, and would otherwise become part of a file's name."""
    if _SHELL_VARIABLE.search(_PASSWORD.sub(r"\1@", value)):
        return "a variable inside it is not filled in, so write its value"
    if _COMMENT.search(os.environ.get(name, "")):  # systemd and `docker run` keep comments
        return "a comment has become a part of it, so put that on a line of its own"
    if "\N{REPLACEMENT CHARACTER}" in value:
        return "it has letters that cannot be read, so save the file as UTF-8"
    return None


def _read_env_file(path: Path, warn: Callable[[str], object]) -> dict[str, str]:
    """Return the file's values by their names in upper case, or none if there is no file."""
    try:
        text, _encoding = decode(path.read_bytes() if path.is_file() else b"", "utf-8")
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from None
    # The template's empty DISCORD_TOKEN= must not undo a token that was pasted above it.
    lines = ["" if _EMPTY_LINE.fullmatch(line) else line for line in text.splitlines()]
    read = dotenv_values(stream=StringIO("\n".join(lines)), interpolate=False)
    values = {name.upper(): value for name, value in read.items() if value}

    # dotenv skips a line that it cannot read, which could leave the bot on another database.
    last: dict[str, str] = {}
    for line in lines:
        if (found := _OUR_LINE.match(line)) and (name := found[1].upper()) in VARIABLES.values():
            if last.get(name, line) != line:
                warn(f"{path} sets {name} again, and the earlier value is ignored.")
            last[name] = line
    mend = "write NAME=value, and close any quotes"
    for name, line in last.items():
        value = values.get(name, "").strip().replace("\\", "")
        if not value or (value.isprintable() and value not in line.replace("\\", "")):
            raise SettingsError(f"{name} in {path} cannot be read: {mend}.")
    if None in read.values():
        raise SettingsError(f"A line of {path} has no equals sign: {mend}.")
    return values

"""Typed settings, from the environment and from a `.env` file in the working folder."""

import codecs
import os
import re
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

_QUOTES = "\"'“”‘’"


class SettingsError(Exception):
    """One line that names the variable at fault, and never repeats its value."""


def data_folder() -> Path:
    return user_data_path("okeybot", appauthor=False)


def _default_database() -> str:
    return f"sqlite:///{data_folder() / 'okeybot.db'}"


class Settings(BaseSettings):
    """`Settings(...)` holds what it is given; `load_settings()` reads the environment."""

    model_config = SettingsConfigDict(frozen=True, hide_input_in_errors=True)

    token: SecretStr | None = None
    database_url: str = Field(default_factory=_default_database, repr=False)
    computer_delay: float = Field(default=1, ge=0, le=60, allow_inf_nan=False)
    api_base: str | None = None
    health_port: int | None = Field(default=None, ge=1, le=65535)
    health_host: str = "127.0.0.1"
    max_tables: int = Field(default=500, ge=1)
    shards: int | None = Field(default=None, ge=1)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"] = "INFO"

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        # So that the demo or a test can never pick up a real token or database.
        return (init_settings,)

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
        if not url.isprintable():
            raise ValueError("a backslash between double quotes is an escape, so drop the quotes")
        if re.match(r"sqlite(\+aiosqlite)?:///[^?]", url):
            if ":memory:" in url:
                raise ValueError("a database in memory would lose every game, so name a file")
        elif re.match(r"postgres(ql)?(\+asyncpg)?://", url):
            if not _well_formed(url):
                raise ValueError("check its port, and percent-encode any @ / ? # in the password")
        else:
            raise ValueError("write sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE")
        return url

    @field_validator("api_base")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url is not None and not (re.match(r"https?://[^/\s]\S*$", url) and _well_formed(url)):
            raise ValueError("write an address that starts with http:// or https://")
        return url and url.rstrip("/")

    @field_validator("computer_delay", mode="before")
    @classmethod
    def _decimal_comma(cls, seconds: object) -> object:
        return seconds.replace(",", ".") if isinstance(seconds, str) else seconds

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: object) -> object:
        return level.upper() if isinstance(level, str) else level


def _well_formed(url: str) -> bool:
    """False too where part of a password would be taken for the host, and then be printed."""
    try:
        parts = urlsplit(url)
        return parts.port != 0 and url.count("@") == parts.netloc.count("@") <= 1
    except ValueError:
        return False


VARIABLES = {
    field: "DISCORD_TOKEN" if field == "token" else f"OKEYBOT_{field.upper()}"
    for field in Settings.model_fields
}


def load_settings() -> Settings:
    """The environment wins over `.env`, and an empty value counts as none."""
    values = {}
    for source in (_read_env_file(Path(".env")), os.environ):
        for field, variable in VARIABLES.items():
            if value := source.get(variable, "").strip().strip(_QUOTES).strip():
                values[field] = value
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        reason = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise SettingsError(f"{VARIABLES[str(fault['loc'][0])]} is wrong: {reason}.") from None


def _read_env_file(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        text = _decode(path.read_bytes())
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from None
    values = {}
    for name, value, original, malformed in parse_stream(StringIO(text, newline=None)):
        blank_lines = original.string.removesuffix(original.string.lstrip()).count("\n")
        place = f"Line {original.line + blank_lines} of {path}"
        if malformed or (name and value is None):
            raise SettingsError(f"{place} cannot be read: write NAME=value, and close any quotes.")
        if not name or not value or value.startswith("# "):
            continue
        name = name.upper()
        if name in VARIABLES.values():
            if "\ufffd" in value:
                raise SettingsError(f"{place} has letters that cannot be read: save it as UTF-8.")
            values[name] = value
        elif meant := get_close_matches(name, VARIABLES.values(), cutoff=0.9):
            # Ignored, a slip could start the bot on a new and empty database.
            raise SettingsError(f"{place} sets {name}: did you mean {meant[0]}?")
    return values


def _decode(data: bytes) -> str:
    """Notepad may add a byte-order mark, and PowerShell writes UTF-16."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8-sig", errors="replace")

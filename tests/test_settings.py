import os
import re
from pathlib import Path

import pytest

from okeybot.settings import (
    VARIABLES,
    Settings,
    SettingsError,
    data_folder,
    load_settings,
    parse_database_url,
)

TOKEN = "MTIz.hunter2_x-y"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in [name for name in os.environ if name.startswith(("OKEYBOT_", "DISCORD_"))]:
        monkeypatch.delenv(variable)
    return tmp_path / ".env"


def test_nothing_needs_setting_and_the_database_ignores_the_working_folder(tmp_path):
    settings = load_settings()
    assert (settings.token, settings.computer_delay, settings.health_port) == (None, 1, None)
    assert settings.database_url == f"sqlite:///{data_folder() / 'okeybot.db'}"
    assert data_folder().is_absolute() and tmp_path not in data_folder().parents


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1254"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_env_is_read_however_it_was_saved(env_file, encoding, newline):
    lines = [f"DISCORD_TOKEN={TOKEN}", "# ıstaka için", "", "OKEYBOT_SHARDS=2"]
    env_file.write_bytes(newline.join(lines).encode(encoding))
    settings = load_settings()
    assert (settings.token.get_secret_value(), settings.shards) == (TOKEN, 2)


@pytest.mark.parametrize(
    "line",
    [
        "export DISCORD_TOKEN={}",
        "  DISCORD_TOKEN = {}  ",
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN=' {} '",
        "DISCORD_TOKEN=“{}”",
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN="bot {}" # mine',
        "discord_token={}",
        'DISCORD_TOKEN="{}\n"',
        'KEY="two\nlines"\nDISCORD_TOKEN={}',
        "DISCORD_TOKEN=\nDISCORD_TOKEN={}",
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=",
        "DISCORD_TOKEN={}\nOKEYBOT_SHARDS=\nOKEYBOT_HEALTH_PORT= # later\nEDITOR=vi",
    ],
)
def test_a_token_is_read_however_it_was_pasted(env_file, line):
    env_file.write_text(line.format(TOKEN), encoding="utf-8")
    assert load_settings().token.get_secret_value() == TOKEN


def test_the_environment_wins_unless_it_is_empty(env_file, monkeypatch):
    env_file.write_text("OKEYBOT_COMPUTER_DELAY=5\nOKEYBOT_LOG_LEVEL=debug")
    monkeypatch.setenv("OKEYBOT_COMPUTER_DELAY", "0,5")
    monkeypatch.setenv("OKEYBOT_LOG_LEVEL", "")
    settings = load_settings()
    assert (settings.computer_delay, settings.log_level) == (0.5, "DEBUG")


def test_settings_made_in_code_never_pick_up_a_real_token(env_file, monkeypatch):
    env_file.write_text(f"DISCORD_TOKEN={TOKEN}")
    for variable in ("DISCORD_TOKEN", "TOKEN"):
        monkeypatch.setenv(variable, TOKEN)
    settings = Settings(computer_delay=0)
    assert (settings.token, settings.computer_delay) == (None, 0)


@pytest.mark.parametrize(
    "url",
    [
        "sqlite:///okey.db",
        "postgres://localhost:/okey",
        "postgres://okey:$HUNTER2@%2Frun%2Fpostgresql/%C3%A7ay",
        "sqlite:///~/100%/5$/$money.db",
        r"sqlite+aiosqlite:///C:\new\okey.db",
        "postgres://okey:hunter2${HOME}@localhost/okey",
        "postgresql+asyncpg://okey:hunter2%40@localhost:5432/okey?sslmode=require",
    ],
)
def test_a_database_url_is_kept_as_typed_and_never_shown(env_file, url):
    env_file.write_text(f"OKEYBOT_DATABASE_URL={url}\nDISCORD_TOKEN={TOKEN}")
    settings = load_settings()
    assert settings.database_url == url
    assert "hunter2" not in repr(settings) + str(settings)


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("DISCORD_TOKEN", "my hunter2"),
        ("OKEYBOT_DATABASE_URL", "mysql://okey:hunter2@localhost/okey"),
        ("OKEYBOT_DATABASE_URL", "postgres://okey:a@hunter2@localhost/okey"),
        ("OKEYBOT_DATABASE_URL", "postgres://okey:12/hunter2@localhost/okey"),
        ("OKEYBOT_DATABASE_URL", "sqlite:///:memory:"),
        ("OKEYBOT_DATABASE_URL", "okey.db"),
        ("OKEYBOT_DATABASE_URL", "sqlite:///C:\temp"),
        ("OKEYBOT_DATABASE_URL", "sqlite:///~nobody-hunter2/x.db"),
        ("OKEYBOT_DATABASE_URL", "sqlite:///${HOME}/x.db"),
        ("OKEYBOT_DATABASE_URL", "sqlite:///$HOME/x.db"),
        ("OKEYBOT_DATABASE_URL", "sqlite:///$(pwd)/x.db"),
        ("OKEYBOT_DATABASE_URL", r"sqlite:///%AppData%\x.db"),
        ("OKEYBOT_DATABASE_URL", "postgres://okey:${hunter2}@localhost/okey"),
        ("OKEYBOT_DATABASE_URL", "postgres://okey:hunter2@${HOST}/okey"),
        ("OKEYBOT_DATABASE_URL", "sqlite:///okey.db # hunter2"),
        ("OKEYBOT_DATABASE_URL", "postgres://okey:12?a=hunter2@localhost/okey"),
        ("DISCORD_TOKEN", "${hunter2}"),
        ("OKEYBOT_MAX_TABLES", "1.000"),
        ("OKEYBOT_MAX_TABLES", "1,000"),
        ("OKEYBOT_HEALTH_PORT", "8.000"),
        ("OKEYBOT_PROXY", "socks5://me:hunter2@localhost:1080"),
        ("OKEYBOT_PROXY", "me:hunter2@localhost:3128"),
        ("OKEYBOT_PROXY", "http://me:12/hunter2@localhost:3128"),
        ("OKEYBOT_PROXY", "http://localhost:3128/proxy.pac"),
        ("OKEYBOT_COMPUTER_DELAY", "-1"),
        ("OKEYBOT_COMPUTER_DELAY", "nan"),
        ("OKEYBOT_API_BASE", "localhost:3000"),
        ("OKEYBOT_HEALTH_PORT", "70000"),
        ("OKEYBOT_MAX_TABLES", "hunter2"),
        ("OKEYBOT_SHARDS", "0"),
        ("OKEYBOT_LOG_LEVEL", "loud"),
    ],
)
def test_a_wrong_value_names_its_variable_and_is_not_repeated(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(SettingsError, match=rf"^{variable} is wrong: .*\.\Z") as raised:
        load_settings()
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('DISCORD_TOKEN="{}', "DISCORD_TOKEN in .env cannot be read"),
        ("{}", "no equals sign"),
        ("DISCORD_TOKEN: {}", "DISCORD_TOKEN in .env cannot be read"),
        ("OKEYBOT_DATABASE_URI=sqlite:///okey.db", "did you mean OKEYBOT_DATABASE_URL"),
        ("OKEYBOT_DATABASE_URL=sqlite:///ş.db", "URL is wrong: .* UTF-8"),
        ("OKEYBOT_DATABASE_URL=\nsqlite:///okey.db", "no equals sign"),
        ("set OKEYBOT_DATABASE_URL=sqlite:///okey.db", "URL in .env cannot be read"),
        ("$env:OKEYBOT_DATABASE_URL=sqlite:///okey.db", "URL in .env cannot be read"),
        ('X="open\nOKEYBOT_DATABASE_URL="sqlite:///okey.db"', "URL in .env cannot be read"),
        ('OKEYBOT_DATABASE_URL=sqlite:///a.db\nOKEYBOT_DATABASE_URL="sqlite:///b.db', "URL in"),
    ],
)
def test_a_slip_in_the_file_is_refused_and_not_repeated(env_file, text, said):
    env_file.write_text(f"# mine\n\n{text.format(TOKEN)}\n", encoding="cp1254")
    with pytest.raises(SettingsError, match=said) as raised:
        load_settings()
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("typed", "file"),
    [
        ("sqlite:///okey.db # the scores", "okey.db"),
        ('"sqlite:///okey #1.db"', "okey #1.db"),
        (r'"sqlite:///C:\\okey.db"', r"C:\okey.db"),
    ],
)
def test_comments_and_quotes_in_the_file_are_no_part_of_a_path(env_file, typed, file):
    env_file.write_text(f"OKEYBOT_DATABASE_URL={typed}")
    assert load_settings().database_url == f"sqlite:///{file}"


def test_postgresql_s_parameters_pass_through():
    url = parse_database_url("postgres://db:5432/okey?keepalives=1&user=a@b&password=c+d%26")
    assert (url.host, url.port, url.password) == ("db", 5432, None)
    assert url.query == {"keepalives": "1", "user": "a@b", "password": "c+d&"}


def test_a_number_with_one_reading_is_taken(env_file):
    env_file.write_text("OKEYBOT_COMPUTER_DELAY=1.500\nOKEYBOT_MAX_TABLES=20.0")
    settings = load_settings()
    assert (settings.computer_delay, settings.max_tables) == (1.5, 20)


def test_a_proxy_is_kept_and_its_password_never_shown(env_file):
    env_file.write_text("OKEYBOT_PROXY=http://me:hunter2%40@localhost:3128/")
    settings = load_settings()
    assert settings.proxy == "http://me:hunter2%40@localhost:3128"
    assert "hunter2" not in repr(settings) + str(settings)


@pytest.mark.parametrize("in_file", [True, False])
@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("OKEYBOT_DB_URL", "OKEYBOT_DATABASE_URL"),
        ("OKEYBOT_TOKEN", "DISCORD_TOKEN"),
        ("OKEYBOT_MAX_TABLE", "OKEYBOT_MAX_TABLES"),
    ],
)
def test_an_unknown_name_gets_a_warning(env_file, monkeypatch, capsys, in_file, name, meant):
    if in_file:
        env_file.write_text(f"{name}=hunter2")
    else:
        monkeypatch.setenv(name, "hunter2")
    assert load_settings() == Settings()
    said = f"Warning: {name} is not a setting, and is ignored. Did you mean {meant}?\n"
    assert capsys.readouterr().err == said


def test_a_second_value_wins_with_a_warning_and_other_programs_lines_pass(env_file):
    env_file.write_text("OKEYBOT_SHARDS=2\nOKEYBOT_SHARDS=2\nX=${HOME}\nOKEYBOT_SHARDS=3")
    said = []
    assert load_settings(said.append).shards == 3
    assert said == [".env sets OKEYBOT_SHARDS again, and the earlier value is ignored."]


def test_the_example_has_every_variable_with_a_value_that_works(env_file):
    example = (Path(__file__).parents[1] / ".env.example").read_text()
    env_file.write_text(example)
    assert load_settings() == Settings()
    whole = re.sub(r"(?m)^#(?=OKEYBOT_)", "", example) + f"DISCORD_TOKEN={TOKEN}"
    env_file.write_text(whole.replace("OKEYBOT_SHARD_IDS", "#"))
    assert load_settings().model_fields_set == set(VARIABLES) - {"shard_ids"}
    env_file.write_text(whole.replace("sqlite:///", "postgresql:///"))
    assert load_settings().model_fields_set == set(VARIABLES)


@pytest.mark.parametrize(
    "typed", ["1,2,3", "1, 2, 3,", "3 2 1", "1-3", "1 \u2013 3", "[1, 2-3]", "1;2;3;3"]
)
def test_shards_are_listed_in_any_usual_way(env_file, typed):
    lines = f"OKEYBOT_DATABASE_URL=postgres:///okey\nOKEYBOT_SHARDS=4\nOKEYBOT_SHARD_IDS={typed}"
    env_file.write_text(lines, encoding="utf-8")
    assert load_settings().shard_ids == (1, 2, 3)


@pytest.mark.parametrize(
    ("url", "count", "typed", "mend"),
    [
        ("postgres:///okey", "", "0", "set OKEYBOT_SHARDS too"),
        ("postgres:///okey", "2", "1,2", "count from 0"),
        ("", "2", "0", "need PostgreSQL"),
        *(("postgres:///okey", "4", bad, "such as 0,1") for bad in ("3-1", "-1", "0.1", "1-99999")),
    ],
)
def test_shards_that_cannot_be_run_are_refused_with_the_mend(env_file, url, count, typed, mend):
    env_file.write_text(
        f"OKEYBOT_DATABASE_URL={url}\nOKEYBOT_SHARDS={count}\nOKEYBOT_SHARD_IDS={typed}"
    )
    with pytest.raises(SettingsError, match=f"OKEYBOT_SHARD_IDS is wrong: .*{mend}"):
        load_settings()

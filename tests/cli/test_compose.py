"""No `docker compose up` may start two bots on one token."""

import re


def services(path):
    block = re.search(r"^services:\n(.*?)^\S", path.read_text(), re.MULTILINE | re.DOTALL)[1]
    return set(re.findall(r"^  ([\w-]+):", block, re.MULTILINE))


def test_each_set_up_has_a_file_of_its_own_and_postgresql_s_must_be_the_default(pytestconfig):
    sqlite, postgres = (pytestconfig.rootpath / f"compose{end}.yaml" for end in ("", ".postgres"))
    assert services(sqlite) == {"okeybot"}
    assert services(postgres) == {"shard-0", "shard-1", "postgres"}
    assert "${COMPOSE_FILE:?" in postgres.read_text()

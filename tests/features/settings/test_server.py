import pytest

from okeybot.core.server import BAD_PRESET_NAME, TOO_MANY_PRESETS, Server
from okeybot.tables import Options, Person
from testkit.refusals import refused

SHORT, LONG = Options.of(scoring="single"), Options.of(scoring="countdown-30")


def test_a_hosts_last_options_come_after_what_the_server_has_set():
    host = Person(1, last_options=Options.of(scoring="single", bots="easy", timer=15))
    server = Server(1).choosing(bots="normal", timer=30)

    assert server.options_for(host) == Options.of(scoring="single", timer=30)
    assert server.reset().options_for(host) == host.last_options
    assert server.with_preset("a", LONG).defaulting_to("A").options_for(host) == LONG


def test_what_a_server_chose_is_not_remembered_as_the_hosts_own():
    host, server = Person(1, last_options=SHORT), Server(1).choosing(scoring="race-2", timer=30)
    played = server.options_for(host).choosing(timer=15, seats=2)

    assert server.to_remember(played, host) == Options.of(scoring="single", timer=15, seats=2)


def test_ten_presets_can_be_kept_and_any_of_them_replaced():
    server = Server(1)
    for number in range(10):
        server = server.with_preset(f"Kış {number}", SHORT)
    with refused(TOO_MANY_PRESETS):
        server.with_preset("Yaz", SHORT)

    replaced = server.with_preset(" KIS_3", LONG)

    assert [*replaced.presets] == [*server.presets]
    assert replaced.presets["Kış 3"] == LONG


@pytest.mark.parametrize("name", ["", " \t", "--", "x" * 33, "a\u202eb", "a\0"])
def test_a_name_that_cannot_be_read_or_typed_is_refused(name):
    with refused(BAD_PRESET_NAME):
        Server(1).with_preset(name, SHORT)


def test_new_tables_follow_the_default_preset_alone_and_only_while_it_is_that():
    server = Server(1).with_preset("a", SHORT).with_preset("b", SHORT).defaulting_to("a")

    assert server.with_preset("a", LONG).options == LONG
    assert server.with_preset("b", LONG).options == server.without_preset("b").options == SHORT
    assert server.without_preset("a").options == Options()
    assert server.choosing(bots="easy").options == Options.of(bots="easy")


def test_a_servers_own_options_come_back_when_its_default_preset_goes():
    own = Server(1).choosing(bots="hard", timer=30).with_preset("a", LONG)
    server = own.defaulting_to("a").with_preset("a", SHORT)
    host = Person(1, last_options=Options.of(scoring="race-2", timer=15))

    assert server.options_for(host) == SHORT
    for after in (server.without_preset("a"), server.defaulting_to(None)):
        assert after.options_for(host) == Options.of(scoring="race-2", bots="hard", timer=30)

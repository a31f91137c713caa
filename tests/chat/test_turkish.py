"""Playing in Turkish, and in two languages at one table."""

import re
from functools import partialmethod

import pytest
import simcord.interactions

from okeybot.chat.ui.names import COMPUTERS
from okeybot.chat.ui.parts import Screen
from okeybot.features.learning.screens.tutorial.classic import STEPS
from okeybot.pictures import laid, lettering, seats
from okeybot.text import CATALOGUES
from testkit.catalogues import forms, read
from testkit.chat import yuzbir
from testkit.chat.results import PAIRS_AND_OKEY
from testkit.chat.world import BOOKS
from testkit.dealer import WINNING

# Placeholders, emojis, timestamps, and code other than a slash command.
NOT_WORDS = re.compile(r"\{\w+\}|<[^ >]+>|`(okeybot verify .*?|[0-9a-f]+)`")
READ = ("content", "label", "placeholder", "description")


def words(*texts):
    return set(re.findall(r"[^\W\d_]+", NOT_WORDS.sub(" ", " ".join(texts))))


def strings(payload):
    """Every text, label, menu and alt text in a message's components."""
    if isinstance(payload, dict):
        yield from (payload[key] for key in READ if payload.get(key))
        payload = list(payload.values())
    for each in payload if isinstance(payload, list) else ():
        yield from strings(each)


@pytest.fixture(scope="module")
def turkish():
    messages = (each for each in read(CATALOGUES / "tr.po") if each.id)
    known = words(*(text for each in messages for text in forms(each.string)))
    return known | {*COMPUTERS, "Ada", "Bora", "Türkçe", "English"}


@pytest.fixture
def only_turkish(monkeypatch, turkish):
    """Fails the test on a word that is not the catalogue's, or that a picture cut short."""
    shown, drawn = [], []
    for sprite in (seats.plate_sprite, laid.laid_sprite):  # or their words are not drawn again
        sprite.cache_clear()
    fit = lettering.fitted

    def building(screen, build):
        message = build(screen)
        shown.extend(strings(message["view"].to_components()))
        return message

    def fitting(*arguments):
        drawn.append(fit(*arguments)[0])
        return fit(*arguments)

    for name in ("to_send", "to_edit"):
        monkeypatch.setattr(Screen, name, partialmethod(building, getattr(Screen, name)))
    monkeypatch.setattr(lettering, "fitted", fitting)
    yield
    assert shown and drawn
    assert words(*shown, *drawn) - turkish == set()
    assert [text for text in drawn if text.endswith("…")] == []


@pytest.fixture
def locales(monkeypatch):
    """Each person's Discord language, by id: Turkish unless set. SimCord's is always en-US."""
    locales, base = {}, simcord.interactions.base_payload

    def payload(*arguments, **named):
        record, payload = base(*arguments, **named)
        return record, {**payload, "locale": locales.get(record.user_id, "tr")}

    monkeypatch.setattr(simcord.interactions, "base_payload", payload)
    return locales


async def seat(world, host, *guests, **options):
    await host.command("start", **options)
    for guest in guests:
        await guest.press(world.board.does("^join:"), world.board)
    await host.press(world.board.does("^start:"), world.board)


def named(entries):
    """Each subcommand, option and choice, with those that it must be told apart from."""
    for entry in entries:
        yield entry, entries
        yield from named(entry.get("options") or entry.get("choices") or [])


async def test_the_synced_commands_are_valid_in_turkish(world):
    (okey,) = world.env.backend.commands[None].values()

    def said(entry, field):
        return (entry.get(f"{field}_localizations") or {}).get("tr", entry.get(field, ""))

    size, untranslated = 0, set()
    for entry, siblings in named([okey]):
        name, description = said(entry, "name"), said(entry, "description")
        assert [said(each, "name") for each in siblings].count(name) == 1
        if "value" in entry:
            assert 1 <= len(name) <= 100
        else:
            assert re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower()
            assert 1 <= len(description) <= 100 and description != entry["description"]
        untranslated |= {name} & {entry["name"]}
        # Discord counts each field in its longest language.
        size += max(len(name), len(entry["name"])) + len(str(entry.get("value", "")))
        size += max(len(description), len(entry.get("description", "")))
    assert untranslated == {"okey", "101 Okey"}
    assert size <= 8000


async def test_a_whole_match_and_looking_back(world, ada, bora, dealer, locales, only_turkish):
    dealer.stack(PAIRS_AND_OKEY)
    dealer.stack(WINNING.replace("R4 Y13", "K1"), starter=1, pile="K13 K12 K11 Y13 Y12 B13 R4")
    await seat(world, ada, bora, bots="easy")
    await bora.tap("Atılanlar")
    await bora.command("leave")
    await bora.tap("Kal")

    await world.play_out(ada, bora)

    assert "Ada maçı kazandı" in world.board.text
    await bora.tap("İncele")
    await bora.tap("Adil dağıtım")
    await bora.tap("El kaydı")
    for command in ("rack", "settings", "server", "forget", "leaderboard", "stats", "history"):
        await ada.command(command)
    await ada.tap("Yazboz")
    assert "1. el: Ada:\xa04" in ada.last.alt
    await ada.tap("Puan dökümü", ada.last)
    await ada.tap("Önceki", ada.last)
    assert re.search(r"Ada.*çift.*okey", ada.last.text), ada.last.text
    await ada.command("stats", member=bora.member)
    assert "Sen önde: 1" in ada.last.text


async def test_a_hand_of_101(world, ada, dealer, locales, only_turkish):
    dealer.stack(yuzbir.OPENS, rack_size=21)
    await ada.command("start", dm=True, game="101", hands=1, bots="easy")
    await ada.choose("İpucu")
    assert "puanla aç" in ada.rack.text

    for _ in range(100):
        if ada.rack and ada.rack.button("Geri") and not ada.rack.does("^(open-with|lay-all):"):
            await ada.tap("Geri")  # nothing worth laying
            await ada.throw(ada.rack.tiles[-1])
        if not await yuzbir.step(ada):
            break

    assert not world.bot.core.tables.running
    assert "Eli Ada kazandı" in ada.last.text
    await ada.tap("İncele")


async def test_the_rules_and_the_tutorial(world, ada, locales, only_turkish):
    for game, pages in BOOKS.items():
        await ada.command("rules", game=game)
        for _ in pages[1:]:
            await ada.tap("Sonraki", ada.last)

    await ada.command("tutorial")
    for step in STEPS:
        screen = ada.last
        label = re.search(r"👉 \*\*(.+)\*\*", screen.text)
        await ada.press(screen.button(label[1]) if label else screen.does(f":{step.task}:"), screen)

    assert "İlk elini kazandın!" in ada.last.text


@pytest.mark.parametrize("opener, public", [("tr", "Istakam"), ("en-GB", "My rack")])
async def test_racks_follow_each_discord_and_the_table_its_opener(
    world, ada, bora, can, locales, opener, public
):
    locales.update({ada.id: opener, bora.id: "tr", can.id: "ja"})
    await seat(world, ada, bora, can)

    await world.restart()
    await bora.tap(public, world.board)
    await can.tap(public, world.board)
    await ada.throw(ada.rack.tiles[0])

    assert "Çek" in bora.rack.labels and "Istakan:" in bora.rack.alt
    assert "Bora is playing" in can.rack.text and "Your rack:" in can.rack.alt
    assert world.board.button(public)


async def test_chosen_languages_come_before_discords(world, ada, bora, locales):
    mine = world.person("Mine", moderator=True)
    locales.update({mine.id: "en-US", ada.id: "en-US", bora.id: "tr"})
    for person, command, language in (
        (mine, "server", "Language: Türkçe"),
        (ada, "settings", "Language: Türkçe"),
        (bora, "settings", "Dil: English"),
    ):
        await person.command(command)
        await person.choose(language, person.last)

    await seat(world, mine, ada, bora)

    assert "**Mine** oynuyor" in world.board.text
    assert "Your turn" in mine.rack.text
    assert "Mine oynuyor" in ada.rack.text
    assert "Mine is playing" in bora.rack.text

"""Bad messages and commands are refused with the field and the code that Discord names."""

import pytest

from testkit.standin.calling import call, command
from testkit.standin.messages import COMPONENTS_V2


def text(content="x"):
    return {"type": 10, "content": content}


def button(custom_id="x", **more):
    return {"type": 2, "style": 1, "custom_id": custom_id, "label": "x"} | more


def row(*components):
    return {"type": 1, "components": list(components)}


def menu(*values, **more):
    options = [{"label": "x", "value": value} | more for value in values]
    return {"type": 3, "custom_id": "menu", "options": options}


def option(name="game", kind=3, **more):
    return {"type": kind, "name": name, "description": "x"} | more


def okey(*options, **more):
    return option("okey", 1, options=list(options)) | more


def named(errors, path=()):
    found = {".".join(path) + " " + each["code"] for each in errors.get("_errors", ())}
    below = (named(more, (*path, key)) for key, more in errors.items() if key != "_errors")
    return found.union(*below)


async def send(person, components):
    body = {"flags": COMPONENTS_V2, "components": components}
    return await call(person.discord, "POST", f"/channels/{person.channel.id}/messages", body)


FIRST = "components.0.components.0"
MESSAGES = [
    ([text()] * 41, "components COMPONENT_MAX_TOTAL_COMPONENTS_EXCEEDED"),
    ([text("x" * 2000), text("x" * 2001)], "components COMPONENT_DISPLAYABLE_TEXT_SIZE_EXCEEDED"),
    ([text("")], "components.0.content BASE_TYPE_BAD_LENGTH"),
    ([button()], "components.0 UNION_TYPE_CHOICES"),
    ([row(*map(button, "abcdef"))], "components.0.components BASE_TYPE_BAD_LENGTH"),
    ([row(button(), menu("a"))], "components.0.components.1 COMPONENT_LAYOUT_WIDTH_EXCEEDED"),
    (
        [row(button()), row(button(disabled=True))],
        "components.1.components.0.custom_id COMPONENT_CUSTOM_ID_DUPLICATED",
    ),
    ([row(button("x" * 101))], f"{FIRST}.custom_id BASE_TYPE_BAD_LENGTH"),
    ([row(button(label="x" * 81))], f"{FIRST}.label BASE_TYPE_MAX_LENGTH"),
    ([row(button(label=""))], f"{FIRST}.label BASE_TYPE_REQUIRED"),
    ([row(button(emoji={"id": "1", "name": "gone"}))], f"{FIRST}.emoji.id COMPONENT_INVALID_EMOJI"),
    ([row(button(emoji={"name": "✦"}))], f"{FIRST}.emoji.name COMPONENT_INVALID_EMOJI"),
    (
        [row(menu("a", emoji={"name": "⭐⭐"}))],
        f"{FIRST}.options.0.emoji.name COMPONENT_INVALID_EMOJI",
    ),
    ([row(menu("a", "a"))], f"{FIRST}.options.1 SELECT_COMPONENT_OPTION_VALUE_DUPLICATED"),
    ([row(menu("a" * 101))], f"{FIRST}.options.0.value BASE_TYPE_BAD_LENGTH"),
    ([row(menu(*map(str, range(26))))], f"{FIRST}.options BASE_TYPE_BAD_LENGTH"),
    (
        [{"type": 12, "items": [{"media": {"url": "attachment://never-sent.png"}}]}],
        "components.0.items.0.media.url UNFURLED_MEDIA_ITEM_REFERENCED_ATTACHMENT_NOT_FOUND",
    ),
]


@pytest.mark.parametrize(("components", "field"), MESSAGES, ids=[field for _, field in MESSAGES])
async def test_a_bad_message_is_refused(person, components, field):
    status, reply = await send(person, components)
    assert (status, reply["code"], named(reply["errors"])) == (400, 50035, {field})
    assert person.discord.calls[-1].malformed and not person.messages()


async def test_a_message_at_every_limit_is_taken(person):
    marks = [button(mark, emoji={"name": mark}) for mark in ("❤️", "⬛", "1️⃣", "👨‍👩‍👧", "🇹🇷")]
    assert (await send(person, [row(*marks), *[text()] * 33, text("x" * 3967)]))[0] == 200


async def test_too_many_bytes_bring_a_bare_500(person):
    assert (await send(person, [text("あ" * 3391)]))[0] == 200
    assert person.messages()[0].size == 10_199
    status, reply = await send(person, [text("あ" * 3392)])
    assert (status, reply["code"], person.discord.calls[-1].malformed) == (500, 0, True)


async def test_a_refused_answer_names_its_field_under_data_and_can_be_given_again(person):
    tap = command(person)
    path, data = f"/interactions/{tap.id}/{tap.token}/callback", {"flags": COMPONENTS_V2}
    bad = data | {"content": "x", "components": [text()]}
    _, reply = await call(person.discord, "POST", path, {"type": 4, "data": bad})
    field = "data.content MESSAGE_CANNOT_USE_LEGACY_FIELDS_WITH_COMPONENTS_V2"
    assert named(reply["errors"]) == {field}
    await call(person.discord, "POST", path, {"type": 4, "data": data | {"components": [text()]}})
    assert await tap.answered()


CHOICES = [{"name": "x" * 100, "value": "x" * 100}] * 25
COMMANDS = [
    ([okey(name="Okey")], "0.name APPLICATION_COMMAND_INVALID_NAME"),
    (
        [okey(option(name_localizations={"tr": "oyun türü"}))],
        "0.options.0.name_localizations.tr APPLICATION_COMMAND_INVALID_NAME",
    ),
    (
        [okey(name_localizations={"tr-TR": "okey"})],
        "0.name_localizations.tr-TR ENUM_TYPE_COERCE",
    ),
    (
        [okey(description_localizations={"tr": "x" * 101})],
        "0.description_localizations.tr BASE_TYPE_BAD_LENGTH",
    ),
    ([okey(), okey()], "1 APPLICATION_COMMANDS_DUPLICATE_NAME"),
    ([okey(*(option(f"n{n}", 1) for n in range(26)))], "0.options BASE_TYPE_MAX_LENGTH"),
    (
        [okey(option("a"), option("b", name_localizations={"tr": "a"}))],
        "0.options.1.name APPLICATION_COMMAND_OPTIONS_NAME_ALREADY_EXISTS",
    ),
    (
        [okey(option("a"), option("b", required=True))],
        "0.options.1 APPLICATION_COMMAND_OPTIONS_REQUIRED_INVALID",
    ),
    ([okey(option("a", 1), option("b"))], "0.options.1 APPLICATION_COMMAND_OPTIONS_TYPE_INVALID"),
    (
        [okey(option("a", choices=CHOICES), option("b", choices=CHOICES))],
        "0 APPLICATION_COMMAND_TOO_LARGE",
    ),
]


@pytest.mark.parametrize(("commands", "field"), COMMANDS, ids=[field for _, field in COMMANDS])
async def test_a_bad_command_is_refused(discord, commands, field):
    status, reply = await call(discord, "PUT", "/applications/1/commands", commands)
    assert (status, reply["code"], named(reply["errors"])) == (400, 50035, {field})
    assert not discord.commands


async def test_with_activities_on_a_sync_must_keep_the_entry_point(discord):
    commands = [okey(option("start", 1, name_localizations={"tr": "başlat"}))]
    discord.enable_activities()
    status, reply = await call(discord, "PUT", "/applications/1/commands", commands)
    assert (status, reply["code"]) == (400, 50240)
    kept = commands + discord.commands
    assert (await call(discord, "PUT", "/applications/1/commands", kept))[0] == 200

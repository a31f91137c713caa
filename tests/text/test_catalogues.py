"""Every catalogue against the source. `make catalogue LOCALE=tr` brings one up to date."""

import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path
from string import Formatter

import discord
import pytest
from babel.messages.extract import extract_from_dir

from okeybot.text import CATALOGUES, LANGUAGES, language_of, translator
from testkit.catalogues import forms, read

SOURCE = CATALOGUES.parent

# What `_()` may be given in place of a literal: each holds only strings marked with N_.
MARKED = re.compile(
    r"(\w+\.)?_?[A-Z_]+\[.*\]|.*\.(questions\[warning\]|standings|cost_of_leaving)"
    r"|.*\.(about|label|title|lesson|caption|sentence|reason)"
    r"|\(.*[A-Z_]{5}\)\[.*\]|.*\.choices\[.*\]|label|point|sentence|why|word|outcome|_periods\(.*"
    r"|WHICH_TIME|WHICH_ZONE|ONCE_A_ROUND|(request|vote)\.agree|words\.get\(value, label\)"
)


@pytest.fixture(scope="module")
def source():
    return {string for _file, _line, string, *_rest in extract_from_dir(SOURCE)}


@pytest.fixture(scope="module", params=LANGUAGES[1:])
def catalogue(request):
    return read(CATALOGUES / f"{request.param}.po")


def pairs(catalogue):
    """Each translation with its English."""
    messages = (message for message in catalogue if message.id)
    return [(forms(each.id)[-1], text) for each in messages for text in forms(each.string)]


def unfinished(catalogue):
    messages = (message for message in catalogue if message.id)
    return [each.id for each in messages if each.fuzzy or not all(forms(each.string))]


def placeholders(text):
    return {tuple(field) for _text, *field in Formatter().parse(text) if field[0] is not None}


def test_it_holds_exactly_the_strings_of_the_source(catalogue, source):
    assert {message.id for message in catalogue if message.id} == source
    assert not catalogue.obsolete


def test_none_is_empty_or_fuzzy(catalogue):
    assert unfinished(catalogue) == []


def test_placeholders_and_markdown_are_kept(catalogue):
    for english, text in pairs(catalogue):
        assert placeholders(text) == placeholders(english), text
        assert text.count("**") % 2 == text.count("`") % 2 == 0, text
        assert text.count("†") == english.count("†"), text


def test_commands_keep_the_english_names_that_make_them_mentions(catalogue):
    command = re.compile(r"`/okey [\w-]+`")
    for english, text in pairs(catalogue):
        assert sorted(command.findall(text)) == sorted(command.findall(english)), text


def test_options_in_sentences_go_by_their_translated_names(catalogue):
    option = re.compile(r"`([a-z][^\W\d]*(?:-\w+)?)`")
    for english, text in pairs(catalogue):
        for name in option.findall(english):
            assert f"`{catalogue[name].string}`" in text, text


def test_bold_labels_in_sentences_are_the_buttons_own(catalogue):
    for english, text in pairs(catalogue):
        for label in re.findall(r"\*\*([A-Z][\w ]+)\*\*", english):
            assert label not in catalogue or f"**{catalogue[label].string}**" in text, text


def test_no_turkish_suffix_hangs_on_a_name_or_number():
    texts = [text for _english, text in pairs(read(CATALOGUES / "tr.po"))]
    assert [text for text in texts if re.search(r"\}\**['’\w]", text)] == []


def test_no_sentence_begins_with_an_ordinal(catalogue):
    """Discord would draw "3. sezon sürüyor." as an item of a list."""
    ordinal = re.compile(r"(\{\w+\}|\d+)\. .*[.?!]")
    assert [text for _english, text in pairs(catalogue) if ordinal.fullmatch(text)] == []


def test_nothing_is_translated_that_the_catalogue_cannot_see(source):
    """Babel does not look inside an f-string."""
    unseen, known = [], {forms(string)[0] for string in source}
    for path in SOURCE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if not (isinstance(call, ast.Call) and call.args):
                continue
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", None)
            literal, given = isinstance(call.args[0], ast.Constant), ast.unparse(call.args[0])
            if name in ("_", "N_", "ngettext"):
                seen = call.args[0].value in known if literal else MARKED.fullmatch(given)
            elif name in ("Refusal", "IllegalMove", "translator"):
                seen = not isinstance(call.args[0], ast.JoinedStr) and (
                    not literal or given == "'{text}'"
                )
            else:
                continue
            if not seen and path != CATALOGUES / "__init__.py":
                unseen.append(f"{path.name}:{call.lineno}: {given}")
    assert unseen == []


def test_each_catalogue_is_for_a_language_that_discord_has():
    assert {language_of(locale.value) for locale in discord.Locale} == set(LANGUAGES)


@pytest.mark.parametrize("locale, said", [("tr", "3 çift"), ("en-GB", "3 pairs"), ("", "3 pairs")])
def test_a_locale_gets_its_language_or_english(locale, said):
    assert translator(locale).ngettext("{count} pair", "{count} pairs", 3) == said


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_updating_keeps_translations_and_adds_and_drops_strings(tmp_path):
    code, path = tmp_path / "okeybot/screen.py", tmp_path / "okeybot/text/pt-BR.po"
    path.parent.mkdir(parents=True)
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv/bin").symlink_to(Path(sys.executable).parent)

    def update(source):
        code.write_text(source)
        make = ["make", "-f", SOURCE.parent / "Makefile", "--assume-old", ".venv/with-bot"]
        subprocess.run([*make, "catalogue", "LOCALE=pt-BR"], cwd=tmp_path, check=True)
        return read(path)

    assert unfinished(update('_("Draw"); N_("Gone")')) == ["Draw", "Gone"]
    path.write_text(path.read_text().replace('"Draw"\nmsgstr ""', '"Draw"\nmsgstr "Comprar"'))
    catalogue = update('_("Draw"); _.ngettext("a tile", "tiles", 2)')
    assert dict(pairs(catalogue)) == {"Draw": "Comprar", "tiles": ""}
    assert not catalogue.obsolete


def test_a_command_s_mention_has_its_turkish_name_beside_it():
    said = translator("tr")("You are not at a table: open one with `/okey start`.")
    assert "`/okey start` (başlat)" in said

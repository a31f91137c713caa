"""What Discord accepts as a message's components."""

import json
from functools import cache

import regex

from testkit.standin.errors import REQUIRED

ROW, BUTTON, MENU, SECTION, TEXT, THUMBNAIL, GALLERY, FILE, LINE, BOX = (
    1, 2, 3, 9, 10, 11, 12, 13, 14, 17,
)  # fmt: skip
ROLE_MENU, CHANNEL_MENU = 6, 8
MENUS = {MENU, ROLE_MENU, CHANNEL_MENU}
LINK = 5  # a button's style
MOST_COMPONENTS, MOST_TEXT, MOST_BYTES = 40, 4000, 10_200

IN_A_BOX = {ROW, SECTION, TEXT, GALLERY, FILE, LINE}
HOLDS = {ROW: ({BUTTON, *MENUS}, 5), SECTION: ({TEXT}, 3), BOX: (IN_A_BOX, 40)}
LENGTHS = {
    BUTTON: {"label": (0, 80), "url": (0, 512)},
    MENU: {"custom_id": (1, 100), "placeholder": (0, 150), "options": (1, 25)},
    TEXT: {"content": (1, 4000)},
    GALLERY: {"items": (1, 10)},
}
OPTION_LENGTHS = {"label": (1, 100), "value": (1, 100), "description": (0, 100)}


def walk(components, path=("components",)):
    """Every component at any depth, after the path by which an error names it."""
    for place, component in enumerate(components):
        here = (*path, place)
        yield here, component
        if "components" in component:
            yield from walk(component["components"], (*here, "components"))
        if "accessory" in component:
            yield (*here, "accessory"), component["accessory"]


def pictures_in(parts):
    """Gallery items, thumbnails and files, as (the media's path, the media, its alt text)."""
    for path, part in parts:
        items = [((*path, "items", n), item) for n, item in enumerate(part.get("items", ()))]
        for where, item in items or [(path, part)]:
            for key in {"media", "file"} & item.keys():
                yield (*where, key), item[key], item.get("description") or ""


def size_of(components):
    """In bytes of compact JSON."""
    return len(json.dumps(components, ensure_ascii=False, separators=(",", ":")).encode())


def check_components(form, components, emojis, *, v2):
    parts, ids = list(walk(components)), set()
    _check_kinds(form, components, ("components",), IN_A_BOX | {BOX} if v2 else {ROW})
    if not v2:
        form.length(components, ("components",), 0, 5)
    form.require(
        len(parts) <= MOST_COMPONENTS,
        ("components",),
        "COMPONENT_MAX_TOTAL_COMPONENTS_EXCEEDED",
        f"Total number of components cannot exceed {MOST_COMPONENTS}",
    )
    form.require(
        sum(len(part.get("content") or "") for _, part in parts) <= MOST_TEXT,
        ("components",),
        "COMPONENT_DISPLAYABLE_TEXT_SIZE_EXCEEDED",
        f"Components displayable text size exceeds maximum size of {MOST_TEXT}",
    )
    for path, part in parts:
        _check_lengths(form, part, path, LENGTHS.get(part["type"], {}))
        if part["type"] in HOLDS:
            _check_children(form, part, path)
        elif part["type"] == BUTTON:
            _check_button(form, part, path, emojis)
        elif part["type"] == MENU:
            _check_options(form, part, path, emojis)
        if custom_id := part.get("custom_id"):
            doubled = "COMPONENT_CUSTOM_ID_DUPLICATED", "Component custom id cannot be duplicated"
            form.require(custom_id not in ids, (*path, "custom_id"), *doubled)
            ids.add(custom_id)
    for path, _, alt in pictures_in(parts):
        form.length(alt, (*path[:-1], "description"), 0, 1024)


def _check_lengths(form, part, path, lengths):
    for name, bounds in lengths.items():
        form.length(part.get(name), (*path, name), *bounds)


def _check_kinds(form, components, path, kinds):
    for place, component in enumerate(components):
        if component["type"] not in kinds:
            message = f'Value of field "type" must be one of {tuple(sorted(kinds))}.'
            form.fields.append(((*path, place), "UNION_TYPE_CHOICES", message))


def _check_children(form, part, path):
    (kinds, most), children = HOLDS[part["type"]], part.get("components") or []
    form.length(children, (*path, "components"), 1, most)
    _check_kinds(form, children, (*path, "components"), kinds)
    form.require(
        len(children) == 1 or all(child["type"] not in MENUS for child in children),
        (*path, "components", 1),
        "COMPONENT_LAYOUT_WIDTH_EXCEEDED",
        "The specified component exceeds the maximum width",
    )


def _check_button(form, button, path, emojis):
    linked = button.get("style") == LINK
    form.length(button.get("custom_id"), (*path, "custom_id"), *(0, 0) if linked else (1, 100))
    if not button.get("emoji"):
        form.require(button.get("label"), (*path, "label"), *REQUIRED)
    _check_emoji(form, button, path, emojis)


def _check_options(form, menu, path, emojis):
    values = set()
    for place, option in enumerate(menu.get("options") or ()):
        here = (*path, "options", place)
        _check_lengths(form, option, here, OPTION_LENGTHS)
        _check_emoji(form, option, here, emojis)
        form.require(
            option.get("value") not in values,
            here,
            "SELECT_COMPONENT_OPTION_VALUE_DUPLICATED",
            "The specified option value is already used",
        )
        values.add(option.get("value"))


def _check_emoji(form, part, path, emojis):
    if emoji := part.get("emoji"):
        field = "id" if emoji.get("id") else "name"
        known = int(emoji["id"]) in emojis if field == "id" else _is_emoji(emoji.get("name") or "")
        form.require(known, (*path, "emoji", field), "COMPONENT_INVALID_EMOJI", "Invalid emoji")


@cache
def _is_emoji(text):
    """To Unicode a bare digit is an emoji too."""
    return not text.isascii() and bool(regex.fullmatch(r"(?=\p{Emoji})\X", text))

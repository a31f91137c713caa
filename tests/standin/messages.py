"""A message: what Discord accepts in one, and what a person sees of it."""

import time
from dataclasses import dataclass

from tests.standin.world import TIMESTAMP, ApiError, snowflake

EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
ROW, BUTTON, TEXT = 1, 2, 10
CDN = "https://cdn.standin.invalid"


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    custom_id: str
    enabled: bool
    emoji: str | None  # its name


def walk(components):
    for component in components:
        yield component
        if "components" in component:
            yield from walk(component["components"])
        if "accessory" in component:
            yield component["accessory"]


def pictures_in(parts):
    """Gallery items, thumbnails and files: whatever points to an attachment."""
    for part in parts:
        yield from (item for item in part.get("items", [part]) if "media" in item or "file" in item)


def require(condition, complaint):
    if not condition:
        raise ApiError(400, 50035, f"Invalid Form Body: {complaint}")


def check_limits(parts, emojis):
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    require(len(parts) <= 40, "over 40 components")
    require(len(set(ids)) == len(ids), "a custom_id is used twice")
    require(all(len(custom_id) <= 100 for custom_id in ids), "a custom_id is too long")
    require(sum(len(part.get("content", "")) for part in parts) <= 4000, "too much text")
    for part in parts:
        require(part["type"] != ROW or 1 <= len(part["components"]) <= 5, "a row holds 1 to 5")
        require(len(part.get("label") or "") <= 80, "a label is too long")
        require(len(part.get("options", ())) <= 25, "over 25 options")
        if emoji_id := (part.get("emoji") or {}).get("id"):
            require(int(emoji_id) in emojis, "invalid emoji")


class Message:
    def __init__(self, channel, author, flags=0, interaction=None):
        self.id = snowflake()
        self.channel = channel
        self.author = author
        self.flags = flags
        self.viewer = interaction.user if flags & EPHEMERAL else channel.recipient
        self.origin = interaction and interaction.metadata()
        self.content = ""
        self.components = []
        self.attachments = []
        self.buttons = []
        self.text = ""  # with the pictures' alt text
        self.changed_at = time.monotonic()
        self.deleted = False

    def write(self, body, files, emojis):
        """Take the fields that a call gives, or refuse it and change nothing."""
        flags = (self.flags | (body.get("flags") or 0) & COMPONENTS_V2) & ~LOADING
        content = body.get("content", self.content) or ""
        components = body.get("components", self.components) or []
        attachments = self._attachments(body, files)
        parts = list(walk(components))
        if not (content or components or attachments or body.get("embeds")):
            raise ApiError(400, 50006, "Cannot send an empty message")
        if flags & COMPONENTS_V2:
            require(not content and not body.get("embeds"), "content with Components V2")
        else:
            require(all(part["type"] == ROW for part in components), "no Components V2 flag")
        check_limits(parts, emojis)
        words = [content, *(part["content"] for part in parts if part["type"] == TEXT)]
        urls = {f"attachment://{each['filename']}": each["url"] for each in attachments}
        for picture in pictures_in(parts):
            media = picture.get("media") or picture["file"]
            if media["url"].startswith("attachment://"):
                require(media["url"] in urls, "no such attachment")
                media["url"] = urls[media["url"]]
            words.append(picture.get("description") or "")
            require(len(words[-1]) <= 1024, "alt text is too long")
        for number, part in enumerate(parts, 1):
            part.setdefault("id", number)

        self.flags, self.content = flags, content
        self.components, self.attachments = components, attachments
        self.text = "\n".join(filter(None, words))
        self.buttons = [
            Button(
                part.get("label") or "",
                part["custom_id"],
                not part.get("disabled"),
                (part.get("emoji") or {}).get("name"),
            )
            for part in parts
            if part["type"] == BUTTON and "custom_id" in part
        ]
        self.changed_at = time.monotonic()

    def _attachments(self, body, files):
        """`attachments` is the whole new list; without it the old ones stay."""
        named = {str(each["id"]) for each in body.get("attachments", self.attachments)}
        attachments = [each for each in self.attachments if each["id"] in named]
        for filename, size in files:
            require(size, "an empty file")
            number = snowflake()
            url = f"{CDN}/attachments/{self.channel.id}/{number}/{filename}"
            attachments.append(
                {
                    "id": str(number),
                    "filename": filename,
                    "size": size,
                    "url": url,
                    "proxy_url": url,
                }
            )
        return attachments

    def button(self, label):
        """The enabled button whose label starts so, if there is one."""
        return next((b for b in self.buttons if b.enabled and b.label.startswith(label)), None)

    def json(self):
        json = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": self.author.json(),
            "content": self.content,
            "components": self.components,
            "attachments": self.attachments,
            "flags": self.flags,
            "timestamp": TIMESTAMP,
            "edited_timestamp": None,
            "embeds": [],
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }
        if self.origin:
            json |= {"interaction_metadata": self.origin, "webhook_id": str(self.author.id)}
        return json

"""A message: what Discord accepts in one, and what a person sees of it."""

import mimetypes
import struct
import time
from dataclasses import dataclass

from testkit.standin import errors
from testkit.standin.components import (
    BUTTON,
    MENU,
    MOST_BYTES,
    TEXT,
    check_components,
    pictures_in,
    size_of,
    walk,
)
from testkit.standin.world import TIMESTAMP, snowflake

EPHEMERAL, LOADING, SILENT, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 12, 1 << 15
PLAIN, REPLY, COMMAND_ANSWER = 0, 19, 20
UPLOADED = "attachment://"


@dataclass(frozen=True, slots=True)
class Button:
    """Or a choice in `menu`, whose value then stands as `custom_id`."""

    label: str
    custom_id: str
    enabled: bool
    emoji: str | None  # its name
    menu: str | None = None

    @classmethod
    def of(cls, part, menu=None):
        return cls(
            part.get("label") or "",
            part["value" if menu else "custom_id"],
            not (menu or part).get("disabled"),
            (part.get("emoji") or {}).get("name"),
            menu and menu["custom_id"],
        )


class Message:
    def __init__(self, discord, channel, flags=0, interaction=None, replies_to=None):
        self.discord = discord
        self.id = snowflake(discord.backdating)
        self.channel = channel
        self.author = discord.bot
        self.flags = flags
        self.viewer = interaction.user if flags & EPHEMERAL else channel.recipient
        self.origin = interaction and interaction.metadata()
        self.replies_to = replies_to
        self.content = ""
        self.components = []
        self.size = 0  # of the components, as they were sent
        self.attachments = []
        self.buttons = []
        self.choices = []
        self.text = ""  # with the pictures' alt text
        self.may_notify = {}  # its `allowed_mentions`
        self.changed_at = time.monotonic()
        self.deleted = False

    @property
    def orphaned(self):
        """Whether a client writes "Original message was deleted" above it."""
        return not self.deleted and self.replies_to is not None and self.replies_to.deleted

    @property
    def mentioned(self):
        """The ids of the people whom its text names, and whom it is allowed to notify."""
        allowed = (self.may_notify or {}).get("users", ())
        return [int(each) for each in allowed if f"<@{each}>" in self.text]

    @property
    def files(self):
        return {each["filename"]: self.discord.files[each["id"]] for each in self.attachments}

    def write(self, body, files):
        """Take the fields that a call gives, or refuse it and change nothing."""
        flags = (self.flags | (body.get("flags") or 0) & COMPONENTS_V2) & ~LOADING
        content = body.get("content", self.content) or ""
        components = body.get("components", self.components) or []
        attachments, uploads = self._attachments(body, files)
        parts = list(walk(components))
        if not (content or components or attachments or body.get("embeds")):
            raise errors.empty_message()
        named = {UPLOADED + each["filename"]: each for each in attachments}
        self._check(body, flags, content, components, named, files)
        if "components" in body:
            if (size := size_of(components)) > MOST_BYTES:
                raise errors.TooLarge
            self.size = size

        words = [content, *(part["content"] for _, part in parts if part["type"] == TEXT)]
        for _, media, alt in pictures_in(parts):
            if attachment := named.get(media["url"]):
                shared = ("url", "proxy_url", "width", "height", "content_type")
                media |= {key: attachment[key] for key in shared if key in attachment}
                media["attachment_id"] = attachment["id"]
            words.append(alt)
        for number, (_, part) in enumerate(parts, 1):
            part.setdefault("id", number)

        self.drop_files(keep=attachments)
        self.discord.files |= uploads
        self.flags, self.content = flags, content
        self.may_notify = body.get("allowed_mentions")
        self.components, self.attachments = components, attachments
        self.text = "\n".join(filter(None, words))
        live = [part for _, part in parts if "custom_id" in part]
        self.buttons = [Button.of(part) for part in live if part["type"] == BUTTON]
        menus = (part for part in live if part["type"] == MENU)
        self.choices = [Button.of(option, menu) for menu in menus for option in menu["options"]]
        self.changed_at = time.monotonic()

    def _check(self, body, flags, content, components, attachments, files):
        form, v2 = errors.Form(), flags & COMPONENTS_V2
        form.length(content, ("content",), 0, 2000)
        form.length(files, ("attachments",), 0, 10)
        called = (body.get("allowed_mentions") or {}).get("users")
        form.length(called, ("allowed_mentions", "users"), 0, 100)
        for place, (_, data) in enumerate(files):
            form.require(data, ("files", place), *errors.REQUIRED)
        for name, given in (("content", content), ("embeds", body.get("embeds"))):
            form.require(
                not (v2 and given),
                (name,),
                "MESSAGE_CANNOT_USE_LEGACY_FIELDS_WITH_COMPONENTS_V2",
                f"The '{name}' field cannot be used when using MessageFlags.IS_COMPONENTS_V2",
            )
        check_components(form, components, self.discord.emojis, v2=v2)
        for path, media, _ in pictures_in(walk(components)):
            form.require(
                media["url"] in attachments or not media["url"].startswith(UPLOADED),
                (*path, "url"),
                "UNFURLED_MEDIA_ITEM_REFERENCED_ATTACHMENT_NOT_FOUND",
                f'The referenced attachment ("{media["url"]}") was not found.',
            )
        form.check()

    def _attachments(self, body, files):
        """`attachments` is the whole new list; without it the old ones stay."""
        named = {str(each["id"]) for each in body.get("attachments", self.attachments)}
        attachments, uploads = [each for each in self.attachments if each["id"] in named], {}
        stale = self.attachments if self.discord.ignores_new_pictures else ()
        for filename, data in files:
            if old := [each for each in stale if each["filename"] == filename]:
                attachments += old
                continue
            number = str(snowflake())
            url = f"{self.discord.origin}/attachments/{self.channel.id}/{number}/{filename}"
            attachment = {"id": number, "filename": filename, "size": len(data)}
            attachment |= {"url": url, "proxy_url": url}
            attachment["content_type"] = mimetypes.guess_type(filename)[0]
            if data.startswith(b"\x89PNG"):
                attachment["width"], attachment["height"] = struct.unpack_from(">II", data, 16)
            attachments.append(attachment)
            uploads[number] = data
        return attachments, uploads

    def drop_files(self, keep=()):
        for each in self.attachments:
            if each not in keep:
                del self.discord.files[each["id"]]

    def button(self, label):
        """The enabled button whose label starts so, if there is one."""
        return next((b for b in self.buttons if b.enabled and b.label.startswith(label)), None)

    def choice(self, label):
        return next((each for each in self.choices if each.label.startswith(label)), None)

    def json(self):
        listed = self.discord.lists_attachments or not self.flags & COMPONENTS_V2
        json = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": REPLY if self.replies_to else COMMAND_ANSWER if self.origin else PLAIN,
            "author": self.author.json(),
            "content": self.content,
            "components": self.components,
            "attachments": self.attachments if listed else [],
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
        if self.replies_to:
            ids = {"channel_id": str(self.channel.id), "message_id": str(self.replies_to.id)}
            json["message_reference"] = {"type": 0} | ids
            if self.replies_to.deleted:  # left out, it would only mean "not looked up"
                json["referenced_message"] = None
        return json

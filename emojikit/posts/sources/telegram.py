"""Telegram Desktop's JSON export of a chat or of an account, and Telethon's messages."""

import re
from collections.abc import Iterator, Set
from typing import Any

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Bundle, Folder, Found, SourceReader
from emojikit.posts.sources.drafting import count_reactions, pick
from emojikit.text.markup import MENTION

_ITS_MEDIA = re.compile(r"chats/chat_\d+/|photos/photo_\d+@|_thumb\.jpg$")


def bundle(folder: Folder) -> Bundle | None:
    """The files that people sent are saved beside the chat, and are no posts."""
    if "result.json" not in folder.files:
        return None
    is_export = folder.name.startswith(("ChatExport", "DataExport"))
    return (
        Bundle(["result.json"]) if is_export or any(map(_ITS_MEDIA.search, folder.files)) else None
    )


def recognises(fields: Set[str]) -> bool:
    is_chat = {"type", "id", "messages"} <= fields <= {"name", "type", "id", "messages"}
    is_account = "about" in fields and bool(fields & {"chats", "personal_information"})
    is_message = {"date", "type"} <= fields and bool(fields & {"from_id", "actor_id"})
    is_message |= bool(fields & {"date_unixtime", "text_entities"})
    return is_chat or is_account or is_message or {"peer_id", "date", "id"} <= fields


def read(record: Record, origin: Origin) -> Iterator[Found]:
    if "about" in record:
        chats = [*(pick(record, "chats.list") or ()), *(pick(record, "left_chats.list") or ())]
    else:
        chats = [record if "messages" in record else {"messages": [record]}]
    for chat in chats:
        yield from _posts(chat)


def _posts(chat: Record) -> Iterator[Found]:
    kind, threads = chat.get("type", ""), dict[str, str]()
    # A personal chat is named after the other person.
    channel = chat.get("name") if kind.endswith(("group", "channel")) else chat.get("id")
    site = kind.endswith(("supergroup", "channel")) and "https://t.me/c/"
    prefix = f"{chat['id']}/" if "id" in chat else ""  # each chat numbers its own messages
    for message in chat.get("messages", ()):
        if message.get("type") == "service" or message.get("action"):
            yield Dropped("notice")
        elif not (text := message.get("text") or message.get("message")):
            yield Dropped("without text")
        else:
            post_id = f"{prefix}{message['id']}" if "id" in message else ""
            parent = pick(message, "reply_to_message_id reply_to.reply_to_msg_id")
            parent = parent and f"{prefix}{parent}"
            threads[post_id] = threads.get(parent, parent) or post_id
            yield {
                "id": post_id,
                "text": _as_shown(text),
                "author": _author(message),
                "author_name": message.get("from"),
                # `date` is the exporting computer's local time, and older exports have no other.
                "created_at": message.get("date_unixtime") or message.get("date"),
                "channel": channel,
                "thread": threads[post_id],
                "parent": parent,
                "url": site and site + post_id,
                "repost": bool(message.get("forwarded_from") or message.get("fwd_from")),
                "reactions": _reactions(message) if "reactions" in message else {},
            }


def _author(message: Record) -> Any:
    if "peer_id" in message:  # Telethon's
        return pick(message, "from_id.user_id from_id.channel_id from_id peer_id.channel_id")
    return message.get("from_id") or message.get("from")


def _reactions(message: Record) -> dict[str, int]:
    return count_reactions(
        (pick(reaction, "emoji reaction.emoticon type") or "custom_emoji", reaction["count"])
        for reaction in pick(message, "reactions.results reactions") or ()
        if isinstance(reaction, dict)
    )


def _as_shown(text: Any) -> str:
    """A text with links or formatting is a list of pieces."""
    if not isinstance(text, list):
        return str(text)
    return "".join(
        piece
        if type(piece) is str
        else MENTION
        if piece["type"] == "mention_name"
        else piece["text"]
        for piece in text
    )


SOURCE = SourceReader("Telegram", recognises, read, bundle=bundle)

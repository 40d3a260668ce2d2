"""Discord: DiscordChatExporter's JSON and CSV, the API's messages, and the data package."""

import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Bundle, Folder, Found, People, RawPost, SourceReader
from emojikit.posts.sources.drafting import count_reactions, nested, pick, role_among, titled
from emojikit.text.markup import MENTION
from emojikit.text.short_names import replace_short_names

# Plain messages, replies and the answers to commands. The other types are notices.
_WRITTEN = {"Default", "Reply", "ChatInputCommand", "ContextMenuCommand", "0", "19", "20", "23"}
# A CSV has no types, and gives a notice in the exporter's own words.
_NOTICE = re.compile(
    r"(?:Joined the server|Pinned a message|Started a thread|Left the group|Changed the channel "
    r"(?:icon|name)|Started a call(?: that lasted .+)?|(?:Added|Removed) (?:a recipient|.+ (?:to|"
    r"from) the group))\.|Changed the channel name: .+"
)
_CUSTOM_EMOJI = re.compile(r" ?<a?(:\w+:)\d+> ?")
_MENTION = re.compile(r"<@[!&]?\d+>")
_REACTION = re.compile(r"([^,]+) \((\d+)\)")
_PACKAGE_FILE = re.compile(r"(?:[^/]+/)?c?\d+/messages\.(?:json|csv)")


class _Channel(NamedTuple):
    name: str | None
    link: str | None
    thread: str | None  # where the whole channel is one thread of another
    title: str | None
    threads: Record  # each message's id → that of the first in its chain of replies


def bundle(folder: Folder) -> Bundle | None:
    """The data package, or its folder of messages, which is named in the account's language."""
    files = [path for path in folder.files if _PACKAGE_FILE.fullmatch(path)]
    if not files or files[0].rpartition("/")[0] + "/channel.json" not in folder.files:
        return None
    account = next((path for path in folder.files if path.endswith("/user.json")), None)
    if not account and files[0].count("/") > 1:
        return None  # the folder of messages is asked about next
    user = folder.json(account or "../account/user.json") or {}
    channels = {path: folder.json(path.rpartition("/")[0] + "/channel.json") for path in files}
    # A direct message's channel is named after the other person, so it goes by its id.
    names = {
        path: pick(c, "name id" if "guild" in c else "id") for path, c in channels.items() if c
    }
    return Bundle(files, (user.get("id"), names))


def recognises(fields: Set[str]) -> bool:
    shapes = (
        {"guild", "channel", "messages"},
        {"content", "timestamp", "author", "timestampEdited"},
        {"content", "timestamp", "author", "channel_id"},
        {"Author", "Date", "Content", "Attachments"},
        {"ID", "Timestamp", "Contents"},
    )
    return any(shape <= fields for shape in shapes)


def read(record: Record, origin: Origin) -> Iterator[Found]:
    if "Content" in record or "Contents" in record:
        yield _row(record, origin)
        return
    channel = _channel(record)
    for message in record.get("messages", [record]):
        if str(message.get("type", "Default")) not in _WRITTEN:
            yield Dropped("notice")
        elif not (content := message["content"]):
            yield Dropped("without text")
        else:
            if mentioned := "@" in content and nested(message.get("mentions")):
                names = {user.get(key) for user in mentioned for key in ("nickname", "name")}
                yield People(names)
                for name in sorted(filter(None, names), key=len, reverse=True):
                    content = content.replace(f"@{name}", MENTION)
            yield _post(message, _as_shown(content, message), channel)


def _channel(export: Record) -> _Channel:
    channel = export.get("channel") or {"id": export.get("channel_id")}
    kind, guild = str(channel.get("type")), pick(export, "guild.id guild_id")
    is_direct, is_thread = guild == "0" or kind.startswith("Direct"), "Thread" in kind
    return _Channel(
        name=pick(channel, "id" if is_direct else "category" if is_thread else "name id"),
        link=guild
        and f"https://discord.com/channels/{'@me' if is_direct else guild}/{channel['id']}",
        thread=channel["id"] if is_thread else None,
        title=channel.get("name") if is_thread else None,
        threads={},
    )


def _post(message: Record, text: str, channel: _Channel) -> RawPost:
    post_id = message.get("id", "")
    author = nested(message["author"]) or {"id": message["author"]}
    parent = pick(message, "reference.messageId message_reference.message_id")
    if thread := channel.thread:  # it has the id of the message that began it
        parent = parent or (post_id != thread and thread)
    else:
        thread = channel.threads[post_id] = channel.threads.get(parent, parent) or post_id
    post: RawPost = {
        "id": post_id,
        "text": titled(channel.title, text) if channel.title and not parent else text,
        "title": channel.title,
        "author": author.get("id"),
        "author_name": pick(author, "nickname global_name name username"),
        "created_at": message["timestamp"],
        "channel": channel.name,
        "document": channel.name,
        "thread": thread,
        "parent": parent,
        "url": channel.link and f"{channel.link}/{post_id}",
    }
    if author.get("isBot") or author.get("bot"):
        post["role"] = "bot"
    elif (roles := author.get("roles")) and role_among(r["name"] for r in roles) == "staff":
        post["role"] = "staff"
    if reactions := message.get("reactions"):
        counts = (
            (r["emoji"].get("name") or "deleted", r["count"]) for r in nested(reactions) or ()
        )
        post["reactions"] = count_reactions(counts)
    return post


def _row(row: Record, origin: Origin) -> Found:
    if not (content := str(pick(row, "Content Contents") or "")):
        return Dropped("without text")
    if _NOTICE.fullmatch(content):
        return Dropped("notice")
    owner, channels = origin.context or (None, None)
    return {
        "id": row.get("ID"),
        "text": _as_shown(content, row),
        "author": pick(row, "AuthorID Author") or owner,
        "author_name": "AuthorID" in row and row["Author"],
        "created_at": pick(row, "Date Timestamp"),
        "channel": channels and channels.get(origin.path),
        "reactions": count_reactions(_REACTION.findall(row.get("Reactions") or "")),
    }


def _as_shown(content: str, message: Record) -> str:
    if content.count(":") < 2 and "<" not in content:
        return content
    # A server may give a custom emoji the name of a standard one.
    if not any(emoji.get("id") for emoji in message.get("inlineEmojis") or ()):
        pieces = _CUSTOM_EMOJI.split(content)
        pieces[::2] = map(replace_short_names, pieces[::2])
        content = " ".join(filter(None, pieces))
    return _MENTION.sub(MENTION, content)


SOURCE = SourceReader("Discord", recognises, read, bundle=bundle)
TABLE = SourceReader(
    "Discord",
    recognises,
    read,
    header="AuthorID, Author, Date, Content, Attachments, Reactions, ID, Timestamp, Contents",
    columns="""
        id type authorid author date timestamp timestampedited editedtimestamp callendedtimestamp
        content contents attachments reactions channelid guildid messagecount exportedat embeds
        mentions mentionroles mentioneveryone ispinned pinned tts flags components nonce
    """,
)

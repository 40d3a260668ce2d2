"""Discord: DiscordChatExporter's JSON and CSV, the API's messages, and the data package."""

import re
from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Bundle, Folder, Found, People, SourceReader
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
    threads: Record = {}
    for message in record.get("messages", [record]):
        yield from _message(message, record if "messages" in record else {}, threads)


def _message(message: Record, export: Record, threads: Record) -> Iterator[Found]:
    if str(message.get("type", "Default")) not in _WRITTEN:
        yield Dropped("notice")
        return
    if not (content := message["content"]):
        yield Dropped("without text")
        return
    if mentioned := nested(message.get("mentions")):
        names = {name for user in mentioned for name in (user.get("nickname"), user.get("name"))}
        yield People(names)
        for name in sorted(filter(None, names), key=len, reverse=True):
            content = content.replace(f"@{name}", MENTION)
    channel = export.get("channel") or {"id": message.get("channel_id")}
    is_thread = "Thread" in str(channel.get("type"))
    post_id, author = message.get("id", ""), nested(message["author"]) or {"id": message["author"]}
    parent = pick(message, "reference.messageId message_reference.message_id")
    if is_thread:  # it has the id of the message that began it
        thread, parent = channel["id"], parent or (post_id != channel["id"] and channel["id"])
    else:
        thread = threads[post_id] = threads.get(parent, parent) or post_id
    guild = pick(export, "guild.id") or message.get("guild_id")
    is_direct = guild == "0" or str(channel.get("type")).startswith("Direct")
    place = pick(channel, "id" if is_direct else "category" if is_thread else "name id")
    title = is_thread and channel.get("name")
    server = "@me" if is_direct else guild
    yield {
        "id": post_id,
        "text": titled(not parent and title, _as_shown(content, message)),
        "title": title,
        "author": author.get("id"),
        "author_name": pick(author, "nickname global_name name username"),
        "role": _role(author),
        "created_at": message["timestamp"],
        "channel": place,
        "document": place,
        "thread": thread,
        "parent": parent,
        "url": server and f"https://discord.com/channels/{server}/{channel['id']}/{post_id}",
        "reactions": count_reactions(
            (reaction["emoji"].get("name") or "deleted", reaction["count"])
            for reaction in nested(message.get("reactions")) or ()
        ),
    }


def _role(author: Record) -> str | None:
    if author.get("isBot") or author.get("bot"):
        return "bot"
    is_staff = role_among(role["name"] for role in author.get("roles") or ()) == "staff"
    return "staff" if is_staff else None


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
    if ":" not in content and "<" not in content:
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

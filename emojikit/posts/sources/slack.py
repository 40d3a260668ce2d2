"""Slack: a workspace's export, one channel's folder or file, or the API's messages."""

import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Bundle, Folder, Found, People, SourceReader
from emojikit.posts.sources.drafting import count_reactions, nested, pick, unescape
from emojikit.text.markup import MENTION
from emojikit.text.short_names import emoji_for, replace_short_names

_DAY = re.compile(r"(?:[^/]+/)?\d{4}-\d\d-\d\d\.json")
_MARKUP = re.compile(r"<([@#!]|(?=\w+:))([^<>|\s]+)(?:\|([^<>]*))?>")
# Until 2018, Slack put this before a file's caption.
_UPLOADED = re.compile(r"^<@[^<>]+> (?:uploaded|shared) a file: <[^<>]+>(?: and commented: )?")
# The subtypes of what somebody wrote. All others tell of joining, pinning, renaming and so on.
_WRITTEN = {None, "thread_broadcast", "me_message", "file_share", "file_comment", "bot_message"}
_ITS_OWN = {"type", "client_msg_id", "thread_ts", "team", "blocks", "user_profile"}


class Workspace(NamedTuple):
    """What users.json, channels.json and their like say."""

    names: dict[str, str]
    admins: set[str]
    channel_ids: dict[str, str]
    direct: set[str]  # the folders of direct messages
    channel: str | None  # where one channel is read without the others


_UNKNOWN = Workspace({}, set(), {}, set(), None)


def bundle(folder: Folder) -> Bundle | None:
    days = [path for path in folder.files if _DAY.fullmatch(path)]
    if not days or not _holds_messages(folder.json(days[0])):
        return None
    is_whole = "/" in days[0]
    if is_whole and not {"channels.json", "users.json"} & set(folder.files):
        return None  # each channel's folder is asked about next
    if not is_whole and any("/" not in path and not _DAY.match(path) for path in folder.files):
        return None  # a user's own folder, with other posts beside Slack's

    def listed(*names: str) -> list[Record]:
        lists = (folder.json(f"{'' if is_whole else '../'}{name}.json") for name in names)
        return [item for items in lists if isinstance(items, list) for item in items]

    users, direct = listed("users", "org_users"), listed("dms", "mpims") if is_whole else []
    workspace = Workspace(
        names={u["id"]: pick(u, "profile.real_name real_name name") for u in users},
        admins={u["id"] for u in users if u.get("is_admin") or u.get("is_owner")},
        channel_ids={channel["name"]: channel["id"] for channel in listed("channels", "groups")},
        direct={pick(chat, "name id") for chat in direct},
        channel=None if is_whole else folder.name,
    )
    return Bundle(days, workspace)


def _holds_messages(day: object) -> bool:
    return isinstance(day, list) and all(isinstance(m, dict) and "ts" in m for m in day[:1])


def recognises(fields: Set[str]) -> bool:
    has_writer = bool(fields & {"user", "bot_id", "subtype"})
    return "ts" in fields and has_writer and bool(fields & _ITS_OWN)


def read(message: Record, origin: Origin) -> Iterator[Found]:
    workspace: Workspace = origin.context or _UNKNOWN
    channel = workspace.channel or (origin.context and origin.path.rpartition("/")[0])
    channel = channel or pick(message, "channel_name channel.name channel")
    posted, subtype = message["ts"], pick(message, "subtype")
    thread = pick(message, "thread_ts") or posted
    if channel in workspace.direct:
        yield Dropped("private")
    elif subtype in ("tombstone", "message_deleted"):
        yield Dropped("deleted", id=message.get("deleted_ts", posted), document=channel)
    elif subtype not in _WRITTEN:
        yield Dropped("notice")
    elif not (text := _written(message)):
        yield Dropped("without text")
    else:
        author = pick(message, "user comment.user bot_id username")
        if "<" in text:
            yield People(map(workspace.names.get, re.findall(r"<@(\w+)", text)))
            text = _MARKUP.sub(_as_shown, text)
        channel_id = workspace.channel_ids.get(channel)
        link = channel_id and f"https://slack.com/archives/{channel_id}/p{posted.replace('.', '')}"
        yield {
            "id": posted,
            "text": unescape(replace_short_names(text, "slack")),
            "author": author,
            "author_name": workspace.names.get(author) or pick(message, "user_profile.real_name"),
            "role": _role(message, author, workspace),
            "created_at": posted,
            "channel": channel,
            "document": channel,
            "thread": thread,
            "parent": thread != posted and thread,
            "url": message.get("permalink") or link,
            "reactions": _reactions(message["reactions"]) if "reactions" in message else {},
        }
    # An export lists only who replied and when. Tools that use the API put the replies there.
    for reply in nested(pick(message, "replies slackdump_thread_replies")) or ():
        if "text" in reply and reply["ts"] != posted:
            yield from read({"thread_ts": thread, "channel": channel} | reply, origin)


def _written(message: Record) -> str:
    text = str(pick(message, "comment.comment text") or "")
    return _UPLOADED.sub("", text) if "file" in message else text


def _reactions(listed: object) -> dict[str, int]:
    return count_reactions(
        (emoji_for(reaction["name"], "slack") or reaction["name"], reaction.get("count", 1))
        for reaction in nested(listed) or ()
    )


def _role(message: Record, author: str, workspace: Workspace) -> str | None:
    if message.get("bot_id") or author == "USLACKBOT":
        return "bot"
    return ("staff" if author in workspace.admins else "student") if workspace.admins else None


def _as_shown(markup: re.Match[str]) -> str:
    kind, target, label = markup.groups()
    if kind == "@":
        return MENTION
    if kind:  # a channel, or @here and its like
        return (label or f"@{target}") if kind == "!" else f"#{label or 'channel'}"
    address = target.removeprefix("mailto:")
    return f"{label} {address}" if label and label not in address else address


SOURCE = SourceReader("Slack", recognises, read, bundle=bundle)
TABLE = SourceReader(
    "Slack",
    recognises,
    read,
    columns="""
        type subtype ts threadts text user botid username userprofile parentuserid replyusers
        replies reactions blocks attachments files edited clientmsgid team userteam sourceteam
        permalink channel channelname
    """,
)

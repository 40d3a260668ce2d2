"""Meta's downloads of Messenger and Instagram chats, and of one's own comments."""

import re
from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Bundle, Folder, Found, People, SourceReader
from emojikit.posts.sources.drafting import count_reactions, pick

_HOLDS_POSTS = re.compile(r"(?:^|/)(?:message_\d+|(?:post_|reels_)?comments(?:_\d+)?)\.json$")
_TOP_FOLDER = re.compile(
    r"your_\w+_activity/|(?:messages/)?(?:inbox|archived_threads)/.*message_1\."
)
_COMMENT_LISTS = {"comments_v2", "comments_media_comments", "comments_reels_comments"}
# Meta writes its notices as messages. Those of reactions would count each such emoji twice.
_REACTED = re.compile(
    r"(?:.* )?(?:reacted \S+ to your message|reaccion\w+ (?:con )?\S+ a (?:tu|su|un) mensaje"
    r"|reagiu (?:com )?\S+ [àa] [st]ua mensagem|a réagi (?:avec |par )?\S+ à (?:votre|ton) message"
    r"|mit \S+ auf deine Nachricht reagiert|la reazione \S+ al tuo messaggio"
    r"|liked a message|gustó un mensaje|curtiu uma mensagem|a aimé un message"
    r"|gefällt eine Nachricht|mi piace\W? a un messaggio)\.? *",
    re.IGNORECASE,
)
_DID = re.compile(
    r"(?:(?:named|left|created|joined) the group|created a poll|voted for .+ in the poll"
    r"|changed the (?:group (?:name|photo)|(?:chat )?theme|chat colors)"
    r"|set the (?:emoji|quick reaction) to|(?:set|cleared) (?:the|your|his|her|their).{,5} nickname"
    r"|are now connected on Messenger|can now (?:\w+ and )?\w+ each other and see"
    r"|(?:added|removed) .+ (?:to|from) the (?:group|poll)|(?:pinned|unpinned|unsent) a message"
    r"|(?:started|joined|missed) (?:an?|the|your) (?:audio |video )?(?:call|chat))\b"
)
_SENT_MEDIA = re.compile(
    r"(?:.{1,60} )?(?:sent (?:an attachment|a (?:photo|link|voice message|live location))"
    r"|shared a story|[Ee]nvi(?:ó|ado|aste) un archivo adjunto|enviou um anexo"
    r"|envoyé une pièce jointe|einen Anhang gesendet|inviato un allegato)\."
)


def bundle(folder: Folder) -> Bundle | None:
    if not any(map(_TOP_FOLDER.match, folder.files)):
        return None
    files = [path for path in folder.files if _HOLDS_POSTS.search(path)]
    return Bundle(files) if files else None


def recognises(fields: Set[str]) -> bool:
    shapes = {"participants", "messages"}, {"sender_name", "timestamp_ms"}, {"string_map_data"}
    return any(shape <= fields for shape in shapes) or bool(fields & _COMMENT_LISTS)


def read(record: Record, origin: Origin) -> Iterator[Found]:
    if "participants" in record:
        names = [
            _decoded(p if isinstance(p, str) else p.get("name") or "")
            for p in record["participants"]
        ]
        yield People(names)
        channel = _channel(record, names)
        yield from (_message(message, channel) for message in record["messages"])
    elif "sender_name" in record:
        yield _message(record, None)
    else:
        yield from map(_comment, pick(record, " ".join(_COMMENT_LISTS)) or [record])


def _channel(chat: Record, names: list[str]) -> str | None:
    """A chat's title, unless it is made of people's names. Then the chat's number serves."""
    title = _decoded(pick(chat, "title threadName") or "")
    is_named = len(names) > 2 and not any(name.partition(" ")[0] in title for name in names if name)
    number = re.search(r"\d+$", pick(chat, "thread_path threadName") or "")
    return title if is_named else number[0] if number else None


def _message(message: Record, channel: str | None) -> Found:
    text = _decoded(pick(message, "content text body message") or "")
    author = _decoded(pick(message, "sender_name senderName sender author from") or "")
    if message.get("is_unsent") or message.get("isUnsent"):
        return Dropped("deleted")
    if "users" in message or "call_duration" in message or _is_notice(text, author):
        return Dropped("notice")
    if not text or (text[-1] == "." and _SENT_MEDIA.fullmatch(text)):
        return Dropped("without text")
    given = message.get("reactions")
    return {
        "text": text,
        "author": author,
        "created_at": pick(message, "timestamp_ms timestamp created_at date"),
        "channel": channel,
        "reactions": count_reactions((_decoded(r["reaction"]), 1) for r in given) if given else {},
    }


def _is_notice(text: str, author: str) -> bool:
    """A notice starts with who did it: "You", or its sender."""
    subjects = "You ", f"{author} ", f"{author.partition(' ')[0]} "
    for subject in subjects if text.startswith(subjects) else ():
        if text.startswith(subject) and _DID.match(text, len(subject)):
            return True
    may_name_a_message = "essag" in text or "ensa" in text or "Nach" in text
    return may_name_a_message and len(text) < 100 and bool(_REACTED.fullmatch(text))


def _comment(item: Record) -> Found:
    if labelled := item.get("string_map_data"):  # Instagram's labels are in the account's language
        text = (labelled.get("Comment") or next(iter(labelled.values()))).get("value")
        posted = max(entry.get("timestamp", 0) for entry in labelled.values())
        comment = {"comment": text, "timestamp": posted}
    else:
        comment = next((e["comment"] for e in item.get("data", ()) if "comment" in e), {})
    if not comment.get("comment"):
        return Dropped("without text")
    return {
        "text": _decoded(comment["comment"]),
        "author": _decoded(comment.get("author", "")),
        "created_at": comment.get("timestamp"),
    }


def _decoded(text: str) -> str:
    """Meta escapes each byte of UTF-8 as a character, except in its encrypted chats."""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text


SOURCE = SourceReader("Messenger or Instagram", recognises, read, bundle=bundle)

"""YouTube's comments: the Data API, yt-dlp, youtube-comment-downloader, Data Tools and Takeout."""

from collections.abc import Iterator, Set

from emojikit.posts.blocks import Origin
from emojikit.posts.record import Dropped, Record
from emojikit.posts.source_reader import Found, RawPost, SourceReader
from emojikit.posts.sources.drafting import nested, pick, reference, titled
from emojikit.text.markup import render_html

_SHAPES = (
    {"snippet", "etag"},
    {"snippet", "kind"},
    {"authorDisplayName", "textDisplay"},
    {"authorDisplayName", "textOriginal"},
    {"text", "author_id", "author_is_uploader"},
    {"cid", "text", "votes", "author"},
    {"text", "authorName", "isReply", "publishedAt"},
    {"Comment ID", "Comment Text", "Channel ID"},
)


def recognises(fields: Set[str]) -> bool:
    is_bare_resource = {"snippet"} <= fields <= {"id", "snippet", "replies"}
    return is_bare_resource or any(shape <= fields for shape in _SHAPES)


def read(record: Record, origin: Origin) -> Iterator[Found]:
    if "snippet" in record:
        yield from _resources(record)
    else:
        yield _comment(record, None)


def _resources(item: Record) -> Iterator[Found]:
    snippet = nested(item["snippet"])
    if "topLevelComment" in snippet:
        replies = pick(item, "replies.comments") or ()
        for comment in snippet["topLevelComment"], *replies:
            yield _comment(comment["snippet"] | {"id": comment.get("id")}, snippet.get("videoId"))
    elif "title" in snippet:
        yield {
            "id": pick(item, "id.videoId id"),
            "text": titled(snippet["title"], snippet.get("description")),
            "author": snippet.get("channelId"),
            "created_at": snippet.get("publishedAt"),
        }
    else:  # a reply, or a message in a live chat
        yield _comment({**snippet, "id": item.get("id")}, None)


def _is_video(fields: Set[str]) -> bool:
    return {"webpage_url", "extractor"} <= fields


def _video_and_comments(video: Record, origin: Origin) -> Iterator[Found]:
    yield {
        "id": video["id"],
        "text": titled(video.get("title"), video.get("description")),
        "author": pick(video, "channel_id uploader_id"),
        "created_at": pick(video, "timestamp upload_date"),
        "document": video["id"],
        "url": video["webpage_url"],
    }
    is_youtube = video["extractor"].lower().startswith("youtube")
    for comment in video.get("comments") or ():
        post = _comment(comment, video["id"])
        yield post if is_youtube or not isinstance(post, dict) else post | RawPost(url=None)


def _comment(comment: Record, video: str | None) -> Found:
    if not (text := _text(comment)):
        return Dropped("without text")
    comment_id = str(pick(comment, "cid id commentId") or comment.get("Comment ID") or "")
    # A reply's id is its parent's, a dot, and its own.
    parent = reference(
        pick(comment, "parentId parent isReplyTo") or comment.get("Parent Comment ID")
    )
    parent = parent or comment_id.rpartition(".")[0]
    video = pick(comment, "videoId video_id") or comment.get("Video ID") or video
    name = pick(comment, "authorDisplayName author authorName")
    channel = pick(comment, "authorChannelId author_id channel")
    return {
        "id": comment_id,
        "text": text,
        "author": nested(channel) or channel or comment.get("Channel ID") or name,
        "author_name": channel and name,
        "created_at": pick(comment, "publishedAt timestamp time_parsed")
        or comment.get("Comment Create Timestamp"),
        "document": video,
        "thread": parent or comment_id,
        "parent": parent,
        "url": video and comment_id and f"https://www.youtube.com/watch?v={video}&lc={comment_id}",
    }


def _text(comment: Record) -> str:
    if written := comment.get("Comment Text"):  # Takeout lists pieces of JSON, without brackets
        pieces = nested(f"[{written}]") if written.startswith("{") else None
        pieces = pieces and (pieces[0].get("takeoutSegments") or pieces)
        return "".join(piece.get("text", "") for piece in pieces) if pieces else str(written)
    shown = "isReply" in comment and comment["text"]
    if not comment.get("textOriginal") and (shown := shown or comment.get("textDisplay")):
        return render_html(str(shown).replace("\n", "<br>")).text
    return str(pick(comment, "textOriginal text displayMessage") or "")


YT_DLP = SourceReader("yt-dlp", _is_video, _video_and_comments)
SOURCE = SourceReader(
    "YouTube",
    recognises,
    read,
    header="""
        Comment ID, Parent Comment ID, Channel ID, Video ID, Comment Text,
        Comment Create Timestamp, cid, text, votes, author, channel, time_parsed,
        id, authorName, authorChannelId, isReply, isReplyTo, publishedAt
    """,
    columns="""
        id cid commentid kind etag snippet text textdisplay textoriginal commenttext description
        title author authorid authorname authordisplayname authorchannelid authorchannelurl
        authorurl authorprofileimageurl authorthumbnail photo channel channelid publishedat
        timestamp time timeparsed timetext commentcreatetimestamp parent parentid parentcommentid
        isreplyto isreplytoname
    """,
)

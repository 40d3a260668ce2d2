"""Which column holds the text, the author, the date and each other known field."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from emojikit.posts.record import Post, Record, plain_name
from emojikit.runtime.errors import EmojikitError


def _plain(names: str) -> tuple[str, ...]:
    return tuple(map(plain_name, names.split()))


# A name of an earlier rank wins. Two columns of the same rank leave the text in doubt.
_TEXT_RANKS = (
    _plain("text full_text text_original"),
    _plain("""
        tweet tweet_text tweet_content raw_content body content message msg post post_text comment
        comment_text comment_body comment_content message_text selftext sentence utterance review
        review_text text_display raw_text text_raw original_text comment_raw video_description
        正文 微博正文 内容 內容 微博内容 评论内容 文本 本文 ツイート
        ツイート本文 テキスト 내용 본문 texto texte testo текст metin ข้อความ نص النص
    """),
    _plain("""
        tweets posts comments messages contents caption rendered_content 评论 評論 留言 コメント
        댓글 mensaje mensagem comentario comentário commentaire kommentar nachricht
        комментарий yorum
    """),
)
TEXT_NAMES = frozenset(name for rank in _TEXT_RANKS for name in rank)
# Each known field, and the other names that it goes by, the likeliest first.
OTHER_NAMES = {
    "id": "id_str tweet_id status_id comment_id cid message_id post_id review_id 微博id",
    "author": """
        author_id user_id uid username screen_name user_screen_name user author_channel_id
        author_username author_name author_display_name author_handle unique_id owner_username
        sender_id from_id sender sender_name commenter poster student_id student student_name
        user_handle handle nickname display_name from 用户id 用户昵称 用户名 作者 昵称 ユーザー名
        작성자 usuario usuário autor auteur
    """,
    "created_at": """
        created_utc created timestamp date_unixtime datetime date posted_at tweet_created
        create_time_iso create_time created_timestamp creation_time video_timestamp pubdate
        created_time created_date date_created creation_date published_at published
        publish_time publish_date published_date published_time sent_at post_date comment_date
        comment_time tweet_date timestamp_ms time_parsed recorded_date completion_time time
        日期 时间 发布时间 评论时间 创建时间 日時 投稿日時 タイムスタンプ 날짜 작성일
        타임스탬프 fecha marca_temporal datum zeitstempel horodateur carimbo_de_data_hora
    """,
    "lang": "language",
    "country": "country_code",
    "location": "user_location",
    "url": "permalink",
    "thread": "thread_id conversation_id",
    "parent": """
        parent_id parent_comment_id in_reply_to_status_id_str in_reply_to_status_id
        in_reply_to_tweet_id reply_to_status_id reply_to_sid reply_to_cid
    """,
    "latitude": "lat 纬度 緯度",
    "longitude": "lon lng long 经度 經度 経度",
    **dict.fromkeys("coordinates document anchor role labels prediction tokens".split(), ""),
    **dict.fromkeys("staff_only resolved verbatim".split(), ""),
    **dict.fromkeys("title channel course reactions author_name".split(), ""),
}
_NAMES_OF = {field: _plain(f"{field} {others}") for field, others in OTHER_NAMES.items()}
FIELD_NAMED = {name: field for field, names in reversed(_NAMES_OF.items()) for name in names}
POST_FIELDS = frozenset(Post.__annotations__)
# Only emojikit's own records have these beside their `text`.
OWN_MARKS = frozenset({"tokenizer", "source_lang", "source_text", "prediction", "verbatim"})
_KEEP_THEIR_SPELLING = {"title", "channel", "course", "reactions", "author_name", "resolved"}
_FLAG = re.compile(r"(?:is)?(private|deleted|anonymous)|(anonymity|visibility)")
_TEXT_AT_THE_END = re.compile(
    r"[\W_](?i:text|body|content|message|caption)$|[a-z](?:Text|Body|Content|Message|Caption)$"
)
# In a table with one of these, a title may be that of the thread, and stand on each of its replies.
_OF_A_REPLY = re.compile(
    r"(?:thread|topic|discussion|submission|link|comment)id|.*(?:parent|replyto).*"
)
_NUMBER = re.compile(r"[\d\s.,KM+-]*|NA|nan")
_DAY = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d{4}|1\d{9}(?:\d{3}|\.\d+)?$")
_HINTS_OF = {
    "author": re.compile(r"user|author|owner|sender|nick|speaker|writer|person|^name$|^who$|by$"),
    "date": re.compile(r"date|time|created|posted|published|when|^ts$|^day$"),
}


class FieldNames(NamedTuple):
    """What the user and the step say about a record's fields."""

    text: str | None = None
    fields: tuple[tuple[str, str], ...] = ()  # a known field, and the column that holds it
    instead_of_text: str | None = None


class NoText(EmojikitError):
    """No column can be the text."""


@dataclass(frozen=True)
class Layout:
    """What the names of a record's columns say."""

    columns: tuple[str, ...]
    texts: tuple[tuple[str, ...], ...]  # the columns that may be the text, by rank
    needs_text: bool
    known: dict[str, str]  # a known field → its column
    moved: frozenset[str]  # "Created At" is created_at by another spelling; "date" is not
    unmatched: tuple[str, ...]  # what --field names, and these columns lack
    dates: tuple[str, ...]  # tried in turn
    is_date_named: bool  # by its heading or by the user, so that what is no date is worth keeping
    clock: str | None  # the time of day, where that has a column of its own
    zone: str | None
    flags: dict[str, str]
    spread: dict[str, list[str]]  # reactions → its columns reactions.👍 and so on


@lru_cache(maxsize=4096)
def layout_of(columns: tuple[str, ...], names: FieldNames) -> Layout:
    by_name = {plain_name(column): column for column in reversed(columns)}
    given = {field: _find_column(columns, column) for field, column in names.fields}
    found = {field: _columns_for(field, columns, by_name) for field in OTHER_NAMES}
    texts = _text_candidates(columns, names)
    found |= _of_the_comment(columns, texts[0] if texts else ())
    found |= {field: [column] for field, column in given.items() if column}
    known = {field: candidates[0] for field, candidates in found.items() if candidates}
    dates = tuple(found["created_at"])
    clock = by_name.get("time") or by_name.get("时间")
    needs_text = names.instead_of_text not in known
    if not needs_text and "text" in by_name:
        known["text"] = "text" if "text" in columns else by_name["text"]
    return Layout(
        columns=columns,
        texts=texts if needs_text else (),
        needs_text=needs_text,
        known=known,
        moved=frozenset(
            column
            for field, column in known.items()
            if plain_name(field) == plain_name(column) and field not in _KEEP_THEIR_SPELLING
        ).intersection(columns),
        unmatched=tuple(column for field, column in names.fields if not given[field]),
        dates=dates,
        is_date_named="created_at" in given or "createdat" in by_name,
        clock=None if dates[:1] == (clock,) else clock,
        zone=by_name.get("timezone") or by_name.get("tz"),
        flags={m[1] or m[2]: c for name, c in by_name.items() if (m := _FLAG.fullmatch(name))},
        spread={
            field: parts
            for field in ("reactions", "probabilities")
            if field not in columns
            and (parts := [c for c in columns if c.lower().startswith(f"{field}.")])
        },
    )


def _columns_for(field: str, columns: Sequence[str], by_name: dict[str, str]) -> list[str]:
    names = _NAMES_OF[field]
    found = [field] * (field in columns) + [by_name[name] for name in names if name in by_name]
    if not found and field in ("author", "created_at"):
        ends = {_last_part(column): column for column in reversed(columns)}
        found = [ends[name] for name in names if name in ends]
    return list(dict.fromkeys(found))


def _of_the_comment(columns: Sequence[str], texts: Sequence[str]) -> dict[str, list[str]]:
    """A table of comments often also has the author and date of the post above them."""
    own = [column for column in columns if re.match("comment(?!s)", plain_name(column))]
    if len(texts) != 1 or texts[0] not in own:
        return {}
    by_name = {_last_part(column): column for column in reversed(own)}
    return {
        field: found
        for field in ("author", "created_at")
        if field not in columns
        and (found := [by_name[n] for n in _NAMES_OF[field] if n in by_name])
    }


def _last_part(column: str) -> str:
    """What snippet.publishedAt and commentPublishedAt have in common."""
    name = plain_name(column.replace("/", ".").rpartition(".")[2])
    return re.sub(r"^(?:post|comment|tweet|message|review)(?=.)", "", name)


def _text_candidates(columns: tuple[str, ...], names: FieldNames) -> tuple[tuple[str, ...], ...]:
    if names.text:
        return ((column,),) if (column := _find_column(columns, names.text)) else ()
    if "text" in columns:
        is_cut_short = "full_text" in columns and OWN_MARKS.isdisjoint(columns)
        return (("full_text",), ("text",)) if is_cut_short else (("text",),)
    ranks = [tuple(c for c in columns if plain_name(c) in rank) for rank in _TEXT_RANKS]
    ranks += [tuple(c for c in columns if _last_part(c) in rank) for rank in _TEXT_RANKS[:2]]
    ranks.append(tuple(filter(_TEXT_AT_THE_END.search, columns)))
    return tuple(dict.fromkeys(filter(None, ranks)))


def _find_column(columns: Sequence[str], wanted: str) -> str | None:
    """As typed, in another letter case, or as a path such as user.name."""
    if wanted in columns or wanted.partition(".")[0] in columns:
        return wanted
    return next((column for column in columns if plain_name(column) == plain_name(wanted)), None)


def look_up(record: Any, column: str) -> Any:
    if column in record:
        return record[column]
    for key in column.split("."):
        record = record.get(key) if isinstance(record, dict) else None
    return record


def text_column(layout: Layout, names: FieldNames, sample: Sequence[Record]) -> str:
    """The best name among the columns that hold neither counts nor nested records."""
    for rank in layout.texts:
        if names.text or rank == ("text",):
            return rank[0]
        filled = {c: [r[c] for r in sample[:200] if r.get(c) not in (None, "")] for c in rank}
        worded = [column for column, values in filled.items() if any(map(_has_words, values))]
        in_prose = [column for column in worded if any(map(is_prose, filled[column]))]
        is_named = _last_part(rank[0]) in TEXT_NAMES or plain_name(rank[0]) in TEXT_NAMES
        worded = in_prose or (worded if is_named else [])
        if len(worded) > 1:
            raise EmojikitError(
                f"{' and '.join(worded)} may each be the text; {_the_fields(layout.columns)}",
                hint="Name the text with --text-field.",
            )
        if worded:
            return worded[0]
    # A few short posts may all be numbers, or empty.
    for column in layout.texts[0] if layout.texts else ():
        values = [record.get(column) for record in sample[:200]]
        is_count = plain_name(column) not in (*_TEXT_RANKS[0], *_TEXT_RANKS[1]) and any(values)
        if not is_count and not any(isinstance(value, dict | list) for value in values):
            return column
    if names.text:
        raise NoText(
            f"no field {names.text!r}; {_the_fields(layout.columns)}", "Check --text-field."
        )
    likely = likely_unused(layout, None, sample).get("text")
    raise NoText(
        f"no text found; {_the_fields(layout.columns)}",
        hint=f"Name the text with --text-field{f', which may be {likely!r}' if likely else ''}.",
    )


def own_title(layout: Layout, text: str | None) -> str | None:
    """The column with each post's own title, which its writer typed as well as its body."""
    names = list(map(plain_name, layout.columns))
    may_be_reply = "thread" in layout.known or any(map(_OF_A_REPLY.fullmatch, names))
    is_body = plain_name(text or "") in ("body", "selftext")
    return layout.known.get("title") if is_body and not may_be_reply else None


def check_named_fields(layouts: Sequence[Layout]) -> None:
    """Some records may lack a field that --field names, but not all."""
    for column in layouts[0].unmatched:
        if all(column in layout.unmatched for layout in layouts):
            fields = _the_fields(layouts[0].columns)
            raise EmojikitError(f"no field {column!r}; {fields}", hint="Check --field.")


def _the_fields(columns: Sequence[str]) -> str:
    return f"the fields are {', '.join(column[:40] for column in columns[:40]) or 'none'}"


def _has_words(value: Any) -> bool:
    return isinstance(value, str) and not _NUMBER.fullmatch(value) and value[:2] not in ("[{", "[]")


def is_prose(value: Any) -> bool:
    """Whether it has several words, in a script with spaces or without."""
    if (
        not isinstance(value, str)
        or value.startswith(("[{", "['", "{", "<", "list(", "c("))
        or _DAY.match(value)
    ):
        return False
    return value.count(" ") >= 3 or len(value.encode(errors="replace")) - len(value) >= 12


def likely_unused(layout: Layout, text: str | None, sample: Sequence[Record]) -> dict[str, str]:
    """For the text, the author and the date, another column that looks like it."""
    taken = {text, layout.clock, layout.zone, *layout.known.values(), *POST_FIELDS}
    taken.discard(layout.known.get("title"))
    if not (others := [column for column in layout.columns if column not in taken]):
        return {}
    values = {c: [record[c] for record in sample[:30] if record.get(c)] for c in others}
    prose = {c: _length(set(filter(is_prose, values[c]))) for c in others}
    longest = max(others, key=prose.__getitem__)
    found = {}
    if prose[longest] > (_length(look_up(r, text) for r in sample[:30]) if text else 0):
        found["text"] = longest
    for column in reversed(others):
        name, first = plain_name(column), next(iter(values[column]), "")
        if _DAY.match(str(first)) and (_HINTS_OF["date"].search(name) or not str(first).isdigit()):
            found["date"] = column
        elif _HINTS_OF["author"].search(name) and first and not prose[column]:
            found["author"] = column
    return found


def _length(values: Iterable[Any]) -> int:
    return sum(len(value) for value in values if isinstance(value, str))

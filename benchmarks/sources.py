"""The same posts read as each platform's export, against JSONL. CPU seconds on one core.

Usage: python benchmarks/sources.py DATA_FOLDER [--large N] [--lang L...]
"""

import csv
import json
import time
from datetime import UTC, datetime
from html import escape
from pathlib import Path

from processes import header, row
from samples import arguments_in_scratch_folder, last_posts

from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings

# Each export's file, what wraps its list of records, and a record for a post.
# fmt: off
EXPORTS = {
    "plain.jsonl": (None, lambda n, text, who, when: {
        "id": str(n), "text": text, "author": who, "created_at": f"{when:%FT%TZ}"}),
    "whatsapp.txt": (None, lambda n, text, who, when: f"{when:%d/%m/%Y, %H:%M} - {who}: {text}"),
    "telegram.json": ({"name": "A", "type": "private_group", "id": 1}, lambda n, text, who, when: {
        "id": n, "type": "message", "date_unixtime": f"{when:%s}", "from_id": who, "text": text}),
    "slack.json": (None, lambda n, text, who, when: {
        "type": "message", "user": who, "ts": f"{when:%s}.000200", "text": escape(text, False)}),
    "discord.json": ({"guild": {"id": "1"}, "channel": {"id": "2"}}, lambda n, text, who, when: {
        "id": str(n), "type": "Default", "timestamp": when.isoformat(), "content": text,
        "author": {"id": who}}),
    "messenger.json": ({"participants": []}, lambda n, text, who, when: {
        "sender_name": who, "timestamp_ms": int(when.timestamp() * 1000),
        "content": text.encode().decode("latin-1")}),
    "youtube.jsonl": (None, lambda n, text, who, when: {
        "cid": str(n), "text": text, "votes": "0", "author": who, "time_parsed": when.timestamp()}),
    "tiktok.jsonl": (None, lambda n, text, who, when: {
        "cid": str(n), "text": text, "create_time": int(when.timestamp()), "user": {"uid": who}}),
    "instagram.jsonl": (None, lambda n, text, who, when: {
        "id": str(n), "text": text, "ownerUsername": who, "timestamp": f"{when:%FT%T.000Z}"}),
    "mediacrawler.csv": (None, lambda n, text, who, when: {
        "comment_id": n, "create_time": f"{when:%s}000", "note_id": 1, "content": text,
        "user_id": who, "last_modify_ts": 0}),
    "snscrape.jsonl": (None, lambda n, text, who, when: {
        "id": n, "date": when.isoformat(), "rawContent": text, "user": {"id": who}}),
    "twint.csv": (None, lambda n, text, who, when: {
        "id": n, "date": f"{when:%F}", "time": f"{when:%T}", "timezone": "+0200", "username": who,
        "tweet": text}),
    "rtweet.csv": (None, lambda n, text, who, when: {
        "user_id": who, "status_id": f"x{n}", "created_at": f"{when:%F %T}", "screen_name": who,
        "text": text}),
    "piazza.jsonl": (None, lambda n, text, who, when: {
        "id": n, "nr": n, "type": "note", "created": f"{when:%FT%TZ}",
        "history": [{"subject": "A", "content": f"<p>{escape(text)}</p>", "uid": who}]}),
    "ed.jsonl": (None, lambda n, text, who, when: {
        "id": n, "user_id": who, "course_id": 1, "content": "", "document": text,
        "created_at": when.isoformat()}),
    "edx.mongo": (None, lambda n, text, who, when: {
        "_id": {"$oid": str(n)}, "_type": "Comment", "course_id": "c", "body": text,
        "author_id": who, "created_at": {"$date": int(when.timestamp() * 1000)}}),
}
# fmt: on


def write(name, posts):
    wrapper, as_record = EXPORTS[name]
    records = [
        as_record(n, post["text"], f"u{n % 500}", datetime.fromtimestamp(1.7e9 + 61 * n, UTC))
        for n, post in enumerate(posts, 1)
    ]
    with Path(name).open("w", newline="", encoding="utf-8") as file:
        if name.endswith(".csv"):
            csv.writer(file).writerows([records[0], *(record.values() for record in records)])
        elif name.endswith(".json"):
            document = wrapper | {"messages": records} if wrapper else records
            json.dump(document, file, indent=1, ensure_ascii=name != "telegram.json")
        else:
            lines = (
                r if isinstance(r, str) else json.dumps(r, ensure_ascii=False) for r in records
            )
            file.writelines(f"{line}\n" for line in lines)


def seconds(name):
    start = time.process_time()
    sum(PostReader(name, ReadSettings(workers=1)).map(len))
    return time.process_time() - start


if __name__ == "__main__":
    with arguments_in_scratch_folder(__doc__) as given:
        header("", "export", "posts/s", "times JSONL's time")
        for lang in given.lang:
            posts = last_posts(given.data, lang, given.large)
            for name in EXPORTS:
                write(name, posts)
                pairs = [(seconds(name), seconds("plain.jsonl")) for _ in range(3)]
                own, plain = map(min, zip(*pairs, strict=True))
                row(lang, name, f"{len(posts) / own:,.0f}", f"{own / plain:.1f}")

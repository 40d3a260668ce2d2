"""The sources that are recognised, in the order in which they are asked."""

from emojikit.posts.source_reader import SourceReader
from emojikit.posts.sources import (
    bluesky,
    canvas,
    discourse,
    mastodon,
    moodle,
    nota_bene,
    reddit,
    twitter_v1,
    twitter_v2,
    weibo,
)

SOURCES: tuple[SourceReader, ...] = (
    SourceReader("Twitter", twitter_v1.recognises, twitter_v1.read),
    SourceReader("Twitter", twitter_v2.recognises, twitter_v2.read),
    SourceReader("Mastodon", mastodon.recognises, mastodon.read),
    SourceReader("Bluesky", bluesky.recognises, bluesky.read),
    SourceReader("Reddit", reddit.recognises, reddit.read, in_tables=True),
    SourceReader("Nota Bene", nota_bene.recognises, nota_bene.read),
    SourceReader("Canvas", canvas.recognises, canvas.read),
    SourceReader("Discourse", discourse.recognises, discourse.read),
    SourceReader("Weibo", weibo.recognises, weibo.read, columns=weibo.COLUMNS),
    SourceReader("Moodle", moodle.recognises, moodle.read, columns=moodle.COLUMNS),
)

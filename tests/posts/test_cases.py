"""Small files in the shapes that other tools write, each with the posts that it must give."""

import json
from collections import Counter
from pathlib import Path

import pytest

import emojikit

FOLDER = Path(__file__).parents[2] / "fixtures" / "cases"
CASES = [json.loads(line) for line in (FOLDER / "exports.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_an_export_gives_its_posts_and_emoji_with_no_options(case):
    posts = list(emojikit.tokenize(FOLDER / "exports" / case["file"]))

    assert [{key: post.get(key) for key in case["posts"][0]} for post in posts] == case["posts"]
    assert Counter(emoji for post in posts for emoji in post["emoji"]) == case["emoji"]

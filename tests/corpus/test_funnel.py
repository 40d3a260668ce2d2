import dataclasses
import json

import emojikit
from emojikit.corpus.funnel import Funnel, totals_by_filter

ENGLISH = "what a lovely morning for a walk in the park"
SPANISH = "hoy hace muy buen tiempo para salir con los amigos"


def funnel_of(path, posts, **options):
    assert emojikit.filter(posts, funnel=path, workers=1, **options).summary.read == len(posts)
    return path


def test_shards_add_up_and_their_authors_to_an_upper_bound(tmp_path):
    posts = [
        {"text": "😀" if n % 5 else "RT @a: 😀", "author": f"a{n // 2}", "country": country}
        for n, country in enumerate(["US", "US", "JP"] * 40)
    ]

    whole = Funnel.load(funnel_of(tmp_path / "all", posts))
    shards = Funnel.combine(
        funnel_of(tmp_path / f"{n}", posts[n : n + 39]) for n in (0, 39, 78, 117)
    )

    assert (whole.all_authors.count, whole.all_authors.estimated) == (60, False)
    assert shards.outcomes == whole.outcomes
    assert (shards.all_authors.count, shards.all_authors.estimated) == (62, True)


def test_a_funnel_is_the_same_whoever_the_authors_are(tmp_path):
    def saved(*authors):
        posts = [{"text": ENGLISH, "author": author} for author in authors]
        return json.loads(funnel_of(tmp_path / "f.json", posts).read_bytes()) | {"inputs": None}

    assert saved("ana", "bo", "ana") == saved("cy", "di", "di")


def test_funnels_of_the_first_release_still_count_a_shared_author_once(format_1):
    old = Funnel.load(format_1 / "us.funnel.json")
    another_shard = dataclasses.replace(old, inputs=[])
    assert old.all_authors.count > 0
    assert Funnel.combine([old, another_shard]).all_authors.count == old.all_authors.count


def test_corpora_taken_from_the_same_posts_count_them_once(tmp_path):
    posts = [{"text": ENGLISH, "country": country} for country in ("US", "US", "GB", "FR")]
    combined = Funnel.combine(funnel_of(tmp_path / c, posts, country=c) for c in ("US", "GB"))
    assert [(row["country"], row["read"], row["kept"]) for row in combined.table()] == [
        ("US", 2, 2),
        ("GB", 1, 1),
        ("FR", 1, 0),
    ]


def test_each_filter_keeps_its_own_row_and_its_shards_add_up(tmp_path):
    posts = [{"text": ENGLISH, "country": "US"}, {"text": ENGLISH}, {"text": SPANISH}]
    paths = [
        funnel_of(tmp_path / "0", posts, lang="en"),
        funnel_of(tmp_path / "1", posts[:1], lang="en"),
        funnel_of(tmp_path / "2", posts, lang="es"),
    ]
    rows = totals_by_filter({path: Funnel.load(path) for path in paths}, [])
    assert [(row["filter"], row["read"], row["kept"]) for row in rows] == [
        ("en", 4, 3),
        ("es", 3, 1),
    ]

import json

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors

import emojikit
from emojikit import EmojikitError, UsageError
from tests.embeddings.synthetic import EMOJI, WORDS, make_posts


def tokens(neighbors):
    return {neighbor["token"] for neighbor in neighbors}


@pytest.mark.parametrize("query", ["💀", "skull", ":skull:"])
def test_an_emoji_is_near_its_topic(small_embeddings, query):
    result = emojikit.neighbors(query, [small_embeddings], top=3)

    [corpus] = result["corpora"]
    assert result["query"] == "💀"
    assert tokens(corpus["words"]) < set(WORDS["Death"])
    assert tokens(corpus["emoji"]) == set(EMOJI["Death"]) - {"💀"}


def test_similarities_are_the_mean_of_gensims_in_each_run(small_embeddings):
    vocabulary = [row["token"] for row in small_embeddings.table("vocab")]
    runs = [KeyedVectors(100) for _ in range(2)]
    for keyed, vectors in zip(runs, small_embeddings.array("vectors"), strict=True):
        keyed.add_vectors(vocabulary, vectors)
    means = {
        t: np.mean([run.similarity("🍕", t) for run in runs]) for t in vocabulary if t.isascii()
    }

    result = emojikit.neighbors("🍕", [small_embeddings], space="raw", min_count=1)

    expected = {t: means[t] for t in sorted(means, key=means.get, reverse=True)[:10]}
    found = {near["token"]: near["similarity"] for near in result["corpora"][0]["words"]}
    assert found == pytest.approx(expected, abs=1e-5)


def test_other_spellings_and_words(small_embeddings):
    def token(query, **options):
        return emojikit.neighbors(query, [small_embeddings], **options)["corpora"][0]["token"]

    assert [token("⚰"), token("🙏🏽"), token("pizza"), token("Hungry")] == [
        "⚰️",
        "🙏",
        "🍕",
        "hungry",
    ]
    assert token("pizza", word=True) == "pizza"
    with pytest.raises(EmojikitError, match="🦑 has no vector in small"):
        token("squid")
    with pytest.raises(EmojikitError, match="Did you mean 💀"):
        token("skul")


def test_corpora_stand_side_by_side_with_their_own_posts(cli, tmp_path, write_posts):
    posts = make_posts(3000, 1, era="old") + make_posts(3000, 2, era="new", moved={"🦑": "Money"})
    path = write_posts({**post, "text": " ".join([post["era"], *post["tokens"]])} for post in posts)
    emojikit.train_w2v(path, output=tmp_path / "eras", by="era", runs=1)

    result = cli("neighbors", "squid", "eras/old.w2v", "eras/new.w2v", "--posts", path, "--top=3")

    old, new = json.loads(result.stdout)["corpora"]
    assert (old["found"], old["examples"]) == (False, [])
    assert tokens(new["words"]) < set(WORDS["Money"])
    assert [text[:3] for text in new["examples"] if "🦑" in text] == ["new"] * 3
    assert "writer-" not in result.stdout


def test_examples_come_from_raw_posts_too(small_embeddings, write_posts):
    path = write_posts([{"text": "amen 🙏🏿"}, {"text": "amen 🙏🏿"}, {"text": "no"}])

    result = emojikit.neighbors("🙏", [small_embeddings], posts=[path])

    assert result["corpora"][0]["examples"] == ["amen 🙏🏿"]
    with pytest.raises(UsageError, match="once for each"):
        emojikit.neighbors("🙏", [small_embeddings] * 2, posts=[path])


def test_the_query_and_raw_posts_are_tokenised_as_the_corpus_was(tmp_path, write_posts):
    texts = ["这家餐廳真的很贵[泪]", "my cat is asleep on the bed", "education is what we need"]
    posts = emojikit.tokenize([{"text": text} for text in texts] * 30, weibo_emoticons="emoji")
    corpus = emojikit.train_w2v(posts, output=tmp_path / "c.w2v", runs=1)
    raw = write_posts({"text": text} for text in texts)

    def found(query):
        [answer] = emojikit.neighbors(query, [corpus], posts=[raw], word=True)["corpora"]
        return answer["token"], answer["examples"]

    assert found("[泪]") == ("😭", texts[:1])
    assert found("餐廳") == ("餐厅", texts[:1])
    assert found("cat") == ("cat", texts[1:2])


def test_the_result_has_tables_and_takes_a_dataframe_of_posts(small_embeddings):
    posts = pd.DataFrame({"text": ["amen 🙏", "no"]})

    result = emojikit.neighbors("🙏", small_embeddings, posts=posts, top=3)

    assert set(result.words.token) < set(WORDS["Relig"])
    assert result.examples.text.tolist() == ["amen 🙏"]
    assert "too little text in small" in repr(result)


@pytest.mark.parametrize("option", [{"scheduler": "tcp://127.0.0.1:1"}, {"examples": 5}])
def test_options_for_posts_are_refused_without_posts(small_embeddings, option):
    with pytest.raises(UsageError, match=f"--{next(iter(option))}"):
        emojikit.neighbors("🙏", [small_embeddings], **option)


def test_vectors_trained_by_a_field_serve_together_or_one_by_one():
    posts = make_posts(3000, 1, era="old") + make_posts(3000, 2, era="a/b", moved={"🦑": "Money"})
    vectors = emojikit.train_w2v(posts, by="era", runs=1, epochs=1)

    together = emojikit.neighbors("🦑", vectors)["corpora"]

    assert sorted(corpus["found"] for corpus in together) == [False, True]
    assert "🦑" in set(emojikit.liwc_project(vectors.groups["a/b"]).scores["emoji"])
    with pytest.raises(EmojikitError, match=r"groups\['a/b'\]"):
        emojikit.liwc_project(vectors)

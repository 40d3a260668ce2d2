import json
import re

import numpy as np
import pytest

import emojikit
from emojikit.text.contacts import is_contact_detail, mask_contact_details
from tests.embeddings.synthetic import ONE_SIZE, make_posts


def vocabulary(posts, **options):
    return set(emojikit.train_w2v(posts, runs=1, epochs=1, **options).vocab.token)


@pytest.mark.parametrize("author", ["only-jane", None])
def test_no_contact_detail_is_stored(fixtures, author):
    lines = (fixtures / "faults/contacts.jsonl").read_text("utf-8").splitlines()
    posts = [json.loads(line) | {"author": author} for line in lines]

    stored = vocabulary(emojikit.tokenize(posts))

    assert {"love", "call", "😍"} <= stored
    assert not [token for token in stored if re.search(r"jane|doe|\d{3}", token)]


def test_what_only_one_of_many_authors_wrote_is_not_stored_and_the_rest_keep_their_vectors():
    posts = make_posts(ONE_SIZE)
    for number, post in enumerate(posts[:600]):
        word, authors = [("zelda", 1), ("duet", 2), ("covid19", 50), ("07700900123", 50)][
            number % 4
        ]
        post.update(tokens=[*post["tokens"], word, "🦑"], author=f"{word}-{number // 4 % authors}")

    trained = emojikit.train_w2v(posts, runs=1, epochs=3)

    tokens = list(trained.vocab.token)
    assert {"zelda", "duet", "covid19", "07700900123"} & {*tokens} == {"duet", "covid19"}
    assert "Left out 2 words" in " ".join(trained.describe().sentences())
    for vectors in trained.array("vectors")[0], trained.array("ladder/65536-0-vectors"):
        present = tokens
        if len(vectors) < len(tokens):
            present = list(np.array(tokens)[trained.array("ladder/65536-0-counts") >= 5])
        pizza, dinner, god = (vectors[present.index(token)] for token in ("pizza", "dinner", "god"))
        assert np.linalg.norm(pizza - dinner) < np.linalg.norm(pizza - god) / 2


def test_a_chat_of_two_keeps_each_persons_words():
    posts = [{"author": name, "tokens": [f"{name}word", "hi", "😀"]} for name in "ab" * 5]

    assert vocabulary(posts) == {"aword", "bword", "hi", "😀"}


def test_a_word2vec_files_contact_details_are_nobodys_neighbours(tmp_path):
    words = ["😀", "happy", "glad", "joy", "jane@example.org", "13812345678", "jane_doe"]
    lines = [f"{word} 1 {number}" for number, word in enumerate(words)]
    (path := tmp_path / "v.txt").write_text("\n".join(["7 2", *lines]), encoding="utf-8")

    listed = set(emojikit.neighbors("😀", [path]).words.token)
    [stored] = emojikit.liwc_project(path, lang="en", min_words=1).emoji.near_words

    assert listed == {"happy", "glad", "joy", "jane_doe"}
    assert set(stored) == {"happy", "glad", "joy"}


def test_ordinary_numbers_and_sentences_are_left_alone():
    sentence = "ok . me and you : 100000 times / day at 2024".split()

    assert mask_contact_details(sentence) == sentence
    assert not any(map(is_contact_detail, [*sentence, "233333", "3.14", "24/7", "@", "<url>"]))

import numpy as np
import pytest

import emojikit
from emojikit import EmojikitError
from emojikit.classify.data.dataset import Sources, read_dataset
from emojikit.classify.data.near_duplicates import duplicate_ids
from emojikit.classify.data.reading import readers
from emojikit.classify.data.splits import TEST, TRAINING, VALIDATION
from emojikit.classify.settings import LabelSettings, SplitSettings
from emojikit.posts.settings import ReadSettings


def dataset_of(posts, valid=None, test=None, **settings):
    labels, split = LabelSettings(labels_from="hashtags"), SplitSettings(**settings)
    with readers(ReadSettings()) as open_reader:
        return read_dataset(Sources(posts, valid, test), open_reader, labels, split)


def sizes(dataset):
    return [np.sum(dataset.split.parts == part) for part in (TRAINING, VALIDATION, TEST)]


def parts_by(dataset, posts, field):
    values = {post["id"]: post[field] for post in posts}
    found = {}
    for post_id, part in zip(dataset.ids, dataset.split.parts, strict=True):
        found.setdefault(values[post_id], set()).add(part)
    return found


@pytest.mark.parametrize("folds", [1, 4])
def test_no_author_and_no_text_is_on_two_sides(forum, folds):
    copies = [{**p, "id": p["id"] + "b", "author": "student1"} for p in forum[:200]]
    posts = forum + [{**p, "text": p["text"].upper() + " http://t.co/x"} for p in copies]

    dataset = dataset_of(posts, folds=folds)

    for field in "author", "plain":
        assert {len(parts) for parts in parts_by(dataset, posts, field).values()} == {1}
    account = dataset.counts
    assert account["read"] == len(posts) == account["used"] + sum(account["dropped"].values())


def test_a_split_by_post_is_in_its_shares_and_stratified(forum):
    dataset = dataset_of(forum, split_by="post")

    totals = dataset.examples.targets.sum(axis=0)
    for part, share in {TEST: 0.15, VALIDATION: 0.1275, TRAINING: 0.7225}.items():
        counts = dataset.examples.targets[dataset.split.parts == part].sum(axis=0)
        assert np.abs(counts - share * totals).max() <= 1


def test_given_files_decide_which_parts_are_split_off(make_forum):
    posts, others = make_forum(1200), make_forum(100, seed=1)

    with_valid = sizes(dataset_of(posts, valid=others))
    with_test = sizes(dataset_of(posts, test=others))

    assert with_valid == [1200, 100, 0]
    assert with_test[2] == 100
    assert with_test[1] == pytest.approx(180, abs=60)


def test_a_given_test_file_stays_whole_and_its_copies_leave_training(make_forum):
    posts = make_forum(1200)

    dataset = dataset_of(posts, test=posts[:50])

    assert sizes(dataset)[2] == 50
    assert dataset.counts["dropped"] == {"copy of a post in another part": 50}


def test_testing_on_the_training_file_is_refused(forum):
    with pytest.raises(EmojikitError, match="copy of a post in another part"):
        dataset_of(forum, test=forum)


def test_a_quoted_post_is_a_copy_but_a_stock_phrase_is_not():
    post = "I cannot see why the gradient drives the pump at all"
    stock = "thank you all so much for the help with this"
    texts = [post, f"Ann wrote: > {post}!\nBecause of ATP.", "I cannot see why the sky is so blue"]

    first, reply, other, *rest = duplicate_ids([*texts, stock, *(f"{stock} {n}" for n in range(9))])

    assert first == reply != other
    assert len(set(rest)) == len(rest)


def test_any_field_can_be_the_unit(forum):
    posts = [{**post, "term": number % 12} for number, post in enumerate(forum)]

    parts = parts_by(dataset_of(posts, split_by="term"), posts, "term")

    assert sorted(map(len, parts.values())) == [1] * 12
    assert set.union(*parts.values()) == {TEST, VALIDATION, TRAINING}


def test_each_of_a_few_terms_is_scored_by_a_model_of_the_others(forum):
    names = ["Fall", "Spring", "Summer"]
    posts = [{**post, "term": names[number % 3]} for number, post in enumerate(forum)]
    typed = [{**post, "term": post["term"].upper() + " "} for post in posts[:500]] + posts[500:]

    dataset = dataset_of(typed, split_by="term")

    assert sorted(map(list, parts_by(dataset, posts, "term").values())) == [[2], [3], [4]]
    assert dataset.split.scored.all()
    with pytest.raises(EmojikitError, match="the same term"):
        dataset_of(posts[::3], split_by="term")


@pytest.mark.parametrize("author", [None, "the only one"])
def test_without_authors_the_split_is_by_post_and_says_so(forum, caplog, author):
    posts = [{**post, "author": author} for post in forum]

    model = emojikit.train_classifier(posts, labels_from="hashtags", resamples=20)

    assert model.manifest["split"]["by"] == "post"
    assert "the split is by post" in caplog.text


def test_staff_and_posts_with_only_a_tag_are_left_out(forum):
    extra = [{"text": "see page 3 #important", "role": "staff"}, {"text": "#lost"}, {"text": "hi"}]

    assert dataset_of(forum + extra).counts["dropped"] == {"staff": 1, "no text": 1, "no label": 1}


def test_each_fold_gets_its_share_of_each_label(make_forum):
    dataset = dataset_of(make_forum(400), split_by="post")

    targets, parts = dataset.examples.targets, dataset.split.parts
    by_fold = np.array([targets[parts == part].sum(axis=0) for part in np.unique(parts)])
    assert np.ptp(by_fold, axis=0).max() <= 1

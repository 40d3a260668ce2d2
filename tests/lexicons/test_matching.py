import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emojikit.lexicons.lexicon import Lexicon
from emojikit.lexicons.matching import match_vocabulary
from emojikit.text.tokenizer import Tokenizer


def match(entries, vocabulary, lang="en"):
    """The tokens of each entry that was found, and the counts."""
    lexicon = Lexicon("test", {"c": tuple(entries)})
    result = match_vocabulary(lexicon, vocabulary, lambda e: Tokenizer().tokenize(e, lang))["c"]
    tokens = [[vocabulary[row] for row in rows] for rows in result.rows]
    return tokens, (result.entries, len(result.rows), result.missing, result.split)


def test_a_wildcard_takes_every_ending_and_shares_tokens_with_other_entries():
    vocabulary = ["rainy", "brain", "rain", "raid", "rainbow"]

    tokens, counts = match(["rain*", "rainy", "snow", "hail*"], vocabulary)

    assert tokens == [["rainy", "rain", "rainbow"], ["rainy"]]
    assert counts == (4, 2, 2, 0)


def test_a_wildcard_never_matches_an_emoji_or_a_meta_token():
    lexicon = Lexicon("test", {"c": ("1*", "<u*", "ℹ*", "[do*")})
    vocabulary = ["1️⃣", "1st", "<url>", "ℹ️", "[doge]"]

    assert match_vocabulary(lexicon, vocabulary, str.split)["c"].rows == [[1]]


@pytest.mark.parametrize(
    ("lang", "entry", "token"),
    [
        ("en", "DON’T", "don't"),
        ("en", "Ｒａｉｎ*", "rainy"),
        ("en", ":)", "<happy>"),
        ("en", ":-*", "<kiss>"),
        ("zh", "憤怒", "愤怒"),
        ("ja", "ﾋﾞｰﾙ", "ビール"),
        ("ja", "驚*", "驚い"),
    ],
)
def test_entries_are_spelled_as_the_corpus_is(lang, entry, token):
    assert match([entry], ["other", token, ":", "惊"], lang)[0] == [[token]]


def test_spellings_of_one_entry_count_once():
    assert match(["開心", "开心"], ["开心"], "zh") == ([["开心"]], (1, 1, 0, 0))


def test_a_phrase_matches_only_where_phrases_were_merged():
    vocabulary = ["a", "part", "apart", "ice_cream"]

    assert match(["a part", "ice cream"], vocabulary) == ([["ice_cream"]], (2, 1, 0, 1))


def test_an_entry_that_is_cut_alone_is_found_if_it_is_whole_in_context():
    assert Tokenizer().tokenize("好朋友", "zh") == ["好", "朋友"]

    assert match(["好朋友"], ["好", "朋友"], "zh") == ([], (1, 0, 0, 1))
    assert match(["好朋友"], ["好", "好朋友"], "zh") == ([["好朋友"]], (1, 1, 0, 0))


def test_a_stem_that_the_tokeniser_drops_matches_nothing():
    result = match_vocabulary(Lexicon("test", {"c": ("the*",)}), ["a", "the"], lambda entry: [])

    assert (result["c"].rows, result["c"].missing) == ([], 1)


WORDS = st.text("abé雨𠮷", min_size=1, max_size=3)


@given(st.lists(WORDS, unique=True), st.sets(WORDS), st.sets(WORDS))
def test_matches_are_those_of_a_scan_in_any_order(vocabulary, words, stems):
    entries = [*sorted(words), *(f"{stem}*" for stem in sorted(stems))]
    shuffled = random.Random(0).sample(entries, len(entries))
    lexicon = Lexicon("test", {"a": tuple(entries), "b": tuple(shuffled)})
    scanned = [[vocabulary.index(word)] for word in words if word in vocabulary]
    scanned += [[n for n, token in enumerate(vocabulary) if token.startswith(s)] for s in stems]

    matches = match_vocabulary(lexicon, vocabulary, str.split)

    assert sorted(matches["a"].rows) == sorted(filter(None, scanned))
    assert matches["a"] == matches["b"]

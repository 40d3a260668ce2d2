import csv

import pytest

from emojikit.lexicons.categories import (
    STUDY_CATEGORIES,
    UMBRELLA_CATEGORIES,
    canonical_name,
    canonical_names,
    family,
)
from emojikit.lexicons.ekman import ekman_words


@pytest.mark.parametrize(
    "names",
    [
        ["Posemo", "posemo", "POSEMO", "tone_pos", "emo_pos"],
        ["Cogmech", "cogproc"],
        ["Percept", "Perception"],
        ["Achieve", "achiev"],
        ["Anx", "emo_anx"],
        ["Ingest", "food"],
        ["Harmvirtue", "HarmVirtue", "harmvirtue"],
    ],
)
def test_editions_meet_in_one_name(names):
    assert {canonical_name(name) for name in names} == {names[0]}


@pytest.mark.parametrize("step", [1, -1])
def test_two_aliases_in_one_dictionary_stay_apart(step):
    assert canonical_names(["emo_pos", "tone_pos", "food", "ingest"][::step]) == {
        "emo_pos": "Emo_pos",
        "tone_pos": "Posemo",
        "food": "Food",
        "ingest": "Ingest",
    }


def test_listed_names_are_canonical_and_no_umbrella_is_studied():
    assert all(canonical_name(name) == name for name in [*STUDY_CATEGORIES, *UMBRELLA_CATEGORIES])
    assert len(set(STUDY_CATEGORIES) - UMBRELLA_CATEGORIES) == 31


def test_a_family_is_found_under_any_alias():
    assert [family(name) for name in ["food", "ANGER", "care"]] == ["biological", "affect", None]


def test_the_categories_are_the_papers(shared_data):
    with (shared_data.parent / "paper/fig4_category_agreement.csv").open(encoding="utf-8") as file:
        assert {row["category"] for row in csv.DictReader(file)} == set(STUDY_CATEGORIES)


@pytest.mark.parametrize("lang", ["en", "zh", "ja"])
def test_the_ekman_words_are_the_papers(shared_data, lang):
    with (shared_data.parent / "paper/ekman_words.csv").open(encoding="utf-8") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: row["form"] != "noun")

    assert ekman_words(lang) == [(row["en"], row["form"], row[lang]) for row in rows]


def test_ekman_axes_are_labelled_in_english_and_absent_elsewhere():
    assert ekman_words("ja")[-1] == ("surprised", "adjective", "驚い")
    assert ekman_words("fr") == []

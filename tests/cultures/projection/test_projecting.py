import numpy as np
import pytest
import yaml
from scipy.stats import spearmanr

import emojikit
from emojikit import EmojikitError
from emojikit.cultures.projection.axes import orthogonalize
from emojikit.embeddings.space import unit
from tests.embeddings.synthetic import EMOJI, ONE_SIZE, WORDS, make_posts, with_random_emoji

WORKED = {"x": (1, 0, 0), "y": (1, 1, 0), "z": (1, 1, 1), "😀": (1, 2, 3)}


@pytest.fixture
def scores(tmp_path, write_vectors):
    """Project vectors that are given, and return the first emoji's score on each axis."""

    def run(vectors, lists, **options):
        (tmp_path / "lists.yaml").write_text(yaml.safe_dump(lists, sort_keys=False))
        settings = {"lexicon": tmp_path / "lists.yaml", "preset": "paper", "lang": "en", **options}
        projection = emojikit.liwc_project(
            write_vectors(vectors), output=tmp_path / "p", **settings
        )
        return {r["axis"]: r["score"] for r in projection.table("scores") if r["emoji"] == "😀"}

    return run


@pytest.mark.parametrize(
    ("method", "names", "expected"),
    [
        ("none", "abc", [0.26726, 0.56695, 0.92582]),
        ("gram-schmidt", "abc", [0.26726, 0.53452, 0.80178]),
        ("gram-schmidt", "cba", [-0.18898, -0.32733, 0.92582]),
        ("symmetric", "abc", [-0.03864, 0.18985, 0.98105]),
        ("symmetric", "bca", [-0.03864, 0.18985, 0.98105]),
    ],
)
def test_the_worked_example(scores, method, names, expected):
    lists = {name: [word] for name, word in zip(names, "xyz", strict=True)}

    found = scores(WORKED, lists, orthogonalize=method)

    assert [found[name] for name in names] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("method", "expected"),
    [("none", [0.99, 0.98, 0.98]), ("gram-schmidt", [0.99, 0.70, 0.44]), ("symmetric", [0.91] * 3)],
)
def test_gram_schmidt_makes_late_axes_noisy(method, expected):
    random = np.random.default_rng(0)
    spreads = unit(1 / np.arange(1, 101))
    agreements = []
    for _ in range(50):
        copies = random.normal(0, spreads, (31 + 528, 100)) + random.normal(0, 0.03, (2, 559, 100))
        a, b = (orthogonalize(unit(c[:31]), range(31), method) @ unit(c[31:]).T for c in copies)
        agreements.append([spearmanr(a[axis], b[axis]).statistic for axis in (0, 15, 30)])

    assert np.mean(agreements, axis=0) == pytest.approx(expected, abs=0.04)


def test_a_wildcard_weighs_as_much_as_one_word(scores):
    vectors = {"cat": (4, 0), "cats": (2, 0), "catty": (0, 0), "dog": (0, 2), "😀": (1, 1)}

    assert scores(vectors, {"pets": ["cat*", "dog", "unseen"]}) == pytest.approx({"pets": 1})


def test_the_paper_leaves_umbrellas_out_and_centres_ekman_words_with_the_emoji(scores):
    vectors = {"anger": (3, 1, 1), "fear": (2, 2, 1), "😀": (0, 2, 1), "😢": (-1, -1, 1)}

    found = scores(vectors, {"Affect": ["anger", "fear"], "Anx": ["fear"]})

    # About their mean, (1, 1, 1), the two words become the first two coordinates.
    assert found == pytest.approx({"Anx": 5 / 3 / 5**0.5, "anger": -(0.5**0.5), "fear": 0.5**0.5})


@pytest.mark.parametrize("method", ["gram-schmidt", "symmetric"])
@pytest.mark.parametrize("lists", [{"c": ["x", "y"]}, {"b2": ["z"], "c": ["x", "z"]}])
def test_a_dependent_axis_is_named(scores, method, lists):
    with pytest.raises(EmojikitError, match="c is a combination"):
        scores(WORKED, {"a": ["x"], "b": ["y"], **lists}, orthogonalize=method)


def test_emoji_lead_their_own_category_in_the_built_in_lexicon(project):
    projection = project("small", make_posts(6000), {"runs": 2}, lexicon=None)

    axes = [row["axis"] for row in projection.table("axes")]
    emoji = [row["emoji"] for row in projection.table("emoji")]
    runs = projection.array("scores")
    for topic, members in EMOJI.items():
        assert {emoji[i] for i in runs.mean(0)[axes.index(topic)].argsort()[-4:]} == set(members)
    counts = {row["emoji"]: row["count"] for row in projection.table("emoji")}
    assert {row["emoji"]: row["count"] for row in projection.table("scores")} == counts
    table = np.array([(row["score"], row["sd"]) for row in projection.table("scores")])
    np.testing.assert_allclose(
        table.T, [runs.mean(0).ravel(), runs.std(0, ddof=1).ravel()], atol=1e-6
    )


def test_a_thin_category_is_missing_and_the_order_of_a_dictionary_changes_nothing(
    countries, tmp_path
):
    lists = {**WORDS, "Thin": ["w1", "w2", "unseen", "two words"]}
    projections = []
    for step in 1, -1:
        path = tmp_path / f"lists{step}.yaml"
        path.write_text(
            yaml.safe_dump({k: lists[k][::step] for k in [*lists][::step]}, sort_keys=False)
        )
        vectors = countries["us"].path.with_suffix(".w2v")
        projections.append(
            emojikit.liwc_project(vectors, lexicon=path, output=tmp_path / f"p{step}")
        )

    first, second = projections
    assert first.manifest["files"] == second.manifest["files"]
    assert first.manifest["lexicon"]["fingerprint"] == second.manifest["lexicon"]["fingerprint"]
    [thin] = [row for row in first.table("coverage") if row["axis"] == "Thin"]
    assert [thin[key] for key in ("found", "missing", "split", "status")] == [2, 1, 1, "missing"]
    assert "Thin" not in {row["axis"] for row in first.table("scores")}


def test_no_word_in_a_projection_comes_from_the_dictionary(countries, tmp_path):
    secret = {"Hidden": ["w390", "w391", "w39*", "unseenword"]}
    (tmp_path / "licensed.yaml").write_text(yaml.safe_dump(secret))

    projection = emojikit.liwc_project(
        countries["us"].path.with_suffix(".w2v"),
        lexicon=tmp_path / "licensed.yaml",
        output=tmp_path / "p",
    )

    # Neighbours are the corpus's words, whatever the dictionary.
    assert projection.table("emoji") == countries["us"].table("emoji")
    for name in {"manifest.json", *projection.manifest["files"]} - {"emoji.jsonl"}:
        content = (projection.path / name).read_bytes()
        assert not any(entry.encode() in content for entry in secret["Hidden"])


def test_the_language_of_a_word2vec_file_is_found_and_its_entries_are_simplified(
    tmp_path, write_vectors
):
    words = ["我们", "今天", "这个", "愤怒", "生气", "讨厌", "❤"]
    path = write_vectors(
        dict(zip(words, np.random.default_rng(0).normal(size=(7, 4)), strict=True))
    )
    (tmp_path / "traditional.yaml").write_text("Anger: [憤怒, 生氣, 討厭]", encoding="utf-8")

    projection = emojikit.liwc_project(
        path, lexicon=tmp_path / "traditional.yaml", output=tmp_path / "p"
    )

    assert projection.manifest["lang"] == "zh"
    assert [(row["axis"], row["emoji"], row["sd"]) for row in projection.table("scores")] == [
        (axis, "❤️", None) for axis in ("Anger", "anger", "angry")
    ]


def test_what_cannot_be_projected_is_explained(project, scores, tmp_path):
    with pytest.raises(EmojikitError, match=r"no main language \(en 50%, ja 50%\)"):
        project("mixed", make_posts(100) + make_posts(100, lang="ja"))
    with pytest.raises(EmojikitError, match="no emoji"):
        scores({"x": (1, 2)}, {"a": ["x"]})
    with pytest.raises(EmojikitError, match=r"no category of lists\.yaml matches"):
        scores(WORKED, {"a": ["unseen"]})
    with pytest.raises(EmojikitError, match="not in word2vec's format"):
        emojikit.liwc_project(tmp_path / "lists.yaml", output=tmp_path / "p")


@pytest.mark.parametrize(("writers", "is_listed"), [(1, False), (50, True)])
def test_a_word_of_one_writer_is_nobodys_neighbour(project, writers, is_listed):
    posts = make_posts(3000)
    for number, post in enumerate(post for post in posts if "🍕" in post["tokens"]):
        post.update(tokens=[*post["tokens"], "jenny", "🦑", "jenny"], author=f"a{number % writers}")

    rows = project("named", posts).table("emoji")

    assert any("jenny" in row["near_words"] for row in rows) == is_listed


def test_a_language_without_a_lexicon_is_sent_to_compare(project):
    with pytest.raises(EmojikitError, match=r"(?s)no built-in lexicon.*'fi'.*`emojikit compare`"):
        project("finnish", make_posts(100, lang="fi"), lexicon=None)


def test_nearest_emoji_are_listed_only_where_they_are_more_than_noise(project, graded):
    def listed(projection):
        return {row[0]: row[-1] for row in projection.describe().parts[-1].rows if row[-1]}

    posts = make_posts(ONE_SIZE)
    real, small = (project("real", some, lexicon=graded) for some in (posts, posts[:2000]))
    shuffled = project("shuffled", with_random_emoji(posts), lexicon=graded)

    assert len(listed(real)) == 8
    assert real.coverage.query("kind == 'category'").reliability.min() > 0.8
    assert listed(small) == listed(shuffled) == {}
    assert "mostly noise" in shuffled.describe().sentences()[-1]

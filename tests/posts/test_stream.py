import json
import random

import pandas
import pytest

import emojikit

TEXTS = [
    "what a lovely morning for a walk in the park 🌞",
    "hoy hace muy buen tiempo para salir con los amigos",
    "so true 😩 RT @ana: mondays",
    "今天天气真好[哈哈]",
    "😂",
]


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    """Several blocks: English alone, where workers guess right, and then a mix of languages."""
    choose, path = random.Random(0), tmp_path_factory.mktemp("posts") / "many.jsonl"
    with path.open("w", encoding="utf-8") as file:
        for n in range(6000):
            text = choose.choice(TEXTS if n > 3000 else TEXTS[::2])
            post = {"text": f"{text} {n % 700}", "author": f"a{n % 900}", "note": "-" * 600}
            file.write(json.dumps(post) + "\n")
    return path


@pytest.mark.parametrize("options", [{}, {"dedupe": True, "max_per_author": 2}])
def test_one_pass_gives_the_bytes_of_two_steps_on_any_number_of_workers(many, tmp_path, options):
    def written(stream):
        return stream.save(tmp_path / "out.jsonl").path.read_bytes()

    options = {"lang": "en", **options}
    emojikit.filter(many, output=tmp_path / "kept.jsonl", workers=1, **options)
    expected = written(emojikit.tokenize(tmp_path / "kept.jsonl", workers=1))

    assert 1000 < expected.count(b"\n") < 5000
    assert written(emojikit.filter(many, tokenize=True, workers=2, **options)) == expected
    kept = emojikit.filter(many, workers=2, **options).also_write(tmp_path / "also.jsonl")
    assert written(emojikit.tokenize(kept)) == expected
    assert (tmp_path / "also.jsonl").read_bytes() == (tmp_path / "kept.jsonl").read_bytes()
    assert kept.summary.kept == expected.count(b"\n")


def test_a_stream_can_be_used_again_if_its_source_can():
    stream = emojikit.tokenize(emojikit.filter(pandas.DataFrame({"text": TEXTS}), lang="es"))

    assert "not read yet" in repr(stream)
    assert [post["text"] for post in stream] == stream.posts["text"].tolist() == [TEXTS[1]]
    assert "Tokenised 1 post" in repr(stream)
    assert stream.languages.to_dict("records") == [{"lang": "es", "posts": 1}]


def test_showing_a_stream_does_not_use_up_a_generator():
    stream = emojikit.filter({"text": text} for text in TEXTS)

    assert "not all been read" in stream._repr_html_()
    assert len(stream.posts) == len(stream.posts) == 5
    with pytest.raises(emojikit.EmojikitError, match="read already"):
        list(stream)


def test_a_notebook_shows_the_finding_the_figure_and_the_first_posts_as_text():
    shown = emojikit.filter([{"text": "1 <b 2"}, {"text": "RT @a: b"}])._repr_html_()
    assert all(part in shown for part in ("Kept 1 of 2 posts", "<svg", "1 &lt;b 2"))


def test_a_chain_is_not_saved_over_its_input_or_under_a_tables_name(write_posts, tmp_path):
    path = write_posts([{"text": text} for text in TEXTS])
    with pytest.raises(emojikit.UsageError, match="among the inputs"):
        emojikit.tokenize(emojikit.filter(path, lang="es"), output=path)
    with pytest.raises(emojikit.UsageError, match="among the inputs"):
        emojikit.filter(path, lang="es").save(path)
    with pytest.raises(emojikit.UsageError, match="misnamed"):
        emojikit.filter(path).save(tmp_path / "posts.csv")


def test_a_failure_reaches_the_next_command_through_dev_stdout(cli, tmp_path):
    (tmp_path / "broken.jsonl").write_text('{"text":"hello there"}\n{broken\n')
    first = cli("filter", tmp_path / "broken.jsonl", "-o", "/dev/stdout", exit_code=1)
    (tmp_path / "piped.jsonl").write_text(first.stdout)
    with pytest.raises(emojikit.EmojikitError, match="an earlier command failed"):
        list(emojikit.tokenize(tmp_path / "piped.jsonl"))

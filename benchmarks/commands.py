"""Every command, from a shell and from Python, on a small and a large input, beside its peer.

Usage: python benchmarks/commands.py DATA_FOLDER [--large N] [--lang L...]

Commands and peers are whole processes. The Python calls share one process, as in a notebook, and
have each been made once before on other posts.
"""

import json
import logging
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from processes import EMOJIKIT, header, measure, row, timed
from samples import SMALL, arguments_in_scratch_folder, last_posts, write_jsonl

import emojikit

HERE = Path(__file__).resolve().parent
PAPERS_TOKENIZER = {"en": "ekphrasis", "zh": "jieba", "ja": "fugashi"}


class Step(NamedTuple):
    name: str
    arguments: list
    options: dict
    peer: str = ""  # a script in this folder, with its arguments
    of: str = ""  # where a command is timed on several kinds of input


def steps(lang, count):
    """A generator, since later steps read what earlier ones wrote."""
    min_count = 1 if count <= SMALL else 5
    yield Step(
        "filter",
        ["posts.jsonl"],
        {"lang": lang, "output": "kept.jsonl"},
        f"text_peers.py langid none {lang} posts.jsonl",
    )
    yield Step(
        "tokenize",
        ["kept.jsonl"],
        {"output": "tokens.jsonl"},
        f"text_peers.py none {PAPERS_TOKENIZER[lang]} {lang} kept.jsonl",
    )
    yield Step("stats", ["kept.jsonl"], {}, "peers.py count_emoji kept.jsonl")
    yield Step("export", ["kept.jsonl"], {"output": "kept.csv"}, "peers.py to_csv kept.jsonl")
    yield Step(
        "train-w2v",
        ["tokens.jsonl"],
        {"min_count": min_count, "output": "a.w2v"},
        f"peers.py word2vec tokens.jsonl {min_count}",
    )
    token = commonest_token("tokens.jsonl")
    yield Step("neighbors", [token, "a.w2v"], {}, f"peers.py most_similar {token}")
    yield Step("liwc-project", ["a.w2v"], {"output": "a.liwc"})
    others = emojikit.tokenize(emojikit.filter("others.jsonl", lang=lang))
    emojikit.liwc_project(
        emojikit.train_w2v(others, min_count=min_count, output="b.w2v"), output="b.liwc"
    )
    yield Step("compare", [["a.liwc", "b.liwc"]], {"output": "agreed"}, of="projections")
    yield Step("compare", [["posts.jsonl", "others.jsonl"]], {"output": "compared"}, of="posts")
    yield Step("profile", [emojikit.stats("posts.jsonl").emoji["emoji"][0], "posts.jsonl"], {})
    yield Step("report", ["compared"], {"output": "compared.html"}, of="a comparison")
    yield Step(
        "train-classifier",
        ["posts.jsonl"],
        {"labels_from": "field:label", "split_by": "post", "output": "model"},
        "classifiers_peers.py recipe_train posts.jsonl recipe",
    )
    yield Step(
        "predict",
        ["model", "others.jsonl"],
        {"output": "predicted.jsonl"},
        "classifiers_peers.py recipe_predict recipe others.jsonl",
    )
    yield Step(
        "evaluate", ["predicted.jsonl"], {}, "peers.py classification_report predicted.jsonl"
    )
    yield Step("cluster", ["model"], {"n_groups": 2, "output": "groups.yaml"})
    yield Step("predict", ["builtin", "posts.jsonl"], {"output": "help.jsonl"}, of="`builtin`")
    yield Step("report", ["posts.jsonl"], {"output": "course.html"}, of="a forum")
    yield Step("alerts", ["posts.jsonl"], {"state": "state", "top": 10, "output": "alerts.txt"})


def commonest_token(path):
    with Path(path).open() as lines:
        counts = Counter(token for line in lines for token in json.loads(line)["tokens"])
    return counts.most_common(1)[0][0]


def write_inputs(posts):
    """Two samples, with labels that any language has and that a model can partly learn."""
    for rank, post in enumerate(sorted(posts, key=lambda post: len(post["text"]))):
        post["label"] = ("short", "middling", "long")[3 * rank // len(posts)]
    write_jsonl("posts.jsonl", posts[::2])
    write_jsonl("others.jsonl", posts[1::2])


def by_shell(step):
    Path("state").unlink(missing_ok=True)
    words = [w for a in step.arguments for w in (a if isinstance(a, list) else [a])]
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in step.options.items()]
    return measure([*EMOJIKIT, step.name, *words, *flags], ".")[0]


def by_python(step):
    Path("state").unlink(missing_ok=True)
    return timed(getattr(emojikit, step.name.replace("-", "_")), *step.arguments, **step.options)


def by_peer(step):
    script, *arguments = step.peer.split()
    return measure([sys.executable, "-W", "ignore", HERE / script, *arguments], ".")[0]


def best(time_once, step):
    seconds = time_once(step)
    return min(seconds, time_once(step), time_once(step)) if seconds < 1.5 else seconds


def main(given):
    logging.disable(logging.WARNING)
    cells = {SMALL: defaultdict(list), given.large: defaultdict(list)}
    for lang in given.lang:
        posts = last_posts(given.data, lang, 2 * given.large + 4 * SMALL)
        write_inputs(posts[: 2 * SMALL])
        for step in steps(lang, SMALL):
            by_python(step)
        for count, sample in (
            (SMALL, posts[2 * SMALL : 4 * SMALL]),
            (given.large, posts[4 * SMALL :]),
        ):
            write_inputs(sample)
            for step in steps(lang, count):
                times = f"{best(by_shell, step):.2f}", f"{by_python(step):.2f}"
                name = f"`{step.name}`, {step.of}".removesuffix(", ")
                cells[count][name] += *times, f"{best(by_peer, step):.2f}" if step.peer else ""
    for count, rows in cells.items():
        columns = (name for lang in given.lang for name in (f"{lang}: shell", "Python", "peer"))
        header(f"{count:,} posts", *columns)
        for name, times in rows.items():
            row(name, *times)
    start_up()


def start_up():
    header("", "seconds")
    study = ["run", "demo/study.yaml"]
    row("`demo`", f"{measure([*EMOJIKIT, 'demo', '-o', 'demo'], '.')[0]:.1f}")
    for name, command in {
        "`run`, with nothing stale": [*EMOJIKIT, *study],
        "`--help`": [*EMOJIKIT, "--help"],
        "importing typer and rich": [sys.executable, "-c", "import typer, rich"],
    }.items():
        row(name, f"{min(measure(command, '.')[0] for _ in range(5)):.3f}")


if __name__ == "__main__":
    with arguments_in_scratch_folder(__doc__) as arguments:
        main(arguments)

"""Agreement with people's ratings: EmoSim508's similarities and EmoTag1200's emotions.

    python benchmarks/cultures_people.py en.w2v DATA/emoji

Settings were chosen on the odd rows, so the even rows are the fair test.
"""

import csv
import sys
import tempfile
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

import emojikit
from emojikit.embeddings.space import unit
from emojikit.text.emoji import canonical

EMOTIONS = {
    "anger": "Anger",
    "disgust": "Disgust",
    "fear": "Fear",
    "joy": "Joy",
    "sadness": "Sad",
    "surprise": "Surprise",
}
ROWS = {"odd": slice(0, None, 2), "even": slice(1, None, 2), "all": slice(None)}
SETTINGS = {
    "default": {},
    "--space centered": {"space": "centered"},
    "--orthogonalize symmetric": {"orthogonalize": "symmetric"},
    "--preset paper": {"preset": "paper"},
}


def read(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def similarity(projection, places, pairs):
    vectors = projection.array("emoji_vectors")
    if projection.manifest["options"]["preset"]:  # the paper takes Pearson's r between vectors
        vectors = vectors - vectors.mean(axis=2, keepdims=True)
    a, b = (
        unit(vectors[:, [places[canonical(pair[column])] for pair in pairs]])
        for column in ("emoji_1", "emoji_2")
    )
    people = [float(pair["human_similarity"]) for pair in pairs]
    return spearmanr(np.vecdot(a, b).mean(axis=0), people).statistic


def emotions(projection, places, ratings):
    axes = [row["axis"] for row in projection.table("axes")]
    scores = projection.array("scores").mean(axis=0)
    columns = [places[canonical(row["emoji"])] for row in ratings]
    return [
        spearmanr(scores[axes.index(axis), columns], [float(r[name]) for r in ratings]).statistic
        for name, axis in EMOTIONS.items()
    ]


def main(embeddings, folder):
    pairs = read(Path(folder, "emosim508.csv"))
    ratings = read(Path(folder, "emotag1200_scores.csv"))
    for label, settings in SETTINGS.items():
        with tempfile.TemporaryDirectory() as output:
            projection = emojikit.liwc_project(embeddings, output=Path(output, "p"), **settings)
            places = {row["emoji"]: i for i, row in enumerate(projection.table("emoji"))}
            for name, rows in ROWS.items():
                known_pairs = [
                    pair
                    for pair in pairs[rows]
                    if {canonical(pair["emoji_1"]), canonical(pair["emoji_2"])} <= places.keys()
                ]
                rated = [row for row in ratings[rows] if canonical(row["emoji"]) in places]
                each = emotions(projection, places, rated)
                print(
                    f"{label:26}{name:5}"
                    f"EmoSim508 {similarity(projection, places, known_pairs):.3f} "
                    f"({len(known_pairs)} pairs)  EmoTag1200 {np.mean(each):.3f} "
                    f"({len(rated)} emoji; {', '.join(f'{value:.2f}' for value in each)})"
                )


if __name__ == "__main__":
    main(*sys.argv[1:])

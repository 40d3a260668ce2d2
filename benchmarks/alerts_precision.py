"""How often the default alert is right, on real forum posts that the model has not seen.

python benchmarks/alerts_precision.py DATA
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import emojikit
from emojikit.posts.reader import PostReader
from emojikit.posts.settings import ReadSettings


def main(data: Path) -> None:
    rated = PostReader(data / "mooc_posts.jsonl.gz", ReadSettings())
    posts = [post | {"urgent": post["urgency"] >= 4} for post in rated]
    flagged = right = 0
    for fold in range(5):
        unseen = posts[fold::5]
        seen = [post for number, post in enumerate(posts) if number % 5 != fold]
        with TemporaryDirectory() as folder:
            model = emojikit.train_classifier(
                seen, labels_from="field:urgent", model="linear", split_by="post"
            )
            predicted, state = emojikit.predict(model, unseen), Path(folder, "state")
            alerts = emojikit.alerts(predicted, state=state, evidence="model").posts
        urgent = {post["id"] for post in unseen if post["urgent"]}
        flagged += len(alerts)
        right += sum(post in urgent for post in alerts["id"])
    total = sum(post["urgent"] for post in posts)
    print(f"{flagged} alerts: precision {right / flagged:.2f}, recall {right / total:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

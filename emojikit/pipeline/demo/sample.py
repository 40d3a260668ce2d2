"""Write the sample and its study file into a folder."""

from datetime import datetime
from importlib.resources import files
from pathlib import Path

from emojikit.pipeline.demo.countries import LANGUAGE_OF, country_posts
from emojikit.pipeline.demo.discussions import discussion_posts
from emojikit.pipeline.demo.forum import DOCUMENT, forum_posts, reading_html
from emojikit.runtime.errors import EmojikitError
from emojikit.runtime.files import json_lines, open_output

_NOTICE = """These posts are synthetic: `emojikit demo` made them up, and planted the differences
that its results show. They say nothing about real people.
"""


def write_sample(folder: Path, seed: int) -> Path:
    """Returns the study file. One that the user has edited stays as it is."""
    sample, study = folder / "synthetic", folder / "study.yaml"
    if folder.exists() and any(folder.iterdir()) and not (sample / "README.txt").exists():
        raise EmojikitError(f"{folder} holds other files", hint="Choose another folder with -o.")
    contents = {
        "README.txt": _NOTICE.encode(),
        f"{DOCUMENT}.html": reading_html().encode(),
        "discussions.jsonl": json_lines(discussion_posts(seed)),
        "forum.jsonl": json_lines(
            forum_posts(seed, count=3000, first_day=datetime(2024, 9, 2), days=70, tagged=0.75)
        ),
        "forum-new.jsonl": json_lines(
            forum_posts(seed, count=300, first_day=datetime(2024, 11, 11), days=7, tagged=0)
        ),
    }
    for country in LANGUAGE_OF:
        name = country.lower().replace("gb", "uk")
        contents[f"{name}/2024.jsonl"] = json_lines(country_posts(country, seed))
    for name, content in contents.items():
        with open_output(sample / name) as file:
            file.write(content)
    if not study.exists():
        study.write_bytes((files("emojikit.pipeline.demo") / "study.yaml").read_bytes())
    return study

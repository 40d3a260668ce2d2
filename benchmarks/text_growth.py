"""How the time for one post grows with its length, on runs that trouble patterns and segmenters.

Usage: python benchmarks/text_growth.py
"""

import time

from processes import header, row

import emojikit

UNITS = [
    "word ",
    "1",
    "1.",
    "1 ",
    "!?",
    "\u200d",
    "👨\u200d",
    "😂",
    "🇦",
    "a\u0301\u0316",
    "a@",
    "@a",
    "a.",
    "#",
    "#a",
    "[",
    "&",
    "http://",
    "RT ",
    "//@",
    "あ",
    "哈",
    "ア1",
    ":",
]
SHORT, LONG = 20_000, 200_000


def seconds(text):
    start = time.process_time()
    list(emojikit.filter([{"text": text}], dedupe=True, key_file=__file__))
    list(emojikit.tokenize([{"text": text, "lang": lang} for lang in ("en", "zh", "ja")]))
    emojikit.stats([{"text": text}])
    return time.process_time() - start


seconds("load the models")
header("repeated", f"seconds for {LONG:,} characters", f"times that for {SHORT:,}")
for unit in UNITS:
    short, long = (seconds(unit * (length // len(unit))) for length in (SHORT, LONG))
    row(f"`{unit!a}`", f"{long:.2f}", f"{long / short:.1f}")

"""Traditional Chinese characters as simplified ones, by OpenCC, which converts whole words."""

import re
from collections.abc import Callable
from functools import cache


@cache
def simplifier() -> Callable[[str], str]:
    import opencc

    convert = opencc.OpenCC("t2s").convert
    # Most posts are simplified already, and a search is far cheaper than a conversion.
    characters = "".join(map(chr, range(0x3400, 0xA000)))
    converted = convert(" ".join(characters)).split(" ")
    changed = "".join(old for old, new in zip(characters, converted, strict=True) if old != new)
    traditional = re.compile(f"[{changed}\U00020000-\U000323af]").search
    return lambda text: str(convert(text)) if traditional(text) else text

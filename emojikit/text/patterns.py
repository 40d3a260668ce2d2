"""Links and names, as the language detector, duplicates and the tokeniser all know them."""

import re
from collections.abc import Callable
from functools import cache

from emojikit.text.scripts import HAN

# ASCII only, so that a link ends where an emoji or Chinese begins; and never on a full stop.
_LINK_BODY = r"(?:[!#-;=?-~]*[#$%&*+\-/0-9=@A-Z_a-z~])?"
_AFTER_H = rf"[Tt][Tt][Pp][Ss]?://{_LINK_BODY}"
_AFTER_W = rf"ww(?<![A-Za-z]www)\.(?=[A-Za-z0-9]){_LINK_BODY}"
URL = f"h{_AFTER_H}|H{_AFTER_H}|w{_AFTER_W}"
EMAIL = r"[A-Za-z0-9][A-Za-z0-9._%+-]{0,63}@(?:[A-Za-z0-9-]{1,63}\.){1,5}[A-Za-z]{2,24}"

# After the name may come Mastodon's @server.org or Bluesky's .bsky.social.
_SERVER = r"@[a-z0-9-]{1,63}(?:\.[a-z0-9-]{1,63}){1,5}"
_DOMAIN = r"[a-z0-9-]{0,63}(?:\.[a-z0-9-]{1,63}){0,4}\.(?:social|com|org|net|app|io|dev)\b"
HANDLE = rf"[A-Za-z0-9_]+(?:{_SERVER}|{_DOMAIN})?"
# Nothing marks the end of a Weibo name but a space or a mark; it has 30 characters at most.
WEIBO_NAME = rf"(?=[A-Za-z0-9_-]{{0,29}}+[{HAN}])[{HAN}A-Za-z0-9_·-]{{1,30}}(?![{HAN}]?[ぁ-ヿ])"
NAME = f"(?:{WEIBO_NAME}|{HANDLE})"
# Discord and Slack, where their exports have not been through a reader that knows them.
CHAT_MENTION = r"<@[!&]?[A-Z0-9]{1,20}(?:\|[^<>\s]{1,40})?>"
CHAT_EMOJI = r"<a?:[A-Za-z0-9_~]{2,40}:\d{1,20}>"
CUSTOM_EMOJI = r":\d{0,9}[A-Za-z][A-Za-z0-9_+-]{1,63}:"
# Published corpora often have these in place of links and names.
MASKED_URL, MASKED_NAME = r"\[URL\]", r"\[USER\]"

# A class of Chinese characters takes milliseconds to compile, so large patterns wait until needed.
compiled: Callable[[str], re.Pattern[str]] = cache(re.compile)

LINK = re.compile(URL)
# Each with a string that it needs. `re` skips ahead far faster to one literal than to any of five.
_LINKS_AND_NAMES = [
    ("://", f"http[Ss]?://{_LINK_BODY}"),
    ("://", f"[Hh]{_AFTER_H}"),
    ("www.", f"w{_AFTER_W}"),
    ("@", f"@{NAME}"),
    ("＠", f"＠{NAME}"),
    ("<u", "<user>|<url>"),
]


def without_links_and_names(text: str) -> str:
    for needed, pattern in _LINKS_AND_NAMES:
        if needed in text:
            text = compiled(pattern).sub(" ", text)
    return text


def with_links_and_names_marked(block: str) -> str:
    """Those that stand between spaces. They seldom recur, so they are not worth remembering."""
    block = compiled(rf"http(?<!\Shttp)s?://{_LINK_BODY}(?!\S)").sub("<url>", block)
    return compiled(rf"@(?<!\S@){HANDLE}(?!\S)").sub("<user>", block)


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, without_links_and_names(text)))

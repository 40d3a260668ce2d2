"""Contact details in a post or among its tokens, which no artifact may store."""

import re

GAP = r"[ .\-‐–－\u00a0]"
PHONE_NUMBERS = (  # as they are written in a text
    rf"(?:[+＋]|\([+＋]|00)[1-9１-９](?:{GAP}?[()]?{GAP}?\d){{7,14}}",  # with a country's code
    rf"\(?[0０](?!\.)(?:\)?{GAP}?\d){{8,11}}",  # with a national prefix
    rf"(?:1{GAP})?\(?\d{{3}}\)?{GAP}?\d{{3,4}}{GAP}\d{{4}}",
    rf"\(\d{{2,4}}\) ?\d{{3,5}}{GAP}?\d{{4}}",
)

_ADDRESS = re.compile(r"[@＠]\w|://|^www\.\w|\w\.[a-z]{2,6}/\w")
_NUMBER = re.compile(r"\+?[\d()./-]+")
_HANDLE = re.compile(r"[a-z]{5,}\d{2,}|[a-z0-9]+(?:_+[a-z0-9]+)+", re.IGNORECASE)

_ENDINGS = ("com", "org", "net", "edu", "me", "ly", "gg", "io")
_SERVICES = (
    *("ig", "insta", "instagram", "snap", "snapchat", "sc", "tiktok", "telegram", "discord"),
    *("venmo", "cashapp", "paypal", "skype", "wechat", "vx", "wx", "qq", "微信", "微信号"),
)
_CUES = frozenset(_ENDINGS + _SERVICES)
_NAME = r"[a-z0-9_]+(?: [._-] [a-z0-9_]+){0,4}"
_ENDING = f"(?:{'|'.join(_ENDINGS)})"
_AT, _DOT = r"(?:@|[\[(] at [\])])", r"(?:\.|dot|[\[(] dot [\])])"
# Each is named after the meta-token that takes its place.
_SPELT_OUT = re.compile(
    rf"(?<!\S)(?:(?P<email>{_NAME} {_AT} {_NAME} {_DOT} {_ENDING})"
    rf"|(?P<url>{_NAME} \. {_ENDING}(?: / {_NAME})+)"
    rf"|(?P<user>(?:{'|'.join(_SERVICES)}) [:：] {_NAME}))(?!\S)"
)


def is_contact_detail(token: str) -> bool:
    """A link, an address, an @name, or a number such as a phone's or a card's, but not 100000."""
    if _NUMBER.fullmatch(token):
        digits = re.sub(r"\D", "", token)
        is_varied = digits.startswith("0") or len(set(digits)) > 3
        return len(digits) >= 9 or (len(digits) >= 5 and is_varied)
    return bool(_ADDRESS.search(token) or re.search(r"\d{7}", token))


def is_like_a_handle(token: str) -> bool:
    """Such as jane_doe or janedoe87. So is covid19, so it matters how many people write it."""
    return bool(_HANDLE.fullmatch(token))


def mask_contact_details(tokens: list[str]) -> list[str]:
    """A meta-token for what tokenising cuts in pieces: paypal.me/jane, or ig: jane."""
    if _CUES.isdisjoint(tokens):
        return tokens
    masked, found = _SPELT_OUT.subn(lambda match: f"<{match.lastgroup}>", " ".join(tokens))
    return masked.split() if found else tokens

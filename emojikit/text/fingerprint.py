"""When two posts count as the same."""

from hashlib import blake2b

from emojikit.text.markup import decode_entities
from emojikit.text.patterns import without_links_and_names


def fingerprint(text: str) -> bytes:
    """Eight bytes, equal for texts that differ only in links, names, case and spacing."""
    words = without_links_and_names(decode_entities(text)).replace("\ufe0f", "").lower().split()
    # A post that is nothing but links and names has no words to be a copy of.
    essence = "".join(words) or text
    return blake2b(essence.encode(errors="replace"), digest_size=8).digest()

"""When two posts count as the same."""

from collections.abc import Sequence
from hashlib import blake2b

from emojikit.text.blocks import BREAK, as_block
from emojikit.text.markup import decode_entities
from emojikit.text.patterns import without_links_and_names


def fingerprint(text: str) -> bytes:
    """Eight bytes, equal for texts that differ only in links, names, case and spacing."""
    return fingerprints([text])[0]


def fingerprints(texts: Sequence[str]) -> list[bytes]:
    block = without_links_and_names(decode_entities(as_block(texts)))
    essences = "".join(block.replace("\ufe0f", "").lower().split()).split(BREAK)
    # A post that is nothing but links and names has no words to be a copy of.
    return [
        blake2b((essence or text).encode(errors="replace"), digest_size=8).digest()
        for essence, text in zip(essences[:-1], texts, strict=True)
    ]

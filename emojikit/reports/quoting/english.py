"""Which English words a dictionary has, and which of those are names as well."""

import gzip
from enum import Enum, auto
from functools import cache
from importlib.resources import files


class Kind(Enum):
    WORD = auto()
    WORD_OR_NAME = auto()
    UNKNOWN = auto()


def kind_of(word: str) -> Kind:
    if word.lower() in _entries():
        return Kind.WORD
    return Kind.WORD_OR_NAME if word.title() in _entries() else Kind.UNKNOWN


@cache
def _entries() -> frozenset[str]:
    """Made by benchmarks/reports_word_list.py, which capitalises the words that are names too."""
    packed = files(__package__).joinpath("english.txt.gz").read_bytes()
    return frozenset(gzip.decompress(packed).decode().split())

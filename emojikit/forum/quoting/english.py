"""Which English words a dictionary has, and which of those are names as well."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from importlib import metadata
from importlib.resources import files
from typing import Any

import numpy as np

from emojikit.runtime.cache import cached_arrays

# Model-labelled: what the dictionary lacks or capitalises, and words hardly ever meant as names.
_NEVER_NAMES = frozenset(
    """
     ok lol omg btw idk imo tbh fyi hmm hmmm haha hahaha lmao wtf ugh pls plz thx etc vs eg ie aka
    ps im ive dont doesnt didnt isnt cant wont thats whats gonna wanna kinda mr mrs ms dr prof mg
    ml mm cm km kg mol ph dna rna atp pdf url html php aspx tv pc usa uk phd monday tuesday
    wednesday thursday friday saturday sunday january february march july september october
    november december english chinese japanese spanish french german greek american european google
    youtube wikipedia he my as she good can an more us am too way best such back were edit true
    read each post tell made said must ever real lot comment kind sad reading put left close wonder
    less friend internet job else reason hence add forget clear set nice part parts pages numbers
    list link line case day weeks forum ah app intro meta min sqrt cos youre wouldnt wasnt arent
    havent theres alot ppl asap yay rt wifi rather
    at be in it me no re right normal
    """.split()
)
# Model-labelled: in the dictionary in lower case too, but in a post nearly always a person.
_MOSTLY_NAMES = frozenset(
    """
    amber angelica aurora bailey barney basil beau beck berg beryl billy bob bobby brad brandy
    brooks burl burr cal carmine carol chad chandler charlie chi chuck clement clementine colleen
    cooper cox daisy dale dell derrick dick dirk doe dolly don dona earl ebony ed eddy emery fanny
    fay felicity fern fritz glen graham griffin hale hank harry hart hazel heath heather hector
    holly homer iris ivy jack jasmine jasper jay jean jenny jimmy joey john johnny josh jun ken
    khan kitty lacy laurel lea lee lily lulu mac marge maria marina martin mason meg melody mick
    mickey mike miller misty mo molly myrtle nelson nick noel opal pat patsy patty pearl peg peter
    peters phoebe randy rick rob robin rod roger rogers romeo rosemary ruby sally sanders sandy
    sawyer sheila sherry sibyl sierra smith sol sonny stein sue tad tanner ted teddy terry timothy
    ting tom tony trey troy tucker turner val veronica victor viola violet wade waldo walker warren
    willy wright yang yuan
    """.split()
)
_BRITISH = re.compile(r"(?<=\w\wo)u(?=r)|(?<=\w\w[iy])s(?=e|ing|ation)")


class Kind(Enum):
    WORD = auto()
    WORD_OR_NAME = auto()
    UNKNOWN = auto()


def kind_of(word: str) -> Kind:
    word, entries = word.lower(), _entries()
    if word in _NEVER_NAMES:
        return Kind.WORD
    if word in _MOSTLY_NAMES:
        return Kind.UNKNOWN
    if word in entries:
        return Kind.WORD_OR_NAME if word.title() in entries else Kind.WORD
    american = _BRITISH.sub(lambda letter: "z" if letter[0] == "s" else "", word)
    return Kind.WORD if american in entries and word.title() not in entries else Kind.UNKNOWN


@cache
def _entries() -> frozenset[str]:
    """Hunspell's American dictionary, in which names are capitalised."""
    (saved,) = cached_arrays(
        f"english-{metadata.version('spylls')}",
        ["words"],
        lambda: [np.frombuffer(" ".join(_all_forms()).encode(), np.uint8)],
    )
    return frozenset(saved.tobytes().decode().split())


def _all_forms() -> Iterator[str]:
    from spylls.hunspell import Dictionary

    dictionary = Dictionary.from_files(str(files("spylls.hunspell") / "data/en/en_US"))
    for entry in dictionary.dic.words:
        forms = [entry.stem]
        if entry.stem.islower():
            forms += [
                entry.stem.removesuffix(suffix.strip) + suffix.add
                for suffix in _affixes(dictionary.aff.SFX, entry)
            ]
            forms += [p.add + form for p in _affixes(dictionary.aff.PFX, entry) for form in forms]
        yield from forms


def _affixes(by_flag: dict[str, list[Any]], entry: Any) -> list[Any]:
    allowed = (affix for flag in entry.flags for affix in by_flag.get(flag, ()))
    return [affix for affix in allowed if affix.cond_regexp.search(entry.stem)]

"""Name a group of posts by phrases that are nobody's own.

A phrase may be used if the reading has it, or if several students use it in several threads.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import log

from emojikit.forum.posts import ForumPost
from emojikit.forum.topics.persons import Usage
from emojikit.forum.words import Word, is_unspaced

Phrase = tuple[str, ...]  # of stems, and of the small words between them

FEWEST_STUDENTS, FEWEST_THREADS = 3, 2
_LONGEST_PHRASE, _MOST_PHRASES = 3, 3
_JOINERS = frozenset("of and vs to in for on got get の 的".split())
_LEAST_SHARE = 0.2  # of a group's posts have each phrase of its name


class Namer:
    def __init__(
        self,
        words: Mapping[ForumPost, Sequence[Word]],
        reading: Sequence[Sequence[Word]],
        usage: Usage,
        rarity: Mapping[str, float],
    ) -> None:
        self._words, self._usage, self._rarity = words, usage, rarity
        self._in_reading = {phrase for text in reading for phrase, _ in _phrases(text)}

    def name(self, posts: Sequence[ForumPost]) -> list[str]:
        """The phrases that tell most, none of which repeats another. There may be none."""
        users = defaultdict[Phrase, dict[ForumPost, None]](dict)
        spellings = defaultdict[Phrase, Counter[tuple[Word, ...]]](Counter)
        for post in posts:
            for phrase, written in dict(_phrases(self._words[post])).items():
                users[phrase][post] = None
                spellings[phrase][written] += 1
        scores = {
            phrase: len(own) * self._weight(phrase)
            for phrase, own in users.items()
            if len(own) >= max(2, _LEAST_SHARE * len(posts)) and self._is_shared(phrase, [*own])
        }
        name: list[str] = []
        used: set[str] = set()
        for phrase in sorted(scores, key=lambda phrase: (-scores[phrase], phrase)):
            [(written, _)] = spellings[phrase].most_common(1)
            content = [word for word in written if word[1]]
            if used.isdisjoint(s for _, s in content) and not any(map(self._usage.may_be_a_person, content)):
                name.append(_spelt(written, self._usage))
                used.update(phrase)
        return name[:_MOST_PHRASES]

    def _weight(self, phrase: Phrase) -> float:
        """A phrase says more than its rarest word, and so may be in fewer posts."""
        rarities = sorted((self._rarity.get(stem, 0) for stem in phrase), reverse=True)
        return rarities[0] * (1 + log(sum(map(bool, rarities)) or 1))

    def _is_shared(self, phrase: Phrase, posts: Sequence[ForumPost]) -> bool:
        """Anonymous posts may all be by one student, so copies of a text count once."""
        students = {post.author or post.digest for post in posts}
        threads = {post.head for post in posts}
        is_common = len(students) >= FEWEST_STUDENTS and len(threads) >= FEWEST_THREADS
        return is_common or phrase in self._in_reading


def _phrases(words: Sequence[Word]) -> Iterator[tuple[Phrase, tuple[Word, ...]]]:
    for start, (_, first) in enumerate(words):
        if not first:
            continue
        phrase: list[str] = []
        for end, (word, stem) in enumerate(words[start : start + _LONGEST_PHRASE], start + 1):
            if not stem and word.lower() not in _JOINERS:
                break
            phrase.append(stem or word.lower())
            if stem:
                yield tuple(phrase), tuple(words[start:end])


def _spelt(words: Sequence[Word], usage: Usage) -> str:
    spelt = [word.lower() if usage.is_mostly_lower_case(stem) else word for word, stem in words]
    return ("" if all(map(is_unspaced, spelt)) else " ").join(spelt)

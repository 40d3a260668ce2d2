"""Name a group of posts by phrases that are nobody's own.

A phrase may be used if the reading has it, or if several students use it in several threads.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from emojikit.forum.posts import ForumPost
from emojikit.forum.topics.word_usage import WordUsage
from emojikit.forum.words import Word, is_unspaced

Phrase = tuple[str, ...]  # of stems, and of the small words between them

FEWEST_STUDENTS, FEWEST_THREADS = 3, 2
_LONGEST_PHRASE, _MOST_PHRASES = 4, 3
_JOINERS = frozenset("of and or vs versus I we get got の 的".split())
_LEAST_SHARE = 0.2  # of a group's posts have each key word
_LEAST_PHRASE_SHARE = 0.3  # of those put it in the phrase that is shown
_LEAST_WEIGHT = 0.4  # of a key word, beside the first


class Name(NamedTuple):
    phrases: Sequence[str]
    stems: Collection[str]  # of its key words


class Namer:
    def __init__(
        self,
        words: Mapping[ForumPost, Sequence[Word]],
        needy: Sequence[ForumPost],
        reading: Sequence[Sequence[Word]],
        usage: WordUsage,
        rarity: Mapping[str, float],
    ) -> None:
        self._words, self._needy, self._usage, self._rarity = words, needy, usage, rarity
        self._in_reading = {phrase for text in reading for phrase, _ in _phrases(text)}

    def name(self, posts: Sequence[ForumPost]) -> Name:
        """The words that tell most, each in the longest phrase that many put it in. Maybe none."""
        users = defaultdict[Phrase, list[ForumPost]](list)
        spellings = defaultdict[Phrase, Counter[tuple[Word, ...]]](Counter)
        for post in posts:
            for phrase, written in dict(_phrases(self._words[post])).items():
                users[phrase].append(post)
                spellings[phrase][written] += 1
        usual = {
            phrase: written
            for phrase, own in users.items()
            if len(own) > 1
            and self._names_nobody(written := spellings[phrase].most_common(1)[0][0])
        }
        allowed = [phrase for phrase in usual if self._is_shared(phrase, users[phrase])]
        weights = {
            phrase[0]: len(users[phrase]) * self._rarity.get(phrase[0], 0)
            for phrase in allowed
            if len(phrase) == 1 and len(users[phrase]) >= _LEAST_SHARE * len(posts)
        }
        phrases: list[str] = []
        used, named = set[str](), set[ForumPost]()
        for stem in sorted(weights, key=lambda stem: (-weights[stem], stem)):
            if stem in used or weights[stem] < _LEAST_WEIGHT * max(weights.values()):
                continue
            # What only some of the posts that are named already add is a detail.
            if named.issuperset(users[stem,]) and 2 * len(users[stem,]) < len(posts):
                continue
            named.update(users[stem,])
            fewest = _LEAST_PHRASE_SHARE * len(users[stem,])
            around = [p for p in allowed if stem in p and len(users[p]) >= fewest]
            if not (stands_alone := self._usage.can_stand_alone(stem)):
                # It needs a phrase, even one that most of its users put in posts outside the group.
                longer = (p for p in usual if stem in p and len(p) > 1)
                around = [
                    p for p in longer if p in allowed or self._is_shared(p, self._having(usual[p]))
                ] or around
            # Longer is better only while the phrase keeps a good part of its users.
            best = max(around, key=lambda p: (used.isdisjoint(p), len(p) ** 2 * len(users[p]), p))
            if stands_alone or len(best) > 1 or not phrases:
                phrases.append(self._spelt(usual[best]))
            used.update(own for _, own in usual[best] if own)
            if len(phrases) == _MOST_PHRASES:
                break
        return Name(phrases, used & weights.keys())

    def _having(self, words: Sequence[Word]) -> list[ForumPost]:
        spelt = self._spelt(words)
        return [post for post in self._needy if spelt in post.text]

    def _is_shared(self, phrase: Phrase, posts: Sequence[ForumPost]) -> bool:
        """Anonymous posts may all be by one student, so copies of a text count once."""
        students = {post.author or post.digest for post in posts}
        threads = {post.head for post in posts}
        is_common = len(students) >= FEWEST_STUDENTS and len(threads) >= FEWEST_THREADS
        return is_common or phrase in self._in_reading

    def _names_nobody(self, words: Sequence[Word]) -> bool:
        return not any(self._usage.may_be_a_person(word) for word in words if word[1])

    def _spelt(self, words: Sequence[Word]) -> str:
        spelt = [w.lower() if self._usage.is_mostly_lower_case(stem) else w for w, stem in words]
        return ("" if all(map(is_unspaced, spelt)) else " ").join(spelt)


def _phrases(words: Sequence[Word]) -> Iterator[tuple[Phrase, tuple[Word, ...]]]:
    """Each begins and ends with a content word, and may have small words between."""
    for start, (_, first) in enumerate(words):
        if not first:
            continue
        phrase: list[str] = []
        for end, (word, stem) in enumerate(words[start : start + _LONGEST_PHRASE], start + 1):
            if not (stem or word in _JOINERS):
                break
            phrase.append(stem or word)
            if stem:
                yield tuple(phrase), tuple(words[start:end])

"""Which language a post is in: by its script where that settles it, else by a model."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from emojikit.text.blocks import SEPARATOR, as_block
from emojikit.text.english_words import ENGLISH_WORDS
from emojikit.text.language_codes import UNDETERMINED
from emojikit.text.language_model import language_model
from emojikit.text.languages.chinese import CANTONESE, MANDARIN
from emojikit.text.languages.english import ENGLISH
from emojikit.text.languages.japanese import JAPANESE
from emojikit.text.letters import Letter, count_letters, letters_only
from emojikit.text.markup import decode_entities
from emojikit.text.patterns import CHAT_EMOJI, CUSTOM_EMOJI, compiled, without_links_and_names
from emojikit.text.weibo import EMOTICON, emoticons_among, nearest_emoji

_CJK = MANDARIN.code, CANTONESE.code, JAPANESE.code
_NEVER_ANSWERED = (
    "wuu",
    "zxx",
)  # the model takes some Mandarin for Wu, and short posts for no language

# Tags are often in another language than their post. A Weibo #topic# is part of its sentence.
_TAG = re.compile(r"#(?<!\S#)[^\Wぁ-ヿ]++(?![#\w])")
_CUSTOM_EMOJI = rf":(?<!\w:){CUSTOM_EMOJI[1:]}(?!\w)"

# The model expects all its languages equally often, so a short post can seem to be in any.
# These log-priors say how much each is posted in.
_ENGLISH_PRIOR, _COMMON_PRIOR, _RARE_PRIOR = 5.0, 3.0, -10.0
_COMMON = "ar de es fr hi id it ko nl pl pt ru sv th tl tr"
_RARE = """
    an br eo fo fy gd gl ha ht ig jv ku la lb lg ln mg ms nn oc om qu rw se sn so st vo wa xh yo
    zu
"""

_ENGLISH_WORD_WEIGHT = 8.0

_LETTERS_READ = 120  # by the model: more change few answers, and cost time
_HAN_WEIGHT = 4  # Latin letters that say as much as one Chinese or Japanese character
_KANA_SHARE = 0.2  # of a post's characters; Chinese borrows の, and little else
# Log-odds against Mandarin: to begin with, and for each character or word that gives one away.
_CANTONESE_PRIOR, _JAPANESE_PRIOR, _MARKER_WEIGHT = -8.0, 4.0, 16.0
_CANTONESE_WORDS = re.compile(
    "係(?<![關聯維干]係)|點[解樣算去知會啊呀]|而家|依家|呢[個度件次種隻間就一]|哩[個度一樣]"
    "|邊[個度間]|去邊|鍾意|返[工學去來屋到]|屋企|[聽琴尋成]日|琴晚|今[次朝]|朝早|舊年|第時|陣[時間]"
    "|幾[多好時錢耐]|都[幾未話]|仲[有未要]|重有|未[啊呀試聽]|一齊|同[埋我你]|食[飯緊完]|[落入]去"
    "|好[似食耐鬼彩易]|得[閒滯]|細[個路佬妹]|頭先|跟住|少少|亦都|即刻|先[至得]|[女男個]仔|家姐"
    "|阿[媽哥妹]|你[話咪講]|我話|識[得講]|成[個班]|傾偈|是但|咪[好住]|喇(?![叭嘛])|[噶掂靚揸叻黐哂撳冧]"
)


def detect_languages(texts: Sequence[str]) -> list[str]:
    """ISO 639 codes: "zh" is Mandarin, "yue" Cantonese, and "und" a post without letters."""
    block = without_links_and_names(decode_entities(as_block(texts)))
    for pattern in CHAT_EMOJI, _CUSTOM_EMOJI:
        block = compiled(pattern).sub(" ", block)
    worded = block.split(SEPARATOR)
    languages = _detect(compiled(EMOTICON).sub(" ", _TAG.sub(" ", block)).split(SEPARATOR)[:-1])
    wordless = [index for index, lang in enumerate(languages) if lang == UNDETERMINED]
    tagged = [index for index in wordless if "#" in worded[index] or "[" in worded[index]]
    for index, lang in zip(tagged, _detect([worded[index] for index in tagged]), strict=True):
        emoticons = emoticons_among(worded[index])
        on_weibo = any(not code.isascii() or code in nearest_emoji() for code in emoticons)
        languages[index] = MANDARIN.code if on_weibo else lang
    return languages


def _detect(texts: Sequence[str]) -> list[str]:
    if not texts:
        return []
    counts = count_letters(texts)
    count = dict(zip(Letter, counts.T, strict=True))
    cjk = counts[:, Letter.KATAKANA :].sum(axis=1)
    kana = count[Letter.KATAKANA] + count[Letter.HIRAGANA]
    weight = _HAN_WEIGHT * (cjk + count[Letter.HIRAGANA] + count[Letter.CANTONESE])
    is_cjk = (weight > count[Letter.LATIN]) & (2 * cjk >= count[Letter.OTHER])
    is_japanese = is_cjk & ((kana >= np.maximum(2, _KANA_SHARE * cjk)) | (kana == cjk))
    not_mainland = cjk - count[Letter.MAINLAND] - count[Letter.MAINLAND_AND_JAPAN]
    is_simplified = (not_mainland == 0) | (count[Letter.MAINLAND] > 4 * not_mainland)
    # A Cantonese word counts for less than a character that no other language has.
    cantonese = count[Letter.CANTONESE].astype(float)
    for index in np.flatnonzero(is_cjk & ~is_japanese & (~is_simplified | (cjk < 12))).tolist():
        cantonese[index] += 0.75 * len(_CANTONESE_WORDS.findall(texts[index]))
    is_mandarin = is_cjk & is_simplified & (cantonese == 0)
    languages = np.array([UNDETERMINED] * len(texts), object)
    languages[is_mandarin], languages[is_japanese] = MANDARIN.code, JAPANESE.code

    has_letters = counts[:, Letter.LATIN :].any(axis=1)
    unsettled = np.flatnonzero(has_letters & ~is_japanese & ~is_mandarin)
    if len(unsettled):
        words = letters_only([texts[index][:_LETTERS_READ] for index in unsettled.tolist()])
        ngrams = language_model().ngrams(words)
        languages[unsettled] = ENGLISH.code
        rows = np.flatnonzero(
            is_cjk[unsettled] | ~language_model().is_surely_english(ngrams, _priors())
        )
        unsettled, scores = unsettled[rows], language_model().scores(ngrams.of(rows))
        languages[unsettled] = _among_alphabets(scores + _priors(), [words[row] for row in rows])
        doubtful = unsettled[is_cjk[unsettled]]
        languages[doubtful] = _among_cjk(
            scores[is_cjk[unsettled]], counts[doubtful], cantonese[doubtful]
        )
    return list(languages.tolist())


def _among_alphabets(scores: NDArray[np.float32], texts: list[bytes]) -> list[str]:
    """The model learnt from edited prose and takes "I am sad" for Swedish, so words count too."""
    codes = language_model().languages
    english = codes.index(ENGLISH.code)
    for row in np.flatnonzero(scores.argmax(axis=1) != english).tolist():
        words = texts[row].decode().split()
        if known := sum(map(ENGLISH_WORDS.__contains__, words)):
            scores[row, english] += _ENGLISH_WORD_WEIGHT * known * (known / len(words)) ** 2
    return [codes[best] for best in scores.argmax(axis=1).tolist()]


def _among_cjk(
    scores: NDArray[np.float32], counts: NDArray[np.intp], for_cantonese: NDArray[np.float64]
) -> list[str]:
    mandarin, cantonese, japanese = (scores[:, language_model().languages.index(c)] for c in _CJK)
    for_japanese = counts[:, [Letter.JAPAN, Letter.KATAKANA, Letter.HIRAGANA]].sum(axis=1)
    for_japanese -= counts[:, [Letter.MAINLAND, Letter.TAIWAN]].sum(axis=1)
    weighed = (
        mandarin,
        cantonese + _CANTONESE_PRIOR + _MARKER_WEIGHT * for_cantonese,
        japanese + _JAPANESE_PRIOR + _MARKER_WEIGHT * for_japanese,
    )
    return [_CJK[best] for best in np.argmax(weighed, axis=0)]


@cache
def _priors() -> NDArray[np.float32]:
    def prior(lang: str) -> float:
        if lang in (*_CJK, *_NEVER_ANSWERED):  # the script has ruled out the first three
            return -np.inf
        if len(lang) == 3 or lang in _RARE.split():
            return _RARE_PRIOR
        return (
            _ENGLISH_PRIOR
            if lang == ENGLISH.code
            else _COMMON_PRIOR
            if lang in _COMMON.split()
            else 0
        )

    return np.array(list(map(prior, language_model().languages)), np.float32)


def detect_languages_as_the_paper(texts: Sequence[str]) -> list[str]:
    """langid's top answer on the raw text. It knows no Cantonese, which is found as by default."""
    import langid

    answers = zip(texts, detect_languages(texts), strict=True)
    return [
        ours if (lang, ours) == (MANDARIN.code, CANTONESE.code) else lang
        for lang, ours in ((langid.classify(text)[0], ours) for text, ours in answers)
    ]


def is_detected(code: str) -> bool:
    return code == UNDETERMINED or (
        code in language_model().languages and code not in _NEVER_ANSWERED
    )

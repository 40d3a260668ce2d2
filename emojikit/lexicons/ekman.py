"""The twelve words for Ekman's six basic emotions, from Guntuku, Li, Tay and Ungar (2019)."""

from typing import Literal, NamedTuple

Form = Literal["noun", "adjective"]


class EkmanWord(NamedTuple):
    """A single-word axis. `axis` is the English word, which labels it in every language."""

    axis: str
    form: Form
    word: str


# The order is the paper's, and its Gram-Schmidt depends on it. The words of the languages after
# Japanese, which the paper did not study, are model-labelled.
_WORDS: dict[Form, dict[str, tuple[str, ...]]] = {
    "noun": {
        "en": ("anger", "disgust", "fear", "happiness", "sadness", "surprise"),
        "zh": ("愤怒", "厌恶", "恐惧", "快乐", "悲伤", "惊讶"),
        "ja": ("怒り", "嫌悪", "恐怖", "幸福", "悲しみ", "驚き"),
        "es": ("rabia", "asco", "miedo", "felicidad", "tristeza", "sorpresa"),
        "pt": ("raiva", "nojo", "medo", "felicidade", "tristeza", "surpresa"),
        "ar": ("الغضب", "قرف", "الخوف", "السعادة", "الحزن", "مفاجأة"),
        "ko": ("분노", "혐오", "공포", "행복", "슬픔", "놀람"),
        "th": ("โทสะ", "ขยะแขยง", "ผวา", "สุข", "โศก", "ตะลึง"),
    },
    "adjective": {
        "en": ("angry", "disgusted", "terrified", "happy", "sad", "surprised"),
        "zh": ("生气", "恶心", "害怕", "开心", "伤心", "吃惊"),
        "ja": ("怒", "嫌", "怖い", "幸せ", "悲しい", "驚い"),
        "es": ("enojado", "asqueado", "asustado", "feliz", "triste", "sorprendido"),
        "pt": ("irritado", "enojado", "assustado", "feliz", "triste", "surpreso"),
        "ar": ("غاضب", "قرفان", "خايف", "سعيد", "حزين", "مصدوم"),
        "ko": ("화난다", "역겹다", "무섭다", "행복하다", "슬프다", "놀랐다"),
        "th": ("โกรธ", "รังเกียจ", "กลัว", "ดีใจ", "เศร้า", "ตกใจ"),
    },
}


def ekman_words(lang: str) -> list[EkmanWord]:
    """Return the six nouns, then the six adjectives; nothing for a language that has none here."""
    return [
        EkmanWord(axis, form, word)
        for form, by_language in _WORDS.items()
        if lang in by_language
        for axis, word in zip(by_language["en"], by_language[lang], strict=True)
    ]
